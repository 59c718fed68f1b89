"""partykit's fitted tree."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from rstyle.formulas.text import Formula
from rstyle.kernels.records import Floats
from rstyle.models.conditional_trees.partition import Partition
from rstyle.models.conditional_trees.partykit.printouts import (
    fewer_digits,
    outcome_of,
    outline_lines,
)
from rstyle.models.model import Model
from rstyle.models.rows import TrainingRows
from rstyle.runtime.arguments import lone_item, one_flag, one_integer
from rstyle.runtime.saving import State
from rstyle.values.bracket.members import RecordMembers


@dataclass(eq=False, repr=False, kw_only=True)
class Party(Model, kind="partykit::ctree"):
    """A tree from partykit's `ctree`, or from `as_party`.

    As in R, its `length` and `names` are those of its nodes, and ``fit.rloc[3]`` is the tree that
    starts at the third.

    Attributes:
        formula: The formula, with any dot written out.
        first: The number of its root, which is above 1 in such a part of a tree.

    Examples:
        >>> names(as_party(rpart("Species ~ .", data("iris"))).rloc[3])
        [1] "3" "4" "5"
    """

    PREDICTS_INCOMPLETE_ROWS = True
    FIELDS = ("fitted",)

    partition: Partition
    rows: TrainingRows
    formula: str
    first: int = 1

    def __str__(self) -> str:
        return self.to_text()

    def to_text(
        self, digits: int | None = None, *, header: bool = True, footer: bool = True
    ) -> str:
        """What `print` shows, with the options of R's.

        Args:
            digits: The decimals of a leaf's mean; by default 3.
            header: Whether to show the formula.
            footer: Whether to count the nodes.
        """
        given = fewer_digits(4) if digits is None else digits
        decimals = one_integer(given, "digits", at_least=0, at_most=20)
        lines = outline_lines(self.partition, self.schema, self.levels, self.first, decimals)
        leaves = len(self.partition.tree.leaves())
        if one_flag(header, "header"):
            lines.insert(0, f"\nModel formula:\n{Formula(self.formula)}\n\nFitted party:")
        if one_flag(footer, "footer"):
            width = len(str(leaves))
            lines.append(f"\nNumber of inner nodes:    {leaves - 1:{width}}")
            lines.append(f"Number of terminal nodes: {leaves}")
        return "\n".join(lines)

    @property
    def r_classes(self) -> tuple[str, ...]:
        return ("constparty", "party")

    @property
    def levels(self) -> tuple[str, ...]:
        """The classes, of which regression has none."""
        return self.classes.levels if self.classes else ()

    @cached_property
    def leaf_predictions(self) -> Floats:
        """By node: a leaf's mean, or the code of its class."""
        if self.classes:
            return np.asarray(self.partition.leaf_values.argmax(axis=1), np.float64)
        means, leaves = np.zeros(len(self.partition.tree.nodes)), self.partition.tree.leaves()
        means[leaves] = [outcome_of(self.partition, leaf).value for leaf in leaves.tolist()]
        return means

    @property
    def fitted(self) -> pd.DataFrame:
        """Each training row's leaf, weight and response."""
        partition = self.partition
        response: Any = partition.y
        if self.classes:
            codes = np.nan_to_num(partition.y, nan=-1).astype(np.int64)
            response = self.classes.predictions(codes, self.rows.index, named=False).array
        leaves = partition.where.astype(np.int64) + self.first
        columns = {"(fitted)": leaves, "(weights)": partition.weights, "(response)": response}
        if partition.tree.is_from_rpart and (partition.weights == 1).all():
            del columns["(weights)"]
        return pd.DataFrame(columns, pd.RangeIndex(1, len(leaves) + 1))

    def field_names(self) -> tuple[str, ...]:
        return tuple(str(self.first + node) for node in range(len(self.partition.tree.nodes)))

    def field(self, name: str) -> Any:
        return self.below(int(name) - self.first) if name.isdecimal() else super().field(name)

    @property
    def rloc(self) -> "_Subtrees":
        return _Subtrees(self)

    @property
    def r(self) -> "_Members":
        return _Members(self)

    def below(self, node: int) -> Self:
        """The tree that starts at a `node`, counted from 0."""
        partition, rows = self.partition, self.partition.rows_of(node)
        part = replace(
            partition,
            tree=partition.tree.below(node),
            where=partition.where[rows] - np.uint32(node),
            y=partition.y[rows],
            weights=partition.weights[rows],
        )
        labels = TrainingRows(self.rows.index[rows], np.empty(0, np.intp), None, "na_pass")
        return replace(self, partition=part, rows=labels, first=self.first + node)

    def to_state(self) -> State:
        own = {"partition": self.partition.to_state(), "rows": self.rows.to_state()}
        return super().to_state() | own | {"formula": self.formula, "first": self.first}

    @classmethod
    def from_state(cls, state: State) -> Self:
        return cls(
            **cls.shared_from(state),
            partition=Partition.from_state(state["partition"]),
            rows=TrainingRows.from_state(state["rows"]),
            formula=state["formula"],
            first=state["first"],
        )


class _Members(RecordMembers):
    """R's double bracket, like the single one, takes a node."""

    def __getitem__(self, key: Any) -> Any:
        is_field = isinstance(key, str) and not key.isdecimal()
        return super().__getitem__(key) if is_field else self._target.rloc[key]


@dataclass(frozen=True)
class _Subtrees:
    _fit: Party

    def __getitem__(self, key: object) -> Party:
        names = self._fit.field_names()
        if (name := lone_item(key)) in names:
            return self._fit.below(names.index(name))
        return self._fit.below(one_integer(key, "the node", at_least=1, at_most=len(names)) - 1)
