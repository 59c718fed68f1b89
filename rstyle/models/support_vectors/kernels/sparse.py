"""Products and distances of sparse points.

They add the same terms as the dense loops in the same order, less the zeros, and so get R's bits.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.runtime.jit import inlined


class Compressed(NamedTuple):
    """The rows of a sparse matrix, or its columns, as scipy keeps them.

    Line k has `values[starts[k]:starts[k + 1]]`, at the same part of `places`, which ascend.
    """

    starts: NDArray[np.int64]
    places: NDArray[np.int64]
    values: NDArray[np.float64]


class SparsePoints(NamedTuple):
    """A sparse matrix with a row for each point, both ways round."""

    by_row: Compressed
    by_column: Compressed


@inlined
def add_products(
    rows: Compressed, row: int, columns: Compressed, totals: NDArray[np.float64], stride: int
) -> None:
    """Add a row's dot product with each point of `columns` to `totals[point * stride]`."""
    for cell in range(rows.starts[row], rows.starts[row + 1]):
        column, value = rows.places[cell], rows.values[cell]
        for other in range(columns.starts[column], columns.starts[column + 1]):
            totals[columns.places[other] * stride] += columns.values[other] * value


@inlined
def squared_length(rows: Compressed, row: int) -> float:
    """A row's dot product with itself."""
    total = 0.0
    for cell in range(rows.starts[row], rows.starts[row + 1]):
        total += rows.values[cell] * rows.values[cell]
    return total


@inlined
def squared_distance(left: Compressed, row: int, right: Compressed, other: int) -> float:
    """From a row of one matrix to a row of another, by walking along both."""
    i, left_end = left.starts[row], left.starts[row + 1]
    j, right_end = right.starts[other], right.starts[other + 1]
    total = 0.0
    while i < left_end or j < right_end:
        in_left = j == right_end or (i < left_end and left.places[i] <= right.places[j])
        in_right = i == left_end or (j < right_end and right.places[j] <= left.places[i])
        difference = (left.values[i] if in_left else 0.0) - (right.values[j] if in_right else 0.0)
        total += difference * difference
        i, j = i + in_left, j + in_right
    return total
