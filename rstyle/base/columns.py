"""Any vector, whatever its pandas or numpy type, as one of R's few types.

This is the one place that knows about nullable, Arrow-backed and object dtypes.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from rstyle.base.collation import text_order
from rstyle.formatting.numbers import CHARACTER_DIGITS, format_each, number_text
from rstyle.formatting.undefined import is_undefined
from rstyle.runtime.arguments import shown

Kind: TypeAlias = Literal["logical", "integer", "double", "date", "character", "factor"]

TEXT_KINDS = frozenset(["character", "factor"])
NUMBER_KINDS = frozenset(["logical", "integer", "double"])

_DTYPE_KINDS: dict[str, Kind] = {"b": "logical", "i": "integer", "u": "integer", "f": "double"}
_INFERRED_KINDS: dict[str, Kind] = {
    "empty": "logical",  # Nothing but NA, which is logical in R.
    "boolean": "logical",
    "integer": "integer",
    "floating": "double",
    "mixed-integer-float": "double",
    "decimal": "double",
}
_ONE_DAY = np.timedelta64(1, "D")


@dataclass(frozen=True, slots=True, eq=False)
class Column:
    """A vector as R sees it. `values` may be the caller's own memory: never write to it.

    Attributes:
        kind: R's type.
        values: For a factor, int32 codes from 0, and -1 where missing. For character, objects,
            and None where missing. Otherwise float64, and NaN where missing; a date is the number
            of days since 1970, with the time of day as a fraction.
        levels: A factor's labels as R prints them: ``"-1"``, ``"TRUE"``.
        ordered: Whether a factor is ordered.
        categories: The user's own values behind those labels, such as -1 and True.
    """

    kind: Kind
    values: NDArray[Any]
    levels: tuple[str, ...] = ()
    ordered: bool = False
    categories: tuple[Any, ...] = ()

    def __len__(self) -> int:
        return len(self.values)

    def missing(self) -> NDArray[np.bool_]:
        """Where R has NA."""
        if self.kind == "factor":
            return self.values < 0
        mask: NDArray[np.bool_] = (pd.isna if self.kind == "character" else np.isnan)(self.values)
        return mask

    def level_counts(self) -> NDArray[np.intp]:
        """How often each level of a factor occurs. Missing values are not counted."""
        return np.bincount(self.values + 1, minlength=len(self.levels) + 1)[1:]

    def take(self, rows: NDArray[Any] | slice) -> "Column":
        """The rows that a mask, a slice or positions from 0 select. Levels are kept."""
        return replace(self, values=self.values[rows])

    def labels(self) -> NDArray[np.object_]:
        """Each value as R's `as.character` writes it, and None where missing."""
        if self.kind == "character":
            return self.values
        if self.kind == "double":  # Often all different, and so not worth sorting into levels.
            codes, distinct = pd.factorize(self.values)
            texts = format_each(distinct, CHARACTER_DIGITS)
        else:
            factor = self.as_factor()
            codes, texts = factor.values, list(factor.levels)
        labels: NDArray[np.object_] = np.array([*texts, None], dtype=object)[codes]
        return labels

    def as_factor(self) -> "Column":
        """R's `as.factor`: the distinct values, in order, become the levels."""
        if self.kind == "factor":
            return self
        if self.kind == "character":
            return _text_factor(self.values)
        codes, distinct = pd.factorize(self.values, sort=True)
        categories: list[Any]
        if self.kind == "date":
            categories = list(pd.to_datetime(distinct, unit="D").round("us"))
        else:
            native = {"logical": np.bool_, "integer": np.int64, "double": np.float64}[self.kind]
            categories = distinct.astype(native).tolist()
        return _factor(codes, categories, ordered=False)


def as_column(vector: object, name: str = "x", *, text_as_factor: bool = False) -> Column:
    """`vector` as a `Column`, without a copy where it already has the right form.

    Args:
        vector: A Series, Index, Categorical, array, list or scalar. A matrix is read column by
            column, and a DataFrame must have one column.
        name: What to call it in an error.
        text_as_factor: Give text as a factor, which is faster than converting it afterwards.
    """
    if own_column := getattr(type(vector), "__r_column__", None):  # rstyle's own arrays.
        column: Column = own_column(vector)
        return column.as_factor() if text_as_factor and column.kind == "character" else column
    array = _as_array(vector, name)
    dtype = array.dtype
    if kind := _DTYPE_KINDS.get(dtype.kind):
        if isinstance(array, np.ndarray):
            return Column(kind, array.astype(np.float64, copy=False))
        return Column(kind, array.to_numpy(dtype=np.float64, na_value=np.nan))
    if isinstance(dtype, pd.CategoricalDtype):
        return _factor(array.codes, _category_values(dtype.categories), bool(dtype.ordered))
    if dtype.kind in "mM":
        return _time_column(array, is_date=dtype.kind == "M")
    if dtype.type is str or dtype.kind == "U":
        return _text_factor(array) if text_as_factor else _text_column(array)
    if isinstance(dtype, pd.PeriodDtype):
        return _time_column(array.to_timestamp(), is_date=True)
    if hasattr(getattr(dtype, "pyarrow_dtype", None), "index_type"):  # Arrow's own factors.
        return as_column(array.__arrow_array__().to_pandas(), name)
    if isinstance(vector, pd.Series | np.ndarray) and not len(array):  # R's character(0).
        return _text_factor(array) if text_as_factor else _text_column(array)
    return _object_column(np.asarray(array, dtype=object), name, text_as_factor)


def recoded(codes: NDArray[Any], new_codes: ArrayLike) -> NDArray[np.int32]:
    """A factor's codes, given the new code of each level. A missing value stays -1."""
    translation = np.append(new_codes, -1).astype(np.int32)  # Code -1 reads the last item.
    return np.asarray(translation[codes])


def label_of(value: object) -> str:
    """One value as R's `as.character` writes it."""
    if isinstance(value, str):
        return str(value)
    if isinstance(value, bool | np.bool_):
        return "TRUE" if value else "FALSE"
    if isinstance(value, float | np.floating):
        return number_text(float(value))
    return str(value).removesuffix(" 00:00:00")


def _as_array(vector: Any, name: str) -> Any:
    """A one-dimensional numpy array or pandas extension array."""
    if isinstance(vector, pd.Series | pd.Index):
        return vector.values if isinstance(vector.dtype, np.dtype) else vector.array
    if isinstance(vector, np.ndarray):
        return np.asarray(vector).ravel(order="F")
    if isinstance(vector, pd.api.extensions.ExtensionArray):
        return vector
    if isinstance(vector, pd.DataFrame) and vector.shape[1] == 1:
        return _as_array(vector.iloc[:, 0], name)
    if isinstance(vector, pd.DataFrame | Mapping):
        raise TypeError(f"{name} must be a vector, not {shown(vector)}")
    is_sequence = isinstance(vector, Iterable) and not isinstance(vector, str | bytes)
    return np.fromiter(vector if is_sequence else [vector], dtype=object)


def _category_values(categories: pd.Index) -> list[Any]:
    """Narrow numbers stay numpy's: pandas will not compare int8 categories with int64 ones."""
    dtype = categories.dtype
    if isinstance(dtype, pd.StringDtype) and dtype.storage == "pyarrow":
        return list(categories.array.__arrow_array__().to_pylist())  # Six times as fast as tolist.
    is_narrow = isinstance(dtype, np.dtype) and dtype.kind in "iuf" and dtype.itemsize < 8
    return list(categories.to_numpy() if is_narrow else categories.tolist())


def _object_column(objects: NDArray[np.object_], name: str, text_as_factor: bool) -> Column:
    present = ~pd.isna(objects)
    known = objects[present]
    inferred = pd.api.types.infer_dtype(known)
    if inferred in ("mixed", "mixed-integer") and all(map(_is_number, known)):
        inferred = "integer" if pd.api.types.infer_dtype(known + 0) == "integer" else "floating"
    if kind := _INFERRED_KINDS.get(inferred):
        return _number_column(objects, present, kind)
    if inferred.startswith(("date", "timedelta")):
        return _time_column(_none_where_missing(objects), is_date=inferred.startswith("date"))
    if inferred != "string":
        objects = np.full(len(objects), None)
        objects[present] = [label_of(_scalar(item, name)) for item in known]
    return _text_factor(objects) if text_as_factor else _text_column(objects)


def _number_column(objects: NDArray[np.object_], present: NDArray[np.bool_], kind: Kind) -> Column:
    values = np.empty(len(objects))
    values[present] = objects[present]
    # A float may be R's NaN, which unlike NA makes the vector a double.
    values[~present] = [item if isinstance(item, float) else np.nan for item in objects[~present]]
    return Column("double" if is_undefined(values).any() else kind, values)


def _is_number(item: object) -> bool:
    return isinstance(item, int | float | np.integer | np.floating | np.bool_)


def _scalar(item: object, name: str) -> object:
    if isinstance(item, complex) or not pd.api.types.is_scalar(item):
        raise TypeError(f"{name} must hold numbers, text, dates or True/False, not {shown(item)}")
    return item


def _time_column(array: Any, *, is_date: bool) -> Column:
    """Dates and durations in days, whatever unit they are stored in."""
    if isinstance(array.dtype, pd.ArrowDtype):
        array = array.__arrow_array__().to_pandas()
    if is_date:
        moments = pd.to_datetime(pd.Index(array), utc=True).tz_convert(None)
        spans = moments.to_numpy() - np.datetime64(0, "D")
    else:
        spans = pd.to_timedelta(pd.Index(array)).to_numpy()
    return Column("date" if is_date else "double", spans / _ONE_DAY)


def _text_column(array: Any) -> Column:
    return Column("character", _none_where_missing(array))


def _none_where_missing(array: Any) -> NDArray[np.object_]:
    objects = np.array(array, dtype=object)
    objects[pd.isna(array)] = None
    return objects


def _text_factor(array: Any) -> Column:
    codes, distinct = pd.factorize(array) if isinstance(array, np.ndarray) else array.factorize()
    texts = [str(text) for text in distinct.tolist()]
    order = text_order(texts)
    ranks = np.full(len(texts) + 1, -1, dtype=np.int32)  # The extra one is for code -1.
    ranks[order] = np.arange(len(texts))
    levels = tuple(texts[position] for position in order)
    return Column("factor", ranks[codes], levels, False, levels)


def _factor(codes: NDArray[Any], categories: list[Any], ordered: bool) -> Column:
    """A factor in which, as in R, values that print alike (0.3 and 0.1 + 0.2) are one level."""
    labels = [label_of(category) for category in categories]
    levels = tuple(dict.fromkeys(labels))
    if len(levels) < len(labels):
        merged, _ = pd.factorize(np.array(labels, dtype=object))
        codes = recoded(codes, merged)
        categories = [categories[first] for first in np.unique(merged, return_index=True)[1]]
    return Column("factor", codes.astype(np.int32), levels, ordered, tuple(categories))
