"""The rows of each class, within which a split draws."""

import numpy as np
from numpy.typing import NDArray

from rstyle.values.numerics.sorting import group_order

Rows = NDArray[np.intp]


def rows_by_code(codes: NDArray[np.integer]) -> list[Rows]:
    """The rows that have each code that occurs, from the lowest code up. None is negative."""
    sizes = np.bincount(codes)
    return np.split(group_order(codes, len(sizes)), np.cumsum(sizes[sizes > 0])[:-1])
