"""Sums of kernel values over support vectors: the work in every prediction."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.runtime.jit import kernel
from rstyle.support_vectors.kernels.functions import (
    RADIAL,
    KernelFunction,
    dot_products,
    libm_values,
    quick_values,
    squared_distances,
)
from rstyle.support_vectors.kernels.lanes import WIDTH, load, store


class Expansion(NamedTuple):
    """Several weighted sums of the kernel's values at the same points, without the zero terms.

    Attributes:
        function: The kernel.
        points: One row for each point.
        first_term: Where each point's terms begin, and lastly where all end.
        sum_of_term: Which of the sums each term is in.
        weights: Each term's weight.
    """

    function: KernelFunction
    points: NDArray[np.float64]
    first_term: NDArray[np.int64]
    sum_of_term: NDArray[np.int64]
    weights: NDArray[np.float64]


@kernel
def add_expansion(
    expansion: Expansion, tiles: NDArray[np.float64], exact: bool, sums: NDArray[np.float64]
) -> None:
    """Add the sums for the tiled rows to `sums`, whose axes are tile, sum and lane.

    Terms are added in R's order. If `exact`, each has R's bits too, at several times the cost.
    """
    function, points = expansion.function, expansion.points
    for tile in range(len(sums)):
        for point in range(len(points)):
            if function.kind == RADIAL:
                measure = squared_distances(tiles, tile * WIDTH, points, point)
            else:
                measure = dot_products(tiles, tile * WIDTH, points, point)
            if exact and function.kind >= RADIAL:
                values = libm_values(function, measure)
            else:
                values = quick_values(function, measure)
            for term in range(expansion.first_term[point], expansion.first_term[point + 1]):
                cell = (tile * sums.shape[1] + expansion.sum_of_term[term]) * WIDTH
                store(sums, cell, load(sums, cell) + values * expansion.weights[term])
