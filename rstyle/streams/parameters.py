"""The number of draws and their parameters, as all of R's generators read them."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rstyle.formatting.undefined import NOT_A_NUMBER
from rstyle.runtime.arguments import one_integer, shape_of
from rstyle.runtime.limits import VECTOR_LENGTH
from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.convert import numbers_of
from rstyle.values.recycling import recycled

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]


def count_of(n: object) -> int:
    """As in R, a vector that does not have one value stands for its length."""
    length = math.prod(shape_of(n, "n"))
    count = one_integer(n, "n", at_least=0) if length == 1 else length
    VECTOR_LENGTH.check(count, "the result")
    return count


def parameters_of(count: int, **given: object) -> list[Floats]:
    """Each parameter as one number, or as `count` of them."""
    arrays = {name: numbers_of(value, name) for name, value in given.items()}
    return [x if len(x) == 1 else recycled(x, count, name) for name, x in arrays.items()]


def spread_over(draws: Floats, is_random: Mask) -> Floats:
    """The draws in their places, with 0 for each value that is certain: R draws nothing for it."""
    if len(draws) == len(is_random):
        return draws
    values = np.zeros(len(is_random))
    values[is_random] = draws
    return values


def blanked(values: NDArray[Any], is_valid: Mask, rule: str) -> NDArray[Any]:
    """The draws, with NaN or NA and a warning where the parameters break the `rule`."""
    if is_valid.all() or not len(values):
        return values
    warn(f"NAs produced: {rule}", RWarning)
    return np.where(is_valid, values, NOT_A_NUMBER if values.dtype.kind == "f" else np.nan)
