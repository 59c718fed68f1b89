"""R's layout of numbers, columns and lines: arrays in, text out."""
