"""Decision values and votes: the work in every prediction."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.runtime.jit import inlined, kernel
from rstyle.support_vectors.kernels.functions import (
    RADIAL,
    KernelFunction,
    dot_products,
    libm_values,
    quick_values,
    squared_distances,
)
from rstyle.support_vectors.kernels.lanes import WIDTH, Lanes, load, spread, store


class Expansion(NamedTuple):
    """Decision functions as weighted sums of the kernel's values at some points.

    Attributes:
        function: The kernel.
        points: One row for each point.
        coefs: For each class but a point's own, a row with the points' weights.
        runs: For each function, two runs of terms: their row of `coefs`, start and stop.
        rho: What each function subtracts.
    """

    function: KernelFunction
    points: NDArray[np.float64]
    coefs: NDArray[np.float64]
    runs: NDArray[np.int64]
    rho: NDArray[np.float64]


@inlined
def _kernel_values(
    expansion: Expansion, tile: NDArray[np.float64], exact: bool, values: NDArray[np.float64]
) -> None:
    """Write the tile's kernel values at each point. Two short loops overlap better than one."""
    function, points = expansion.function, expansion.points
    for point in range(len(points)):
        if function.kind == RADIAL:
            store(values, point * WIDTH, squared_distances(tile, 0, points, point))
        else:
            store(values, point * WIDTH, dot_products(tile, 0, points, point))
    for cell in range(0, len(values), WIDTH):
        if exact and function.kind >= RADIAL:
            store(values, cell, libm_values(function, load(values, cell)))
        else:
            store(values, cell, quick_values(function, load(values, cell)))


@inlined
def _weighted_sum(expansion: Expansion, number: int, values: NDArray[np.float64]) -> Lanes:
    total, runs = spread(0.0), expansion.runs
    for run in range(2 * number, 2 * number + 2):
        row = runs[run, 0]
        for point in range(runs[run, 1], runs[run, 2]):
            total = total + load(values, point * WIDTH) * expansion.coefs[row, point]
    return total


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
        exact: Whether each term has R's bits too, which costs several times as much.
        tile: Room for `WIDTH` rows.
        values: Room for their kernel values at each point.
        decisions: Gets a row for each function, as long as the padded number of rows.
    """
    for first in range(0, len(x), WIDTH):
        for lane in range(WIDTH):
            row = min(first + lane, len(x) - 1)
            for column in range(x.shape[1]):
                tile[column * WIDTH + lane] = x[row, column]
        _kernel_values(expansion, tile, exact, values)
        for number in range(len(decisions)):
            total = _weighted_sum(expansion, number, values) - expansion.rho[number]
            store(decisions, number * decisions.shape[1] + first, total)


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
