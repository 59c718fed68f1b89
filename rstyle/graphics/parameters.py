"""R's graphical parameters, read into matplotlib's terms."""

import inspect
import re
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rstyle.runtime.arguments import did_you_mean, shown
from rstyle.runtime.warnings import warn
from rstyle.values.cells import Cells
from rstyle.values.columns import as_column
from rstyle.values.lists import List

Floats: TypeAlias = NDArray[np.float64]
Dashes: TypeAlias = str | tuple[float, tuple[float, ...]]

# What `par` can set, with R's defaults. First, those that every picture draws.
_DRAWN: dict[str, Any] = {
    "cex_axis": 1.0,
    "cex_lab": 1.0,
    "cex_main": 1.2,
    "col_axis": "black",
    "col_lab": "black",
    "col_main": "black",
    "font_axis": 1,
    "font_lab": 1,
    "font_main": 2,
    "xaxs": "r",
    "yaxs": "r",
    "xaxt": "s",
    "yaxt": "s",
    "ann": True,
    "bty": "o",
    "las": 0,
    "pty": "m",
}
# Margins fit their labels here, no text is clipped, and no page waits for a key.
_NEEDLESS: dict[str, Any] = {
    "mar": (5.1, 4.1, 4.1, 2.1),
    "mai": (1.02, 0.82, 0.82, 0.42),
    "mgp": (3.0, 1.0, 0.0),
    "oma": (0.0,) * 4,
    "omi": (0.0,) * 4,
    "mex": 1.0,
    "xpd": False,
    "ask": False,
}
PEN_DEFAULTS: dict[str, Any] = {"col": "black", "pch": 1, "cex": 1.0, "lty": "solid", "lwd": 1.0}
PAR_DEFAULTS = _DRAWN | _NEEDLESS | PEN_DEFAULTS | {"new": False}
_GENERAL = frozenset([*_DRAWN, *_NEEDLESS, "asp", "axes", "frame", "frame_plot", "log"])

# Arguments that change how a picture looks and never what it says.
_COSMETIC = (
    r"(cex|col|font)(_(names|sub))?|[xy]axp|adj|angle|antialias|bg|border|density|family|fg|lab"
    r"|lend|lheight|line|ljoin|lty|lwd|onefile|paper|pch|pin|plt|pointsize|ps|quality|srt|tck|tcl"
)

_LINE_TYPES = {
    "blank": "",
    "solid": "",
    "dashed": "44",
    "dotted": "13",
    "dotdash": "1343",
    "longdash": "73",
    "twodash": "2262",
}


def is_graphical_parameter(name: str) -> bool:
    """Whether it is one of those that R takes in any picture."""
    return name in _GENERAL or bool(re.fullmatch(_COSMETIC, name))


def pass_over(
    function: Callable[..., object], given: Mapping[str, object], cosmetic: str = ""
) -> None:
    """Warn of the arguments that we do not draw. As in R, an unknown one stops no picture.

    R's general parameters pass in silence: `pages.new_axes` and `frames` apply them.

    Args:
        function: The function that received them.
        given: Its surplus keywords.
        cosmetic: A pattern for the names of its own cosmetic arguments, beside R's general ones.
            Any other name may be a slip, and so gets a hint.
    """
    # A name that no function has as a parameter comes from a translation with its dots.
    if not (ignored := [name.replace(".", "_") for name in given if name not in _GENERAL]):
        return
    parameters = inspect.signature(function).parameters.values()
    known = [each.name for each in parameters if each.kind < each.VAR_KEYWORD]
    slips = (name for name in ignored if not re.fullmatch(f"{_COSMETIC}|{cosmetic}", name))
    hint = next(filter(None, (did_you_mean(name, known) for name in slips)), "")
    # A method such as `plot_svm` is known to users by its generic's name.
    called = re.sub(r"^(plot|text)_.*", r"\1", function.__name__)
    warn(f"{called}() does not draw {', '.join(f'{name}=' for name in ignored)}; ignored{hint}")


def numbers_of(values: object, name: str) -> Floats:
    """A vector as coordinates. A factor gives its codes, from 1."""
    return numbers_in(as_column(values, name), name)


def numbers_in(column: Cells, name: str) -> Floats:
    """`numbers_of` for `Cells`."""
    if column.kind == "character":
        raise TypeError(f"{name} must hold numbers, not text such as {shown(column.values[0])}")
    if column.kind == "factor":
        return np.where(column.values < 0, np.nan, column.values + 1.0)
    return column.values


def texts_of(values: object, name: str) -> list[str]:
    """A vector as labels. A missing one is empty."""
    return [label or "" for label in as_column(values, name).texts()]


def text_of(values: object, name: str) -> str:
    """A vector as one text, with a line for each value. A list's named items are its style."""
    if isinstance(values, List) and values.names:
        values = values.values()[values.names.index("") if "" in values.names else 0]
    return "\n".join(texts_of(values, name))


def recycled(values: NDArray[Any], count: int, name: str) -> NDArray[Any]:
    """`values` repeated or cut to `count` rows, as R recycles a parameter."""
    if count and not len(values):
        raise ValueError(f"{name} is empty; give it at least one value")
    return values[np.arange(count) % max(len(values), 1)]


def columns_beside(**vectors: object) -> Floats:
    """A column for each vector of numbers, recycled to the longest. If one is empty, all are."""
    columns = {name: numbers_of(values, name) for name, values in vectors.items()}
    lengths = [len(column) for column in columns.values()]
    count = max(lengths) if all(lengths) else 0
    return np.column_stack([recycled(column, count, name) for name, column in columns.items()])


def line_types(lty: object) -> list[Dashes]:
    """matplotlib's line style for each of R's line types, given by number, name or dash pattern."""
    return [_line_type(label) for label in texts_of(lty, "lty")]


def _line_type(label: str) -> Dashes:
    names = list(_LINE_TYPES)
    if label.isdecimal() and int(label) < 13:  # From 13, digits are a pattern of dashes.
        label = names[(int(label) - 1) % 6 + 1] if int(label) else "blank"
    if label in ("", "blank"):
        return "none"
    pattern = _LINE_TYPES.get(label, label)
    if not re.fullmatch(r"([1-9A-Fa-f]{2}){0,4}", pattern):
        raise ValueError(f"lty must be 0 to 6 or one of {', '.join(names)}, not {label!r}")
    return (0, tuple(int(length, 16) for length in pattern)) if pattern else "solid"
