"""The cells of a table: numbers where a column has nothing else."""

from collections.abc import Collection, Sequence
from itertools import islice, pairwise
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.datasets.delimited.layout import Layout
from rstyle.datasets.delimited.options import Options
from rstyle.datasets.delimited.tokenizing import split_columns
from rstyle.formatting.numerals import Numbers, numbers_in, numeral_pattern
from rstyle.runtime.jobs import map_jobs
from rstyle.runtime.limits import PADDED_CELLS

# A large file is read in blocks, on threads: that also bounds the memory and the wait for Ctrl-C.
_BLOCK_CHARACTERS = 1 << 21
_BLOCK_CHARACTERS_PER_COLUMN = 1 << 13


class Words(NamedTuple):
    """A column of text: its distinct values, and for each row the position of one."""

    distinct: list[str]
    codes: NDArray[np.intp]


class _Block(NamedTuple):
    """Some rows: for each column its numbers, its text, or None where numbers were not found."""

    columns: list[Any]
    blank: NDArray[np.bool_]


class Body(NamedTuple):
    """The columns, and for each whether all its cells are blank."""

    columns: list[Numbers | Words]
    blank_columns: list[bool]
    rows: int


def read_body(layout: Layout, options: Options, width: int, text_columns: Collection[int]) -> Body:
    """The table's rows, in at least `width` columns. Those of `text_columns` stay text."""
    end = _end_of_rows(layout, options)
    edges = _block_edges(layout.text, layout.start, end, width)
    as_text = set(text_columns) | _columns_with_text(layout, options)
    try:
        blocks = _read_blocks(layout, options, edges, width, as_text)
    except pd.errors.ParserError:  # A longer row, an open quote, or a block that ends in a field.
        width = max(width, _widest_row(layout, end))
        blocks = _read_blocks(layout, options, [layout.start, end], width, as_text)

    blank = np.concatenate([block.blank for block in blocks], axis=1)
    kept: NDArray[np.bool_] = ~(np.asarray(blank.all(axis=0)) & options.blank_lines_skip)
    rows = slice(None) if kept.all() else kept
    columns = [_joined([block.columns[at] for block in blocks], rows) for at in range(width)]
    if not options.fill and blank[:, rows].any():
        _refuse_short_rows(layout, end)
    return Body(columns, np.asarray(blank.all(axis=1)).tolist(), int(kept.sum()))


def _end_of_rows(layout: Layout, options: Options) -> int:
    if options.nrows is None:
        return len(layout.text)
    records = layout.dialect.records(layout.text, layout.start)
    counted = (row for row in records if row.filled or not options.blank_lines_skip)
    return max((row.end for row in islice(counted, options.nrows)), default=layout.start)


def _block_edges(text: str, start: int, end: int, width: int) -> list[int]:
    size = max(_BLOCK_CHARACTERS, width * _BLOCK_CHARACTERS_PER_COLUMN)
    edges = [start]
    while edge := text.find("\n", edges[-1] + size, end - 1) + 1:
        edges.append(edge)
    return [*edges, end]


def _columns_with_text(layout: Layout, options: Options) -> set[int]:
    is_numeral = numeral_pattern(layout.dec).fullmatch
    return {
        position
        for row in layout.first_rows[:5]
        for position, cell in enumerate(row.fields)
        if not is_numeral(cell) and cell.strip() and cell not in options.na_strings
    }


def _read_blocks(
    layout: Layout, options: Options, edges: list[int], width: int, as_text: set[int]
) -> list[_Block]:
    # Every real field takes a character, so any cells beyond that count only fill short rows.
    cells = width * layout.text.count("\n", edges[0], edges[-1])
    PADDED_CELLS.check(cells - (edges[-1] - edges[0]), "the table", "one row is far too long")

    def read(span: tuple[int, int]) -> _Block:
        cells = split_columns(layout.text[slice(*span)], layout.dialect, width, as_text)
        columns = [
            column if at in as_text else numbers_in(column, layout.dec, options.na_strings)
            for at, column in enumerate(cells)
        ]
        return _Block(columns, np.array([_blank(column) for column in cells]))

    blocks = map_jobs(read, pairwise(edges), threaded=True)
    failed = {at for block in blocks for at, column in enumerate(block.columns) if column is None}
    return _read_blocks(layout, options, edges, width, as_text | failed) if failed else blocks


def _blank(cells: NDArray[Any]) -> NDArray[np.bool_]:
    if cells.dtype == object:
        codes, distinct = pd.factorize(cells)
        return np.isin(codes, [at for at, text in enumerate(distinct) if not text.strip()])
    first = cells.view(np.uint8)[:: cells.itemsize]
    blank: NDArray[np.bool_] = first == 0
    padded = np.flatnonzero((first == ord(" ")) | (first == ord("\t")))
    blank[padded] = np.char.isspace(cells[padded])
    return blank


def _joined(parts: Sequence[Any], rows: slice | NDArray[np.bool_]) -> Numbers | Words:
    if isinstance(parts[0], Numbers):
        values, missing, are_integers = zip(*parts, strict=True)
        return Numbers(
            np.concatenate(values)[rows], np.concatenate(missing)[rows], all(are_integers)
        )
    codes, distinct = pd.factorize(np.concatenate(parts)[rows])
    return Words(distinct.tolist(), codes)


def _widest_row(layout: Layout, end: int) -> int:
    """The most fields in a row, once it is clear that every quote is closed."""
    quote, widest = layout.dialect.quote, 0
    for row in layout.dialect.records(layout.text[:end], layout.start):
        if row.has_open_quote:
            raise ValueError(
                f"line {layout.line_at(row.start)} opens a quote ({quote}) that is never closed: "
                "close it, or pass quote='' if quotes are ordinary characters in this file"
            )
        widest = max(widest, len(row.fields))
    return widest


def _refuse_short_rows(layout: Layout, end: int) -> None:
    rows = [row for row in layout.dialect.records(layout.text[:end], layout.start) if row.filled]
    width = max((len(row.fields) for row in rows), default=0)
    for row in rows:
        if len(row.fields) < width:
            raise ValueError(
                f"line {layout.line_at(row.start)} has {len(row.fields)} fields where others have "
                f"{width}: pass sep= if they are separated otherwise, skip= to pass over a title, "
                "or fill=True to complete short rows"
            )
