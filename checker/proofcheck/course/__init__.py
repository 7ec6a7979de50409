"""A course as data: its keys, questions, starters and libraries."""
