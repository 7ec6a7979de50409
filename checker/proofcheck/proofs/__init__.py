"""Grading one Lean file: its imports, the untrusted compile, and the judge."""
