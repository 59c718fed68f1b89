"""partykit's `ctree` and `ctree_control`."""

import math
from dataclasses import replace
from typing import Any

from rstyle.base.factors import used_levels, with_levels
from rstyle.declarations import declare
from rstyle.formulas.frames import ModelFrame
from rstyle.formulas.schema import Variable
from rstyle.formulas.terms import formula_text, sides_of
from rstyle.language import tree
from rstyle.models.conditional_trees.control import checked_testtype, require_quadratic, rules_of
from rstyle.models.conditional_trees.engine.problem import Rules
from rstyle.models.conditional_trees.partition import Partition
from rstyle.models.conditional_trees.partykit.model import Party
from rstyle.models.conditional_trees.preparing import frame_of, grown, problem_of, response_of
from rstyle.models.model_terms import expanded_formula
from rstyle.models.rows import TrainingRows
from rstyle.runtime.arguments import one_flag, one_integer, one_number
from rstyle.values.cells import Cells


@declare("partykit", "ctree_control")
def ctree_control(
    teststat: str = "quadratic",
    splitstat: str = "quadratic",
    *,
    testtype: str = "Bonferroni",
    alpha: float = 0.05,
    mincriterion: float | None = None,
    minsplit: float = 20,
    minbucket: float = 7,
    minprob: float = 0.01,
    stump: bool = False,
    maxsurrogate: int = 0,
    mtry: float = math.inf,
    maxdepth: float = math.inf,
    splittry: int = 2,
    majority: bool = False,
) -> Rules:
    """The settings of partykit's `ctree`.

    Args:
        teststat: Only ``"quadratic"``, for choosing the predictor.
        splitstat: Only ``"quadratic"``, for choosing the cut.
        testtype: What the criterion is: 1 - p, with p adjusted for the number of predictors
            (``"Bonferroni"``) or not (``"Univariate"``), or the ``"Teststatistic"`` itself.
        alpha: The level of significance.
        mincriterion: What the criterion must exceed for a split; by default ``1 - alpha``.
        minsplit: The least weight of a node that is split.
        minbucket: The least weight of a leaf.
        minprob: The least share of a node's weight on each side of its split.
        stump: Whether to split only the root.
        maxsurrogate: There are no surrogate splits. Above 0, a row that would need one is refused.
        mtry: How many predictors each node draws at random.
        maxdepth: The most splits from the root to a leaf.
        splittry: How many predictors to try in turn, while the better ones allow no split.
        majority: Whether a row that a split cannot place joins its larger side. By default it
            draws a side, in proportion to their sizes.

    Examples:
        >>> from rstyle.library import partykit
        >>> strict = partykit.ctree_control(alpha=1e-6)
        >>> width(partykit.ctree("Species ~ .", data("iris"), control=strict))
        3
    """
    require_quadratic(teststat, "teststat")
    require_quadratic(splitstat, "splitstat")
    if mincriterion is None:
        mincriterion = 1 - one_number(alpha, "alpha", at_least=0, at_most=1)
    depth = one_number(maxdepth, "maxdepth", at_least=0, finite=False)
    drawn = one_number(mtry, "mtry", at_least=1, finite=False)
    return Rules(
        package="partykit",
        testtype=checked_testtype(testtype),
        mincriterion=one_number(mincriterion, "mincriterion", at_least=0),
        minsplit=one_number(minsplit, "minsplit", at_least=0),
        minbucket=one_number(minbucket, "minbucket", at_least=0),
        maxdepth=min(depth, 1) if one_flag(stump, "stump") else depth,
        mtry=int(drawn) if math.isfinite(drawn) else None,
        minprob=one_number(minprob, "minprob", at_least=0, at_most=1),
        splittry=one_integer(splittry, "splittry", at_least=1),
        majority=one_flag(majority, "majority"),
        surrogates=one_integer(maxsurrogate, "maxsurrogate", at_least=0) > 0,
    )


@declare(
    "partykit",
    random=True,
    among_columns=("subset", "weights"),
    forwards=lambda: [ctree_control],
    lacks=("offset", "cluster", "ytrafo", "converged", "scores", "doFit"),
)
def ctree(
    formula: str,
    data: object = None,
    subset: object = None,
    weights: object = None,
    na_action: object = "na_pass",
    *,
    control: Rules | None = None,
    **settings: Any,
) -> Party:
    """Grow a tree that splits only where a test finds that a predictor matters, as partykit does.

    Args:
        formula: Such as ``"Species ~ ."``. A factor or text response is classified.
        data: A DataFrame. Predictors may be numbers, factors, text, True/False or dates. Any
            column may have missing values.
        subset: The rows to use, as `.rloc` takes them.
        weights: A weight for each row, or the name of a column.
        na_action: Which rows with missing values to drop; by default none.
        control: A result of partykit's `ctree_control`.
        **settings: Or else that function's arguments.

    Examples:
        >>> from rstyle.library import partykit
        >>> nodeids(partykit.ctree("Species ~ .", data("iris")), terminal=True)
        [1] 2 5 6 7
    """
    rules = rules_of(control, settings, ctree, ctree_control)
    frame = _without_unused_levels(frame_of(formula, data, subset, weights, na_action))
    if frame.response and frame.response.missing().all():
        raise ValueError("the response is missing in every row")
    problem, classes = problem_of(frame)
    fitted, where = grown(problem, rules, frame.schema)
    count = len(classes.levels) if classes else 0
    text = formula_text(formula)
    names = (node for node in tree.walk(sides_of(text)[1]) if isinstance(node, tree.Name))
    has_dot = any(node.name == "." and not node.quoted for node in names)
    return Party(
        partition=Partition(
            fitted, where, response_of(frame), problem.weights, count, rules.surrogates
        ),
        rows=TrainingRows.of(frame),
        formula=expanded_formula(frame.schema) if has_dot else text,
        schema=frame.schema,
        classes=classes,
        call=None,
    )


def _without_unused_levels(frame: ModelFrame) -> ModelFrame:
    def trimmed(variable: Variable, column: Cells) -> tuple[Variable, Cells]:
        if column.kind != "factor" or column.level_counts().all():
            return variable, column
        column = with_levels(column, used_levels(column))
        return replace(variable, levels=column.levels), column

    schema = frame.schema
    assert schema.response is not None and frame.response is not None  # noqa: PT018
    name, response = trimmed(schema.response, frame.response)
    variables, columns = zip(*map(trimmed, schema.predictors, frame.predictors), strict=True)
    schema = replace(schema, response=name, predictors=variables)
    return replace(frame, schema=schema, response=response, predictors=list(columns))
