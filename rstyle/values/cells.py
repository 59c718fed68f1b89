"""An array together with its type in R, and R's rules for mixing types."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from rstyle.formatting.numbers import CHARACTER_DIGITS, format_each, number_text
from rstyle.formatting.undefined import is_undefined
from rstyle.values.collation import text_order

Array: TypeAlias = NDArray[Any]
Kind: TypeAlias = Literal["logical", "integer", "double", "date", "character", "factor"]

TEXT_KINDS = frozenset(["character", "factor"])
NUMBER_KINDS = frozenset(["logical", "integer", "double"])
LARGEST_EXACT_INTEGER = 2**53
LARGEST_R_INTEGER = 2**31 - 1
DTYPE_KINDS: dict[str, Kind] = {"b": "logical", "i": "integer", "u": "integer", "f": "double"}
_WIDENING_ORDER: tuple[Kind, ...] = ("logical", "integer", "double", "character")


@dataclass(slots=True, eq=False)
class Cells:
    """Values of one of R's types, in any shape. They may be the caller's memory: never write.

    Attributes:
        values: Text is objects, with None for NA. A factor is int32 codes from 0, with -1 for NA.
            A date is the number of days since 1970, with the time of day as a fraction. Numbers
            are float64, with NaN for NA, or while none is missing they may be bool or int64. So
            whole doubles can still serve Python as positions and counts.
        kind: R's type.
        levels: A factor's labels as R prints them: ``"-1"``, ``"TRUE"``.
        ordered: Whether a factor is ordered.
        categories: The user's own values behind those labels, such as -1 and True.
    """

    values: Array
    kind: Kind
    levels: tuple[str, ...] = ()
    ordered: bool = False
    categories: tuple[Any, ...] = ()

    def __len__(self) -> int:
        return len(self.values)

    def with_values(self, values: Array) -> "Cells":
        """Other values of the same type."""
        return Cells(values, self.kind, self.levels, self.ordered, self.categories)

    def take(self, rows: Array | slice) -> "Cells":
        """The rows that a mask, a slice or positions from 0 select. Levels are kept."""
        return self.with_values(self.values[rows])

    def take_or_na(self, positions: Array, axis: int = 0) -> "Cells":
        """The slices at positions from 0 along an axis, and NA for position -1."""
        values = self.values
        if has_gaps(positions):
            blank = {"character": None, "factor": np.int32(-1)}.get(self.kind, np.nan)
            shape = (*values.shape[:axis], 1, *values.shape[axis + 1 :])
            values = np.concatenate([values, np.full(shape, blank)], axis)
        return self.with_values(values.take(positions, axis)).compact()

    def flat(self) -> "Cells":
        """The cells in R's order: down the first column, and then the next."""
        return self if self.values.ndim == 1 else self.with_values(self.values.ravel(order="F"))

    def shaped(self, shape: tuple[int, ...]) -> "Cells":
        """The cells filled into `shape` in R's order."""
        return self.with_values(self.values.reshape(shape, order="F"))

    def missing(self) -> NDArray[np.bool_]:
        """Where R has NA or NaN."""
        if self.kind == "factor":
            return self.values < 0
        mask: NDArray[np.bool_] = (pd.isna if self.kind == "character" else np.isnan)(self.values)
        return mask

    def level_counts(self) -> NDArray[np.intp]:
        """How often each level of a factor occurs. Missing values are not counted."""
        return np.bincount(self.values + 1, minlength=len(self.levels) + 1)[1:]

    def require_numbers(self, name: str) -> "Cells":
        """These cells, which the argument called `name` gave and which must not be text."""
        if self.kind in TEXT_KINDS:
            raise TypeError(f"{name} must be numeric, not text or a factor; see as_numeric()")
        return self

    def floats(self, name: str = "x") -> NDArray[np.float64]:
        """The numbers as float64, for the argument called `name`."""
        return self.require_numbers(name).values.astype(np.float64, copy=False)

    def texts(self) -> NDArray[np.object_]:
        """R's `as.character`, with None for NA."""
        if self.kind == "character":
            return self.values
        flat = self.flat()
        if self.kind == "double":  # Often all different, and so not worth sorting into levels.
            codes, distinct = pd.factorize(flat.floats())
            labels = format_each(distinct, CHARACTER_DIGITS)
        else:
            factor = flat.as_factor()
            codes, labels = factor.values, list(factor.levels)
        texts = np.array([*labels, None], dtype=object)[codes]
        if self.kind == "double":
            texts[is_undefined(flat.values)] = "NaN"
        return np.reshape(texts, self.values.shape, order="F")

    def as_factor(self) -> "Cells":
        """R's `as.factor` of flat cells: the distinct values, in order, become the levels."""
        if self.kind == "factor":
            return self
        if self.kind == "character":
            return text_factor(self.values)
        codes, distinct = pd.factorize(self.values, sort=True)
        categories: list[Any]
        if self.kind == "date":
            categories = list(pd.to_datetime(distinct, unit="D").round("us"))
        else:
            native = {"logical": np.bool_, "integer": np.int64, "double": np.float64}[self.kind]
            categories = distinct.astype(native).tolist()
        return coded_factor(codes, categories, ordered=False)

    def plain(self, *, factor_codes: bool = False) -> "Cells":
        """The cells as a type that a matrix can hold.

        A date becomes its number of days. A factor becomes its labels or, wherever R forgets that
        it is one (in `c`, `cbind`, `ifelse` and assignment), with `factor_codes` its codes from 1.
        """
        if self.kind == "date":
            return Cells(self.values, "double")
        if self.kind != "factor":
            return self.compact()
        if not factor_codes:
            return Cells(self.texts(), "character")
        return Cells(np.where(self.missing(), np.nan, self.values + 1), "integer").compact()

    def compact(self) -> "Cells":
        """Logicals and integers back in their own dtype, if none is missing."""
        values = self.values
        if self.kind in ("double", "date") or values.dtype.kind != "f" or np.isnan(values).any():
            return self
        return Cells(values.astype(bool if self.kind == "logical" else np.int64), self.kind)

    def widened(self, kind: Kind) -> Array:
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

    def for_pandas(self) -> Any:
        """The flat cells as an array whose dtype tells pandas R's type."""
        values = self.flat().compact().values
        if self.kind == "double":
            return values.astype(np.float64, copy=False)
        if self.kind == "character" and len(values) and values[0] is None and self.missing().all():
            return pd.array(values, dtype="string")  # As objects, they would pass for logical.
        if values.dtype.kind != "f":
            return values
        missing = np.isnan(values)
        if self.kind == "logical":
            return pd.arrays.BooleanArray(values == 1, missing)
        return pd.arrays.IntegerArray(np.where(missing, 0, values).astype(np.int64), missing)

    def printable(self) -> Array:
        """The values as `rstyle.formatting` takes them, with R's type in their dtype."""
        if self.kind == "double":
            return self.floats()
        values = self.compact().values
        if values.dtype.kind != "f":
            return values
        missing = np.isnan(values)
        if missing.all():
            return np.full(values.shape, np.nan)
        known = np.where(missing, 0, values).astype(bool if self.kind == "logical" else np.int64)
        return np.where(missing, np.array(None), known.astype(object))


def has_gaps(positions: Array) -> bool:
    """Whether any of the positions from 0 is -1, which stands for NA."""
    return bool(len(positions) and positions.min() < 0)


def character_cells(texts: Sequence[str | None]) -> Cells:
    """Strings, with None for NA, as the cells of a character vector."""
    return Cells(np.fromiter(texts, object, len(texts)), "character")


def text_factor(texts: Any) -> Cells:
    """An array of text, numpy's or pandas', as a factor with its levels in R's order."""
    codes, distinct = pd.factorize(texts) if isinstance(texts, np.ndarray) else texts.factorize()
    labels = [str(text) for text in distinct.tolist()]
    order = text_order(labels)
    levels = tuple(labels[position] for position in order)
    return Cells(recoded(codes, np.argsort(order)), "factor", levels, False, levels)


def coded_factor(codes: Array, categories: list[Any], ordered: bool) -> Cells:
    """A factor in which, as in R, values that print alike (0.3 and 0.1 + 0.2) are one level."""
    labels = [label_of(category) for category in categories]
    levels = tuple(dict.fromkeys(labels))
    if len(levels) < len(labels):
        merged, _ = pd.factorize(np.array(labels, dtype=object))
        codes = recoded(codes, merged)
        categories = [categories[first] for first in np.unique(merged, return_index=True)[1]]
    return Cells(codes.astype(np.int32), "factor", levels, ordered, tuple(categories))


def recoded(codes: Array, new_codes: ArrayLike) -> NDArray[np.int32]:
    """A factor's codes, given the new code of each level. A missing value stays -1."""
    translation = np.append(new_codes, -1).astype(np.int32)  # Code -1 reads the last item.
    return np.asarray(translation[codes])


def label_of(value: object) -> str:
    """One value as R's `as.character` writes it."""
    if isinstance(value, str):
        return str(value)
    if isinstance(value, bool | np.bool_) or getattr(value, "kind", None) == "logical":
        return "NA" if value != value else "TRUE" if value else "FALSE"
    if isinstance(value, float | np.floating):
        return number_text(float(value))
    return str(value).removesuffix(" 00:00:00")


def widest_kind(kinds: Iterable[Kind]) -> Kind:
    """The narrowest of R's types that holds values of all these."""
    return max(kinds, key=_WIDENING_ORDER.index, default="logical")


def common_kind(parts: Iterable[Cells]) -> Kind:
    """The narrowest of R's types that holds all the parts."""
    return widest_kind({part.kind for part in parts})


def concatenated(parts: list[Cells], axis: int = 0) -> Cells:
    """The parts end to end, in their common type."""
    kind = common_kind(parts)
    if not parts:
        return Cells(np.empty(0, dtype=bool), kind)
    return Cells(np.concatenate([part.widened(kind) for part in parts], axis=axis), kind)
