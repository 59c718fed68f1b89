"""What a picture returns where R's returns numbers, and what its Axes print as."""

from __future__ import annotations

from typing import Any, NoReturn, Self

from rstyle.display.printing import PICTURES_BY_LIBRARY, rprint
from rstyle.formatting.printable import Printable
from rstyle.graphics.pages import Axes
from rstyle.language import tree
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.arrays import Matrix, Table, Vector
from rstyle.values.lists import List

_NO_NUMBERS = "R gives the numbers behind this picture, and rstyle does not"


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


class WithoutNumbers(Drawn, Printable):
    """Stands for R's layout, such as the place of a legend. Printing it warns."""

    @property
    def r(self) -> NoReturn:
        raise NotImplementedError(_NO_NUMBERS)

    def __str__(self) -> str:
        differs_from_r(_NO_NUMBERS)
        return "NULL"


def _print_axes(ax: Axes) -> None:
    """Print what R's picture would have returned. Printing lattice's only draws it."""
    if (result := getattr(ax, "stands_for", None)) != "lattice":
        rprint(WithoutNumbers() if result == "numbers" else None)


PICTURES_BY_LIBRARY["matplotlib"] = _print_axes
