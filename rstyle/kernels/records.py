"""The types of the arrays and records that kernels take."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rstyle.runtime.jit import INTERPRETED

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]
Rows: TypeAlias = NDArray[np.uint32]  # Unsigned, so that numba adds no test for a negative index.
Codes: TypeAlias = NDArray[np.uint16]
Sides: TypeAlias = NDArray[np.int8]
Records: TypeAlias = NDArray[np.record]
Record: TypeAlias = Any  # One item of `Records`. numpy's types cannot describe its fields.

LEFT, NOWHERE, RIGHT = -1, 0, 1  # The sides to which a split sends a row.


def record(**fields: type | tuple[type, int]) -> np.dtype[Any]:
    """The dtype of a record whose fields kernels read as attributes. (type, n) is an array."""
    # In Python, only `np.record` has its fields as attributes, but it is slow to pass and to index.
    item = np.record if INTERPRETED else np.void
    return np.dtype((item, np.dtype(list(fields.items()), align=True)), align=True)
