"""R's values as plotnine takes them."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.declarations import OUR_OWN, declare
from rstyle.graphics.colours import colour_of
from rstyle.graphics.symbols import first_marker
from rstyle.values.columns import as_column
from rstyle.values.convert import (
    flat_cells,
    is_data,
    is_dated,
    is_null,
    is_scalar,
    names_of,
    size_of,
)
from rstyle.values.lists import List

ROLES = ("color", "shape", "linetype", "ha", "va", "mm")

_POINTS_PER_MM = 72.27 / 25.4
_SPARE_MARKERS = "sD^vPX*<>ph"
_LINE_TYPES = ("none", "solid", "dashed", "dotted", "dashdot", (0, (7, 3)), (0, (2, 2, 6, 2)))
_LINE_NAMES = ("blank", "solid", "dashed", "dotted", "dotdash", "longdash", "twodash")
_ALIGNMENTS = {"ha": ("left", "center", "right"), "va": ("bottom", "center", "top")}


@declare(OUR_OWN, for_python=True)
def for_plotnine(x: Any, role: str = "") -> Any:
    """One of rstyle's values as an argument of plotnine: a list, a dict or a single value.

    Args:
        x: A vector, a list or a single value. Anything else stays as it is.
        role: ``"color"``, ``"shape"``, ``"linetype"``, ``"ha"``, ``"va"`` or ``"mm"``, if `x` holds
            R's names or numbers for colours, symbols, lines, or the alignment or size of text.

    Examples:
        >>> for_plotnine(c(yes="red", no="steelblue4"), "color")
        {'yes': 'red', 'no': '#...'}
    """
    if is_null(x):
        return None
    if isinstance(x, List):
        items = [for_plotnine(item) for item in x]
    elif not is_data(x):
        return x
    else:
        values = x if is_dated(x) else flat_cells(x).for_pandas()
        given = pd.Series(values).tolist()
        items = [_in_role(item, role) for item in given]
        if role == "shape":
            items = _told_apart(given, items)
    if (names := names_of(x)) and not is_scalar(x):
        return dict(zip(names, items, strict=True))
    return items[0] if size_of(x) == 1 and not isinstance(x, List) else items


def plain_column(x: Any) -> Any:
    """The value of an aesthetic: one value, or an array or a Categorical without an index."""
    if is_dated(x):
        return np.asarray(x)
    cells = flat_cells(x) if getattr(x, "ndim", 1) > 1 else as_column(x)
    values = cells.values
    if cells.kind in ("factor", "logical"):
        factor = cells.as_factor()
        values = pd.Categorical.from_codes(factor.values, factor.levels, factor.ordered)
    return values[0] if len(values) == 1 else values


def plain_frame(x: Any, panels: list[str]) -> Any:
    """A frame with the dtypes and the index that plotnine expects. Anything else as it is.

    Whole numbers in the columns that make the `panels` lose the ".0" that their titles would show.
    """
    if not isinstance(x, pd.DataFrame):
        return x
    frame = pd.DataFrame(x).reset_index(drop=True)
    frame = frame.astype({name: float for name, kind in frame.dtypes.items() if kind == "Int64"})
    numbers = frame.filter(panels).select_dtypes(float)
    return frame.astype(dict.fromkeys(numbers.columns[(numbers % 1 == 0).all()], int))


def _told_apart(symbols: list[Any], markers: list[Any]) -> list[Any]:
    """plotnine has one marker for an open symbol and a solid one, so the second gets another."""
    spare = (marker for marker in _SPARE_MARKERS if marker not in markers)
    chosen: dict[Any, Any] = {}
    for symbol, marker in zip(symbols, markers, strict=True):
        if symbol not in chosen:
            chosen[symbol] = next(spare, marker) if marker in chosen.values() else marker
    return [chosen[symbol] for symbol in symbols]


def _in_role(value: Any, role: str) -> Any:
    if pd.isna(value):
        return "none" if role == "color" else None
    if role == "color":
        from matplotlib import colors

        ours = colors.to_hex(colour_of(value), keep_alpha=True)
        is_same = isinstance(value, str) and value in colors.CSS4_COLORS
        return value if is_same and colors.to_hex(value, True) == ours else ours.removesuffix("ff")
    if role in _ALIGNMENTS and not isinstance(value, str):
        return _ALIGNMENTS[role][(value >= 0.25) + (value > 0.75)]
    if role == "mm":
        return round(value * _POINTS_PER_MM, 1)
    if role == "shape":
        return value if isinstance(value, str) else first_marker(int(value))
    if role == "linetype" and (value in _LINE_NAMES or not isinstance(value, str)):
        return _LINE_TYPES[_LINE_NAMES.index(value) if isinstance(value, str) else int(value)]
    return int(value) if isinstance(value, float) and value.is_integer() else value
