"""The largest column of each row, with ties broken by R's random stream."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rstyle.base import Vector, as_matrix
from rstyle.declarations import declare
from rstyle.runtime.arguments import match_arg
from rstyle.streams.generator import uniforms
from rstyle.streams.sampling import with_replacement
from rstyle.values.cells import Cells

# When ties are broken at random, values this close, relative to the row's largest, are tied.
_TOLERANCE = 1e-5


@declare("base", random=True)
def max_col(m: object, ties_method: str = "random") -> Vector:
    """The position, from 1, of the largest value in each row, or NA if the row has one missing.

    Args:
        m: A matrix or a numeric data frame, such as class probabilities.
        ties_method: Which of equal values to take: "random", "first" or "last".

    Examples:
        >>> max_col(rbind(c(0.1, 0.9), c(0.7, 0.3)))
        [1] 2 1
    """
    method = match_arg(ties_method, ["random", "first", "last"], "ties_method")
    values = as_matrix(m).cells.floats("m")
    complete = ~np.isnan(values).any(axis=1)
    rows = values[complete]
    if method == "last":
        columns = _last_largest(rows)
    else:
        columns = rows.argmax(axis=1) if method == "first" else largest_columns(rows)
    positions = np.full(len(values), np.nan)
    positions[complete] = columns + 1
    return Vector.of(Cells(positions, "integer").compact())


def largest_columns(rows: NDArray[np.float64]) -> NDArray[np.intp]:
    """Scan each row from the left; its k-th value to tie with the leader wins one time in k."""
    slack = _TOLERANCE * np.abs(rows).max(axis=1, where=np.isfinite(rows), initial=0)
    leader, tied = rows[:, 0], np.ones(len(rows), dtype=np.intp)
    rivals, wins = np.ones(rows.shape, dtype=np.intp), np.zeros(rows.shape, dtype=bool)
    wins[:, 0] = True
    for column in range(1, rows.shape[1]):
        wins[:, column] = is_ahead = rows[:, column] > leader + slack
        is_tied = ~is_ahead & (rows[:, column] >= leader - slack)
        leader = np.where(is_ahead, rows[:, column], leader)
        tied = np.where(is_ahead, 1, tied + is_tied)
        rivals[is_tied, column] = tied[is_tied]
    ties = rivals > 1
    wins[ties] = rivals[ties] * uniforms(int(ties.sum())) < 1
    return _last_largest(wins)


def sampled_largest(rows: NDArray[np.float64]) -> NDArray[np.intp]:
    """The column of each row's largest value. A row with an exact tie draws one with `sample`."""
    is_largest = rows == rows.max(axis=1, keepdims=True)
    columns, counts = is_largest.argmax(axis=1), is_largest.sum(axis=1)
    tied = np.flatnonzero(counts > 1)
    if len(tied):
        runs = np.split(counts[tied], np.flatnonzero(np.diff(counts[tied])) + 1)
        picks = np.concatenate([with_replacement(int(run[0]), len(run)) for run in runs])
        columns[tied] = (is_largest[tied].cumsum(axis=1) > picks[:, None]).argmax(axis=1)
    return np.asarray(columns)


def _last_largest(rows: NDArray[Any]) -> NDArray[np.intp]:
    return np.asarray(rows.shape[1] - 1 - rows[:, ::-1].argmax(axis=1))
