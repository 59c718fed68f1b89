"""`nearZeroVar`: the columns that are constant, or nearly so."""

from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd

from rstyle.declarations import declare
from rstyle.evaluation.training.predictors import Floats, Predictors
from rstyle.formulas.sources import source_of_table
from rstyle.runtime.arguments import one_flag, one_number
from rstyle.values.arrays import Vector
from rstyle.values.cells import character_cells
from rstyle.values.labels import numbered_index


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


@declare("caret")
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
