"""Vector, Matrix and Table: arrays with R's types and names, which combine by position.

They wrap a numpy array rather than derive from it, because assignment through `.rloc` must be able
to change their type and length in place.
"""

import functools
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd

from rstyle.formatting.matrices import array_text, table_text
from rstyle.formatting.printable import Printable
from rstyle.formatting.vectors import vector_text
from rstyle.values.cells import Array, Cells, Kind
from rstyle.values.columns import cells_of
from rstyle.values.interop import ArrayProtocols
from rstyle.values.labels import Labels, index_of, labels_of, taken_labels
from rstyle.values.marks import mark_matrix, mark_names
from rstyle.values.numerics.rounding import round_values
from rstyle.values.scalars import NOT_FROM_ZERO, Position, cell_at, scalar_from

Dimnames = tuple[Labels, ...]
Headings = tuple[str, ...] | None


class RArray(ArrayProtocols, Printable):
    """An array of any number of dimensions, and the base of `Vector`, `Matrix` and `Table`.

    Plain brackets are Python's, from 0, and `.rloc` is R's. Iteration runs over the cells, column
    by column, so that Python's `sum`, `any` and `max` do what R's do.

    Attributes:
        kind: R's type: "logical", "integer", "double" or "character".
        dimnames: For each axis, a tuple of labels or None.
        headings: A name for each axis, or None.
        attributes: Further attributes, such as "scaled:center", as `attr` reads them.

    Examples:
        >>> isinstance(matrix(0, 2, 2), RArray)
        True
    """

    transposed_type: ClassVar["type[RArray] | None"] = None  # For `t` of a class of R's.
    _is_shared = True
    _column: pd.Series | None = None
    dimnames: Dimnames
    headings: Headings
    attributes: Mapping[str, Any] = {}  # Replaced as a whole, and never changed in place.

    def __init__(
        self,
        values: object,
        dimnames: Iterable[object] | None = None,
        headings: Iterable[str] | None = None,
    ) -> None:
        cells = _given_cells(values)
        shape = cells.values.shape
        given = [None] * len(shape) if dimnames is None else list(dimnames)
        if len(given) != len(shape):
            raise ValueError(f"values has {len(shape)} dimensions, but {len(given)} were expected")
        labels = tuple(map(labels_of, given, shape))
        self.reset(cells, labels)
        self.headings = None if headings is None else tuple(headings)

    @classmethod
    def of(cls, cells: Cells, dimnames: Dimnames | None = None, headings: Headings = None) -> Self:
        """An array from parts that are known to fit, without the constructor's checks."""
        array = cls.__new__(cls)
        array._cells, array.dimnames = cells, dimnames or (None,) * cells.values.ndim
        array.headings = headings
        return array

    def reset(self, cells: Cells, dimnames: Dimnames) -> None:
        """Replace the cells and their labels, in place."""
        self._cells, self._is_shared, self.dimnames = cells, True, dimnames

    @functools.cached_property
    def _cells(self) -> Cells:
        """A frame's column is read on first use, so that `d.r.x.rloc[i]` in a loop is not slow."""
        cells = cells_of(vars(self).pop("_column"), "the column")
        return cells if cells.values.flags.owndata else cells.with_values(cells.values.copy())

    def with_cells(self, cells: Cells) -> Self:
        """An array with this one's shape, labels and attributes, and other cells."""
        values = cells.values.reshape(self.shape, order="F")
        # A summary of numbers has a layout of its own, which does not suit text.
        becomes_text = cells.kind == "character" != self.kind
        container: Any = self.plain_type() if becomes_text else type(self)
        array: Self = container.of(Cells(values, cells.kind), self.dimnames, self.headings)
        array.attributes = self.attributes
        return array

    @property
    def kind(self) -> Kind:
        return self._cells.kind

    @property
    def cells(self) -> Cells:
        """The values together with R's type."""
        cells, self._is_shared = self._cells, True
        return cells

    def cell(self, index: tuple[int, ...]) -> Any:
        """One cell, by positions from 0."""
        if self._column is not None:
            return cell_at(self._column.array, index[0])
        return scalar_from(self._cells.values.item(index), self._cells.kind)

    def store(self, index: Any, given: Cells) -> None:
        """Write cells at a numpy index, widening the type if they need it.

        Memory that anyone else may hold is copied first, so a loop of assignments copies once.
        """
        cells = self._cells.widened_for(given)
        if self._is_shared and cells.values is self._cells.values:
            cells.values = cells.values.copy()
        self._cells, self._is_shared = cells, False
        new = given.widened(cells.kind)
        # Among objects, numpy would store an array of one cell as the cell.
        cells.values[index] = new.item() if new.size == 1 else new

    @property
    def shape(self) -> tuple[int, ...]:
        return self._cells.values.shape if self._column is None else (len(self._column),)

    @property
    def ndim(self) -> int:
        return len(self.dimnames)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def dtype(self) -> np.dtype[Any]:
        return self._cells.values.dtype

    @property
    def names(self) -> Labels:
        """The labels of a vector or a one-way table."""
        is_named = self.ndim == 1 and (self.dimnames[0] or isinstance(self, Vector))
        return self.dimnames[0] if is_named else None

    @property
    def rownames(self) -> Labels:
        return self.dimnames[0]

    @property
    def colnames(self) -> Labels:
        return self.dimnames[1] if self.ndim > 1 else None

    @property
    def T(self) -> Self:
        """The array with its axes in reverse order."""
        headings = self.headings and self.headings[::-1]
        return self.of(Cells(self.values.T, self.kind), self.dimnames[::-1], headings)

    def along(self, axis: int, positions: Array) -> "RArray":
        """The slices at positions from 0 of one axis, and NA for -1, with all dimensions kept."""
        cells = self._cells.take_or_na(positions, axis)
        labels = taken_labels(self.dimnames[axis] or None, positions) or None
        dimnames = (*self.dimnames[:axis], labels, *self.dimnames[axis + 1 :])
        return self.plain_type().of(cells, dimnames, self.headings)

    def plain_type(self) -> type["RArray"]:
        """The container of this module that the array is or, as a summary does, derives from."""
        return next(base for base in type(self).__mro__ if base.__module__ == __name__)

    def copy(self) -> Self:
        """An array that changes independently of this one."""
        return self.with_cells(self._cells.with_values(self._cells.values.copy()))

    def __copy__(self) -> Self:
        """A copy that shares this array's memory until either is assigned to."""
        array = self.with_cells(self.cells)
        array.are_positions = self.are_positions
        return array

    def __getstate__(self) -> dict[str, Any]:
        return {"_cells": self.cells} | {k: v for k, v in vars(self).items() if k != "_home"}

    def to_pandas(self) -> pd.Series | pd.DataFrame:
        """A Series or a DataFrame; past two dimensions, a Series with an index level for each."""
        headings = self.headings or ("",) * self.ndim
        axes = [
            self._axis(labels, length).rename(heading or None)
            for labels, length, heading in zip(self.dimnames, self.shape, headings, strict=True)
        ]
        is_named = self.dimnames[0] is not None
        if self.ndim == 2:
            return mark_matrix(pd.DataFrame(self.values, *axes, copy=True), row_names=is_named)
        index = axes[0] if self.ndim == 1 else pd.MultiIndex.from_product(axes)
        cells = Cells(self.values.ravel(), self.kind)
        return mark_names(pd.Series(cells.for_pandas(), index, copy=True), is_named)

    _axis = staticmethod(index_of)

    def __r_cells__(self) -> Cells:
        return self.cells

    def __len__(self) -> int:
        return self.shape[0]

    def __getitem__(self, key: Any) -> Any:
        parts = _numpy_index(key)
        if parts and all(isinstance(part, str) for part in parts):
            return self.r[key]
        picked = self.values[parts]
        if np.ndim(picked) == 0:
            return scalar_from(
                picked.item() if isinstance(picked, np.generic) else picked, self.kind
            )
        cells = Cells(picked, self.kind)
        if self.ndim == picked.ndim == 1 and self.names is not None:
            return Vector.of(cells, (taken_labels(self.names, np.arange(len(self))[parts]),))
        return shaped(cells)

    def __setitem__(self, key: Any, value: object) -> None:
        parts = _numpy_index(key)
        if parts and all(isinstance(part, str) for part in parts):
            self.rloc[key] = value
        else:
            self.store(parts, _given_cells(value))

    def __round__(self, ndigits: int | None = None) -> Self:
        return self.with_cells(Cells(round_values(self.cells.floats(), ndigits or 0), "double"))

    def round(self, decimals: int = 0, out: None = None) -> Self:
        """Round as R does. `np.round` calls this too."""
        return self.__round__(decimals)

    def __str__(self) -> str:
        shown = [f'attr(,"{name}")\n{value!s}' for name, value in self.attributes.items()]
        return "\n".join([self._cells_text(), *shown])

    def _cells_text(self) -> str:
        return array_text(self.cells.printable(), self.dimnames, self.headings)


class Vector(RArray):
    """R's vector, as `c`, `seq` and `rep` make it.

    Examples:
        >>> Vector([1, 2.5], names=["a", "b"]) * 2
        a b
        2 5
    """

    def __init__(self, values: object, names: object = None) -> None:
        super().__init__(_given_cells(values).flat(), [names])

    @classmethod
    def of_column(cls, column: pd.Series) -> Self:
        """The values of a Series that nobody will change, without its index."""
        vector = cls.__new__(cls)
        vector._column, vector.dimnames, vector.headings = column, (None,), None
        return vector

    def __format__(self, specification: str) -> str:
        """In an f-string, a vector of one value is that value, with no `[1]` or name."""
        return (
            format(self.cell((0,)), specification)
            if self.size == 1
            else super().__format__(specification)
        )

    def _cells_text(self) -> str:
        return vector_text(self.cells.printable(), self.names)


class Null(Vector):
    """R's NULL, with the operators and brackets that None lacks. Assignment makes it grow."""

    def __init__(self) -> None:
        super().__init__(None)

    def plain_type(self) -> type[RArray]:
        return Vector

    def with_cells(self, cells: Cells) -> Any:
        return Null()

    def __str__(self) -> str:
        return "NULL"


class Matrix(RArray):
    """R's matrix, from a two-dimensional array or a list of rows.

    Examples:
        >>> Matrix([[1, 2], [3, 4]], colnames=["a", "b"])
             a b
        [1,] 1 2
        [2,] 3 4
    """

    def __init__(
        self,
        values: object,
        rownames: object = None,
        colnames: object = None,
        headings: Iterable[str] | None = None,
    ) -> None:
        super().__init__(values, [rownames, colnames], headings)


class Table(RArray):
    """R's table of counts or proportions, with labels for each dimension.

    Examples:
        >>> Table([[8, 1], [0, 9]], [["a", "b"], ["a", "b"]], ["true", "predicted"])
            predicted
        true a b
           a 8 1
           b 0 9
    """

    def __init__(
        self, counts: object, dimnames: Iterable[object], headings: Iterable[str] | None = None
    ) -> None:
        cells = _given_cells(counts)
        is_whole = cells.values.dtype.kind == "i"
        super().__init__(Cells(cells.values, "integer") if is_whole else cells, dimnames, headings)

    @staticmethod
    def _axis(labels: Labels, length: int) -> pd.Index:
        return index_of(None, length) if labels is None else pd.Index(labels)

    def _cells_text(self) -> str:
        return table_text(self.cells.printable(), self.dimnames, self.headings)


def shaped(
    cells: Cells, dimnames: Dimnames | None = None, headings: Headings = None, table: bool = False
) -> RArray:
    """The container that suits the cells' number of dimensions."""
    if table:
        return Table.of(cells, dimnames, headings)
    if cells.values.ndim == 1:
        return Vector.of(cells, dimnames)
    return (Matrix if cells.values.ndim == 2 else RArray).of(cells, dimnames, headings)


def _given_cells(values: object) -> Cells:
    if isinstance(values, Cells):
        return values
    if isinstance(values, RArray):
        return values.cells
    if isinstance(values, pd.DataFrame):
        return cells_of(values.to_numpy(), "values")
    if isinstance(values, Sequence) and values and isinstance(values[0], list | tuple | np.ndarray):
        rows = np.array(values, dtype=object)
        return cells_of(rows.ravel(order="F").tolist(), "values").shaped(rows.shape)
    return cells_of(values, "values")


def _numpy_index(key: Any) -> tuple[Any, ...]:
    parts = key if isinstance(key, tuple) else (key,)
    if any(isinstance(part, Position) or getattr(part, "are_positions", False) for part in parts):
        raise TypeError(NOT_FROM_ZERO)
    return tuple(part.as_key() if isinstance(part, RArray) else part for part in parts)


NULL = Null()
