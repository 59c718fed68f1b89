"""The layout of matrices, arrays and tables. No text ends in a newline."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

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
    lines, omitted = _matrix_lines(
        values, type_name(values), (rownames, colnames), headings, style, settings.max_print
    )
    if omitted:
        lines.append(omission_note(" and ".join(omitted)))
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
        return text if headings is None or dimnames[0] is None else f"{headings[0]}\n{text}"
    if values.ndim == 2:
        return matrix_text(values, dimnames[0], dimnames[1], headings, style)
    if values.size == 0:
        return f"<{_extent(values)} array of {type_name(values).replace('numeric', 'double')}>"
    return "\n".join(_slice_lines(values, dimnames, headings, style))


def table_text(
    counts: Array,
    dimnames: Dimnames,
    headings: Headings | None = None,
    style: Style = UNQUOTED,
    zero: str | None = None,
) -> str:
    """Lay out a table: all cells share one notation, and missing ones are blank."""
    if counts.size == 0:
        return f"< table of extent {_extent(counts)} >"
    if type_name(counts) == "character":
        return array_text(counts, dimnames, headings, replace(style, quote=False, na=""))
    cells = np.array(format_cells(counts.ravel(), style), dtype=object).reshape(counts.shape)
    cells[pd.isna(counts)] = ""
    if zero is not None:
        cells[counts == 0] = zero
    style = Style(quote=False, right=type_name(counts) != "logical")
    return array_text(cells, dimnames, headings, style)


def _extent(values: Array) -> str:
    return " x ".join(map(str, values.shape))


def _matrix_lines(
    values: Array,
    kind: str,
    dimnames: Dimnames,
    headings: Headings | None,
    style: Style,
    most_cells: int,
) -> tuple[list[str], list[str]]:
    """Lay out what `most_cells` allows, and count what it leaves out."""
    rows, columns = values.shape
    shown_rows = min(rows, max(1, most_cells // columns)) if columns else rows
    omitted = {"row": rows - shown_rows, "column": max(0, columns - most_cells)}
    headed = _headed_columns(values[:, :most_cells], kind, dimnames[1], shown_rows, style)
    lines = grid_lines(row_labels(dimnames[0], shown_rows, rows), headed, headings)
    return lines, [counted(count, noun) for noun, count in omitted.items() if count]


def _headed_columns(
    values: Array, kind: str, colnames: Labels | None, shown_rows: int, style: Style
) -> list[list[str]]:
    is_left = kind == "character" and not style.right
    if values.dtype == object and kind != "character":
        # A column of nothing but NA is otherwise taken for text.
        style = replace(style, quote=True, right=True)
    labels = None if colnames is None else label_texts(colnames)
    columns = []
    for position, column in enumerate(values.T):
        cells = format_cells(column, style, shown_rows)
        label = f"[,{position + 1}]" if labels is None else labels[position]
        if labels is None and kind == "character" and cells:
            label = label.ljust(display_width(cells[0]))
        columns.append(headed_column(label, cells, "left" if is_left else "right"))
    return columns


def _slice_lines(
    values: Array, dimnames: Dimnames, headings: Headings | None, style: Style
) -> list[str]:
    rows, columns, *outer = values.shape
    titles = [
        _slice_titles(length, dimnames[axis], None if headings is None else headings[axis])
        for axis, length in enumerate(outer, start=2)
    ]
    slices = math.prod(outer)
    layers = values.reshape(rows, columns, slices, order="F")
    shown = min(slices, math.ceil(settings.max_print / (rows * columns)))
    kind = type_name(values)  # A slice of nothing but NA could not tell.
    lines, omitted = [], list[str]()
    for done in range(shown):
        index = [int(at) for at in np.unravel_index(done, outer, order="F")]
        title = ", ".join(choices[at] for choices, at in zip(titles, index, strict=True))
        cells_left = settings.max_print - done * rows * columns
        matrix, omitted = _matrix_lines(
            layers[:, :, done], kind, dimnames, headings, style, cells_left
        )
        lines += [f", , {title}", "", *matrix, ""]
    if shown < slices:
        omitted = [counted(slices - shown, "slice")]
    return [*lines, omission_note(" ".join(omitted)) + " "] if omitted else lines


def _slice_titles(length: int, names: Labels | None, heading: str | None) -> list[str]:
    if names is None:
        return [str(position + 1) for position in range(length)]
    prefix = "" if heading is None else f"{heading} = "
    return [prefix + ("NA" if name is None else str(name)) for name in names]
