"""Numbers from text, and text from numbers."""

import re

import numpy as np
import pandas as pd

from rstyle.base.mapping import lapply
from rstyle.base.naming import unname
from rstyle.declarations import Alike, Atomic, declare
from rstyle.formatting.conversions import mark_thousands
from rstyle.formatting.numbers import format_numbers
from rstyle.formatting.numerals import numbers_in_texts
from rstyle.formatting.settings import DECISIVE_PENALTY
from rstyle.runtime.arguments import one_flag, one_integer
from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.cells import LARGEST_R_INTEGER, Array, Cells, character_cells
from rstyle.values.convert import has_members, numeric_cells, text_cells
from rstyle.values.lists import stored
from rstyle.values.results import factor_like, like, like_without_names

LOGICAL_WORDS = {"T": 1.0, "TRUE": 1.0, "F": 0.0, "FALSE": 0.0}
_WHOLE_NUMERAL = re.compile(r"\s*[-+]?(?P<prefix>0x|0)?(?P<digits>[0-9a-z]*)", re.I | re.ASCII)


@declare("utils", lacks=("numerals", "tryLogical"))
def type_convert(
    x: object, na_strings: object = "NA", as_is: bool | None = None, dec: str = "."
) -> Alike:
    """Text as logicals, integers or doubles, if all of it reads as one of those.

    Args:
        x: A vector or a matrix, or a list or a data frame of them.
        na_strings: The texts that stand for a missing value.
        as_is: Leave other text as it is, rather than make it a factor.
        dec: The decimal mark.

    Examples:
        >>> type_convert(c("1", "NA", "2.5"), as_is=True)
        [1] 1.0  NA 2.5
    """
    if has_members(x):
        converted = stored(x)
        converted.rloc[:] = lapply(x, type_convert, na_strings, as_is, dec)
        return converted
    if as_is is None:
        warn("'as.is' should be specified by the caller; using TRUE", RWarning)
    texts = text_cells(x).values
    known = np.where(pd.Index(texts).isin(text_cells(na_strings).values), np.array(None), texts)
    cells = _narrowest(known, dec)
    if cells.kind == "character" and as_is is not None and not one_flag(as_is, "as_is"):
        return unname(factor_like(x, cells.as_factor()))
    return (like if getattr(x, "ndim", 1) > 1 else like_without_names)(x, cells)


def _narrowest(texts: Array, dec: str) -> Cells:
    words = [text if text and text.strip() else "" for text in texts]
    if {*words} <= {*LOGICAL_WORDS, ""}:
        return Cells(
            np.array([LOGICAL_WORDS.get(w, np.nan) for w in words], float), "logical"
        ).compact()
    if (numbers := numbers_in_texts(words, dec, ())) is None:
        return Cells(texts, "character")
    return Cells(numbers.values, "integer" if numbers.are_integers else "double").compact()


@declare("base")
def strtoi(x: object, base: int = 0) -> Atomic:
    """The integer that each text in `x` spells in the `base`, or NA.

    By default that is 16 after "0x", 8 after "0", and otherwise 10.

    Examples:
        >>> strtoi(c("101", "2"), base=2)
        [1]  5 NA
    """
    radix = one_integer(base, "base", at_least=0, at_most=36)
    values = [_integer_in(text or "", radix) for text in text_cells(x).values]
    return like_without_names(x, Cells(np.array(values, float), "integer").compact())


def _integer_in(text: str, radix: int) -> float:
    if not (found := _WHOLE_NUMERAL.fullmatch(text)):
        return np.nan
    radix = radix or {"0x": 16, "0": 8}.get((found["prefix"] or "").lower(), 10)
    # Python would take the letter of 0b1 or 0o7 for a prefix.
    if any(int(digit, 36) >= radix for digit in found["digits"]):
        return np.nan
    try:
        value = int(text, radix)
    except ValueError:
        return np.nan
    return value if abs(value) <= LARGEST_R_INTEGER else np.nan


@declare("base", lacks=("big.interval", "decimal.mark", "preserve.width", "nsmall"))
def prettyNum(
    x: object, big_mark: str = "", *, digits: int | None = None, scientific: bool | None = None
) -> Atomic:
    """Each number in `x` as text on its own, with `big_mark` between the thousands.

    It has up to `digits` significant digits. True or False for `scientific` forces a notation.

    Examples:
        >>> prettyNum(c(1234567, 0.5), big_mark=",")
        [1] "1,234,567" "0.5"
    """
    cells = numeric_cells(x)
    if cells.kind == "double":
        most = None if digits is None else one_integer(digits, "digits", at_least=1, at_most=22)
        penalty = None
        if scientific is not None:
            penalty = -DECISIVE_PENALTY if one_flag(scientific, "scientific") else DECISIVE_PENALTY
        texts = [format_numbers(one, most, scipen=penalty)[0] for one in cells.floats()[:, None]]
    else:
        texts = [text or "NA" for text in cells.texts()]
    return like(x, character_cells([mark_thousands(text, big_mark) for text in texts]))
