"""Growing and pruning, on arrays alone."""
