"""Scores of predicted numbers."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from rstyle.declarations import OUR_OWN, declare
from rstyle.evaluation.metrics.errors import Errors, mean_of
from rstyle.evaluation.metrics.scores import can_score, chosen_scores, ratio
from rstyle.formatting.undefined import NOT_A_NUMBER
from rstyle.runtime.arguments import one_flag
from rstyle.runtime.docstrings import shares_arguments
from rstyle.runtime.warnings import warn
from rstyle.values.arrays import Vector
from rstyle.values.convert import numbers_of
from rstyle.values.numerics import sums
from rstyle.values.scalars import NA

Score = Callable[[Errors], float]


@declare(OUR_OWN)
def mse(trues: Any, preds: Any, *, na_rm: bool = False) -> float:
    """The mean squared error.

    Args:
        trues: The true values.
        preds: The predictions, which pair with them by position.
        na_rm: Leave out pairs with a missing value. Otherwise those make the score NA.

    Examples:
        >>> mse(c(1, 2), c(2, 5))
        5.0
    """
    return _scores([Errors.mse], trues, preds, na_rm)[0]


@declare(OUR_OWN)
@shares_arguments(mse)
def rmse(trues: Any, preds: Any, *, na_rm: bool = False) -> float:
    """The square root of `mse`, whose arguments it shares.

    Examples:
        >>> rmse(c(1, 2), c(2, 9))
        5.0
    """
    return _scores([Errors.rmse], trues, preds, na_rm)[0]


@declare(OUR_OWN)
@shares_arguments(mse)
def mae(trues: Any, preds: Any, *, na_rm: bool = False) -> float:
    """The mean absolute error. The arguments are those of `mse`.

    Examples:
        >>> mae(c(1, 2), c(2, 5))
        2.0
    """
    return _scores([Errors.mae], trues, preds, na_rm)[0]


@declare(OUR_OWN)
@shares_arguments(mse)
def mape(trues: Any, preds: Any, signed: bool = False, *, na_rm: bool = False) -> float:
    """The mean of each absolute error as a fraction of the true value's size.

    With `signed` it divides by the true value itself, as some handouts do. Errors on negative
    values then cancel those on positive ones. The other arguments are those of `mse`.

    Examples:
        >>> mape(c(-2, 4), c(-1, 5))
        0.375
    """
    return _scores([partial(_mape, signed=one_flag(signed, "signed"))], trues, preds, na_rm)[0]


@declare(OUR_OWN)
@shares_arguments(mse)
def nmse(trues: Any, preds: Any, train_y: Any = None, *, na_rm: bool = False) -> float:
    """The squared error, as a fraction of that of always predicting the mean.

    That is the mean of `train_y`. The other arguments are those of `mse`.

    Args:
        train_y: The training response. By default the mean is that of `trues`.

    Examples:
        >>> nmse(c(0, 4), c(1, 3))
        0.25
    """
    return _scores([_scores_by_name(train_y)["nmse"]], trues, preds, na_rm)[0]


@declare(OUR_OWN)
@shares_arguments(nmse)
def nmae(trues: Any, preds: Any, train_y: Any = None, *, na_rm: bool = False) -> float:
    """Like `nmse`, for the absolute error.

    Examples:
        >>> nmae(c(0, 4), c(1, 3), train_y=c(5, 7))
        0.25
    """
    return _scores([_scores_by_name(train_y)["nmae"]], trues, preds, na_rm)[0]


@declare("DMwR")
def regr_eval(
    trues: Any, preds: Any, stats: Any = None, train_y: Any = None, *, na_rm: bool = False
) -> Vector:
    """Several scores of predicted numbers at once, as DMwR's `regr.eval` gives them.

    Args:
        trues: The true values.
        preds: The predictions.
        stats: Any of "mae", "mse", "rmse", "mape", "nmse" and "nmae". By default the first four,
            and with `train_y` all six.
        train_y: The training response, whose mean is the baseline of "nmse" and "nmae".
        na_rm: Leave out pairs with a missing value.

    Examples:
        >>> regr_eval(c(1, 2), c(2, 9))
          mae   mse  rmse  mape
         4.00 25.00  5.00  2.25
    """
    scores = _scores_by_name(train_y)
    known = list(scores)
    wanted = chosen_scores(stats, known, default=known[:4] if train_y is None else known)
    return Vector(_scores([scores[name] for name in wanted], trues, preds, na_rm), wanted)


def _scores(scores: list[Score], trues: object, preds: object, na_rm: bool) -> list[float]:
    errors = Errors.of(trues, preds, ("trues", "preds"))
    if not can_score(missing := errors.missing(), na_rm):
        return [NA] * len(scores)
    errors = errors.without(missing)
    return [score(errors) for score in scores]


def _scores_by_name(train_y: object) -> dict[str, Score]:
    return {
        "mae": Errors.mae,
        "mse": Errors.mse,
        "rmse": Errors.rmse,
        "mape": _mape,
        "nmse": partial(_relative, "nmse", np.square, train_y),
        "nmae": partial(_relative, "nmae", np.abs, train_y),
    }


def _mape(errors: Errors, signed: bool = False) -> float:
    if zeros := np.count_nonzero(errors.trues == 0):
        warn(f"mape divides by the true values, and {zeros} of them are 0")
    score = mean_of(errors.fractions(signed=signed))
    return NOT_A_NUMBER if np.isnan(score) else score


def _relative(score: str, loss: np.ufunc, train_y: object, errors: Errors) -> float:
    known = errors.trues if train_y is None else numbers_of(train_y, "train_y", na_rm=True)
    if not len(known):
        raise ValueError("train_y has no values to take the mean of")
    reason = "the baseline makes no error: every true value equals the mean"
    return ratio(*errors.against(sums.mean(known), loss), score, reason)
