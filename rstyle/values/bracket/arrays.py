"""`.rloc` on rstyle's vectors, matrices, tables and factors."""

import math
from typing import Any

import numpy as np
import pandas as pd

from rstyle.values.arrays import RArray, Table, shaped
from rstyle.values.bracket.replacement import given_cells, lengthened, replaced
from rstyle.values.bracket.subscripts import (
    Axis,
    Selection,
    cell_positions,
    is_all,
    is_single,
    one_cell,
    positions_of,
    select,
    split_key,
)
from rstyle.values.bracket.target import Bracket
from rstyle.values.cells import Cells
from rstyle.values.columns import as_column
from rstyle.values.convert import taken
from rstyle.values.factor import Factor, cell_at
from rstyle.values.labels import Labels
from rstyle.values.recycling import recycled
from rstyle.values.results import scalar_of


class ArrayBracket(Bracket[RArray]):
    """R's bracket on an `RArray`."""

    def __getitem__(self, key: Any) -> Any:
        array = self._target
        if self._drop and (index := one_cell(key, array.shape)):
            return array.cell(index)
        if not isinstance(key, tuple):
            return self._read_flat(key)
        subscripts = split_key(key, array.ndim, "this array")
        part = array
        for number, (subscript, axis) in enumerate(zip(subscripts, self._axes(), strict=True)):
            if not is_all(subscript):
                part = part.along(number, positions_of(subscript, axis))
        if part is array:
            part = array.along(0, np.arange(len(array)))
        return dropped(part) if self._drop else part

    def __setitem__(self, key: Any, value: object) -> None:
        array = self._lasting_target()
        if index := one_cell(key, array.shape):
            array.store(index, given_cells(value, 1, strict=array.ndim > 1))
        elif isinstance(key, tuple):
            subscripts = split_key(key, array.ndim, "this array")
            index = np.ix_(*map(positions_of, subscripts, self._axes()))
            shape = [positions.size for positions in index]
            given = given_cells(value, math.prod(shape), strict=True)
            values = recycled(given.values, math.prod(shape)).reshape(shape, order="F")
            array.store(index, given.with_values(values))
        else:
            self._write_flat(key, value)

    def _axes(self) -> list[Axis]:
        nouns = ["row", "column", *["layer"] * self._target.ndim]
        return [
            Axis(length, noun, _constant(labels))
            for length, noun, labels in zip(
                self._target.shape, nouns, self._target.dimnames, strict=False
            )
        ]

    def _flat_selection(self, key: object, *, growing: bool = False) -> Selection:
        array = self._target
        if array.ndim > 1 and (positions := cell_positions(key, self._axes())) is not None:
            return Selection(positions)
        return select(key, Axis(array.size, "element", _constant(array.names)), growing=growing)

    def _read_flat(self, key: object) -> Any:
        array = self._target
        positions = self._flat_selection(key).positions
        part = taken(array, positions)
        if self._drop and len(positions) == 1 and is_single(key):
            return scalar_of(part.cells)
        return part

    def _write_flat(self, key: object, value: object) -> None:
        array = self._target
        positions, added = self._flat_selection(key, growing=array.ndim == 1)
        given = given_cells(value, len(positions))
        if added:
            names = _lengthened_names(array.names, array.size, added)
            array.reset(lengthened(array.cells, array.size + len(added)), (names,))
        array.store(np.unravel_index(positions, array.shape, order="F"), given)
        if added:
            array.reset(array.cells.compact(), array.dimnames)


class FactorBracket(Bracket[Factor]):
    """R's bracket on a `Factor`."""

    def __getitem__(self, key: object) -> Any:
        positions = self._select(key).positions
        if self._drop and len(positions) == 1 and is_single(key):
            return cell_at(self._target, positions[0])
        return taken(self._target, positions)

    def __setitem__(self, key: object, value: object) -> None:
        factor = self._lasting_target()
        positions, added = self._select(key, growing=True)
        factor.names = _lengthened_names(factor.names, len(factor), added)
        result = replaced(factor, positions, value, len(factor) + len(added), strict=False)
        # Fresh codes, because a Series made from this factor may share the old ones.
        pd.Categorical.__init__(factor, Factor.of(as_column(result)))

    def _select(self, key: object, *, growing: bool = False) -> Selection:
        if isinstance(key, tuple):
            split_key(key, 1, "a factor")
        axis = Axis(len(self._target), "element", _constant(self._target.names))
        return select(key, axis, growing=growing)


def dropped(array: RArray) -> Any:
    """R's `drop`: the array without its dimensions of length 1, or the scalar of one cell."""
    kept = [axis for axis, length in enumerate(array.shape) if length != 1]
    if len(kept) == array.ndim:
        return array
    if not kept:
        return scalar_of(array.cells)
    return shaped(
        Cells(array.values.squeeze(), array.kind),
        tuple(array.dimnames[axis] for axis in kept),
        array.headings and tuple(array.headings[axis] for axis in kept),
        table=isinstance(array, Table) and len(kept) > 1,
    )


def _lengthened_names(names: Labels, length: int, added: tuple[str, ...]) -> Labels:
    if names is None and not any(added):
        return None
    return (*(names or ("",) * length), *added)


def _constant(labels: Labels) -> Any:
    return lambda: labels
