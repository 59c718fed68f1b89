"""Puts a table's header and cells together as R's data frame."""

from itertools import cycle, islice
from typing import Any

import numpy as np
import pandas as pd

from rstyle.datasets.delimited import conversion
from rstyle.datasets.delimited.advice import advise
from rstyle.datasets.delimited.body import Words
from rstyle.datasets.delimited.cells import CellTable, column_position, read_cells
from rstyle.datasets.delimited.options import ColumnChoice, Options
from rstyle.datasets.delimited.refusals import refuse_doubtful_shape
from rstyle.runtime.arguments import shown
from rstyle.runtime.warnings import DiffersFromRWarning, warn
from rstyle.values.cells import TEXT_KINDS
from rstyle.values.columns import as_column
from rstyle.values.convert import frame_of
from rstyle.values.labels import index_of, numbered_index


def read_frame(text: str, options: Options) -> pd.DataFrame:
    """The data frame that a file's whole text holds."""
    table = _without_empty_tail(read_cells(text, options), options)
    columns, text_columns = _converted(table, options)
    refuse_doubtful_shape(table.layout, options, table.body, text_columns.values())
    rows = _take_row_names(columns, table.body.rows, options, table.has_row_names)
    advise(table.layout, options, table.body, text_columns)
    return frame_of([values for _, values in columns], [name for name, _ in columns], rows)


def _without_empty_tail(table: CellTable, options: Options) -> CellTable:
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


def _converted(
    table: CellTable, options: Options
) -> tuple[list[tuple[str, Any]], dict[str, Words]]:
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


def _chosen(choice: ColumnChoice, names: list[str]) -> list[bool]:
    """For each column, whether `as_is` names it, numbers it or has True for it."""
    column = as_column(choice, "as_is")
    if column.kind == "logical" and len(column):
        return list(islice(cycle(column.values == 1), len(names)))
    keys = column.texts() if column.kind in TEXT_KINDS else column.values
    positions = {column_position(key, names, "as_is") for key in keys}
    return [position in positions for position in range(len(names))]


def _take_row_names(
    columns: list[tuple[str, Any]], count: int, options: Options, has_row_names: bool
) -> pd.Index:
    """The row names. A column that gives them is removed from `columns`."""
    choice = options.row_names
    if choice is None or (choice is ... and not has_row_names):
        return numbered_index(count)
    labels = as_column(1 if choice is ... else choice, "row_names")
    if len(labels) == 1:
        key = labels.values[0] if labels.kind in ("integer", "double") else labels.texts()[0]
        position = column_position(key, [name for name, _ in columns], "row_names")
        labels = as_column(columns.pop(position)[1])
    if len(labels) != count:
        raise ValueError(f"row_names has {len(labels)} names for {count} rows")
    advice = "pass row_names=None to number the rows"
    if labels.missing().any():
        raise ValueError(f"row {np.argmax(labels.missing()) + 1} has no row name: {advice}")
    rows = (
        pd.Index(labels.values.astype(np.int64))
        if labels.kind == "integer"
        else index_of(tuple(labels.texts()), count)
    )
    if rows.has_duplicates:
        cause = "the header is one name short, so the first column gives the row names, and "
        repeated = shown(rows[rows.duplicated()][0])
        raise ValueError(
            f"{cause if choice is ... else ''}the row name {repeated} repeats: {advice}"
        )
    return rows
