"""forcats' common functions, which reorder and rename a factor's levels, and plyr's two."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from rstyle.base.by_group import reorder
from rstyle.base.combine import c
from rstyle.base.factors import factor, levels, set_levels
from rstyle.base.functions import Function
from rstyle.base.missing import is_na
from rstyle.base.selection import replace
from rstyle.base.sets import match
from rstyle.base.statistics import median
from rstyle.base.tags import tagged_arguments
from rstyle.declarations import Atomic, declare
from rstyle.runtime.arguments import one_integer
from rstyle.runtime.warnings import warn
from rstyle.values.arrays import Vector
from rstyle.values.columns import as_column
from rstyle.values.convert import is_categorical, names_of, size_of, text_cells
from rstyle.wrangling.tidy.vectors import recode


def _levels(f: object) -> tuple[str, ...]:
    return as_column(f, "f").as_factor().levels


def _with_levels(f: object, levels: Iterable[str]) -> Any:
    return factor(f, Vector(list(levels)), ordered=as_column(f).ordered)


@declare("forcats")
def fct_relevel(f: object, *values: object, after: float = 0) -> Atomic:
    """The factor `f` with the levels in `values` first, or `after` that many of the others."""
    levels, given = _levels(f), text_cells(c(*values)).values.tolist()
    if unknown := [level for level in given if level not in levels]:
        warn(f"f has no level {unknown[0]!r}")
    others = [level for level in levels if level not in given]
    place = len(others) if after == np.inf else one_integer(after, "after", at_least=0)
    moved = [level for level in given if level in levels]
    return _with_levels(f, [*others[:place], *moved, *others[place:]])


@declare("forcats")
def fct_rev(f: object) -> Atomic:
    """The factor `f` with its levels in reverse order."""
    return _with_levels(f, reversed(_levels(f)))


@declare("forcats")
def fct_infreq(f: object) -> Atomic:
    """The factor `f` with its most frequent level first."""
    cells = as_column(f, "f").as_factor()
    return _with_levels(
        f, (cells.levels[at] for at in (-cells.level_counts()).argsort(kind="stable"))
    )


@declare("forcats")
def fct_reorder(_f: object, _x: object, _fun: Function = median, *, _desc: bool = False) -> Atomic:
    """The factor `_f` with its levels in the order of `_fun` of their `_x`, reversed if `_desc`."""
    known = ~as_column(_x, "_x").missing()
    kept = _with_levels(_f, _levels(_f)).rloc[known], c(_x).rloc[known]
    return _with_levels(_f, _levels(reorder(*kept, _fun, decreasing=_desc)))


@declare("forcats")
def fct_recode(_f: object, /, *values: Any, **named: object) -> Atomic:
    """The factor `_f` with new labels. Each of `named`, or of `values` by `named`, is new="old"."""
    pairs = tagged_arguments(values, named)
    if not all(new and isinstance(old, str) for new, old in pairs):
        raise TypeError('fct_recode() takes arguments such as new="old"')
    if any(new == "NULL" for new, _ in pairs):
        raise NotImplementedError("fct_recode() cannot remove a level in rstyle; see factor()")
    return recode(_with_levels(_f, _levels(_f)), **{old: new for new, old in pairs})


@declare("forcats", "as_factor")
def as_factor(x: object) -> Atomic:
    """`x` as a factor. The levels of text are in the order in which they first appear."""
    cells = as_column(x)
    if cells.kind == "character":
        return factor(x, Vector(list(dict.fromkeys(cells.values[~cells.missing()]))))
    return _with_levels(x, ("FALSE", "TRUE") if cells.kind == "logical" else _levels(x))


@declare("plyr")
def revalue(x: object, replace: object) -> Atomic:
    """Text or a factor `x` with new values. `replace` is a vector such as ``c(old="new")``."""
    if not is_categorical(x) and as_column(x).kind != "character":
        raise TypeError("x must be text or a factor")
    return recode(x, **dict(zip(names_of(replace) or (), text_cells(replace).values, strict=True)))


@declare("plyr")
def mapvalues(x: Any, from_: object, to: Any) -> Atomic:
    """A vector or a factor `x` in which each value of `from_` has become its partner in `to`."""
    if size_of(from_) != size_of(to):
        raise ValueError("from_ and to must have the same length")
    if is_categorical(x):
        return set_levels(x, mapvalues(levels(x), from_, to))
    places = match(x, from_)
    is_found = ~is_na(places)
    return replace(x, is_found, c(to).rloc[c(places).rloc[is_found]])
