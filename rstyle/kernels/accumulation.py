"""R's sums, means and products: from first to last, in extended precision."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.kernels.extended import (
    Extended,
    add,
    divide,
    multiply,
    narrow,
    square_root,
    subtract,
    widen,
)
from rstyle.kernels.x87 import extended_kernel
from rstyle.runtime.jit import inlined

Floats = NDArray[np.float64]


class Columns(NamedTuple):
    """A matrix in either order of memory."""

    cells: Floats
    rows: int
    width: int
    row_step: int
    column_step: int


@extended_kernel
def divided_totals(x: Columns, divisors: Floats, results: Floats) -> None:
    """The total of each column over its divisor."""
    for column in range(x.width):
        total = _total(x.cells, column * x.column_step, x.rows, x.row_step, widen(0.0))
        results[column] = narrow(divide(total, widen(divisors[column])))


@extended_kernel
def column_means(x: Columns, means: Floats) -> None:
    """The mean of each column."""
    for column in range(x.width):
        means[column] = _mean(x.cells, column * x.column_step, x.rows, x.row_step)


@extended_kernel
def run_means(values: Floats, bounds: NDArray[np.intp], means: Floats) -> None:
    """The mean of the values from each bound to the next."""
    for run in range(len(means)):
        means[run] = _mean(values, bounds[run], bounds[run + 1] - bounds[run], 1)


@extended_kernel
def covariances(
    x: Columns,
    x_means: Floats,
    y: Columns,
    y_means: Floats,
    pairs: NDArray[np.intp],
    as_roots: bool,
    results: Floats,
) -> None:
    """The covariance of column `pairs[0, k]` of `x` with `pairs[1, k]` of `y`, or its root."""
    for pair in range(len(results)):
        left, right = pairs[0, pair], pairs[1, pair]
        total, x_mean, y_mean = widen(0.0), widen(x_means[left]), widen(y_means[right])
        for row in range(x.rows):
            a = _cell(x.cells, row * x.row_step + left * x.column_step)
            b = _cell(y.cells, row * y.row_step + right * y.column_step)
            total = add(total, multiply(subtract(a, x_mean), subtract(b, y_mean)))
        covariance = divide(total, widen(x.rows - 1.0))
        results[pair] = narrow(square_root(covariance) if as_roots else covariance)


@extended_kernel
def accumulate(values: Floats, multiplies: bool, results: Floats) -> None:
    """The total or the product so far, at each position."""
    result = widen(1.0 if multiplies else 0.0)
    for position in range(len(values)):
        value = _cell(values, position)
        result = multiply(result, value) if multiplies else add(result, value)
        results[position] = narrow(result)


@inlined
def _mean(cells: Floats, start: int, count: int, step: int) -> float:
    """A first estimate, corrected by the mean deviation from it."""
    mean = widen(0.0)
    for _ in range(2):
        if math.isfinite(narrow(mean)):
            mean = add(mean, divide(_total(cells, start, count, step, mean), widen(float(count))))
    return narrow(mean)


@inlined
def _total(cells: Floats, start: int, count: int, step: int, centre: Extended) -> Extended:
    total = widen(0.0)
    for at in range(count):
        total = add(total, subtract(_cell(cells, start + at * step), centre))
    return total


@inlined
def _cell(cells: Floats, position: int) -> Extended:
    # An unsigned position spares the test for a negative one.
    return widen(cells[np.uintp(position)])
