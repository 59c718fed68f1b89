"""Sums from first to last in long double, without the long copy of the data that numpy needs."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.kernels.extended import load, narrow, store, widen
from rstyle.runtime.jit import inlined, kernel

LongDoubles = NDArray[np.uint8]


class Columns(NamedTuple):
    """A matrix in either order of memory, with a centre to subtract from each column."""

    cells: NDArray[np.float64]
    rows: int
    width: int
    row_step: int
    column_step: int
    centres: LongDoubles


@inlined
def _cell(x: Columns, row: int, column: int) -> float:
    # An unsigned position spares the test for a negative one.
    cell: float = x.cells[np.uintp(row * x.row_step + column * x.column_step)]
    return cell


@kernel
def sum_deviations(x: Columns, totals: LongDoubles) -> None:
    """Total each centred column."""
    for column in range(x.width):
        total, centre = widen(0.0), load(x.centres, column)
        for row in range(x.rows):
            total = total + (widen(_cell(x, row, column)) - centre)
        store(totals, column, total)


@kernel
def sum_runs(
    values: NDArray[np.float64], bounds: NDArray[np.intp], centres: LongDoubles, totals: LongDoubles
) -> None:
    """Total the centred values from each bound to the next."""
    for run in range(len(bounds) - 1):
        total, centre = widen(0.0), load(centres, run)
        for value in values[bounds[run] : bounds[run + 1]]:
            total = total + (widen(value) - centre)
        store(totals, run, total)


@kernel
def sum_products(
    x: Columns, left: int, y: Columns, start: int, stop: int, totals: LongDoubles
) -> None:
    """Total the products of one centred column of `x` with those of `y` from `start` to `stop`."""
    x_centre = load(x.centres, left)
    for right in range(start, stop):
        total, y_centre = widen(0.0), load(y.centres, right)
        for row in range(x.rows):
            deviation = widen(_cell(x, row, left)) - x_centre
            total = total + deviation * (widen(_cell(y, row, right)) - y_centre)
        store(totals, right, total)


@kernel
def accumulate(values: NDArray[np.float64], totals: NDArray[np.float64]) -> None:
    """Write the total so far at each position."""
    total = widen(0.0)
    for position in range(len(values)):
        total = total + widen(values[position])
        totals[position] = narrow(total)
