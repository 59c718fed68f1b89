"""Finding and dropping missing values."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from rstyle.declarations import Alike, Atomic, declare
from rstyle.formatting.undefined import is_undefined
from rstyle.values.arrays import Matrix, RArray, Vector
from rstyle.values.cells import Array, Cells
from rstyle.values.convert import (
    as_array,
    flat_cells,
    frame_dimnames,
    is_data,
    is_list,
    names_of,
    require_vector,
    size_of,
    taken,
    taken_rows,
)
from rstyle.values.factor import Factor
from rstyle.values.labels import index_labels, taken_labels
from rstyle.values.lists import list_of
from rstyle.values.marks import (
    column_attributes,
    columns_with_attributes,
    has_names,
    set_attributes,
)
from rstyle.values.results import like_unclassed


@declare("base")
def is_na(x: object) -> Atomic:
    """Whether each value of `x` is missing. A data frame gives a matrix, as for `colSums`.

    Examples:
        >>> is_na(c(1, NA, NaN))
        [1] FALSE  TRUE  TRUE
    """
    if isinstance(x, pd.DataFrame):
        rows, columns = frame_dimnames(x)
        # Without row names, R takes those of the first column that has names.
        own = (column_attributes(x[label]).get("names") for label in columns_with_attributes(x))
        labels = rows or next(filter(None, own), None), columns
        return Matrix.of(Cells(_missing(x), "logical"), labels)
    return like_unclassed(x, Cells(_missing(x).ravel(order="F"), "logical"))


@declare("base")
def is_finite(x: object) -> Atomic:
    """Whether each value of `x` is a number other than NA, NaN and the infinities.

    Examples:
        >>> is_finite(c(1, NA, np.inf))
        [1]  TRUE FALSE FALSE
    """
    return _tested(x, np.isfinite)


@declare("base")
def is_infinite(x: object) -> Atomic:
    """Whether each value of `x` is Inf or -Inf.

    Examples:
        >>> is_infinite(c(1, NA, Inf))
        [1] FALSE FALSE  TRUE
    """
    return _tested(x, np.isinf)


@declare("base")
def is_nan(x: object) -> Atomic:
    """Whether each value of `x` is NaN, an undefined number, as against NA, a missing one.

    Examples:
        >>> is_nan(c(0, NA) / 0)
        [1]  TRUE FALSE
    """
    return _tested(x, is_undefined)


@declare("base")
def anyNA(x: object) -> bool:
    """Whether any value of `x` is missing.

    Examples:
        >>> anyNA(c(1, NA))
        True
    """
    return bool(_missing(x).any())


@declare("stats")
def complete_cases(x: object, *more: object) -> Vector:
    """Whether each row has no missing value, in `x` or in any of `more`.

    Each is a data frame, a matrix or a vector.

    Examples:
        >>> complete_cases(data_frame(a=c(1, NA), b=c(2, 3)))
        [1]  TRUE FALSE
    """
    parts = [each for part in (x, *more) for each in (list_of(part) if is_list(part) else [part])]
    gaps = [_rows_with_gaps(part) for part in parts if part is not None]
    if len(set(map(len, gaps))) != 1:
        raise ValueError(
            f"the arguments must have equal numbers of rows, not {list(map(len, gaps))}"
        )
    return Vector.of(Cells(~np.logical_or.reduce(gaps), "logical"))


@declare("stats", ignores_others=True)
def na_omit(object: Any) -> Alike:
    """The rows or values of `object` that have nothing missing.

    As in R, the result lists the others' positions in its attribute "na.action".

    Examples:
        >>> na_omit(data_frame(a=c(1, NA, 3), b=c(4, 5, 6)))
             a    b
        1  1.0  4.0
        3  3.0  6.0
    """
    if object is None or is_list(object):
        return object
    gaps = _rows_with_gaps(object)
    kept, omitted = np.flatnonzero(~gaps), np.flatnonzero(gaps)
    attributes = {"na.action": _na_action(object, omitted)} if len(omitted) else {}
    if isinstance(object, pd.Series | pd.DataFrame):
        rows = taken_rows(object, kept) if object.ndim == 2 else object.take(kept)
        return set_attributes(rows, attributes) if attributes else rows
    result = (
        as_array(object).along(0, kept) if getattr(object, "ndim", 1) == 2 else taken(object, kept)
    )
    if isinstance(result, RArray | Factor):
        result.attributes = attributes
    return result


def _tested(x: object, test: Callable[[Array], Array]) -> Any:
    require_vector(x)
    cells = flat_cells(x, factor_codes=True)
    truths = np.zeros(len(cells), bool) if cells.kind == "character" else test(cells.values)
    return like_unclassed(x, Cells(truths, "logical"))


def _na_action(x: object, omitted: Array) -> Vector:
    """The positions of what was dropped, under its names."""
    if isinstance(x, pd.DataFrame):
        labels = index_labels(x.index[omitted]) if has_names(x) else None
    else:
        labels = taken_labels(x.rownames if isinstance(x, RArray) else names_of(x), omitted)
    action = Vector.of(Cells(omitted + 1, "integer"), (labels,))
    action.attributes = {"class": Vector("omit")}
    return action


def _missing(x: object) -> Array:
    if isinstance(x, pd.Series | pd.DataFrame | pd.Index | pd.api.extensions.ExtensionArray):
        return np.asarray(x.isna(), dtype=bool)
    if is_list(x):  # A member is missing only if it is one missing value.
        return np.array(
            [is_data(m) and size_of(m) == 1 and _missing(m).any() for m in list_of(x)], bool
        )
    return as_array(x).cells.missing()


def _rows_with_gaps(x: object) -> Array:
    missing = _missing(x)
    return np.asarray(missing.any(axis=1)) if missing.ndim == 2 else missing
