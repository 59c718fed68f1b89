"""Rows of the kernel matrix, computed on demand and kept in a bounded cache as float32."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.kernels.lanes import (
    WIDTH,
    Lanes,
    any_lane,
    load,
    root_of_size,
    spread,
    store,
    to_single,
)
from rstyle.models.support_vectors.kernels.functions import (
    BATCH,
    LAPLACE,
    QUICK_ERROR,
    RADIAL,
    KernelFunction,
    batch_dot_products,
    dot_products,
    falls_with_distance,
    libm_values,
    quick_values,
)
from rstyle.models.support_vectors.kernels.sparse import SparsePoints, add_products
from rstyle.runtime.jit import inlined, kernel, subroutine

ABSENT = -1
_CLOCK, _HAND, COMPUTED = range(3)


class KernelRows(NamedTuple):
    """The kernel matrix of some points, whose number is a multiple of `WIDTH`.

    Attributes:
        function: The kernel.
        points: One row for each point, with no columns if they are sparse.
        tiles: The same, tile by tile. For sparse points, room for one row's dot products.
        sparse: The points, if they are sparse.
        norms: Each point's dot product with itself.
        diagonal: Each point's kernel value with itself, in double precision.
        cache: One shelf for each cached row.
        shelf_of: For each point, the shelf that its row is on, or `ABSENT`.
        owner: For each shelf, the point whose row it holds, or `ABSENT`.
        last_used: For each shelf, the clock's time when it was last asked for.
        counters: The clock, which counts requests; the shelf last given away; the rows computed.
    """

    function: KernelFunction
    points: NDArray[np.float64]
    tiles: NDArray[np.float64]
    sparse: SparsePoints | None
    norms: NDArray[np.float64]
    diagonal: NDArray[np.float64]
    cache: NDArray[np.float32]
    shelf_of: NDArray[np.int64]
    owner: NDArray[np.int64]
    last_used: NDArray[np.int64]
    counters: NDArray[np.int64]


@inlined
def _entries(rows: KernelRows, first: int, point: int, products: Lanes) -> Lanes:
    """Kernel values from a point's dot products with a tile. In float32 they are exactly R's."""
    function, measure = rows.function, products
    if falls_with_distance(function):
        measure = (load(rows.norms, first) + rows.norms[point]) - (products + products)
        if function.kind == LAPLACE:
            measure = root_of_size(measure)
    values = quick_values(function, measure)
    if function.kind >= RADIAL:
        # Rounding hides a quick value's error, unless it lies on the edge between two floats.
        doubt = values * QUICK_ERROR if falls_with_distance(function) else spread(QUICK_ERROR)
        if any_lane(to_single(values - doubt) < to_single(values + doubt)):
            return libm_values(function, measure)
    return values


@inlined
def _give_shelf(rows: KernelRows, point: int) -> None:
    """Give the point the next shelf that has not been used lately."""
    shelves, now = len(rows.owner), rows.counters[_CLOCK]
    shelf = rows.counters[_HAND]
    while rows.owner[shelf] != ABSENT and 2 * (now - rows.last_used[shelf]) <= shelves:
        shelf = (shelf + 1) % shelves
    if rows.owner[shelf] != ABSENT:
        rows.shelf_of[rows.owner[shelf]] = ABSENT
    rows.shelf_of[point], rows.owner[shelf], rows.counters[_HAND] = shelf, point, shelf
    rows.counters[COMPUTED] += 1


@inlined
def _use_shelf(rows: KernelRows, point: int) -> int:
    """Note that the point's shelf is in use, and return its first cell."""
    shelf: int = rows.shelf_of[point]
    rows.counters[_CLOCK] += 1
    rows.last_used[shelf] = rows.counters[_CLOCK]
    return shelf * len(rows.points)


@subroutine
def _compute_row(rows: KernelRows, sparse: SparsePoints | None, point: int) -> None:
    """`sparse` is an argument because numba then compiles only the branches for its type."""
    _give_shelf(rows, point)
    row = rows.shelf_of[point] * len(rows.points)
    if sparse is not None:
        add_products(sparse.by_row, point, sparse.by_column, rows.tiles, 1)
    for first in range(0, len(rows.points), WIDTH):
        if sparse is None:
            products = dot_products(rows.tiles, first, rows.points, point)
        else:
            products = load(rows.tiles, first)
            store(rows.tiles, first, spread(0.0))
        store(rows.cache, row + first, _entries(rows, first, point, products))


@inlined
def fetch_row(rows: KernelRows, point: int) -> int:
    """The cell of the cache at which the point's row begins.

    The row stays there for at least half as many further requests as there are shelves.
    """
    if rows.shelf_of[point] == ABSENT:
        _compute_row(rows, rows.sparse, point)
    return _use_shelf(rows, point)


@kernel
def reserve_shelves(rows: KernelRows, points: NDArray[np.int64]) -> None:
    """Give absent points shelves, which `compute_batches` must then fill."""
    for point in points:
        _give_shelf(rows, point)
        _use_shelf(rows, point)


@kernel
def compute_batches(rows: KernelRows, batches: NDArray[np.int64]) -> None:
    """Fill the points' shelves in one pass over the tiles. Threads may do so for other points."""
    for first in range(0, len(rows.points), WIDTH):
        for number in range(len(batches)):
            batch = batches[number]
            products = batch_dot_products(rows.tiles, first, rows.points, batch)
            for member in range(BATCH):
                point = batch[member]
                cell = rows.shelf_of[point] * len(rows.points) + first
                store(rows.cache, cell, _entries(rows, first, point, products[member]))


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
