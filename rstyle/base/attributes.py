"""All of a value's attributes at once."""

from typing import Any

import pandas as pd

from rstyle.base.coercion import CONVERSIONS, as_numeric
from rstyle.base.dates import as_Date
from rstyle.base.factors import factor, levels, set_levels
from rstyle.base.frames import data_frame
from rstyle.base.matrices import set_dim
from rstyle.base.naming import (
    attr,
    set_dimnames,
    set_names,
    set_rownames,
)
from rstyle.base.sequences import seq_along
from rstyle.base.tags import Named, tagged_arguments
from rstyle.declarations import Atomic, declare
from rstyle.runtime.arguments import match_arg, shown
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.arrays import Matrix, RArray, Table, Vector
from rstyle.values.convert import (
    as_array,
    assignable,
    flat_cells,
    is_categorical,
    is_data_frame,
    members_of,
    require_vector,
)
from rstyle.values.labels import is_automatic, labels_of
from rstyle.values.lists import ClassedList, List, stored
from rstyle.values.marks import attributes_of, set_attributes
from rstyle.values.records import Record
from rstyle.values.results import like
from rstyle.values.times import is_moment, is_span, is_time

# The spellings that `dput` once wrote, and Python's for two of R's.
_SYNONYMS = {
    ".Names": "names",
    ".Dim": "dim",
    ".Dimnames": "dimnames",
    ".Label": "levels",
    "class_": "class",
    "row_names": "row.names",
}
_SETTERS = {"dim": set_dim, "dimnames": set_dimnames, "names": set_names}


@declare("base")
def attributes(x: Any) -> List | None:
    """A list of all that R keeps beside the values of `x`, such as its names and class, or None.

    Examples:
        >>> names(attributes(factor("a")))
        [1] "levels" "class"
    """
    others = [*attributes_of(x)]
    # The order is the one in which R's commonest makers of each kind set them.
    if is_data_frame(x):
        last = ["class", "row.names"] if is_automatic(x.index) else ["row.names", "class"]
        order = ["names", *last, *others]
    elif isinstance(x, Record):
        order = ["names", *others, "class"]
    elif getattr(x, "ndim", 1) > 1 or (isinstance(x, RArray) and not isinstance(x, Vector)):
        order = ["dim", "dimnames", "class", *others]
    elif isinstance(x, pd.Series):
        order = ["levels", "class", "names", *others]
    else:
        order = ["names", "levels", *(others if "class" in others else ["class", *others])]
    found = {name: attr(x, name) for name in order}
    kept = {name: value for name, value in found.items() if value is not None}
    return List(kept.values(), tuple(kept)) if kept else None


@declare("base")
def structure(data: Any, /, *more: object, **named: object) -> Any:
    """A copy of `data` with the attributes in `named`, or in `more` if they come from `named()`.

    It reads what R's `dput` writes of a factor, a matrix, a table or a data frame. A class of
    one's own is refused, since no function would look for its methods.

    Examples:
        >>> structure(c(2, 1), levels=c("no", "yes"), class_="factor")
        [1] yes no
        Levels: no yes
    """
    tagged = tagged_arguments(more, named)
    given = {_SYNONYMS.get(name, name): value for name, value in tagged}
    if "" in given:
        raise TypeError("attributes must be named")
    x = assignable(data)
    for name, setter in _SETTERS.items():
        x = setter(x, given.pop(name)) if name in given else x
    if "levels" in given and is_categorical(x):
        x = set_levels(x, given.pop("levels"))
    match classes := labels_of(given.pop("class", None), name="class"):
        case ("factor",) | ("ordered", "factor"):
            labels = given.pop("levels", None)
            x = factor(x, seq_along(labels), labels, ordered=len(classes) > 1)
        case (*_, "data.frame"):
            x, rows = data_frame(x, check_names=False), given.pop("row.names", None)
            # R abbreviates the numbers 1 to n as NA and -n.
            x = x if rows is None or flat_cells(rows).missing().any() else set_rownames(x, rows)
        case ("table",):
            x = Table.of(x.cells, x.dimnames, x.headings)
        case ("Date",):
            x = as_Date(x)
        case (_, *_):
            raise ValueError(f"rstyle has no classes of one's own, such as {shown(classes[0])}")
    others = {**attributes_of(x), **{name: stored(value) for name, value in given.items()}}
    others = {name: value for name, value in others.items() if value is not None}
    if isinstance(x, pd.Series | pd.DataFrame):
        return set_attributes(x, others) if others else x
    x.attributes = others
    return x


@declare("base", "attr<-")
def set_attr(x: Any, which: str, value: object) -> Any:
    """A copy of `x` whose attribute `which` is `value`, for R's `attr(x, which) <- value`.

    Examples:
        >>> attr(set_attr(c(1, 2), "unit", "cm"), "unit")
        'cm'
    """
    return structure(x, Named({which: value}))


@declare("base", "class<-")
def set_class(x: Any, value: object) -> Any:
    """A copy of `x` of the class `value`, for R's `class(x) <- value`; see `structure`.

    Examples:
        >>> set_class(c("1", "2"), "numeric")
        [1] 1 2
    """
    match labels_of(value, name="value"):
        case None:
            return unclass(x)
        case (name,) if name in CONVERSIONS and not is_categorical(x):
            return _converted(x, name)
    return set_attr(x, "class", value)


@declare("base", "storage.mode<-")
def set_storage_mode(x: object, value: str) -> Atomic:
    """The vector or matrix `x` as the type `value`, for R's `storage.mode(x) <- value`.

    Examples:
        >>> set_storage_mode(c(a=1.5), "integer")
        a
        1
    """
    require_vector(x)
    if is_categorical(x) or is_time(x):
        raise TypeError(f"x must be a plain vector or a matrix, not {shown(x)}")
    return _converted(x, match_arg(value, list(CONVERSIONS), "value", {"double": "numeric"}))


def _converted(x: object, name: str) -> Any:
    return like(x, flat_cells(CONVERSIONS[name](x)))


@declare("base")
def unclass(x: Any) -> Any:
    """`x` without its class: a factor's codes, a table's array, a date's number, a model's list.

    Examples:
        >>> unclass(factor(c("b", "a")))
        [1] 2 1
        attr(,"levels")
        [1] "a" "b"
    """
    if is_categorical(x):
        return structure(as_array(x, factor_codes=True), levels=levels(x))
    if is_data_frame(x):
        return structure(members_of(x), row_names=attr(x, "row.names"))
    if is_span(x) or is_moment(x):
        differs_from_r("R shows the unit or the zone beside these numbers; see as_numeric()")
    if is_time(x):
        return as_numeric(x)
    if isinstance(x, RArray) and x.plain_type() is Table:
        return (Matrix if x.ndim == 2 else RArray).of(x.cells, x.dimnames, x.headings)
    if isinstance(x, RArray):
        others = {name: value for name, value in x.attributes.items() if name != "class"}
        return structure(x.plain_type().of(x.cells, x.dimnames, x.headings), Named(others))
    if isinstance(x, ClassedList):
        return structure(List.of(x.values(), x.names), Named(x.attributes))
    return members_of(x) if isinstance(x, Record) else x
