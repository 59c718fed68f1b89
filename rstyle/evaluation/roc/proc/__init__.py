"""The package pROC: curves of sensitivity against specificity, their areas, and tests of those."""
