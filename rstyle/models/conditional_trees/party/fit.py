"""party's `ctree` and `ctree_control`."""

import math
from typing import Any

from rstyle.declarations import declare
from rstyle.formulas.terms import formula_text
from rstyle.formulas.variables import evaluation_of
from rstyle.language.deparsing import deparse
from rstyle.models.conditional_trees.control import checked_testtype, require_quadratic, rules_of
from rstyle.models.conditional_trees.engine.problem import Rules
from rstyle.models.conditional_trees.partition import Partition
from rstyle.models.conditional_trees.party.model import BinaryTree
from rstyle.models.conditional_trees.preparing import frame_of, grown, problem_of, response_of
from rstyle.models.rows import TrainingRows
from rstyle.runtime.arguments import one_flag, one_integer, one_number, shown
from rstyle.runtime.warnings import differs_from_r


@declare("party", "ctree_control")
def ctree_control(
    teststat: str = "quad",
    testtype: str = "Bonferroni",
    mincriterion: float = 0.95,
    minsplit: float = 20,
    minbucket: float = 7,
    stump: bool = False,
    nresample: int = 9999,
    maxsurrogate: int = 0,
    mtry: int = 0,
    savesplitstats: bool = True,
    maxdepth: int = 0,
    remove_weights: bool = False,
) -> Rules:
    """The settings of party's `ctree`.

    Args:
        teststat: Only ``"quad"``, the quadratic form.
        testtype: What the criterion is: 1 - p, with p adjusted for the number of predictors
            (``"Bonferroni"``) or not (``"Univariate"``), or the ``"Teststatistic"`` itself.
        mincriterion: What the criterion must exceed for a split.
        minsplit: The least weight of a node that is split.
        minbucket: The least weight of a leaf.
        stump: Whether to split only the root.
        nresample: Changes nothing, since no test here resamples.
        maxsurrogate: There are no surrogate splits. Above 0, a row that would need one is refused.
        mtry: How many predictors each node draws at random, or 0 for all.
        savesplitstats: Changes nothing.
        maxdepth: The most splits from the root to a leaf, or 0 for any number.
        remove_weights: Changes nothing.

    Examples:
        >>> fit = ctree("Species ~ .", data("iris"), controls=ctree_control(maxdepth=2))
        >>> unique(where(fit))
        [1] 2 4 5
    """
    require_quadratic(teststat, "teststat")
    depth = one_integer(maxdepth, "maxdepth", at_least=0) or math.inf
    return Rules(
        package="party",
        testtype=checked_testtype(testtype),
        mincriterion=one_number(mincriterion, "mincriterion", at_least=0),
        minsplit=one_number(minsplit, "minsplit", at_least=0),
        minbucket=one_number(minbucket, "minbucket", at_least=0),
        maxdepth=1 if one_flag(stump, "stump") else depth,
        mtry=one_integer(mtry, "mtry", at_least=0) or None,
        surrogates=one_integer(maxsurrogate, "maxsurrogate", at_least=0) > 0,
    )


@declare(
    "party",
    random=True,
    among_columns=("subset", "weights"),
    forwards=lambda: [ctree_control],
    lacks=("xtrafo", "ytrafo", "scores"),
)
def ctree(
    formula: str,
    data: object = None,
    subset: object = None,
    weights: object = None,
    controls: Rules | None = None,
    **settings: Any,
) -> BinaryTree:
    """Grow a tree that splits only where a test finds that a predictor matters, as party does.

    Args:
        formula: Such as ``"Species ~ ."``. A factor or text response is classified.
        data: A DataFrame. Predictors may be numbers, factors, text, True/False or dates, and may
            have missing values.
        subset: The rows to use, as `.rloc` takes them.
        weights: How many times each row counts, or the name of such a column.
        controls: A result of `ctree_control`.
        **settings: Or else that function's arguments.

    Examples:
        >>> print(nodes(ctree("Species ~ .", data("iris"), maxdepth=1), 1)[0])
        1) Petal.Length <= 1.9; criterion = 1, statistic = 140.264
          2)*  weights = 50
        1) Petal.Length > 1.9
          3)*  weights = 100
    """
    rules = rules_of(controls, settings, ctree, ctree_control)
    frame = frame_of(formula, data, subset, weights, "na_pass")
    if frame.response and (missing := frame.response.missing()).any():
        raise ValueError(
            f"the response is missing in row {frame.index[missing.argmax()]}: party's ctree needs "
            "it in every row, so leave those rows out"
        )
    problem, classes = problem_of(frame)
    if weights is not None and (problem.weights % 1).any():
        raise ValueError("weights must be whole numbers in party's ctree; partykit's takes any")
    if "-" in formula_text(formula) and (removed := evaluation_of(formula, data)[0].removed):
        differs_from_r(
            f"the formula leaves out {shown(list(map(deparse, removed)))}, which party's ctree in "
            "R uses all the same"
        )
    tree, where = grown(problem, rules, frame.schema)
    count = len(classes.levels) if classes else 0
    return BinaryTree(
        partition=Partition(
            tree, where, response_of(frame), problem.weights, count, rules.surrogates
        ),
        rows=TrainingRows.of(frame),
        schema=frame.schema,
        classes=classes,
        call=None,
    )
