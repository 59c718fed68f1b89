"""`rpart` and `rpartXse`."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from rstyle.declarations import declare
from rstyle.formulas.frames import model_frame
from rstyle.formulas.schema import Schema
from rstyle.language.calls import call_text
from rstyle.models.generics import update_method
from rstyle.models.recipes import Recipe
from rstyle.models.rows import TrainingRows
from rstyle.models.trees.control import (
    CONTROL_NAMES,
    engine_control,
    folds_of,
    merged_control,
    rpart_control,
)
from rstyle.models.trees.engine.fitting import XERROR, Fit, fit_tree
from rstyle.models.trees.engine.presorting import Presorted, presort
from rstyle.models.trees.engine.problem import Control, Problem
from rstyle.models.trees.engine.tree import Tree
from rstyle.models.trees.model import Inputs, Rpart
from rstyle.models.trees.preparing import check_subsets, prepare
from rstyle.models.trees.pruning import rt_prune
from rstyle.models.updating import update_model
from rstyle.runtime.arguments import one_flag, one_number, picked, positional_names
from rstyle.runtime.docstrings import shares_arguments
from rstyle.runtime.warnings import differs_from_r


@declare("rpart")
def na_rpart(x: pd.DataFrame) -> pd.DataFrame:
    """`rpart`'s `na_action`: drops a row only if its response, or every predictor, is missing.

    Called directly, it takes the first column of the frame `x` for the response.

    Examples:
        >>> nrow(na_rpart(data("airquality")))
        116
    """
    present = x.notna()
    return x[(present.iloc[:, 0] & present.iloc[:, 1:].any(axis=1)).to_numpy()]


@declare("rpart", random=True, among_columns=("weights", "subset"), quotes=True)
@shares_arguments(rpart_control)
def rpart(
    formula: str,
    data: object = None,
    weights: object = None,
    subset: object = None,
    na_action: object = na_rpart,
    method: str | None = None,
    model: bool = False,
    x: bool = False,
    y: bool = True,
    parms: Mapping[str, Any] | None = None,
    control: Mapping[str, Any] | None = None,
    cost: object = None,
    *,
    minsplit: float | None = None,
    minbucket: float | None = None,
    cp: float | None = None,
    maxcompete: int | None = None,
    maxsurrogate: int | None = None,
    usesurrogate: int | None = None,
    xval: object = None,
    surrogatestyle: int | None = None,
    maxdepth: int | None = None,
) -> Rpart:
    """Grow a classification or regression tree, and cross-validate its pruning.

    The keywords from `minsplit` on are those of `rpart_control`, with its defaults.

    Args:
        formula: Such as ``"Species ~ ."``, without interactions.
        data: A DataFrame. Predictors may be numbers, factors, text, True/False or dates, and may
            have missing values.
        weights: A weight for each row, or the name of a column.
        subset: The rows to use, as `.rloc` takes them.
        na_action: Which rows with missing values to drop.
        method: ``"class"`` or ``"anova"``. By default a factor or text response is classified.
        model: Whether to keep the model frame, as the tree's `model`.
        x: Whether to keep the predictors, as the tree's `x`.
        y: Whether to keep the response, which `residuals` needs.
        parms: For classification, a dict of `prior` (a probability for each class), `loss` (a
            matrix, true class by predicted class) and `split` (``"gini"`` or ``"information"``).
        control: A result of `rpart_control`. It overrides the keywords below.
        cost: For each predictor, what its splits' improvements are divided by.

    Examples:
        >>> print(rpart("Kyphosis ~ .", data("kyphosis"), maxdepth=1))
        n= 81
        node), split, n, loss, yval, (yprob)
              * denotes terminal node
        1) root 81 17 absent (0.79012346 0.20987654)
          2) Start>=8.5 62  6 absent (0.90322581 0.09677419) *
          3) Start< 8.5 19  8 present (0.42105263 0.57894737) *
    """
    arguments = dict(locals())
    settings = merged_control(control, **picked(arguments, CONTROL_NAMES))
    kept = {"model": one_flag(model, "model"), "x": one_flag(x, "x"), "y": one_flag(y, "y")}
    frame = model_frame(formula, data, subset=subset, weights=weights, na_action=na_action)
    problem, classes = prepare(frame, method, parms, cost)
    columns = None
    if kept["model"] or kept["x"]:
        columns = [column.values.copy() for column in frame.predictors]
    schema, rows = frame.schema, TrainingRows.of(frame)
    source = None if data is None else (data, frame.rows)
    del frame  # Its converted columns can be as large as the data.

    controls, xval = engine_control(settings), settings["xval"]
    check_subsets(problem, schema, controls, xval if isinstance(xval, int) else len(set(xval)))
    groups = folds_of(xval, len(problem), rows.omitted)
    presorted = presort(problem)
    fit = fit_tree(presorted, controls, groups)
    _warn_of_differences(presorted, schema, controls, fit)
    return Rpart(
        fit=fit,
        schema=schema,
        classes=classes,
        totals=presorted.classes,
        settings=settings,
        inputs=Inputs(
            columns, problem.y, problem.weights, problem.parms, problem.costs, kept, source
        ),
        rows=rows,
        whole_ranges=_whole_ranges(problem, fit.tree, schema.names),
        call=call_text("rpart", positional_names(rpart)),
        recipe=Recipe.of(rpart, arguments),
    )


update_method.register(Rpart, update_model)


@declare("DMwR2", also_in=("DMwR",), random=True, forwards=lambda: [rpart], quotes=True)
def rpartXse(
    form: str,
    data: object = None,
    se: float = 1,
    cp: float = 0,
    minsplit: float = 6,
    verbose: bool = False,
    **options: Any,
) -> Rpart:
    """Grow a large tree, and prune it by the X-SE rule: `rpart` followed by `rt_prune`.

    Args:
        form: The formula.
        data: A DataFrame.
        se: How many standard errors above the least cross-validated error to accept.
        cp: As in `rpart_control`.
        minsplit: As in `rpart_control`.
        verbose: As in `rt_prune`.
        **options: Any other arguments of `rpart`.

    Examples:
        >>> set_seed(1)
        >>> nrow(rpartXse("Species ~ .", data("iris"), se=0.5).frame)
        9
    """
    one_number(se, "se", at_least=0)
    if options.get("control") is None or (cp, minsplit) != (0, 6):
        options |= {"cp": cp, "minsplit": minsplit}
    tree = rpart(form, data, **options)
    return rt_prune(tree.called(call_text("rpartXse", positional_names(rpartXse))), se, verbose)


def _warn_of_differences(presorted: Presorted, schema: Schema, control: Control, fit: Fit) -> None:
    problem, totals = presorted.problem, presorted.classes
    if totals is None and control.minbucket < 1:
        differs_from_r(
            "minbucket is 0, which counts as 1 here: R's regression trees go wrong with it, "
            "and mostly stop at the root"
        )
    if (
        totals
        and problem.weights is not None
        and ((totals.weights > 0) & (totals.weights < 1)).any()
    ):
        differs_from_r(
            "a class's weights total less than 1: R takes that total for 1, and so gives other "
            "probabilities"
        )
    cross_validated = fit.table.shape[1] > XERROR and len(fit.tree.nodes) > 1
    if totals and cross_validated and (totals.loss != totals.loss.T).any():
        differs_from_r(
            "the loss matrix is asymmetric: R cross-validates with its transpose, and so gives "
            "another xerror and xstd"
        )
    if fit.stranded:
        differs_from_r(
            "with usesurrogate below 2, a held-out row stopped short of a leaf: R counts the "
            "previous row's error for it, and so gives another xerror and xstd"
        )
    for variable, values in zip(schema.predictors, problem.x, strict=True):
        if variable.kind == "date" and (values % 1 > 0).any():
            differs_from_r(f"the times of {variable.name!r} are cut in days, and in R in seconds")


def _whole_ranges(
    problem: Problem, tree: Tree, names: tuple[str, ...]
) -> dict[str, tuple[float, float]]:
    """The range of each numeric predictor of a primary split whose values are all whole."""
    ranges = {}
    for at in sorted(set(tree.primaries()["variable"].tolist())):
        values = problem.x[at]
        if problem.levels[at] or problem.ordered[at] or values[0] % 1 > 0:
            continue
        if not (values > np.floor(values)).any():
            ranges[names[at]] = float(np.fmin.reduce(values)), float(np.fmax.reduce(values))
    return ranges
