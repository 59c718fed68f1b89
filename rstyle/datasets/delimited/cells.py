"""A text split into cells, under the names and classes of its columns."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import cycle, islice
from typing import Any, NamedTuple

import pandas as pd

from rstyle.base.identifiers import valid_names
from rstyle.datasets.delimited import conversion
from rstyle.datasets.delimited.body import Body, Words, read_body
from rstyle.datasets.delimited.dialect import WHOLE_LINES
from rstyle.datasets.delimited.layout import Layout, find_layout
from rstyle.datasets.delimited.options import Options
from rstyle.datasets.delimited.refusals import refuse_long_rows
from rstyle.runtime.arguments import did_you_mean, match_arg, shown
from rstyle.runtime.warnings import DiffersFromRWarning, warn
from rstyle.values.columns import as_column

_ROW_NAMES = "row.names"
_CLASS_SYNONYMS = {"double": "numeric", "real": "numeric"}


class CellTable(NamedTuple):
    """A file's cells, with each column's name and the class that was declared for it."""

    layout: Layout
    body: Body
    names: list[str]
    classes: list[str | None]
    has_row_names: bool


def read_cells(text: str, options: Options) -> CellTable:
    """The cells of a whole text. Stripping is slow, so only a padded one is read again with it."""
    table = _read(text, options)
    expects_padding = any(word.strip() and word != word.strip() for word in options.na_strings)
    if not options.strips_padding or expects_padding or table.layout.dialect.sep == WHOLE_LINES:
        return table
    if not (padded := _padded_words(table.body)):
        return table
    table = _read(text, replace(options, dialect=replace(options.dialect, strip_white=True)))
    if stripped := padded - _padded_words(table.body):  # Spaces inside quotes are meant.
        warn(
            f"the spaces around values such as {shown(min(stripped))} are dropped, where R keeps "
            "them: pass strip_white=True to say so, or strip_white=False for R's result",
            DiffersFromRWarning,
        )
    return table


def _padded_words(body: Body) -> set[str]:
    columns = (column.distinct for column in body.columns if isinstance(column, Words))
    return {word for words in columns for word in words if word != word.strip(" \t")}


def _read(text: str, options: Options) -> CellTable:
    layout = find_layout(text, options)
    has_row_names = _rows_start_with_names(layout)
    names = _column_names(layout, options, has_row_names)
    classes = _column_classes(names, options, has_row_names)
    width = max([len(names), *(len(row.fields) for row in layout.first_rows)])
    body = read_body(layout, options, width, [at for at, name in enumerate(classes) if name])
    if layout.header is None and options.col_names is None:
        names = _numbered_names(len(body.columns))
        classes += [None] * (len(names) - len(classes))
    refuse_long_rows(layout, body, len(names))
    return CellTable(layout, body, names, classes, has_row_names)


def _rows_start_with_names(layout: Layout) -> bool:
    """R's rule for a header that is one field short, where no stray separator explains that."""
    if layout.header is None:
        return False
    named = len(layout.header.fields)
    longer = [row for row in layout.first_rows if len(row.fields) == named + 1]
    return 2 * len(longer) > len(layout.first_rows) and any(
        row.fields[-1].strip() for row in longer
    )


def _column_names(layout: Layout, options: Options, has_row_names: bool) -> list[str]:
    header = layout.header
    if options.col_names is not None:
        names = options.col_names
        if header is not None and len(names) != len(header.fields):
            raise ValueError(f"col_names has {len(names)} names for {len(header.fields)} columns")
    elif header is not None:
        raw = layout.text[header.start : header.end]
        unpadded = replace(
            layout.dialect, strip_white=True, comment="", quotes=layout.dialect.quote
        )
        names = next(unpadded.records(unpadded.plain(raw))).fields
    elif layout.first_rows:
        names = _numbered_names(max(len(row.fields) for row in layout.first_rows))
    else:
        raise ValueError(f"the input has no lines{' after skip' if options.skip else ''} to read")
    names = valid_names(names, unique=True) if options.check_names else names
    return [_ROW_NAMES] * has_row_names + list(names)


def _numbered_names(count: int) -> list[str]:
    return [f"V{number}" for number in range(1, count + 1)]


def _column_classes(names: list[str], options: Options, has_row_names: bool) -> list[str | None]:
    given: list[Any]
    if options.classes is None:
        given = [None] * len(names)
    elif isinstance(options.classes, Mapping):
        for name in options.classes:
            column_position(name, names, "colClasses")
        given = [options.classes.get(name) for name in names]
    else:
        given = list(as_column(options.classes, "colClasses").texts()) or [None]
        if len(given) > len(names):
            raise ValueError(f"colClasses has {len(given)} classes for {len(names)} columns")
        given = list(islice(cycle(given), len(names)))
    classes = [
        None
        if pd.isna(name)
        else match_arg(name, conversion.CLASSES, "colClasses", _CLASS_SYNONYMS)
        for name in given
    ]
    if has_row_names:
        classes[0] = "character"
    return classes


def column_position(key: Any, names: list[str], argument: str) -> int:
    """Where the column is that an argument names, or numbers from 1."""
    if isinstance(key, str):
        if key not in names:
            raise ValueError(
                f"{argument} names {key!r}, which is no column{did_you_mean(key, names)}"
            )
        return names.index(key)
    if key not in range(1, len(names) + 1):
        raise ValueError(
            f"{argument} must number a column from 1 to {len(names)}, not {shown(key)}"
        )
    return int(key) - 1
