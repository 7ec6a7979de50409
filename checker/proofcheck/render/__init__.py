"""Each module writes the result record in one format."""
