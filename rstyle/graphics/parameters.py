"""R's graphical parameters, read into matplotlib's terms."""

import inspect
import re
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rstyle.runtime.arguments import refuse_argument, shown
from rstyle.runtime.warnings import warn
from rstyle.values.cells import Cells
from rstyle.values.columns import as_column

Floats: TypeAlias = NDArray[np.float64]
Dashes: TypeAlias = str | tuple[float, tuple[float, ...]]

# Arguments that change how a picture looks and never what it says.
_COSMETIC = (
    r"(cex|col|font)(_(axis|lab|main|names|sub))?|[xy]ax[pst]|adj|angle|ann|antialias|axes|bg"
    r"|border|bty|density|family|fg|frame(_plot)?|lab|las|lend|lheight|line|ljoin|lty|lwd|mai|mar"
    r"|mex|mgp|oma|omi|onefile|paper|pch|pin|plt|pointsize|ps|pty|quality|srt|tck|tcl"
)
# Text is never clipped here, which is all that scripts use this for.
_ALREADY_SO = frozenset({"xpd"})

_LINE_TYPES = {
    "blank": "",
    "solid": "",
    "dashed": "44",
    "dotted": "13",
    "dotdash": "1343",
    "longdash": "73",
    "twodash": "2262",
}


def pass_over(
    function: Callable[..., object], given: Mapping[str, object], cosmetic: str = ""
) -> None:
    """Warn of cosmetic arguments that we do not draw, and refuse any other unknown one.

    Args:
        function: The function that received them.
        given: Its surplus keywords.
        cosmetic: A pattern for the names of its own cosmetic arguments, beside R's general ones.
    """
    ignored = [name for name in given if name not in _ALREADY_SO]
    # A method such as `plot_svm` is known to users by its generic's name.
    called = re.sub(r"^(plot|text)_.*", r"\1", function.__name__)
    for name in ignored:
        if not re.fullmatch(f"{_COSMETIC}|{cosmetic}", name):
            known = inspect.signature(function).parameters.values()
            refuse_argument(called, name, [one.name for one in known if one.kind < one.VAR_KEYWORD])
    if ignored:
        warn(f"{called}() does not draw {', '.join(f'{name}=' for name in ignored)}; ignored")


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
    """A vector as one text, with a line for each value."""
    return "\n".join(texts_of(values, name))


def recycled(values: NDArray[Any], count: int, name: str) -> NDArray[Any]:
    """`values` repeated or cut to `count` rows, as R recycles a parameter."""
    if count and not len(values):
        raise ValueError(f"{name} is empty; give it at least one value")
    return values[np.arange(count) % max(len(values), 1)]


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
