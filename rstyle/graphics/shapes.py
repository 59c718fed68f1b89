"""Segments, arrows, rectangles, polygons and circles."""

from typing import Any

import numpy as np

from rstyle.declarations import declare
from rstyle.graphics import pages
from rstyle.graphics.colours import colours_of
from rstyle.graphics.coordinates import points_of
from rstyle.graphics.frames import fix_limits, set_titles, typed_as
from rstyle.graphics.pages import Axes
from rstyle.graphics.parameters import Floats, columns_beside, pass_over
from rstyle.graphics.symbols import LAYER, Pen
from rstyle.runtime.arguments import one_integer, one_number


@declare("graphics", visible=False, picture="adds")
def segments(
    x0: object,
    y0: object,
    x1: object = None,
    y1: object = None,
    col: object = None,
    lty: object = None,
    lwd: object = None,
    *,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """Add straight lines between pairs of points.

    Args:
        x0: The x where each starts. `y0` is alike.
        x1: The x where each ends, by default `x0`. `y1` is alike.
        col: As in `lines`, like `lty`, `lwd` and `ax`, with a value for each line.
        **graphical: R's graphical parameters; see `par`.

    Examples:
        >>> ax = plot([1, 4, 9])
        >>> len(segments(c(2, 3), 1, y1=c(4, 9)).collections[-1].get_segments())
        2
    """
    from matplotlib.collections import LineCollection

    pass_over(segments, graphical)
    ax = pages.current_axes(ax, "segments")
    ends = _ends(x0, y0, x1, y1)
    look = Pen.of("l", col=col, lty=lty, lwd=lwd).lines(len(ends))
    ax.add_collection(LineCollection(list(ends), zorder=LAYER, **look))
    return ax


@declare("graphics", visible=False, picture="adds")
def arrows(
    x0: object,
    y0: object,
    x1: object = None,
    y1: object = None,
    length: float = 0.25,
    angle: float = 30,
    code: int = 2,
    col: object = None,
    lty: object = None,
    lwd: object = None,
    *,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """Add arrows between pairs of points, or error bars with ``angle=90, code=3``.

    Args:
        x0: As in `segments`, like `y0`, `x1`, `y1`, `col`, `lty`, `lwd` and `ax`.
        length: The length of the edges of a head, in inches.
        angle: Their angle to the shaft, in degrees.
        code: 1 for a head at the start, 2 at the end, and 3 at both.
        **graphical: R's graphical parameters; see `par`.

    Examples:
        >>> ax = plot([1, 4, 9])
        >>> len(arrows(1, 8, 2, 4).patches)
        1
    """
    from matplotlib.patches import ArrowStyle, FancyArrowPatch

    pass_over(arrows, graphical)
    ax = pages.current_axes(ax, "arrows")
    ends = _ends(x0, y0, x1, y1)
    looks = Pen.of("l", col=col, lty=lty, lwd=lwd).lines(len(ends))
    edge, turn = 72 * one_number(length, "length"), np.radians(one_number(angle, "angle"))
    heads = ("-", "<-", "->", "<->")[one_integer(code, "code", at_least=0, at_most=3) * bool(edge)]
    style = ArrowStyle(heads, head_length=edge * np.cos(turn), head_width=edge * np.sin(turn))
    if np.isclose(np.cos(turn), 0):  # A flat head is a bracket to matplotlib.
        flat = heads.replace("<", "]").replace(">", "[")
        widths = {f"width{end}": edge for end, mark in ("A]", "B[") if mark in flat}
        style = ArrowStyle(flat, **widths, **{key.replace("width", "length"): 0 for key in widths})
    for row in np.flatnonzero(np.isfinite(ends).all(axis=(1, 2))):
        look = {name: values[row] for name, values in looks.items()}
        start, end = map(tuple, ends[row])
        arrow = FancyArrowPatch(start, end, arrowstyle=style, shrinkA=0, shrinkB=0, **look)
        ax.add_patch(arrow).set(zorder=LAYER, in_layout=False)
    return ax


@declare("graphics", visible=False, picture="adds")
def rect(
    xleft: object,
    ybottom: object,
    xright: object,
    ytop: object,
    *,
    col: object = 0,
    border: object = 1,
    lty: object = None,
    lwd: object = None,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """Add rectangles.

    Args:
        xleft: The left edge of each. `ybottom`, `xright` and `ytop` are alike.
        col: The colour that fills each.
        border: The colour of its edges, or NA for none.
        lty: As in `lines`, like `lwd` and `ax`.
        **graphical: R's graphical parameters; see `par`.

    Examples:
        >>> ax = plot([1, 4, 9])
        >>> len(rect(1, 1, c(2, 3), c(4, 9), border="red").collections[-1].get_paths())
        2
    """
    pass_over(rect, graphical)
    ax = pages.current_axes(ax, "rect")
    edges = columns_beside(xleft=xleft, ybottom=ybottom, xright=xright, ytop=ytop)
    fill_shapes(ax, corners_of(edges), col, Pen.of("l", col=border, lty=lty, lwd=lwd))
    return ax


@declare("graphics", visible=False, picture="adds")
def polygon(
    x: object,
    y: object = None,
    *,
    border: object = 1,
    col: object = 0,
    lty: object = None,
    lwd: object = None,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """Add a polygon, or several with NA between them.

    Args:
        x: The x of the corners, or anything else that `lines` takes.
        y: Their y.
        border: As in `rect`, like `col`, `lty`, `lwd` and `ax`.
        **graphical: R's graphical parameters; see `par`.

    Examples:
        >>> curve = density(data("mtcars").mpg)
        >>> ax = plot(curve)
        >>> len(polygon(curve, col="tan").collections)
        1
    """
    pass_over(polygon, graphical, "fillOddEven")
    ax = pages.current_axes(ax, "polygon")
    corners = np.column_stack(points_of("polygon", x, y))
    pieces = np.split(corners, np.flatnonzero(np.isnan(corners).any(axis=1)))
    known = (piece[~np.isnan(piece).any(axis=1)] for piece in pieces)
    shapes = [piece for piece in known if len(piece)]
    fill_shapes(ax, shapes, col, Pen.of("l", col=border, lty=lty, lwd=lwd))
    return ax


def corners_of(edges: Floats) -> Floats:
    """The corners of rectangles, from rows of left, bottom, right and top."""
    return edges[:, [[0, 1], [2, 1], [2, 3], [0, 3]]]


def fill_shapes(ax: Axes, shapes: Any, fills: object, pen: Pen) -> None:
    """Draw polygons, each from an array of its corners."""
    from matplotlib.collections import PolyCollection

    ax.add_collection(PolyCollection(shapes, **_filled(pen, fills, len(shapes))))


def _filled(pen: Pen, fills: object, count: int) -> dict[str, Any]:
    """matplotlib's properties of shapes with these edges and insides."""
    look = pen.lines(count)
    edges = look.pop("color")
    return look | {"edgecolor": edges, "facecolor": colours_of(fills, count=count), "zorder": LAYER}


def _ends(x0: object, y0: object, x1: object, y1: object) -> Floats:
    if x1 is None and y1 is None:
        raise TypeError("give x1 or y1, where the lines end")
    x1, y1 = x0 if x1 is None else x1, y0 if y1 is None else y1
    return columns_beside(x0=x0, y0=y0, x1=x1, y1=y1).reshape(-1, 2, 2)


@declare("graphics", visible=False, picture="starts", quotes=True)
def symbols(
    x: object,
    y: object,
    circles: object,
    *,
    inches: float = True,
    add: bool = False,
    fg: object = 1,
    bg: object = 0,
    lty: object = None,
    lwd: object = None,
    main: object = None,
    xlab: object = None,
    ylab: object = None,
    xlim: object = None,
    ylim: object = None,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """Draw circles of given sizes, as in a bubble chart.

    Args:
        x: Their centres, with `y`.
        circles: Their radii.
        inches: The largest radius in inches, or False if the radii are in the units of x.
        add: Add them to the current picture.
        fg: The colour of their edges, and `bg` of their insides.
        main: The title. `xlab`, `ylab`, `xlim`, `ylim` and `ax` are as in `plot_default`.
        lty: As in `lines`, like `lwd`.
        **graphical: R's graphical parameters; see `par`.

    Examples:
        >>> ax = plot(c(0, 4), c(0, 4), asp=1)
        >>> symbols(2, 2, circles=1, inches=False, add=True) is ax
        True
    """
    from matplotlib.collections import EllipseCollection

    pass_over(symbols, graphical)
    ax = pages.axes_for("symbols", ax, add)
    across, up, radii = columns_beside(x=x, y=y, circles=circles).T
    widths = 2 * radii * (one_number(float(inches), "inches") / np.nanmax(radii) if inches else 1)
    look = _filled(Pen.of("l", col=fg, lty=lty, lwd=lwd), bg, len(radii))
    look |= {"offsets": np.column_stack([across, up]), "offset_transform": ax.transData}
    units: Any = "inches" if inches else "x"
    ax.add_collection(EllipseCollection(widths, widths, 0, units=units, **look), autolim=False)
    if not add:
        for side in (-1, 1):
            reach = side * (0.1 * np.ptp(look["offsets"], axis=0) if inches else np.nanmax(radii))
            ax.update_datalim(look["offsets"] + reach)
        fix_limits(ax, xlim, ylim)
        set_titles(ax, None, typed_as("symbols", "x", x), typed_as("symbols", "y", y))
        set_titles(ax, main, xlab, ylab)
    return ax
