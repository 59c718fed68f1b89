"""Names, row names, column names and other attributes. Setters return a changed copy."""

import copy
from collections.abc import Mapping, Sized
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.factors import levels
from rstyle.base.kinds import inherits, is_character, is_numeric, rclass
from rstyle.base.shape import dim
from rstyle.declarations import Alike, declare
from rstyle.runtime.arguments import shown
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.arrays import Null, RArray, Table, Vector
from rstyle.values.convert import (
    as_array,
    assignable,
    is_categorical,
    is_data_frame,
    is_list,
    is_scalar,
    names_of,
    row_names_of,
    size_of,
    taken,
    text_vector,
)
from rstyle.values.labels import (
    NUMBERS_AS_TEXT,
    Labels,
    held_as_text,
    index_labels,
    index_of,
    labels_of,
)
from rstyle.values.lists import List, ListArray, list_of
from rstyle.values.marks import (
    attributes_of,
    column_parts,
    has_names,
    is_matrix,
    mark_matrix,
    mark_names,
    with_column_names,
)
from rstyle.values.records import Record, Slotted
from rstyle.values.times import is_date, is_time


@declare("base")
def names(x: Any) -> Vector | None:
    """The names in `x`, of a vector's values, a data frame's columns or a dict's items, or None.

    Of a model or another result it lists the fields that have a value, as R spells them.

    Examples:
        >>> names(c(a=1, b=2))
        [1] "a" "b"
    """
    if isinstance(x, Record):
        return None if isinstance(x, Slotted) else text_vector(x.field_names())
    if not (x is None or is_scalar(x) or isinstance(x, Sized)):
        raise TypeError(f"x must be a vector, a data frame or a dict, not {shown(x)}; see dir()")
    return text_vector(_axis_labels(x, 1) if is_data_frame(x) else names_of(x))


@declare("base", "rownames", "row.names")
def rownames(x: object) -> Vector | None:
    """The row names of the data frame, matrix or table `x`, or None.

    Examples:
        >>> rownames(table(c("a", "b"), c("u", "v")))
        [1] "a" "b"
    """
    return text_vector(_axis_labels(x, 0))


@declare("base")
def colnames(x: object) -> Vector | None:
    """The column names of the data frame, matrix or table `x`, or None.

    Examples:
        >>> colnames(data_frame(a=1, b=2))
        [1] "a" "b"
    """
    return text_vector(_axis_labels(x, 1))


@declare("base")
def dimnames(x: object) -> List | None:
    """A list of the labels of each dimension of `x`, under its heading if it has one.

    Examples:
        >>> dimnames(table(true=c("a", "b"), predicted=c("a", "a")))["predicted"]
        [1] "a"
    """
    if isinstance(x, ListArray):
        return List.of([names(x)], x.headings)
    labels = [text_vector(_axis_labels(x, axis)) for axis in range(getattr(x, "ndim", 0))]
    headings = x.headings if isinstance(x, RArray) else None
    if headings or any(map(size_of, labels)):
        return List.of(labels, headings)
    if isinstance(x, RArray) and not isinstance(x, Vector) and not x.size:
        differs_from_r("R may give a list of NULLs for an empty array, as after rbind()")
    return None


@declare("base", "names<-", "setNames")
def set_names(x: Any, value: object) -> Alike:
    """A copy of `x` with the names `value`, for R's `names(x) <- value`. None removes them.

    Examples:
        >>> set_names(c(1, 2), c("a", "b"))
        a b
        1 2
    """
    if (labels := labels_of(value, name="names")) is not None:
        if x is None or len(labels) > size_of(x):
            raise ValueError(f"names must have at most {size_of(x)} values, not {len(labels)}")
        labels += (None,) * (size_of(x) - len(labels))
    if x is None or is_data_frame(x):
        return Null() if x is None else set_colnames(x, labels)
    if isinstance(x, pd.Series) or is_date(x):
        x = assignable(x) if is_date(x) else x
        renamed = x.copy() if labels is None else x.set_axis(pd.Index(labels)).copy()
        return mark_names(renamed, labels is not None)
    if is_list(x) or isinstance(x, list):
        members = list_of(x).copy()
        members.names = labels
        return members
    if is_categorical(x):
        factor = taken(x, np.arange(size_of(x)))
        factor.names = labels
        return factor
    array = as_array(x)
    if array.ndim > 1:
        raise TypeError("x is a matrix: use set_colnames() or set_rownames()")
    return _relabelled(array, 0, labels)


@declare("base")
def unname(obj: Any) -> Alike:
    """A copy of `obj` without names or dimnames.

    Examples:
        >>> unname(c(a=1, b=2))
        [1] 1 2
    """
    return set_dimnames(obj, None) if getattr(obj, "ndim", 1) > 1 else set_names(obj, None)


@declare("base", "rownames<-", "row.names<-")
def set_rownames(x: Any, value: object) -> Alike:
    """A copy of `x` with the row names `value`: R's `rownames(x) <- value`. None resets them.

    Examples:
        >>> set_rownames(diag(2), c("a", "b"))
          [,1] [,2]
        a    1    0
        b    0    1
    """
    labels = labels_of(value, _two_way(x).shape[0], "row names")
    if not isinstance(x, pd.DataFrame):
        return _relabelled(as_array(x), 0, labels)
    if labels and not is_matrix(x) and len(set(labels)) < len(labels):
        raise ValueError("a data frame's row names cannot repeat; see make_unique()")
    index = index_of(labels, len(x))
    frame = x.set_axis(held_as_text(index) if is_character(value) else index).copy()
    return mark_matrix(frame, row_names=labels is not None) if is_matrix(x) else frame


@declare("base", "colnames<-")
def set_colnames(x: Any, value: object) -> Alike:
    """A copy of `x` with the column names `value`, for R's `colnames(x) <- value`.

    Examples:
        >>> set_colnames(diag(2), c("a", "b"))
             a b
        [1,] 1 0
        [2,] 0 1
    """
    labels = labels_of(value, _two_way(x).shape[1], "column names")
    if isinstance(x, pd.DataFrame) and labels is not None:
        if None in labels and is_data_frame(x):
            differs_from_r('R keeps NA as the name of a column; rstyle has the text "NA"')
        return with_column_names(x, labels)
    if is_data_frame(x):
        raise ValueError("a data frame needs column names; see as_matrix()")
    return _relabelled(as_array(x), 1, labels)


@declare("base", "dimnames<-")
def set_dimnames(x: Any, value: object) -> Alike:
    """A copy of `x` with the list `value` of each dimension's labels; a dict gives headings too.

    Examples:
        >>> set_dimnames(diag(2), dict(true=c("a", "b"), predicted=c("a", "b")))
            predicted
        true a b
           a 1 0
           b 0 1
    """
    if not (value is None or isinstance(value, List | list | tuple | Mapping)):
        raise TypeError(f"dimnames must be a list or a dict of vectors, not {shown(value)}")
    x = x if is_data_frame(x) else as_array(x)
    axes = list_of(value or [None] * x.ndim)
    if len(axes) != x.ndim:
        raise ValueError(f"dimnames must have {x.ndim} items, not {len(axes)}")
    if is_data_frame(x):
        return set_colnames(set_rownames(x, axes[0]), axes[1])
    array = x.copy()
    array.dimnames = tuple(map(labels_of, axes, array.shape, ["dimnames"] * array.ndim))
    array.headings = axes.names
    return array


@declare("base")
def attr(x: Any, which: str) -> Any:
    """The attribute of `x` whose name in R is, or starts with, `which`; or else None.

    Examples:
        >>> attr(scale(c(1, 2, 3)), "scaled:center")
        [1] 2
    """
    standard = {"names": names, "dim": dim, "dimnames": dimnames, "levels": levels}
    if which in standard:
        return standard[which](x)
    if which == "row.names" and is_data_frame(x):
        are_numbers = is_numeric(x.index) and x.index.is_unique and x.index.dtype != NUMBERS_AS_TEXT
        return Vector(x.index.to_numpy()) if are_numbers else rownames(x)
    if which == "class":
        is_classed = isinstance(x, Table) or is_categorical(x) or is_time(x) or is_data_frame(x)
        is_result = hasattr(type(x), "r_classes") and not inherits(x, "list")
        return rclass(x) if is_classed or is_result else attributes_of(x).get("class")
    own = attributes_of(x)
    matches = [which] if which in own else [name for name in own if name.startswith(which)]
    return own[matches[0]] if len(matches) == 1 else None


def _axis_labels(x: object, axis: int) -> Labels:
    if isinstance(x, pd.DataFrame):
        if axis == 1:
            return tuple(column_parts(x)) or index_labels(x.columns)
        return row_names_of(x) if has_names(x) else None
    if isinstance(x, ListArray):
        return None if axis else x.names
    is_labelled = isinstance(x, RArray) and not isinstance(x, Vector) and axis < x.ndim
    return x.dimnames[axis] or None if isinstance(x, RArray) and is_labelled else None


def _two_way(x: Any) -> Any:
    if getattr(x, "ndim", 1) < 2:
        raise TypeError(f"x must be a matrix or a data frame, not {shown(x)}; see set_names()")
    return x


def _relabelled(array: RArray, axis: int, labels: Labels) -> RArray:
    result = copy.copy(array)
    result.dimnames = (*array.dimnames[:axis], labels, *array.dimnames[axis + 1 :])
    if array.ndim == 1 and array.size:
        result.headings = None
    return result


@declare("methods")
def slot(object: Any, name: str) -> Any:
    """The field of `object` that has that `name`: R's ``object@name``.

    Examples:
        >>> slot(performance(prediction(c(0.2, 0.9), c(0, 1)), "auc"), "y.name")
        'Area under the ROC curve'
    """
    return object.r[name]


@declare("methods")
def slotNames(x: object) -> Vector:
    """The names of the slots of `x`; see `slot`.

    Examples:
        >>> slotNames(prediction(c(0.2, 0.9), c(0, 1))).rloc[1:2]
        [1] "predictions" "labels"
    """
    if not isinstance(x, Slotted):
        raise TypeError(f"x must be an object with slots, not {shown(x)}; see names()")
    if not x.HAS_EVERY_SLOT:
        differs_from_r("in R it has more slots than these")
    return Vector(x.FIELDS)
