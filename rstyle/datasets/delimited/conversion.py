"""A column's cells as one of R's types: the first that fits, or the one that `colClasses` names."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.numerals import LOGICAL_WORDS
from rstyle.datasets.delimited.body import Words
from rstyle.datasets.delimited.dates import dates_in
from rstyle.datasets.delimited.layout import differs
from rstyle.datasets.delimited.options import Options
from rstyle.formatting.numerals import Numbers, numbers_in_texts
from rstyle.values.cells import Cells, text_factor

CLASSES = ("logical", "integer", "numeric", "character", "factor", "Date", "POSIXct", "NULL")


def guessed(cells: Numbers | Words, name: str, options: Options) -> Any:
    """Logicals or numbers if every cell is one, as R's `type.convert` has it; else None."""
    if isinstance(cells, Numbers):
        if cells.missing.all():
            return Cells(cells.values, "logical").for_pandas()
        return Cells(cells.values, "integer" if cells.are_integers else "double").for_pandas()
    words = (word for word in cells.distinct if not options.is_missing(word))
    if options.try_logical and all(
        w in LOGICAL_WORDS or w.upper() in ("TRUE", "FALSE") for w in words
    ):
        if not all(word in LOGICAL_WORDS or options.is_missing(word) for word in cells.distinct):
            remedy = "pass colClasses= to say so, or tryLogical=False for text"
            differs(f"column {name!r} is logical in spite of its small letters", remedy)
        return declared(cells, name, "logical", options)
    if (found := numbers_in_texts(cells.distinct, options.dec, options.na_strings)) is None:
        return None
    return guessed(found, name, options).take(cells.codes)


def declared(words: Words, name: str, column_class: str, options: Options) -> Any:
    """The column as one of `CLASSES`. In text and factors a blank cell is a value, as in R."""
    if column_class in ("character", "factor"):
        texts = np.array([None if w in options.na_strings else w for w in words.distinct], object)
        if column_class == "character":
            return pd.Series(texts, dtype=str).array.take(words.codes)
        factor = text_factor(texts)
        return pd.Categorical.from_codes(factor.values[words.codes], list(factor.levels))
    distinct = ["" if {w, w.strip()} & {*options.na_strings} else w.strip() for w in words.distinct]
    if column_class in ("Date", "POSIXct"):
        dates = dates_in(distinct, name)
        return (dates.dt.normalize() if column_class == "Date" else dates).array.take(words.codes)
    if (cells := _as_class(distinct, column_class, options)) is None:
        example = next(w for w in distinct if _as_class([w], column_class, options) is None)
        raise ValueError(
            f"colClasses says that column {name!r} is {column_class}, but it holds {example!r}; "
            "if that marks a missing value, add it to na_strings"
        )
    return cells.take(words.codes).for_pandas()


def _as_class(words: list[str], column_class: str, options: Options) -> Cells | None:
    if column_class == "logical":
        truths = [LOGICAL_WORDS.get(word.upper()) if word else np.nan for word in words]
        return None if None in truths else Cells(np.array(truths), "logical")
    numbers = numbers_in_texts(words, options.dec, ())
    if numbers is None or (column_class == "integer" and not numbers.are_integers):
        return None
    return Cells(numbers.values, "integer" if column_class == "integer" else "double")
