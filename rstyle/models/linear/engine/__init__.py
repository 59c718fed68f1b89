"""Least squares and Fisher scoring, on arrays alone."""
