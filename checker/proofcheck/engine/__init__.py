"""The one `Engine` that every command calls, and the record that it returns."""
