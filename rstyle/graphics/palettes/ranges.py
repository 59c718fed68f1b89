"""Any number of colours along a path: `rainbow`, its kin, and a ramp through given colours."""

from collections.abc import Callable

import numpy as np

from rstyle.declarations import declare
from rstyle.graphics.colours import colours_of, hex_codes
from rstyle.graphics.palettes.spaces import gray, hsv
from rstyle.graphics.parameters import Floats, recycled
from rstyle.runtime.arguments import match_arg, one_flag, one_integer, one_number
from rstyle.values.arrays import Vector

_MOST_COLOURS = 10_000_000

Hsv = tuple[float, float, float]


@declare("grDevices", pure=True)
def rainbow(
    n: int,
    s: float = 1,
    v: float = 1,
    start: float = 0,
    end: float | None = None,
    alpha: object = None,
    rev: bool = False,
) -> Vector:
    """Colours around the circle of hues.

    Args:
        n: How many.
        s: Their saturation, from 0 to 1.
        v: Their brightness, from 0 to 1.
        start: The first hue, from 0 to 1.
        end: The last. By default they go once around.
        alpha: Their opacity, from 0 to 1.
        rev: Reverse their order.

    Examples:
        >>> rainbow(3)
        [1] "#FF0000" "#00FF00" "#0000FF"
    """
    count, first = count_of(n), one_number(start, "start", at_least=0, at_most=1)
    last = max(1, count - 1) / max(1, count)
    if end is not None:
        last = one_number(end, "end", at_least=0, at_most=1)
    hues = np.linspace(first, last + (first > last), count) % 1
    return in_order(hsv(hues, s, v, alpha), rev)


@declare("grDevices", pure=True)
def heat_colors(n: int, alpha: object = None, rev: bool = False) -> Vector:
    """Colours from red through yellow to nearly white.

    Args:
        n: How many.
        alpha: Their opacity, from 0 to 1.
        rev: Reverse their order.

    Examples:
        >>> heat_colors(4)
        [1] "#FF0000" "#FF8000" "#FFFF00" "#FFFF80"
    """
    count = count_of(n)
    pale = count // 4
    edge = 1 / (2 * max(pale, 1))
    reds = _leg((0, 1, 1), (1 / 6, 1, 1), count - pale)
    return _along([reds, _leg((1 / 6, 1 - edge, 1), (1 / 6, edge, 1), pale)], alpha, rev)


@declare("grDevices", pure=True)
def terrain_colors(n: int, alpha: object = None, rev: bool = False) -> Vector:
    """Colours from green through yellow and brown to nearly white.

    Args:
        n: How many.
        alpha: Their opacity, from 0 to 1.
        rev: Reverse their order.

    Examples:
        >>> terrain_colors(3)
        [1] "#00A600" "#ECB176" "#F2F2F2"
    """
    count, yellow = count_of(n), (2 / 12, 1, 0.9)
    lowland = _leg((4 / 12, 1, 0.65), yellow, count // 2)
    return _along([lowland, _leg(yellow, (0, 0, 0.95), count - count // 2 + 1)[1:]], alpha, rev)


@declare("grDevices", pure=True)
def topo_colors(n: int, alpha: object = None, rev: bool = False) -> Vector:
    """The blues, greens and yellows of a map.

    Args:
        n: How many.
        alpha: Their opacity, from 0 to 1.
        rev: Reverse their order.

    Examples:
        >>> topo_colors(3)
        [1] "#4C00FF" "#00FF4D" "#FFFF00"
    """
    count = count_of(n)
    third = count // 3
    sea = _leg((43 / 60, 1, 1), (31 / 60, 1, 1), count - 2 * third)
    land = _leg((23 / 60, 1, 1), (11 / 60, 1, 1), third)
    return _along([sea, land, _leg((10 / 60, 1, 1), (6 / 60, 0.3, 1), third)], alpha, rev)


@declare("grDevices", pure=True)
def cm_colors(n: int, alpha: object = None, rev: bool = False) -> Vector:
    """Colours from cyan through white to magenta.

    Args:
        n: How many.
        alpha: Their opacity, from 0 to 1.
        rev: Reverse their order.

    Examples:
        >>> cm_colors(3)
        [1] "#80FFFF" "#FFFFFF" "#FF80FF"
    """
    half, has_middle = divmod(count_of(n), 2)
    palest = 0 if has_middle else 0.5 / max(half, 1)
    cyans = _leg((6 / 12, 0.5, 1), (6 / 12, palest, 1), half + has_middle)
    return _along([cyans, _leg((10 / 12, 0, 1), (10 / 12, 0.5, 1), half + 1)[1:]], alpha, rev)


@declare("grDevices", "gray.colors", "grey.colors", pure=True)
def gray_colors(
    n: int,
    start: float = 0.3,
    end: float = 0.9,
    gamma: float = 2.2,
    alpha: object = None,
    rev: bool = False,
) -> Vector:
    """Greys from dark to light.

    Args:
        n: How many.
        start: The level of the first, from 0 for black to 1 for white.
        end: The level of the last.
        gamma: The power of the levels that is evenly spaced.
        alpha: Their opacity, from 0 to 1.
        rev: Reverse their order.

    Examples:
        >>> gray_colors(3)
        [1] "#4D4D4D" "#AEAEAE" "#E6E6E6"
    """
    power = one_number(gamma, "gamma", above=0)
    first, last = one_number(start, "start", at_least=0), one_number(end, "end", at_least=0)
    levels = np.linspace(first**power, last**power, count_of(n)) ** (1 / power)
    return in_order(gray(levels, alpha), rev)


@declare("grDevices")
def colorRampPalette(
    colors: object, *, bias: float = 1, space: str = "rgb", alpha: bool = False
) -> Callable[[int], Vector]:
    """A function that gives any number of colours along a line through the given ones.

    Args:
        colors: The colours to pass through.
        bias: Above 1, they are further apart at the high end.
        space: Only ``"rgb"``.
        alpha: Mix their opacities too.

    Examples:
        >>> colorRampPalette(c("red", "blue"))(3)
        [1] "#FF0000" "#7F007F" "#0000FF"
    """
    match_arg(space, ["rgb"], "space")
    stops = colours_of(colors, "colors")[:, : 3 + one_flag(alpha, "alpha")]
    stops = recycled(stops, max(len(stops), 2), "colors")
    places = np.linspace(0, 1, len(stops)) ** one_number(bias, "bias", above=0)

    def ramp(n: int) -> Vector:
        wanted = np.linspace(0, 1, count_of(n))
        below = np.searchsorted(places[:-1], wanted, side="right") - 1
        share = ((wanted - places[below]) / np.diff(places)[below])[:, np.newaxis]
        # R cuts the fractions off, so the order of these operations shows in the result.
        mixed = stops[below] + (stops[below + 1] - stops[below]) * share
        return hex_codes(np.trunc(255 * np.where(share == 1, stops[below + 1], mixed)) / 255)

    return ramp


def count_of(n: object) -> int:
    """The number of colours that is asked for."""
    return one_integer(n, "n", at_least=0, at_most=_MOST_COLOURS)


def in_order(colours: Vector, rev: bool) -> Vector:
    """The colours, reversed if that is asked for."""
    return Vector(colours.cells.take(np.arange(len(colours))[:: -1 if one_flag(rev, "rev") else 1]))


def _leg(first: Hsv, last: Hsv, count: int) -> Floats:
    # One at a time: with arrays, numpy rounds otherwise if any of the three stays the same.
    return np.column_stack([np.linspace(*ends, count) for ends in zip(first, last, strict=True)])


def _along(legs: list[Floats], alpha: object, rev: bool) -> Vector:
    hues, saturations, values = np.concatenate(legs).T
    return in_order(hsv(hues, saturations, values, alpha), rev)
