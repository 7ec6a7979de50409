"""From the trees of an answer and of its key to a verdict, kind by kind."""
