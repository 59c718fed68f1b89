"""The four kernel functions, between one point and a tile of `WIDTH` others.

A tile holds its points column by column, one point to a lane. Each lane therefore sums over the
columns from first to last, as R does, and gets R's bits.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.runtime.jit import inlined
from rstyle.support_vectors.kernels.lanes import (
    WIDTH,
    Lanes,
    as_exponent,
    libm_exp,
    libm_tanh,
    load,
    spread,
    where,
)

LINEAR, POLYNOMIAL, RADIAL, SIGMOID = range(4)

BATCH = 4

# The quick exp is within this of the C library's in relative terms, and the quick tanh in absolute.
QUICK_ERROR = 4e-15

_LOG2_E = 1 / math.log(2)
# ln 2 in two parts. The first has so few bits that its product with an exponent is exact.
_LN2_HEAD = 0.693145751953125
_LN2_TAIL = 1.4286068203094173e-06
# Adding this rounds to a whole number, and leaves it in the lowest bits with a double's bias.
_ROUNDER = 1.5 * 2.0**52 + 1023
_EXP_RANGE = 708.0


class KernelFunction(NamedTuple):
    """One of the four kernels, with its parameters."""

    kind: int
    degree: int
    gamma: float
    coef0: float


@inlined
def dot_products(
    tiles: NDArray[np.float64], first: int, points: NDArray[np.float64], point: int
) -> Lanes:
    """The dot products of `points[point]` with the tile that begins at point number `first`."""
    columns = points.shape[1]
    total = spread(0.0)
    for column in range(columns):
        total = total + load(tiles, first * columns + column * WIDTH) * points[point, column]
    return total


@inlined
def batch_dot_products(
    tiles: NDArray[np.float64], first: int, points: NDArray[np.float64], batch: NDArray[np.int64]
) -> tuple[Lanes, Lanes, Lanes, Lanes]:
    """`dot_products` for `BATCH` points at once."""
    columns = points.shape[1]
    a = b = c = d = spread(0.0)
    for column in range(columns):
        values = load(tiles, first * columns + column * WIDTH)
        a = a + values * points[batch[0], column]
        b = b + values * points[batch[1], column]
        c = c + values * points[batch[2], column]
        d = d + values * points[batch[3], column]
    return a, b, c, d


@inlined
def squared_distances(
    tiles: NDArray[np.float64], first: int, points: NDArray[np.float64], point: int
) -> Lanes:
    """The squared distances from `points[point]` to the tile that begins at point `first`."""
    columns = points.shape[1]
    total = spread(0.0)
    for column in range(columns):
        difference = load(tiles, first * columns + column * WIDTH) - points[point, column]
        total = total + difference * difference
    return total


@inlined
def _quick_exp(x: Lanes) -> Lanes:
    """exp(x) as 2^k exp(r), with |r| <= ln(2) / 2 and Taylor's series to the 12th power."""
    x = where(x < -_EXP_RANGE, -_EXP_RANGE, x)
    x = where(x > _EXP_RANGE, _EXP_RANGE, x)
    rounded = x * _LOG2_E + _ROUNDER
    k = rounded - _ROUNDER
    r = (x - k * _LN2_HEAD) - k * _LN2_TAIL
    # Grouped by Estrin's scheme, so that the CPU can work on the brackets side by side.
    r2 = r * r
    r4 = r2 * r2
    low = (1 / 2 + r * (1 / 6)) + r2 * (1 / 24 + r * (1 / 120))
    middle = (1 / 720 + r * (1 / 5040)) + r2 * (1 / 40320 + r * (1 / 362880))
    high = (1 / 3628800 + r * (1 / 39916800)) + r2 * (1 / 479001600)
    return (1.0 + (r + r2 * (low + r4 * (middle + r4 * high)))) * as_exponent(rounded)


@inlined
def quick_values(function: KernelFunction, measure: Lanes) -> Lanes:
    """The kernel's values, from squared distances if it is radial and otherwise dot products.

    Linear and polynomial values are exact, and the others within `QUICK_ERROR`.
    """
    if function.kind == LINEAR:
        return measure
    z = function.gamma * measure + function.coef0
    if function.kind == POLYNOMIAL:
        product = spread(1.0)
        bits = function.degree
        while bits:
            if bits & 1:
                product = product * z
            z = z * z
            bits >>= 1
        return product
    is_radial = function.kind == RADIAL
    power = _quick_exp(-function.gamma * measure if is_radial else z + z)
    return power if is_radial else 1.0 - 2.0 / (power + 1.0)


@inlined
def libm_values(function: KernelFunction, measure: Lanes) -> Lanes:
    """The radial or sigmoid kernel's values by the C library's functions, which are R's."""
    if function.kind == RADIAL:
        return libm_exp(-function.gamma * measure)
    return libm_tanh(function.gamma * measure + function.coef0)
