"""Tuning any function, by calling it and predicting from its result."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from rstyle.evaluation.splits.strata import Rows
from rstyle.evaluation.tuning.cases import Cases
from rstyle.evaluation.tuning.control import Function
from rstyle.evaluation.tuning.scoring import Judge
from rstyle.evaluation.tuning.search import Errors, Search
from rstyle.evaluation.workers import run_first, run_tasks
from rstyle.models.generics import predict
from rstyle.models.model import Model
from rstyle.runtime.progress import Progress
from rstyle.streams.generator import SealedStreamError, changes, sealed
from rstyle.values.columns import as_column
from rstyle.values.lists import List


class _NeedsStream:
    """Stands for the error of a trial that tried to draw a random number out of turn."""


def errors_of(search: Search, method: Function, predict_func: Function | None) -> Errors:
    """Run the trials in parallel, except those that draw random numbers: they go in R's order.

    Only running a function shows whether it draws. If the first trial does, all are taken to. Any
    other is stopped at its first draw, and run again in its turn.
    """
    functions = method, predict_func or _predict_response
    arguments = [search.fixed | candidate for candidate in search.candidates]
    trials = [
        partial(
            _trial,
            *functions,
            search.cases,
            arguments[candidate],
            search.splits[at].training,
            search.judges[at],
        )
        for candidate, at in search.trials()
    ]
    with Progress("tune", len(trials)) as progress:
        changes_before = changes()
        first, is_slow = run_first(trials[0], progress)
        errors, rest = [first], trials[1:]
        if changes() != changes_before:
            outcomes: list[Any] = [_NeedsStream] * len(rest)
        else:
            tasks = [partial(_without_stream, trial.func, *trial.args) for trial in rest]
            outcomes = run_tasks(tasks, progress, threaded=is_slow)
        for trial, outcome in zip(rest, outcomes, strict=True):
            if outcome is _NeedsStream:
                outcome = trial()
                progress.advance()
            errors.append(outcome)
    return errors


def _trial(
    method: Function,
    predict_func: Function,
    cases: Cases,
    arguments: Mapping[str, Any],
    training: Rows,
    judge: Judge,
) -> float | None:
    model = cases.fit(method, arguments, training)
    if not len(judge.rows):
        return None
    predicted = predict_func(model, judge.cases.table_rows(judge.rows))
    shape: Sequence[int] = getattr(predicted, "shape", ())
    if len(shape) == 2 and shape[1] > 1:
        return judge.error_of_table(predicted)
    return judge.error(as_column(predicted, "the result of predict_func"))


def _without_stream(function: Function, *arguments: object) -> object:
    try:
        with sealed():
            return function(*arguments)
    except SealedStreamError:
        return _NeedsStream


def _predict_response(model: Any, newdata: object) -> object:
    """Classes or numbers, from a model of ours or from any that has a `predict` method."""
    if isinstance(model, Model):
        # `tune` itself says whether the rows that R drops would put its errors out of step.
        options = {"na_action": "na_pass"} if model.R_OMITS_ROWS else {}
        predicted = predict(model, newdata, "class" if model.classes else None, **options)
        return predicted["class"] if isinstance(predicted, List) else predicted
    return model.predict(newdata) if hasattr(model, "predict") else predict(model, newdata)
