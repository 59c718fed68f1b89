"""The kernel functions, between one point and a tile of `WIDTH` others.

A tile holds its points column by column, one point to a lane. Each lane therefore sums over the
columns from first to last, as R does, and gets R's bits.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.kernels.lanes import (
    WIDTH,
    Lanes,
    as_exponent,
    libm_exp,
    libm_tanh,
    load,
    spread,
    where,
)
from rstyle.runtime.jit import inlined

LINEAR, POLYNOMIAL, RADIAL, SIGMOID, LAPLACE = range(5)

BATCH = 2  # The sums of more points would not fit in AVX2's registers.

# The quick exp is within this of the C library's in relative terms, and the quick tanh in absolute.
QUICK_ERROR = 1e-13

_LOG2_E = 1 / math.log(2)
# 2^r is P(r) / P(-r) within 1e-15 for r from -1/2 to 1/2: this is Padé's approximant of degree 5.
# These are the terms of P from its constant up. The last, left out, is 1.
_PADE = tuple(term * _LOG2_E ** (5 - at) for at, term in enumerate((30240, 15120, 3360, 420, 30)))
# Adding this rounds to a whole number, and leaves it in the lowest bits with a double's bias.
_ROUNDER = 1.5 * 2.0**52 + 1023
_EXPONENT_RANGE = 1000.0


class KernelFunction(NamedTuple):
    """One of the kernels, with its parameters."""

    kind: int
    degree: int
    gamma: float
    coef0: float


@inlined
def falls_with_distance(function: KernelFunction) -> bool:
    """Whether it is exp(-gamma * measure): of the squared distance, or of the distance itself."""
    return function.kind == RADIAL or function.kind == LAPLACE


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
    tiles: NDArray[np.float64],
    first: int,
    points: NDArray[np.float64],
    batch: Sequence[int] | NDArray[np.int64],
) -> tuple[Lanes, Lanes]:
    """`dot_products` for `BATCH` points at once."""
    columns = points.shape[1]
    a = b = spread(0.0)
    for column in range(columns):
        values = load(tiles, first * columns + column * WIDTH)
        a = a + values * points[batch[0], column]
        b = b + values * points[batch[1], column]
    return a, b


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
def _power_of_two(x: Lanes) -> Lanes:
    """2^x as 2^k 2^r, with k whole and r small. It is for x up to 1023, and never quite 0."""
    x = where(x > -_EXPONENT_RANGE, x, -_EXPONENT_RANGE)
    rounded = x + _ROUNDER
    r = x - (rounded - _ROUNDER)
    c0, c1, c2, c3, c4 = _PADE
    r2 = r * r
    even, odd = c0 + r2 * (c2 + r2 * c4), r * (c1 + r2 * (c3 + r2))
    return (even + odd) / (even - odd) * as_exponent(rounded)


@inlined
def quick_values(function: KernelFunction, measure: Lanes) -> Lanes:
    """The kernel's values, from dot products unless it `falls_with_distance`.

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
    is_radial = falls_with_distance(function)
    x = measure * (-function.gamma * _LOG2_E) if is_radial else z * (2 * _LOG2_E)
    power = _power_of_two(where(x < _EXPONENT_RANGE, x, _EXPONENT_RANGE))
    return power if is_radial else 1.0 - 2.0 / (power + 1.0)


@inlined
def libm_values(function: KernelFunction, measure: Lanes) -> Lanes:
    """The values of a kernel that needs exp or tanh, by the C library's, which are R's."""
    if falls_with_distance(function):
        return libm_exp(-function.gamma * measure)
    return libm_tanh(function.gamma * measure + function.coef0)
