"""The picture of pROC's curve, whose specificity falls from left to right."""

from dataclasses import replace
from typing import Any

import numpy as np

from rstyle.evaluation.roc.cutoffs import part_between
from rstyle.evaluation.roc.proc.building import span_of
from rstyle.evaluation.roc.proc.coordinates import coords
from rstyle.evaluation.roc.proc.curve import Roc
from rstyle.graphics import pages
from rstyle.graphics.colours import as_colour, colours_of
from rstyle.graphics.coordinates import Variable, own_variables
from rstyle.graphics.frames import fix_limits, set_titles
from rstyle.graphics.generics import plot_method
from rstyle.graphics.pages import Axes
from rstyle.graphics.parameters import pass_over
from rstyle.graphics.symbols import Pen
from rstyle.runtime.arguments import one_flag, one_number
from rstyle.values.cells import Cells
from rstyle.values.convert import flat_cells

_COSMETIC = r"(identity|grid|(max_)?auc_polygon|print_auc|print_thres)_\w+|asp"
_TENTHS = np.linspace(0, 1, 11)


@own_variables.register(Roc)
def _rates(curve: Roc) -> list[Variable]:
    pairs = zip(("Specificity", "Sensitivity"), curve.rates(), strict=True)
    return [Variable(name + " (%)" * curve.percent, Cells(rate, "double")) for name, rate in pairs]


@plot_method.register(Roc)
def plot_curve(
    x: Roc,
    *,
    add: bool = False,
    legacy_axes: bool = False,
    identity: bool | None = None,
    grid: object = False,
    print_auc: bool = False,
    print_auc_x: float | None = None,
    print_auc_y: float | None = None,
    print_auc_col: object = None,
    print_thres: object = False,
    print_thres_best_method: str = "youden",
    print_thres_best_weights: object = (1, 0.5),
    auc_polygon: bool = False,
    auc_polygon_col: object = "gainsboro",
    max_auc_polygon: bool = False,
    reuse_auc: bool = True,
    partial_auc: object = False,
    partial_auc_focus: str = "specificity",
    partial_auc_correct: bool = False,
    type: str = "l",
    col: object = 1,
    lty: object = 1,
    lwd: object = 2,
    pch: object = 1,
    bg: object = None,
    main: object = None,
    xlab: object = None,
    ylab: object = None,
    xlim: object = None,
    ylim: object = None,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """`plot` of a curve. `plot_roc` describes the arguments."""
    pass_over(plot_curve, graphical, _COSMETIC)
    ax = pages.axes_for("plot", ax, add)
    if x.auc is None or not one_flag(reuse_auc, "reuse_auc"):
        x = replace(x, auc=x.area(span_of(x, partial_auc, partial_auc_focus, partial_auc_correct)))
    whole = x.whole
    if one_flag(max_auc_polygon, "max_auc_polygon"):
        _shade(ax, x, "#EEEEEE", is_perfect=True)
    if one_flag(auc_polygon, "auc_polygon"):
        _shade(ax, x, auc_polygon_col, is_perfect=False)
    if flat_cells(grid, "grid").values.any():
        ax.set(xticks=_TENTHS * whole, yticks=_TENTHS * whole)
        ax.grid(color="#DDDDDD", linestyle=":")
    if not add if identity is None else one_flag(identity, "identity"):
        ax.axline((whole, 0), (0, whole), **Pen("l", "darkgrey").line())
    Pen(type, col, pch, bg=bg, lty=lty, lwd=lwd).draw(ax, *x.rates())
    if not add:
        across, up = (variable.name for variable in _rates(x))
        if one_flag(legacy_axes, "legacy_axes"):
            across = f"{whole} - {across}"
            ax.xaxis.set_major_formatter(lambda at, _: f"{whole - at:.{int(whole == 1)}f}")
        fix_limits(ax, (whole, 0) if xlim is None else xlim, (0, whole) if ylim is None else ylim)
        ax.set_aspect("equal")
        set_titles(ax, None, across, up)
        set_titles(ax, main, xlab, ylab)
    if one_flag(print_auc, "print_auc"):
        across_at, up_at = (
            whole / 2 if at is None else one_number(at, "print_auc_x and print_auc_y")
            for at in (print_auc_x, print_auc_y)
        )
        colour = col if print_auc_col is None else print_auc_col
        ax.text(across_at, up_at, _area_text(x), va="top", color=_colour(colour))
    _mark_thresholds(ax, x, print_thres, print_thres_best_method, print_thres_best_weights)
    return ax


def _shade(ax: Axes, curve: Roc, colour: object, *, is_perfect: bool) -> None:
    """Fill the curve's area, which may be partial, or the most that it could be."""
    span = None if curve.auc is None else curve.auc.span
    (x, y), fill = curve.rates(), ax.fill_between
    if span and span.focus == "sensitivity":
        x, y, fill = y[::-1], x[::-1], ax.fill_betweenx  # type: ignore[assignment]
    if span:
        x, y = part_between(x, y, span.low, span.high)
    fill(x, curve.whole if is_perfect else y, color=_colour(colour))


def _colour(colour: object) -> Any:
    return as_colour(colours_of(colour, count=1)[0])


def _rate_text(curve: Roc, rate: float) -> str:
    return f"{rate:.1f}%" if curve.percent else f"{rate:.3f}"


def _area_text(curve: Roc) -> str:
    area = curve.area() if curve.auc is None else curve.auc
    text = f"{'Partial ' if area.span else ''}AUC: {_rate_text(curve, area.real)}"
    if curve.ci is None:
        return text
    low, _, high = (_rate_text(curve, end) for end in curve.ci.values)
    return f"{text} ({low}\N{EN DASH}{high})"


def _mark_thresholds(ax: Axes, curve: Roc, which: object, method: str, weights: object) -> None:
    if (cells := flat_cells(which, "print_thres")).kind == "logical":
        if not cells.values.any():
            return
        which = "best"
    if curve.smoothing:
        raise ValueError("a smoothed curve has no thresholds to print")
    marked = coords(curve, which, best_method=method, best_weights=weights).to_numpy()
    Pen("p", pch=20).draw(ax, marked[:, 1], marked[:, 2])
    for threshold, *place in marked:
        rates = ", ".join(_rate_text(curve, rate) for rate in place)
        text = f"{threshold:.{1 if curve.percent else 3}f} ({rates})"
        ax.annotate(text, tuple(place), (5, -11), textcoords="offset points")
