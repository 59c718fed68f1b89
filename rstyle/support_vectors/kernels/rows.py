"""Rows of the kernel matrix, computed on demand and kept in a bounded cache as float32."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.runtime.jit import kernel, subroutine
from rstyle.support_vectors.kernels.functions import (
    QUICK_ERROR,
    RADIAL,
    KernelFunction,
    dot_products,
    libm_values,
    quick_values,
)
from rstyle.support_vectors.kernels.lanes import WIDTH, any_lane, load, spread, store, to_single

ABSENT = -1
_CLOCK, _HAND = range(2)


class KernelRows(NamedTuple):
    """The kernel matrix of some points, whose number is a multiple of `WIDTH`.

    Attributes:
        function: The kernel.
        points: One row for each point.
        tiles: The same, tile by tile.
        norms: Each point's dot product with itself.
        diagonal: Each point's kernel value with itself, in double precision.
        cache: One shelf for each cached row.
        shelf_of: For each point, the shelf that its row is on, or `ABSENT`.
        owner: For each shelf, the point whose row it holds, or `ABSENT`.
        last_used: For each shelf, the clock's time when it was last asked for.
        counters: The clock, which counts requests, and the shelf last given away.
    """

    function: KernelFunction
    points: NDArray[np.float64]
    tiles: NDArray[np.float64]
    norms: NDArray[np.float64]
    diagonal: NDArray[np.float64]
    cache: NDArray[np.float32]
    shelf_of: NDArray[np.int64]
    owner: NDArray[np.int64]
    last_used: NDArray[np.int64]
    counters: NDArray[np.int64]


@subroutine
def _compute_row(rows: KernelRows, point: int, offset: int) -> None:
    """Write the point's row to the cache from cell `offset`, exactly as R rounds it."""
    function = rows.function
    for first in range(0, len(rows.points), WIDTH):
        measure = dot_products(rows.tiles, first, rows.points, point)
        if function.kind == RADIAL:
            measure = (load(rows.norms, first) + rows.norms[point]) - (measure + measure)
        values = quick_values(function, measure)
        if function.kind >= RADIAL:
            # Rounding hides a quick value's error, unless it lies on the edge between two floats.
            doubt = values * QUICK_ERROR if function.kind == RADIAL else spread(QUICK_ERROR)
            if any_lane(to_single(values - doubt) < to_single(values + doubt)):
                values = libm_values(function, measure)
        store(rows.cache, offset + first, values)


@subroutine
def _free_shelf(rows: KernelRows) -> int:
    """Empty the next shelf that has not been used lately, and return it."""
    shelves = len(rows.owner)
    shelf = rows.counters[_HAND]
    while True:
        shelf = shelf + 1 if shelf + 1 < shelves else 0
        if rows.owner[shelf] == ABSENT:
            break
        if 2 * (rows.counters[_CLOCK] - rows.last_used[shelf]) > shelves:
            rows.shelf_of[rows.owner[shelf]] = ABSENT
            break
    rows.counters[_HAND] = shelf
    return shelf


@subroutine
def fetch_row(rows: KernelRows, point: int) -> int:
    """The cell of the cache at which the point's row begins.

    The row stays there for at least half as many further requests as there are shelves.
    """
    rows.counters[_CLOCK] += 1
    shelf = rows.shelf_of[point]
    if shelf == ABSENT:
        shelf = _free_shelf(rows)
        rows.shelf_of[point] = shelf
        rows.owner[shelf] = point
        _compute_row(rows, point, shelf * len(rows.points))
    rows.last_used[shelf] = rows.counters[_CLOCK]
    return shelf * len(rows.points)


@kernel
def subtract_rows(
    rows: KernelRows,
    points: NDArray[np.int64],
    weights: NDArray[np.float64],
    totals: NDArray[np.float64],
) -> None:
    """Subtract each point's row, times its weight, from the totals, one row after another.

    The totals may be twice as long as a row, which then applies to both halves.
    """
    width = len(rows.points)
    for term in range(len(points)):
        row = fetch_row(rows, points[term])
        for first in range(0, len(totals), WIDTH):
            values = load(rows.cache, row + (first if first < width else first - width))
            store(totals, first, load(totals, first) - values * weights[term])
