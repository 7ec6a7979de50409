"""Finding Lean, building the trusted parts, and running confined processes."""
