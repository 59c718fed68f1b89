"""The error of one fit's predictions."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from rstyle.evaluation.pairs import ClassPairs
from rstyle.evaluation.splits.strata import Rows
from rstyle.evaluation.tuning.cases import Cases
from rstyle.evaluation.tuning.control import Function
from rstyle.models.predictions import Classes, row_series
from rstyle.runtime.arguments import lone_item, one_number
from rstyle.values.cells import TEXT_KINDS, Cells

_NAMES = ("the response", "the prediction")


@dataclass(frozen=True, eq=False)
class Judge:
    """Scores predictions of some rows of the cases.

    Rows that lack a true value or a prediction do not count. Where R drops them from only one of
    the two, it compares the rest out of step.
    """

    cases: Cases
    rows: Rows
    error_fun: Function | None

    def error(self, predicted: Cells) -> float | None:
        """The error, or None if no row counts."""
        rows = self.rows
        if len(predicted) != len(rows):
            raise ValueError(f"predict_func gave {len(predicted)} predictions for {len(rows)} rows")
        trues = self.cases.response.take(rows)
        if (missing := trues.missing() | predicted.missing()).any():
            rows, trues, predicted = rows[~missing], trues.take(~missing), predicted.take(~missing)
        if not len(rows):
            return None
        if self.error_fun is None:
            return _usual_error(trues, predicted)
        index = self.cases.index[rows]
        return self._own_error(_series(trues, index), _series(predicted, index))

    def error_of_table(self, predicted: object) -> float:
        """The user's error of predictions that have several columns, such as probabilities."""
        if self.error_fun is None:
            raise TypeError(
                "predict_func must give one class or number for each row, unless tune_control's "
                "error_fun can judge a table"
            )
        trues = _series(self.cases.response.take(self.rows), self.cases.index[self.rows])
        return self._own_error(trues, predicted)

    def _own_error(self, trues: pd.Series, predicted: object) -> float:
        assert self.error_fun is not None
        return as_error(self.error_fun(trues, predicted), "the result of error_fun")


def as_error(value: object, name: str) -> float:
    """What a user's function gave for an error. It may be undefined, as a precision can be."""
    if pd.isna(lone_item(value)) is True:
        return np.nan
    return one_number(value, name, finite=False)


def _usual_error(trues: Cells, predicted: Cells) -> float:
    kinds = {trues.kind, predicted.kind}
    if kinds & TEXT_KINDS or kinds == {"logical"}:
        if predicted.kind == "double" and (predicted.values % 1).any():
            raise TypeError(
                "the response has classes, but the predictions are fractions: give a predict_func "
                "that returns classes, or an error_fun"
            )
        pairs = ClassPairs.of(trues, predicted, _NAMES)
        return 1 - int(np.count_nonzero(pairs.trues == pairs.preds)) / len(trues)
    misses = predicted.values - trues.values
    # In order, and not by BLAS, whose last bits depend on the processor and on its threads.
    return float(np.cumsum(misses * misses)[-1]) / len(misses)


def _series(column: Cells, index: pd.Index) -> pd.Series:
    if column.kind in TEXT_KINDS:
        factor = column.as_factor()
        return Classes.of(factor).predictions(factor.values, index, named=True)
    values = column.values == 1 if column.kind == "logical" else column.values.copy()
    return row_series(values, index)
