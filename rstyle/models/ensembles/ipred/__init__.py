"""The `bagging` of the package ipred."""
