"""Joining, measuring and changing text."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from rstyle.declarations import declare
from rstyle.runtime.arguments import match_arg
from rstyle.values.arrays import Vector
from rstyle.values.cells import LARGEST_R_INTEGER, Array, Cells, character_cells
from rstyle.values.convert import is_scalar, numbers_of, text_cells
from rstyle.values.recycling import recycled
from rstyle.values.results import like, like_without_names
from rstyle.values.scalars import NA


@declare("base")
def paste(*parts: object, sep: str = " ", collapse: str | None = None) -> Any:
    """Join values as text, element by element, recycling the shorter vectors.

    Returns:
        A str if all parts are single values or `collapse` is given; otherwise a vector.

    Examples:
        >>> paste("Accuracy:", 2 / 3)
        'Accuracy: 0.666666666666667'
        >>> paste("x", seq(1, 3), sep="", collapse=" + ")
        'x1 + x2 + x3'
    """
    texts = [text_cells(part, "an argument of paste()").values for part in parts]
    size = max(map(len, texts), default=0)
    filled = [
        np.where(pd.isna(text), "NA", text) if len(text) else np.array([""]) for text in texts
    ]
    joined = list(
        map(sep.join, zip(*(recycled(text, size).tolist() for text in filled), strict=True))
    )
    if collapse is not None:
        return collapse.join(joined)
    if parts and all(map(is_scalar, parts)):
        return joined[0]
    indexed = (part for part in parts if isinstance(part, pd.Series) and len(part) == size)
    return like_without_names(next(indexed, ()), character_cells(joined))


@declare("base")
def paste0(*parts: object, collapse: str | None = None) -> Any:
    """`paste` with nothing between the parts.

    Examples:
        >>> paste0("V", seq(1, 3))
        [1] "V1" "V2" "V3"
    """
    return paste(*parts, sep="", collapse=collapse)


@declare("base")
def nchar(x: object) -> Any:
    """The number of characters in each text.

    Examples:
        >>> nchar(c("tree", "svm"))
        [1] 4 3
    """
    sizes = [NA if text is None else len(text) for text in text_cells(x).values.tolist()]
    return like(x, Cells(np.array(sizes, dtype=np.float64), "integer").compact())


@declare("base")
def toupper(x: object) -> Any:
    """Text in capitals.

    Examples:
        >>> toupper(c("a", "b"))
        [1] "A" "B"
    """
    return like(x, changed_texts(x, str.upper))


@declare("base")
def tolower(x: object) -> Any:
    """Text in small letters.

    Examples:
        >>> tolower(c("A", "B"))
        [1] "a" "b"
    """
    return like(x, changed_texts(x, str.lower))


@declare("base")
def trimws(x: object, which: str = "both") -> Any:
    """Text without white space at its "left" end, its "right" end or "both".

    Examples:
        >>> trimws(" a ")
        'a'
    """
    strips = {"both": str.strip, "left": str.lstrip, "right": str.rstrip}
    strip = strips[match_arg(which, list(strips), "which")]
    return like(x, changed_texts(x, lambda text: strip(text, " \t\r\n")))


@declare("base")
def substr(x: object, start: object, stop: object) -> Any:
    """The characters from position `start` to position `stop` of each text, counting from 1.

    Examples:
        >>> substr(c("setosa", "virginica"), 1, 3)
        [1] "set" "vir"
    """
    texts = text_cells(x).values.tolist()
    starts = _offsets(numbers_of(start, "start") - 1, len(texts), "start")
    stops = _offsets(numbers_of(stop, "stop"), len(texts), "stop")
    parts = [
        text and text[first:last] for text, first, last in zip(texts, starts, stops, strict=True)
    ]
    return like(x, character_cells(parts))


def _offsets(numbers: Array, count: int, name: str) -> list[int]:
    if np.isnan(numbers).any():
        raise ValueError(f"{name} must not have missing values")
    return list(
        recycled(np.clip(numbers, 0, LARGEST_R_INTEGER).astype(np.int64), count, name).tolist()
    )


def changed_texts(x: object, change: Callable[[str], str]) -> Cells:
    """Apply `change` once to each distinct text of `x`; NA stays NA."""
    codes, distinct = pd.factorize(text_cells(x).values)
    return Cells(np.array([*map(change, distinct), None], dtype=object)[codes], "character")


def _alphabet(first: str) -> Vector:
    return Vector([chr(ord(first) + position) for position in range(26)])


letters = _alphabet("a")
LETTERS = _alphabet("A")
month_name = Vector([
    "January", "February", "March", "April", "May", "June", "July", "August", "September",
    "October", "November", "December",
])  # fmt: skip
month_abb = substr(month_name, 1, 3)
