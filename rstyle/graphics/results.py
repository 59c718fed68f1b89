"""What a picture returns where R's returns numbers: those, with the attributes of the Axes too."""

from __future__ import annotations

from typing import Any, Self

from rstyle.graphics.pages import Axes
from rstyle.language import tree
from rstyle.values.arrays import Matrix, Table, Vector
from rstyle.values.lists import List


def only_computes(call: tree.Call) -> bool:
    """Whether a call in R has ``plot = FALSE``, with which R prints a picture's numbers."""
    values = (each.value for each in call.arguments if each.name == "plot")
    return any(isinstance(value, tree.Name) and value.name in ("F", "FALSE") for value in values)


class Drawn:
    """A value that R returns without printing it, and that stands in for its picture's Axes."""

    def on(self, ax: Axes) -> Self:
        """Tie it to its Axes."""
        self.drawn_on = ax
        return self

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("_") and hasattr(ax := vars(self).get("drawn_on"), name):
            return getattr(ax, name)
        return super().__getattribute__(name)


class DrawnList(Drawn, List):
    """A list, such as the statistics of boxes."""

    @classmethod
    def named(cls, **members: object) -> Self:
        return cls(members.values(), tuple(members))


class DrawnVector(Drawn, Vector):
    """A vector, such as the centres of stacked bars."""


class DrawnMatrix(Drawn, Matrix):
    """A matrix, such as the centres of bars side by side."""


class DrawnTable(Drawn, Table):
    """The counts of a spine plot."""
