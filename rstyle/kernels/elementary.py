"""The C library's logarithms, exp and tanh of each value: numba calls them one by one."""

import math

import numpy as np
from numpy.typing import NDArray

from rstyle.runtime.jit import kernel

LOG, LOG2, LOG10, LOG1P, EXP, TANH = range(6)


@kernel
def evaluate(function: int, values: NDArray[np.float64], results: NDArray[np.float64]) -> None:
    """Apply the function with one of this module's numbers."""
    for position in range(len(values)):
        x = values[position]
        if function == LOG:
            results[position] = math.log(x)
        elif function == LOG2:
            results[position] = np.log2(x)
        elif function == LOG10:
            results[position] = math.log10(x)
        elif function == LOG1P:
            results[position] = math.log1p(x)
        elif function == TANH:
            results[position] = math.tanh(x)
        else:
            results[position] = math.exp(x)
