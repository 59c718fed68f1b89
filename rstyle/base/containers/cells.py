"""An array together with its type in R, and R's rules for mixing types and lengths."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.base.columns import Column, as_column
from rstyle.formatting.undefined import is_undefined
from rstyle.runtime.warnings import warn

Array: TypeAlias = NDArray[Any]
CellKind: TypeAlias = Literal["logical", "integer", "double", "character"]

LARGEST_EXACT_INTEGER = 2**53
LARGEST_R_INTEGER = 2**31 - 1

_WIDENING_ORDER: tuple[CellKind, ...] = ("logical", "integer", "double", "character")


class _NotAvailable(float):
    """R's missing value. It is a NaN, so numpy and pandas take it for missing too."""

    __slots__ = ()

    def __repr__(self) -> str:
        return "NA"

    def __reduce__(self) -> str:
        return "NA"


NA: float = _NotAvailable("nan")


class Cells(NamedTuple):
    """Values of one of R's types, in any shape.

    Text is objects, with None for NA. Logicals and integers are bool and int64 until one is
    missing, and then float64 with NaN. Python's own ints are doubles, as R's literals are, but are
    stored as int64 so that they still serve as positions and counts.
    """

    values: Array
    kind: CellKind

    def missing(self) -> NDArray[np.bool_]:
        """Where R has NA or NaN."""
        mask: NDArray[np.bool_] = pd.isna(self.values)
        return mask

    def require_numbers(self, name: str) -> "Cells":
        """These cells, which the argument called `name` gave and which must not be text."""
        if self.kind == "character":
            raise TypeError(f"{name} must be numeric, not text or a factor; see as_numeric()")
        return self

    def floats(self, name: str = "x") -> NDArray[np.float64]:
        """The numbers as float64, for the argument called `name`."""
        return self.require_numbers(name).values.astype(np.float64, copy=False)

    def texts(self) -> NDArray[np.object_]:
        """R's `as.character`, with None for NA."""
        if self.kind == "character":
            return self.values
        column = self.column()
        labels = column.labels()
        if self.kind == "double":
            labels[is_undefined(column.values)] = "NaN"
        return labels.reshape(self.values.shape, order="F")

    def flat(self) -> "Cells":
        """The cells in R's order: down the first column, and then the next."""
        return self if self.values.ndim == 1 else Cells(self.values.ravel(order="F"), self.kind)

    def column(self) -> Column:
        """The flat cells as a `Column`."""
        flat = self.flat()
        return Column(self.kind, flat.values if self.kind == "character" else flat.floats())

    def widened(self, kind: CellKind) -> Array:
        """The values as a type that is no narrower than their own."""
        if kind == "character":
            return self.texts()
        if kind != "logical" and self.values.dtype == bool:
            return self.values.astype(np.int64)
        return self.values

    def widened_for(self, given: "Cells") -> "Cells":
        """These cells in a type and a dtype that can also hold `given`."""
        kind = self.kind if self.kind == given.kind else common_kind([self, given])
        values = self.widened(kind)
        if kind != "character" and given.values.dtype.kind == "f":
            values = values.astype(np.float64, copy=False)
        return Cells(values, kind)

    def compact(self) -> "Cells":
        """Logicals and integers back in their own dtype, if none is missing."""
        values, kind = self
        if values.dtype.kind != "f" or kind == "double" or np.isnan(values).any():
            return self
        return Cells(values.astype(bool if kind == "logical" else np.int64), kind)

    def for_pandas(self) -> Any:
        """The flat cells as an array whose dtype tells pandas R's type."""
        values, kind = self.flat().compact()
        if kind == "double":
            return values.astype(np.float64, copy=False)
        if values.dtype.kind != "f":
            return values
        missing = np.isnan(values)
        if kind == "logical":
            return pd.arrays.BooleanArray(values == 1, missing)
        return pd.arrays.IntegerArray(np.where(missing, 0, values).astype(np.int64), missing)

    def printable(self) -> Array:
        """The values as `rstyle.formatting` takes them, with R's type in their dtype."""
        values, kind = self.compact()
        if kind == "double":
            return self.floats()
        if values.dtype.kind != "f":
            return values
        missing = np.isnan(values)
        if missing.all():
            return np.full(values.shape, np.nan)
        known = np.where(missing, 0, values).astype(bool if kind == "logical" else np.int64)
        return np.where(missing, np.array(None), known.astype(object))


def cells_of(values: object, name: str = "x", *, factor_codes: bool = False) -> Cells:
    """A scalar, sequence, array or pandas vector as `Cells`. Only an array keeps its shape.

    A date becomes its number of days. A factor becomes its labels or, wherever R forgets that it
    is one (in `c`, `cbind`, `ifelse` and assignment), with `factor_codes` its codes from 1.
    """
    if type(values) is float:
        return Cells(np.array([values]), "double")
    if type(values) is int:
        dtype = np.int64 if abs(values) <= LARGEST_EXACT_INTEGER else np.float64
        return Cells(np.array([values], dtype=dtype), "double")
    if isinstance(values, str):
        return character_cells([str(values)])
    if isinstance(values, range):
        return Cells(np.arange(values.start, values.stop, values.step, dtype=np.int64), "integer")
    if isinstance(values, pd.Series | pd.Index) and isinstance(values.dtype, np.dtype):
        values = values.values
    if isinstance(values, np.ndarray | np.generic):
        return _cells_of_array(np.atleast_1d(np.asarray(values)), name)
    cells = cells_of_column(as_column(values, name), factor_codes=factor_codes)
    if cells.kind == "integer" and isinstance(values, list | tuple):
        return Cells(cells.values, "double")
    return cells


def cells_of_column(column: Column, *, factor_codes: bool = False) -> Cells:
    """A `Column` as `Cells`; see `cells_of`."""
    if column.kind == "factor":
        if not factor_codes:
            return Cells(column.labels(), "character")
        return Cells(np.where(column.missing(), np.nan, column.values + 1), "integer").compact()
    return Cells(column.values, "double" if column.kind == "date" else column.kind).compact()


def character_cells(texts: Sequence[str | None]) -> Cells:
    """Strings, with None for NA, as the cells of a character vector."""
    return Cells(np.fromiter(texts, object, len(texts)), "character")


def plain_scalar(cell: object) -> Any:
    """A cell of pandas' as Python's own number, or NA. A logical stays numpy's, for `~`."""
    if cell is pd.NA:
        return NA
    return cell.item() if isinstance(cell, np.number) else cell


def common_kind(parts: Iterable[Cells]) -> CellKind:
    """The narrowest of R's types that holds all the parts."""
    return max((part.kind for part in parts), key=_WIDENING_ORDER.index, default="logical")


def concatenated(parts: list[Cells], axis: int = 0) -> Cells:
    """The parts end to end, in their common type."""
    kind = common_kind(parts)
    if not parts:
        return Cells(np.empty(0, dtype=bool), kind)
    return Cells(np.concatenate([part.widened(kind) for part in parts], axis=axis), kind)


def recycled(values: Array, length: int, name: str = "x") -> Array:
    """Flat `values` repeated or cut to `length`."""
    if len(values) == length:
        return values
    if not len(values):
        raise ValueError(f"{name} is empty, so it cannot be recycled to {length} values")
    return np.tile(values, -(-length // len(values)))[:length]


def recycled_together(arrays: list[Array]) -> list[Array]:
    """Flat arrays that broadcast to the longest one's length, as the operands of R's `+` do."""
    lengths = [len(array) for array in arrays]
    length = max(lengths) if all(lengths) else 0
    if length and any(length % shorter for shorter in lengths):
        warn(f"longer object length ({length}) is not a multiple of shorter ({min(lengths)})")
    return [array if len(array) == 1 and length else recycled(array, length) for array in arrays]


def _cells_of_array(array: Array, name: str) -> Cells:
    match array.dtype.kind:
        case "b":
            return Cells(array, "logical")
        case "i" | "u":
            return Cells(array.astype(np.int64, copy=False), "integer")
        case "f":
            return Cells(array.astype(np.float64, copy=False), "double")
    values, kind = cells_of_column(as_column(array, name))
    return Cells(values.reshape(array.shape, order="F"), kind)
