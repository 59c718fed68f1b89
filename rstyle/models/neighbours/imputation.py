"""`knnImputation`: missing values filled in from the nearest complete rows."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle import base
from rstyle.declarations import declare
from rstyle.kernels.lanes import WIDTH
from rstyle.kernels.records import Floats, Integers
from rstyle.models.neighbours.central import (
    MEASURED_KINDS,
    checked_frame,
    heaviest,
    medians,
    weighted_means,
    with_numbers,
    with_values_from,
)
from rstyle.models.neighbours.kernels.donors import find_donors
from rstyle.models.numeric import check_values
from rstyle.runtime.arguments import match_arg, one_flag, one_integer
from rstyle.runtime.jit import read_only
from rstyle.runtime.jobs import Job, run_jobs
from rstyle.runtime.warnings import RWarning, differs_from_r, warn
from rstyle.values.cells import Cells
from rstyle.values.columns import as_column
from rstyle.values.convert import array_at
from rstyle.values.labelled import snapshot

_CELLS_PER_JOB = 1 << 24
_FARTHEST_WITH_A_WEIGHT = 700  # Beyond it, exp(-distance) loses its digits and then underflows.


@declare("DMwR2", also_in=("DMwR",))
def knnImputation(
    data: Any, k: int = 10, scale: bool = True, meth: str = "weighAvg", distData: Any = None
) -> pd.DataFrame:
    """A copy of a DataFrame with each missing value filled in from the `k` nearest complete rows.

    Args:
        data: A DataFrame of numbers and factors.
        k: The number of neighbours.
        scale: Whether to standardise the numeric columns for measuring distances.
        meth: "weighAvg" takes the neighbours' mean or commonest level, with the weights
            exp(-distance). "median" takes their median or commonest level, without weights.
        distData: Other rows, with the same columns, among which to find the neighbours. Give the
            training set here when filling in a test set.

    Examples:
        >>> rprint(knnImputation(data("airquality"), meth="median").rloc[5, ])
          Ozone Solar.R Wind Temp Month Day
        5    16   211.5 14.3   56     5   5
    """
    k, scale = one_integer(k, "k", at_least=1), one_flag(scale, "scale")
    is_weighted = match_arg(meth, ("weighAvg", "median"), "meth") == "weighAvg"
    result = snapshot(checked_frame(data))
    pooled = data if distData is None else base.rbind(data, checked_frame(distData, "distData"))
    labels = pooled.columns.tolist()
    arrays = [array_at(pooled, at) for at in range(len(labels))]
    columns = [
        as_column(array, f"column {label!r}", text_as_factor=True)
        for array, label in zip(arrays, labels, strict=True)
    ]
    missing = np.array([column.missing() for column in columns], bool).reshape(pooled.shape[::-1])
    is_incomplete = np.asarray(missing.any(axis=0))
    rows, complete = np.flatnonzero(is_incomplete[: len(data)]), np.flatnonzero(~is_incomplete)
    if not len(rows):
        warn("no row has a missing value, so there is nothing to fill in", RWarning)
        return result
    if distData is not None:
        complete = complete[complete >= len(data)]
    if len(complete) < k:
        raise ValueError(
            f"there are {len(complete)} complete rows to be the neighbours, fewer than k = {k}: "
            "lower k, or leave out the columns with the most missing values"
        )
    x, ceilings = _coordinates(columns, scale)
    check_values(np.where(missing.T, 0, x), labels, pooled.index, "data")
    distances, nearest = _nearest(x[complete], x[rows], ceilings, k)
    weights = _weights(distances) if is_weighted else None

    for at in np.flatnonzero(missing[:, rows].any(axis=1)).tolist():
        column, needs = columns[at], missing[at, rows]
        gaps = np.zeros(len(pooled), bool)
        gaps[rows[needs]] = True
        donors, own_weights = complete[nearest[needs]], None if weights is None else weights[needs]
        if column.kind not in MEASURED_KINDS:
            places = heaviest(column.as_factor().values[donors], own_weights, labels[at])
            filled = with_values_from(arrays[at], gaps, donors[np.arange(len(donors)), places])
        elif own_weights is None:
            filled = with_numbers(column, gaps, medians(column.values[donors]), k % 2 == 1)
        else:
            means = weighted_means(column.values[donors], own_weights)
            filled = with_numbers(column, gaps, means, are_own=False)
        result.isetitem(at, filled[: len(data)])
    return result


def _coordinates(columns: list[Cells], scale: bool) -> tuple[Floats, Floats]:
    """The rows as points, and the largest difference that counts in each column.

    That is 1 between a factor's codes. R sets no least difference, so -2 stays -2, and the results
    in textbooks depend on it.
    """
    is_measured = np.array([column.kind in (*MEASURED_KINDS, "date") for column in columns])
    x = np.array([column.plain(factor_codes=True).values for column in columns], np.float64).T
    if scale and is_measured.any() and not np.isinf(x).any():
        numbers = x[:, is_measured]
        scaled = base.scale(numbers).cells.floats()
        # A constant column, which scales to NaN, says nothing of which row is nearest.
        x[:, is_measured] = np.where(np.isnan(scaled), numbers * 0, scaled)
    return x, np.where(is_measured, np.inf, 1)


def _nearest(complete: Floats, rows: Floats, ceilings: Floats, k: int) -> tuple[Floats, Integers]:
    """For each of `rows`, the distances and positions of its `k` nearest among `complete`."""
    width = complete.shape[1]
    padded = np.concatenate([complete, np.full((-len(complete) % WIDTH, width), np.nan)])
    tiles = padded.reshape(-1, WIDTH, width).transpose(0, 2, 1).reshape(-1, WIDTH * width)
    tiles, rows = read_only(tiles, np.float64), read_only(rows, np.float64)
    distances, nearest = np.full((len(rows), k), np.inf), np.empty((len(rows), k), np.int64)
    size = max(_CELLS_PER_JOB // tiles.size, 1)

    def search(block: slice) -> Job[None]:
        find_donors(tiles, ceilings, rows[block], np.empty(WIDTH), distances[block], nearest[block])
        yield 1

    jobs = [search(slice(start, start + size)) for start in range(0, len(rows), size)]
    run_jobs(jobs, threaded=True, label="knnImputation", total=len(jobs))
    return distances, nearest


def _weights(distances: Floats) -> NDArray[np.float64]:
    least = distances[:, :1]
    is_far = least > _FARTHEST_WITH_A_WEIGHT
    if is_far.any():
        differs_from_r(
            "some rows are so far from their neighbours that R's weights, exp(-distance), "
            "underflow and leave their values missing. Here the weights keep their proportions"
        )
    with np.errstate(under="ignore"):
        return np.exp(np.where(is_far, least, 0) - distances)
