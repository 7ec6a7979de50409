"""Typed answers: read what a student wrote, and judge it against the key."""
