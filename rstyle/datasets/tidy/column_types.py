"""readr's types of column: how they are asked for, guessed, and read from text."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.dates import as_Date, as_POSIXct
from rstyle.declarations import declare
from rstyle.formatting.numerals import read_numbers
from rstyle.runtime.arguments import one_flag
from rstyle.runtime.warnings import differs_from_r, warn
from rstyle.values.arrays import Vector
from rstyle.values.cells import Cells, Kind, character_cells
from rstyle.values.convert import flat_cells, members_of, text_cells
from rstyle.values.lists import List

_DIGITS = r"(?:\d+\.?\d*|\.\d+)"
_DOUBLE = rf"[-+]?(?:{_DIGITS}(?:[eE][-+]?\d+)?|(?i:inf))|NaN"
_LOGICAL = "[TFtf]|TRUE|FALSE|True|False|true|false"
_DATE = r"\d{4}[-/]\d\d[-/]\d\d"
_TIME = r"\d\d?:\d\d(?::\d\d(?:\.\d+)?)?"
_DATETIME = rf"{_DATE}(?:[T ]{_TIME}(?:Z|[-+]\d\d(?::?\d\d)?)?)?"
# A column has the first type that fits all its cells. Leading zeros make a code, not a number.
_GUESSES = {
    "l": _LOGICAL,
    "d": rf"(?!0\d)(?:{_DOUBLE})",
    "n": r"(?!0\d)-?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?",
    "D": _DATE,
    "T": _DATETIME,
}
_FORMS = {"d": _DOUBLE, "n": _DOUBLE, "i": r"[-+]?\d{1,9}", "l": f"{_LOGICAL}|0|1"}
_FORMS |= {"D": _DATE, "T": _DATETIME}
# What readr would guess to be no text, though rstyle leaves it so.
_READ_OTHERWISE = {
    r"(?!0\d)-?\d[\d,]*\.?\d*": "R drops the marks between its digits; see locale(decimal_mark=)",
    rf"(?!0\d)-?{_DIGITS}(?:[DEFLSdefls]\d*)?": "R takes the letter for an exponent's",
    _TIME: "R has a type for the time of day",
}
_KINDS: dict[str, Kind] = {"l": "logical", "i": "integer"}
_LETTERS = "cdinlfDT?_-"
_OTHER_MARKS = str.maketrans(",.", ".,")


@dataclass(frozen=True)
class ColumnType:
    """One of readr's letters, with a date's format or a factor's levels."""

    letter: str
    format: str = ""
    levels: tuple[str, ...] | None = None
    ordered: bool = False


@declare("readr")
def cols(*values: ColumnType | str, **named: ColumnType | str) -> List:
    """For `col_types`: the types of the first columns in `values`, or by name in `named`.

    ``_default`` is the type of all the others.
    """
    return List.of([*values, *named.values()], (*[""] * len(values), *named))


@declare("readr")
def col_factor(levels: object = None, ordered: bool = False) -> ColumnType:
    """For `cols`, a factor that may be `ordered`. By default its `levels` are as they appear."""
    known = None if levels is None else tuple(text_cells(levels, "levels").values)
    return ColumnType("f", levels=known, ordered=one_flag(ordered, "ordered"))


@declare("readr")
def col_date(format: str = "") -> ColumnType:
    """For `cols`, a date in a `format` such as ``"%d/%m/%Y"``; by default, year first."""
    return ColumnType("D", format)


@declare("readr")
def col_datetime(format: str = "") -> ColumnType:
    """For `cols`, a date and time in a `format` such as ``"%d/%m/%Y %H:%M"``; by default, ISO's."""
    return ColumnType("T", format)


def _plain_type(word: str, letter: str) -> Callable[[], ColumnType]:
    def column_type() -> ColumnType:
        return ColumnType(letter)

    column_type.__name__, column_type.__doc__ = f"col_{word}", f'For `cols`, the type "{letter}".'
    return declare("readr")(column_type)


col_character = _plain_type("character", "c")
col_double = _plain_type("double", "d")
col_integer = _plain_type("integer", "i")
col_number = _plain_type("number", "n")
col_logical = _plain_type("logical", "l")
col_guess = _plain_type("guess", "?")
col_skip = _plain_type("skip", "_")


@declare("readr")
def parse_number(x: object, na: object = ("", "NA")) -> Vector:
    """The first number in each text of `x`, without its commas. The texts in `na` are missing."""
    if (cells := flat_cells(x)).kind != "character":
        raise TypeError(f"x must be text, not {cells.kind} values")
    texts = pd.Series(cells.values, dtype="string").str.strip()
    codes, distinct = pd.factorize(texts.mask(texts.isin(text_cells(na, "na").values)))
    return Vector(converted(distinct, codes, ColumnType("n"), "x", "."))


def types_of(col_types: object, names: list[str]) -> list[ColumnType]:
    """The type that the argument `col_types` gives each column."""
    is_letters = isinstance(col_types, str)
    items = [("", x) for x in str(col_types)] if is_letters else members_of(col_types or {}).items()
    by_name = dict(zip(names, (x for tag, x in items if not tag), strict=False)) | dict(items)
    for name in by_name.keys() - {*names, "", ".default", "_default"}:
        warn(f"col_types has {name!r}, which is no column")
    default = by_name.get(".default", by_name.get("_default", "?"))
    given = (by_name.get(name, default) for name in names)
    types = [x if isinstance(x, ColumnType) else ColumnType(str(x)) for x in given]
    if not {each.letter for each in types} <= set(_LETTERS):
        raise ValueError(f"col_types must be made of the letters {_LETTERS}, or by cols()")
    return types


def converted(cells: pd.Index, codes: Any, wanted: ColumnType, name: str, dec: str) -> Any:
    """A column as its type, from its distinct `cells` and each row's place among them, or -1."""
    # With the marks swapped, decimal commas need no patterns of their own.
    plain = cells.str.translate(_OTHER_MARKS) if dec == "," else cells
    letter = _guessed(plain, cells, name) if wanted.letter == "?" else wanted.letter
    if letter == "c":
        return character_cells(cells.tolist()).take_or_na(codes).for_pandas()
    if letter == "f":
        levels = cells if wanted.levels is None else pd.Index(wanted.levels)
        places = levels.get_indexer(cells)
        values = pd.Categorical.from_codes(places, levels.tolist(), wanted.ordered)
    elif wanted.format:
        read = as_Date if letter == "D" else as_POSIXct
        values = pd.DatetimeIndex(read(cells.tolist(), format=wanted.format)).array
    else:
        values = _read(cells if letter in "DT" else plain, letter)
    if unread := [x for x in cells[pd.isna(values)] if x not in ("", "NaN")]:
        warn(f"in column {name!r}, {unread[0]!r} is not of the column's type, and becomes NA")
    if letter in "fDT":
        return values.take(codes, allow_fill=True)
    return Cells(values, _KINDS.get(letter, "double")).take_or_na(codes).for_pandas()


def _guessed(plain: pd.Index, cells: pd.Index, name: str) -> str:
    filled = plain[plain != ""]
    fitting = (letter for letter, form in _GUESSES.items() if _all_fit(filled, form))
    if letter := next(fitting, None):
        return letter
    if reason := next((why for form, why in _READ_OTHERWISE.items() if _all_fit(filled, form)), ""):
        differs_from_r(f"column {name!r}, with {max(cells, key=len)!r}, stays text: {reason}")
    return "c"


def _all_fit(cells: pd.Index, form: str) -> bool:
    return all(map(re.compile(form, re.ASCII).fullmatch, cells.to_numpy(object)))


def _read(cells: pd.Index, letter: str) -> Any:
    """The cells as times or as numbers, with NA for those that are not of the type."""
    if letter == "n":  # The first number, whatever is around it.
        cells = cells.str.replace(",", "").str.extract(f"(-?{_DIGITS})", expand=False).fillna("")
    fits = re.compile(_FORMS[letter], re.ASCII).fullmatch
    texts = [cell if fits(cell) else "" for cell in cells.tolist()]
    if letter in "DT":
        times = pd.to_datetime(texts, format="ISO8601", errors="coerce", utc=True)
        return times.tz_localize(None).array
    if letter == "l":
        return np.array([text[0] in "Tt1" if text else np.nan for text in texts], dtype=float)
    return read_numbers(texts)
