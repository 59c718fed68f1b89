"""Tuning `svm`: one design matrix, and one kernel cache for all the costs that share a kernel."""

from collections import defaultdict
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rstyle.evaluation.splits.strata import Rows
from rstyle.evaluation.tuning.learners.shortcuts import places_in, predicted_column, training_rows
from rstyle.evaluation.tuning.search import Errors, Search
from rstyle.evaluation.tuning.workers import run_tasks
from rstyle.models.support_vectors.fit import frame_of_arguments
from rstyle.models.support_vectors.fitting import predict_held_out
from rstyle.models.support_vectors.machines.shuffles import draw
from rstyle.models.support_vectors.settings import ONE_CLASSIFICATION, Settings
from rstyle.models.support_vectors.training_set import TrainingSet
from rstyle.runtime.progress import Progress
from rstyle.values.cells import Cells

_SETTINGS = set(Settings._fields) - {"type"}
_ROWS_WORTH_A_THREAD = 300


def errors_of(search: Search) -> Errors | None:
    """The errors, or None if the search needs the general way."""
    if not search.sets_only(_SETTINGS, {"type", "scale", "na_action", "fitted"}):
        return None
    cases = search.cases
    frame = frame_of_arguments(
        cases.table, cases.y, cases.formula, None, **search.fixed_among("na_action")
    )
    data = TrainingSet.of(frame, **search.fixed_among("type", "scale"))
    if data.type == ONE_CLASSIFICATION:
        return None
    shared = search.fixed_among(*_SETTINGS)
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
