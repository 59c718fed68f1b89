"""R's values and the names of its arguments, as plotnine takes them."""

import re
from typing import Any

import pandas as pd

from rstyle.declarations import OUR_OWN, declare
from rstyle.graphics.colours import colour_of
from rstyle.graphics.looks import SIDES, alignment
from rstyle.graphics.parameters import line_types, texts_of
from rstyle.graphics.symbols import first_marker
from rstyle.runtime.warnings import warn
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

# R takes base graphics' names too, and plotnine has one name for a point's size and a line's.
SYNONYMS = {
    "col": "color", "colour": "color", "colours": "colors", "outlier_colour": "outlier_color",
    "pch": "shape", "lty": "linetype", "cex": "size", "lwd": "size", "linewidth": "size",
    "transform": "trans", "seed": "random_state",
}  # fmt: skip

_COLOURS = re.compile(r"(.*_)?(color|fill)|colors|low|mid|high")
_POINTS_PER_MM = 72.27 / 25.4
_SPARE_MARKERS = "sD^vPX*<>ph"
_SHAPE_NAMES = {"circle": "o", "square": "s", "diamond": "D", "triangle": "^", "plus": "+"}
_SHAPE_NAMES |= {"cross": "x", "asterisk": "*", "bullet": "."}
_LINE_NAMES = {"dashed": "dashed", "dotted": "dotted", "dotdash": "dashdot"}


@declare(OUR_OWN, for_python=True)
def for_plotnine(x: Any, role: str = "") -> Any:
    """One of rstyle's values as an argument of plotnine: a list, a dict or a single value.

    Args:
        x: A vector, a list or a single value. Anything else stays as it is.
        role: ``"color"``, ``"shape"``, ``"linetype"``, ``"ha"``, ``"va"`` or ``"mm"``, if `x` holds
            R's names or numbers for colours, symbols, lines, or the alignment or size of text.
            A ``"title"`` becomes one text, and ``"code"`` is an aesthetic in R's own syntax. A
            vector's names are kept only with a role, which may be just ``"named"``.

    Examples:
        >>> for_plotnine(c(yes="red", no="steelblue4"), "color")
        {'yes': 'red', 'no': '#...'}
    """
    if role == "title":  # Given no text, plotnine would write its default.
        return (texts_of(x, "a title")[0] if is_data(x) and size_of(x) else "") or " "
    if is_null(x):
        return None
    if isinstance(x, List):
        roles = [role_of(SYNONYMS.get(name, name)) for name in x.names or [""] * len(x)]
        items = list(map(for_plotnine, x, roles))
    elif not is_data(x):
        return x
    else:
        values = x if is_dated(x) else flat_cells(x).for_pandas()
        given = pd.Series(values).tolist()
        items = [_in_role(item, role) for item in given]
        if role == "shape":
            items = _told_apart(given, items)
    if (role or isinstance(x, List)) and (names := names_of(x)) and not is_scalar(x):
        return dict(zip(names, items, strict=True))
    return items[0] if size_of(x) == 1 and not isinstance(x, List) else items


@declare(OUR_OWN, for_python=True)
def not_drawn(name: str) -> dict[str, Any]:
    """No keywords, and a warning: what a translation writes for an argument that plotnine lacks.

    Args:
        name: The argument's name in ggplot2.

    Examples:
        >>> import warnings
        >>> with warnings.catch_warnings(action="ignore"):
        ...     not_drawn("clip")
        {}
    """
    warn(f"plotnine does not draw {name}=; ignored")
    return {}


def role_of(name: str) -> str:
    """An argument's role in `for_plotnine`, by its name in plotnine, if it has one."""
    if name in ("shape", "outlier_shape", "linetype", "ha", "va"):
        return name.removeprefix("outlier_")
    return "color" if _COLOURS.fullmatch(name) else ""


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
        return _colour(value)
    if role == "shape":
        return _marker(value)
    if role == "linetype":
        return _line_type(value)
    if role == "code" and isinstance(value, str) and not re.fullmatch(r"[\w.]+", value):
        return f"r_expression({value!r})"  # `ggplots.mappings` evaluates it.
    if role == "mm":
        return round(value * _POINTS_PER_MM, 1)
    if role in ("ha", "va") and isinstance(value, str):
        return value if value in SIDES else "center"
    if role in ("ha", "va"):
        return alignment([value, value])[role == "va"]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _colour(value: Any) -> str:
    """A name stays one if matplotlib means the same by it."""
    from matplotlib import colors

    code = colors.to_hex(colour_of(value), keep_alpha=True)
    is_same = value in colors.CSS4_COLORS and colors.to_hex(value, keep_alpha=True) == code
    return str(value) if is_same else code.removesuffix("ff")


def _marker(value: Any) -> str:
    if not isinstance(value, str):
        return first_marker(int(value))
    if len(value) > 1:  # Such as "circle open".
        return _SHAPE_NAMES.get(value.split()[0], value)
    return value if value in ".+xo*|_" else "X" if value.isalpha() else "P"


def _line_type(value: Any) -> Any:
    """The usual ones keep a name, which reads better than a pattern of dashes."""
    (pattern,) = line_types(value)
    return next((ours for rs, ours in _LINE_NAMES.items() if line_types(rs) == [pattern]), pattern)
