"""The compiled parts of rpart, on arrays only. docs/trees.md explains how they stay exact."""
