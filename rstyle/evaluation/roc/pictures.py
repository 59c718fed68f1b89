"""`plot` of a `performance`: ROC curves and their kin."""

from typing import Any, NamedTuple

import numpy as np

from rstyle.declarations import declare
from rstyle.evaluation.roc.performance import Performance
from rstyle.formatting.numbers import number_text
from rstyle.graphics import pages
from rstyle.graphics.colours import colour_map
from rstyle.graphics.frames import fix_limits, set_titles
from rstyle.graphics.generics import plot_method
from rstyle.graphics.pages import Axes
from rstyle.graphics.parameters import Floats, numbers_of, pass_over
from rstyle.graphics.symbols import Pen
from rstyle.runtime.arguments import match_arg, one_flag, one_number

# For each way to average: the row of a curve that is held fixed, and those that are averaged.
_AVERAGES = {"vertical": (0, (1,)), "horizontal": (1, (0,)), "threshold": (2, (0, 1))}
_SPREAD_BARS = 11
_COSMETIC = r"(xaxis|yaxis|coloraxis|box|points|text|plotCI|colorkey)_\w+|downsampling"


class _Curve(NamedTuple):
    x: Floats
    y: Floats
    cutoffs: Floats

    def at(self, row: int, places: Floats) -> Floats:
        """The three rows where one of them has the given values. Ties count as their mean."""
        known = np.array(self)[:, np.isfinite(self.x + self.y)]
        distinct, tied, counts = np.unique(known[row], return_inverse=True, return_counts=True)
        means = (np.bincount(tied, values) / counts for values in known)
        return np.array([np.interp(places, distinct, mean) for mean in means])


@plot_method.register(Performance)
@declare("ROCR", visible=False, picture="starts")
def plot_performance(
    x: Performance,
    *,
    avg: str = "none",
    spread_estimate: str = "none",
    spread_scale: float = 1,
    colorize: bool = False,
    colorize_palette: object = None,
    colorkey: bool | None = None,
    print_cutoffs_at: object = (),
    add: bool = False,
    type: str = "l",
    col: object = 1,
    lty: object = 1,
    lwd: object = 1.5,
    pch: object = 1,
    main: object = None,
    xlab: object = None,
    ylab: object = None,
    xlim: object = None,
    ylim: object = None,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """`plot` of a `performance`: a curve for each run, or their average.

    Args:
        x: The result of `performance`.
        avg: Average the runs at each x (``"vertical"``), y (``"horizontal"``) or cutoff
            (``"threshold"``).
        spread_estimate: With `avg`, add bars of one ``"stddev"`` or ``"stderror"``.
        spread_scale: A factor on those bars.
        colorize: Colour the curve by the cutoff.
        colorize_palette: The colours, from the lowest cutoff to the highest.
        colorkey: Show which colour is which cutoff. By default, with `colorize`.
        print_cutoffs_at: Cutoffs to mark on the curve.
        add: Add to the current picture.
        type: "l" for a line, "p" for points, or "b" for both.
        col: The curve's colour.
        lty: Its type of line.
        lwd: Its width.
        pch: The symbol of its points.
        main: The title.
        xlab: The label of the x axis; by default, the name of its measure.
        ylab: The same for the y axis.
        xlim: The ends of the x axis.
        ylim: The ends of the y axis.
        ax: Where to draw, in place of a new picture.
        **graphical: R's cosmetic arguments, passed over with a warning.

    Examples:
        >>> scores = prediction(c(0.1, 0.4, 0.35, 0.8), c(0, 0, 1, 1))
        >>> ax = plot(performance(scores, "tpr", "fpr"), colorize=True)
        >>> ax.get_xlabel(), ax.get_ylabel()
        ('False positive rate', 'True positive rate')
    """
    pass_over(plot_performance, graphical, _COSMETIC)
    avg = match_arg(avg, ["none", *_AVERAGES], "avg")
    spread = match_arg(spread_estimate, ["none", "stddev", "stderror"], "spread_estimate")
    marked = numbers_of(print_cutoffs_at, "print_cutoffs_at")
    runs = _curves(x, one_flag(colorize, "colorize") or avg == "threshold" or bool(len(marked)))
    curves = runs if avg == "none" else [_average(runs, avg)]
    ax = pages.axes_for("plot", ax, add)
    pen = Pen(type, col, pch, lty=lty, lwd=lwd)
    if colorize:
        _draw_coloured(ax, curves, pen, colorize_palette, not add if colorkey is None else colorkey)
    for curve in curves:
        (Pen("n") if colorize else pen).draw(ax, curve.x, curve.y)
        _mark_cutoffs(ax, curve, marked)
    if avg != "none" and spread != "none" and len(runs) > 1:
        scale = one_number(spread_scale, "spread_scale", at_least=0)
        _draw_spread(ax, runs, avg, scale / (len(runs) ** 0.5 if spread == "stderror" else 1), pen)
    if not add:
        names = [x.x_name, x.y_name]
        for row in _AVERAGES[avg][1] if avg != "none" else ():
            names[row] = f"Average {names[row].lower()}"
        fix_limits(ax, xlim, ylim)
        set_titles(ax, None, *names)
        set_titles(ax, main, xlab, ylab)
    return ax


def _curves(result: Performance, needs_cutoffs: bool) -> list[_Curve]:
    if not result.x_values:
        raise ValueError(f"{result.y_name!r} is one number, not a curve: read it from y_values")
    if needs_cutoffs and not result.alpha_values:
        raise ValueError(
            "colorize, print_cutoffs_at and avg='threshold' need a curve of two measures, "
            'such as performance(pred, "tpr", "fpr")'
        )
    curves = []
    runs = zip(
        result.x_values, result.y_values, result.alpha_values or result.x_values, strict=True
    )
    for run in runs:
        x, y, cutoffs = (numbers_of(values, "x") for values in run)
        # The first cutoff is infinite. One mean step above the highest score, it means the same.
        finite = cutoffs[np.isfinite(cutoffs)]
        low, high = (finite.min(), finite.max()) if len(finite) else (0, 0)
        ends = low, high + ((high - low) / max(len(finite) - 1, 1) or 1)
        x, y = (np.where(np.isfinite(values), values, np.nan) for values in (x, y))
        curves.append(_Curve(x, y, np.clip(cutoffs, *ends)))
    return curves


def _aligned(runs: list[_Curve], avg: str, count: int) -> Floats:
    """Run by row by place: each run at the same evenly spaced places."""
    fixed = _AVERAGES[avg][0]
    values = np.concatenate([run[fixed] for run in runs])
    places = np.linspace(np.nanmin(values), np.nanmax(values), count)
    aligned = np.array([run.at(fixed, places) for run in runs])
    aligned[:, fixed] = places
    return aligned[..., ::-1] if avg == "threshold" else aligned  # Cutoffs fall along a curve.


def _average(runs: list[_Curve], avg: str) -> _Curve:
    return _Curve(*_aligned(runs, avg, max(len(run.x) for run in runs)).mean(axis=0))


def _draw_spread(ax: Axes, runs: list[_Curve], avg: str, scale: float, pen: Pen) -> None:
    aligned = _aligned(runs, avg, _SPREAD_BARS)
    centre, spread = aligned.mean(axis=0), aligned.std(axis=0, ddof=1) * scale
    bars: dict[str, Any] = {("xerr", "yerr")[row]: spread[row] for row in _AVERAGES[avg][1]}
    ax.errorbar(centre[0], centre[1], fmt="none", color=pen.line()["color"], capsize=3, **bars)


def _draw_coloured(ax: Axes, curves: list[_Curve], pen: Pen, palette: object, key: bool) -> None:
    from matplotlib.collections import LineCollection

    corners = [np.column_stack([curve.x, curve.y]) for curve in curves]
    segments = np.concatenate([np.stack([each[:-1], each[1:]], axis=1) for each in corners])
    lines = LineCollection(
        list(segments),
        array=np.concatenate([curve.cutoffs[1:] for curve in curves]),
        cmap=colour_map(palette, "colorize_palette"),
        linewidth=1.4 * pen.line()["linewidth"],
        capstyle="round",
    )
    ax.add_collection(lines, autolim=False)
    if key:
        ax.figure.colorbar(lines, ax=ax, label="Cutoff")


def _mark_cutoffs(ax: Axes, curve: _Curve, cutoffs: Floats) -> None:
    across, up, _ = curve.at(2, cutoffs) if len(cutoffs) else np.empty((3, 0))
    Pen("p", pch=21, bg="white").draw(ax, across, up)
    for cutoff, place in zip(cutoffs, zip(across, up, strict=True), strict=True):
        ax.annotate(number_text(round(cutoff, 2)), place, (6, -11), textcoords="offset points")
