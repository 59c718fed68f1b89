"""The command line: the demo, R scripts translated, and their comparison with R."""
