"""What a fit learns from one column: each class's mean and deviation, or its counts of levels."""

import math

import numpy as np
from numpy.typing import NDArray

from rstyle.runtime.jit import inlined, kernel

_SPLITTER = 2.0**27 + 1


@kernel
def class_moments(
    values: NDArray[np.float64],
    rows: NDArray[np.intp],
    starts: NDArray[np.intp],
    size: int,
    moments: NDArray[np.float64],
) -> None:
    """Write each class's mean and standard deviation, where it has values enough for them.

    The rows of class k are ``rows[starts[k]:starts[k + 1]]``. Each sum carries its rounding error
    along, as R's extended precision does: a constant column must have a deviation of exactly 0.
    Any class with fewer rows than `size` is filled up with zeros, as a sparse column is.
    """
    for k in range(len(moments)):
        zeros = max(size - (starts[k + 1] - starts[k]), 0)
        count, total, error = zeros, 0.0, 0.0
        for at in range(starts[k], starts[k + 1]):
            value = values[rows[at]]
            if value == value:
                count += 1
                total, error = _add(total, error, value)
        if count > 0:
            moments[k, 0] = mean = _quotient(total, error, count)
        if count > 1:
            total, error = zeros * (mean * mean) if zeros else 0.0, 0.0
            for at in range(starts[k], starts[k + 1]):
                value = values[rows[at]]
                if value == value:
                    total, error = _add(total, error, (value - mean) * (value - mean))
            moments[k, 1] = math.sqrt(_quotient(total, error, count - 1))


@kernel
def count_levels(
    codes: NDArray[np.int32], classes: NDArray[np.int32], counts: NDArray[np.int64]
) -> None:
    """Count the rows of each class and level. Missing ones, -1, go to the last row or column."""
    for row in range(len(codes)):
        counts[classes[row], codes[row]] += 1


@inlined
def _add(total: float, error: float, value: float) -> tuple[float, float]:
    """Knuth's two-sum."""
    rounded = total + value
    taken = rounded - total
    return rounded, error + ((total - (rounded - taken)) + (value - taken))


@inlined
def _quotient(total: float, error: float, count: int) -> float:
    """(total + error) / count, rounded once: halves of the estimate multiply without error."""
    estimate = total / count
    high = _SPLITTER * estimate - (_SPLITTER * estimate - estimate)
    return estimate + ((total - high * count) - (estimate - high) * count + error) / count
