"""The summary of one vector of any type."""

from typing import Any

import numpy as np

from rstyle.display.summaries.numbers import MISSING, VectorSummary, number_summary
from rstyle.values.arrays import RArray, Table, Vector
from rstyle.values.bracket.arrays import ArrayBracket
from rstyle.values.cells import Array, Cells, character_cells
from rstyle.values.convert import flat_cells, names_of


class _TextBracket(ArrayBracket):
    def __getitem__(self, key: Any) -> Table:
        return _as_table(super().__getitem__(key))


class _TextSummary(VectorSummary):
    """A summary that is text. Its parts are tables, and so print without quotes too."""

    rloc = property(_TextBracket)

    def along(self, axis: int, positions: Array) -> Table:
        return _as_table(super().along(axis, positions))


def _as_table(part: object) -> Table:
    return Table.of(flat_cells(part), (names_of(part),))


def vector_summary(column: Cells, maxsum: int, digits: int | None = None) -> RArray:
    """Statistics of numbers and dates, counts of factors and logicals, or the length of text."""
    match column.kind:
        case "factor":
            return _level_counts(column, maxsum)
        case "logical":
            return _logical_counts(column)
        case "character":
            return bare_summary(len(column), "character")
    return number_summary(column, digits)


def bare_summary(length: int, mode: str, r_class: str | None = None) -> Vector:
    """What R says of a value that has no statistics."""
    return _text_table({"Length": str(length), "Class": r_class or mode, "Mode": mode})


def _level_counts(factor: Cells, maxsum: int) -> Vector:
    """Count each level or, if that takes more than `maxsum` entries, the most frequent."""
    counts, names = factor.level_counts(), factor.levels
    missing = len(factor) - counts.sum()
    room = max(1, maxsum - bool(missing))
    if len(counts) > room:
        kept, rest = np.split(np.argsort(-counts, kind="stable"), [room - 1])
        names = (*(names[level] for level in kept), "(Other)")
        counts = np.append(counts[kept], counts[rest].sum())
    if missing:
        counts, names = np.append(counts, missing), (*names, MISSING)
    return Vector.of(Cells(counts, "integer"), (names or None,))


def _logical_counts(column: Cells) -> Vector:
    masks = {"FALSE": column.values == 0, "TRUE": column.values == 1, MISSING: column.missing()}
    counts = {name: str(mask.sum()) for name, mask in masks.items() if mask.any()}
    return _text_table({"Mode": "logical", **counts})


def _text_table(entries: dict[str, str]) -> Vector:
    return _TextSummary.of(character_cells(list(entries.values())), (tuple(entries),))
