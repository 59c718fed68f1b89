"""The summaries of a frame's columns, side by side, and of a list's members."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from rstyle.display.summaries.numbers import NumberSummary, with_unit
from rstyle.display.summaries.vectors import vector_summary
from rstyle.display.values import is_collection, is_vector
from rstyle.formatting.cells import cell_texts
from rstyle.formatting.text import Justify, display_width, pad_all
from rstyle.values.arrays import RArray, Table, Vector
from rstyle.values.cells import Cells
from rstyle.values.convert import as_array, is_categorical, is_data_frame
from rstyle.values.labels import Labels
from rstyle.values.lists import list_of

# Rounding twice decides the ties as R does.
_KEPT_DIGITS = 12


def columns_summary(
    names: Sequence[str],
    columns: Sequence[Cells],
    units: Sequence[str | None],
    maxsum: int,
    digits: int | None,
) -> Table:
    """A table of text with a column of ``label:value`` entries for each column.

    `units` has the unit of each column of spans of time, and None for any other.
    """
    summaries = [vector_summary(column, maxsum, _KEPT_DIGITS) for column in columns]
    summaries = list(map(with_unit, summaries, units))
    if any(map(len, summaries)):
        summaries = [each if len(each) else Vector([""], ["NULL"]) for each in summaries]
    cells = np.full((max(map(len, summaries), default=0), len(columns)), None)
    headers = []
    for position, (name, summary) in enumerate(zip(names, summaries, strict=True)):
        labels = pad_all(summary.names or ())
        entries = zip(labels, _value_texts(summary, digits), strict=True)
        cells[: len(labels), position] = [f"{label}:{value}  " for label, value in entries]
        # The name is centred over the colons.
        colon = display_width("".join(filter(str.isprintable, labels[0]))) if labels else 0
        headers.append(" " * math.floor(colon - display_width(name) / 2) + name)
    return Table.of(Cells(cells, "character"), (("",) * len(cells), tuple(headers)))


def list_summary(x: Any) -> Table:
    """A table of the length, class and mode of each member of a list."""
    items = list_of(x)
    return members_table([_described(value) for value in items.values()], items.names)


def members_table(described: Sequence[tuple[str, str, str]], names: Labels) -> Table:
    """That table, from each member's three entries."""
    cells = np.array(described, dtype=object).reshape(-1, 3)
    cells[:, 0] = pad_all(list(cells[:, 0]), justify="right")
    return Table.of(Cells(cells, "character"), (names, ("Length", "Class", "Mode")))


def _value_texts(summary: RArray, digits: int | None) -> list[str]:
    if isinstance(summary, NumberSummary):
        return summary.texts(digits)
    side: Justify = "left" if summary.kind == "character" else "right"
    return pad_all(cell_texts(summary.values), justify=side)


def _described(value: Any) -> tuple[str, str, str]:
    if value is None:
        return "0", "-none-", "NULL"
    if is_data_frame(value):
        return str(value.shape[1]), "data.frame", "list"
    if is_collection(value):
        return str(len(value)), "-none-", "list"
    if is_categorical(value):
        return str(len(value)), "ordered" if value.dtype.ordered else "factor", "numeric"
    if not (is_vector(value) or isinstance(value, pd.DataFrame)):
        return "1", type(value).__name__, "list"
    array = as_array(value)
    mode = array.kind if array.kind in ("logical", "character") else "numeric"
    return str(array.size), "table" if isinstance(value, Table) else "-none-", mode
