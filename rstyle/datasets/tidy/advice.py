"""The advice of base R's readers, for readr's and readxl's, whose arguments have other names."""

import contextlib
import re
from collections.abc import Iterator

import pandas as pd

from rstyle.datasets.delimited.advice import column_notes, warn_of
from rstyle.datasets.delimited.body import Words
from rstyle.datasets.delimited.options import Options
from rstyle.runtime.warnings import deferred, warn

# What base R's readers advise, and the same for these.
_COMMON = {r"\bna_strings=": "na=", r"\bnrows=": "n_max=", r"\bheader=": "col_names="}
FOR_READXL = _COMMON | {r"pass dec=.*": "store them as numbers"}
FOR_READR = _COMMON | {
    r"pass sep=('.*?'), or '\\n' for whole lines": r"use read_delim with delim=\1",
    r" sep=": " delim=",
    r"\bblank_lines_skip=": "skip_empty_rows=",
    r"\bdec=('.')": r"locale=locale(decimal_mark=\1)",
    r"its fileEncoding=": "locale=locale(encoding=)",
    r"\bfileEncoding=('.*?')": r"locale=locale(encoding=\1)",
}


def advise_on_text(columns: dict[str, pd.Series], options: Options) -> None:
    """Warn of those among these columns of text that were probably meant to be numbers."""
    texts = {}
    for name, column in columns.items():
        codes, distinct = pd.factorize(column.fillna(""))
        texts[name] = Words(distinct.tolist(), codes)
    warn_of(column_notes(texts, options, options.skip + 1 if options.header else None))


@contextlib.contextmanager
def reworded(wording: dict[str, str]) -> Iterator[None]:
    """Reword the warnings and errors of a block, by `FOR_READR` or `FOR_READXL`."""
    with deferred() as warnings:
        try:
            yield
        except ValueError as error:
            raise ValueError(_reworded(str(error), wording)) from None
    for message, category in warnings:
        warn(_reworded(message, wording), category)


def _reworded(message: str, wording: dict[str, str]) -> str:
    for old, new in wording.items():
        message = re.sub(old, new, message)
    return message
