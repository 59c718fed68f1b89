"""`.rloc` on rstyle's vectors, matrices, tables and factors."""

import math
from typing import Any

import numpy as np
import pandas as pd

from rstyle.runtime.warnings import differs_from_r
from rstyle.values.arrays import Null, RArray, Table, Vector, shaped
from rstyle.values.bracket.lists import become_list
from rstyle.values.bracket.replacement import given_cells, lengthened, replaced
from rstyle.values.bracket.subscripts import (
    Absent,
    Axis,
    Selection,
    cell_positions,
    is_all,
    is_single,
    one_cell,
    only_subscript,
    select,
    split_key,
)
from rstyle.values.bracket.target import Bracket
from rstyle.values.cells import Cells
from rstyle.values.columns import as_column, cells_of
from rstyle.values.convert import assignable, is_data_frame, is_null, size_of, taken
from rstyle.values.factor import Factor, level_at
from rstyle.values.labels import Labels, lengthened_labels, taken_labels
from rstyle.values.lists import List
from rstyle.values.recycling import recycled
from rstyle.values.results import scalar_of
from rstyle.values.scalars import Scalar


class ArrayBracket(Bracket[RArray]):
    """R's bracket on an `RArray`."""

    def __getitem__(self, key: Any) -> Any:
        array = self._target
        if self._drop and (index := one_cell(key, array.shape)):
            cell = array.cell(index)
            return cell.named(_cell_name(array, index)) if any(array.dimnames) else cell
        if not isinstance(key, tuple) or is_null(array):
            return self._read_flat(key)
        subscripts = split_key(key, array.ndim, "this array")
        part = array
        for number, (subscript, axis) in enumerate(zip(subscripts, self._axes(), strict=True)):
            if not is_all(subscript):
                part = part.along(number, select(subscript, axis, "raise").positions)
        if part is array:
            part = array.along(0, np.arange(len(array)))
        return dropped(part) if self._drop else part

    def _assign(self, key: Any, value: Any) -> None:
        array = self._target
        if isinstance(value, int | float) and (index := one_cell(key, array.shape)):
            array.store(index, cells_of(value))
        elif isinstance(value, List) and not isinstance(array, Vector):
            raise NotImplementedError("rstyle has no matrices of lists; see unlist()")
        elif isinstance(key, tuple):
            if is_data_frame(value):
                differs_from_r("a data frame's columns would make this matrix a list in R")
            self._write_slices(split_key(key, array.ndim, "this array"), value)
        elif isinstance(array, Vector) and (isinstance(value, List) or is_data_frame(value)):
            if array.size or size_of(value):
                become_list(array)
                array.rloc[key] = value
        elif not (is_null(array) and size_of(value) == 0):
            self._write_flat(key, value)

    def _axes(self) -> list[Axis]:
        nouns = ["row", "column", *["layer"] * self._target.ndim]
        return [
            Axis(length, noun, _constant(labels))
            for length, noun, labels in zip(
                self._target.shape, nouns, self._target.dimnames, strict=False
            )
        ]

    def _flat_selection(self, key: object, absent: Absent) -> Selection:
        array = self._target
        if array.ndim > 1 and (positions := cell_positions(key, self._axes())) is not None:
            return Selection(positions)
        return select(key, Axis(array.size, "element", _constant(array.names)), absent)

    def _read_flat(self, key: object) -> Any:
        if is_null(self._target):
            return Null()
        positions = self._flat_selection(key, "give NA").positions
        part = taken(self._target, positions)
        if self._drop and len(positions) == 1 and is_single(key):
            return scalar_of(part.cells, part.names)
        return part

    def _write_slices(self, subscripts: tuple[Any, ...], value: object) -> None:
        selections = (select(*pair, "raise") for pair in zip(subscripts, self._axes(), strict=True))
        index = np.ix_(*(selection.known(size_of(value)) for selection in selections))
        shape = tuple(positions.size for positions in index)
        given = given_cells(value, math.prod(shape), strict=True)
        values = recycled(given.values, math.prod(shape))
        self._target.store(index, given.with_values(values).shaped(shape))

    def _write_flat(self, key: object, value: object) -> None:
        array = self._target
        selection = self._flat_selection(key, "add" if array.ndim == 1 else "raise")
        positions = selection.known(size_of(value))
        given = given_cells(value, len(positions))
        if selection.added or is_null(array):
            names = lengthened_labels(array.names, array.size, selection.added)
            array.reset(lengthened(array.cells, array.size + len(selection.added)), (names,))
            array.__class__, array.headings = Vector, None  # Even if it was NULL or a table.
        array.store(np.unravel_index(positions, array.shape, order="F"), given)
        if selection.added:
            array.reset(array.cells.compact(), array.dimnames)


class FactorBracket(Bracket[Factor]):
    """R's bracket on a `Factor`."""

    def __getitem__(self, key: object) -> Any:
        factor = self._target
        positions = self._select(key, "give NA").positions
        if vars(self).get("_drop"):  # On a factor, R's `drop=TRUE` drops the unused levels.
            part = as_column(factor).take_or_na(positions)
            used = pd.Categorical(Factor.of(part)).remove_unused_categories()
            return Factor.of(as_column(used), taken_labels(factor.names, positions))
        if self._drop and len(positions) == 1 and is_single(key):
            return level_at(factor, positions[0], taken_labels(factor.names, positions))
        return taken(factor, positions)

    def _assign(self, key: Any, value: Any) -> None:
        factor, selection = self._target, self._select(key, "add")
        length = len(factor) + len(selection.added)
        result = replaced(factor, selection.known(size_of(value)), value, length, strict=False)
        factor.names = lengthened_labels(factor.names, len(factor), selection.added)
        # Fresh codes, because a Series made from this factor may share the old ones.
        pd.Categorical.__init__(factor, Factor.of(as_column(result)))

    def _select(self, key: object, absent: Absent) -> Selection:
        axis = Axis(len(self._target), "element", _constant(self._target.names))
        return select(only_subscript(key), axis, absent)


class ScalarBracket(Bracket[Scalar]):
    """R's bracket on a single value, which is a vector of length 1."""

    def __getitem__(self, key: object) -> Any:
        bracket = assignable(self._target).rloc
        return (bracket(drop=self._drop) if "_drop" in vars(self) else bracket)[key]


def dropped(array: RArray) -> Any:
    """R's `drop`: the array without its dimensions of length 1, or one cell with its one name."""
    kept = [axis for axis, length in enumerate(array.shape) if length != 1]
    if len(kept) == array.ndim:
        return array
    if not kept:
        return scalar_of(array.cells, _cell_name(array, (0,) * array.ndim))
    return shaped(
        Cells(array.values.squeeze(), array.kind),
        tuple(array.dimnames[axis] for axis in kept),
        array.headings and tuple(array.headings[axis] for axis in kept),
        table=isinstance(array, Table) and len(kept) > 1,
    )


def _cell_name(array: RArray, index: tuple[int, ...]) -> Labels:
    """A cell has a name only if just one of the dimensions has labels."""
    labels = tuple(axis[at] for axis, at in zip(array.dimnames, index, strict=True) if axis)
    return labels if len(labels) == 1 else None


def _constant(labels: Labels) -> Any:
    return lambda: labels
