"""caret's scores. Unlike rstyle's own, they take the predictions first."""

import math
from typing import Any

import numpy as np

from rstyle.declarations import declare
from rstyle.evaluation.metrics.errors import Errors
from rstyle.evaluation.metrics.outcomes import agreement
from rstyle.evaluation.pairs import ClassPairs, paired_columns
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.arrays import Vector
from rstyle.values.cells import Cells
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
