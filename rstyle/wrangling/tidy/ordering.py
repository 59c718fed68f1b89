"""The tidyverse's order of values, which is not base R's."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.factors import as_factor
from rstyle.formatting.undefined import is_not_available
from rstyle.values.arrays import Vector
from rstyle.values.cells import Array
from rstyle.values.columns import as_column


class Descending(Vector):
    """The result of `desc`, which remembers the `original` values."""

    original: object = None


def sort_key(x: object) -> Array:
    """Numbers in dplyr's order of `x`, with NaN for NA. Text goes by its code points."""
    cells = as_column(x)
    if cells.kind == "double":
        return cells.values
    codes = pd.factorize(cells.values, sort=True)[0] if cells.kind == "character" else cells.values
    return np.where(cells.missing(), np.nan, codes)


def base_sort_key(x: object) -> Array:
    """`sort_key` with text in base R's order."""
    return sort_key(as_factor(x) if as_column(x).kind == "character" else x)


def combination_codes(columns: list[Any], length: int) -> Array:
    """A number from 0 for each row's combination of values, in their order, with NA last."""
    codes = np.zeros(length, dtype=np.intp)
    for column in columns:
        distinct, own = np.unique(key := sort_key(column), return_inverse=True)
        own += is_not_available(key)  # NA is a value of its own, after NaN.
        codes = np.unique(codes * (len(distinct) + 1) + own, return_inverse=True)[1]
    return codes


def in_base_order(columns: list[Any], length: int) -> Array:
    """`combination_codes` with text in base R's order."""
    return combination_codes(list(map(as_factor, columns)), length)


def as_they_appear(columns: list[Any], length: int) -> Array:
    """`combination_codes` in the order in which the combinations first appear."""
    return np.asarray(pd.factorize(combination_codes(columns, length))[0])
