"""`read_table` and its variants, with R's arguments and R's results."""

import inspect
from collections.abc import Iterable, Mapping
from types import EllipsisType
from typing import Any, TypeAlias

import pandas as pd

from rstyle.datasets.delimited.assembly import read_frame
from rstyle.datasets.delimited.decoding import text_of
from rstyle.datasets.delimited.dialect import checked_characters, checked_dialect
from rstyle.datasets.delimited.options import Options
from rstyle.datasets.files import File
from rstyle.declarations import declare
from rstyle.runtime.arguments import one_flag, one_integer, refuse_argument
from rstyle.runtime.docstrings import shares_arguments
from rstyle.values.columns import as_column

Texts: TypeAlias = str | Iterable[str]


@declare("utils")
def read_table(
    file: File | None = None,
    header: bool | None = None,
    sep: str = "",
    quote: str = "\"'",
    dec: str = ".",
    *,
    row_names: int | str | Iterable[Any] | EllipsisType | None = ...,
    col_names: Texts | None = None,
    as_is: bool | int | str | Iterable[Any] | None = None,
    tryLogical: bool = True,
    na_strings: Texts = "NA",
    colClasses: str | Iterable[str | None] | Mapping[str, str] | None = None,
    nrows: int = -1,
    skip: int = 0,
    check_names: bool = True,
    fill: bool | None = None,
    strip_white: bool | None = None,
    blank_lines_skip: bool = True,
    comment_char: str = "#",
    stringsAsFactors: bool = False,
    fileEncoding: str = "",
    encoding: str = "unknown",
    text: Texts | None = None,
    skipNul: bool = False,
) -> pd.DataFrame:
    """Read a table from a text file, as R's `read.table` does.

    Each column becomes logical, integer, double or text, whichever first fits all its cells. If
    the file plainly has another separator or decimal mark, or a title above its header, it is read
    that way, with a warning. Another points out columns that are text by accident.

    Args:
        file: A path, a URL, or an open file. It may be compressed.
        header: Whether the first line holds the names. By default it does if it is one field
            shorter than the others.
        sep: The character between fields. Empty means any white space, and a newline that each
            line is one field.
        quote: The characters that may enclose a field. Empty means none.
        dec: The decimal mark.
        row_names: The name or number (from 1) of the column that holds the row names, or the names
            themselves. By default, the first column if the header has no name for it. None numbers
            the rows.
        col_names: Names for the columns, in place of the header's or of V1, V2 and so on.
        as_is: The names or numbers of the text columns that do not become factors, or a flag for
            each. By default, the opposite of `stringsAsFactors`.
        tryLogical: Whether a column of T, F, TRUE and FALSE (or true, False) is logical.
        na_strings: The cells that are missing. Outside text columns, so are blank ones.
        colClasses: A class for each column, or a dict of them by name: "logical", "integer",
            "numeric", "character", "factor", "Date", "POSIXct", "NULL" to leave the column out,
            or NA to let its cells decide.
        nrows: The most rows to read, if it is positive.
        skip: How many lines to pass over first.
        check_names: Whether to make names valid and distinct: "Age (years)" gives "Age..years.".
        fill: Whether to complete short rows with blanks. By default, only if blank lines are kept.
        strip_white: Whether to drop the spaces around fields that are not in quotes. By
            default they are dropped with a warning, unless `na_strings` has such spaces too.
        blank_lines_skip: Whether to leave out empty rows.
        comment_char: The character that starts a comment. Empty means none.
        stringsAsFactors: Whether text columns become factors.
        fileEncoding: The file's encoding, if it is not UTF-8.
        encoding: Another name for `fileEncoding`.
        text: The table itself, in place of `file`.
        skipNul: Whether to drop NUL characters.

    Examples:
        >>> read_table(text='''
        ...      legs flies
        ... crow    2  TRUE
        ... frog    4 FALSE''')
              legs  flies
        crow     2   True
        frog     4  False
    """
    strips = strip_white is not None and one_flag(strip_white, "strip_white")
    dialect = checked_dialect(sep, quote, comment_char, strips)
    skips_blank_lines = one_flag(blank_lines_skip, "blank_lines_skip")
    missing = _texts(na_strings, "na_strings")
    options = Options(
        dialect=dialect,
        header=None if header is None else one_flag(header, "header"),
        dec=checked_characters(dec, "dec", 1, 1),
        row_names=row_names,
        col_names=None if col_names is None else _texts(col_names, "col_names"),
        as_is=not one_flag(stringsAsFactors, "stringsAsFactors") if as_is is None else as_is,
        try_logical=one_flag(tryLogical, "tryLogical"),
        na_strings=missing,
        classes=colClasses,
        nrows=max(one_integer(nrows, "nrows"), 0) or None,
        skip=max(one_integer(skip, "skip"), 0),
        check_names=one_flag(check_names, "check_names"),
        fill=not skips_blank_lines if fill is None else one_flag(fill, "fill"),
        blank_lines_skip=skips_blank_lines,
        strips_padding=strip_white is None and all(w.strip() in (w, "") for w in missing),
    )
    codec = fileEncoding or ("" if encoding == "unknown" else encoding)
    whole = text_of(file, text, codec, one_flag(skipNul, "skipNul"))
    return read_frame(whole, options)


@declare("utils", forwards=lambda: [read_table])
@shares_arguments(read_table)
def read_csv(
    file: File | None = None,
    header: bool = True,
    sep: str = ",",
    quote: str = '"',
    dec: str = ".",
    fill: bool = True,
    comment_char: str = "",
    **more: Any,
) -> pd.DataFrame:
    r"""Read a comma-separated file. The arguments are those of `read_table`.

    Args:
        header: Whether the first line holds the names.
        fill: Whether to complete short rows with blanks.
        **more: Any other argument of `read_table`, such as `stringsAsFactors` or `na_strings`.

    Examples:
        >>> read_csv(text="pet,weight (kg)\ncat,4.5\ndog,")
          pet  weight..kg.
        1 cat          4.5
        2 dog          NaN
    """
    _check_names("read_csv", more)
    return read_table(file, header, sep, quote, dec, fill=fill, comment_char=comment_char, **more)


@declare("utils", forwards=lambda: [read_table])
@shares_arguments(read_csv)
def read_csv2(
    file: File | None = None,
    header: bool = True,
    sep: str = ";",
    quote: str = '"',
    dec: str = ",",
    fill: bool = True,
    comment_char: str = "",
    **more: Any,
) -> pd.DataFrame:
    r"""Read a file with semicolons and decimal commas. The arguments are those of `read_table`.

    Examples:
        >>> read_csv2(text="pet;weight (kg)\ncat;4,5\ndog;")
          pet  weight..kg.
        1 cat          4.5
        2 dog          NaN
    """
    _check_names("read_csv2", more)
    return read_table(file, header, sep, quote, dec, fill=fill, comment_char=comment_char, **more)


@declare("utils", forwards=lambda: [read_table])
@shares_arguments(read_csv)
def read_delim(
    file: File | None = None,
    header: bool = True,
    sep: str = "\t",
    quote: str = '"',
    dec: str = ".",
    fill: bool = True,
    comment_char: str = "",
    **more: Any,
) -> pd.DataFrame:
    r"""Read a tab-separated file. The arguments are those of `read_table`.

    Examples:
        >>> read_delim(text="pet\tweight (kg)\ncat\t4.5\ndog\t")
          pet  weight..kg.
        1 cat          4.5
        2 dog          NaN
    """
    _check_names("read_delim", more)
    return read_table(file, header, sep, quote, dec, fill=fill, comment_char=comment_char, **more)


@declare("utils", forwards=lambda: [read_table])
@shares_arguments(read_csv)
def read_delim2(
    file: File | None = None,
    header: bool = True,
    sep: str = "\t",
    quote: str = '"',
    dec: str = ",",
    **more: Any,
) -> pd.DataFrame:
    r"""Read a tab-separated file with decimal commas. The arguments are those of `read_table`.

    Examples:
        >>> read_delim2(text="weight\n4,5")
           weight
        1     4.5
    """
    _check_names("read_delim2", more)
    return read_delim(file, header, sep, quote, dec, **more)


_ARGUMENTS = list(inspect.signature(read_table).parameters)


def _check_names(function: str, more: Mapping[str, Any]) -> None:
    for name in more.keys() - _ARGUMENTS:
        refuse_argument(function, name, _ARGUMENTS)


def _texts(value: object, name: str) -> list[str]:
    """An argument that is a vector of text, without its missing values."""
    if isinstance(value, str):
        return [str(value)]
    return [label for label in as_column(value, name).texts() if label is not None]
