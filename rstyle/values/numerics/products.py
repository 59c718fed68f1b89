"""Products of long vectors."""

import numpy as np

from rstyle.values.numerics.householder import Floats


def inner(x: Floats, y: Floats) -> np.float64:
    """``x @ y`` without BLAS, which takes far longer to wake its threads than to do the sum."""
    return np.float64(np.einsum("i,i", x, y))
