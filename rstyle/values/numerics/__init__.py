"""Sums, logarithms, rounding and order of plain arrays, to R's last bit."""
