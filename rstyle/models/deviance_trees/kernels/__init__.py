"""The compiled loops of `tree`."""
