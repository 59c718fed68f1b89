"""Pictures of heights on a grid, seen from above: `contour`, `image` and `filled.contour`."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from rstyle.declarations import declare
from rstyle.graphics import pages
from rstyle.graphics.colours import colours_of
from rstyle.graphics.frames import fix_limits, set_titles, typed_as
from rstyle.graphics.histograms import round_edges
from rstyle.graphics.looks import FONT_SIZE
from rstyle.graphics.pages import Axes
from rstyle.graphics.palettes.named import hcl_colors
from rstyle.graphics.parameters import Floats, numbers_of, pass_over, recycled, texts_of
from rstyle.graphics.symbols import LAYER, Pen
from rstyle.runtime import limits
from rstyle.runtime.arguments import one_flag, one_integer, one_number, shown
from rstyle.values.convert import numeric_array
from rstyle.values.lists import plain_list


class Surface(NamedTuple):
    """Heights `z`, with a row for each x and a column for each y."""

    x: Floats
    y: Floats
    z: Floats

    def z_range(self, zlim: object) -> tuple[float, float]:
        """The range that is given, or else that of the heights."""
        ends = self.z[np.isfinite(self.z)] if zlim is None else numbers_of(zlim, "zlim")
        if not len(ends):
            raise ValueError("z has no finite number")
        return ends.min(), ends.max()

    def levels(self, given: object, wished: int, zlim: object) -> Floats:
        """The levels that are given, or else about that many round ones."""
        if given is not None:
            return numbers_of(given, "levels")
        limits.PICTURE_BARS.check(count := one_integer(wished, "nlevels", at_least=1), "nlevels")
        return round_edges(*self.z_range(zlim), count)


def surface_of(x: Any, y: object, z: object, may_be_edges: bool = False) -> Surface:
    """From x, y and z, a list of them, or a matrix alone, whose x and y run from 0 to 1."""
    if z is None:
        parts = plain_list(x)
        x, y, z = map(parts.get, "xyz") if isinstance(parts, Mapping) else (None, y, x)
    heights = numeric_array(z, "z").cells.floats()
    if heights.ndim != 2:
        raise ValueError(f"z must be a matrix, not {shown(z)}")
    places = []
    for name, given, count in zip("xy", (x, y), heights.shape, strict=True):
        values = np.linspace(0, 1, count) if given is None else numbers_of(given, name)
        if len(values) not in (count, count + may_be_edges):
            side = "rows" if name == "x" else "columns"
            raise ValueError(f"z has {count} {side}, but {name} has {len(values)} values")
        if not (np.diff(values) > 0).all():
            raise ValueError(f"{name} must increase")
        places.append(values)
    return Surface(places[0], places[1], heights)


@declare("graphics", visible=False, picture="starts")
def contour(
    x: object = None,
    y: object = None,
    z: object = None,
    nlevels: int = 10,
    levels: object = None,
    *,
    xlim: object = None,
    ylim: object = None,
    zlim: object = None,
    labels: object = None,
    labcex: float = 0.6,
    drawlabels: bool = True,
    col: object = None,
    lty: object = None,
    lwd: object = None,
    add: bool = False,
    main: object = None,
    sub: object = None,
    xlab: object = None,
    ylab: object = None,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """Draw the lines along which a surface has equal heights, such as a decision boundary.

    Args:
        x: The increasing x of a grid; or `z` alone; or a list of x, y and z.
        y: The increasing y of the grid.
        z: A matrix of heights, with a row for each x and a column for each y.
        nlevels: About how many round heights get a line.
        levels: The heights themselves.
        zlim: The range from which to choose them.
        labels: The text on each line, in place of its height.
        labcex: The size of the numbers on the lines.
        drawlabels: Whether to write them.
        col: As in `lines`, with a value for each level, like `lty` and `lwd`.
        add: Add the lines to the current picture.
        main: The title. `sub`, `xlab`, `ylab`, `xlim`, `ylim` and `ax` are as in `plot_default`.
        **graphical: R's graphical parameters; see `par`.

    Examples:
        >>> x = seq(-1, 1, 0.1)
        >>> contour(x, x, outer(x, x), levels=c(0.25, 0.5)).collections[0].levels.tolist()
        [0.25, 0.5]
    """
    pass_over(contour, graphical, "method|vfont")
    surface = surface_of(x, y, z)
    given = surface.levels(levels, nlevels, zlim)
    heights, first = np.unique(given, return_index=True)
    look = Pen.of("l", col=col, lty=lty, lwd=lwd).lines(len(given))
    styles: dict[str, Any] = {
        f"{name}s": [values[at] for at in first] for name, values in look.items()
    }
    ax = pages.axes_for("contour", ax, add)
    drawn = ax.contour(surface.x, surface.y, surface.z.T, heights, zorder=LAYER, **styles)
    if not add:
        ax.use_sticky_edges = False
        fix_limits(ax, xlim, ylim)
        set_titles(ax, main, xlab, ylab, sub)
    names = recycled(
        np.array(texts_of(given if labels is None else labels, "labels")), len(given), "labels"
    )
    if one_flag(drawlabels, "drawlabels") and any(names):
        size = 1.2 * FONT_SIZE * one_number(labcex, "labcex")
        # matplotlib measures them as mathtext before they can be made literal.
        texts = {
            level: names[at].replace("$", r"\$") for level, at in zip(heights, first, strict=True)
        }
        for label in ax.clabel(drawn, fmt=texts, fontsize=size, zorder=LAYER):
            label.set_in_layout(False)
    return ax


@declare("graphics", visible=False, picture="starts", quotes=True)
def image(
    x: object = None,
    y: object = None,
    z: object = None,
    zlim: object = None,
    xlim: object = None,
    ylim: object = None,
    col: object = None,
    add: bool = False,
    *,
    breaks: object = None,
    main: object = None,
    sub: object = None,
    xlab: object = None,
    ylab: object = None,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """Colour each cell of a grid by its height.

    Args:
        x: As in `contour`, like `y` and `z`. They give the centres of the cells, or their edges.
        zlim: The range that the colours share equally. Cells outside it stay blank.
        col: The colours from low to high: by default from pale yellow to dark red.
        add: Add the cells to the current picture.
        breaks: The heights between which each colour is used.
        main: The title. `sub`, `xlab`, `ylab`, `xlim`, `ylim` and `ax` are as in `plot_default`.
        **graphical: R's graphical parameters; see `par`.

    Examples:
        >>> image(c(1, 2), c(1, 2, 3), matrix(seq(1, 6), 2)).viewLim.intervaly.tolist()
        [0.5, 3.5]
    """
    pass_over(image, graphical)
    surface = surface_of(x, y, z, may_be_edges=True)
    fills = colours_of(_warm_colours(12) if col is None else col)
    edges = _edges_of(surface.x, len(surface.z)), _edges_of(surface.y, surface.z.shape[1])
    cells = np.vstack([fills, np.zeros(4)])[_colour_codes(surface, len(fills), zlim, breaks).T]
    ax = pages.axes_for("image", ax, add)
    ax.pcolormesh(*edges, cells, zorder=LAYER, rasterized=True)
    if not add:
        fix_limits(ax, xlim, ylim, exact=True)
        if x is not None and y is not None:
            set_titles(ax, None, typed_as("image", "x", x), typed_as("image", "y", y))
        set_titles(ax, main, xlab, ylab, sub)
    return ax


@declare("graphics", visible=False, picture="starts", lazy=("plot_title", "plot_axes", "key_title"))
def filled_contour(
    x: object = None,
    y: object = None,
    z: object = None,
    xlim: object = None,
    ylim: object = None,
    zlim: object = None,
    levels: object = None,
    nlevels: int = 20,
    color_palette: Callable[[int], Any] | None = None,
    col: object = None,
    *,
    plot_title: Callable[[], Any] | None = None,
    plot_axes: Callable[[], Any] | None = None,
    key_title: Callable[[], Any] | None = None,
    main: object = None,
    xlab: object = None,
    ylab: object = None,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """Colour the bands between a surface's contours, with a key beside it.

    Args:
        x: As in `contour`, like `y`, `z`, `zlim`, `levels` and `nlevels`.
        color_palette: A function that gives any number of colours, such as `terrain_colors`.
        col: The colour of each band, in place of that.
        plot_title: A function without arguments that adds titles to the picture.
        plot_axes: One that adds anything else, such as points.
        key_title: One that adds a title to the key.
        main: The title. `xlab`, `ylab`, `xlim`, `ylim` and `ax` are as in `plot`.
        **graphical: R's graphical parameters; see `par`.

    Examples:
        >>> filled_contour(data("volcano"), nlevels=2).collections[0].levels.tolist()
        [50.0, 100.0, 150.0, 200.0]
    """
    pass_over(filled_contour, graphical)
    surface = surface_of(x, y, z)
    heights = surface.levels(levels, nlevels, zlim)
    bands = len(heights) - 1
    fills = colours_of((color_palette or _warm_colours)(bands) if col is None else col, count=bands)
    ax = pages.new_axes(ax)
    drawn = ax.contourf(surface.x, surface.y, surface.z.T, heights, colors=fills.tolist())
    key = ax.figure.colorbar(drawn, ax=ax).ax
    fix_limits(ax, xlim, ylim, exact=True)
    set_titles(ax, main, xlab, ylab)
    for target, addition in ((key, key_title), (ax, plot_title), (ax, plot_axes)):
        pages.active_device().current = target
        if addition is not None:
            addition()
    return ax


def _warm_colours(count: int) -> Any:
    return hcl_colors(count, "YlOrRd", rev=True)


def _edges_of(places: Floats, cells: int) -> Floats:
    """The edges of the cells, which are halfway between their centres."""
    if len(places) > cells:
        return places
    halves = np.diff(places) / 2 if cells > 1 else np.ones(1)
    return np.concatenate([places[:1] - halves[0], places[:-1] + halves, places[-1:] + halves[-1]])


def _colour_codes(surface: Surface, count: int, zlim: object, breaks: object) -> Any:
    """For each cell its colour's position from 0, or `count` for none."""
    if breaks is None:
        low, high = surface.z_range(zlim)
        edges = np.linspace(low, high, count + 1) if high > low else low + np.arange(count + 1)
    elif len(edges := np.sort(numbers_of(breaks, "breaks"))) != count + 1:
        raise ValueError(f"{count} colours need {count + 1} breaks, not {len(edges)}")
    is_inside = (surface.z >= edges[0]) & (surface.z <= edges[-1])
    return np.where(is_inside, np.searchsorted(edges[1:-1], surface.z), count)
