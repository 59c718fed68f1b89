"""Draws points and lines in R's symbols and line types."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
import pandas as pd

from rstyle.graphics import pages
from rstyle.graphics.colours import as_colour, colours_of
from rstyle.graphics.parameters import PEN_DEFAULTS, Floats, line_types, numbers_of, recycled
from rstyle.runtime.arguments import match_arg, shown
from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.columns import as_column
from rstyle.values.scalars import NA

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes

LAYER = 2  # That of matplotlib's lines. With all on one, the later covers the earlier, as in R.
_POINT_SIZE = 6.0
_DOT_SIZE = 1.0
_MOST_DOT_COLOURS = 256
_MOST_VECTOR_DOTS = 10_000
_LINE_WIDTH = 1.2
_TYPES = ("p", "l", "b", "c", "o", "h", "s", "S", "n")
# R's symbols 0 to 25 in matplotlib's markers. Two markers are drawn one over the other.
_MARKERS = (
    *("s", "o", "^", "+", "x", "D", "v", "sx", "+x", "D+", "o+", "^v", "s+", "ox", "s^"),
    *("s", "o", "^", "D", "o", "."),
    *("o", "s", "D", "^", "v"),
)
_SOLID = range(15, 21)
_FILLED = range(21, 26)


@dataclass(frozen=True)
class Symbol:
    """One of R's plotting symbols: markers, and whether ``col`` or ``bg`` fills them."""

    markers: tuple[Any, ...]
    fill: Literal["col", "bg"] | None = None


_DOT = Symbol((".",), "col")


@dataclass(frozen=True)
class Pen:
    """R's parameters of points and lines, as the user gave them."""

    type: str = "p"
    col: object = 1
    pch: object = 1
    cex: object = 1
    lty: object = 1
    lwd: object = 1
    bg: object = 0

    @classmethod
    def of(cls, type: str, **given: object) -> Pen:
        """A pen with what `par` has set in place of each parameter that is None or not given."""
        settings = PEN_DEFAULTS | pages.active_device().settings
        chosen = {name: value for name, value in given.items() if value is not None}
        return cls(type, **{name: settings[name] for name in PEN_DEFAULTS} | chosen)

    def draw(self, ax: Axes, x: Floats, y: Floats, scale: float = 1) -> None:
        """Draw the points, or the line through them, or both."""
        kind = match_arg(str(self.type)[:1], _TYPES, "type")  # As in R, "line" is "l".
        if kind == "h":
            colours = colours_of(self.col, count=len(x)).tolist()
            ax.vlines(x, 0, y, colors=colours, linewidth=self.line()["linewidth"])
        elif kind not in "pn":
            steps = {"s": "steps-post", "S": "steps-pre"}.get(kind, "default")
            ax.plot(x, y, drawstyle=steps, **self.line())
        if kind in "pbo":
            self.draw_points(ax, x, y, colours_of(self.col, count=len(x)), scale)
        ax.update_datalim(np.column_stack([x, y]))

    def line(self) -> dict[str, Any]:
        """matplotlib's properties of one line."""
        return self.each_line(1)[0]

    def each_line(self, count: int) -> list[dict[str, Any]]:
        """Those of each of several lines, for which parameters are recycled."""
        looks = self.lines(count)
        return [{name: values[at] for name, values in looks.items()} for at in range(count)]

    def lines(self, count: int) -> dict[str, Any]:
        """The same for a collection of lines, with each property as a list."""
        types = line_types(self.lty) or ["solid"]
        widths = np.nan_to_num(recycled(numbers_of(self.lwd, "lwd"), count, "lwd")) * _LINE_WIDTH
        return {
            "color": list(map(as_colour, colours_of(self.col, count=count))),
            "linestyle": [types[position % len(types)] for position in range(count)],
            "linewidth": widths.tolist(),
        }

    def keys(self, count: int) -> list[tuple[Artist, ...]]:
        """For each entry of a legend, its line and its symbol."""
        from matplotlib.lines import Line2D

        symbols, codes = _symbols(self.pch, count)
        sizes, fills = self._sizes(count), self._fills(colours_of(self.col, count=count))
        keys: list[tuple[Artist, ...]] = []
        for entry, (code, line) in enumerate(zip(codes, self.each_line(count), strict=True)):
            look: dict[str, Any] = {
                "linestyle": "none",
                "markersize": sizes[entry],
                "markeredgecolor": as_colour(fills["col"][entry]),
                "markerfacecolor": as_colour(fills[symbols[code].fill][entry]),
            }
            markers = (Line2D([], [], marker=marker, **look) for marker in symbols[code].markers)
            keys.append((Line2D([], [], **line), *markers))
        return keys

    def _sizes(self, count: int) -> Floats:
        return recycled(numbers_of(self.cex, "cex") * _POINT_SIZE, count, "cex")

    def _fills(self, inks: Floats) -> dict[str | None, Floats]:
        return {"col": inks, "bg": colours_of(self.bg, "bg", len(inks)), None: np.zeros_like(inks)}

    def draw_points(self, ax: Axes, x: Floats, y: Floats, inks: Floats, scale: float = 1) -> None:
        """Draw the points in colours that are already read, in place of `col`."""
        symbols, codes = _symbols(self.pch, len(x))
        sizes, fills = self._sizes(len(x)) * scale, self._fills(inks)
        drawable = np.isfinite(x) & np.isfinite(y) & np.isfinite(sizes)
        for code, symbol in enumerate(symbols):
            rows = drawable & (codes == code)
            if not rows.any():
                continue
            if symbol is _DOT and _stamp(ax, x[rows], y[rows], inks[rows], sizes[rows]):
                continue
            for marker in symbol.markers:
                dots = ax.scatter(
                    x[rows], y[rows], _once(sizes[rows]) ** 2, marker=marker, zorder=LAYER
                )
                dots.set(
                    edgecolor=_once(fills["col"][rows]),
                    facecolor=_once(fills[symbol.fill][rows]),
                    linewidth=0 if symbol.fill == "col" else self.line()["linewidth"] * 0.8,
                    # Snapped to whole pixels, the thin strokes of a "+" or a "|" would vanish.
                    snap=None if isinstance(marker, str) else False,
                )


def _stamp(ax: Axes, x: Floats, y: Floats, inks: Floats, sizes: Floats) -> bool:
    """Draw ``pch="."`` a colour at a time, which is quick enough to paint a fine grid with.

    Returns:
        Whether the dots were of one size and few enough colours for that.
    """
    codes, distinct = pd.factorize(np.rint(255 * inks).astype(np.uint8).view(np.uint32).ravel())
    if len(distinct) > _MOST_DOT_COLOURS or len(_once(sizes)) > 1:
        return False
    look = {"markersize": sizes[0] / _POINT_SIZE * _DOT_SIZE, "markeredgewidth": 0}
    for code in range(len(distinct)):
        rows = np.flatnonzero(codes == code)
        (dots,) = ax.plot(x[rows], y[rows], "s", color=as_colour(inks[rows[0]]), **look)
        dots.set(rasterized=len(x) > _MOST_VECTOR_DOTS, in_layout=False)
    return True


def _once(values: Floats) -> Floats:
    """One row if all are equal, for which matplotlib stamps a marker in place of drawing each."""
    return values[:1] if (values == values[0]).all() else values


def _symbols(pch: object, count: int) -> tuple[list[Symbol], Any]:
    """The distinct symbols, and the position among them of each point's. NA draws nothing."""
    column = as_column(NA if pch is None else pch, "pch")
    factor = column.as_factor()
    if column.kind == "character":
        symbols = [_letter(level[:1]) for level in factor.levels]
    elif column.kind == "factor":
        symbols = [_numbered(code + 1) for code in range(len(factor.levels))]
    else:
        symbols = [_numbered(int(number)) for number in factor.categories]
    symbols.append(Symbol(()))
    return symbols, recycled(factor.values % len(symbols), count, "pch")


def _numbered(number: int) -> Symbol:
    if 32 <= number < 127:
        return _letter(chr(number))
    if len(_MARKERS) <= number < 32:
        warn(f"unimplemented pch value '{number}'", RWarning)
        return Symbol(())
    if not 0 <= number < len(_MARKERS):
        raise ValueError(f"pch must be 0 to 25 or a character, not {shown(number)}")
    return Symbol(
        tuple(_MARKERS[number]), "col" if number in _SOLID else "bg" if number in _FILLED else None
    )


def _letter(character: str) -> Symbol:
    from matplotlib.textpath import TextPath
    from matplotlib.transforms import Affine2D

    if not character.strip():
        return Symbol(())
    if character == ".":
        return _DOT
    outline = TextPath((0, 0), character, usetex=False)
    centre = outline.get_extents().get_points().mean(axis=0)
    return Symbol((outline.transformed(Affine2D().translate(*-centre)),), "col")


def first_marker(pch: int) -> str:
    """matplotlib's marker for one of R's numbered symbols, or the first of its two."""
    return _MARKERS[pch][0]
