"""Logarithms and powers with the C library's bits, which R has.

On some processors numpy uses vectorised versions that differ in the last place, and that is enough
to move a tree's split point.
"""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# Up to this many values, a loop over `math` costs less than importing scipy.
_FEW = 20_000
_LARGEST_EXPONENT = 709.0


def log(x: Floats) -> Floats:
    """The natural logarithm."""
    if x.size <= _FEW:
        return _one_by_one(math.log, np.log, x, x > 0)
    from scipy.special import xlogy

    return np.asarray(xlogy(1.0, x))


def log2(x: Floats) -> Floats:
    """The logarithm to base 2."""
    return _one_by_one(math.log2, np.log2, x, x > 0)


def log10(x: Floats) -> Floats:
    """The logarithm to base 10."""
    return _one_by_one(math.log10, np.log10, x, x > 0)


def log1p(x: Floats) -> Floats:
    """The logarithm of 1 + x."""
    return _one_by_one(math.log1p, np.log1p, x, x > -1)


def exp(x: Floats) -> Floats:
    """The exponential function."""
    if x.size <= _FEW:
        return _one_by_one(math.exp, np.exp, x, x < _LARGEST_EXPONENT)
    from scipy.special import inv_boxcox

    return np.asarray(inv_boxcox(x, 0.0))


def power(x: Floats, y: Floats) -> Floats:
    """R's `^`, in which a square is a product."""
    with np.errstate(all="ignore"):
        if y.size == 1 and y.item() == 2:
            return x * x
        return np.where(y == 2, x * x, np.float_power(x, y))


def _one_by_one(
    function: Callable[[float], float], edges: np.ufunc, x: Floats, usual: NDArray[np.bool_]
) -> Floats:
    """`function` where it does not raise, and numpy's counterpart `edges` elsewhere."""
    with np.errstate(all="ignore"):
        result: Floats = edges(x)
    result[usual] = list(map(function, x[usual].tolist()))
    return result
