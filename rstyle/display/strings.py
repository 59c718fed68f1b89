"""Values as strings of a chosen shape: R's `format` and `formatC`."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
import pandas as pd

from rstyle.base.combine import c, unlist
from rstyle.base.dates import strftime
from rstyle.base.kinds import is_character, is_logical
from rstyle.base.sequences import character
from rstyle.base.text import paste
from rstyle.declarations import Alike, Atomic, declare
from rstyle.display.preferences import checked_digits
from rstyle.display.values import printable_values
from rstyle.formatting.cells import Array, as_texts, cell_texts, type_name
from rstyle.formatting.conversions import (
    Conversion,
    convert_numbers,
    drop_trailing_zeros,
    mark_thousands,
)
from rstyle.formatting.numbers import format_numbers, non_finite_words
from rstyle.formatting.settings import DECISIVE_PENALTY
from rstyle.formatting.text import Justify, display_width, escape_all, pad, pad_all, widest
from rstyle.runtime.arguments import match_arg, one_flag, one_integer, shown
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.cells import LARGEST_R_INTEGER, Cells, character_cells
from rstyle.values.convert import (
    as_array,
    frame_of,
    is_categorical,
    is_data_frame,
    is_null,
    size_of,
)
from rstyle.values.lists import List, list_of
from rstyle.values.results import like, like_unclassed
from rstyle.values.times import is_span, unit_of

_FORMATS = ("d", "f", "e", "E", "g", "G", "fg", "s")
_FLAGS = "-+ 0#"
_DEFAULT_DIGITS = 4


@declare("base", "format", pure=True)
def rformat(
    x: object,
    trim: bool | str = False,
    digits: int | None = None,
    nsmall: int = 0,
    justify: str | None = None,
    width: int = 0,
    *,
    scientific: bool | int | None = None,
    big_mark: str = "",
    drop0trailing: bool = False,
    format: str | None = None,
) -> Alike:
    """R's `format`: write values as strings in a common notation and width.

    Args:
        x: A scalar, vector or matrix, or a DataFrame to format column by column.
        trim: Whether to leave numbers unpadded. For dates, `format` may stand in its place.
        digits: Significant digits that every value must show; by default the `digits` option.
        nsmall: The fewest decimals of a double in fixed notation.
        justify: Where text goes: "left", "right", "centre" or "none"; by default to the left,
            except in a DataFrame.
        width: The least width.
        scientific: True or False to force a notation, or a penalty like the `scipen` option.
        big_mark: What goes between the thousands.
        drop0trailing: Whether to drop zeros at the end of the decimals.
        format: How to write dates, such as "%d %B %Y".

    Returns:
        Strings in the form of `x`, with its names.

    Examples:
        >>> rformat(2 / 3, digits=3)
        '0.667'
        >>> rformat(c(5, 1234.5), nsmall=2, big_mark=",")
        [1] "    5.00" "1,234.50"
    """
    if format or isinstance(trim, str):
        return strftime(x, format or str(trim))
    trim = one_flag(trim, "trim")
    digits = checked_digits(digits)
    nsmall = one_integer(nsmall, "nsmall", at_least=0, at_most=20)
    width = one_integer(width, "width", at_least=0)
    justify = justify or ("none" if is_data_frame(x) else "left")
    justify = match_arg(justify, ("left", "right", "centre", "none"), "justify")
    scipen = _penalty(scientific)

    def write(values: Array) -> list[str]:
        kind = type_name(values)
        if kind == "character":
            texts = cell_texts(values)
            return texts if justify == "none" else _justified(texts, width, cast(Justify, justify))
        if kind == "numeric":
            texts = format_numbers(values, digits, nsmall, scipen=scipen)
        else:
            texts = pad_all(cell_texts(values), justify="right")
        if trim:
            texts = [mark_thousands(text.lstrip(), big_mark).rjust(width) for text in texts]
        elif big_mark or width:
            texts = [mark_thousands(text.rjust(width), big_mark) for text in texts]
            texts = pad_all(texts, justify="right")
        return list(map(drop_trailing_zeros, texts)) if drop0trailing else texts

    texts = _in_form_of(x, write)
    return paste(texts, unit_of(x)) if is_span(x) else texts


@declare("base", pure=True)
def formatC(
    x: object,
    digits: int | None = None,
    width: int | None = None,
    format: str | None = None,
    flag: str = "",
    *,
    big_mark: str = "",
    drop0trailing: bool = False,
) -> Atomic:
    """Write each value on its own, in one of C's formats.

    Args:
        x: A scalar, vector or matrix, or a DataFrame to format column by column.
        digits: Decimals for "f" and "e", or significant digits for "g" and "fg"; by default 4.
        width: The least width, by default `digits` + 1. A negative one aligns to the left.
        format: "d", "f", "e", "E", "g", "G", "s", or "fg" for significant digits in fixed
            notation. By default it is "d" for integers, "g" for doubles and "s" for text.
        flag: Any of "-" (to the left), "0" (pad with zeros), "+" or " " (before a positive number)
            and "#" (keep trailing zeros).
        big_mark: What goes between the thousands.
        drop0trailing: Whether to drop zeros at the end of the decimals.

    Returns:
        Strings in the form of `x`, with its names.

    Examples:
        >>> formatC(3.14159, digits=2, format="f")
        '3.14'
        >>> formatC(seq(9, 10), width=3, flag="0")
        [1] "009" "010"
    """
    letter = None if format is None else match_arg(format, _FORMATS, "format")
    if not isinstance(flag, str) or flag.strip(_FLAGS):
        raise ValueError(f"flag must be made of the characters {_FLAGS!r}, not {shown(flag)}")
    precision = _DEFAULT_DIGITS if digits is None else one_integer(digits, "digits", at_least=0)
    is_width_given = width is not None
    if width is None:
        width = 1 if digits is None else precision + 1
    width = one_integer(width, "width")
    flags = flag + "-" * (width < 0)
    if "0" in flag and width < 0:
        differs_from_r("R pads on the right with zeros here; rstyle with spaces")

    def write(values: Array) -> list[str]:
        kind = type_name(values)
        if kind == "character" or letter == "s":
            texts = cell_texts(values)
            least = max(abs(width) if is_width_given else 0, widest(texts))
            return [Conversion("s", flags, least).padded(text) for text in texts]
        chosen = letter or ("g" if kind == "numeric" else "d")
        conversion = Conversion(chosen, flags, abs(width), None if chosen == "d" else precision)
        numbers = values.astype(np.float64)
        texts = _c_numbers(numbers, conversion)
        if chosen == "d" and (np.abs(numbers[np.isfinite(numbers)]) > LARGEST_R_INTEGER).any():
            differs_from_r('R writes NA for a number past its integers under format="d"')
        if big_mark:  # The marks take the place of spaces in front.
            texts = [mark_thousands(text.lstrip(), big_mark).rjust(len(text)) for text in texts]
        return list(map(drop_trailing_zeros, texts)) if drop0trailing else texts

    if is_data_frame(x):
        differs_from_r("R's formatC() refuses a data frame; see rformat()")
    if is_logical(x):
        raise TypeError("formatC() takes numbers or text, not True and False")
    if isinstance(x, List) or is_categorical(x):
        raise NotImplementedError(f"formatC() takes numbers or text, not {shown(x)}")
    return character(0) if not size_of(x) else _in_form_of(x, write)


def _in_form_of(x: object, write: Callable[[Array], list[str]]) -> Any:
    def written(vector: object, name: str) -> Cells:
        values = printable_values(vector, name)
        return character_cells(as_texts(values) if values.dtype.kind == "M" else write(values))

    def joined(member: object) -> str:
        texts = c(_in_form_of(member, write))
        return ", ".join(texts if is_character(member) else map(str.strip, texts))

    if is_null(x):
        return "NULL"
    if isinstance(x, pd.DataFrame) and is_data_frame(x):
        columns = [written(column, f"column {label!r}").values for label, column in x.items()]
        return frame_of(columns, x.columns, x.index)
    if isinstance(x, dict | List):  # Each member is written on its own.
        members = (as_array(m, factor_codes=True) if is_categorical(m) else m for m in list_of(x))
        return like(x, character_cells([joined(unlist(member)) for member in members]))
    return like_unclassed(x, written(as_array(x) if isinstance(x, pd.DataFrame) else x, "x"))


def _justified(texts: list[str], width: int, justify: Justify) -> list[str]:
    """Pad texts so that they line up when printed, where a tab becomes two characters."""
    escaped = escape_all(texts)
    width = max(width, widest(escaped))
    return [
        pad(text, width - display_width(printed) + display_width(text), justify)
        for text, printed in zip(texts, escaped, strict=True)
    ]


def _penalty(scientific: bool | int | None) -> int | None:
    if isinstance(scientific, bool | np.bool_):
        return -DECISIVE_PENALTY if scientific else DECISIVE_PENALTY
    return None if scientific is None else one_integer(scientific, "scientific")


def _c_numbers(values: Array, conversion: Conversion) -> list[str]:
    """`convert_numbers`, except that NA and Inf share one width and never take a sign."""
    texts = np.array(convert_numbers(values, conversion), dtype=object)
    is_word = ~np.isfinite(values)
    side: Justify = "left" if "-" in conversion.flags else "right"
    texts[is_word] = pad_all(non_finite_words(values[is_word]), conversion.width, side)
    return list(texts.tolist())
