"""The columns that are constant or nearly so, in all rows or within a class."""

from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd

from rstyle.declarations import declare
from rstyle.evaluation.splits.row_sets import positions_of
from rstyle.evaluation.splits.strata import Rows, rows_by_code
from rstyle.evaluation.training.predictors import Floats, Predictors
from rstyle.formulas.sources import source_of_table
from rstyle.runtime.arguments import one_flag, one_number
from rstyle.values.arrays import Vector
from rstyle.values.cells import Cells, character_cells
from rstyle.values.labels import numbered_index
from rstyle.values.lists import list_of


class Variety(NamedTuple):
    """How much a column varies, under caret's names."""

    freqRatio: float
    percentUnique: float
    zeroVar: bool
    nzv: bool

    @classmethod
    def of(cls, column: Floats, frequency_cut: float, unique_cut: float) -> Self:
        counts = np.sort(np.unique(column[~np.isnan(column)], return_counts=True)[1])
        is_constant, percent = len(counts) < 2, 100 * len(counts) / len(column)
        ratio = 0.0 if is_constant else float(counts[-1] / counts[-2])
        is_lopsided = ratio > frequency_cut and percent <= unique_cut
        return cls(ratio, percent, is_constant, is_constant or is_lopsided)


@declare("caret", ignores=("foreach", "allowParallel"))
def nearZeroVar(
    x: Any,
    freqCut: float = 95 / 5,
    uniqueCut: float = 10,
    saveMetrics: bool = False,
    names: bool = False,
) -> Vector | pd.DataFrame:
    """The positions of the columns that are constant, or nearly so.

    Args:
        x: A DataFrame, a matrix or a vector.
        freqCut: A nearly constant column's commonest value is over so many times as common as
            its next.
        uniqueCut: And its distinct values are at most this percentage of its rows.
        saveMetrics: Whether to give a frame of both figures and both verdicts for every column.
        names: Whether to give the columns' names in place of their positions.

    Examples:
        >>> nearZeroVar(data_frame(a=c(1, 2, 3), b=c(7, 7, 7)))
        [1] 2
    """
    cuts = one_number(freqCut, "freqCut"), one_number(uniqueCut, "uniqueCut")
    columns, are_named = Predictors.of_table(x), source_of_table(x, "x").named
    table = pd.DataFrame(
        [Variety.of(column, *cuts) for column in columns.values.T],
        list(columns.names) if are_named else numbered_index(len(columns.names)),
    )
    if one_flag(saveMetrics, "saveMetrics"):
        return table
    found = np.flatnonzero(table["nzv"])
    if one_flag(names, "names"):
        return Vector.of(character_cells([columns.names[at] for at in found]))
    return Vector(found + 1)


@declare("caret")
def checkConditionalX(x: Any, y: Any) -> Vector:
    """The positions of the columns that are constant within some class.

    Args:
        x: A DataFrame or a matrix.
        y: The class of each row.

    Examples:
        >>> checkConditionalX(data_frame(a=c(1, 2, 1, 2), b=c(1, 2, 3, 3)), c(0, 0, 1, 1))
        [1] 2
    """
    return _constant_in_a_class(x, y, None)


@declare("caret")
def checkResamples(index: Any, x: Any, y: Any) -> Vector:
    """The positions of the columns that are constant within some class of some resample.

    Args:
        index: A list of each resample's training rows, counted from 1.
        x: A DataFrame or a matrix.
        y: The class of each row.

    Examples:
        >>> checkResamples([c(1, 2), c(2, 3)], data_frame(a=c(1, 2, 2)), c(0, 0, 0))
        [1] 1
    """
    return _constant_in_a_class(x, y, index)


def _constant_in_a_class(x: Any, y: Any, index: Any) -> Vector:
    values = Predictors.of_table(x).values
    codes = source_of_table(x, "x").per_row(y, "y", text_as_factor=True).as_factor().values
    samples: list[Rows] = [np.arange(len(codes))]
    if index is not None:
        samples = [positions_of(rows, "index", len(codes)) for rows in list_of(index)]
    known = (rows[codes[rows] >= 0] for rows in samples)
    parts = (values[rows[part]] for rows in known for part in rows_by_code(codes[rows]))
    found = (at for part in parts for at in np.flatnonzero((part == part[:1]).all(axis=0)))
    return Vector.of(Cells(np.array(list(dict.fromkeys(found)), np.int64) + 1, "integer"))
