"""From a model frame to the arrays that a tree is grown from."""

import numpy as np
from numpy.typing import NDArray

from rstyle.formulas.frames import ModelFrame
from rstyle.formulas.terms import formula_text
from rstyle.formulas.variables import evaluated, evaluation_of
from rstyle.models.deviance_trees.engine.growth import Problem
from rstyle.models.predictions import Classes
from rstyle.models.responses import warn_of_class_codes
from rstyle.models.trees.preparing import checked_weights
from rstyle.runtime.limits import LETTERED_LEVELS, SEARCHED_LEVELS, TREE_CLASSES
from rstyle.runtime.warnings import differs_from_r


def prepare(frame: ModelFrame, are_ordered: list[bool]) -> tuple[Problem, Classes | None]:
    """Check the data, and give copies of them as arrays. Regression has no classes.

    `are_ordered` is a result of `ordered_variables`.
    """
    frame.refuse_interactions("tree")
    frame.refuse_infinities(in_predictors=True)
    schema, response = frame.schema, frame.response
    assert schema.response is not None and response is not None  # noqa: PT018
    frame.refuse_missing("leave na_action as it is", in_predictors=True)

    classes = Classes.of(response) if response.kind == "factor" else None
    count = len(classes.levels) if classes else 0
    name = schema.response.name
    TREE_CLASSES.check(count, f"the response {name!r}", "is it an identifier, or a number?")
    # R takes the n-th predictor for ordered if the formula's n-th variable is, response included.
    in_order = np.array([response.ordered, *are_ordered][: len(schema.predictors)], np.int8)
    _check_levels(frame, (count > 2) & (in_order == 0))
    frame.warn_of_identifiers()
    if classes is None:
        warn_of_class_codes(response, name, "make it a factor")

    x = np.array([column.values for column in frame.predictors], np.float64)
    levels = np.array([len(each.levels) for each in schema.predictors], np.int64)
    weights = checked_weights(frame)
    if weights is not None and np.ptp(weights) and not levels.all():
        differs_from_r("the weights differ: at a number's cuts R adds up those of the wrong rows")
    for at in np.flatnonzero(levels).tolist():
        if frame.is_text(at):
            differs_from_r(f"the text of {schema.names[at]!r} is a factor, where R makes it all NA")
    return Problem(x, levels, in_order, response.values.astype(np.float64), weights, count), classes


def ordered_variables(frame: ModelFrame, formula: object, data: object) -> list[bool]:
    """Whether each variable right of the ~ is an ordered factor, even one that is taken away."""
    if "-" not in formula_text(formula):
        return [each.ordered for each in frame.schema.predictors]
    terms, evaluation = evaluation_of(formula, data)
    return [each.column.ordered for node in terms.mentioned for each in evaluated(node, evaluation)]


def _check_levels(frame: ModelFrame, is_searched: NDArray[np.bool_]) -> None:
    for at, variable in enumerate(frame.schema.predictors):
        subject = f"predictor {variable.name!r}"
        advice = f'merge levels, or if it is an identifier leave it out: "y ~ . - {variable.label}"'
        LETTERED_LEVELS.check(len(variable.levels), subject, advice)
        if variable.levels and is_searched[at]:
            present = int(np.count_nonzero(frame.predictors[at].level_counts()))
            reason = "with three or more classes every subset of its levels is tried, so "
            SEARCHED_LEVELS.check(present, subject, reason + advice)
