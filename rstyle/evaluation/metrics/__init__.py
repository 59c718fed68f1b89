"""Scores of predictions against the true values."""
