"""Comparison and division with R's meaning, where Python's operators have another."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.combine import c
from rstyle.base.ownership import as_r
from rstyle.declarations import OUR_OWN, Atomic, declare
from rstyle.runtime.arguments import match_arg
from rstyle.values.arithmetic import COMPARISONS
from rstyle.values.operators import operate


@declare(OUR_OWN)
def compare(x: object, operator: str, y: object) -> Any:
    """Compare `x` with `y` by the `operator` "==", "!=", "<", "<=", ">" or ">=", cell by cell.

    It pairs the cells by position. Unlike Python's operators, it gives NA for a missing value,
    compares a number with text or a factor as text, and orders text as R does.

    Examples:
        >>> compare(c(2, NA, 7), ">", 3)
        [1] FALSE    NA  TRUE
        >>> compare(factor(c(1, 2)), "==", 2)
        [1] FALSE  TRUE
    """
    comparison = COMPARISONS[match_arg(operator, list(COMPARISONS), "operator")]
    return operate(comparison, [_without_index(x), _without_index(y)])


@declare(OUR_OWN)
def divide(x: object, y: object) -> Any:
    """`x` divided by `y`, by position. Unlike Python's `/`, it lets a plain number be divided by 0.

    Examples:
        >>> rprint(divide(0, 0))
        [1] NaN
    """
    return operate(np.divide, [_without_index(x), _without_index(y)])


def _without_index(x: object) -> object:
    return c(x) if isinstance(x, pd.Series) else x


@declare("base")
def xor(x: object, y: object) -> Atomic:
    """Whether exactly one of `x` and `y` is true, at each position.

    Examples:
        >>> xor(c(True, False), True)
        [1] FALSE  TRUE
    """
    left, right = as_r(x), as_r(y)
    return (left | right) & ~(left & right)
