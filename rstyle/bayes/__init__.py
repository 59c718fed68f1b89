"""Naive Bayes, as in R's e1071."""

__all__: list[str] = []
