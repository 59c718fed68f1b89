"""Cuts a tree back: at a complexity, by the X-SE rule, or at chosen nodes."""

import numpy as np

from rstyle.declarations import declare
from rstyle.models.trees.engine.fitting import CP, XERROR, XSTD, Fit, prune_fit
from rstyle.models.trees.engine.tree import cut_back
from rstyle.models.trees.model import Rpart, require_tree
from rstyle.runtime.arguments import one_flag, one_number
from rstyle.runtime.warnings import warn
from rstyle.values.convert import numbers_of


@declare("rpart", ignores_others=True)
def prune(tree: Rpart, cp: float, *ignored: object) -> Rpart:
    """The `tree` without the splits whose complexity is at most `cp`.

    As in R, further arguments are `ignored`, such as the "CP" that many lessons add.

    Examples:
        >>> fit = rpart("Kyphosis ~ .", data("kyphosis"))
        >>> nrow(fit.frame), nrow(prune(fit, cp=0.05).frame)
        (9, 3)
    """
    fit = prune_fit(require_tree(tree, "prune").fit, one_number(cp, "cp", finite=False))
    return tree if fit is tree.fit else tree.cut_to(fit)


@declare("rpart", ignores_others=True)
def prune_rpart(tree: Rpart, cp: float) -> Rpart:
    """The same as `prune`: the `tree` without the splits whose complexity is at most `cp`.

    Examples:
        >>> nrow(prune_rpart(rpart("Species ~ .", data("iris")), cp=0.45).frame)
        3
    """
    return prune(require_tree(tree, "prune_rpart"), cp)


@declare("DMwR2", also_in=("DMwR",))
def rt_prune(tree: Rpart, se: float = 1, verbose: bool = True) -> Rpart:
    """The smallest subtree whose cross-validated error is near enough to the least.

    Args:
        tree: A cross-validated tree.
        se: How many standard errors above the least error to accept.
        verbose: Whether to warn if the largest tree has the least error, as a larger may do better.

    Examples:
        >>> set_seed(1)
        >>> nrow(rt_prune(rpart("Kyphosis ~ .", data("kyphosis"))).frame)
        1
    """
    table = require_tree(tree, "rt_prune").fit.table
    se = one_number(se, "se", at_least=0)
    if table.shape[1] <= XERROR:
        warn("the tree was not cross-validated, so it is left unpruned: give xval 2 or more folds")
        return tree
    best = table[least := table[:, XERROR].argmin()]
    if one_flag(verbose, "verbose") and least == len(table) - 1:
        warn("the largest tree has the least cross-validated error: grow a larger, with a lower cp")
    # Rounding can make the variance of equal errors negative, and so their xstd NaN.
    acceptable = table[:, XERROR] <= best[XERROR] + se * np.nan_to_num(best[XSTD])
    return prune(tree, table[acceptable.argmax(), CP] + 1e-9) if acceptable.any() else tree


@declare("rpart")
def snip_rpart(x: Rpart, toss: object) -> Rpart:
    """The tree `x` with the nodes numbered `toss` made into leaves.

    As in R, `cptable` and `variable_importance` stay those of the whole tree.

    Examples:
        >>> list(snip_rpart(rpart("Kyphosis ~ .", data("kyphosis")), 5).frame.index)
        [1, 2, 4, 5, 3]
    """
    tree = require_tree(x, "snip_rpart").tree
    stays_split = np.ones(len(tree.nodes), bool)
    stays_split[positions_of_nodes(x, toss, "toss")] = False
    for _ in range(x.settings["maxdepth"]):
        stays_split &= stays_split[tree.nodes["parent"]]
    fit = Fit(cut_back(tree, stays_split), x.fit.table)
    return x.cut_to(fit, x.importance)


def positions_of_nodes(tree: Rpart, numbers: object, name: str) -> list[int]:
    """Where the nodes with these numbers are in the frame. Unknown ones get a warning."""
    position = {number: at for at, number in enumerate(tree.tree.nodes["number"].tolist())}
    wanted = numbers_of(numbers, name).tolist()
    if unknown := [f"{number:.15g}" for number in wanted if number not in position]:
        warn(f"{name}: the tree has no node {', '.join(unknown[:10])}")
    return [position[number] for number in wanted if number in position]
