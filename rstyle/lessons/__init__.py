"""The command line: the demo, R scripts translated, and the comparison with R."""
