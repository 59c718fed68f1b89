"""The layout of data frames. No text ends in a newline."""

from collections.abc import Sequence

import numpy as np

from rstyle.formatting.cells import UNQUOTED, Array, Labels, Style, format_cells, label_texts
from rstyle.formatting.grid import grid_lines, headed_column, row_labels
from rstyle.formatting.settings import settings
from rstyle.formatting.text import counted
from rstyle.formatting.vectors import omission_note, vector_text

FRAME_STYLE = Style(quote=False, right=True)


def rows_to_show(rows: int, columns: int) -> int:
    """Count the rows of a data frame that the `max_print` option lets through."""
    return min(rows, settings.max_print // max(1, columns))


def frame_text(
    columns: Sequence[Array],
    names: Labels,
    row_names: Labels | None,
    style: Style = FRAME_STYLE,
    total_rows: int | None = None,
) -> str:
    """Lay out a data frame.

    Args:
        columns: One array for each column, with a factor as its labels.
        names: The columns' names.
        row_names: The rows' names, or None to leave them out.
        style: How to write the cells.
        total_rows: The frame's length, if the caller has already cut it to `rows_to_show`.
    """
    if total_rows is None:
        total_rows = len(columns[0]) if columns else 0 if row_names is None else len(row_names)
    if not columns:
        return f"data frame with 0 columns and {counted(total_rows, 'row')}"
    if total_rows == 0:
        listed = vector_text(np.array(names, dtype=object), style=UNQUOTED)
        return f"{listed}\n<0 rows> (or 0-length row.names)"
    shown = rows_to_show(total_rows, len(columns))
    headed = [
        headed_column(name, format_cells(column[:shown], style), "right" if style.right else "left")
        for name, column in zip(label_texts(names), columns, strict=True)
    ]
    labels = [""] * shown if row_names is None else row_names[:shown]
    lines = grid_lines(row_labels(labels, shown, shown), headed)
    if shown < total_rows:
        lines.append(omission_note(f"{total_rows - shown} rows"))
    return "\n".join(lines)
