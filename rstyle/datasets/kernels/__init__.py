"""The compiled loop that reads numbers."""
