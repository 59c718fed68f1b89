"""The rules that choose the simplest candidate that is good enough."""

import numpy as np
import pandas as pd

from rstyle.declarations import declare
from rstyle.evaluation.training.predictors import Floats
from rstyle.formulas.sources import source_of_table
from rstyle.runtime.arguments import one_flag, one_number
from rstyle.values.scalars import Integer

TOLERANCE_PERCENT = 1.5


def first_within_errors(gains: Floats, errors: Floats) -> int:
    """The position of the first gain that is within the best one's error of it."""
    best = np.nanargmax(gains)
    return int(((gains == gains[best]) | (gains >= gains[best] - errors[best])).argmax())


def first_within_percent(gains: Floats, percent: float) -> int:
    """The position of the first gain that is within that percentage of the best."""
    most = np.nanmax(gains)
    is_near = (most - gains) / abs(most) * 100 < percent if most else False
    return int(((gains == most) | is_near).argmax())


def _scores(x: pd.DataFrame, name: str, maximize: bool = True) -> Floats:
    sign = 1 if one_flag(maximize, "maximize") else -1
    return source_of_table(x, "x").column(name).floats(name) * sign


@declare("caret")
def best(x: pd.DataFrame, metric: str, maximize: bool) -> int:
    """The row of a trained model's results `x` with the best `metric`: the most if `maximize`.

    Examples:
        >>> from rstyle.library.caret import best
        >>> best(data_frame(RMSE=c(5, 4.02, 4)), "RMSE", False)
        3
    """
    return tolerance(x, metric, 0, maximize)


@declare("caret")
def tolerance(
    x: pd.DataFrame, metric: str, tol: float = TOLERANCE_PERCENT, maximize: bool = True
) -> int:
    """The first row of `x` within `tol` percent of the `best`, by `metric` and `maximize`.

    Examples:
        >>> from rstyle.library.caret import tolerance
        >>> tolerance(data_frame(RMSE=c(5, 4.02, 4)), "RMSE", 2, False)
        2
    """
    return Integer(first_within_percent(_scores(x, metric, maximize), one_number(tol, "tol")) + 1)


@declare("caret")
def oneSE(x: pd.DataFrame, metric: str, num: int, maximize: bool) -> int:
    """The first row of `x` within a standard error of the `best`, by `metric` and `maximize`.

    `num` is the number of resamples.

    Examples:
        >>> oneSE(data_frame(RMSE=c(5, 4.2, 4), RMSESD=1), "RMSE", 10, False)
        2
    """
    errors = _scores(x, f"{metric}SD") / np.sqrt(one_number(num, "num", above=0))
    return Integer(first_within_errors(_scores(x, metric, maximize), errors) + 1)
