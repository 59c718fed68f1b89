"""New values, and new names, for old ones."""

from typing import Any

from rstyle.base.combine import c, unlist
from rstyle.base.factors import levels, set_levels
from rstyle.base.missing import is_na
from rstyle.base.naming import names, set_names
from rstyle.base.selection import replace
from rstyle.base.sets import match
from rstyle.base.shape import length
from rstyle.declarations import Alike, Atomic, declare
from rstyle.values.columns import as_column
from rstyle.values.convert import is_categorical


@declare("plyr", ignores=("warn_missing",))
def mapvalues(x: Any, from_: object, to: Any) -> Atomic:
    """A vector or a factor `x` in which each value of `from_` has become its partner in `to`."""
    if length(from_) != length(to):
        raise ValueError("from_ and to must have the same length")
    if is_categorical(x):
        return set_levels(x, mapvalues(levels(x), from_, to))
    places = match(x, from_)
    is_found = ~is_na(places)
    return replace(x, is_found, c(to).rloc[c(places).rloc[is_found]])


@declare("plyr", ignores=("warn_missing",))
def revalue(x: object, replace: object) -> Atomic:
    """Text or a factor `x` with new values. `replace` is a vector such as ``c(old="new")``."""
    if not is_categorical(x) and as_column(x).kind != "character":
        raise TypeError("x must be text or a factor")
    return mapvalues(x, names(replace), unlist(replace))


@declare("plyr", ignores=("warn_missing", "warn_duplicated"))
def rename(x: Any, replace: object) -> Alike:
    """A frame, a list or a vector `x` with new names. `replace` is such as ``c(old="new")``."""
    return set_names(x, revalue(names(x), replace))
