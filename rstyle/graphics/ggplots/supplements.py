"""The functions of ggplot2 and scales that lessons use in pictures, and plotnine lacks."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.declarations import Atomic, declare
from rstyle.graphics.colours import colours_of, hex_codes
from rstyle.graphics.ggplot_values import SYNONYMS, for_plotnine, role_of
from rstyle.graphics.histograms import pretty
from rstyle.graphics.palettes.spaces import hcl, hues_of
from rstyle.graphics.parameters import columns_beside, numbers_of, recycled
from rstyle.language.names import python_name
from rstyle.runtime.arguments import match_arg, one_number
from rstyle.values.arrays import Vector


@declare("ggplot2", "geom_contour", "stat_contour", for_python=True)
def geom_contour(mapping: Any = None, data: Any = None, **options: Any) -> Any:
    """A layer of the lines along which z has equal values, such as a decision boundary.

    Args:
        mapping: The aesthetics, with x and y on a grid, and z.
        data: The layer's own frame.
        **options: The levels, as ``breaks``, ``bins`` or ``binwidth``; and R's arguments for lines.

    Examples:
        >>> from plotnine import aes, ggplot
        >>> grid = expand_grid(x=seq(1, 5), y=seq(1, 5))
        >>> rprint(ggplot(grid, aes("x", "y", z="x * y")) + geom_contour(breaks=6))
    """
    from plotnine import geom_path

    from rstyle.graphics.ggplots.extensions import Contours

    named = {SYNONYMS.get(name, python_name(name)): value for name, value in options.items()}
    settings = {name: for_plotnine(x, role_of(name)) for name, x in named.items() if name != "geom"}
    return geom_path(mapping, data, stat=Contours, **settings)


@declare("ggplot2", "coord_polar", for_python=True, ignores=("clip",))
def coord_polar(theta: str = "x", start: float = 0, direction: int = 1) -> Any:
    """Bend an axis into a circle. With ``theta="y"`` a stacked bar becomes a pie.

    Args:
        theta: That axis, ``"x"`` or ``"y"``.
        start: The angle at which it starts, in radians from the top.
        direction: 1 for clockwise, or -1.

    Examples:
        >>> from plotnine import aes, geom_bar, ggplot
        >>> bar = ggplot(data("iris"), aes("1", fill="Species")) + geom_bar()
        >>> rprint(bar + coord_polar("y"))
    """
    from rstyle.graphics.ggplots.extensions import Polar

    angles = one_number(start, "start"), np.sign(one_number(direction, "direction"))
    return Polar(match_arg(theta, ["x", "y"], "theta"), *angles)


@declare("ggplot2", "expansion", "expand_scale")
def expansion(mult: object = 0, add: object = 0) -> Vector:
    """A scale's ``expand``: at each end, the share `mult` of its range and `add` of its units.

    Examples:
        >>> expansion(mult=c(0, 0.1))
        [1] 0.0 0.0 0.1 0.0
    """
    return Vector(recycled(columns_beside(mult=mult, add=add), 2, "mult").ravel())


@declare("scales", "alpha", also_in=("ggplot2",), pure=True)
def with_alpha(colour: object, alpha: object = np.nan) -> Atomic:
    """Each `colour` with the opacity `alpha`, from 0 to 1. NA keeps its own."""
    rows, opacities = colours_of(colour, "colour"), numbers_of(alpha, "alpha")
    count = max(len(rows), len(opacities))
    rows, opacities = recycled(rows, count, "colour"), recycled(opacities, count, "alpha")
    rows[:, 3] = np.where(
        np.isnan(opacities), rows[:, 3], np.rint(255 * opacities.clip(0, 1)) / 255
    )
    return hex_codes(rows)


@declare("scales", pure=True)
def muted(colour: object, l: float = 30, c: float = 70) -> Atomic:  # noqa: E741
    """Each `colour` with its own hue, the luminance `l` and the chroma `c`."""
    return hcl(hues_of(colours_of(colour, "colour")), c, l)


@declare("scales", "pretty_breaks", "breaks_pretty")
def pretty_breaks(n: int = 5) -> Callable[[Any], Any]:
    """For a scale's ``breaks``: a function that gives about `n` round numbers in a range."""
    return functools.partial(pretty, n=n)
