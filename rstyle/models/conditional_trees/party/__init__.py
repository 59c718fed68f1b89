"""The `ctree` of the package party."""
