"""Puts a table's header and cells together as R's data frame."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import cycle, islice
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rstyle.base.columns import as_column
from rstyle.base.containers.convert import frame_of
from rstyle.base.containers.labels import index_of, numbered_index
from rstyle.base.functions.identifiers import valid_names
from rstyle.datasets.delimited import conversion
from rstyle.datasets.delimited.advice import advise
from rstyle.datasets.delimited.body import Body, Words, read_body
from rstyle.datasets.delimited.dialect import WHOLE_LINES
from rstyle.datasets.delimited.layout import Layout, find_layout
from rstyle.datasets.delimited.options import ColumnChoice, Options
from rstyle.datasets.delimited.refusals import refuse_doubtful_shape, refuse_long_rows
from rstyle.runtime.arguments import did_you_mean, match_arg, shown
from rstyle.runtime.warnings import DiffersFromRWarning, warn

_ROW_NAMES = "row.names"
_CLASS_SYNONYMS = {"double": "numeric", "real": "numeric"}


class _Table(NamedTuple):
    """A file's cells, with each column's name and the class that was declared for it."""

    layout: Layout
    body: Body
    names: list[str]
    classes: list[str | None]


def read_frame(text: str, options: Options) -> pd.DataFrame:
    """The data frame that a file's whole text holds."""
    table = _read_unpadded(text, options)
    refuse_doubtful_shape(table.layout, options, table.body)
    columns, text_columns = _converted(_without_empty_tail(table, options), options)
    rows = _take_row_names(columns, table.body.rows, options, _rows_start_with_names(table.layout))
    advise(table.layout, options, table.body, text_columns)
    return frame_of([values for _, values in columns], [name for name, _ in columns], rows)


def _read(text: str, options: Options) -> _Table:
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
    return _Table(layout, body, names, classes)


def _read_unpadded(text: str, options: Options) -> _Table:
    """Stripping is slow, so only a file whose text turns out to be padded is read again with it."""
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


def _without_empty_tail(table: _Table, options: Options) -> _Table:
    """Leave out the columns that only come of separators at the end of every line."""
    width = len(table.names)
    kept = width - table.layout.unnamed_tail
    while kept < width and (table.classes[kept] or not table.body.blank_columns[kept]):
        kept += 1
    if kept == width or options.col_names is not None:
        return table
    warn(
        f"each line ends in {table.layout.dialect.delimiter!r}, which adds no column here, where R "
        f"has the empty {shown(table.names[kept:])}: to keep that, give it a class in colClasses",
        DiffersFromRWarning,
    )
    return table._replace(classes=[*table.classes[:kept], *["NULL"] * (width - kept)])


def _converted(table: _Table, options: Options) -> tuple[list[tuple[str, Any]], dict[str, Words]]:
    """Each column's name and values, and the cells of those that turned out to be text."""
    stays_text, dec = _chosen(options.as_is, table.names), table.layout.dec
    columns, text_columns = [], {}
    for at, (name, column_class) in enumerate(zip(table.names, table.classes, strict=True)):
        cells = table.body.columns[at]
        if column_class == "NULL":
            continue
        if column_class and isinstance(cells, Words):
            values = conversion.declared(cells, name, column_class, dec, options)
        else:
            values = conversion.guessed(cells, name, dec, options)
        if values is None and isinstance(cells, Words):
            values = conversion.as_text(cells, options, factor=not stays_text[at])
            text_columns[name] = cells
        columns.append((name, values))
    return columns, text_columns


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
            _position(name, names, "colClasses")
        given = [options.classes.get(name) for name in names]
    else:
        given = list(as_column(options.classes, "colClasses").labels()) or [None]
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


def _chosen(choice: ColumnChoice, names: list[str]) -> list[bool]:
    """For each column, whether `as_is` names it, numbers it or has True for it."""
    column = as_column(choice, "as_is")
    if column.kind == "logical" and len(column):
        return list(islice(cycle(column.values == 1), len(names)))
    keys = column.labels() if column.kind in ("character", "factor") else column.values
    positions = {_position(key, names, "as_is") for key in keys}
    return [position in positions for position in range(len(names))]


def _position(key: Any, names: list[str], argument: str) -> int:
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


def _take_row_names(
    columns: list[tuple[str, Any]], count: int, options: Options, has_row_names: bool
) -> pd.Index:
    """The row names. A column that gives them is removed from `columns`."""
    choice = options.row_names
    if choice is None or (choice is ... and not has_row_names):
        return numbered_index(count)
    labels = as_column(1 if choice is ... else choice, "row_names")
    if len(labels) == 1:
        key = labels.values[0] if labels.kind in ("integer", "double") else labels.labels()[0]
        position = _position(key, [name for name, _ in columns], "row_names")
        labels = as_column(columns.pop(position)[1])
    if len(labels) != count:
        raise ValueError(f"row_names has {len(labels)} names for {count} rows")
    advice = "pass row_names=None to number the rows"
    if labels.missing().any():
        raise ValueError(f"row {np.argmax(labels.missing()) + 1} has no row name: {advice}")
    rows = (
        pd.Index(labels.values.astype(np.int64))
        if labels.kind == "integer"
        else index_of(tuple(labels.labels()), count)
    )
    if rows.has_duplicates:
        cause = "the header is one name short, so the first column gives the row names, and "
        repeated = shown(rows[rows.duplicated()][0])
        raise ValueError(
            f"{cause if choice is ... else ''}the row name {repeated} repeats: {advice}"
        )
    return rows
