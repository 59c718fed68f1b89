"""Tuning `svm`: one design matrix, and one kernel cache for all the costs that share a kernel."""

from collections import defaultdict
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rstyle.declarations import declare
from rstyle.evaluation.splits.strata import Rows
from rstyle.evaluation.tuning.result import Tuning
from rstyle.evaluation.tuning.search import Errors, Search
from rstyle.evaluation.tuning.shortcuts import (
    places_in,
    predicted_column,
    shortcut_for,
    training_rows,
)
from rstyle.evaluation.tuning.tune import tune, tune_ranges, with_call
from rstyle.evaluation.workers import run_tasks
from rstyle.models.support_vectors.engine.fitting import predict_held_out
from rstyle.models.support_vectors.engine.shuffles import draw
from rstyle.models.support_vectors.fit import svm
from rstyle.models.support_vectors.preparing import TrainingSet, svm_frame
from rstyle.models.support_vectors.settings import ONE_CLASSIFICATION, SETTING_NAMES, Settings
from rstyle.runtime.arguments import picked
from rstyle.runtime.docstrings import shares_arguments
from rstyle.runtime.progress import Progress
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.cells import Cells
from rstyle.values.convert import names_of

_ROWS_WORTH_A_THREAD = 300
_RANGES = ("degree", "gamma", "coef0", "cost", "nu", "class_weights", "epsilon")
_ALL_WEIGHTS = (
    "every fit gets all of class_weights, where R's tune.svm tries each weight alone; "
    "put them in a list to mean the same in both"
)


@declare("e1071", random=True, quotes=True, forwards=lambda: [tune, svm], ignores_others=True)
@shares_arguments(svm)
def tune_svm(
    x: Any,
    y: Any = None,
    data: Any = None,
    degree: Any = None,
    gamma: Any = None,
    coef0: Any = None,
    cost: Any = None,
    nu: Any = None,
    class_weights: Any = None,
    epsilon: Any = None,
    **options: Any,
) -> Tuning:
    """`tune` for `svm`, with the values to try of each parameter as an argument.

    Those are parameters of `svm`, and each takes one value or several.

    Args:
        x: A formula, or the predictors.
        y: After predictors, the response.
        data: The formula's data.
        class_weights: One dict of weights, or a list of them.
        **options: Other arguments of `tune`, such as `tunecontrol`, or of `svm`, such as `kernel`.

    Examples:
        >>> set_seed(1)
        >>> tuned = tune_svm("Species ~ .", data=data("iris"), gamma=c(0.1, 10), cost=c(1, 10))
        >>> rprint(tuned.best_parameters)
          gamma cost
        1   0.1    1
    """
    if (classes := names_of(class_weights)) is not None:
        if len(classes) > 1:
            differs_from_r(_ALL_WEIGHTS)
        class_weights = [class_weights]
    result = tune_ranges(svm, x, y, data, picked(locals(), _RANGES), options)
    return with_call(result, tune_svm, "best.svm")


@declare("e1071", random=True, quotes=True, forwards=lambda: [tune_svm, tune, svm])
def best_svm(x: Any, *arguments: Any, **options: Any) -> Any:
    """The best model that `tune_svm` finds for `x`, with these `arguments` and `options`.

    Examples:
        >>> best_svm("Species ~ .", data=data("iris"), cost=c(1e-4, 1)).cost
        1.0
    """
    return with_call(tune_svm(x, *arguments, **options), best_svm, "best.svm").best_model


@shortcut_for(svm)
def _errors_of(search: Search) -> Errors | None:
    if not search.sets_only({*SETTING_NAMES}, {"type", "scale", "na_action", "fitted"}):
        return None
    cases = search.cases
    frame = svm_frame(cases.table, cases.y, cases.formula, None, **search.fixed_among("na_action"))
    data = TrainingSet.of(frame, **search.fixed_among("type", "scale"))
    if data.type == ONE_CLASSIFICATION:
        return None
    shared = search.fixed_among(*SETTING_NAMES)
    variants = [data.settings(**shared, **candidate) for candidate in search.candidates]
    places = places_in(frame, len(cases))
    training = training_rows(places, search.splits)
    held_out = [places[split.held_out] for split in search.splits]
    predictions = _predictions(data, training, held_out, variants)
    errors = []
    for candidate, at in search.trials():
        draw(data.y[training[at]], variants[candidate])
        errors.append(search.judges[at].error(predictions[candidate, at]))
    return errors


def _predictions(
    data: TrainingSet, training: list[Rows], held_out: list[Rows], variants: list[Settings]
) -> dict[tuple[int, int], Cells]:
    """The predictions by candidate and split."""
    by_kernel = defaultdict(list)
    for candidate, settings in enumerate(variants):
        by_kernel[settings.function].append(candidate)
    batches = [(at, group) for at in range(len(training)) for group in by_kernel.values()]
    tasks = [
        partial(_predict, data, training[at], held_out[at], [variants[each] for each in group])
        for at, group in batches
    ]
    with Progress("tune", len(tasks)) as progress:
        results = run_tasks(tasks, progress, threaded=len(data.y) >= _ROWS_WORTH_A_THREAD)
    return {
        (candidate, at): predicted_column(values, data.classes)
        for (at, group), result in zip(batches, results, strict=True)
        for candidate, values in zip(group, result, strict=True)
    }


def _predict(
    data: TrainingSet, training: Rows, held_out: Rows, variants: list[Settings]
) -> NDArray[Any]:
    """A row of predictions for each variant. Rows that the frame dropped have none."""
    is_kept = held_out >= 0
    values = np.full((len(variants), len(held_out)), -1 if data.classes else np.nan)
    if is_kept.any():
        values[:, is_kept] = predict_held_out(data, training, held_out[is_kept], variants)
    return values
