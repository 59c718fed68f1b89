"""`tree` and `tree_control`."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from rstyle.base import na_omit
from rstyle.declarations import declare
from rstyle.formulas.frames import model_frame
from rstyle.language.calls import call_text
from rstyle.models.deviance_trees.engine.growth import Rules, grow
from rstyle.models.deviance_trees.model import DevianceTree
from rstyle.models.deviance_trees.preparing import ordered_variables, prepare
from rstyle.models.rows import TrainingRows
from rstyle.runtime.arguments import (
    match_arg,
    one_flag,
    one_integer,
    one_number,
    picked,
    positional_names,
    shown,
)
from rstyle.runtime.jobs import run_jobs
from rstyle.runtime.warnings import warn
from rstyle.values.lists import List, list_of, plain_list

_SETTINGS = ("mincut", "minsize", "mindev")


@declare("tree", among_columns=("weights", "subset"), quotes=True, lacks=("x", "y", "wts"))
def tree(
    formula: str,
    data: object = None,
    weights: object = None,
    subset: object = None,
    na_action: object = na_omit,
    control: Mapping[str, Any] | None = None,
    method: str = "recursive.partition",
    split: str = "deviance",
    model: bool = False,
    *,
    mincut: int | None = None,
    minsize: int | None = None,
    mindev: float | None = None,
) -> DevianceTree:
    """Grow a classification or regression tree, by the splits that most lower the deviance.

    Args:
        formula: Such as ``"Species ~ ."``. A factor or text response is classified.
        data: A DataFrame.
        weights: A weight for each row, or the name of a column.
        subset: The rows to use, as `.rloc` takes them.
        na_action: `na_omit`, `na_exclude` or `na_fail`: the tree is grown on complete rows.
        control: A result of `tree_control`. It overrides the keywords below.
        method: As in R it changes nothing, so that ``method="class"`` does not classify numbers.
        split: ``"deviance"``, or for classes ``"gini"``.
        model: Whether a saved tree keeps the training rows, which `cv_tree` needs.
        mincut: This, `minsize` and `mindev` are those of `tree_control`.

    Examples:
        >>> print(tree("mpg ~ wt", data("mtcars"), mindev=0.1))
        node), split, n, deviance, yval
              * denotes terminal node
        1) root 32 1126.00 20.09
          2) wt < 2.26 6   44.55 30.07 *
          3) wt > 2.26 26  346.60 17.79
            6) wt < 3.325 10   47.02 21.18 *
            7) wt > 3.325 16  112.60 15.67 *
    """
    if method == "model.frame":
        raise ValueError('method="model.frame" is not supported')
    gini = match_arg(split, ("deviance", "gini"), "split") == "gini"
    given = {name: x for name, x in picked(locals(), _SETTINGS).items() if x is not None}
    frame = model_frame(formula, data, subset=subset, weights=weights, na_action=na_action)
    settings = tree_control(len(frame), **_merged(control, given))
    problem, classes = prepare(frame, ordered_variables(frame, formula, data))
    if gini and classes is None:
        raise ValueError('split="gini" needs a response of classes, such as a factor')
    # No side has more rows than the data, and the kernels' integers are bounded.
    fewest = min(int(settings["mincut"]), np.iinfo(np.int32).max)
    rules = Rules(fewest, int(settings["minsize"]), float(settings["mindev"]), gini)
    [grown] = run_jobs([grow(problem, rules)], label="tree", total=len(frame))
    return DevianceTree(
        call=call_text("tree", positional_names(tree)),
        schema=frame.schema,
        classes=classes,
        tree=grown,
        rows=TrainingRows.of(frame),
        truths=problem.y,
        row_weights=problem.weights,
        problem=problem,
        saves_problem=one_flag(model, "model"),
    )


@declare("tree")
def tree_control(
    nobs: int, mincut: int | None = None, minsize: int | None = None, mindev: float = 0.01
) -> List:
    """The settings of `tree`, for its `control` argument.

    Args:
        nobs: The number of rows. R needs it to reserve memory; here it changes no tree.
        mincut: The fewest rows in a leaf: 5, or half of `minsize` if that is less.
        minsize: The fewest rows in a node that is split: 10, or twice `mincut` if that is more.
        mindev: The least share of the root's deviance that a split must remove.

    Examples:
        >>> rprint(tree_control(100, minsize=5).r.mincut)
        [1] 2
    """
    rows = one_integer(nobs, "nobs", at_least=0)
    cut = None if mincut is None else one_number(mincut, "mincut", at_least=0)
    size = (
        max(10, 2 * (cut or 0)) if minsize is None else one_number(minsize, "minsize", at_least=0)
    )
    if cut is None:
        cut = min(5, size // 2)
    elif cut > size / 2:
        raise ValueError(f"mincut must be at most half of minsize, {size / 2:g}, not {cut:g}")
    size = max(size, 2)
    return list_of(
        {
            "mincut": float(max(cut, 1)),
            "minsize": float(size),
            "mindev": one_number(mindev, "mindev"),
            "nmax": float(math.ceil(4 * rows / (size - 1))),
            "nobs": float(rows),
        }
    )


def _merged(control: object, keywords: dict[str, Any]) -> dict[str, Any]:
    if control is None:
        return keywords
    if not (isinstance(given := plain_list(control), Mapping) and {*_SETTINGS} <= given.keys()):
        raise TypeError(f"control must come from tree_control(), not {shown(control)}")
    if ignored := [f"{name}=" for name, value in keywords.items() if value != given[name]]:
        warn(f"control= overrides {' and '.join(ignored)}, as in R: give all settings in one place")
    return picked(given, _SETTINGS)
