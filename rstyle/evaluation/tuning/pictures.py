"""`plot` of the result of `tune`: the error against one parameter, or over two."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd

from rstyle.declarations import declare
from rstyle.evaluation.tuning.result import Tuning
from rstyle.formatting.numbers import format_number
from rstyle.graphics import pages
from rstyle.graphics.colours import colour_map, colour_of
from rstyle.graphics.frames import fix_limits, name_ticks, set_titles
from rstyle.graphics.generics import plot_method
from rstyle.graphics.parameters import Floats, numbers_of, pass_over
from rstyle.graphics.symbols import Pen
from rstyle.runtime.arguments import match_arg, one_flag, one_integer, one_number
from rstyle.values.columns import as_column

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis

Transform: TypeAlias = Callable[[Any], Any] | None

_MOST_TICKS = 12


class _Parameter(NamedTuple):
    """A tuned parameter along an axis: where each of its values goes, and each trial's value."""

    name: str
    places: Floats
    labels: list[str]
    codes: Any

    def label(self, axis: Axis) -> None:
        step = -(-len(self.places) // _MOST_TICKS)
        name_ticks(axis, self.places[::step].tolist(), self.labels[::step])


@plot_method.register(Tuning)
@declare("e1071", visible=False, picture="starts")
def plot_tune(
    x: Tuning,
    type: str = "contour",
    theta: float = 60,
    col: object = "lightblue",
    main: object = None,
    xlab: object = None,
    ylab: object = None,
    swapxy: bool = False,
    transform_x: Transform = None,
    transform_y: Transform = None,
    transform_z: Transform = None,
    color_palette: object = None,
    nlevels: int = 20,
    *,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """`plot` of the result of `tune`, with the best trial starred.

    Values that grow by a factor, such as ``10 ** seq(-1, 2)``, are spaced by their logarithms.

    Args:
        x: The result of tuning one or two parameters.
        type: For two parameters, ``"contour"`` or ``"perspective"``.
        theta: The angle from which a perspective is seen.
        col: The colour of its surface.
        swapxy: Put the second parameter along x.
        transform_x: A function to apply to the first parameter, such as `log10`. `transform_y`
            is for the second, and `transform_z` for the error.
        color_palette: The colours of the contours, from the least error to the greatest.
        nlevels: About how many contours to draw.
        main: The title. `xlab`, `ylab` and `ax` are as in `plot`.
        **graphical: R's cosmetic arguments, passed over with a warning.

    Examples:
        >>> tuned = tune(svm, "Species ~ .", data=data("iris"), ranges=dict(cost=c(0.1, 1, 10)))
        >>> plot(tuned).get_title()
        "Performance of `svm'"
    """
    pass_over(plot_tune, graphical, "phi|shade|ticktype")
    in_perspective = match_arg(type, ["contour", "perspective"], "type") == "perspective"
    trials, names = _trials(x)
    transforms = (transform_x, transform_y)
    parameters = [
        _parameter(trials[name], how) for name, how in zip(names, transforms, strict=False)
    ]
    if one_flag(swapxy, "swapxy"):
        parameters.reverse()
    errors = _transformed(numbers_of(trials["error"], "error"), transform_z)
    best = int(np.nan_to_num(numbers_of(trials["error"], "error"), nan=np.inf).argmin())

    ax = pages.new_axes(ax, projection="3d" if in_perspective and len(names) == 2 else None)
    if len(parameters) == 1:
        _draw_line(ax, parameters[0], errors, best)
    elif in_perspective:
        _draw_surface(ax, parameters, errors, one_number(theta, "theta"), col)
    else:
        levels = one_integer(nlevels, "nlevels", at_least=1, at_most=1000)
        _draw_contours(ax, parameters, errors, best, levels, color_palette)
    for parameter, axis in zip(parameters, (ax.xaxis, ax.yaxis), strict=False):
        parameter.label(axis)
    axis_names = [*(parameter.name for parameter in parameters), "error"]
    set_titles(ax, f"Performance of `{x.method}'", *axis_names[:2])
    set_titles(ax, main, xlab, ylab)
    return ax


def _trials(result: Tuning) -> tuple[pd.DataFrame, list[str]]:
    """The table of trials, and the parameters that vary in it."""
    trials = result.performances
    if trials is None or len(trials.columns) < 3:
        raise ValueError("plot() needs the errors of several trials: tune with ranges=")
    names = list(trials.columns[:-2])
    varying = [name for name in names if trials[name].astype(str).nunique() > 1] or names[:1]
    if len(varying) > 2:
        raise ValueError(f"plot() shows one or two parameters, not {', '.join(varying)}")
    return trials, varying


def _transformed(values: Floats, transform: Transform) -> Floats:
    return values if transform is None else numbers_of(transform(values), "a transform's result")


def _parameter(values: pd.Series, transform: Transform) -> _Parameter:
    name = str(values.name)
    if values.dtype.kind not in "iuf":
        codes, labels = pd.factorize(values.astype(str))
        return _Parameter(name, np.arange(float(len(labels))), labels.tolist(), codes)
    tried, codes = np.unique(_transformed(as_column(values).values, transform), return_inverse=True)
    labels = [format_number(value, 4) for value in tried.tolist()]
    by_factor = (
        transform is None and tried[0] > 0 and _unevenness(np.log(tried)) < _unevenness(tried)
    )
    return _Parameter(name, np.log(tried) if by_factor else tried, labels, codes)


def _unevenness(places: Floats) -> float:
    gaps = np.diff(places)
    return round(float(gaps.max() / gaps.min()), 6) if len(gaps) else 1


def _grid(parameters: list[_Parameter], errors: Floats) -> tuple[Floats, Floats, Floats]:
    across, up = parameters
    heights = np.full((len(up.places), len(across.places)), np.nan)
    heights[up.codes, across.codes] = errors
    x, y = np.meshgrid(across.places, up.places)
    return x, y, heights


def _star(ax: Axes, x: float, y: float) -> None:
    ax.plot(
        x,
        y,
        "*",
        markersize=16,
        color=colour_of(2),
        markeredgecolor="white",
        zorder=4,
        clip_on=False,
    )


def _draw_line(ax: Axes, parameter: _Parameter, errors: Floats, best: int) -> None:
    places = parameter.places[parameter.codes]
    order = np.argsort(places, kind="stable")
    Pen("b", pch=21, bg="white").draw(ax, places[order], errors[order])
    fix_limits(ax)
    _star(ax, places[best], errors[best])


def _draw_contours(
    ax: Axes, parameters: list[_Parameter], errors: Floats, best: int, levels: int, palette: object
) -> None:
    from matplotlib.ticker import MaxNLocator

    x, y, heights = _grid(parameters, errors)
    known = heights[np.isfinite(heights)]
    edges = MaxNLocator(levels + 1).tick_values(known.min(), known.max())
    # What rounding leaves just outside the edges would be blank, and is often the best region.
    inside = np.clip(heights, np.interp(1e-6, (0, 1), edges[:2]), edges[-1])
    bands = ax.contourf(x, y, inside, edges, cmap=colour_map(palette, "color_palette"))
    ax.figure.colorbar(bands, ax=ax, label="error")
    ax.scatter(x, y, 14, "white", edgecolors="black", linewidths=0.6, clip_on=False, zorder=3)
    _star(ax, *(parameter.places[parameter.codes[best]] for parameter in parameters))
    ax.set(xlim=(x.min(), x.max()), ylim=(y.min(), y.max()))


def _draw_surface(
    ax: Any, parameters: list[_Parameter], errors: Floats, theta: float, col: object
) -> None:
    if ax.name != "3d":
        raise ValueError("type='perspective' needs ax to be made with projection='3d'")
    ax.plot_surface(*_grid(parameters, errors), color=colour_of(col), edgecolor="black", lw=0.5)
    ax.view_init(elev=20, azim=-90 + theta)
    ax.set_zlabel("error")
    ax.set_box_aspect(None, zoom=0.9)
