"""Asking what an object is in R."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.functions import is_callable
from rstyle.declarations import declare
from rstyle.values import convert
from rstyle.values.arrays import RArray, Table, Vector
from rstyle.values.cells import DTYPE_KINDS
from rstyle.values.columns import as_column
from rstyle.values.convert import column_of, flat_cells, has_members, is_categorical, is_data
from rstyle.values.labels import labels_of
from rstyle.values.lists import ListArray
from rstyle.values.marks import attributes_of, column_attributes, groups_of, is_tibble
from rstyle.values.records import Record, Slotted
from rstyle.values.scalars import Scalar
from rstyle.values.times import is_moment, is_span

_CLASS_OF_KIND = {"double": "numeric", "date": "Date"}
_STORAGE_OF_KIND = {"factor": "integer", "date": "double"}


@declare("base", "class")
def rclass(x: object) -> str | Vector:
    """R's `class` of `x`, such as "numeric", "factor" or "data.frame".

    Examples:
        >>> rclass(c(1, 2))
        'numeric'
        >>> rclass(diag(2))
        [1] "matrix" "array"
    """
    first, *others = classes = _classes(x)
    if isinstance(x, Slotted) and x.R_PACKAGE:
        formal = Vector(classes)
        formal.attributes = {"package": x.R_PACKAGE}
        return formal
    return Vector(classes) if others else first


@declare("base")
def typeof(x: object) -> str:
    """How R stores `x`: a factor as "integer", and a data frame as a "list".

    Examples:
        >>> typeof(c(1, 2))
        'double'
    """
    kind = kind_of(x) or ("NULL" if x is None else "closure" if is_callable(x) else "list")
    return _STORAGE_OF_KIND.get(kind, kind)


@declare("base")
def is_integer(x: object) -> bool:
    """Whether `x` is of R's type integer, as `seq(1, 3)` is and `c(1, 2, 3)` is not.

    Examples:
        >>> is_integer(seq(1, 3))
        True
    """
    return kind_of(x) == "integer"


@declare("base")
def is_double(x: object) -> bool:
    """Whether `x` is of R's type double, as every plain number is.

    Examples:
        >>> is_double(1)
        True
    """
    return kind_of(x) in ("double", "date")


@declare("base")
def is_atomic(x: object) -> bool:
    """Whether `x` is made of cells: a vector, a factor or a matrix, and no list or NULL.

    Examples:
        >>> is_atomic(rlist(1))
        False
    """
    return kind_of(x) is not None


@declare("base")
def is_vector(x: object) -> bool:
    """Whether `x` is a vector or a list with nothing more than names, and so no factor or matrix.

    Examples:
        >>> is_vector(diag(2))
        False
    """
    is_plain = _classes(x)[0] in ("logical", "integer", "numeric", "character", "list")
    return is_plain and not attributes_of(x)


@declare("base")
def is_numeric(x: object) -> bool:
    """Whether `x` holds numbers; logicals, factors and dates do not count.

    Examples:
        >>> is_numeric(c(1, 2))
        True
    """
    return kind_of(x) in ("integer", "double") and not is_span(x)


@declare("base")
def is_character(x: object) -> bool:
    """Whether `x` holds text, and is no factor.

    Examples:
        >>> is_character(c("a", "b"))
        True
    """
    return kind_of(x) == "character"


@declare("base")
def is_logical(x: object) -> bool:
    """Whether `x` holds True and False.

    Examples:
        >>> is_logical(c(1, 2) > 1)
        True
    """
    return kind_of(x) == "logical"


@declare("base")
def is_factor(x: object) -> bool:
    """Whether `x` is categorical.

    Examples:
        >>> is_factor(c("a", "b"))
        False
    """
    return is_categorical(x)


@declare("base")
def is_ordered(x: object) -> bool:
    """Whether `x` is an ordered factor.

    Examples:
        >>> is_ordered(factor(c("a", "b")))
        False
    """
    return is_categorical(x) and column_of(x).ordered


@declare("base")
def is_matrix(x: object) -> bool:
    """Whether `x` has two dimensions, and is no data frame.

    Examples:
        >>> is_matrix(diag(2))
        True
    """
    return getattr(x, "ndim", 0) == 2 and not convert.is_data_frame(x)


@declare("base")
def is_array(x: object) -> bool:
    """Whether `x` has dimensions, as a matrix and a table do, and is no data frame.

    Examples:
        >>> is_array(table(c(1, 2)))
        True
    """
    is_one_way = isinstance(x, RArray | ListArray) and not isinstance(x, Vector)
    return is_one_way or (getattr(x, "ndim", 0) > 1 and not convert.is_data_frame(x))


@declare("base")
def is_data_frame(x: object) -> bool:
    """Whether `x` is a DataFrame that does not stand for a matrix.

    Examples:
        >>> is_data_frame(data_frame(a=1))
        True
    """
    return convert.is_data_frame(x)


@declare("base")
def isTRUE(x: object) -> bool:
    """Whether `x` is a single True: not NA, and not the description that `all_equal` gives.

    Examples:
        >>> isTRUE(all_equal(1, 1.1))
        False
    """
    return bool(is_logical(x) and flat_cells(x).values.tolist() == [True])


@declare("base")
def isFALSE(x: object) -> bool:
    """Whether `x` is a single False, and not NA.

    Examples:
        >>> isFALSE(NA)
        False
    """
    return bool(is_logical(x) and flat_cells(x).values.tolist() == [False])


@declare("base")
def inherits(x: object, what: object) -> bool:
    """Whether any class of `x` is in `what`.

    Examples:
        >>> inherits(factor("a"), "factor")
        True
    """
    return not {*_classes(x)}.isdisjoint(labels_of(what, name="what") or ())


@declare("base")
def is_list(x: object) -> bool:
    """Whether `x` is a list in R, as a data frame and a model are.

    Examples:
        >>> is_list(data_frame(a=1))
        True
    """
    return has_members(x) or (isinstance(x, list | Record) and not isinstance(x, Slotted))


@declare("base")
def is_table(x: object) -> bool:
    """Whether `x` is a table of counts.

    Examples:
        >>> is_table(table(c(1, 2)))
        True
    """
    return inherits(x, "table")


@declare("base")
def mode(x: object) -> str:
    """How R stores `x`: as `typeof`, but "numeric" for any numbers or factor, and "function".

    Examples:
        >>> mode(factor("a"))
        'numeric'
    """
    stored = typeof(x)
    return (
        "function" if is_callable(x) else "numeric" if stored in ("integer", "double") else stored
    )


@declare("base")
def storage_mode(x: object) -> str:
    """How R stores `x`: as `typeof`, but "function" for a function.

    Examples:
        >>> storage_mode(seq(1, 3))
        'integer'
    """
    return "function" if is_callable(x) else typeof(x)


@declare("base")
def is_function(x: object) -> bool:
    """Whether `x` can be called.

    Examples:
        >>> is_function(mean)
        True
    """
    return is_callable(x)


def kind_of(x: object) -> str | None:
    """R's type of a vector or a matrix."""
    if isinstance(x, Scalar | RArray):
        return x.kind
    if x is None or not is_data(x):
        return None
    dtype = getattr(x, "dtype", np.dtype(object))  # It spares reading a long column.
    if kind := "character" if dtype.type is str else DTYPE_KINDS.get(dtype.kind):
        return kind
    return flat_cells(x).kind if isinstance(x, pd.DataFrame) else as_column(x).kind


def _classes(x: Any) -> list[str]:
    if own := hasattr(type(x), "r_classes") and x.r_classes:
        return list(own)
    kept = column_attributes(x) if isinstance(x, pd.Series) else attributes_of(x)
    if (given := kept.get("class")) is not None:
        return list(given)
    if x is None:
        return ["NULL"]
    if isinstance(x, Table):
        return ["table"]
    if convert.is_data_frame(x):
        grouped = ["grouped_df"] * bool(groups_of(x))
        return [*grouped, "tbl_df", "tbl", "data.frame"] if is_tibble(x) else ["data.frame"]
    if getattr(x, "ndim", 1) > 1 or type(x) is RArray:
        return ["matrix", "array"] if x.ndim == 2 else ["array"]
    if isinstance(x, ListArray):
        return ["array"]
    if is_ordered(x):
        return ["ordered", "factor"]
    if kind := kind_of(x):
        if is_moment(x):
            return ["POSIXct", "POSIXt"]
        if is_span(x):
            return ["difftime"]
        return [_CLASS_OF_KIND.get(kind, kind)]
    return ["list" if convert.is_list(x) else "function" if is_callable(x) else type(x).__name__]
