"""One module per command. Only these print."""
