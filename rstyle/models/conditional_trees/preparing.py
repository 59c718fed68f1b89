"""From a model frame to a grown tree, for either package."""

import numpy as np

from rstyle.formulas.frames import ModelFrame, model_frame
from rstyle.formulas.schema import Schema
from rstyle.formulas.terms import formula_text, sides_of
from rstyle.kernels.records import Floats, Rows
from rstyle.language.tree import Binary
from rstyle.models.conditional_trees.engine.growth import grow
from rstyle.models.conditional_trees.engine.problem import Problem, Rules
from rstyle.models.conditional_trees.engine.tree import Descent, Tree
from rstyle.models.predictions import Classes
from rstyle.models.responses import warn_of_class_codes
from rstyle.models.trees.preparing import as_floats, checked_weights
from rstyle.runtime.arguments import shown
from rstyle.runtime.jit import read_only
from rstyle.runtime.limits import TABLE_CELLS, TREE_CLASSES
from rstyle.runtime.warnings import differs_from_r


def frame_of(
    formula: str, data: object, subset: object, weights: object, na_action: object
) -> ModelFrame:
    """The model frame, checked for what no conditional tree can take."""
    response, _ = sides_of(formula_text(formula))
    if isinstance(response, Binary) and response.operator == "+":
        raise ValueError(
            "ctree takes one response: fit a tree for each, or write I(a + b) for their sum"
        )
    frame = model_frame(formula, data, subset=subset, weights=weights, na_action=na_action)
    frame.refuse_infinities(in_predictors=True)
    return frame


def problem_of(frame: ModelFrame) -> tuple[Problem, Classes | None]:
    """The frame as arrays, and the response's classes if it has any."""
    schema, response = frame.schema, frame.response
    assert schema.response is not None and response is not None  # noqa: PT018
    name, classes = schema.response.name, None
    y = np.array(as_floats(schema.response, response.values), np.float64)
    if response.kind == "factor":
        classes = Classes.of(response)
        TREE_CLASSES.check(len(classes.levels), f"the response {name!r}", "is it an identifier?")
        y -= response.ordered and len(classes.levels) == 2  # Two ordered levels score 0 and 1.
    else:
        warn_of_class_codes(response, name, "make it a factor")
    count = 0 if response.ordered else len(response.levels)
    if response.kind == "logical":  # It is tested as two classes, though predicted as a number.
        count = 2
    variables = schema.predictors
    levels = np.array([0 if each.ordered else len(each.levels) for each in variables], np.int64)
    TABLE_CELLS.check(levels.max() * count, "the table of a predictor's levels by the classes")
    frame.warn_of_identifiers()
    x = np.empty((len(variables), len(frame)))
    for row, variable, column in zip(x, variables, frame.predictors, strict=True):
        row[:] = as_floats(variable, column.values)
    weights = checked_weights(frame)
    weights = np.ones(len(y)) if weights is None else weights
    return Problem(read_only(x, np.float64), levels, y, weights, count), classes


def response_of(frame: ModelFrame) -> Floats:
    """The response as a `Partition` keeps it."""
    assert frame.response is not None
    return np.where(frame.response.missing(), np.nan, frame.response.values)


def grown(problem: Problem, rules: Rules, schema: Schema) -> tuple[Tree, Rows]:
    """The tree, and the leaf of every training row."""
    tree, where, too_small = grow(problem, rules, schema.names)
    if too_small:
        differs_from_r(
            f"the tree splits on {shown([schema.names[at] for at in sorted(too_small)])}, where R "
            "takes such small units, of a predictor or of the response, for a constant"
        )
    descent = Descent(tree, problem.x.__getitem__, *problem.x.shape)
    if rules.package == "partykit":
        return tree, descent.at_random()
    return tree, where if problem.weights.all() else descent.by_majority()
