"""DMwR's tools for missing values: finding the worst rows, and filling in a central value."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.base import median, which
from rstyle.declarations import Single, declare
from rstyle.kernels.records import Floats
from rstyle.runtime.arguments import one_number, shown
from rstyle.runtime.warnings import RWarning, differs_from_r, warn
from rstyle.values.arrays import Vector
from rstyle.values.cells import Cells
from rstyle.values.columns import as_column
from rstyle.values.convert import array_at, frame_dimnames, numbers_of
from rstyle.values.labelled import snapshot
from rstyle.values.numerics import sums
from rstyle.values.scalars import scalar_from

MEASURED_KINDS = ("integer", "double")


@declare("DMwR2", also_in=("DMwR",))
def manyNAs(data: Any, nORp: float = 0.2) -> Vector:
    """The positions, from 1, of the rows that have too many missing values.

    Args:
        data: A DataFrame.
        nORp: The most that a row may have: a share of the columns or, from 1, a number.

    Examples:
        >>> manyNAs(data("airquality"))
        [1]  5 27
    """
    limit = one_number(nORp, "nORp", at_least=0)
    missing = checked_frame(data).isna().to_numpy(dtype=bool)
    most = int(limit * missing.shape[1]) if limit < 1 else round(limit)
    names = frame_dimnames(data)[0]
    rows = which(Vector.of(Cells(missing.sum(axis=1) > most, "logical"), (names,)))
    assert isinstance(rows, Vector)
    if not len(rows):
        warn(
            "no row has that many missing values. Take care: as in R, dropping no rows with "
            "data.rloc[-rows, ] keeps none",
            RWarning,
        )
    return rows


@declare("DMwR2", also_in=("DMwR",))
def centralValue(x: Any, ws: Any = None) -> Single:
    """The median of numbers, or the commonest of other values. Missing ones are skipped.

    Args:
        x: A vector.
        ws: A weight for each value. Numbers then give their weighted mean, or NA if one is missing.

    Examples:
        >>> centralValue(c(1, 2, 9, NA)), centralValue(c("a", "b", "b"))
        (2.0, 'b')
    """
    column = as_column(x, text_as_factor=True)
    weights = None if ws is None else numbers_of(ws, "ws")
    if weights is not None and len(weights) != len(column):
        raise ValueError(f"ws must have a weight for each of the {len(column)} values of x")
    if column.kind in MEASURED_KINDS:
        if weights is None:
            return median(x, na_rm=True)
        mean = weighted_means(column.values, weights) if weights.sum() > 0 else np.nan
        return scalar_from(float(mean), "double")
    factor = column.as_factor()
    known = ~factor.missing()
    if not known.any():
        return scalar_from(np.nan, "logical")
    codes = factor.values[np.newaxis, known]
    winner = heaviest(codes, None if weights is None else weights[np.newaxis, known], "x")[0]
    return factor.levels[codes[0, winner]]


@declare("DMwR2", also_in=("DMwR",))
def centralImputation(data: Any) -> pd.DataFrame:
    """A copy of the frame `data` in which each column's missing values are its `centralValue`.

    Examples:
        >>> centralImputation(data("airquality")).r.Ozone.rloc[5]
        31.5
    """
    result = snapshot(checked_frame(data))
    for at, label in enumerate(data.columns.tolist()):
        array = array_at(data, at)
        column = as_column(array, f"column {label!r}", text_as_factor=True)
        missing = column.missing()
        known = (~missing).nonzero()[0]
        if not 0 < len(known) < len(column):
            continue
        if column.kind in MEASURED_KINDS:
            middle = medians(column.values[known])
            result.isetitem(at, with_numbers(column, missing, middle, len(known) % 2 == 1))
        else:
            codes = column.as_factor().values[known]
            donor = known[(codes == np.bincount(codes).argmax()).argmax()]
            result.isetitem(at, with_values_from(array, missing, donor))
    return result


def checked_frame(data: object, name: str = "data") -> pd.DataFrame:
    """The argument of that name, which must be a DataFrame."""
    if not isinstance(data, pd.DataFrame):
        raise TypeError(f"{name} must be a DataFrame, not {shown(data)}")
    return data


def medians(values: Floats) -> Any:
    """The median of a vector, or of each row. On few values `np.median` takes ten times as long."""
    ordered, half = np.sort(values).T, values.shape[-1] // 2
    return ordered[half] if len(ordered) % 2 else (ordered[half - 1] + ordered[half]) / 2


def weighted_means(values: Floats, weights: Floats) -> Floats:
    """The weighted mean of a vector, or of each row."""
    return np.asarray(sums.total(values.T * (weights.T / sums.total(weights.T))))


def heaviest(codes: NDArray[np.integer], weights: Floats | None, name: object) -> NDArray[np.intp]:
    """In each row of a factor's codes, where the first of the heaviest levels stands."""
    rows, columns = np.indices(codes.shape)
    # Only the pairs of a row and a level that occur are weighed, however many levels there are.
    levels = int(codes.max()) + 1
    pairs, firsts, inverse = np.unique(
        rows * levels + codes, return_index=True, return_inverse=True
    )
    totals = np.bincount(inverse.ravel(), None if weights is None else weights.ravel())
    starts = np.searchsorted(pairs, np.arange(len(codes)) * levels)
    best = np.lexsort((-totals, pairs // levels))[starts]
    if weights is not None and (best - starts != pairs[best] % levels).any():
        differs_from_r(
            f"the heaviest level of {name!r} is chosen. R counts its place among the levels that "
            "are present, and then takes the level at that place among all"
        )
    return np.asarray(columns.ravel()[firsts[best]])


def with_numbers(column: Cells, missing: NDArray[np.bool_], numbers: Any, are_own: bool) -> Any:
    """A column with `numbers` where it is missing. As in R, only its own values keep it integer."""
    values = column.values.copy()
    values[missing] = numbers
    return Cells(values, column.kind if are_own else "double").for_pandas()


def with_values_from(array: Any, missing: NDArray[np.bool_], rows: Any) -> Any:
    """A column in which the missing values are copied from those `rows`, so its dtype is kept."""
    positions = np.arange(len(array))
    positions[missing] = rows
    return array.take(positions)
