"""Tests of truth values."""

from typing import Any

import numpy as np

from rstyle.base.coercion import truths
from rstyle.base.kinds import is_logical
from rstyle.declarations import declare
from rstyle.values.convert import flat_cells
from rstyle.values.results import like


@declare("base")
def isFALSE(x: object) -> np.bool_:
    """Whether `x` is a single False, and not NA.

    Examples:
        >>> bool(isFALSE(NA))
        False
    """
    return np.bool_(is_logical(x) and flat_cells(x).values.tolist() == [False])


@declare("base")
def xor(x: object, y: object) -> Any:
    """Whether exactly one of `x` and `y` is true, at each position.

    Examples:
        >>> xor(c(True, False), True)
        [1] FALSE  TRUE
    """
    return like(x, truths(x)) != like(y, truths(y, "y"))
