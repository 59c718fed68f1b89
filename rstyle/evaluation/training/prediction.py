"""What a trained model says of rows: `predict`, `fitted`, `residuals` and `summary`."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.display import summary
from rstyle.evaluation.training.methods import predicted_values, probability_values
from rstyle.evaluation.training.predictors import Predictors
from rstyle.evaluation.training.result import Train
from rstyle.formulas.missing import na_action_named
from rstyle.models.generics import fitted_method, predict_method, residuals_method
from rstyle.models.outcomes import class_chances
from rstyle.models.predictions import row_series
from rstyle.runtime.arguments import match_arg, suggests_arguments
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.labels import numbered_index
from rstyle.values.marks import has_names


@predict_method.register(Train)
@suggests_arguments
def predict(
    object: Train, newdata: object = None, type: str = "raw", na_action: object = "na_omit"
) -> Any:
    """The final model's classes or numbers, or with ``type="prob"`` a frame of probabilities."""
    wants_table = match_arg(type, ("raw", "prob"), "type", {"class": "raw"}) == "prob"
    classes, method, model = object.classes, object.declared, object.finalModel
    if wants_table and classes is None:
        raise ValueError('type="prob" needs classes, and this model predicts numbers')
    if wants_table and method.NEEDS_CLASS_PROBS and not method.class_probs:
        raise ValueError(f"method {object.method!r} has probabilities only with classProbs=True")
    x = object.encoding.of_newdata(object.kept_data.frame if newdata is None else newdata)
    index, rows = x.index, _rows_to_predict(object, x, "na_pass" if newdata is None else na_action)
    x = x if len(rows) == len(x) else x.take(rows)
    if object.preProcess is not None:
        x = object.preProcess.applied(x)

    levels = classes.levels if classes else ()
    if wants_table:
        table, named = np.full((len(index), len(levels)), np.nan), False
        if len(rows):
            table[rows] = probability_values(given := class_chances(model, x.frame), levels)
            named = isinstance(given, pd.DataFrame) and has_names(given)
        return pd.DataFrame(table, index if named else numbered_index(len(index)), levels)
    values, named = np.full(len(index), -1 if classes else np.nan), False
    if len(rows):
        values[rows] = predicted_values(given := method.predict(model, x), levels)
        named = isinstance(given, pd.Series) and has_names(given)
    if classes:
        return classes.predictions(values, index, named=False)
    return row_series(values, index, named=named)


def _rows_to_predict(fit: Train, x: Predictors, na_action: object) -> Any:
    action = na_action_named(na_action)
    is_complete = ~np.isnan(x.values).any(axis=1)
    if action == "na_pass" or not fit.encoding.has_formula or is_complete.all():
        return np.arange(len(x))
    if action == "na_fail":
        raise ValueError(f"row {x.index[is_complete.argmin()]} of newdata has a missing value")
    differs_from_r(
        "R drops each row of newdata in which a predictor is missing, so that its predictions are "
        "out of step with the rows. rstyle gives those rows NA; na_action=na_pass predicts them"
    )
    return np.flatnonzero(is_complete)


def _own(generic: Any, fit: Train) -> Any:
    """What the final model gives for a generic, or None if it has no method."""
    has_method = generic.dispatch(type(fit.finalModel)) is not generic.dispatch(object)
    return generic(fit.finalModel) if has_method else None


@fitted_method.register
def _fitted(object: Train) -> Any:
    own = _own(fitted_method, object)
    return predict(object) if own is None else own


@residuals_method.register
def _residuals(object: Train) -> Any:
    if object.classes is not None:
        raise ValueError("train() has residuals only for a regression")
    own = _own(residuals_method, object)
    return object.kept_data.values[:, 0] - predict(object) if own is None else own


@summary.register
def _summary(object: Train, **options: Any) -> Any:
    return summary(object.finalModel, **options)
