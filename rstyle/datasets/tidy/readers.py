"""readr's readers of text files."""

import io
import re
from typing import Any

import numpy as np
import pandas as pd

from rstyle.datasets.delimited.assembly import read_frame
from rstyle.datasets.delimited.decoding import text_of
from rstyle.datasets.delimited.dialect import checked_dialect
from rstyle.datasets.delimited.layout import find_layout
from rstyle.datasets.delimited.options import Options
from rstyle.datasets.files import File
from rstyle.datasets.r_files import readRDS
from rstyle.datasets.tidy.advice import FOR_READR, advise_on_text, reworded
from rstyle.datasets.tidy.arguments import header_and_names, most_rows, options_for
from rstyle.datasets.tidy.column_types import ColumnType, converted, types_of
from rstyle.declarations import declare
from rstyle.runtime.arguments import match_arg, one_flag, one_integer
from rstyle.runtime.warnings import deferred, differs_from_r
from rstyle.values.convert import text_cells
from rstyle.values.labels import distinct_names, numbered_index
from rstyle.values.lists import List
from rstyle.values.marks import mark_tibble

_SAMPLE_CHARACTERS = 1 << 16
_IDLE = ("progress", "lazy", "num_threads", "guess_max")  # rstyle guesses from all rows.


@declare("readr")
def locale(*, decimal_mark: str = ".", grouping_mark: str = "", encoding: str = "UTF-8") -> List:
    """A file's `encoding` and `decimal_mark`. The `grouping_mark` is the other of "." and ","."""
    if match_arg(grouping_mark or ",", [",", "."], "grouping_mark") == ".":
        decimal_mark = ","
    mark = match_arg(decimal_mark, [".", ","], "decimal_mark")
    return List.of([mark, encoding], ("decimal_mark", "encoding"))


@declare("readr", ignores=_IDLE)
def read_delim(
    file: File,
    delim: str | None = None,
    *,
    quote: str = '"',
    col_names: object = True,
    col_types: object = None,
    locale: List | None = None,
    na: object = ("", "NA"),
    comment: str = "",
    trim_ws: bool = False,
    skip: int = 0,
    n_max: float = np.inf,
    skip_empty_rows: bool = True,
    escape_double: bool = True,
    show_col_types: bool = True,
) -> pd.DataFrame:
    """Read a text file as readr does. Names stay as they are, and whole numbers are doubles.

    Args:
        file: A path, a URL, an open file, or the table itself if it has a line end.
        delim: The character between fields. By default the file shows it.
        quote: The character that may enclose a field.
        col_names: Whether the first line holds the names, or else the names.
        col_types: The result of `cols`, or a letter for each column: c for text, d for a double,
            i for an integer, n for a number among other signs, l for a logical, f for a factor,
            D for a date, T for a time, ? for a guess, and _ to leave the column out.
        locale: The encoding and the decimal mark, from the function `locale`.
        na: The cells that are missing.
        comment: The character that starts a comment.
        trim_ws: Whether to drop the spaces around fields.
        skip: How many lines to pass over first.
        n_max: The most rows to read.
        skip_empty_rows: Whether to leave out the rows that have no values.
        escape_double: Accepted as RStudio writes it. Two quotes within quotes are always one.
        show_col_types: Accepted as in R. The types are never reported.
    """
    has_header, own = header_and_names(col_names)
    dec, encoding = (".", "") if locale is None else map(str, locale)
    missing, trims = text_cells(na, "na").values.tolist(), one_flag(trim_ws, "trim_ws")
    with reworded(FOR_READR):
        is_literal = isinstance(file, str) and "\n" in file
        text = text_of(io.StringIO(str(file)) if is_literal else file, None, encoding, False)
        if not one_flag(escape_double, "escape_double") and re.search(rf"\w{quote * 2}", text):
            differs_from_r("two quotes within quotes are read as one, despite escape_double")
        dialect = checked_dialect(delim or ",", quote, comment, trims)
        first = one_integer(skip, "skip", at_least=0)
        options = options_for(dialect, has_header, dec, missing, first, most_rows(n_max))
        with deferred():  # Reading the whole text gives these warnings again.
            layout = find_layout(text[:_SAMPLE_CHARACTERS], options)
        options = options._replace(
            dialect=dialect if delim else layout.dialect,
            blank_lines_skip=one_flag(skip_empty_rows, "skip_empty_rows"),
        )
        texts = read_frame(text, options)
        if layout.header and len(layout.header.fields) < texts.shape[1]:
            differs_from_r("the header is one name short: R joins each row's last two fields")
        numbered = [*own, *(f"X{at + 1}" for at in range(len(own), texts.shape[1]))]
        names = distinct_names(list(texts.columns) if has_header else numbered[: texts.shape[1]])
        texts = texts.set_axis(names, axis=1).astype("string")
        columns = _typed(texts, types_of(col_types, names), options._replace(dec=layout.dec))
    return mark_tibble(pd.DataFrame(columns, numbered_index(len(texts))))


def _typed(texts: pd.DataFrame, types: list[ColumnType], options: Options) -> dict[str, Any]:
    """The columns that are kept, each as its type, with advice on those that remain text."""
    columns, doubtful = {}, {}
    for wanted, (name, column) in zip(types, texts.items(), strict=True):
        if wanted.letter in "_-":
            continue
        if wanted.letter == "?" and texts.empty:
            wanted = ColumnType("c")
        if options.dialect.strip_white:  # readr trims within quotes too.
            column = column.str.strip(" \t")
        codes, cells = pd.factorize(column.mask(column.isin(options.na_strings)))
        columns[name] = converted(cells, codes, wanted, name, options.dec)
        if wanted.letter == "?" and columns[name].dtype == object:
            doubtful[name] = column
    advise_on_text(doubtful, options)
    return columns


def _declare_reader(name: str, delim: str, what: str) -> None:
    def reader(
        file: File, col_names: object = True, col_types: object = None, **options: Any
    ) -> pd.DataFrame:
        options = {"trim_ws": True} | options
        if delim == ";":
            options["locale"] = locale(
                decimal_mark=",", encoding=(options.get("locale") or locale()).r.encoding
            )
        return read_delim(file, delim, col_names=col_names, col_types=col_types, **options)

    reader.__name__ = name
    reader.__doc__ = f"""`read_delim` of a `file` with {what}.

    `col_names`, `col_types` and the `options` are as there, but spaces around fields are dropped.
    """
    declare("readr", forwards=lambda: [read_delim], ignores=_IDLE)(reader)


_declare_reader("read_csv", ",", "commas")
_declare_reader("read_csv2", ";", "semicolons and decimal commas")
_declare_reader("read_tsv", "\t", "tabs")


@declare("readr")
def read_rds(file: File) -> Any:
    """`readRDS` of a `file`."""
    return readRDS(file)
