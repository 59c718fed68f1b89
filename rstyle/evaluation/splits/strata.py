"""The rows of each class, within which a split draws."""

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.intp]


def rows_by_code(codes: NDArray[np.integer]) -> list[Rows]:
    """The rows that have each code that occurs, from the lowest code up. None is negative."""
    sizes = np.bincount(codes)
    # numpy sorts narrow integers by radix, in linear time.
    rows = np.argsort(codes.astype(np.min_scalar_type(len(sizes))), kind="stable")
    return np.split(rows, np.cumsum(sizes[sizes > 0])[:-1])
