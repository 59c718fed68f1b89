"""Cleveland's robust locally weighted regression (1979): a curve to draw through points."""

import math
from typing import Any

import numpy as np

from rstyle.declarations import declare
from rstyle.graphics.additions import lines, points
from rstyle.graphics.coordinates import as_points, variables_of
from rstyle.graphics.pages import Axes
from rstyle.graphics.scatter import plot_default
from rstyle.runtime.arguments import one_integer, one_number
from rstyle.values.arrays import Vector
from rstyle.values.lists import List
from rstyle.values.numerics.householder import Floats
from rstyle.values.numerics.products import inner

_SPAN, _SPACING = 2 / 3, 0.01
_NEGLIGIBLE = 0.001  # So near to the centre or to the edge of a window, a weight is 1 or 0.


@declare("stats")
def lowess(
    x: object, y: object = None, f: float = _SPAN, iter: int = 3, delta: float | None = None
) -> List:
    """A smooth curve through points: a list of `x`, in order, and the curve's `y`.

    Args:
        x: The points' x, or a frame or a matrix of x and y.
        y: Their y.
        f: The share of the points that shape the curve at each one. More is smoother.
        iter: How often to fit again with less weight on the outliers.
        delta: Over this distance the curve is straight; by default 1% of the range of x.

    Examples:
        >>> lowess(c(1, 2, 3, 4, 5), c(2, 4, 6, 8, 10)).r.y
        [1]  2  4  6  8 10
    """
    across, up = (each.numbers() for each in as_points(variables_of("lowess", x, y, None)))
    if not (len(across) and np.isfinite(across + up).all()):
        raise ValueError("lowess() needs points, and none may be missing or infinite")
    delta = None if delta is None else one_number(delta, "delta", at_least=0)
    span, rounds = one_number(f, "f", above=0), one_integer(iter, "iter", at_least=0)
    return List(map(Vector, smooth(across, up, rounds, span, delta)), ("x", "y"))


def smooth(
    x: Floats, y: Floats, rounds: int, span: float = _SPAN, delta: float | None = None
) -> tuple[Floats, Floats]:
    order = x.argsort(kind="stable")
    x, y = x[order], y[order]
    size = min(max(int(span * len(x) + 1e-7), 2), len(x))
    knots = _knots(x, _SPACING * (x[-1] - x[0]) if delta is None else delta)
    trust = np.ones_like(y)
    for _ in range(rounds + 1):
        curve = np.interp(x, x[knots], [_local_value(x, y, trust, at, size) for at in knots])
        misses = np.abs(y - curve)
        if (cutoff := 6 * np.median(misses)) <= 1e-7 * misses.mean():
            break
        trust = _weights(misses, cutoff, power=2)
    return x, curve


def _knots(x: Floats, delta: float) -> list[int]:
    """Where to fit: each time the furthest point within `delta`, or else the next."""
    knots = [0]
    while (after := int(x.searchsorted(x[knots[-1]], "right"))) < len(x):
        knots.append(max(after, int(x.searchsorted(x[knots[-1]] + delta, "right")) - 1))
    return knots


def _local_value(x: Floats, y: Floats, trust: Floats, at: int, size: int) -> float:
    distances = np.abs(x - x[at])
    weights = trust * _weights(distances, np.partition(distances, size - 1)[size - 1], power=3)
    if not weights.any():
        return float(y[at])
    weights /= weights.sum()
    centred = x - (centre := inner(weights, x))
    if math.sqrt(spread := inner(weights, centred**2)) > _NEGLIGIBLE * (x[-1] - x[0]):
        weights *= 1 + (x[at] - centre) * centred / spread
    return float(inner(weights, y))


def _weights(distances: Floats, reach: float, power: int) -> Floats:
    """Tukey's bisquare or tricube."""
    with np.errstate(all="ignore"):
        weights = (1 - (distances / reach) ** power) ** power
    weights[distances > (1 - _NEGLIGIBLE) * reach] = 0
    weights[distances <= _NEGLIGIBLE * reach] = 1
    return np.asarray(weights)


@declare("graphics", visible=False, picture="adds")
def panel_smooth(
    x: object, y: object, *, col_smooth: object = 2, span: float = _SPAN, **options: Any
) -> Axes:
    """Add the points `x`, `y` with these `options`, and their `lowess` curve in `col_smooth`.

    `span` is its `f`.

    Examples:
        >>> ax = plot(c(0, 9), c(0, 9), type="n")
        >>> panel_smooth(seq(1, 5), c(2, 1, 4, 3, 6)) is ax
        True
    """
    return lines(lowess(x, y, span), col=col_smooth, ax=points(x, y, **options))


@declare("stats", visible=False, picture="starts", quotes=True)
def scatter_smooth(x: object, y: object = None, span: float = _SPAN, **options: Any) -> Axes:
    """`plot` the points `x`, `y` with these `options`, and their `lowess` curve of that `span`.

    Examples:
        >>> cars = data("mtcars")
        >>> scatter_smooth(cars.wt, cars.mpg, xlab="weight").get_xlabel()
        'weight'
    """
    across, up = as_points(variables_of("scatter_smooth", x, y, None))
    xs, ys = across.numbers(), up.numbers()
    ax = plot_default(xs, ys, **{"xlab": across.name, "ylab": up.name, **options})
    known = np.isfinite(xs + ys)
    return lines(lowess(xs[known], ys[known], span), ax=ax)
