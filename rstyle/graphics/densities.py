"""A kernel estimate of a density, which is made to be drawn."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.sequences import seq
from rstyle.base.statistics import IQR, sd
from rstyle.declarations import declare
from rstyle.display.printing import r_text
from rstyle.display.summaries.generic import summary
from rstyle.formatting.printable import Printable
from rstyle.graphics.coordinates import Variable, own_variables
from rstyle.graphics.generics import plot_method
from rstyle.graphics.pages import Axes
from rstyle.graphics.parameters import Floats
from rstyle.graphics.scatter import plot_default
from rstyle.language.calls import argument_text, call_text
from rstyle.runtime.arguments import match_arg, one_flag, one_integer, one_number, positional_names
from rstyle.values.arrays import Vector
from rstyle.values.convert import numbers_of
from rstyle.values.protocols import r_value
from rstyle.values.records import Record
from rstyle.values.scalars import Integer

_FEWEST_BINS, _MOST_POINTS = 512, 2**16
_MARGIN = 4  # In bandwidths, on each side of the points that are asked for.


@dataclass(frozen=True, repr=False, eq=False)
class Density(Record, Printable):
    """The heights `y` at the points `x`, from `n` values with the bandwidth `bw`."""

    FIELDS = ("x", "y", "bw", "n", "old.coords", "call", "data.name", "has.na")
    r_classes = ("density",)

    x: Vector
    y: Vector
    bw: float
    n: int
    call: str
    data_name: str
    old_coords: bool = False
    has_na: bool = False

    def __str__(self) -> str:
        return self.to_text()

    def to_text(self, digits: int | None = None) -> str:
        """The call, the bandwidth, and a summary of the curve."""
        curve = summary(pd.DataFrame({"x": self.x.values, "y": self.y.values}))
        source = f"Data: {self.data_name} ({self.n} obs.);\tBandwidth 'bw' = {self.bw:.4g}"
        return f"\nCall:\n\t{self.call}\n\n{source}\n\n{r_text(curve, digits)}"


@declare("stats", quotes=True)
def density(
    x: object,
    bw: float | str = "nrd0",
    adjust: float = 1,
    kernel: str = "gaussian",
    *,
    n: int = 512,
    from_: float | None = None,
    to: float | None = None,
    cut: float = 3,
    na_rm: bool = False,
) -> Density:
    """A smooth estimate of the density of some numbers, for `plot` and `lines`.

    Args:
        x: The numbers.
        bw: The kernel's standard deviation, or "nrd0" for Silverman's rule of thumb.
        adjust: What to multiply that by.
        kernel: Only "gaussian".
        n: The number of points on the curve.
        from_: The first of them. `to` is the last.
        cut: By default they reach this many bandwidths past the data.
        na_rm: Drop missing values, which are otherwise an error.

    Examples:
        >>> curve = density(data("mtcars").mpg)
        >>> round(curve.bw, 3)
        2.477
        >>> ax = plot(curve)
    """
    match_arg(kernel, ["gaussian"], "kernel")
    sample = numbers_of(x, na_rm=one_flag(na_rm, "na_rm"))
    if not (len(sample) and np.isfinite(sample).all()):
        raise ValueError("x must hold finite numbers; na_rm=True drops the missing ones")
    if isinstance(bw, str) and bw.lower() != "nrd0":
        raise ValueError(f"bw must be a number or 'nrd0', not {bw!r}")
    width = _rule_of_thumb(sample) if isinstance(bw, str) else one_number(bw, "bw", above=0)
    width *= one_number(adjust, "adjust", above=0)
    reach = one_number(cut, "cut") * width
    first = sample.min() - reach if from_ is None else one_number(from_, "from_")
    last = sample.max() + reach if to is None else one_number(to, "to", at_least=first)
    count = one_integer(n, "n", at_least=1, at_most=_MOST_POINTS)
    bins = max(_FEWEST_BINS, 2 ** math.ceil(math.log2(count)))
    grid = np.linspace(first - _MARGIN * width, last + _MARGIN * width, bins)
    points = Vector(seq(first, last, length_out=count).cells.floats())
    heights = Vector(np.interp(points.values, grid, _smoothed(sample, grid, width)))
    formals = positional_names(density)
    r_order = (*formals, "n", "from_", "to", "cut", "na_rm")
    call = (call_text("density", formals, r_order, r_function="density.default") or "").replace(
        "\n", ""
    )
    name = argument_text("density", ("x",), "x") or "x"
    return Density(points, heights, r_value(width), Integer(len(sample)), call, name)


def _rule_of_thumb(sample: Floats) -> float:
    if len(sample) == 1:
        raise ValueError("x needs at least 2 values to choose a bandwidth; or give bw")
    spread = min(sd(sample), IQR(sample) / 1.34) or sd(sample) or abs(sample[0]) or 1
    return float(0.9 * spread * len(sample) ** -0.2)


def _smoothed(sample: Floats, grid: Floats, width: float) -> Floats:
    """Each value is shared between its two nearest points of the grid, and then spread."""
    bins, step = len(grid), (grid[-1] - grid[0]) / (len(grid) - 1)
    places = (sample - grid[0]) / step + 1  # A spare bin at each end takes what falls outside.
    below, share = np.divmod(places[(places >= 0) & (places < bins + 1)], 1)
    lower = below.astype(np.intp)
    mass = np.bincount(lower, 1 - share, bins + 2) + np.bincount(lower + 1, share, bins + 2)
    distances = np.arange(1 - bins, bins) * step / width
    bell = np.exp(-(distances**2) / 2) / (width * math.sqrt(2 * math.pi))
    return np.convolve(mass[1:-1] / len(sample), bell, "valid")


@own_variables.register(Density)
def _curve(x: Density) -> list[Variable]:
    return [Variable("x", x.x.cells), Variable("y", x.y.cells)]


@plot_method.register(Density)
def _plot_density(x: Density, **options: Any) -> Axes:
    defaults: dict[str, Any] = {
        "type": "l",
        "main": x.call.replace(".default", "", 1),
        "xlab": f"N = {x.n}   Bandwidth = {x.bw:.4g}",
        "ylab": "Density",
    }
    return plot_default(x.x, x.y, **(defaults | options))
