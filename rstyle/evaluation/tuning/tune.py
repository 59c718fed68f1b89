"""`tune`: from the user's arguments to the best candidate."""

import inspect
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from rstyle.declarations import DECLARATIONS, declare
from rstyle.evaluation.tuning import trials
from rstyle.evaluation.tuning.cases import Cases
from rstyle.evaluation.tuning.control import Function, TuneControl, tune_control
from rstyle.evaluation.tuning.grid import Grid
from rstyle.evaluation.tuning.resampling import resample
from rstyle.evaluation.tuning.result import Tuning
from rstyle.evaluation.tuning.search import Errors, Search
from rstyle.evaluation.tuning.shortcuts import SHORTCUTS
from rstyle.language.calls import call_text
from rstyle.models.generics import predict
from rstyle.models.model import MODELS, Model, fitting_functions
from rstyle.runtime.arguments import (
    checked_function,
    lone_item,
    match_arg,
    positional_names,
    refuse_argument,
    shown,
)
from rstyle.runtime.limits import TUNING_FITS
from rstyle.runtime.warnings import differs_from_r, warn


@declare("e1071", random=True, quotes=True)
def tune(
    METHOD: Function | str,
    train_x: Any,
    train_y: Any = None,
    data: Any = None,
    validation_x: Any = None,
    validation_y: Any = None,
    ranges: Mapping[str, Any] | None = None,
    predict_func: Function | None = None,
    tunecontrol: TuneControl | None = None,
    **options: Any,
) -> Tuning:
    """Estimate a model's error for each combination of parameters, and fit the best.

    The fits run on all cores, or as `joblib.parallel_config` says. The result does not depend on
    where they run.

    Args:
        METHOD: A model's function such as `svm`, or a function of your own. That is called as
            ``METHOD(formula, data=, **parameters)`` or ``METHOD(x, y, **parameters)``.
        train_x: A formula, or the predictors.
        train_y: After predictors, the response.
        data: The formula's data.
        validation_x: Cases to judge by in place of held-out rows, if the sampling is "fix" or
            "bootstrap": a frame with the formula's variables, or predictors.
        validation_y: After predictors in `validation_x`, their response.
        ranges: The values to try of each parameter. Without any, one error is estimated.
        predict_func: A function of a model and new data. By default `predict`, for classes or
            numbers, or the model's own `predict` method.
        tunecontrol: A result of `tune_control`. By default 10-fold cross-validation.
        **options: Further arguments for every fit.

    Examples:
        >>> set_seed(1)
        >>> tuned = tune(svm, "Species ~ .", data=data("iris"), ranges=dict(cost=c(0.1, 1)))
        >>> rprint(tuned.performances)
          cost error dispersion
        1  0.1  0.08 0.05258738
        2  1.0  0.04 0.04661373
    """
    method = _method(METHOD)
    control = _control(tunecontrol)
    cases = _cases(train_x, train_y, data)
    validation = _validation(cases, validation_x, validation_y, control)
    grid = Grid.of(ranges)
    _check_names(method, [axis.name for axis in grid.ranges], options)
    if predict_func is not None:
        checked_function(predict_func, "predict_func", "a model", "new data")

    resampling = resample(len(cases), control, has_validation_set=validation is not None)
    if control.random:
        grid = grid.sampled(control.random)
    fits = len(grid.points) * len(resampling.splits) * control.nrepeat
    TUNING_FITS.check(fits, "the search", "use fewer candidates, splits or repeats")
    search = Search(cases, validation, resampling.splits, grid.candidates(), options, control)
    errors, dispersions = search.aggregated(_errors(search, method, predict_func))
    name = getattr(method, "__name__", type(method).__name__)
    if (validation or cases).are_out_of_step_in_r(omits_rows=MODELS.get(name, Model).R_OMITS_ROWS):
        differs_from_r(
            "each held-out row is judged by its own prediction. With these missing values, R "
            "compares the predictions with the true values of other rows"
        )
    best = search.candidates[np.nanargmin(errors)]
    result = Tuning(
        method=name,
        sampling=resampling.description,
        best_model=cases.fit(method, options | best) if control.best_model else None,
        grid=grid,
        errors=errors,
        dispersions=dispersions if control.performances else None,
        training_rows=[split.training for split in resampling.splits],
        split_names=resampling.names,
    )
    return with_call(result, tune, "best.tune")


@declare("e1071", random=True, quotes=True)
def best_tune(*arguments: Any, **options: Any) -> Any:
    """The best model that `tune` finds with these `arguments` and `options`.

    Examples:
        >>> best_tune(svm, "Species ~ .", data=data("iris"), ranges=dict(cost=c(1e-4, 1))).cost
        1.0
    """
    return with_call(tune(*arguments, **options), best_tune, "best.tune").best_model


def with_call(result: Tuning, function: Function, shown_as: str) -> Tuning:
    """The result, with the user's call of `function` as its best model's `Call:` line."""
    model = result.best_model
    if not isinstance(model, Model):
        return result
    arguments = positional_names(function)
    call = call_text(function.__name__, arguments, r_function=shown_as)
    return replace(result, best_model=model.called(call))


def tune_ranges(
    method: Function, x: Any, y: Any, data: Any, ranges: dict[str, Any], options: dict[str, Any]
) -> Tuning:
    """`tune` for a model's own tuning function, which takes each range as an argument."""
    if "ranges" in options:
        raise TypeError(f"ranges= is for tune(); here each is an argument: {', '.join(ranges)}")
    return tune(method, x, y, data, ranges=ranges, **options)


def _method(given: object) -> Function:
    if isinstance(given, str):
        functions = fitting_functions()
        return functions[match_arg(given, list(functions), "a METHOD given by name")]
    return checked_function(given, "METHOD")


def _control(given: object) -> TuneControl:
    if given is None:
        return tune_control()
    if not isinstance(given, TuneControl):
        raise TypeError(f"tunecontrol must come from tune_control(), not {shown(given)}")
    return given


def _cases(train_x: Any, train_y: Any, data: Any) -> Cases:
    formula = lone_item(train_x)
    if isinstance(formula, str):
        return Cases.of_formula(formula, train_y if data is None else data)
    return Cases.of_arrays(train_x, train_y, ("train_x", "train_y"))


def _validation(cases: Cases, x: Any, y: Any, control: TuneControl) -> Cases | None:
    if x is None:
        return None
    if control.sampling == "cross":
        warn(
            'cross-validation ignores validation_x, as in R; sampling="fix" in tune_control uses it'
        )
        return None
    if cases.formula is None or y is not None:
        return Cases.of_arrays(x, y, ("validation_x", "validation_y"))
    return Cases.of_formula(cases.formula, x)


def _check_names(method: Function, varying: list[str], fixed: Mapping[str, Any]) -> None:
    """Refuse arguments that clash, and those that the method does not have."""
    for name in (*varying, *fixed):
        if name == "subset":
            raise TypeError("tune() chooses the rows of each fit: subset the data beforehand")
        if name in varying and name in fixed:
            raise TypeError(f"{name} is given both in ranges and by itself")
    parameters = inspect.signature(method).parameters
    if all(each.kind != each.VAR_KEYWORD for each in parameters.values()):
        for name in (*varying, *fixed):
            if name not in parameters:
                refuse_argument("tune", name, [*parameters, *positional_names(tune)])


def _errors(search: Search, method: Function, predict_func: Function | None) -> Errors:
    if predict_func is predict:
        predict_func = None
    may_shorten = method in list(SHORTCUTS) and predict_func is None and search.validation is None
    if may_shorten and (errors := SHORTCUTS[method](search)) is not None:
        return errors
    if any(method is declared.function for declared in DECLARATIONS):
        search = replace(search, cases=search.cases.with_text_as_factors())
    return trials.errors_of(search, method, predict_func)
