"""What is added around the current picture: axes, a box, a grid, a rug and text in the margins."""

from typing import Any

import numpy as np

from rstyle.declarations import declare
from rstyle.graphics import pages
from rstyle.graphics.colours import colour_of
from rstyle.graphics.frames import outer_text
from rstyle.graphics.lettering import literal
from rstyle.graphics.looks import (
    SIDES,
    alignment,
    show_box,
    text_looks,
    tick_look,
)
from rstyle.graphics.pages import Axes
from rstyle.graphics.parameters import Floats, numbers_of, pass_over, recycled, texts_of
from rstyle.graphics.results import DrawnVector, WithoutNumbers
from rstyle.graphics.symbols import Pen
from rstyle.runtime.arguments import one_flag, one_integer, one_number
from rstyle.values.columns import as_column
from rstyle.values.convert import names_of

_LINE_POINTS = 12.0  # The height of one of a margin's lines.


@declare("graphics", visible=False, picture="adds")
def axis(
    side: int,
    at: object = None,
    labels: object = True,
    tick: bool = True,
    *,
    col: object = 1,
    ax: Axes | None = None,
    **graphical: Any,
) -> DrawnVector | WithoutNumbers:
    """Add an axis to the current picture, as after ``xaxt="n"``.

    Args:
        side: 1 below, 2 left, 3 above or 4 right.
        at: Where its ticks go. By default, at round numbers.
        labels: The text at each tick, or whether to write the numbers.
        tick: Whether to draw the ticks.
        col: Their colour.
        ax: The Axes to add to, in place of the current picture.
        **graphical: R's graphical parameters; see `par`.

    Returns:
        `at`, in order. It has the attributes of the Axes too, and without `at` only those.

    Examples:
        >>> ax = plot([3, 1], xaxt="n")
        >>> [name.get_text() for name in axis(1, c(1, 2), c("old", "new")).get_xticklabels()]
        ['old', 'new']
    """
    pass_over(axis, graphical, "pos|outer|[hp]adj|(col|lwd)_ticks|gap_axis")
    ax = pages.current_axes(ax, "axis")
    where = _side(side)
    is_level = where in ("bottom", "top")
    holder: Any = ax
    if where in ("top", "right"):
        holder = ax.secondary_xaxis("top") if is_level else ax.secondary_yaxis("right")
    line = holder.xaxis if is_level else holder.yaxis
    is_flag = labels is None or as_column(labels, "labels").kind == "logical"
    if at is not None:
        places = numbers_of(at, "at")
        names = texts_of(at if is_flag else labels, "labels")
        if len(names) != len(places):
            raise ValueError(f"at has {len(places)} values, and labels {len(names)}")
        low, high = sorted(ax.get_xlim() if is_level else ax.get_ylim())
        inside = np.flatnonzero((places >= low) & (places <= high))
        line.set_ticks(places[inside], [names[i] for i in inside], **literal("".join(names)))
        line.set_ticks([], minor=True)
    elif not is_flag:
        raise ValueError("labels needs at, the places for them")
    has_labels = not is_flag or one_flag(True if labels is None else labels, "labels")
    parts = {where: one_flag(tick, "tick"), f"label{where}": has_labels}
    line.set_tick_params(color=colour_of(col), **parts, **tick_look(where, pages.settings()))
    holder.spines[where].set_visible(tick or holder.spines[where].get_visible())
    pages.make_room(ax)
    if at is None:
        return WithoutNumbers().on(ax)
    return DrawnVector(np.sort(places), names_of(at)).on(ax)


@declare("graphics", visible=False, picture="adds")
def box(
    which: str = "plot",
    lty: object = None,
    *,
    col: object = None,
    lwd: object = 0.7,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """Draw a box around the current picture.

    Args:
        which: Changes nothing: the box is around the axes.
        lty: As in `lines`, like `col`, `lwd` and `ax`.
        **graphical: R's graphical parameters, such as ``bty``; see `par`.

    Examples:
        >>> ax = plot([1, 4, 9], axes=False)
        >>> box().spines["top"].get_visible()
        True
    """
    pass_over(box, graphical)
    ax = pages.current_axes(ax, "box")
    for side in show_box(ax, pages.settings()["bty"]):
        ax.spines[side].set(**Pen.of("l", col=col, lty=lty, lwd=lwd).line())
    return ax


@declare("graphics", visible=False, picture="adds")
def grid(
    nx: object = None,
    ny: object = ...,
    col: object = "lightgray",
    lty: object = "dotted",
    lwd: object = None,
    *,
    ax: Axes | None = None,
    **graphical: Any,
) -> WithoutNumbers:
    """Add a grid to the current picture.

    Args:
        nx: The number of cells across: None for a line at each tick, and NA for no lines.
        ny: The same upwards; by default as `nx`.
        col: As in `lines`, like `lty`, `lwd` and `ax`.
        **graphical: R's graphical parameters; see `par`.

    Examples:
        >>> ax = plot([1, 4, 9])
        >>> len(grid(3, NA).lines)
        2
    """
    pass_over(grid, graphical)
    ax = pages.current_axes(ax, "grid")
    look = Pen.of("l", col=col, lty=lty, lwd=lwd).line()
    for line, cells in ((ax.xaxis, nx), (ax.yaxis, nx if ny is ... else ny)):
        if cells is None:
            line.grid(True, **look)
        elif (numbers_of(cells, "nx") >= 1).any():
            count = one_integer(cells, "nx", at_most=1000)
            for share in np.arange(1, count) / count:
                ends = [(share, share), (0, 1)][:: 1 if line is ax.xaxis else -1]
                ax.plot(*ends, transform=ax.transAxes, **look)
    return WithoutNumbers().on(ax)


@declare("graphics", visible=False, picture="adds")
def rug(
    x: object,
    ticksize: float = 0.03,
    side: int = 1,
    lwd: object = 0.5,
    col: object = None,
    *,
    ax: Axes | None = None,
    **graphical: Any,
) -> DrawnVector:
    """Mark each value with a short line on a side of the current picture.

    Args:
        x: The values.
        ticksize: The length of the lines, as a share of the picture.
        side: 1 below, 2 left, 3 above or 4 right.
        lwd: As in `lines`, like `col` and `ax`.
        **graphical: R's graphical parameters; see `par`.

    Returns:
        The finite values. They have the attributes of the Axes too.

    Examples:
        >>> ax = plot([1, 4, 9])
        >>> len(rug(c(1.5, 2.5)).collections[-1].get_segments())
        2
    """
    pass_over(rug, graphical)
    ax = pages.current_axes(ax, "rug")
    where, length = _side(side), one_number(ticksize, "ticksize")
    ends = (0, length) if where in ("bottom", "left") else (1 - length, 1)
    values, look = numbers_of(x, "x"), Pen.of("l", col=col, lwd=lwd).line()
    if where in ("bottom", "top"):
        ax.vlines(values, *ends, transform=ax.get_xaxis_transform(), **look)
    else:
        ax.hlines(values, *ends, transform=ax.get_yaxis_transform(), **look)
    return DrawnVector(values[np.isfinite(values)]).on(ax)


@declare("graphics", visible=False, picture="adds")
def mtext(
    text: object,
    side: object = 3,
    line: object = 0,
    outer: bool = False,
    at: object = None,
    adj: object = None,
    *,
    cex: object = 1,
    col: object = 1,
    font: object = 1,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """Write in a margin of the current picture.

    Args:
        text: The text, or several.
        side: 1 below, 2 left, 3 above or 4 right.
        line: How many lines away from the picture.
        outer: Write in the margin of the whole page.
        at: Where along the axis, in its units.
        adj: 0 to start at that place or at the start of the axis, and 1 to end there or at its end.
        cex: As in `text`, like `col`, `font` and `ax`.
        **graphical: R's graphical parameters; see `par`.

    Examples:
        >>> ax = plot([1, 4, 9])
        >>> mtext("Squares", side=4).texts[0].get_rotation()
        90.0
    """
    pass_over(mtext, graphical, "padj")
    ax = pages.current_axes(ax, "mtext")
    words = texts_of(text, "text")
    looks = text_looks(cex, col, font, len(words))
    given = {"side": side, "line": line, "at": at, "adj": adj}
    columns = [
        recycled(numbers_of(np.nan if values is None else values, name), len(words), name)
        for name, values in given.items()
    ]
    for word, look, (number, *place) in zip(words, looks, np.column_stack(columns), strict=True):
        if one_flag(outer, "outer"):
            outer_text(ax, _side(number), word, look)
        else:
            _margin_text(ax, word, _side(number), np.array(place), look)
    pages.make_room(ax)
    return ax


def _side(side: object) -> str:
    return SIDES[one_integer(side, "side", at_least=1, at_most=4) - 1]


def _margin_text(ax: Axes, word: str, side: str, place: Floats, look: dict[str, Any]) -> None:
    line, at, adj = place
    is_level, is_far = side in ("bottom", "top"), side in ("top", "right")
    share = 0.5 if np.isnan(adj) else adj
    low, high = sorted(ax.get_xlim() if is_level else ax.get_ylim())
    order = 1 if is_level else -1
    distance = (line + 0.3) * _LINE_POINTS
    along, units = (share, "axes fraction") if np.isnan(at) else (at, "data")
    placement: dict[str, Any] = {
        "xy": (along, float(is_far))[::order],
        "xycoords": (units, "axes fraction")[::order],
        "xytext": (0, distance if is_far else -distance)[::order],
        "ha": alignment(share)[0],
        "va": "bottom" if side in ("top", "left") else "top",
        "rotation": 0 if is_level else 90,
        "in_layout": not (at < low or at > high),  # No margin could hold what is far along it.
    }
    ax.annotate(
        word,
        textcoords="offset points",
        rotation_mode="anchor",
        **placement,
        **look,
        **literal(word),
    )
    if side == "top" and (title := ax.get_title()):  # It moves up, out of the way.
        same = {"font": ax.title.get_fontproperties().copy(), "color": ax.title.get_color()}
        ax.set_title(title, None, pad=max(distance, 0) + _LINE_POINTS + 4).set(**same)
