"""What Lean tells a student who is typing. None of it is a verdict."""
