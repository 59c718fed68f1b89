"""`pairs`: a panel for each two columns."""

from collections.abc import Callable
from types import EllipsisType
from typing import Any

import numpy as np

from rstyle.declarations import declare
from rstyle.graphics import pages
from rstyle.graphics.additions import points
from rstyle.graphics.coordinates import MARKS, marked_variables
from rstyle.graphics.frames import fix_limits, inches_across, set_titles
from rstyle.graphics.lettering import literal
from rstyle.graphics.pages import Axes
from rstyle.graphics.parameters import Floats, pass_over, texts_of
from rstyle.graphics.symbols import Pen
from rstyle.runtime import limits
from rstyle.values.arrays import Vector

Panel = Callable[..., Any]
_GAP = 0.012  # Between panels, as a share of the picture.


@declare("graphics", visible=False, picture="starts", among_columns=MARKS)
def pairs(
    x: object,
    data: object = None,
    *,
    subset: object = None,
    labels: object = None,
    panel: Panel | None = None,
    lower_panel: Panel | EllipsisType | None = ...,
    upper_panel: Panel | EllipsisType | None = ...,
    diag_panel: Panel | None = None,
    main: object = None,
    col: object = None,
    pch: object = None,
    cex: object = None,
    bg: object = None,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """Draw each column against each other one.

    Args:
        x: A data frame, a matrix, or a formula such as ``"y ~ a + b"``.
        data: The data frame of a formula.
        subset: The rows of it to draw.
        labels: The names of the columns, in place of their own.
        panel: A function of x and y that adds to each panel in place of `points`, such as
            `panel_smooth`. It is given `col`, `pch`, `cex` and `bg` too.
        lower_panel: Another for the panels below the diagonal, or None to leave them out.
            `upper_panel` is alike.
        diag_panel: A function of x that adds to the panels with the names.
        main: The title.
        col: The colour of each row's points.
        pch: Their symbol.
        cex: Their size.
        bg: The fill of symbols 21 to 25.
        ax: Where to draw, in place of a new picture.
        **graphical: R's graphical parameters; see `par`.

    Returns:
        The Axes whose ``child_axes`` are the panels.

    Examples:
        >>> iris = data("iris")
        >>> len(pairs(iris.iloc[:, :3], col=iris.Species).child_axes)
        9
    """
    pass_over(pairs, graphical, "gap|(cex|font)_labels|row1attop")
    given = {"col": col, "pch": pch, "cex": cex, "bg": bg}
    variables, marks = marked_variables("pairs", x, None, data, subset, **given)
    if (count := len(variables)) < 2:
        raise ValueError(f"pairs() needs at least two columns, and x has {count}")
    limits.PICTURE_PANELS.check(count**2, f"a picture of {count} columns", "choose fewer columns")
    names = [each.name for each in variables] if labels is None else texts_of(labels, "labels")
    marks = {name: mark for name, mark in marks.items() if mark is not None}
    lower, upper = (panel or points if own is ... else own for own in (lower_panel, upper_panel))
    ax = pages.new_axes(ax)
    ax.set_axis_off()
    name_size = min(11, 95 * inches_across(ax) / count / max(*map(len, names), 1))
    for column, row in np.ndindex(count, count):
        draw: Any = diag_panel if row == column else lower if row > column else upper
        if draw is None and row != column:
            continue
        across, up = variables[column].numbers(), variables[row].numbers()
        inner = pages.active_device().current = _new_panel(ax, count, row, column, across, up)
        if draw is points:  # Many panels need smaller points.
            Pen.of("p", **marks).draw(inner, across, up, scale=min(1, 2.6 / count))
        elif draw is not None:
            draw(*map(Vector, [across] if row == column else [across, up]), **marks)
        if row == column and row < len(names):
            look: dict[str, Any] = {"ha": "center", "va": "center", **literal(names[row])}
            place = 0.5, 0.85 if diag_panel else 0.5
            inner.text(*place, names[row], size=name_size, transform=inner.transAxes, **look)
        # The numbers go on the two sides of the picture that have panels.
        edges = (count - 1, 0) if lower else (0, count - 1)
        _show_numbers(inner, row == edges[0], column == edges[1], is_near=bool(lower))
    pages.active_device().current = ax
    set_titles(ax, main)
    return ax


def _new_panel(ax: Axes, count: int, row: int, column: int, across: Floats, up: Floats) -> Axes:
    side = 1 / count
    inner = ax.inset_axes((column * side, 1 - (row + 1) * side, side - _GAP, side - _GAP))
    Pen("n").draw(inner, across, up)
    fix_limits(inner)
    inner.locator_params(nbins=4)
    inner.tick_params(labelsize=min(9, 36 / count))
    return inner


def _show_numbers(inner: Axes, across: bool, up: bool, is_near: bool) -> None:
    inner.xaxis.set(visible=across, ticks_position="bottom" if is_near else "top")
    inner.yaxis.set(visible=up, ticks_position="left" if is_near else "right")
