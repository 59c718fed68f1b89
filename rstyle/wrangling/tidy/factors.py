"""forcats' common functions, which reorder and rename a factor's levels."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from rstyle.base.combine import c
from rstyle.base.factors import factor
from rstyle.base.functions import Function
from rstyle.base.groups import tapply
from rstyle.base.selection import replace
from rstyle.base.statistics import median
from rstyle.base.tags import tagged_arguments
from rstyle.declarations import Atomic, declare
from rstyle.runtime.arguments import one_flag, one_integer, one_number
from rstyle.runtime.warnings import warn
from rstyle.values.arrays import Vector
from rstyle.values.cells import Array
from rstyle.values.columns import as_column
from rstyle.values.convert import numbers_of, size_of, text_cells
from rstyle.wrangling.tidy.vectors import recode


def _levels(f: object) -> tuple[str, ...]:
    return as_column(f, "f").as_factor().levels


def _with_levels(f: object, levels: Iterable[str]) -> Any:
    return factor(f, Vector(list(levels)), ordered=as_column(f).ordered)


def _factor(f: object) -> Any:
    """Unlike `factor`, it keeps the levels that do not occur."""
    return _with_levels(f, _levels(f))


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
    groups = _factor(_f).rloc[known]
    # A level without values counts as infinite, so it comes last or, if descending, first.
    scores = numbers_of(tapply(c(_x).rloc[known], groups, _fun, default=np.inf))
    order = (-scores if one_flag(_desc, "_desc") else scores).argsort(kind="stable")
    return _with_levels(_f, np.take(_levels(_f), order).tolist())


@declare("forcats")
def fct_recode(_f: object, /, *values: Any, **named: object) -> Atomic:
    """The factor `_f` with new labels. Each of `named`, or of `values` by `named`, is new="old"."""
    pairs = tagged_arguments(values, named)
    if not all(new and isinstance(old, str) for new, old in pairs):
        raise TypeError('fct_recode() takes arguments such as new="old"')
    if any(new == "NULL" for new, _ in pairs):
        raise NotImplementedError("fct_recode() cannot remove a level in rstyle; see factor()")
    return recode(_factor(_f), **{old: new for new, old in pairs})


@declare("forcats")
def fct_inorder(f: object) -> Atomic:
    """The factor `f` with its levels in the order in which they first appear."""
    seen = (text for text in text_cells(f).values if text is not None)
    return _with_levels(f, dict.fromkeys([*seen, *_levels(f)]))


@declare("forcats")
def fct_drop(f: object) -> Atomic:
    """The factor `f` without the levels that do not occur."""
    return factor(f)


@declare("forcats")
def fct_collapse(
    _f: object, /, *values: Any, other_level: str | None = None, **named: object
) -> Atomic:
    """The factor `_f` with levels merged. Each of `named`, or of `values`, is new=c("a", "b").

    With `other_level`, all the rest become a last level of that name.
    """
    pairs = tagged_arguments(values, named)
    new = {old: name for name, olds in pairs for old in text_cells(olds).values}
    merged = recode(_factor(_f), **new)
    return merged if other_level is None else fct_other(merged, [*new.values()], None, other_level)


@declare("forcats")
def fct_other(
    f: object, keep: object = None, drop: object = None, other_level: str = "Other"
) -> Atomic:
    """The factor `f` with a last `other_level` for those not in `keep`, or for those in `drop`."""
    if (keep is None) == (drop is None):
        raise TypeError("fct_other() takes either keep or drop")
    is_listed = np.isin(_levels(f), text_cells(drop if keep is None else keep).values)
    return _lumped(f, is_listed != (keep is None), other_level)


@declare("forcats", "fct_lump", "fct_lump_n", lacks=("w", "ties.method"))
def fct_lump(
    f: object, n: int | None = None, prop: float | None = None, *, other_level: str = "Other"
) -> Atomic:
    """The factor `f` with a last `other_level` for all but its `n` commonest levels and their ties.

    With `prop`, the levels stay that have more than that share of the values. With neither, as
    many are merged as leave `other_level` the rarest.
    """
    counts = as_column(f, "f").as_factor().level_counts()
    if prop is not None:
        return _lumped(f, counts / size_of(f) > one_number(prop, "prop", at_least=0), other_level)
    if n is None and len(counts):
        falling = np.sort(counts)[::-1]
        n = int(np.argmax(falling > falling.sum() - falling.cumsum())) + 1
    commoner = np.sort(-counts).searchsorted(-counts)
    return _lumped(f, commoner < one_integer(n, "n", at_least=0), other_level)


@declare("forcats", lacks=("w",))
def fct_lump_prop(f: object, prop: float, *, other_level: str = "Other") -> Atomic:
    """`fct_lump` of `f`, by `prop` and with `other_level`."""
    return fct_lump(f, prop=prop, other_level=other_level)


@declare("forcats", lacks=("w",))
def fct_lump_min(f: object, min: int, *, other_level: str = "Other") -> Atomic:
    """The factor `f` with a last `other_level` for the levels that occur less than `min` times."""
    counts = as_column(f, "f").as_factor().level_counts()
    return _lumped(f, counts >= one_number(min, "min"), other_level)


def _lumped(f: object, is_kept: Array, other_level: str) -> Any:
    others = [level for level, stays in zip(_levels(f), is_kept, strict=True) if not stays]
    if not others:
        return _factor(f)
    return fct_relevel(
        recode(_factor(f), **dict.fromkeys(others, other_level)), other_level, after=np.inf
    )


@declare("forcats")
def fct_explicit_na(f: object, na_level: str = "(Missing)") -> Atomic:
    """The factor `f` with a last level, `na_level`, for any missing values."""
    is_missing = as_column(f, "f").missing()
    levels = dict.fromkeys([*_levels(f), *[na_level] * bool(is_missing.any())])
    return replace(_with_levels(f, levels), is_missing, na_level)


@declare("forcats")
def fct_na_value_to_level(f: object, level: str) -> Atomic:
    """The factor `f` with a last `level` for missing values, even if it has none."""
    return fct_explicit_na(_with_levels(f, dict.fromkeys([*_levels(f), level])), level)


@declare("forcats")
def as_factor(x: object) -> Atomic:
    """`x` as a factor. The levels of text are in the order in which they first appear."""
    cells = as_column(x)
    if cells.kind == "character":
        return factor(x, Vector(list(dict.fromkeys(cells.values[~cells.missing()]))))
    return _with_levels(x, ("FALSE", "TRUE") if cells.kind == "logical" else _levels(x))
