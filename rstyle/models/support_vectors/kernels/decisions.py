"""Decision values and votes: the work in every prediction."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.kernels.lanes import WIDTH, Lanes, load, root_of_size, spread, store
from rstyle.models.support_vectors.kernels.functions import (
    BATCH,
    LAPLACE,
    RADIAL,
    KernelFunction,
    batch_dot_products,
    falls_with_distance,
    libm_values,
    quick_values,
    squared_distances,
)
from rstyle.models.support_vectors.kernels.sparse import (
    Compressed,
    SparsePoints,
    add_products,
    squared_distance,
    squared_length,
)
from rstyle.runtime.jit import inlined, kernel, spliced

_ROUNDER = 2.0**52  # Adding this rounds a positive number to a whole one.


class Expansion(NamedTuple):
    """Decision functions as weighted sums of the kernel's values at some points.

    Attributes:
        function: The kernel.
        points: One row for each point, with no columns if they are sparse.
        norms: Their squared lengths, if a radial kernel may find its distances from those.
        coefs: For each class but a point's own, a row with the points' weights.
        runs: For each function, two runs of terms: their row of `coefs`, start and stop.
        rho: What each function subtracts.
        sparse: The points, if they are sparse.
    """

    function: KernelFunction
    points: NDArray[np.float64]
    norms: NDArray[np.float64]
    coefs: NDArray[np.float64]
    runs: NDArray[np.int64]
    rho: NDArray[np.float64]
    sparse: SparsePoints | None


@spliced
def _measure(expansion: Expansion, tile: NDArray[np.float64], values: NDArray[np.float64]) -> None:
    """Write the tile's dot products with each point, or for a radial kernel squared distances."""
    points, is_radial = expansion.points, falls_with_distance(expansion.function)
    if is_radial and len(expansion.norms) == 0:
        for point in range(len(points)):
            store(values, point * WIDTH, squared_distances(tile, 0, points, point))
        return
    norms, last = spread(0.0), len(points) - 1
    for cell in range(0, len(tile), WIDTH):
        norms = norms + load(tile, cell) * load(tile, cell)
    for first in range(0, len(points), BATCH):
        batch = (first, min(first + 1, last))
        products = batch_dot_products(tile, 0, points, batch)
        for member in range(BATCH):
            measure, point = products[member], batch[member]
            if is_radial:
                measure = (norms + expansion.norms[point]) - (measure + measure)
            store(values, point * WIDTH, measure)


@inlined
def _apply_function(function: KernelFunction, exact: bool, values: NDArray[np.float64]) -> None:
    for cell in range(0, len(values), WIDTH):
        measure = load(values, cell)
        if function.kind == LAPLACE:  # kernlab predicts from squared distances with 9 decimals.
            measure = root_of_size(((measure * 1e9 + _ROUNDER) - _ROUNDER) / 1e9)
        if exact and function.kind >= RADIAL:
            store(values, cell, libm_values(function, measure))
        else:
            store(values, cell, quick_values(function, measure))


@inlined
def _weighted_sum(expansion: Expansion, number: int, values: NDArray[np.float64]) -> Lanes:
    total, runs = spread(0.0), expansion.runs
    for run in range(2 * number, 2 * number + 2):
        row = runs[run, 0]
        for point in range(runs[run, 1], runs[run, 2]):
            total = total + load(values, point * WIDTH) * expansion.coefs[row, point]
    return total


@inlined
def _decide_tile(
    expansion: Expansion,
    exact: bool,
    values: NDArray[np.float64],
    decisions: NDArray[np.float64],
    first: int,
) -> None:
    """From a tile's measures in `values` to the decisions of the rows from `first` on."""
    _apply_function(expansion.function, exact, values)
    for number in range(len(decisions)):
        total = _weighted_sum(expansion, number, values) - expansion.rho[number]
        store(decisions, number * decisions.shape[1] + first, total)


@kernel
def decide(
    expansion: Expansion,
    x: NDArray[np.float64],
    exact: bool,
    tile: NDArray[np.float64],
    values: NDArray[np.float64],
    decisions: NDArray[np.float64],
) -> None:
    """Evaluate the functions on the rows of `x`, adding the terms in R's order.

    Args:
        expansion: The functions.
        x: At least one row.
        exact: Whether to use the C library's exp and tanh, which cost several times as much.
        tile: Room for `WIDTH` rows.
        values: Room for their kernel values at each point.
        decisions: Gets a row for each function, as long as the padded number of rows.
    """
    for first in range(0, len(x), WIDTH):
        for lane in range(WIDTH):
            row = min(first + lane, len(x) - 1)
            for column in range(x.shape[1]):
                tile[column * WIDTH + lane] = x[row, column]
        _measure(expansion, tile, values)
        _decide_tile(expansion, exact, values, decisions, first)


@kernel
def decide_sparse(
    expansion: Expansion,
    points: SparsePoints,
    x: Compressed,
    exact: bool,
    values: NDArray[np.float64],
    decisions: NDArray[np.float64],
) -> None:
    """`decide` for sparse points, and sparse rows `x`."""
    rows, is_radial = len(x.starts) - 1, falls_with_distance(expansion.function)
    for first in range(0, rows, WIDTH):
        for cell in range(0, len(values), WIDTH):
            store(values, cell, spread(0.0))
        for lane in range(min(WIDTH, rows - first)):
            row, own = first + lane, values[lane:]
            if is_radial and len(expansion.norms) == 0:
                for point in range(len(expansion.points)):
                    own[point * WIDTH] = squared_distance(x, row, points.by_row, point)
                continue
            add_products(x, row, points.by_column, own, WIDTH)
            norm = squared_length(x, row)
            for point in range(len(expansion.norms)):
                own[point * WIDTH] = (norm + expansion.norms[point]) - 2 * own[point * WIDTH]
        _decide_tile(expansion, exact, values, decisions, first)


@kernel
def count_votes(decisions: NDArray[np.float64], votes: NDArray[np.int64]) -> None:
    """Add each pair's votes to the rows of its two classes. A positive value is for the first."""
    pair = 0
    for first in range(len(votes)):
        for second in range(first + 1, len(votes)):
            for row in range(votes.shape[1]):
                first_wins = decisions[pair, row] > 0
                votes[first, row] += first_wins
                votes[second, row] += not first_wins
            pair += 1
