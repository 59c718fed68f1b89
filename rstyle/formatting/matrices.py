"""The layout of matrices, arrays and tables. No text ends in a newline."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from rstyle.formatting.cells import (
    DEFAULT_STYLE,
    UNQUOTED,
    Array,
    Labels,
    Style,
    format_cells,
    label_texts,
    type_name,
)
from rstyle.formatting.grid import Headings, grid_lines, headed_column, row_labels
from rstyle.formatting.settings import settings
from rstyle.formatting.text import counted, display_width
from rstyle.formatting.vectors import omission_note, vector_text

Dimnames = Sequence[Labels | None]


def matrix_text(
    values: Array,
    rownames: Labels | None = None,
    colnames: Labels | None = None,
    headings: Headings | None = None,
    style: Style = DEFAULT_STYLE,
) -> str:
    """Lay out a matrix, each column in a notation of its own.

    `headings` are the names of R's dimnames; ("", "") takes up room, and None does not.
    """
    rows, columns = values.shape
    if rows == columns == 0:
        return "<0 x 0 matrix>"
    shown_columns = min(columns, settings.max_print)
    shown_rows = min(rows, max(1, settings.max_print // columns)) if columns else rows
    lines = _matrix_lines(
        values[:, :shown_columns], shown_rows, (rownames, colnames), headings, style
    )
    omitted = {"row": rows - shown_rows, "column": columns - shown_columns}
    if any(omitted.values()):
        counts = (counted(count, noun) for noun, count in omitted.items() if count)
        lines.append(omission_note(" and ".join(counts)))
    return "\n".join(lines)


def array_text(
    values: Array,
    dimnames: Dimnames | None = None,
    headings: Headings | None = None,
    style: Style = DEFAULT_STYLE,
) -> str:
    """Lay out an array of any number of dimensions; past two, as a series of matrices."""
    dimnames = [None] * values.ndim if dimnames is None else dimnames
    if values.ndim == 1:
        text = vector_text(values, dimnames[0], style)
        return text if headings is None else f"{headings[0]}\n{text}"
    if values.ndim == 2:
        return matrix_text(values, dimnames[0], dimnames[1], headings, style)
    if values.size == 0:
        return f"<{_extent(values)} array of {type_name(values).replace('numeric', 'double')}>"
    return "\n".join(_slice_lines(values, dimnames, headings, style))


def table_text(
    counts: Array, dimnames: Dimnames, headings: Headings | None = None, style: Style = UNQUOTED
) -> str:
    """Lay out a table: all cells share one notation, and missing ones are blank."""
    if counts.size == 0:
        return f"< table of extent {_extent(counts)} >"
    if type_name(counts) == "character":
        return array_text(counts, dimnames, headings, replace(style, quote=False, na=""))
    cells = np.array(format_cells(counts.ravel(), style), dtype=object).reshape(counts.shape)
    cells[counts != counts] = ""
    return array_text(cells, dimnames, headings, Style(quote=False, right=True))


def _extent(values: Array) -> str:
    return " x ".join(map(str, values.shape))


def _matrix_lines(
    values: Array, shown_rows: int, dimnames: Dimnames, headings: Headings | None, style: Style
) -> list[str]:
    rownames, colnames = dimnames[:2]
    kind = type_name(values)
    is_left = kind == "character" and not style.right
    if values.dtype == object and kind != "character":
        # A column of nothing but NA is otherwise taken for text.
        style = replace(style, quote=True, right=True)
    labels = None if colnames is None else label_texts(colnames)
    columns = []
    for position, column in enumerate(values.T):
        cells = format_cells(column, style)[:shown_rows]
        label = f"[,{position + 1}]" if labels is None else labels[position]
        if labels is None and kind == "character" and cells:
            label = label.ljust(display_width(cells[0]))
        columns.append(headed_column(label, cells, "left" if is_left else "right"))
    return grid_lines(row_labels(rownames, shown_rows, len(values)), columns, headings)


def _slice_lines(
    values: Array, dimnames: Dimnames, headings: Headings | None, style: Style
) -> list[str]:
    rows, columns, *outer = values.shape
    titles = [
        _slice_titles(length, dimnames[axis], None if headings is None else headings[axis])
        for axis, length in enumerate(outer, start=2)
    ]
    rows_left = settings.max_print // columns
    lines = []
    for done, backwards in enumerate(np.ndindex(*reversed(outer))):
        if rows_left <= 0:
            lines.append(omission_note(counted(math.prod(outer) - done, "slice")) + " ")
            break
        index = backwards[::-1]
        title = ", ".join(choices[at] for choices, at in zip(titles, index, strict=True))
        matrix = _matrix_lines(
            values[:, :, *index], min(rows, rows_left), dimnames, headings, style
        )
        lines += [f", , {title}", "", *matrix, ""]
        rows_left -= rows
    return lines


def _slice_titles(length: int, names: Labels | None, heading: str | None) -> list[str]:
    if names is None:
        return [str(position + 1) for position in range(length)]
    prefix = "" if heading is None else f"{heading} = "
    return [prefix + ("NA" if name is None else str(name)) for name in names]
