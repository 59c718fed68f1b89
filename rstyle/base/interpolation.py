"""Values between given points."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.base.coercion import as_integer
from rstyle.base.functions import checked_function
from rstyle.base.groups import tapply
from rstyle.base.sequences import seq, seq_along
from rstyle.base.statistics import mean
from rstyle.declarations import declare
from rstyle.runtime.arguments import lone_item, match_arg, one_integer, one_number
from rstyle.runtime.docstrings import shares_arguments
from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.arrays import Vector
from rstyle.values.cells import LARGEST_R_INTEGER, Array
from rstyle.values.convert import has_members, is_data_frame, numbers_of
from rstyle.values.lists import List, list_of
from rstyle.values.recycling import recycled


@declare("stats", lacks=("na.rm",))
def approxfun(
    x: object,
    y: object = None,
    method: str = "linear",
    yleft: float | None = None,
    yright: float | None = None,
    rule: object = 1,
    f: float = 0,
    ties: object = None,
) -> Callable[[object], Vector]:
    """The function that joins some points. Those with a missing value are left out.

    Args:
        x: The points' places. Alone, their heights; or a list or a frame of both.
        y: Their heights.
        method: "linear" for straight lines, or "constant" for steps.
        yleft: The height before the first point, in place of the one that `rule` gives.
        yright: The height after the last.
        rule: Outside the points, 1 gives NA, and 2 the nearest height. Each side may have its own.
        f: For steps, the weight of the next point's height.
        ties: Makes one height of those at the same place; by default their mean, with a warning.
            "ordered" keeps them all, and takes the places to be in order.

    Examples:
        >>> approxfun(c(0, 10), c(1, 2))(c(5, 20))
        [1] 1.5  NA
    """
    is_linear = match_arg(method, ["linear", "constant"], "method") == "linear"
    weight = one_number(f, "f", at_least=0, at_most=1)
    places, heights = _merged(*_known_points(x, y), ties)
    if len(places) < 1 + is_linear:
        raise ValueError(f"too few complete points to interpolate: {len(places)}")
    outside = np.where(recycled(numbers_of(rule, "rule"), 2) == 1, np.nan, heights[[0, -1]])
    left, right = (
        default if given is None else numbers_of(given, name).item()
        for given, name, default in zip((yleft, yright), ("yleft", "yright"), outside, strict=True)
    )

    def interpolated(v: object) -> Vector:
        at = numbers_of(v, "v")
        before = np.searchsorted(places, at, side="right") - 1
        after = np.minimum(before + 1, len(places) - 1)
        low, high = heights[before], heights[after]
        with np.errstate(all="ignore"):
            if is_linear:
                share = (at - places[before]) / (places[after] - places[before])
                between = low + (high - low) * share
            else:
                between = {0.0: low, 1.0: high}.get(weight, low * (1 - weight) + high * weight)
        cases = [np.isnan(at), at < places[0], at > places[-1], at == places[before]]
        return Vector(np.select(cases, [at, left, right, low], between))

    return interpolated


@declare("stats", lacks=("na.rm",))
@shares_arguments(approxfun)
def approx(
    x: object,
    y: object = None,
    xout: object = None,
    method: str = "linear",
    n: int = 50,
    yleft: float | None = None,
    yright: float | None = None,
    rule: object = 1,
    f: float = 0,
    ties: object = None,
) -> List:
    """A list of places, "x", and of the heights there, "y", of the line that joins some points.

    Args:
        xout: The places.
        n: Without `xout`, the number of evenly spaced places.

    Examples:
        >>> approx(c(0, 10), c(1, 2), n=3).r.y
        [1] 1.0 1.5 2.0
    """
    function = approxfun(x, y, method, yleft, yright, rule, f, ties)
    if xout is None:
        places, _ = _known_points(x, y)
        xout = seq(places.min(), places.max(), length_out=one_integer(n, "n", at_least=1))
        if (np.abs(even := numbers_of(xout)) <= LARGEST_R_INTEGER).all() and not (even % 1).any():
            xout = as_integer(xout)
    return List([xout, function(xout)], ("x", "y"))


def _known_points(x: Any, y: object) -> tuple[Array, Array]:
    if y is None and (is_data_frame(x) or getattr(x, "ndim", 1) == 2):
        x, y = x.rloc[:, 1], x.rloc[:, 2]
    elif y is None:
        x, y = (list_of(x)["x"], list_of(x)["y"]) if has_members(x) else (seq_along(x), x)
    places, heights = numbers_of(x), numbers_of(y, "y")
    if len(places) != len(heights):
        raise ValueError(f"x has {len(places)} values, and y has {len(heights)}")
    is_known = ~(np.isnan(places) | np.isnan(heights))
    return places[is_known], heights[is_known]


def _merged(places: Array, heights: Array, ties: object) -> tuple[Array, Array]:
    """The points in order, with one at each place."""
    if lone_item(ties) == "ordered":
        return places, heights
    distinct, firsts, groups = np.unique(places, return_index=True, return_inverse=True)
    if len(distinct) == len(places):
        return distinct, heights[firsts]
    if ties is None:
        warn("collapsing to unique 'x' values", RWarning)
    return distinct, numbers_of(tapply(heights, groups, checked_function(ties or mean, "ties")))
