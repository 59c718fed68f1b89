"""A tree with its training response: what the models of both packages predict and print from."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from rstyle.formulas.schema import Schema
from rstyle.kernels.records import Floats, Integers, Rows
from rstyle.models.conditional_trees.engine.tree import NO_SURROGATES, NODE, SPLIT, Descent, Tree
from rstyle.models.trees.preparing import as_floats
from rstyle.models.trees.saving import columns_of, records_from
from rstyle.runtime.jit import read_only
from rstyle.runtime.saving import State
from rstyle.values.numerics.sorting import group_order


@dataclass(frozen=True, eq=False)
class Partition:
    """The training rows, divided among the leaves.

    Attributes:
        where: Each row's leaf.
        y: Its response: a number, or the code of a class, or NaN.
        classes: Their number, or 0 in regression.
        wants_surrogates: Whether a row that a split cannot place is refused.
    """

    tree: Tree
    where: Rows
    y: Floats
    weights: Floats
    classes: int
    wants_surrogates: bool = False

    def rows_of(self, node: int) -> Integers:
        """The rows below a node, in order."""
        order, starts = self._by_leaf
        return np.sort(order[starts[node] : starts[self.tree.end_of(node)]])

    @cached_property
    def _by_leaf(self) -> tuple[Integers, Integers]:
        count = len(self.tree.nodes)
        order = group_order(self.where, count)
        return order, self.where.take(order).searchsorted(np.arange(count + 1))

    @cached_property
    def leaf_weights(self) -> Floats:
        """The weight of the rows that end in each node."""
        return np.asarray(np.bincount(self.where, self.weights, len(self.tree.nodes)), np.float64)

    @cached_property
    def leaf_values(self) -> Floats:
        """A row for each node, which for a leaf holds its mean or its classes' shares."""
        return self._averages(self.where, len(self.tree.nodes), self.y, self.weights)

    def values_of(self, node: int) -> Floats:
        """The mean, or the classes' shares, of any node."""
        rows = self.rows_of(node)
        one_group = np.zeros(len(rows), np.uint32)
        return self._averages(one_group, 1, self.y[rows], self.weights[rows]).ravel()

    def _averages(self, groups: Rows, count: int, y: Floats, weights: Floats) -> Floats:
        weights, y = np.where(np.isnan(y), 0, weights), np.nan_to_num(y)
        if self.classes:
            cells = groups.astype(np.int64) * self.classes + y.astype(np.int64)
            sums = np.bincount(cells, weights, count * self.classes)
        else:
            sums = np.bincount(groups, weights * y, count)
        with np.errstate(invalid="ignore"):
            return sums.reshape(count, -1) / np.bincount(groups, weights, count)[:, None]

    def descent(self, schema: Schema, newdata: object) -> tuple[Descent, pd.Index]:
        """New rows, ready to go down the tree, and their labels."""
        columns, index = schema.encode(newdata)
        floats: dict[int, Floats] = {}

        def column(at: int) -> Floats:
            if at not in floats:
                floats[at] = read_only(as_floats(schema.predictors[at], columns[at]), np.float64)
            return floats[at]

        descent = Descent(self.tree, column, len(columns), len(index))
        if self.wants_surrogates and len(descent.until_stuck()[1]):
            raise ValueError(NO_SURROGATES)
        return descent, index

    def to_state(self) -> State:
        """Plain data, for a saved model."""
        records = {"nodes": columns_of(self.tree.nodes), "splits": columns_of(self.tree.splits)}
        own = {name: getattr(self, name) for name in self.__dataclass_fields__}
        return own | {"tree": self.tree._asdict() | records}

    @classmethod
    def from_state(cls, state: State) -> Self:
        """The partition that `to_state` described."""
        saved = state["tree"]
        tree = Tree(**saved)._replace(
            nodes=records_from(saved["nodes"], NODE),
            splits=records_from(saved["splits"], SPLIT),
            directions=np.array(saved["directions"]),
        )
        fields: State = state | {"tree": tree}
        return cls(**fields)
