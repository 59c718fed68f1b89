"""Tuning `rpart`: each split is sorted once, and no tree's own cross-validation is run.

That would only fill in a complexity table that nobody reads. Its folds are still drawn, to leave
the random stream where R does.
"""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from rstyle.base.missing import na_omit
from rstyle.declarations import declare
from rstyle.evaluation.splits.strata import Rows
from rstyle.evaluation.tuning.control import Function
from rstyle.evaluation.tuning.result import Tuning
from rstyle.evaluation.tuning.search import Errors, Search
from rstyle.evaluation.tuning.shortcuts import (
    places_in,
    predicted_column,
    shortcut_for,
    training_rows,
)
from rstyle.evaluation.tuning.tune import tune_ranges, with_call
from rstyle.evaluation.workers import run_tasks
from rstyle.formulas.frames import model_frame
from rstyle.kernels.records import Floats
from rstyle.models.descent import find_leaves
from rstyle.models.trees.control import (
    CONTROL_NAMES,
    draw_folds,
    engine_control,
    merged_control,
    rpart_control,
)
from rstyle.models.trees.engine.fitting import fit_tree
from rstyle.models.trees.engine.presorting import presort
from rstyle.models.trees.engine.problem import Control, Problem
from rstyle.models.trees.fit import rpart
from rstyle.models.trees.preparing import as_floats, check_subsets, prepare
from rstyle.runtime.arguments import picked
from rstyle.runtime.docstrings import shares_arguments
from rstyle.runtime.progress import Progress

_SHARED = {"weights", "na_action", "method", "parms", "cost", "model", "x", "y"}
_CELLS_WORTH_A_THREAD = 5000


@declare("e1071", random=True, quotes=True)
@shares_arguments(rpart_control)
def tune_rpart(
    formula: str,
    data: Any,
    na_action: Any = na_omit,
    minsplit: Any = None,
    minbucket: Any = None,
    cp: Any = None,
    maxcompete: Any = None,
    maxsurrogate: Any = None,
    usesurrogate: Any = None,
    xval: Any = None,
    surrogatestyle: Any = None,
    maxdepth: Any = None,
    predict_func: Function | None = None,
    **options: Any,
) -> Tuning:
    """`tune` for `rpart`, with the values to try of each control as an argument.

    The controls are those of `rpart_control`, and each takes one value or several.

    Args:
        formula: Such as ``"Species ~ ."``.
        data: A DataFrame.
        na_action: Which rows not to train on. Unlike `rpart`'s default, all incomplete ones.
        minsplit: The fewest rows in a node that is split. As in R, it stays 20 here when only
            `minbucket` is given.
        predict_func: As in `tune`.
        **options: Other arguments of `tune`, such as `tunecontrol`, or of `rpart`, such as `parms`.

    Examples:
        >>> set_seed(1)
        >>> rprint(tune_rpart("mpg ~ .", data("mtcars"), minsplit=c(5, 10)).best_performance)
        [1] 13.03879
    """
    ranges = picked(locals(), CONTROL_NAMES)
    if minsplit is None and minbucket is not None:
        options["minsplit"] = rpart_control()["minsplit"]
    options |= {"na_action": na_action, "predict_func": predict_func}
    result = tune_ranges(rpart, formula, None, data, ranges, options)
    return with_call(replace(result, method="rpart.wrapper"), tune_rpart, "best.rpart")


@shortcut_for(rpart)
def _errors_of(search: Search) -> Errors | None:
    cases = search.cases
    if cases.formula is None:
        raise TypeError('rpart needs a formula, as in tune(rpart, "y ~ .", data=d), not x and y')
    if not search.sets_only({*CONTROL_NAMES, "control"}, _SHARED):
        return None
    shared = search.fixed_among(*CONTROL_NAMES, "control")
    settings = [merged_control(**shared, **candidate) for candidate in search.candidates]
    options: dict[str, Any] = {"na_action": "na_rpart"} | search.fixed_among("na_action", "weights")
    frame = model_frame(cases.formula, cases.table, **options)
    problem, classes = prepare(frame, **search.fixed_among("method", "parms", "cost"))
    training = training_rows(places_in(frame, len(cases)), search.splits)
    # R counts the classes up to the last that occurs, so a split without that one is fitted apart.
    lacks_last_class = classes and any(problem.y[rows].max() < problem.y.max() for rows in training)
    if lacks_last_class or not all(isinstance(each["xval"], int) for each in settings):
        return None

    # A row that `na_action` keeps out of training can still be predicted, by surrogate splits.
    columns, _ = frame.schema.encode(cases.table, unseen="skip")
    x = np.array(list(map(as_floats, frame.schema.predictors, columns)))
    controls = list(map(engine_control, settings))
    for control in controls:
        check_subsets(problem, frame.schema, control, len(training))
    tasks = [
        partial(_predict, problem, rows, x[:, split.held_out], controls)
        for rows, split in zip(training, search.splits, strict=True)
    ]
    with Progress("tune", len(tasks)) as progress:
        predictions = run_tasks(tasks, progress, threaded=x.size >= _CELLS_WORTH_A_THREAD)
    errors = []
    for candidate, at in search.trials():
        draw_folds(settings[candidate]["xval"], len(training[at]))
        errors.append(
            search.judges[at].error(predicted_column(predictions[at][candidate], classes))
        )
    return errors


def _predict(
    problem: Problem, rows: Rows, held_out: Floats, controls: list[Control]
) -> list[Floats]:
    """For each control, the class code or the mean of each held-out row's leaf."""
    presorted = presort(problem.take(rows))
    held_out = np.ascontiguousarray(held_out)
    predictors, count = held_out.shape
    predictions = []
    for control in controls:
        tree = fit_tree(presorted, control).tree
        leaves = find_leaves(tree, held_out.__getitem__, predictors, count, control.usesurrogate)
        predictions.append(tree.nodes["value"][leaves])
    return predictions
