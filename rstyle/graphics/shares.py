"""Shares as the areas of tiles: `mosaicplot` and `spineplot`."""

import functools
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.intervals import cut
from rstyle.declarations import declare
from rstyle.graphics import pages
from rstyle.graphics.colours import colours_of, hex_codes
from rstyle.graphics.coordinates import (
    Variable,
    formula_variables,
    in_subset,
    is_formula,
    marked_variables,
)
from rstyle.graphics.frames import (
    add_legend_beside,
    fix_limits,
    name_ticks,
    set_titles,
    swatches,
    typed_as,
)
from rstyle.graphics.histograms import edges_of
from rstyle.graphics.pages import Axes
from rstyle.graphics.palettes.ranges import gray_colors
from rstyle.graphics.parameters import Floats, numbers_of, pass_over, texts_of
from rstyle.graphics.results import DrawnTable
from rstyle.graphics.shapes import corners_of, fill_shapes
from rstyle.graphics.symbols import Pen
from rstyle.runtime import limits
from rstyle.runtime.arguments import one_flag
from rstyle.values.arrays import RArray, Table
from rstyle.values.columns import as_column
from rstyle.values.convert import numeric_array

_GAP, _NAME_ROOM = 0.02, 0.05  # As shares of a side of the picture.
_RESIDUAL_EDGES = (-4, -2, 0, 2, 4)
_RESIDUAL_COLOURS = ("#FF0000", "#FF8080", "white", "white", "#8080FF", "#0000FF")
_RESIDUAL_NAMES = ("below -4", "-4 to -2", "-2 to 0", "0 to 2", "2 to 4", "above 4")


@declare(
    "graphics",
    visible=False,
    picture="starts",
    quotes=True,
    among_columns=("subset",),
    lacks=("margin", "sort"),
)
def mosaicplot(
    x: object,
    data: object = None,
    *,
    subset: object = None,
    main: object = None,
    sub: object = None,
    xlab: object = None,
    ylab: object = None,
    color: object = False,
    shade: bool = False,
    border: object = 1,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """Draw a tile for each cell of a table, with an area in proportion to its count.

    Args:
        x: A table, or a formula such as ``"~ a + b"``.
        data: The data frame or table of a formula.
        subset: The rows of it to use.
        color: A colour for each level of the last variable, or True for greys.
        shade: Colour each tile by its Pearson residual, were the variables independent.
        border: The colour of the tiles' edges.
        main: The title. `sub`, `xlab`, `ylab` and `ax` are as in `plot_default`.
        **graphical: R's graphical parameters; see `par`.

    Examples:
        >>> mosaicplot("~ cyl + am", data("mtcars"), color=True).get_xlabel()
        'cyl'
    """
    pass_over(mosaicplot, graphical, "off|dir|type")
    table = _table_in(x, data, subset)
    counts = np.nan_to_num(table.cells.floats())
    limits.PICTURE_BARS.check(counts.size, "the table")
    tiles = _tiles(counts)
    ax = pages.new_axes(ax)
    if one_flag(shade, "shade"):
        fills = np.array(_RESIDUAL_COLOURS)[
            np.digitize(_residuals(counts), _RESIDUAL_EDGES)
        ].ravel()
        add_legend_beside(ax, swatches(colours_of(_RESIDUAL_COLOURS))[::-1], _RESIDUAL_NAMES[::-1])
    else:
        if as_column(color, "color").kind == "logical":
            color = gray_colors(counts.shape[-1]) if color else "gray"
        fills = np.resize(hex_codes(colours_of(color, "color", counts.shape[-1])), counts.size)
    fill_shapes(ax, corners_of(tiles.reshape(-1, 4)), fills, Pen("l", border, lwd=0.7))
    _name_tiles(ax, tiles, table)
    fix_limits(ax, (-0.005, 1.005), (-0.005, 1.005), exact=True)
    title = "" if is_formula(x) else typed_as("mosaicplot", "x", x)
    set_titles(ax, title if main is None else main, *(table.headings or ())[:2])
    set_titles(ax, None, xlab, ylab, sub)
    return ax


@declare("graphics", visible=False, picture="starts", quotes=True, among_columns=("subset",))
def spineplot(
    x: object,
    y: object = None,
    breaks: object = "Sturges",
    *,
    data: object = None,
    subset: object = None,
    col: object = None,
    main: object = None,
    xlab: object = None,
    ylab: object = None,
    ax: Axes | None = None,
    **graphical: Any,
) -> DrawnTable:
    """Draw the shares of a factor's levels in bars that are as wide as their groups are large.

    Args:
        x: A factor or numbers that make the groups, a formula ``"y ~ x"``, or a table of two ways.
        y: The factor, or the data frame of a formula.
        breaks: Where to cut numbers into groups, as in `hist`.
        col: The colour of each level, from the bottom, where the last level is.
        main: The title. `data`, `subset`, `xlab`, `ylab` and `ax` are as in `plot_default`.
        **graphical: R's graphical parameters; see `par`.

    Returns:
        The table of counts. It has the attributes of the Axes too.

    Examples:
        >>> spineplot("factor(am) ~ factor(vs)", data("mtcars")).shape
        (2, 2)
    """
    pass_over(spineplot, graphical, "off|tol_ylab|[xy]axlabels")
    if isinstance(x, RArray) and x.ndim == 2:
        table, edges = x, None
    else:
        variables, _ = marked_variables("spineplot", x, y, data, subset)
        table, edges = spine_table(variables, breaks)
    ax = draw_spines(table, edges, col, ax)
    set_titles(ax, main, xlab, ylab)
    return DrawnTable.of(table.cells, table.dimnames, table.headings).on(ax)


def spine_table(
    variables: list[Variable], breaks: object = "Sturges"
) -> tuple[Table, Floats | None]:
    """The counts of a spine plot, and where its first variable was cut if that holds numbers."""
    first, *others = variables
    if first.column.kind == "factor":
        return _cross_table(variables), None
    values = first.numbers()
    edges = edges_of(values[np.isfinite(values)], breaks)
    groups = Variable(first.name, as_column(cut(values, edges, include_lowest=True)))
    return _cross_table([groups, *others]), edges


def _cross_table(variables: list[Variable], weights: Any = 1) -> Table:
    factors = [variable.column.as_factor() for variable in variables]
    shape = [len(factor.levels) for factor in factors]
    limits.PICTURE_BARS.check(
        np.prod(shape, dtype=float), " by ".join(name for name, _ in variables)
    )
    known = ~np.logical_or.reduce([factor.missing() for factor in factors])
    counts = np.zeros(shape, np.result_type(weights))
    cells = tuple(factor.values[known] for factor in factors)
    np.add.at(counts, cells, np.broadcast_to(weights, len(known))[known])
    return Table(counts, [factor.levels for factor in factors], [name for name, _ in variables])


def draw_spines(table: RArray, edges: Floats | None, col: object, ax: Axes | None) -> Axes:
    """A bar for each row of a table, divided among its columns."""
    if table.ndim != 2:
        raise ValueError(f"a spine plot needs two variables, not {table.ndim}")
    tiles = _tiles(np.nan_to_num(table.cells.floats()), gaps=(_GAP * (edges is None), 0))
    levels = table.shape[1]
    fills = colours_of(gray_colors(levels) if col is None else col, count=levels)[::-1]
    ax = pages.new_axes(ax)
    fill_shapes(ax, corners_of(tiles.reshape(-1, 4)), hex_codes(fills), Pen("l", lwd=0.7))
    _name_tiles(ax, tiles, table)
    if edges is not None:
        places = np.append(0, tiles[:, 0, 2])
        has_room = np.diff(places, append=np.inf) > _NAME_ROOM
        ax.set_xticks(
            places[has_room], texts_of(edges[has_room], "breaks"), rotation=0, ha="center"
        )
    ax.secondary_yaxis("right")
    fix_limits(ax, (-0.002, 1), (-0.002, 1.002), exact=True)
    set_titles(ax, None, *table.headings or ())
    return ax


def _table_in(x: Any, data: object, subset: object) -> RArray:
    if not is_formula(x):
        return numeric_array(x, "x")
    weights: object = 1
    if isinstance(data, RArray):  # A row for each cell, which counts for as many as it holds.
        weights = data.cells.floats().ravel()
        labels = [pd.Categorical(names, names) for names in data.dimnames]
        data = pd.MultiIndex.from_product(labels, names=data.headings).to_frame(index=False)
    variables, marks = in_subset(formula_variables(x, data), subset, data, weights=weights)
    return _cross_table(variables, weights=numbers_of(marks["weights"], "the counts"))


def _tiles(counts: Floats, gaps: tuple[float, ...] = (_GAP, _GAP)) -> Floats:
    """The left, bottom, right and top of each cell. Variables divide across and down in turn."""
    tiles = np.array([0.0, 1.0, 1.0, 0.0])  # From the top, for now.
    for depth, levels in enumerate(counts.shape):
        sizes = counts.sum(axis=tuple(range(depth + 1, counts.ndim)))
        shares = sizes / np.where(total := sizes.sum(axis=-1, keepdims=True), total, 1)
        gap = min(gaps[depth % 2], 0.2 / levels)
        shares *= 1 - gap * (levels - 1)
        ends = shares.cumsum(axis=-1) + gap * np.arange(levels)
        tiles = np.repeat(tiles[..., np.newaxis, :], levels, axis=-2)
        near, far = depth % 2, depth % 2 + 2
        start, length = tiles[..., near].copy(), tiles[..., far] - tiles[..., near]
        tiles[..., near], tiles[..., far] = start + (ends - shares) * length, start + ends * length
    return tiles[..., [0, 3, 2, 1]]


def _name_tiles(ax: Axes, tiles: Floats, table: RArray) -> None:
    """The first variable is named below and the second on the left; two more, above and right."""
    holders: list[Any] = [ax, ax]
    holders += [ax.secondary_xaxis("top")] if table.ndim > 2 else []
    holders += [ax.secondary_yaxis("right")] if table.ndim > 3 else []
    for depth, (holder, names) in enumerate(zip(holders, table.dimnames, strict=False)):
        is_down = depth % 2
        parts = tiles[(0,) * depth].reshape(table.shape[depth], -1, 4)[..., is_down::2]
        centres = (parts.min(axis=(1, 2)) + parts.max(axis=(1, 2))) / 2
        if depth == 1 and np.diff(centres).max(initial=-1) > -_NAME_ROOM:  # The names would meet.
            centres = 1 - (np.arange(len(centres)) + 0.5) / len(centres)
        labels = texts_of(names or range(1, len(centres) + 1), "the names")
        name_ticks(holder.yaxis if is_down else holder.xaxis, centres.tolist(), labels)
        if depth == 2:  # Its tiles are narrow.
            holder.tick_params(labelrotation=90)
    for holder in holders:
        holder.tick_params(length=0)
        holder.spines[:].set_visible(False)
    if table.ndim == 1:
        ax.set_yticks([])


def _residuals(counts: Floats) -> Floats:
    others = (tuple(np.delete(np.arange(counts.ndim), axis)) for axis in range(counts.ndim))
    margins = (counts.sum(axis=axes) / counts.sum() for axes in others)
    expected = counts.sum() * functools.reduce(np.multiply.outer, margins)
    return np.asarray((counts - expected) / np.sqrt(np.where(expected, expected, 1)))
