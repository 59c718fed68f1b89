"""A finished tree as arrays, and cutting it back."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.kernels.records import Floats, Integers, Records, Rows, Sides


class Tree(NamedTuple):
    """The nodes depth first, their splits, and the leaf of each training row.

    The fields are those of `rstyle.models.trees.kernels.records.Sapling`.
    """

    nodes: Records
    splits: Records
    directions: Sides
    class_weights: Floats
    where: Rows

    def is_split(self) -> NDArray[np.bool_]:
        """Which nodes are not leaves."""
        split: NDArray[np.bool_] = self.nodes["right"] > 0
        return split

    def primaries(self) -> Records:
        """The primary split of each node that has one."""
        return self.splits.take(self.nodes["first_split"][self.is_split()])

    def split_counts(self) -> Integers:
        """How many splits each node lists: its primary, its competitors and its surrogates."""
        counts: Integers = self.is_split() + self.nodes["competitors"] + self.nodes["surrogates"]
        return counts


def cut_back(tree: Tree, stays_split: NDArray[np.bool_]) -> Tree:
    """The tree with only these nodes still split. They must include their own ancestors."""
    is_split = tree.is_split()
    stays_split = stays_split & is_split
    if np.count_nonzero(stays_split) == np.count_nonzero(is_split):
        return tree
    kept = stays_split[tree.nodes["parent"]]
    kept[0] = True
    # Depth first, the last node kept before a dropped one is the ancestor that became a leaf.
    position = kept.cumsum() - 1
    counts = tree.split_counts()
    splits = tree.splits.compress(stays_split.repeat(counts))

    nodes, still = tree.nodes.compress(kept), stays_split[kept]
    nodes["parent"] = position[nodes["parent"]]
    nodes["right"] = position[nodes["right"]] * still
    nodes["competitors"] *= still
    nodes["surrogates"] *= still
    counts = counts[kept] * still
    nodes["first_split"] = counts.cumsum() - counts
    where = position.astype(np.uint32).take(tree.where)
    return Tree(nodes, splits, tree.directions, tree.class_weights[kept], where)
