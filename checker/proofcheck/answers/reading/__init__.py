"""From the text of an answer to its tree. Nothing here computes a value."""
