"""From a model frame to the arrays that a tree is grown from."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rstyle.formulas.frames import ModelFrame
from rstyle.formulas.schema import Schema, Variable
from rstyle.kernels.records import Floats
from rstyle.models.predictions import Classes
from rstyle.models.responses import warn_of_class_codes
from rstyle.models.trees.engine.problem import Control, Parms, Problem
from rstyle.models.trees.parms import check_parms, one_for_each
from rstyle.runtime.arguments import match_arg, shown
from rstyle.runtime.limits import SPLIT_LEVELS, SPLIT_SUBSETS, TREE_CLASSES
from rstyle.runtime.warnings import warn
from rstyle.values.cells import Cells

_LEVELS_THAT_ARE_QUICK = 20  # Their subsets take a node under a hundredth of a second.


def prepare(
    frame: ModelFrame, method: object = None, parms: object = None, cost: object = None
) -> tuple[Problem, Classes | None]:
    """Check the data against `rpart`'s arguments of these names, and give them as arrays.

    The classes are None for anova.
    """
    frame.refuse_interactions("rpart")
    frame.refuse_infinities(in_predictors=False)
    schema, response = frame.schema, frame.response
    assert schema.response is not None and response is not None  # noqa: PT018
    name = schema.response.name
    frame.refuse_missing("leave na_action as it is", in_predictors=False)

    classes, class_parms = None, None
    if _method(method, response, name) == "class":
        response = response.as_factor()
        count = int(response.values.max()) + 1
        TREE_CLASSES.check(count, f"the response {name!r}", "is it an identifier, or a number?")
        if count > 2:
            _check_levels(frame)
        classes, class_parms = Classes.of(response), check_parms(parms, response.levels, count)
    frame.warn_of_identifiers()
    y = response.values + float(classes is None and response.kind == "factor")
    columns = [column.values for column in frame.predictors]
    problem = problem_of(
        schema, columns, y, checked_weights(frame), class_parms, _costs(cost, schema)
    )
    return problem, classes


def problem_of(
    schema: Schema,
    columns: Sequence[NDArray[Any]],
    y: Floats,
    weights: Floats | None,
    parms: Parms | None,
    costs: Floats,
) -> Problem:
    """The problem for checked values. An infinite predictor counts as missing, with a warning."""
    x = np.empty((len(columns), len(y)))
    for row, variable, values in zip(x, schema.predictors, columns, strict=True):
        row[:] = as_floats(variable, values)
    infinite = np.isinf(x)
    if infinite.any():
        names = [schema.names[at] for at in np.flatnonzero(infinite.any(axis=1))]
        warn(f"infinite values of {shown(names)} count as missing while the tree is grown, as in R")
        x[infinite] = np.nan
    variables = schema.predictors
    levels = np.array([0 if each.ordered else len(each.levels) for each in variables], np.int64)
    ordered = np.array([each.ordered for each in variables])
    return Problem(x, levels, ordered, costs, y, weights, parms)


def as_floats(variable: Variable, values: NDArray[Any]) -> Floats:
    """A column of the model frame, coded as in `Problem.x`."""
    if variable.kind != "factor":
        return values
    return np.append(np.arange(len(variable.levels)) + variable.ordered, np.nan).take(values)


def _method(method: object, response: Cells, name: str) -> str:
    if method is not None:
        chosen = match_arg(method, ("anova", "class", "poisson", "exp"), "method")
        if chosen in ("poisson", "exp"):
            raise ValueError(f'method="{chosen}" is not supported: rpart has "anova" and "class"')
        return chosen
    if response.kind == "factor":
        return "class"
    warn_of_class_codes(response, name, 'pass method="class"; method="anova" keeps the regression')
    return "anova"


def _check_levels(frame: ModelFrame) -> None:
    for variable, column in zip(frame.schema.predictors, frame.predictors, strict=True):
        if not variable.ordered and len(variable.levels) > SPLIT_LEVELS.most:
            SPLIT_LEVELS.check(
                int(np.count_nonzero(column.level_counts())),
                f"predictor {variable.name!r}",
                "with three or more classes, every subset of its levels is tried. Merge levels, "
                f'or if it is an identifier leave it out: "... ~ . - {variable.label}"',
            )


def check_subsets(problem: Problem, schema: Schema, control: Control, folds: int) -> None:
    """Refuse a fit that would spend minutes on the subsets of a factor's levels."""
    many = np.flatnonzero(problem.levels > _LEVELS_THAT_ARE_QUICK)
    if problem.parms is None or not len(many) or problem.y.max() < 2:
        return
    for at in many:
        levels = np.count_nonzero(~np.isnan(np.unique(problem.x[at])))
        if levels <= _LEVELS_THAT_ARE_QUICK:
            continue
        # Only the nodes that still have most of the levels count, and cp leaves about 0.3 / cp.
        nodes = min(
            len(problem) / (2 * levels), 2**control.maxdepth - 1, 0.3 / max(control.cp, 1e-9)
        )
        SPLIT_SUBSETS.check(
            2.0 ** (levels - 1) * max(nodes, 1) * (folds + 1),
            f"predictor {schema.names[at]!r}, with its {levels} levels,",
            "with three or more classes, each large node of the tree and of its folds tries every "
            "subset. Merge levels, make the factor ordered, or lower xval or maxdepth",
        )


def checked_weights(frame: ModelFrame) -> Floats | None:
    """A copy of the frame's weights, if it has any."""
    weights = frame.weights
    if weights is None:
        return None
    valid = np.isfinite(weights) & (weights >= 0)
    if not valid.all():
        row = valid.argmin()
        raise ValueError(
            f"weights must be finite and not negative, not {weights[row]} in row {frame.index[row]}"
        )
    if not weights.any():
        raise ValueError("weights are all 0: at least one row must count")
    return weights.copy()


def _costs(cost: object, schema: Schema) -> Floats:
    if cost is None:
        return np.ones(len(schema.predictors))
    costs = one_for_each(cost, "cost", schema.names, "predictors")
    if not (np.isfinite(costs) & (costs > 0)).all():
        raise ValueError(f"cost must hold positive numbers, not {shown(costs.tolist())}")
    return costs
