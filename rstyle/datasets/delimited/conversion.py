"""A column's cells as one of R's types: the first that fits, or the one that `colClasses` names."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.datasets.delimited.body import Words
from rstyle.datasets.delimited.dates import dates_in
from rstyle.datasets.delimited.options import Options
from rstyle.formatting.numerals import Numbers, numbers_in_texts
from rstyle.runtime.warnings import DiffersFromRWarning, warn
from rstyle.values.cells import Cells
from rstyle.values.columns import as_column

CLASSES = ("logical", "integer", "numeric", "character", "factor", "Date", "POSIXct", "NULL")
_LOGICALS = {"T": True, "TRUE": True, "F": False, "FALSE": False}


def guessed(cells: Numbers | Words, name: str, dec: str, options: Options) -> Any:
    """Logicals or numbers if every cell is one, as R's `type.convert` has it; else None."""
    if isinstance(cells, Words):
        words = (word for word in cells.distinct if not _is_missing(word, options))
        if options.try_logical and all(map(_is_logical, words)):
            _warn_of_letter_case(cells, name, options)
            return _logicals(cells, options)
        numbers = _numbers(cells, dec, options)
        return None if numbers is None else guessed(numbers, name, dec, options)
    if cells.missing.all():
        return Cells(cells.values, "logical").for_pandas()
    return _integers(cells) if cells.are_integers else cells.values


def as_text(words: Words, options: Options, *, factor: bool) -> Any:
    """Text or a factor. Here a blank cell is a value, as in R."""
    distinct = np.array([None if w in options.na_strings else w for w in words.distinct], object)
    if not factor:
        return pd.Series(distinct).array.take(words.codes)
    sorted_levels = as_column(distinct, text_as_factor=True).as_factor()
    return pd.Categorical.from_codes(sorted_levels.values[words.codes], list(sorted_levels.levels))


def declared(words: Words, name: str, column_class: str, dec: str, options: Options) -> Any:
    """The column as the class that the user named."""
    if column_class in ("character", "factor"):
        return as_text(words, options, factor=column_class == "factor")
    words = Words([word.strip() for word in words.distinct], words.codes)
    if column_class in ("Date", "POSIXct"):
        known = [None if _is_missing(word, options) else word for word in words.distinct]
        return dates_in(known, name, with_time=column_class == "POSIXct").take(words.codes)
    if column_class == "logical":
        unfit = [w for w in words.distinct if w.upper() not in _LOGICALS]
        if all(_is_missing(word, options) for word in unfit):
            return _logicals(words, options)
    else:
        numbers = _numbers(words, dec, options)
        if numbers is not None and _suits(numbers, column_class):
            return _integers(numbers) if column_class == "integer" else numbers.values
        unfit = [w for w in words.distinct if not _is_number(w, column_class, dec, options)]
    example = next(word for word in unfit if not _is_missing(word, options))
    raise ValueError(
        f"colClasses says that column {name!r} is {column_class}, but it holds {example!r}; "
        "if that marks a missing value, add it to na_strings"
    )


def _is_logical(word: str) -> bool:
    return word in _LOGICALS or word.upper() in ("TRUE", "FALSE")


def _warn_of_letter_case(words: Words, name: str, options: Options) -> None:
    recased = [w for w in words.distinct if w not in _LOGICALS and not _is_missing(w, options)]
    if recased:
        warn(
            f"column {name!r} is logical, where R takes {recased[0]!r} for text: pass 'logical' in "
            "colClasses to say so, or tryLogical=False for text",
            DiffersFromRWarning,
        )


def _is_missing(word: str, options: Options) -> bool:
    return word in options.na_strings or not word.strip(" \t")


def _is_number(word: str, column_class: str, dec: str, options: Options) -> bool:
    number = numbers_in_texts([word], dec, options.na_strings)
    return number is not None and _suits(number, column_class)


def _suits(numbers: Numbers, column_class: str) -> bool:
    return column_class == "numeric" or numbers.are_integers


def _logicals(words: Words, options: Options) -> Any:
    truths = [np.nan if _is_missing(w, options) else _LOGICALS[w.upper()] for w in words.distinct]
    return Cells(np.array(truths, np.float64)[words.codes], "logical").for_pandas()


def _numbers(words: Words, dec: str, options: Options) -> Numbers | None:
    found = numbers_in_texts(words.distinct, dec, options.na_strings)
    if found is None:
        return None
    return Numbers(found.values[words.codes], found.missing[words.codes], found.are_integers)


def _integers(numbers: Numbers) -> Any:
    return Cells(numbers.values, "integer").for_pandas()
