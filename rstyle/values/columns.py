"""Any vector, whatever its pandas or numpy type, as one of R's few types.

This is the one place that knows about nullable, Arrow-backed and object dtypes.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.formatting.undefined import is_undefined
from rstyle.runtime.arguments import shown
from rstyle.values.cells import (
    DTYPE_KINDS,
    LARGEST_EXACT_INTEGER,
    NUMBER_KINDS,
    Array,
    Cells,
    Kind,
    character_cells,
    coded_factor,
    concatenated,
    label_of,
    text_factor,
)
from rstyle.values.scalars import NA, Scalar, joined_scalars

_INFERRED_KINDS: dict[str, Kind] = {
    "empty": "logical",  # Nothing but NA, which is logical in R.
    "boolean": "logical",
    "integer": "integer",
    "floating": "double",
    "mixed-integer-float": "double",
    "decimal": "double",
}
_ONE_DAY = np.timedelta64(1, "D")


def as_column(vector: object, name: str = "x", *, text_as_factor: bool = False) -> Cells:
    """`vector` as flat cells with its numbers as float64, not copied if it is so already.

    Args:
        vector: A Series, Index, Categorical, array, list or scalar. A matrix is read column by
            column, and a DataFrame must have one column.
        name: What to call it in an error.
        text_as_factor: Give text as a factor, which is faster than converting it afterwards.
    """
    if type(vector) is np.ndarray and vector.ndim == 1 and vector.dtype == np.float64:
        return Cells(vector, "double")  # Most columns of most frames.
    if (own := _own_cells(vector)) is not None:
        return _in_column_form(own.flat(), text_as_factor)
    array = _as_array(vector, name)
    dtype = array.dtype
    if kind := DTYPE_KINDS.get(dtype.kind):
        if isinstance(array, np.ndarray):
            return Cells(array.astype(np.float64, copy=False), kind)
        return Cells(array.to_numpy(dtype=np.float64, na_value=np.nan), kind)
    if isinstance(dtype, pd.CategoricalDtype):
        return coded_factor(array.codes, _category_values(dtype.categories), bool(dtype.ordered))
    if dtype.kind in "mM":
        return _time_column(array, is_date=dtype.kind == "M")
    if dtype.type is str or dtype.kind == "U":
        return text_factor(array) if text_as_factor else _text_column(array)
    if isinstance(dtype, pd.PeriodDtype):
        return _time_column(array.to_timestamp(), is_date=True)
    if hasattr(getattr(dtype, "pyarrow_dtype", None), "index_type"):  # Arrow's own factors.
        return as_column(array.__arrow_array__().to_pandas(), name)
    if isinstance(vector, pd.Series | np.ndarray) and not len(array):  # R's character(0).
        return text_factor(array) if text_as_factor else _text_column(array)
    return _object_column(np.asarray(array, dtype=object), name, text_as_factor)


def cells_of(values: object, name: str = "x", *, factor_codes: bool = False) -> Cells:
    """A scalar, sequence, array or pandas vector as `Cells`. Only an array keeps its shape.

    The cells are `plain`, and Python's own ints are doubles, as R's literals are.
    """
    if (own := _own_cells(values)) is not None:
        return own.plain(factor_codes=factor_codes) if own.kind == "factor" else own
    if isinstance(values, range):
        return Cells(np.arange(values.start, values.stop, values.step, dtype=np.int64), "integer")
    if isinstance(values, list | tuple) and (joined := joined_scalars(values)) is not None:
        return joined
    if isinstance(values, pd.Series | pd.Index) and isinstance(values.dtype, np.dtype):
        values = values.values
    if isinstance(values, np.ndarray | np.generic):
        return _cells_of_array(np.atleast_1d(np.asarray(values)), name)
    cells = as_column(values, name).plain(factor_codes=factor_codes)
    if cells.kind == "integer" and isinstance(values, list | tuple):
        return Cells(cells.values, "double")
    return cells


def _own_cells(x: Any) -> Cells | None:
    """The cells of NULL, of one of Python's single values, or of a value of rstyle's."""
    if type(x) is float:
        return Cells(np.array([x]), "double")
    if type(x) is int:
        return Cells(
            np.array([x], np.int64 if abs(x) <= LARGEST_EXACT_INTEGER else float), "double"
        )
    if type(x) is str:
        return character_cells([x])
    if x is None:
        return Cells(np.empty(0, dtype=bool), "logical")
    return x.__r_cells__() if hasattr(type(x), "__r_cells__") else None


def _in_column_form(cells: Cells, text_as_factor: bool) -> Cells:
    if cells.kind in NUMBER_KINDS:
        return cells.with_values(cells.floats())
    return cells.as_factor() if text_as_factor else cells


def _cells_of_array(array: Array, name: str) -> Cells:
    match array.dtype.kind:
        case "b":
            return Cells(array, "logical")
        case "i" | "u":
            return Cells(array.astype(np.int64, copy=False), "integer")
        case "f":
            return Cells(array.astype(np.float64, copy=False), "double")
    cells = as_column(array, name).plain()
    return cells.shaped(array.shape)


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


def _object_column(objects: NDArray[np.object_], name: str, text_as_factor: bool) -> Cells:
    if text_as_factor and pd.api.types.infer_dtype(objects, skipna=False) == "string":
        return text_factor(objects)  # Looking for missing values would take as long again.
    present = ~pd.isna(objects)
    known = objects[present]
    inferred = pd.api.types.infer_dtype(known)
    # pandas would take rstyle's truth values and whole doubles for Python's ints.
    if inferred != "string" and any(issubclass(each, Scalar) for each in set(map(type, objects))):
        items = [NA if item is None else item for item in objects]
        cells = joined_scalars(items) or concatenated([cells_of(item, name) for item in items])
        return _in_column_form(cells, text_as_factor)
    if inferred in ("mixed", "mixed-integer") and all(map(_is_number, known)):
        inferred = "integer" if pd.api.types.infer_dtype(known + 0) == "integer" else "floating"
    if kind := _INFERRED_KINDS.get(inferred):
        return _number_column(objects, present, kind)
    if inferred.startswith(("date", "timedelta")):
        return _time_column(_none_where_missing(objects), is_date=inferred.startswith("date"))
    if inferred != "string":
        objects = np.full(len(objects), None)
        objects[present] = [label_of(_scalar(item, name)) for item in known]
    return text_factor(objects) if text_as_factor else _text_column(objects)


def _number_column(objects: NDArray[np.object_], present: NDArray[np.bool_], kind: Kind) -> Cells:
    values = np.empty(len(objects))
    values[present] = objects[present]
    # A float may be R's NaN, which unlike NA makes the vector a double.
    values[~present] = [item if isinstance(item, float) else np.nan for item in objects[~present]]
    return Cells(values, "double" if is_undefined(values).any() else kind)


def _is_number(item: object) -> bool:
    return isinstance(item, int | float | np.integer | np.floating | np.bool_)


def _scalar(item: object, name: str) -> object:
    if isinstance(item, complex) or not pd.api.types.is_scalar(item):
        raise TypeError(f"{name} must hold numbers, text, dates or True/False, not {shown(item)}")
    return item


def _time_column(array: Any, *, is_date: bool) -> Cells:
    """Dates and durations in days, whatever unit they are stored in."""
    if isinstance(array.dtype, pd.ArrowDtype):
        array = array.__arrow_array__().to_pandas()
    if is_date:
        moments = pd.to_datetime(pd.Index(array), utc=True).tz_convert(None)
        spans = moments.to_numpy() - np.datetime64(0, "D")
    else:
        spans = pd.to_timedelta(pd.Index(array)).to_numpy()
    return Cells(spans / _ONE_DAY, "date" if is_date else "double")


def _text_column(array: Any) -> Cells:
    return Cells(_none_where_missing(array), "character")


def _none_where_missing(array: Any) -> NDArray[np.object_]:
    objects = np.array(array, dtype=object)
    objects[pd.isna(array)] = None
    return objects
