"""A table's rows, split by pandas into columns: numbers where a column has nothing else."""

import contextlib
import csv
import io
import re
from collections.abc import Sequence
from itertools import islice, pairwise, zip_longest
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.datasets.delimited.layout import Layout, differs, is_numeral
from rstyle.datasets.delimited.options import Options
from rstyle.formatting.numerals import Numbers, numbers_in
from rstyle.runtime.jobs import map_jobs
from rstyle.runtime.limits import PADDED_CELLS

# A large file is read in blocks, on threads: that also bounds the memory and the wait for Ctrl-C.
_BLOCK_CHARACTERS, _BLOCK_CHARACTERS_PER_COLUMN = 1 << 21, 1 << 13
# pandas' reader takes as long to set up as the csv module takes to read this much.
_SHORT_TEXT = 30_000
# Likely numbers come as raw bytes, which spares a Python object for each.
_NUMERAL, _TEXT = np.dtype("S32"), np.dtype(object)


class Words(NamedTuple):
    """A column of text: its distinct values, and for each row the position of one."""

    distinct: list[str]
    codes: NDArray[np.intp]


def read_body(layout: Layout, options: Options, width: int, as_text: set[int]) -> list[Any]:
    """At least `width` columns, each `Numbers` or `Words`. Those of `as_text` stay words."""
    text, edges = layout.text, [layout.start]
    if options.nrows is not None:
        rows = layout.dialect.records(text, layout.start)
        counted = (row.end for row in rows if row.filled or not options.blank_lines_skip)
        text = text[: max(islice(counted, options.nrows), default=layout.start)]
        layout = layout._replace(text=text)
    for row in layout.first_rows[:5]:
        words = (at for at, cell in enumerate(row.fields) if not is_numeral(cell))
        as_text = as_text | {at for at in words if not options.is_missing(row.fields[at])}
    size = max(_BLOCK_CHARACTERS, width * _BLOCK_CHARACTERS_PER_COLUMN)
    while edge := text.find("\n", edges[-1] + size, len(text) - 1) + 1:
        edges.append(edge)
    try:
        return _columns(layout, options, [*edges, len(text)], width, as_text)
    except pd.errors.ParserError:  # A longer row, an open quote, or a block that ends in a field.
        width = max(width, checked_width(layout))
        return _columns(layout, options, [layout.start, len(text)], width, as_text)


def checked_width(layout: Layout, fewest: int = 0, most: int | None = None) -> int:
    """The most fields in a row. An open quote, or too few or too many fields, is an error."""
    widest = 0
    for row in layout.dialect.records(layout.text, layout.start):
        widest = max(widest, count := len(row.fields))
        if row.has_open_quote:
            fault = "opens a quote that is never closed: close it, or pass quote='' if it is data"
        elif count < fewest and row.filled:
            fault = (
                f"has {count} fields, not {fewest}: pass sep=, skip=, or fill=True to complete it"
            )
        elif most is not None and "".join(row.fields[most:]).strip():
            fault = (  # R would wrap the further fields into rows of their own.
                f"has {count} fields, but there are names for {most}: pass skip= if a title is "
                "above the header, or another sep=; if a value holds a separator, put it in quotes"
            )
        else:
            continue
        raise ValueError(f"line {layout.line_at(row.start)} {fault}")
    return widest


def _columns(
    layout: Layout, options: Options, edges: list[int], width: int, as_text: set[int]
) -> list[Any]:
    # Every real field takes a character, so any cells beyond that count only fill short rows.
    padding = width * layout.text.count("\n", edges[0]) - (edges[-1] - edges[0])
    PADDED_CELLS.check(padding, "the table", "one row is far too long")
    dtypes = [_TEXT if at in as_text else _NUMERAL for at in range(width)]

    def read(span: tuple[int, int]) -> tuple[list[Any], bool, bool]:
        cells = _split(layout.text[slice(*span)], layout, dtypes)
        blank = np.arange(len(cells[0]) if options.blank_lines_skip else 0)
        for column in cells:
            blank = blank[_are_blank(column[blank])]
        cells = [np.delete(column, blank) for column in cells] if len(blank) else cells
        converted = [
            column if at in as_text else numbers_in(column, layout.dec, options.na_strings)
            for at, column in enumerate(cells)
        ]
        return converted, len(blank) > 0, not (options.fill or all(cells[-1].tolist()))

    blocks, dropped, may_be_short = zip(
        *map_jobs(read, pairwise(edges), threaded=True), strict=True
    )
    columns = list(zip(*blocks, strict=True))
    if failed := {at for at, parts in enumerate(columns) if any(part is None for part in parts)}:
        return _columns(layout, options, edges, width, as_text | failed)
    if any(may_be_short):
        checked_width(layout, fewest=checked_width(layout))
    if any(dropped) or (layout.header and layout.header.start):
        blank_row = f'(?m)^(?!""$)[ \t"{re.escape(layout.dialect.delimiter)}]+$'
        if found := re.search(blank_row, layout.text):
            reading = (
                f"rows without values, such as line {layout.line_at(found.start())}, are left out"
            )
            differs(reading, "seeded samples of the rows differ; blank_lines_skip=False keeps them")
    return list(map(_joined, columns))


def _are_blank(cells: NDArray[Any]) -> NDArray[np.bool_]:
    if cells.dtype == object:
        return np.array([not cell.strip() for cell in cells.tolist()], dtype=bool)
    return np.asarray((cells == b"") | np.char.isspace(cells))


def _split(text: str, layout: Layout, dtypes: Sequence[np.dtype[Any]]) -> list[NDArray[Any]]:
    """Short rows are filled with blanks. A long row or an open quote raises ParserError."""
    delimiter, quote = layout.dialect.delimiter, layout.dialect.quotes[:1] or None
    quoting = csv.QUOTE_MINIMAL if quote else csv.QUOTE_NONE
    settings: dict[str, Any] = {"delimiter": delimiter, "quotechar": quote, "quoting": quoting}
    # Both readers measure every row against the first, so one of the right width goes before them.
    text = delimiter.join("0" * len(dtypes)) + "\n" + text
    if len(text) < _SHORT_TEXT:
        with contextlib.suppress(csv.Error, ValueError):  # Anything irregular is left to pandas.
            rows = csv.reader(io.StringIO(text), strict=True, **settings)
            columns = zip(zip_longest(*rows, fillvalue=""), dtypes, strict=True)
            return [np.array(cells[1:], dtype) for cells, dtype in columns]
    settings.update(header=None, na_filter=False, skip_blank_lines=False, low_memory=False)
    frame = pd.read_csv(io.BytesIO(text.encode()), dtype=dict(enumerate(dtypes)), **settings)
    return [np.asarray(frame[at].values, dtype)[1:] for at, dtype in enumerate(dtypes)]


def _joined(parts: Sequence[Any]) -> Numbers | Words:
    if isinstance(parts[0], Numbers):
        values, missing, are_integers = zip(*parts, strict=True)
        return Numbers(np.concatenate(values), np.concatenate(missing), all(are_integers))
    codes, distinct = pd.factorize(np.concatenate(parts))
    return Words(distinct.tolist(), codes)
