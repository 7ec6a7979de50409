"""Grades a problem set. The Python interface is `proofcheck.api`."""
