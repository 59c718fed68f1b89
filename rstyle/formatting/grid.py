"""Columns of text beside row labels, wrapped into blocks that fit the line."""

from collections.abc import Iterator, Sequence

from rstyle.formatting.cells import Labels, label_texts
from rstyle.formatting.settings import settings
from rstyle.formatting.text import Justify, display_width, pad, pad_all, widest

Headings = Sequence[str]

_LEAST_INDENT = 2


def row_labels(names: Labels | None, shown: int, total: int) -> list[str]:
    """Label the first `shown` rows at the width that all would need, after a blank corner."""
    if names is None:
        width = len(f"[{total + 1},]")
        return [" " * width, *(f"[{row},]".rjust(width) for row in range(1, shown + 1))]
    labels = label_texts(names)
    return pad_all(["", *labels[:shown]], widest(labels))


def headed_column(label: str, cells: list[str], justify: Justify) -> list[str]:
    """Put a label above cells of a common width, widening whichever is narrower."""
    extra = display_width(label) - (display_width(cells[0]) if cells else 0)
    if extra <= 0:
        return [pad(label, display_width(label) - extra, justify), *cells]
    spaces = " " * extra
    if justify == "left":
        return [label, *(cell + spaces for cell in cells)]
    return [label, *(spaces + cell for cell in cells)]


def grid_lines(
    labels: list[str], columns: Sequence[list[str]], headings: Headings | None = None
) -> list[str]:
    """Join row labels and headed columns, with the rows' and columns' headings if given."""
    above = []
    width = len(labels[0])
    if headings is not None:
        indent = max(_LEAST_INDENT, display_width(headings[0]) - width)
        width += indent
        above = [" " * width + headings[1]]
        # R counts bytes here, so a heading with accents pulls the column labels to the left.
        corner = headings[0] + " " * (width - len(headings[0].encode()))
        labels = [corner, *(" " * indent + label for label in labels[1:])]
    lines = []
    for block in _blocks(columns, settings.width - width):
        lines += above
        lines += map(" ".join, zip(labels, *block, strict=True))
    return lines


def _blocks(columns: Sequence[list[str]], room: int) -> Iterator[Sequence[list[str]]]:
    start, used = 0, 0
    for position, column in enumerate(columns):
        width = display_width(column[0]) + 1
        if position > start and used + width >= room:
            yield columns[start:position]
            start, used = position, 0
        used += width
    yield columns[start:]
