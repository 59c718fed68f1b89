"""R's low-level functions, which add to the current picture."""

from functools import singledispatch
from typing import Any

import numpy as np

from rstyle.conventions import keywords_in_force
from rstyle.declarations import declare
from rstyle.graphics import pages
from rstyle.graphics.coordinates import MARKS, as_points, marked_variables, points_of
from rstyle.graphics.frames import outer_text, set_titles
from rstyle.graphics.lettering import line_width, literal
from rstyle.graphics.looks import FONT_SIZE, alignment, text_look, text_looks
from rstyle.graphics.pages import Axes
from rstyle.graphics.parameters import Floats, numbers_of, pass_over, recycled, text_of, texts_of
from rstyle.graphics.symbols import Pen
from rstyle.runtime.arguments import match_arg, one_flag, one_integer, one_number, shown
from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.arrays import Vector
from rstyle.values.records import Record

_OF_THE_FRAME = "main|sub|[xy]lab|[xy]lim|add"  # R lets them through, to no effect.
# For each `pos`: the direction from the point, and the text's alignment.
_SIDES = {
    1: ((0, -1), "center", "top"),
    2: ((-1, 0), "right", "center"),
    3: ((0, 1), "center", "bottom"),
    4: ((1, 0), "left", "center"),
}


@declare("graphics", visible=False, picture="adds", among_columns=MARKS)
def points(
    x: object,
    y: object = None,
    type: str = "p",
    *,
    data: object = None,
    subset: object = None,
    col: object = None,
    pch: object = None,
    cex: object = None,
    lty: object = None,
    lwd: object = None,
    bg: object = 0,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """Add points to the current picture.

    Args:
        x: As in `plot_default`, like `y`, `data`, `subset` and `bg`.
        type: As in `plot`, like `col`, `pch`, `cex`, `lty` and `lwd`.
        ax: The Axes to add to, in place of the current picture.
        **graphical: R's graphical parameters; see `par`.

    Examples:
        >>> ax = plot([1, 2, 3], [1, 4, 9])
        >>> points(2, 4, pch=5, cex=2, col="blue") is ax
        True
    """
    pass_over(points, graphical, _OF_THE_FRAME)
    ax = pages.current_axes(ax, "points")
    marks = {"col": col, "pch": pch, "cex": cex, "lty": lty, "lwd": lwd, "bg": bg}
    _add(ax, x, y, type, data, subset, marks)
    return ax


@declare("graphics", visible=False, picture="adds", among_columns=MARKS)
def lines(
    x: object,
    y: object = None,
    type: str = "l",
    *,
    data: object = None,
    subset: object = None,
    col: object = None,
    pch: object = None,
    cex: object = None,
    lty: object = None,
    lwd: object = None,
    bg: object = 0,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """Add a line through points to the current picture.

    Args:
        x: As in `plot_default`, like `y`, `data`, `subset` and `bg`.
        type: As in `plot`, like `col`, `pch`, `cex`, `lty` and `lwd`.
        ax: The Axes to add to, in place of the current picture.
        **graphical: R's graphical parameters; see `par`.

    Examples:
        >>> ax = plot([1, 2, 3], [1, 4, 9])
        >>> len(lines([1, 3], [1, 9], lty=2).lines)
        1
    """
    pass_over(lines, graphical, _OF_THE_FRAME)
    ax = pages.current_axes(ax, "lines")
    marks = {"col": col, "pch": pch, "cex": cex, "lty": lty, "lwd": lwd, "bg": bg}
    _add(ax, x, y, type, data, subset, marks)
    return ax


@declare("graphics", visible=False, picture="adds")
def abline(
    a: object = None,
    b: object = None,
    h: object = None,
    v: object = None,
    *,
    reg: object = None,
    coef: object = None,
    col: object = None,
    lty: object = None,
    lwd: object = None,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """Add straight lines across the current picture.

    Args:
        a: The intercept, or the intercept and the slope, or a model that has them.
        b: The slope.
        h: The heights of horizontal lines.
        v: The positions of vertical lines.
        reg: A model, such as ``lm("y ~ x", d)``.
        coef: The intercept and the slope.
        col: The colour of each line. `lty`, `lwd` and `ax` are as in `plot`.
        **graphical: R's graphical parameters; see `par`.

    Examples:
        >>> ax = plot([1, 2, 3], [1, 4, 9])
        >>> len(abline(-3, 4, h=c(2, 6), lty=2).lines)
        3
    """
    pass_over(abline, graphical)
    ax = pages.current_axes(ax, "abline")
    pen = Pen.of("l", col=col, lty=lty, lwd=lwd)
    if isinstance(model := a if reg is None else reg, Record):
        coef = line_of(model)
    given = {"a": a, "b": b} if coef is None else {"coef": coef}
    terms = [numbers_of(term, name) for name, term in given.items() if term is not None]
    if terms:
        _sloped_line(ax, np.concatenate(terms), pen)
    for draw, name, places in ((ax.axhline, "h", h), (ax.axvline, "v", v)):
        values = np.empty(0) if places is None else numbers_of(places, name)
        for place, look in zip(values, pen.each_line(len(values)), strict=True):
            draw(place, **look)
    return ax


@declare("graphics", visible=False, picture="adds")
def title(
    main: object = None,
    sub: object = None,
    xlab: object = None,
    ylab: object = None,
    *,
    outer: bool = False,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """Add a title, a subtitle or axis labels to the current picture.

    Args:
        main: As in `plot_default`, like `sub`, `xlab` and `ylab`.
        outer: Write them around the whole page, and not around its last panel.
        ax: The Axes to add to, in place of the current picture.
        **graphical: R's graphical parameters; see `par`.

    Examples:
        >>> ax = plot([1, 4, 9])
        >>> title("Squares").get_title()
        'Squares'
    """
    pass_over(title, graphical)
    ax = pages.current_axes(ax, "title")
    if not one_flag(outer, "outer"):
        with keywords_in_force({"ann": True}):
            set_titles(ax, main, xlab, ylab, sub)
        return ax
    for side, words in (("top", main), ("bottom", sub if xlab is None else xlab), ("left", ylab)):
        if words is not None:
            look = text_look("main" if side == "top" else "lab", pages.settings())
            outer_text(ax, side, text_of(words, "the title"), look)
    return ax


@declare("graphics", visible=False, picture="adds")
def text_default(
    x: object,
    y: object = None,
    labels: object = None,
    *,
    adj: object = None,
    pos: object = None,
    offset: float = 0.5,
    cex: object = 1,
    col: object = 1,
    font: object = 1,
    srt: float = 0,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """`text` at points.

    Args:
        x: The x of the points, or a matrix of x and y.
        y: Their y.
        labels: The text at each, by default its position.
        adj: Which part of the text is at the point: 0 its start and 1 its end; and then 0 its
            bottom and 1 its top.
        pos: 1 below the point, 2 left, 3 above, 4 right. By default, on it.
        offset: How far away that is, in characters.
        srt: The angle of the text, in degrees.
        font: 1 plain, 2 bold, 3 italic or 4 both.
        cex: As in `text`, like `col` and `ax`.
        **graphical: R's graphical parameters; see `par`.

    Examples:
        >>> ax = plot([1, 2], [1, 4])
        >>> [label.get_text() for label in text([1, 2], [1, 4], c("a", "b"), pos=3).texts]
        ['a', 'b']
    """
    from matplotlib.transforms import ScaledTranslation

    pass_over(text_default, graphical)
    ax = pages.current_axes(ax, "text")
    if labels is None and y is not None and getattr(x, "ndim", 1) == 2:
        y, labels = None, y
    across, up = points_of("text", x, y, recycle=True)
    names = texts_of(range(1, len(up) + 1) if labels is None else labels, "labels")
    words = recycled(np.array(names, dtype=object), len(up), "labels")
    looks = text_looks(cex, col, font, len(up))
    sides = recycled(numbers_of(0 if pos is None else pos, "pos"), len(up), "pos")
    inches = one_number(offset, "offset") * FONT_SIZE / 72
    for row in np.flatnonzero(np.isfinite(across + up)):
        if pos is None:
            away, (ha, va) = (0, 0), alignment(adj)
        else:
            away, ha, va = _SIDES[one_integer(sides[row], "pos", at_least=1, at_most=4)]
        shift = ScaledTranslation(away[0] * inches, away[1] * inches, ax.figure.dpi_scale_trans)
        look = looks[row] | literal(words[row])
        look |= {"ha": ha, "va": va, "rotation": srt, "transform": ax.transData + shift}
        look |= {"rotation_mode": "anchor", "in_layout": False}
        ax.text(across[row], up[row], words[row], **look)
    return ax


@declare("graphics", ignores=("font",))
def strwidth(s: object, units: str = "user", cex: float = 1) -> Vector:
    """The width of each text in `s` at the size `cex`, in rstyle's font, which is not R's.

    Args:
        units: ``"user"`` for those of the current picture's x axis, or ``"inches"``.

    Examples:
        >>> strwidth("mm", "inches") > strwidth("ii", "inches")
        [1] TRUE
    """
    widths = [line_width(text, "normal", "normal") for text in texts_of(s, "s")]
    inches = np.array(widths) * FONT_SIZE * one_number(cex, "cex") / 72
    if match_arg(units, ["user", "inches"], "units") == "inches":
        return Vector(inches)
    ax = pages.current_axes(None, "strwidth")
    ax.get_tightbbox()  # It settles the size of a panel within other axes.
    return Vector(inches * ax.figure.dpi / ax.bbox.width * np.ptp(ax.get_xlim()))


def _add(
    ax: Axes,
    x: object,
    y: object,
    type: str,
    data: object,
    subset: object,
    marks: dict[str, object],
) -> None:
    variables, marks = marked_variables("lines", x, y, data, subset, **marks)
    across, up = as_points(variables)
    Pen.of(type, **marks).draw(ax, across.numbers(), up.numbers())


@singledispatch
def line_of(model: Record) -> Floats:
    """A model's intercept and slope. As in R, a lone coefficient is a slope."""
    if "coefficients" not in model.FIELDS:
        raise TypeError(f"abline() needs a model with coefficients, not {shown(model)}")
    return line_through(model.field("coefficients"))


def line_through(coefficients: object) -> Floats:
    """The intercept and the slope among a model's coefficients."""
    terms = numbers_of(coefficients, "the model's coefficients")
    if len(terms) > 2:
        warn(f"only using the first two of {len(terms)} regression coefficients", RWarning)
    return np.append(0, terms) if len(terms) == 1 else terms[:2]


def _sloped_line(ax: Axes, terms: Floats, pen: Pen) -> None:
    if len(terms) != 2 or not np.isfinite(terms).all():
        raise ValueError(f"a and b must be a finite intercept and slope, not {terms.tolist()}")
    # As in R, the line is straight as drawn, also on a log scale.
    across = ax.xaxis.get_transform().transform(np.array(ax.get_xlim()))
    up = ax.yaxis.get_transform().inverted().transform(terms[0] + terms[1] * across)
    ax.plot(ax.get_xlim(), up, scalex=False, scaley=False, **pen.line())
