"""Splits in the user's terms, for printouts and pictures."""

import math
from typing import NamedTuple

import numpy as np

from rstyle.formulas.schema import Schema, Variable
from rstyle.kernels.records import LEFT, RIGHT, Records
from rstyle.models.trees.engine.tree import Tree

_SECONDS_A_DAY = 86_400


class Split(NamedTuple):
    """A split of one predictor, at a cut or by level.

    Attributes:
        variable: The predictor, with its name and levels.
        cut: For a number, the least value of the upper side. None for a factor, ordered or not.
        lower_goes_left: For a number, whether the values below the cut go left.
        sides: For a factor, the side of each level: -1 left, 1 right, 0 if the node had none.
        date: The cut as a date, if it is to be shown so.
    """

    variable: Variable
    cut: float | None
    lower_goes_left: bool
    sides: tuple[int, ...]
    date: str | None = None

    @property
    def left_levels(self) -> list[str]:
        """The levels that go left."""
        return self._levels(LEFT)

    @property
    def right_levels(self) -> list[str]:
        """The levels that go right."""
        return self._levels(RIGHT)

    def dated(self, whole_days: bool) -> "Split":
        """With its `date`, if it cuts dates: the upper side's first day, or else a time."""
        if self.variable.kind != "date" or self.cut is None:
            return self
        if whole_days:
            return self._replace(date=str(np.datetime64(math.ceil(self.cut), "D")))
        moment = np.datetime64(round(self.cut * _SECONDS_A_DAY), "s")
        return self._replace(date=str(moment).replace("T", " "))

    def _levels(self, wanted: int) -> list[str]:
        pairs = zip(self.variable.levels, self.sides, strict=True)
        return [level for level, side in pairs if side == wanted]


def describe_splits(tree: Tree, splits: Records, schema: Schema) -> list[Split]:
    """Some of the tree's splits, as `Split`s."""
    described = []
    columns = (splits[name].tolist() for name in ("variable", "cut", "lower", "offset"))
    for position, cut, lower, offset in zip(*columns, strict=True):
        variable = schema.predictors[position]
        if variable.kind != "factor":
            described.append(Split(variable, cut, lower == LEFT, ()))
            continue
        count = len(variable.levels)
        if variable.ordered:
            sides = np.where(np.arange(1, count + 1) < cut, lower, -lower)
        else:
            sides = tree.directions[offset : offset + count]
        described.append(Split(variable, None, False, tuple(sides.tolist())))
    return described
