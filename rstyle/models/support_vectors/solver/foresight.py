"""Computes kernel rows before they are asked for. This changes the time, never the answer.

One row at a time, much of the work is in reading the data from memory. In batches a row of narrow
data costs two thirds as much, and a row of wide data one third.
"""

import numpy as np
from numpy.typing import NDArray

from rstyle.models.support_vectors.kernels.functions import BATCH
from rstyle.models.support_vectors.kernels.rows import (
    ABSENT,
    COMPUTED,
    KernelRows,
    compute_batches,
    reserve_shelves,
)
from rstyle.models.support_vectors.kernels.variables import OPEN, Variables
from rstyle.models.support_vectors.solver.matrix import caches_all, row_cost, rows_per_call
from rstyle.runtime.jobs import map_jobs

# With fewer cells of data, rows are too cheap to repay choosing them, or compiling the kernel.
_FEWEST_CELLS = 40_000
# Half of the guesses are wrong, which only the saving on wide data makes up for.
_FEWEST_COLUMNS_TO_GUESS = 64
STEPS_PER_GUESS = 64
_ROWS_PER_PASS = 8 * BATCH
_LEAST_WORK_FOR_THREADS = 50_000_000  # In the units of `row_cost`.


def compute_ahead(rows: KernelRows, points: NDArray[np.int64]) -> None:
    """Cache the rows of at most `rows_per_call` points, as far as they fill whole batches."""
    if rows.points.size >= _FEWEST_CELLS:
        absent = np.unique(points[rows.shelf_of[points] == ABSENT])
        if len(absent) >= BATCH:
            _compute(rows, absent[: len(absent) // BATCH * BATCH])


def _compute(rows: KernelRows, points: NDArray[np.int64]) -> None:
    reserve_shelves(rows, points)
    passes = np.split(points, range(_ROWS_PER_PASS, len(points), _ROWS_PER_PASS))
    threaded = len(points) * row_cost(*rows.points.shape) >= _LEAST_WORK_FOR_THREADS
    map_jobs(lambda part: compute_batches(rows, part.reshape(-1, BATCH)), passes, threaded=threaded)


def repays_guessing(rows: KernelRows) -> bool:
    """Whether the data are wide enough for `compute_likely`."""
    return rows.points.shape[1] >= _FEWEST_COLUMNS_TO_GUESS and rows.points.size >= _FEWEST_CELLS


def compute_likely(variables: Variables, rows: KernelRows) -> None:
    """Cache the rows of the variables furthest from optimal, which the next steps mostly take."""
    # If no row will be evicted, guess ever more boldly as the problem proves to need many.
    count = int(rows.counters[COMPUTED]) if caches_all(rows) else 2 * STEPS_PER_GUESS
    rising = np.flatnonzero(variables.rise_gate == OPEN)
    falling = np.flatnonzero(variables.fall_gate == OPEN)
    highest = rising[np.argsort(-variables.slope[rising])[:count]]
    lowest = falling[np.argsort(variables.slope[falling])[:count]]
    for slots in (highest, lowest):
        points = slots % len(rows.points)
        compute_ahead(rows, points[rows.shelf_of[points] == ABSENT][: rows_per_call(rows) // 2])
