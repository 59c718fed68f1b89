"""Cuts a tree back, and cross-validates how far to cut it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from rstyle.declarations import declare
from rstyle.formulas.evaluation import evaluate
from rstyle.kernels.records import Floats, Integers
from rstyle.language.calls import argument_text
from rstyle.models.descent import find_leaves
from rstyle.models.deviance_trees.engine.growth import THREADED_CELLS, Problem, Rules, grow
from rstyle.models.deviance_trees.engine.sequence import Measure, costs_in, sequence_of
from rstyle.models.deviance_trees.model import DevianceTree, require_tree
from rstyle.models.deviance_trees.prediction import nodes_of
from rstyle.models.deviance_trees.printouts import snip_call
from rstyle.models.trees.engine.tree import cut_back
from rstyle.runtime.arguments import match_arg, one_integer, one_number, shown
from rstyle.runtime.jobs import Job, run_jobs
from rstyle.runtime.warnings import RWarning, warn
from rstyle.streams.sampling import with_replacement
from rstyle.values.arrays import Vector
from rstyle.values.convert import numbers_of
from rstyle.values.lists import ClassedList

_FACTS: dict[str, Any] = {"quotes": True, "lacks": ("nwts", "loss")}


class TreeSequence(ClassedList):
    """Nested subtrees: the `size`, the cost `dev` and the `k` of each, and the `method`."""

    r_classes = ("prune", "tree.sequence")


@declare("tree", **_FACTS)
def prune_tree(
    tree: DevianceTree,
    k: object = None,
    best: int | None = None,
    newdata: object = None,
    *,
    method: str = "deviance",
    eps: float = 1e-3,
) -> DevianceTree | TreeSequence:
    """A subtree, or the sequence of subtrees that cost-complexity pruning gives.

    Args:
        tree: A model from `tree`.
        k: The cost of a leaf. One number gives the best subtree for it, and several a sequence.
        best: Gives the smallest subtree in the sequence that has at least so many leaves.
        newdata: Rows in which to measure a sequence's costs, in place of the training rows.
        method: What a subtree costs: its ``"deviance"``, or its errors, ``"misclass"``.
        eps: What stands for a probability of 0 in the deviance of `newdata`.

    Returns:
        A tree, or a list of each subtree's `size`, its cost `dev` and its `k`, which `plot` draws.

    Examples:
        >>> fit = tree("Species ~ .", data("iris"))
        >>> rprint(prune_tree(fit).r.size)
        [1] 6 5 4 3 2 1
        >>> nrow(prune_tree(fit, best=3).frame)
        5
    """
    return _pruned("prune_tree", tree, k, best, newdata, method, eps)


@declare("tree", **_FACTS)
def prune_misclass(
    tree: DevianceTree,
    k: object = None,
    best: int | None = None,
    newdata: object = None,
    *,
    eps: float = 1e-3,
) -> DevianceTree | TreeSequence:
    """`prune_tree` by the number of errors, with its `tree`, `k`, `best`, `newdata` and `eps`.

    Examples:
        >>> rprint(prune_misclass(tree("Species ~ .", data("iris"))).r.dev)
        [1]   4   4   6  50 100
    """
    return _pruned("prune_misclass", tree, k, best, newdata, "misclass", eps)


@declare("tree", quotes=True)
def snip_tree(tree: DevianceTree, nodes: object) -> DevianceTree:
    """The `tree` with the nodes whose numbers are `nodes` made into leaves.

    Examples:
        >>> list(snip_tree(tree("Species ~ .", data("iris")), c(6, 7)).frame.index)
        [1, 2, 3, 6, 7]
    """
    numbers = require_tree(tree, "snip_tree").tree.nodes["number"].tolist()
    wanted = numbers_of(nodes, "nodes").tolist()
    if unknown := [f"{number:.15g}" for number in wanted if number not in numbers]:
        warn(f"nodes: the tree has no node {', '.join(unknown[:10])}")
    return _snipped("snip_tree", tree, [numbers.index(each) for each in wanted if each in numbers])


@declare("tree", random=True, lacks=("loss",))
def cv_tree(
    object: DevianceTree,
    rand: object = None,
    FUN: Callable[..., Any] | str = prune_tree,
    K: int = 10,
    *,
    method: str = "deviance",
    eps: float = 1e-3,
) -> TreeSequence:
    """The sequence of `prune_tree`, with each subtree's cost `dev` found by cross-validation.

    As in R, the folds' trees are grown with the default settings, whatever the tree's were.

    Args:
        object: A model from `tree`. One that was saved must have been fitted with ``model=True``.
        rand: Each row's fold. By default each is drawn at random, so the folds are unequal.
        FUN: `prune_tree` or `prune_misclass`.
        K: The number of folds.
        method: As in `prune_tree`, like `eps`.

    Examples:
        >>> set_seed(1)
        >>> rprint(cv_tree(tree("Species ~ .", data("iris")), FUN=prune_misclass).r.size)
        [1] 6 4 3 2 1
    """
    model, name = require_tree(object, "cv_tree"), getattr(FUN, "__name__", FUN)
    pruner = name.replace(".", "_") if isinstance(name, str) else None
    if pruner not in ("prune_tree", "prune_misclass"):
        raise ValueError(f"FUN must be prune_tree or prune_misclass, not {shown(FUN)}")
    measure = _measure(model, "misclass" if pruner == "prune_misclass" else method, eps)
    if (problem := model.problem) is None:
        raise ValueError("cv_tree needs the data: fit with model=True a tree that you save")
    groups, sequence = _folds(rand, K, len(problem.y)), sequence_of(model.tree, measure)
    folds = list(dict.fromkeys(groups.tolist()))
    costs = run_jobs(
        [_held_out_costs(problem, groups, fold, sequence.k, measure) for fold in folds],
        threaded=problem.x.size > THREADED_CELLS // 4,
        label="cv_tree",
        total=len(groups) * (len(folds) - 1),
    )
    return _sequence(sequence.sizes, np.cumsum(costs, axis=0)[-1], sequence.k, measure)


def _folds(rand: object, count: object, rows: int) -> Any:
    if rand is None:
        groups: Any = with_replacement(one_integer(count, "K", at_least=2), rows)
    elif len(groups := numbers_of(rand, "rand")) != rows or np.isnan(groups).any():
        raise ValueError(f"rand must have a fold for each of the tree's {rows} rows")
    if (groups == groups[0]).all():
        raise ValueError("the rows must be in at least 2 folds")
    return groups


def _held_out_costs(
    problem: Problem, groups: Any, fold: float, k: Floats, measure: Measure
) -> Job[Floats]:
    held = np.flatnonzero(groups == fold)
    tree = yield from grow(problem, Rules(), groups != fold)
    where = find_leaves(tree, lambda at: problem.x[at, held], len(problem.x), len(held), 0)
    sequence = sequence_of(tree, measure)
    return costs_in(tree, sequence, sequence.steps_at(k), where, problem.y[held], measure)


def _pruned(
    function: str, model: Any, k: object, best: object, newdata: object, method: object, eps: object
) -> DevianceTree | TreeSequence:
    measure = _measure(require_tree(model, function), method, eps)
    sequence = sequence_of(model.tree, measure)
    strengths = sequence.k if k is None else numbers_of(k, "k")
    if not len(strengths) or np.isnan(strengths).any():
        raise ValueError("k must hold at least one number, and no missing value")
    steps = np.arange(len(strengths)) if k is None else sequence.steps_at(strengths)
    parents = model.tree.nodes["parent"]
    if best is None and (k is None or len(steps) > 1):
        costs = sequence.costs[steps]
        if newdata is not None:
            where, truths = nodes_of(model, newdata)[0], _truths(model, newdata)
            costs = costs_in(model.tree, sequence, steps, where, truths, measure)
        return _sequence(sequence.sizes[steps], costs, strengths, measure)

    step = steps[0] if best is None else _step_of_size(sequence.sizes, best)
    closes = sequence.closes
    is_reached = (closes[parents] > step) | (np.arange(len(closes)) == 0)
    tops = np.flatnonzero((closes > 0) & (closes <= step) & is_reached)
    # R's call lists them by the step that cut them, and within it by number.
    tops = tops[np.lexsort((model.tree.nodes["number"][tops], closes[tops]))]
    return _snipped(function, model, tops.tolist())


def _step_of_size(sizes: Integers, best: object) -> int:
    leaves = one_number(best, "best", at_least=1)
    if leaves > sizes[0]:
        warn("best is bigger than tree size", RWarning)
    return max(int(np.count_nonzero(sizes >= leaves)) - 1, 0)


def _measure(model: DevianceTree, method: object, eps: object) -> Measure:
    misclass = match_arg(method, ("deviance", "misclass"), "method") == "misclass"
    if misclass and model.classes is None:
        raise ValueError("pruning by misclass needs a classification tree")
    if len(model.tree.nodes) == 1:
        raise ValueError("the tree is only a root, so it cannot be pruned")
    return Measure(misclass, one_number(eps, "eps", above=0))


def _truths(model: DevianceTree, newdata: object) -> Floats:
    response = model.schema.response
    assert response is not None
    column = evaluate(response.expression, model.schema.source_of(newdata))
    if column.missing().any():
        raise ValueError(f"the response {response.name!r} of newdata has missing values")
    return response.encode(column, "newdata").astype(np.float64)


def _sequence(sizes: Integers, costs: Floats, k: Floats, measure: Measure) -> TreeSequence:
    method = "misclass" if measure.misclass else "deviance"
    members = [Vector(sizes), Vector(costs), Vector(k.copy()), method]
    return TreeSequence.of(members, ("size", "dev", "k", "method"))


def _snipped(function: str, model: DevianceTree, positions: list[int]) -> DevianceTree:
    """The model with the nodes at these positions as leaves, and with R's call of snip.tree."""
    nodes, stays_split = model.tree.nodes, model.tree.is_split()
    positions = [at for at in positions if stays_split[at]]
    if not positions:
        return model
    stays_split[positions] = False
    for _ in range(int(nodes["number"].max()).bit_length()):
        stays_split &= stays_split[nodes["parent"]]
    name = argument_text(function, ["tree"], "tree")
    call = name and snip_call(name, nodes["number"][positions].tolist())
    return replace(model, tree=cut_back(model.tree, stays_split), call=call)
