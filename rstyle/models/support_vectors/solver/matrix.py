"""Lays out points for the kernels, and makes the cache of their kernel matrix."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.kernels.lanes import WIDTH
from rstyle.models.support_vectors.kernels.functions import (
    LINEAR,
    POLYNOMIAL,
    KernelFunction,
    falls_with_distance,
)
from rstyle.models.support_vectors.kernels.rows import ABSENT, KernelRows
from rstyle.models.support_vectors.solver.layouts import (
    Predictors,
    for_kernels,
    rows_at,
    sparse_matrix,
    squared_lengths,
)
from rstyle.values.numerics import libm

TOO_LARGE = (
    "the kernel's values are too large to compute with: scale the predictors, or use a smaller "
    "gamma or degree"
)

# A step asks for up to four rows, and needs the last two to stay.
_FEWEST_SHELVES = 8
# A kernel value costs about as much as this many columns, on top of its dot product.
_FUNCTION_COST = 20
_STORED_CELL_COST = 10  # At most, since a row of sparse points meets each stored cell once.
_WORK_PER_CALL = 1_000_000_000


class Points(NamedTuple):
    """Training rows with their norms and the kernel matrix's diagonal, as in `KernelRows`."""

    function: KernelFunction
    points: Predictors
    norms: NDArray[np.float64]
    diagonal: NDArray[np.float64]


def measure_points(function: KernelFunction, x: Predictors) -> Points:
    """The rows of `x`, ready for `kernel_rows`. Curvatures need every bit of the diagonal."""
    with np.errstate(over="ignore", invalid="ignore"):  # The solver reports an overflow.
        norms = squared_lengths(x)
        return Points(function, x, norms, _diagonal(function, norms))


def _diagonal(function: KernelFunction, norms: NDArray[np.float64]) -> NDArray[np.float64]:
    if function.kind == LINEAR:
        return norms
    if falls_with_distance(function):
        return np.ones(len(norms))
    z = function.gamma * norms + function.coef0
    if function.kind == POLYNOMIAL:
        product = np.ones(len(norms))
        for bit in reversed(f"{function.degree:b}"):
            product, z = product * z if bit == "1" else product, z * z
        return product
    return libm.tanh(z)


def padded(count: int) -> int:
    """The count rounded up to whole vectors."""
    return -(-count // WIDTH) * WIDTH


def as_tiles(points: NDArray[np.float64]) -> NDArray[np.float64]:
    """A padded number of points as tiles: `WIDTH` of them at a time, column by column."""
    return points.reshape(-1, WIDTH, points.shape[1]).transpose(0, 2, 1).flatten()


def row_cost(points: int, columns: int) -> int:
    """The work in one row of a kernel matrix, in units of about a tenth of a nanosecond."""
    return points * (columns + _FUNCTION_COST)


def caches_all(rows: KernelRows) -> bool:
    """Whether the cache has room for the whole matrix."""
    return len(rows.owner) == len(rows.points)


def rows_per_call(rows: KernelRows) -> int:
    """So few rows that computing them ends soon, and that they are all still cached by then."""
    stored = len(rows.sparse.by_row.values) if rows.sparse else 0
    affordable = _WORK_PER_CALL // (row_cost(*rows.points.shape) + stored * _STORED_CELL_COST) or 1
    return affordable if caches_all(rows) else min(affordable, len(rows.owner) // 2)


def kernel_rows(
    source: Points | KernelRows,
    chosen: NDArray[np.intp],
    cache_bytes: float,
    spare: NDArray[np.float32] | None = None,
) -> KernelRows:
    """The kernel matrix of a padded number of the source's points, with an empty cache.

    The cache is `spare` if that is large enough: fresh memory costs about as much as its values.
    """
    width = len(chosen)
    shelves = int(min(width, max(cache_bytes / (4 * width), _FEWEST_SHELVES)))
    if spare is None or len(spare) < shelves * width:
        spare = np.empty(shelves * width, dtype=np.float32)
    points, sparse = for_kernels(rows_at(_predictors_of(source), chosen))
    shelf_of = np.empty(width, np.int64)
    shelf_of.fill(ABSENT)
    return KernelRows(
        source.function,
        points,
        as_tiles(points) if sparse is None else np.zeros(width),
        sparse,
        source.norms[chosen],
        source.diagonal[chosen],
        spare,
        shelf_of,
        owner=shelf_of[:shelves].copy(),
        last_used=np.zeros(shelves, dtype=np.int64),
        counters=np.zeros(3, dtype=np.int64),
    )


def _predictors_of(source: Points | KernelRows) -> Predictors:
    if isinstance(source, Points) or source.sparse is None:
        return source.points
    return sparse_matrix(source.sparse.by_row, len(source.sparse.by_column.starts) - 1)
