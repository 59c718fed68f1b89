"""party's fitted tree, and its nodes."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from rstyle.formatting.printable import Printable
from rstyle.kernels.records import LEFT, NOWHERE
from rstyle.models.conditional_trees.partition import Partition
from rstyle.models.conditional_trees.party.printouts import outline_text, tree_text
from rstyle.models.model import Model
from rstyle.models.rows import TrainingRows
from rstyle.runtime.saving import State
from rstyle.values.arrays import Vector
from rstyle.values.lists import List, list_of
from rstyle.values.records import Record, Slotted


@dataclass(eq=False, repr=False, kw_only=True)
class BinaryTree(Model, Slotted, kind="ctree"):
    """A tree from party's `ctree`. Its properties are the slots of R's.

    Examples:
        >>> ctree("Species ~ .", data("iris")).tree.psplit.variableName
        'Petal.Length'
    """

    PREDICTS_INCOMPLETE_ROWS = True
    FIELDS = ("tree", "where", "weights")
    R_PACKAGE = "party"

    partition: Partition
    rows: TrainingRows

    def __str__(self) -> str:
        return tree_text(self.partition, self.schema)

    @property
    def r_classes(self) -> tuple[str, ...]:
        return ("BinaryTree",)

    @property
    def tree(self) -> "TreeNode":
        """The root."""
        return TreeNode(self, 0)

    @property
    def where(self) -> Vector:
        """The number of each training row's leaf, or 0 if the row has no weight."""
        return Vector((self.partition.where.astype(np.int64) + 1) * (self.partition.weights > 0))

    @property
    def weights(self) -> Vector:
        """Each training row's weight."""
        return Vector(self.partition.weights)

    def to_state(self) -> State:
        own = {"partition": self.partition.to_state(), "rows": self.rows.to_state()}
        return super().to_state() | own

    @classmethod
    def from_state(cls, state: State) -> Self:
        return cls(
            **cls.shared_from(state),
            partition=Partition.from_state(state["partition"]),
            rows=TrainingRows.from_state(state["rows"]),
        )


@dataclass(frozen=True, repr=False)
class PrimarySplit(Record):
    """A node's split.

    Attributes:
        variableID: The predictor's position, from 1.
        ordered: Whether it is cut, and not divided by level.
        splitpoint: The largest value on the left, or for each level whether it goes left.
    """

    FIELDS = ("variableID", "ordered", "splitpoint", "variableName")

    variableID: int
    ordered: bool
    splitpoint: Vector
    variableName: str


@dataclass(frozen=True, repr=False)
class TreeNode(Record, Printable):
    """A node of a tree of party, as `nodes` gives it. It prints with all below it."""

    FIELDS = ("nodeID", "weights", "criterion", "terminal", "psplit", "prediction", "left", "right")

    _fit: BinaryTree
    _at: int

    def __str__(self) -> str:
        return outline_text(self._fit.partition, self._fit.schema, self._at)

    @property
    def r_classes(self) -> tuple[str, ...]:
        return ("TerminalNode" if self.terminal else "SplittingNode",)

    @property
    def nodeID(self) -> int:
        """Its number."""
        return self._at + 1

    @property
    def weights(self) -> Vector:
        """Each training row's weight in it."""
        partition = self._fit.partition
        rows, weights = partition.rows_of(self._at), np.zeros(len(partition.y))
        weights[rows] = partition.weights[rows]
        return Vector(weights)

    @property
    def criterion(self) -> List:
        """Each predictor's `statistic` and `criterion`, and the `maxcriterion`."""
        tree, names = self._fit.partition.tree, self._fit.schema.names
        criteria = tree.criteria[self._at]
        return list_of(
            {
                "statistic": Vector(tree.statistics[self._at], names),
                "criterion": Vector(criteria, names),
                "maxcriterion": float(criteria.max()),
            }
        )

    @property
    def terminal(self) -> bool:
        """Whether it is a leaf."""
        return not self._right

    @property
    def psplit(self) -> PrimarySplit | None:
        """Its split."""
        if self.terminal:
            return None
        tree = self._fit.partition.tree
        position, cut, lower, offset = tree.splits[tree.nodes["first_split"][self._at]].tolist()
        variable = self._fit.schema.predictors[position]
        point = Vector([math.nextafter(cut, -math.inf)])
        if lower == NOWHERE:
            sides = tree.directions[offset : offset + len(variable.levels)]
            point = Vector((sides == LEFT).astype(np.int64))
        if variable.levels:
            point.attributes = {"levels": Vector(variable.levels)}
        return PrimarySplit(position + 1, lower != NOWHERE, point, variable.name)

    @property
    def prediction(self) -> Vector:
        """Its mean, or its classes' shares."""
        return Vector(self._fit.partition.values_of(self._at))

    @property
    def left(self) -> "TreeNode | None":
        """Its left child."""
        return None if self.terminal else TreeNode(self._fit, self._at + 1)

    @property
    def right(self) -> "TreeNode | None":
        """Its right child."""
        return None if self.terminal else TreeNode(self._fit, self._right)

    @property
    def _right(self) -> int:
        return int(self._fit.partition.tree.nodes["right"][self._at])
