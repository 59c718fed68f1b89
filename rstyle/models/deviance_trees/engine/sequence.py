"""The nested subtrees of cost-complexity pruning, and their costs in any rows."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.kernels.records import Floats, Integers, Rows
from rstyle.models.deviance_trees.kernels.branches import add_branches
from rstyle.models.trees.engine.tree import Tree
from rstyle.values.numerics import libm

_ALIKE = 1e-4  # Links that are this close in strength are cut in one step.


class Measure(NamedTuple):
    """What a node costs: its misclassified weight, or else its deviance.

    In new rows, `eps` stands for a probability of 0.
    """

    misclass: bool = False
    eps: float = 1e-3


class Sequence(NamedTuple):
    """A tree's subtrees, by step, from the whole tree to its root.

    Attributes:
        closes: By node, the first step at which it is not split.
        k: By step, the strength of the links that it cut.
        sizes: By step, the leaves.
        costs: By step, the cost in the training rows.
    """

    closes: Integers
    k: Floats
    sizes: Integers
    costs: Floats

    def steps_at(self, k: Floats) -> Integers:
        """For each of these strengths, the last step whose own is at most it."""
        least_ahead = np.minimum.accumulate(self.k[::-1])[::-1]
        return least_ahead.searchsorted(k, "right") - 1


def misclassified(tree: Tree) -> Floats:
    """By node, the weight outside its class."""
    counts, classes = tree.class_weights, tree.nodes["value"]
    wrong: Floats = (counts * (np.arange(counts.shape[1]) != classes[:, None])).sum(axis=1)
    return wrong


def probabilities(tree: Tree) -> Floats:
    """By node, each class's share."""
    shares: Floats = tree.class_weights / tree.nodes["weight"][:, None]
    return shares


def sequence_of(tree: Tree, measure: Measure) -> Sequence:
    """Cut the weakest links, step by step."""
    own = misclassified(tree) if measure.misclass else tree.nodes["risk"].copy()
    right, is_split = tree.nodes["right"].copy(), tree.is_split()
    parents, is_root = tree.nodes["parent"].copy(), np.arange(len(own)) == 0
    ones, zeros = np.ones(len(own)), np.zeros(len(own))
    # Depth first, a branch with n leaves takes 2 n - 1 places.
    ends = np.arange(len(own)) + 2 * _totals(right, is_split, ones, zeros).astype(np.int64) - 1
    closes, steps, k = np.zeros(len(own), np.int64), [], -np.inf
    while True:
        costs, leaves = _totals(right, is_split, own, zeros), _totals(right, is_split, ones, zeros)
        # R reports the leaves' costs added from left to right, which rounds unlike `costs[0]`.
        is_leaf = ~is_split & (is_split[parents] | is_root)
        steps.append((k, leaves[0], own[is_leaf].cumsum()[-1]))
        if not is_split[0]:
            strengths, sizes, totals = np.array(steps).T
            return Sequence(closes, strengths, sizes.astype(np.int64), totals)
        closes += is_split
        forks = is_split.nonzero()[0]
        strengths = (own[forks] - costs[forks]) / (leaves[forks] - 1)
        k = strengths.min()
        for at in forks[abs(strengths - k) < _ALIKE * (1 + abs(k))].tolist():
            is_split[at : ends[at]] = False


def costs_in(
    tree: Tree, sequence: Sequence, steps: Integers, where: Rows, y: Floats, measure: Measure
) -> Floats:
    """The cost, at each of these steps, of rows with the response `y` that end at `where`."""
    nodes, at = tree.nodes, where.astype(np.intp)
    values, parents, right = (nodes[name].copy() for name in ("value", "parent", "right"))
    shares = probabilities(tree)
    surprises = -2 * libm.log(np.where(shares > 0, shares, measure.eps))
    own, staying = np.zeros(len(nodes)), None
    while len(at):  # Each row climbs to the root.
        if measure.misclass:
            costs = y != values[at]
        else:
            costs = surprises[at, y.astype(np.intp)] if shares.size else (y - values[at]) ** 2
        own += np.bincount(at, costs, len(nodes))
        staying = own.copy() if staying is None else staying
        y, at = y[at > 0], parents[at[at > 0]]
    staying = own if staying is None else staying
    return np.array([_totals(right, sequence.closes > step, own, staying)[0] for step in steps])


def _totals(right: Integers, is_split: NDArray[np.bool_], own: Floats, staying: Floats) -> Floats:
    totals = np.empty(len(own))
    add_branches(right, is_split, own, staying, totals)
    return totals
