"""caret's scores of predicted numbers, and `postResample`. Unlike most, they take `pred` first."""

import math
from typing import Any

import numpy as np

from rstyle.base.correlation import cor
from rstyle.declarations import Atomic, declare
from rstyle.evaluation.metrics.errors import Errors
from rstyle.evaluation.metrics.outcomes import agreement
from rstyle.evaluation.pairs import ClassPairs, paired_columns
from rstyle.runtime.arguments import match_arg, one_flag
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.arrays import Vector
from rstyle.values.cells import Cells
from rstyle.values.convert import size_of
from rstyle.values.scalars import NA

_NAMES = ("obs", "pred")


@declare("caret")
def postResample(pred: Any, obs: Any) -> Vector:
    """RMSE, R squared and MAE for numbers, or accuracy and Cohen's kappa for classes.

    Args:
        pred: The predictions. Cases without one are left out.
        obs: The true values.

    Examples:
        >>> postResample(c(1, 2, 4), c(1, 3, 3))
             RMSE  Rsquared       MAE
        0.8164966 0.5714286 0.6666667
    """
    scores = resample_scores(*paired_columns(obs, pred, _NAMES, recycle=True))
    values = np.array([NA if math.isnan(score) else score for score in scores.values()])
    return Vector.of(Cells(values, "double"), (tuple(scores),))


@declare("caret")
def RMSE(pred: Any, obs: Any, na_rm: bool = False) -> float:
    """The root of the mean squared error.

    Args:
        pred: The predicted numbers, or one number for all the cases.
        obs: The true ones.
        na_rm: Leave out pairs with a missing value. Otherwise those make the score NA.

    Examples:
        >>> RMSE(c(2, 9), c(1, 2))
        5.0
    """
    return _errors(pred, obs, na_rm).rmse()


@declare("caret")
def MAE(pred: Any, obs: Any, na_rm: bool = False) -> float:
    """The mean absolute error.

    Args:
        pred: The predicted numbers, or one number for all the cases.
        obs: The true ones.
        na_rm: Leave out pairs with a missing value. Otherwise those make the score NA.

    Examples:
        >>> MAE(c(2, 9), c(1, 2))
        4.0
    """
    return _errors(pred, obs, na_rm).mae()


@declare("caret")
def R2(pred: Any, obs: Any, formula: str = "corr", na_rm: bool = False) -> Atomic:
    """R squared: how much of the true values' variation the predictions follow.

    Args:
        pred: The predicted numbers, or one number for all the cases.
        obs: The true ones.
        formula: "corr" for the squared correlation, or "traditional" for the share of the variance
            that is explained, which may be negative.
        na_rm: Leave out pairs with a missing value. Otherwise those make the score NA.

    Examples:
        >>> R2(c(1, 3), c(0, 4), "traditional")
        0.75
    """
    errors = _errors(pred, obs, na_rm)
    if match_arg(formula, ["corr", "traditional"], "formula") == "traditional":
        if len(errors.trues) < size_of(obs):
            differs_from_r("the variance is that of the complete pairs; R counts the others too")
        return 1 - errors.relative(np.square)
    score = errors.squared_correlation()
    if math.isnan(score) or getattr(pred, "ndim", 1) == 2:
        # `cor` has R's warning for a constant, and R's labels for a matrix.
        return cor(obs, pred, "complete.obs" if na_rm else "everything") ** 2
    return score


def resample_scores(obs: Cells, pred: Cells) -> dict[str, float]:
    """`postResample` of two equally long columns, with some NaN for a score that has no value."""
    if obs.kind in ("integer", "double") or (obs.kind, pred.kind) == ("logical", "double"):
        errors = Errors(obs.floats("obs"), pred.floats("pred"))
        errors = errors.without(np.isnan(errors.preds))
        r_squared = errors.without(np.isnan(errors.trues)).squared_correlation()
        return {"RMSE": errors.rmse(), "Rsquared": r_squared, "MAE": errors.mae()}
    counts = ClassPairs.of(obs, pred, _NAMES).counts()
    if obs.kind == "factor" and counts[:, len(obs.levels) :].any():
        differs_from_r("a predicted class that obs lacks counts as wrong; R leaves its cases out")
    return agreement(counts) if counts.any() else {"Accuracy": NA, "Kappa": NA}


def _errors(pred: object, obs: object, na_rm: bool) -> Errors:
    errors = Errors.of(obs, pred, _NAMES, recycle=True)
    return errors.without(errors.missing()) if one_flag(na_rm, "na_rm") else errors
