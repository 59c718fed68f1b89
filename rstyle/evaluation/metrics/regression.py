"""Scores of predicted numbers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rstyle.declarations import OUR_OWN, declare
from rstyle.evaluation.metrics.scores import can_score, chosen_scores, ratio
from rstyle.evaluation.pairs import paired_columns
from rstyle.formatting.undefined import NOT_A_NUMBER
from rstyle.runtime.arguments import one_flag
from rstyle.runtime.warnings import warn
from rstyle.values.arrays import Vector
from rstyle.values.cells import TEXT_KINDS
from rstyle.values.convert import numbers_of
from rstyle.values.numerics import sums
from rstyle.values.scalars import NA

Floats = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class _Errors:
    """Complete pairs of true and predicted values, and the baseline's training values."""

    trues: Floats
    preds: Floats
    train_y: object

    def mae(self) -> float:
        return _mean(self._misses(np.abs))

    def mse(self) -> float:
        return _mean(self._misses(np.square))

    def rmse(self) -> float:
        return float(np.sqrt(self.mse()))

    def mape(self, signed: bool = False) -> float:
        """As in R it is Inf if a true 0 is missed, and NaN if one is met."""
        if zeros := np.count_nonzero(self.trues == 0):
            warn(f"mape divides by the true values, and {zeros} of them are 0")
        score = _mean(self._misses(np.abs) / (self.trues if signed else np.abs(self.trues)))
        return NOT_A_NUMBER if np.isnan(score) else score

    def nmse(self) -> float:
        return self._relative("nmse", np.square)

    def nmae(self) -> float:
        return self._relative("nmae", np.abs)

    def _relative(self, score: str, loss: np.ufunc) -> float:
        known = self.trues
        if self.train_y is not None:
            known = numbers_of(self.train_y, "train_y", na_rm=True)
            if not len(known):
                raise ValueError("train_y has no values to take the mean of")
        baseline_loss = sums.total(_losses(loss, self.trues, sums.mean(known)))
        reason = "the baseline makes no error: every true value equals the mean"
        return ratio(sums.total(self._misses(loss)), baseline_loss, score, reason)

    def _misses(self, loss: np.ufunc) -> Floats:
        return _losses(loss, self.trues, self.preds)


Score = Callable[[_Errors], float]

_SCORES: dict[str, Score] = {
    "mae": _Errors.mae,
    "mse": _Errors.mse,
    "rmse": _Errors.rmse,
    "mape": _Errors.mape,
    "nmse": _Errors.nmse,
    "nmae": _Errors.nmae,
}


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
    return _scores([_Errors.mse], trues, preds, na_rm)[0]


@declare(OUR_OWN)
def rmse(trues: Any, preds: Any, *, na_rm: bool = False) -> float:
    """The square root of `mse`, whose arguments it shares.

    Examples:
        >>> rmse(c(1, 2), c(2, 9))
        5.0
    """
    return _scores([_Errors.rmse], trues, preds, na_rm)[0]


@declare(OUR_OWN)
def mae(trues: Any, preds: Any, *, na_rm: bool = False) -> float:
    """The mean absolute error. The arguments are those of `mse`.

    Examples:
        >>> mae(c(1, 2), c(2, 5))
        2.0
    """
    return _scores([_Errors.mae], trues, preds, na_rm)[0]


@declare(OUR_OWN)
def mape(trues: Any, preds: Any, signed: bool = False, *, na_rm: bool = False) -> float:
    """The mean of each absolute error as a fraction of the true value's size.

    With `signed` it divides by the true value itself, as some handouts do. Errors on negative
    values then cancel those on positive ones. The other arguments are those of `mse`.

    Examples:
        >>> mape(c(-2, 4), c(-1, 5))
        0.375
    """
    is_signed = one_flag(signed, "signed")
    return _scores([lambda errors: errors.mape(is_signed)], trues, preds, na_rm)[0]


@declare(OUR_OWN)
def nmse(trues: Any, preds: Any, train_y: Any = None, *, na_rm: bool = False) -> float:
    """The squared error, as a fraction of that of always predicting the mean.

    That is the mean of `train_y`, the training response, or without it the mean of `trues`. The
    other arguments are those of `mse`.

    Examples:
        >>> nmse(c(0, 4), c(1, 3))
        0.25
    """
    return _scores([_Errors.nmse], trues, preds, na_rm, train_y)[0]


@declare(OUR_OWN)
def nmae(trues: Any, preds: Any, train_y: Any = None, *, na_rm: bool = False) -> float:
    """Like `nmse`, for the absolute error.

    Examples:
        >>> nmae(c(0, 4), c(1, 3), train_y=c(5, 7))
        0.25
    """
    return _scores([_Errors.nmae], trues, preds, na_rm, train_y)[0]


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
    known = list(_SCORES)
    wanted = chosen_scores(stats, known, default=known[:4] if train_y is None else known)
    return Vector(_scores([_SCORES[name] for name in wanted], trues, preds, na_rm, train_y), wanted)


def _scores(
    scores: list[Score], trues: object, preds: object, na_rm: bool, train_y: object = None
) -> list[float]:
    columns = paired_columns(trues, preds)
    for column, name in zip(columns, ("trues", "preds"), strict=True):
        if column.kind in TEXT_KINDS:
            raise TypeError(f"{name} must be numbers, not classes; error_rate() scores those")
    known, predicted = (column.values for column in columns)
    missing = np.isnan(known) | np.isnan(predicted)
    if not can_score(missing, na_rm):
        return [NA] * len(scores)
    if missing.any():
        known, predicted = known[~missing], predicted[~missing]
    with np.errstate(all="ignore"):
        errors = _Errors(known, predicted, train_y)
        return [score(errors) for score in scores]


def _losses(loss: np.ufunc, trues: Floats, preds: Floats | float) -> Floats:
    differences = trues - preds
    loss(differences, out=differences)  # A second long array would take longer than the sums.
    return differences


def _mean(values: Floats) -> float:
    return float(sums.plain_mean(values))
