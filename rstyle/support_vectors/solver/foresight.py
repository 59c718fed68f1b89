"""Computes kernel rows before the steps ask for them. It changes the time, never the answer.

One row at a time, the work is in reading the data from memory; in batches a row costs a half to a
third as much. The coming steps mostly take the variables that are now furthest from optimal.
"""

import numpy as np
from numpy.typing import NDArray

from rstyle.support_vectors.kernels.functions import BATCH
from rstyle.support_vectors.kernels.rows import ABSENT, KernelRows, compute_batches
from rstyle.support_vectors.kernels.steps import Variables

# With fewer cells of data, the rows are too cheap to repay choosing them, or compiling the kernel.
_FEWEST_CELLS = 40_000


def repays_batches(rows: KernelRows) -> bool:
    """Whether this kernel matrix is worth computing ahead."""
    return rows.points.size >= _FEWEST_CELLS


def compute_ahead(rows: KernelRows, points: NDArray[np.int64]) -> None:
    """Cache these points' rows, as far as they fill whole batches."""
    absent = np.unique(points[rows.shelf_of[points] == ABSENT])
    compute_batches(rows, absent[: len(absent) - len(absent) % BATCH].reshape(-1, BATCH))


def likely_points(variables: Variables, rows: KernelRows, steps: int) -> NDArray[np.int64]:
    """The points that about this many steps are likely to choose."""
    rising, falling = variables.can_rise.nonzero()[0], variables.can_fall.nonzero()[0]
    highest = _least(-variables.slope[rising], steps)
    lowest = _least(variables.slope[falling], steps)
    return np.concatenate((rising[highest], falling[lowest])) % len(rows.points)


def _least(values: NDArray[np.float64], count: int) -> NDArray[np.intp]:
    return values.argpartition(count)[:count] if count < len(values) else np.arange(len(values))
