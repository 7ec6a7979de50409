"""A class's work, graded together."""
