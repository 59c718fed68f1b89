"""Comparison and division with R's meaning, where Python's operators have another."""

from typing import Any

import numpy as np

from rstyle.base.sets import match
from rstyle.declarations import OUR_OWN, declare
from rstyle.runtime.arguments import match_arg
from rstyle.values.arithmetic import COMPARISONS
from rstyle.values.arrays import RArray, Vector
from rstyle.values.cells import Cells
from rstyle.values.convert import (
    as_array,
    column_of,
    is_categorical,
    is_scalar,
    text_cells,
)
from rstyle.values.operators import operate
from rstyle.values.results import scalar_of


@declare(OUR_OWN)
def compare(x: object, operator: str, y: object) -> Any:
    """R's `x == y`, `x < y` and so on, cell by cell and by position.

    Unlike Python's operators, it gives NA for a missing value, compares a number with text or a
    factor as text, and orders text as R does.

    Examples:
        >>> compare(c(2, NA, 7), ">", 3)
        [1] FALSE    NA  TRUE
        >>> compare(factor(c(1, 2)), "==", 2)
        [1] FALSE  TRUE
    """
    operator = match_arg(operator, list(COMPARISONS), "operator")
    left, right = _comparable(x, y, is_ordering=operator not in ("==", "!="))
    result = operate(COMPARISONS[operator], [left, right])
    gaps = [side.with_cells(Cells(side.cells.missing(), "logical")) for side in (left, right)]
    truths = np.where(operate(np.logical_or, gaps).values, np.nan, result.values)
    cells = Cells(truths, "logical").compact()
    return scalar_of(cells) if is_scalar(x) and is_scalar(y) else result.with_cells(cells)


@declare(OUR_OWN)
def divide(x: object, y: object) -> Any:
    """R's `x / y`, by position. Unlike Python's operator, it lets a plain number be divided by 0.

    Examples:
        >>> rprint(divide(0, 0))
        [1] NaN
    """
    result = as_array(x) / as_array(y)
    return scalar_of(result.cells) if is_scalar(x) and is_scalar(y) else result


def _comparable(x: object, y: object, *, is_ordering: bool) -> list[RArray]:
    """Both operands as numbers, or both as text."""
    factors = [column_of(side) for side in (x, y) if is_categorical(side)]
    if factors and is_ordering:
        if not all(factor.ordered and factor.levels == factors[0].levels for factor in factors):
            raise TypeError("a factor has an order only if it is ordered(), with the same levels")
        return [Vector(match(side, factors[0].levels)) for side in (x, y)]
    # R leaves a factor's names behind.
    arrays = [
        Vector.of(text_cells(side)) if is_categorical(side) else as_array(side) for side in (x, y)
    ]
    if any(array.kind == "character" for array in arrays):
        return [array.with_cells(text_cells(array)) for array in arrays]
    return arrays
