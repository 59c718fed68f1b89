"""R's ways to name a colour, and our colour-blind safe ones for classes."""

from __future__ import annotations

import csv
import functools
import re
from importlib import resources
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
import pandas as pd

from rstyle.graphics.parameters import Floats, recycled
from rstyle.values.arrays import Vector
from rstyle.values.cells import Cells
from rstyle.values.columns import as_column

if TYPE_CHECKING:
    from matplotlib.colors import Colormap

Colour: TypeAlias = tuple[float, float, float, float]

BLACK: Colour = (0, 0, 0, 1)
WHITE: Colour = (1, 1, 1, 1)
CLEAR: Colour = (1, 1, 1, 0)

DEFAULT_PALETTE = (
    *("black", "#DF536B", "#61D04F", "#2297E6"),
    *("#28E2E5", "#CD0BBC", "#F5C710", "gray62"),
)
_numbered = list(DEFAULT_PALETTE)
# Okabe and Ito's colours, and then some of Paul Tol's.
_CLASSES = (
    *("#E69F00", "#56B4E9", "#009E73", "#CC79A7", "#F0E442", "#0072B2", "#D55E00", "#999999"),
    *("#332288", "#999933", "#882255", "#44AA99"),
)


def numbered_colours() -> list[str]:
    """The colours that numbers stand for, which `palette` changes in place."""
    return _numbered


@functools.cache
def colour_table(name: str) -> list[dict[str, str]]:
    """The rows of one of the files in ``palettes/tables``."""
    file = resources.files("rstyle.graphics") / "palettes" / "tables" / f"{name}.csv"
    return list(csv.DictReader(file.read_text(encoding="utf-8").splitlines()))


@functools.cache
def named_colours() -> dict[str, str]:
    """``"#RRGGBB"`` for each of R's names, in R's order."""
    return {row["name"]: row["colour"] for row in colour_table("names")}


def hex_codes(rows: Floats) -> Vector:
    """Rows of three or four shares as R writes colours. A row with NaN gives NA."""
    levels = (255 * np.nan_to_num(rows) + 0.5).astype(np.uint8)
    codes = np.array([f"#{row.tobytes().hex().upper()}" for row in levels], dtype=object)
    codes[np.isnan(rows).any(axis=1)] = None
    return Vector(Cells(codes, "character"))


def colours_of(col: object, name: str = "col", count: int | None = None) -> Floats:
    """One row of red, green, blue and opacity for each of R's colours.

    Args:
        col: Names, ``"#RRGGBB"``, numbers in the palette, or a factor, which gives its codes.
        name: What to call it in an error.
        count: The number of rows to recycle them to.
    """
    factor = as_column(col, name)
    by_code = factor.kind == "factor"
    factor = factor.as_factor()
    found = [] if by_code else [_colour(label) for label in factor.levels]
    if by_code or (isinstance(col, pd.Series) and not all(found)):  # A text column is a factor.
        found = [_colour(str(code + 1)) for code in range(len(factor.levels))]
    if not all(found):
        raise ValueError(
            f"{name} must be a colour's name, '#RRGGBB' or a number from 0, "
            f"not {factor.levels[found.index(None)]!r}"
        )
    rows: Floats = np.array([*found, CLEAR], dtype=float)[factor.values]
    return rows if count is None else recycled(rows, count, name)


def colour_of(col: object, name: str = "col") -> Colour:
    """The first of R's colours."""
    return as_colour(colours_of(col, name, 1)[0])


def colour_map(palette: object, name: str) -> Colormap:
    """A scale through the given colours, or a function of their number; by default, viridis."""
    from matplotlib import colormaps
    from matplotlib.colors import LinearSegmentedColormap

    if palette is None:
        stops = colormaps["viridis"](np.linspace(0, 0.9, 64))  # Its last yellows vanish on white.
    else:
        stops = colours_of(palette(256) if callable(palette) else palette, name)
    return LinearSegmentedColormap.from_list(name, recycled(stops, max(len(stops), 2), name))


def as_colour(row: Floats) -> Colour:
    """A row of `colours_of` as a tuple."""
    red, green, blue, opacity = row.tolist()
    return red, green, blue, opacity


def class_colour(position: int) -> Colour:
    """The colour of the class at a position from 0, the same in every picture."""
    return _colour(_CLASSES[position % len(_CLASSES)]) or BLACK


def tint(colour: Colour, strength: float) -> Colour:
    """A colour mixed with white: 1 is the colour itself."""
    red, green, blue = (1 - strength * (1 - channel) for channel in colour[:3])
    return red, green, blue, colour[3]


def shade(colour: Colour, brightness: float) -> Colour:
    """A colour mixed with black: 1 is the colour itself."""
    red, green, blue = (brightness * channel for channel in colour[:3])
    return red, green, blue, colour[3]


def ink_on(fill: Colour) -> Colour:
    """Black or white, whichever reads better on the fill."""
    red, green, blue, _ = tint(fill, fill[3])
    luminance = 0.2126 * red**2.2 + 0.7152 * green**2.2 + 0.0722 * blue**2.2
    return BLACK if luminance > 0.18 else WHITE


def _colour(label: str) -> Colour | None:
    from matplotlib.colors import to_rgba

    name = {"TRUE": "1", "FALSE": "0"}.get(label, label).lower().replace(" ", "")
    if re.fullmatch(r"0|[1-9]\d*(\.\d*)?", name):  # Not 0.5, which is part of an RGB triple.
        number = int(float(name))
        return _colour(_numbered[(number - 1) % len(_numbered)]) if number else CLEAR
    if name in ("transparent", "na"):
        return CLEAR
    code = named_colours().get(name, name).lower()
    return (
        to_rgba(code) if re.fullmatch(r"#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})", code) else None
    )
