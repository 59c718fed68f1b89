"""The `boosting` and `bagging` of the package adabag."""
