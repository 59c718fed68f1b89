"""The cells of an array of any of R's types, as text.

An array holds doubles, integers, logicals, dates or text, by its dtype. Integers and logicals
with missing values come as an object array, as may text; there None and NaN are missing.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rstyle.formatting.dates import date_texts
from rstyle.formatting.numbers import format_each, format_numbers
from rstyle.formatting.text import escape_all, pad_all

Array = NDArray[Any]
Labels = Sequence[str | None] | Array


@dataclass(frozen=True)
class Style:
    """The arguments of R's `print` that shape a cell.

    Attributes:
        digits: Significant digits; by default the `digits` option.
        quote: Whether text goes in double quotes.
        right: Whether text is aligned to the right, as numbers always are.
        na: The text of a missing value, in place of NA or <NA>.
    """

    digits: int | None = None
    quote: bool = True
    right: bool = False
    na: str | None = None


DEFAULT_STYLE = Style()
UNQUOTED = Style(quote=False)


def type_name(values: Array) -> str:
    """Name R's type for an array: numeric, integer, logical or character."""
    if values.dtype != object:
        return {"f": "numeric", "i": "integer", "u": "integer", "b": "logical"}.get(
            values.dtype.kind, "character"
        )
    first = next((value for value in values.flat if not _is_missing(value)), "")
    return "character" if isinstance(first, str) else _type_of_objects(values)


def format_cells(
    values: Array, style: Style = DEFAULT_STYLE, first: int | None = None
) -> list[str]:
    """Write a one-dimensional array, or its `first` values, at the width that all need."""
    kind = type_name(values)
    if kind == "character":
        na = ("NA" if style.quote else "<NA>") if style.na is None else style.na
        cells = escape_all(as_texts(values), style.quote, na)
        return pad_all(cells, justify="right" if style.right else "left")[:first]
    na = "NA" if style.na is None else style.na
    if kind == "numeric" or values.dtype.kind in "iu":
        return format_numbers(values, style.digits, na=na, first=first)
    return pad_all(_whole_texts(values, kind, na), justify="right")[:first]


def cell_texts(values: Array, digits: int | None = None) -> list[str]:
    """Write each value on its own, with no padding, quotes or escapes, as R's `cat` does."""
    kind = type_name(values)
    if kind == "character":
        return ["NA" if text is None else text for text in as_texts(values)]
    if kind == "numeric":
        return format_each(values.astype(np.float64, copy=False), digits)
    return _whole_texts(values, kind, "NA")


def as_texts(values: Labels) -> list[str | None]:
    """Turn labels, or an array of text or dates, into strings, with None for the missing."""
    if isinstance(values, np.ndarray) and values.dtype.kind == "M":
        return date_texts(values)
    items = values.tolist() if isinstance(values, np.ndarray) else list(values)
    if set(map(type, items)) <= {str, type(None)}:
        return items
    return [None if _is_missing(item) else str(item) for item in items]


def label_texts(labels: Labels) -> list[str]:
    """Write names as they head a row or a column."""
    return escape_all(as_texts(labels))


def _whole_texts(values: Array, kind: str, na: str) -> list[str]:
    write = ("FALSE", "TRUE").__getitem__ if kind == "logical" else str
    return [na if _is_missing(value) else write(int(value)) for value in values.tolist()]


def _is_missing(value: object) -> bool:
    return value is None or (isinstance(value, float) and value != value)


def _type_of_objects(values: Array) -> str:
    types = {type(value) for value in values.flat if not _is_missing(value)}
    for name, allowed in (
        ("logical", bool | np.bool_),
        ("integer", int | np.integer),
        ("numeric", int | float | np.number),
    ):
        if all(issubclass(found, allowed) for found in types):
            return name
    return "character"
