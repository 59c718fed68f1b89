"""Splits of rows for training and testing, with the rows that R picks from the same seed."""
