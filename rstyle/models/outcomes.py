"""Predictions in one form for every model, for code that must work with any of them.

R's packages each have their own way to ask for classes and probabilities, and `predict` follows
each. A model whose way is not the usual one registers a method here.
"""

from functools import singledispatch
from typing import Any

from rstyle.models.generics import predict


@singledispatch
def outcomes(model: Any, newdata: object) -> Any:
    """A class for each row, or else a number in the response's own units."""
    return predict(model, newdata, "class" if model.classes else None)


@singledispatch
def class_chances(model: Any, newdata: object) -> Any:
    """A row of probabilities for each row. Columns without names are in the order of the levels."""
    return predict(model, newdata, "prob")
