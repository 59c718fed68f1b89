"""`train`: from the user's arguments to the final model."""

import inspect
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.identifiers import valid_names
from rstyle.declarations import DECLARATIONS, declare
from rstyle.evaluation.training import calls, preprocessing, printouts
from rstyle.evaluation.training.control import Control, control_of
from rstyle.evaluation.training.grid import distinct, given_grid, size_of
from rstyle.evaluation.training.inputs import Inputs
from rstyle.evaluation.training.methods import METHODS, Grid, Method, Sample, method_named
from rstyle.evaluation.training.result import Train
from rstyle.evaluation.training.schemes import draw_resamples
from rstyle.evaluation.training.search import search
from rstyle.evaluation.training.transformations import Recipe
from rstyle.formulas.missing import na_fail
from rstyle.language.names import python_name
from rstyle.models.arguments import formula_and_data
from rstyle.models.predictions import Classes
from rstyle.models.responses import warn_of_class_codes
from rstyle.runtime.arguments import (
    check_keywords,
    did_you_mean,
    lone_item,
    one_flag,
    one_integer,
    refuse_argument,
    shown,
)
from rstyle.runtime.limits import TUNING_GRID
from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.labels import index_labels
from rstyle.values.lists import plain_list

_COLUMNS = ("pred", "obs", "weights", "rowIndex", "Resample")  # Beside the probabilities.
_LOSSES = ("RMSE", "MAE", "logLoss")
_ONLY_FOR = {"Classification": ("Accuracy", "Kappa", "ROC"), "Regression": ("RMSE", "Rsquared")}
_OF_OTHER_STEPS = ("ICAcomp", "k")  # R's default `preProcOptions` has these too.


@declare(
    "caret",
    random=True,
    quotes=True,
    among_columns=("weights", "subset"),
    forwards=lambda: [method.FUNCTION for method in METHODS.values()],
)
def train(
    x: Any = None,
    y: Any = None,
    method: str = "rf",
    preProcess: Any = None,
    *,
    form: str | None = None,
    data: Any = None,
    weights: Any = None,
    subset: Any = None,
    na_action: Any = na_fail,
    metric: str | None = None,
    maximize: bool | None = None,
    trControl: Any = None,
    tuneGrid: Any = None,
    tuneLength: int | None = None,
    **options: Any,
) -> Train:
    """Estimate a model's scores for several values of its parameters, and fit the best.

    Call it with a formula and data, ``train("y ~ .", d)``, or with predictors and a response,
    ``train(x, y)``. The fits run on all cores, or as `joblib.parallel_config` says. The result does
    not depend on where they run.

    Args:
        x: A formula, or the predictors.
        y: After a formula, the data. Otherwise the response.
        method: caret's name for the model, such as "rpart", "knn" or "rf".
        preProcess: Steps of `preProcess`, which each fit learns from its own rows.
        form: The formula, by name. Its factors become columns of 0 and 1, for every method.
        data: The formula's data, by name.
        weights: A weight for each row, for the methods that take any.
        subset: The rows of `data` to use.
        na_action: What to do with its incomplete rows: `na_fail`, `na_omit` or `na_pass`.
        metric: The score that decides. By default "Accuracy", or "RMSE" for numbers.
        maximize: Whether more is better. By default it is, except for RMSE, MAE and logLoss.
        trControl: A result of `trainControl`. By default 25 bootstrap samples.
        tuneGrid: A DataFrame of the candidates, with a column for each parameter.
        tuneLength: Without one, how many values of each parameter to try: 3 by default.
        **options: Further arguments for the model's function, such as `ntree`.

    Examples:
        >>> set_seed(1)
        >>> fit = train("Species ~ .", data("iris"), method="rpart")
        >>> rprint(fit.results.rloc[:, c("cp", "Accuracy")])
            cp  Accuracy
        1 0.00 0.9422402
        2 0.44 0.8225059
        3 0.50 0.4544354
    """
    kind, control = method_named(method), control_of(trControl)
    options = _used_options(kind, options)
    if given := formula_and_data("train", x, y, form, data):
        inputs = Inputs.of_formula(*given, subset=subset, weights=weights, na_action=na_action)
    elif subset is not None:
        raise TypeError("subset is for a formula's data: take the rows of x and y beforehand")
    else:
        inputs = Inputs.of_arrays(x, y, weights)
    _check_sample(sample := inputs.sample, kind, control)
    if kind.MENDS_ROW_NAMES:
        sample = sample.with_x(replace(sample.x, index=_valid_row_names(sample.x.index)))
    metric = _metric(metric, sample, control)
    maximize = metric not in _LOSSES if maximize is None else one_flag(maximize, "maximize")
    recipe = _recipe(preProcess, control["preProcOptions"])
    model = kind(options, control["classProbs"] and sample.has_classes)

    calls.warn_of_early_draws()
    resamples = draw_resamples(sample, control)
    steps, prepared = preprocessing.prepared_by(recipe, sample)
    grid = _grid(model, sample, prepared, tuneGrid, tuneLength, bool(resamples))
    found = search(model, sample, recipe, grid, resamples, control, metric, maximize)
    if control["sampling"]:
        steps, prepared = preprocessing.prepared_by(recipe, sample.balanced(control["sampling"]))
    if control["verboseIter"]:
        printouts.announce_fits(found, resamples, model)
    return Train(
        method=kind.NAME,
        call_text=calls.own_call(inputs.encoding.has_formula, form is not None),
        encoding=inputs.encoding,
        classes=Classes.of(sample.response) if sample.has_classes else None,
        original=inputs.original if control["returnData"] else None,
        preProcess=steps,
        settings=control,
        resamples=resamples,
        found=found,
        finalModel=_final_model(model, prepared, found.best),
    )


def _used_options(kind: type[Method], options: Mapping[str, Any]) -> dict[str, Any]:
    """The options for the model's function, without those that it ignores in R."""
    declared = next(each for each in DECLARATIONS if each.function is kind.FUNCTION)
    passed_on = list(inspect.signature(kind.FUNCTION).parameters)
    for name in options:
        if name in kind.PARAMETERS:
            raise TypeError(f"train() tunes {name}: give it as tuneGrid=data_frame({name}=...)")
        if name not in passed_on:
            known = [*inspect.signature(train).parameters, *passed_on]
            if not declared.ignores_others or name in map(python_name, declared.lacks):
                refuse_argument("train", name, known)
            warn(f"train() ignores {name}, as R does{did_you_mean(name, known)}")
    return {name: value for name, value in options.items() if name in passed_on}


def _check_sample(sample: Sample, kind: type[Method], control: Control) -> None:
    if _type_of(sample) not in kind.TYPES:
        needs = "numbers" if sample.has_classes else "classes, such as as_factor() makes,"
        raise TypeError(f"method {kind.NAME!r} needs {needs} as its response")
    if not sample.has_classes:
        if not np.ptp(values := sample.response.values):
            raise ValueError(f"the response is {values[0]:.7g} in every row: it must vary")
        if control["sampling"]:
            raise ValueError("sampling evens out classes, and the response is numbers")
        warn_of_class_codes(sample.response, "y", "make it a factor with as_factor")
        if control["classProbs"]:
            warn("classProbs is ignored, as a regression has no classes", RWarning)
    elif len(sample.response.levels) < 2:
        raise ValueError(f"the response has only one class, {sample.response.levels[0]!r}")
    elif control["classProbs"] and (
        taken := {*sample.response.levels} & {*_COLUMNS, *kind.PARAMETERS}
    ):
        raise ValueError(f"with classProbs, no class can be named {min(taken)!r}, as a column is")
    if sample.weights is not None and not kind.TAKES_WEIGHTS:
        warn(f"method {kind.NAME!r} fits without the weights, as in R")


def _type_of(sample: Sample) -> str:
    return "Classification" if sample.has_classes else "Regression"


def _metric(given: object, sample: Sample, control: Control) -> str:
    if given is None:
        return _ONLY_FOR[_type_of(sample)][0]
    if not isinstance(metric := lone_item(given), str):
        raise TypeError(f"metric must be the name of a score, not {shown(given)}")
    if any(metric in names for kind, names in _ONLY_FOR.items() if kind != _type_of(sample)):
        raise ValueError(f"the metric {metric!r} does not apply to {_type_of(sample).lower()}")
    if metric == "ROC" and not control["classProbs"]:
        raise ValueError('the metric "ROC" needs classProbs=True in trainControl')
    return str(metric)


def _recipe(steps: object, options: object) -> Recipe | None:
    if steps is None:
        return None
    if not isinstance(options := plain_list(options) or {}, Mapping):
        raise TypeError(f"preProcOptions must be like dict(thresh=0.8), not {shown(options)}")
    options = {name: value for name, value in options.items() if name not in _OF_OTHER_STEPS}
    check_keywords(preprocessing.preProcess, options)
    return preprocessing.recipe_of(steps, **options)


def _grid(
    method: Method, sample: Sample, prepared: Sample, table: object, length: Any, resampled: bool
) -> Grid:
    if table is not None:
        grid = given_grid(table, method)
    else:
        length = (3 if resampled else 1) if length is None else length
        length = one_integer(length, "tuneLength", at_least=1, at_most=TUNING_GRID.most)
        grid = distinct(method.grid(sample, length, prepared.x))
    if not resampled and size_of(grid) > 1:
        raise ValueError('with method="none" in trainControl, the grid can have only one row')
    return grid


def _final_model(method: Method, sample: Sample, best: dict[str, Any]) -> Any:
    model, call = method.fit(sample, **best), method.call(sample, **best)
    return model if call is None else model.called(calls.final_call(method, *call))


def _valid_row_names(index: pd.Index) -> pd.Index:
    if index.dtype.kind in "iu" and index.is_unique and index.min() >= 0:  # The same, but quickly.
        return pd.Index([f"X{number}" for number in index.tolist()])
    return pd.Index(valid_names(index_labels(index), unique=True))
