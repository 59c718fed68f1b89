"""From presorted rows to a tree and its complexity table."""

from typing import NamedTuple

import numpy as np

from rstyle.formatting.undefined import with_undefined
from rstyle.kernels.records import Floats, Integers
from rstyle.models.trees.engine.cross_validation import (
    held_out_errors,
    opening_rows,
    plan_folds,
    strands_a_row,
)
from rstyle.models.trees.engine.growth import Grower, all_rows
from rstyle.models.trees.engine.presorting import STEP, Presorted
from rstyle.models.trees.engine.problem import Control
from rstyle.models.trees.engine.tree import Tree, cut_back
from rstyle.models.trees.kernels.pruning_table import add_to_slices

CP, NSPLIT, REL_ERROR, XERROR, XSTD = range(5)  # The columns of a complexity table.


class Fit(NamedTuple):
    """A tree and its complexity table, with complexities and errors relative to the root's risk.

    `stranded` is whether a held-out row stopped short of a leaf, which R's xerror gets wrong.
    """

    tree: Tree
    table: Floats
    stranded: bool = False


def fit_tree(presorted: Presorted, control: Control, groups: Integers | None = None) -> Fit:
    """Grow the tree, and cross-validate it if `groups` gives each row's fold, counted from 0."""
    problem = presorted.problem
    grower = Grower(presorted, control, groups)
    root_risk = grower.root_risk()
    alpha = control.cp * root_risk
    folds = [] if groups is None else plan_folds(groups, problem.weights, alpha)

    main, *growths = grower.grow_all([all_rows(alpha), *folds])
    tree = Tree(*main.sapling)
    tree = cut_back(tree, tree.nodes["complexity"] > alpha)
    _lower_ordered_cuts(tree, presorted)

    table = _complexity_table(tree, alpha, 5 if folds else 3)
    stranded = False
    if folds and len(tree.nodes) > 1:
        table[:, XERROR], table[:, XSTD] = held_out_errors(presorted, folds, growths, table[:, CP])
        stranded = control.usesurrogate < 2 and any(map(strands_a_row, folds, growths))
    with np.errstate(all="ignore"):  # A constant response gives NaN, as in R.
        scale = np.float64(1) / root_risk
        tree.nodes["complexity"] *= scale
        table[:, CP] *= scale
        table[:, REL_ERROR:] *= scale
    if not root_risk:
        tree.nodes["complexity"] = with_undefined(tree.nodes["complexity"])
    return Fit(tree, with_undefined(table), stranded)


def prune_fit(fit: Fit, cp: float) -> Fit:
    """Collapse each node whose complexity is at most `cp`. If there is none, `fit` is returned."""
    tree = cut_back(fit.tree, fit.tree.nodes["complexity"] > cp)
    if tree is fit.tree:
        return fit
    table = fit.table[: np.count_nonzero(fit.table[:, CP] > cp) + 1].copy()
    table[-1, CP] = cp
    return Fit(tree, table)


def _lower_ordered_cuts(tree: Tree, presorted: Presorted) -> None:
    """Once the fitting is over, R counts an ordered factor's level at a cut as below it."""
    ordered = presorted.problem.ordered
    if ordered.any():
        cuts, on_ordered = tree.splits["cut"], ordered[tree.splits["variable"]]
        cuts[on_ordered] = np.floor(cuts[on_ordered]) + 0.5


def _complexity_table(tree: Tree, alpha: float, columns: int) -> Floats:
    nodes = tree.nodes
    complexities = nodes["complexity"]
    cps = np.unique(np.maximum(complexities, alpha))[::-1] if len(nodes) > 1 else complexities
    is_split = tree.is_split()
    opens = opening_rows(nodes, cps)
    starts = opens[nodes["parent"]]
    starts[0] = 0

    risks, amounts = np.zeros(len(cps)), nodes["risk"].copy()
    step = 1 + 50 * STEP // len(cps)
    for first in range(0, len(nodes), step):
        part = slice(first, first + step)
        add_to_slices(risks, starts[part], opens[part], amounts[part])
    table = np.zeros((len(cps), columns))
    table[:, CP], table[:, REL_ERROR] = cps, risks
    table[:, NSPLIT] = np.bincount(opens[is_split], minlength=len(cps)).cumsum()
    return table
