"""Sound ways to show that two expressions are equal, or that they differ."""
