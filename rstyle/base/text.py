"""Joining and changing text."""

import itertools
import math
import re
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.coercion import as_character, as_integer
from rstyle.base.combine import c
from rstyle.base.kinds import is_character
from rstyle.base.missing import anyNA
from rstyle.declarations import Atomic, declare
from rstyle.formatting.text import display_width
from rstyle.runtime.arguments import match_arg, one_flag, shown
from rstyle.values.arrays import Vector
from rstyle.values.cells import LARGEST_R_INTEGER, Cells, character_cells
from rstyle.values.convert import (
    is_scalar,
    numbers_of,
    size_of,
    text_cells,
)
from rstyle.values.recycling import recycled
from rstyle.values.results import like, like_without_names
from rstyle.values.scalars import NA_character_


@declare("base")
def paste(*parts: object, sep: str = " ", collapse: str | None = None) -> Atomic:
    """Join `parts` as text with `sep` between them, element by element, recycling the shorter.

    `collapse` then joins the results into one text, and stands between them.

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
        map(
            one_text(sep, "sep").join,
            zip(*(recycled(text, size).tolist() for text in filled), strict=True),
        )
    )
    if collapse is not None:
        return one_text(collapse, "collapse").join(joined)
    if parts and all(map(is_scalar, parts)):
        return joined[0]
    indexed = (part for part in parts if isinstance(part, pd.Series) and len(part) == size)
    return like_without_names(next(indexed, ()), character_cells(joined))


@declare("base")
def paste0(*parts: object, collapse: str | None = None) -> Atomic:
    """`paste` with nothing between the `parts`. `collapse` joins the results into one text.

    Examples:
        >>> paste0("V", seq(1, 3))
        [1] "V1" "V2" "V3"
    """
    return paste(*parts, sep="", collapse=collapse)


@declare("base")
def toString(x: object) -> str:
    """The values of `x` in one text, with commas between them.

    Examples:
        >>> toString(seq(1, 3))
        '1, 2, 3'
    """
    return str(paste(x, collapse=", "))


@declare("base")
def toupper(x: object) -> Atomic:
    """The text `x` in capitals.

    Examples:
        >>> toupper(c("a", "b"))
        [1] "A" "B"
    """
    return changed_texts(x, partial(_recased, str.upper))


@declare("base")
def tolower(x: object) -> Atomic:
    """The text `x` in small letters.

    Examples:
        >>> tolower(c("A", "B"))
        [1] "a" "b"
    """
    return changed_texts(x, partial(_recased, str.lower))


@declare("base")
def trimws(x: object, which: str = "both") -> Atomic:
    """The text `x` without white space at the end that `which` names: "left", "right" or "both".

    Examples:
        >>> trimws(" a ")
        'a'
    """
    strips = {"both": str.strip, "left": str.lstrip, "right": str.rstrip}
    strip = strips[match_arg(which, list(strips), "which")]
    return changed_texts(x, lambda text: strip(text, " \t\r\n"))


@declare("base")
def substr(x: object, start: object, stop: object) -> Atomic:
    """The characters from position `start` to position `stop` of each text in `x`, from 1.

    Examples:
        >>> substr(c("setosa", "virginica"), 1, 3)
        [1] "set" "vir"
    """
    texts = text_cells(x).values.tolist()
    starts, stops = _offsets(start, len(texts), "start"), _offsets(stop, len(texts), "stop")
    parts = [
        None if text is None or first is None or last is None else text[first and first - 1 : last]
        for text, first, last in zip(texts, starts, stops, strict=True)
    ]
    return _like_text(x, character_cells(parts))


@declare("base")
def substring(text: object, first: object, last: object = 1_000_000) -> Atomic:
    """`substr` from position `first` to `last`, with `text` recycled to the number of positions.

    Examples:
        >>> substring("tree", seq(1, 3))
        [1] "tree" "ree"  "ee"
    """
    count = max(size_of(first), size_of(last))
    if 0 < size_of(text) < count:
        text = Vector(recycled(text_cells(text).values, count))
    return substr(text, first, last)


@declare("base")
def strtrim(x: object, width: object) -> Atomic:
    """As much of the start of each text in `x` as fits in `width` columns.

    Examples:
        >>> strtrim(c("setosa", "virginica"), 4)
        [1] "seto" "virg"
    """
    texts = text_cells(x).values.tolist()
    if not (numbers_of(width, "width") >= 0).all():
        raise ValueError(f"width must be 0 or more, not {shown(width)}")
    counts = [
        sum(used <= most for used in itertools.accumulate(map(display_width, text or "")))
        for text, most in zip(texts, _offsets(width, len(texts), "width"), strict=True)
    ]
    return substr(x, 1, np.array(counts))


@declare("base")
def sQuote(x: object, q: bool = True) -> Atomic:
    """Each value of `x` in single quotation marks, which are curly unless `q` is False.

    Examples:
        >>> sQuote("a", False)
        "'a'"
    """
    curly = "\N{LEFT SINGLE QUOTATION MARK}\N{RIGHT SINGLE QUOTATION MARK}"
    return _between(curly if one_flag(q, "q") else "''", x)


@declare("base")
def dQuote(x: object, q: bool = True) -> Atomic:
    """Each value of `x` in double quotation marks, which are curly unless `q` is False.

    Examples:
        >>> dQuote("a")
        '“a”'
    """
    return _between("“”" if one_flag(q, "q") else '""', x)


def _between(marks: str, x: object) -> Any:
    return paste0(marks[0], x, marks[1]) if size_of(x) else as_character(x)


@declare("base")
def chartr(old: str, new: str, x: object) -> Atomic:
    """The text `x` with each character of `old` changed to the one at its place in `new`.

    "a-c" stands for "abc".

    Examples:
        >>> chartr("._", "  ", "Sepal.Length_cm")
        'Sepal Length cm'
    """

    def spelt_out(ends: re.Match[str]) -> str:
        return "".join(map(chr, range(ord(ends[1]), ord(ends[2]) + 1)))

    before, after = (
        re.sub("(.)-(.)", spelt_out, one_text(each, "old and new")) for each in (old, new)
    )
    if len(before) > len(after):
        raise ValueError("old must not be longer than new")
    changes = str.maketrans(before, after[: len(before)])
    return changed_texts(x, lambda text: text.translate(changes))


def one_text(value: object, name: str) -> str:
    """The first string of an argument that must be text, and not NA."""
    if type(value) is str:
        return value
    if not is_character(value) or (text := next(iter(text_cells(value).values), None)) is None:
        raise TypeError(f"{name} must be text, not {shown(value)}")
    return str(text)


def _offsets(positions: object, count: int, name: str) -> list[Any]:
    numbers = np.clip(numbers_of(positions, name), 0, LARGEST_R_INTEGER).tolist()
    offsets = np.array([None if math.isnan(number) else int(number) for number in numbers], object)
    return list(recycled(offsets, count, name).tolist())


def changed_texts(x: object, change: Callable[[str], str | None]) -> Any:
    """Apply `change` once to each distinct text of `x`; NA stays NA."""
    codes, distinct = pd.factorize(text_cells(x).values)
    changed = np.array([*map(change, distinct), None], dtype=object)
    return _like_text(x, Cells(changed[codes], "character"))


def _like_text(x: object, cells: Cells) -> Any:
    """R first makes text of anything else, which leaves its names and dimensions behind."""
    return (like if is_character(x) else like_without_names)(x, cells)


def _recased(change: Callable[[str], str], text: str) -> str:
    """R changes letters one for one. Python makes SS of a sharp s, and has a final sigma."""
    if len(changed := change(text)) == len(text) and "\N{GREEK CAPITAL LETTER SIGMA}" not in text:
        return changed
    return "".join(new if len(new := change(letter)) == 1 else letter for letter in text)


def _alphabet(first: str) -> Vector:
    return Vector([chr(ord(first) + position) for position in range(26)])


letters = _alphabet("a")
LETTERS = _alphabet("A")
month_name = Vector([
    "January", "February", "March", "April", "May", "June", "July", "August", "September",
    "October", "November", "December",
])  # fmt: skip
month_abb = substr(month_name, 1, 3)


@declare("base")
def strrep(x: object, times: object) -> Atomic:
    """Each string of `x`, repeated `times` times.

    Examples:
        >>> strrep("-", c(1, 3))
        [1] "-"   "---"
    """
    texts, counts = as_character(c(x)), as_integer(c(times))
    pairs = zip(itertools.cycle(texts), itertools.cycle(counts))
    repeated = [
        NA_character_ if anyNA(text) or anyNA(count) else str(text) * count
        for text, count in itertools.islice(pairs, max(len(texts), len(counts)))
    ]
    return c(texts.rloc[[]], *repeated)
