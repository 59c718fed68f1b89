"""The empirical distribution function of some numbers, and its staircase."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rstyle.declarations import declare
from rstyle.formatting.numbers import format_number
from rstyle.formatting.printable import Printable
from rstyle.formatting.settings import settings
from rstyle.graphics.additions import lines
from rstyle.graphics.coordinates import Variable, own_variables
from rstyle.graphics.generics import plot_method
from rstyle.graphics.pages import Axes
from rstyle.graphics.parameters import Floats
from rstyle.graphics.scatter import plot_default
from rstyle.language.calls import argument_text
from rstyle.values.arrays import Vector
from rstyle.values.cells import Cells
from rstyle.values.convert import numbers_of


@dataclass(frozen=True, repr=False, eq=False)
class Ecdf(Printable):
    """A function that gives the share of a sample that is at most each of its arguments."""

    r_classes = ("ecdf", "stepfun", "function")

    ordered: Floats
    call: str

    def __call__(self, v: object) -> Vector:
        at = numbers_of(v, "v")
        shares = np.searchsorted(self.ordered, at, side="right") / len(self.ordered)
        return Vector(np.where(np.isnan(at), at, shares))

    def __str__(self) -> str:
        steps = np.unique(self.ordered)
        shown = steps if len(steps) <= 5 else steps[[0, 1, 2, -2, -1]]
        texts = [f"{format_number(x, settings.digits - 2):>6}" for x in shown]
        texts[3:3] = [" ..."] * (len(steps) > 5)
        return f"Empirical CDF \nCall: {self.call}\n x[1:{len(steps)}] = {', '.join(texts)}"


@declare("stats", quotes=True)
def ecdf(x: object) -> Ecdf:
    """The function that gives the share of `x` up to any value. `plot` and `lines` draw it.

    Examples:
        >>> ecdf(c(1, 2, 2, 5))(c(0, 2))
        [1] 0.00 0.75
    """
    if not len(sample := numbers_of(x, na_rm=True)):
        raise ValueError("x must have at least one value that is not missing")
    return Ecdf(np.sort(sample), f"ecdf({argument_text('ecdf', ('x',), 'x') or 'x'})")


@own_variables.register(Ecdf)
def _corners(x: Ecdf) -> list[Variable]:
    steps = np.unique(x.ordered)
    heights = np.append(0, x(steps).values.repeat(2)[:-1])
    corners = {"x": steps.repeat(2), "Fn(x)": heights}
    return [Variable(name, Cells(values, "double")) for name, values in corners.items()]


@plot_method.register(Ecdf)
def _plot_ecdf(
    x: Ecdf, add: bool = False, verticals: bool = False, do_points: bool = True, **options: Any
) -> Axes:
    """Always a joined staircase, whatever `verticals` and `do_points` say."""
    if add:
        return lines(x, **options)
    defaults: dict[str, Any] = {"type": "l", "main": x.call, "xlab": "x", "ylab": "Fn(x)"}
    across, up = (Vector.of(each.column) for each in _corners(x))
    return plot_default(across, up, **(defaults | options))
