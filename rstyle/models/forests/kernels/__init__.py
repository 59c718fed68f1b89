"""The compiled loops of random forests."""
