"""Puts a table's header and cells together as R's data frame."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import cycle, islice
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.columns import as_column
from rstyle.base.containers.convert import frame_of
from rstyle.base.containers.labels import index_of, numbered_index
from rstyle.base.functions.identifiers import valid_names
from rstyle.datasets.delimited import conversion
from rstyle.datasets.delimited.advice import advise
from rstyle.datasets.delimited.body import Body, Words, read_body
from rstyle.datasets.delimited.layout import Layout
from rstyle.datasets.delimited.options import ColumnChoice, Options
from rstyle.runtime.arguments import did_you_mean, match_arg, shown

_ROW_NAMES = "row.names"
_CLASS_SYNONYMS = {"double": "numeric", "real": "numeric"}


def read_frame(layout: Layout, options: Options) -> pd.DataFrame:
    """The data frame that `layout` holds."""
    has_row_names = _rows_start_with_names(layout)
    names = _column_names(layout, options, has_row_names)
    classes = _column_classes(names, options, has_row_names)
    width = max([len(names), *(len(row.fields) for row in layout.first_rows)])
    body = read_body(layout, options, width, [at for at, name in enumerate(classes) if name])
    if layout.header is None and options.col_names is None:
        names = _numbered_names(len(body.columns))
        classes += [None] * (len(names) - len(classes))
    _refuse_long_rows(layout, body, len(names))

    columns, text_columns = _converted(body, names, classes, layout.dec, options)
    rows = _take_row_names(columns, body.rows, options, has_row_names)
    advise(layout, options, body, text_columns)
    return frame_of([values for _, values in columns], [name for name, _ in columns], rows)


def _converted(
    body: Body, names: list[str], classes: list[str | None], dec: str, options: Options
) -> tuple[list[tuple[str, Any]], dict[str, Words]]:
    """Each column's name and values, and the cells of those that turned out to be text."""
    stays_text = _chosen(options.as_is, names)
    columns, text_columns = [], {}
    for at, (name, column_class) in enumerate(zip(names, classes, strict=True)):
        cells = body.columns[at]
        if column_class == "NULL":
            continue
        if column_class and isinstance(cells, Words):
            values = conversion.declared(cells, name, column_class, dec, options)
        else:
            values = conversion.guessed(cells, dec, options)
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


def _refuse_long_rows(layout: Layout, body: Body, width: int) -> None:
    """Fields beyond the last column may only be blank. R would wrap them into rows of their own."""
    if all(body.blank_columns[width:]):
        return
    records = layout.dialect.records(layout.text, layout.start)
    row = next(row for row in records if "".join(row.fields[width:]).strip())
    line = layout.line_at(row.start)
    raise ValueError(
        f"line {line} has {len(row.fields)} fields, but there are names for {width}. If a title is "
        f"above the header, pass skip= its number of lines; if a value contains the separator "
        f"{layout.dialect.delimiter!r}, put it in quotes; if the separator is another, pass sep="
    )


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
