"""dplyr's functions of vectors."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.coercion import as_integer
from rstyle.base.combine import c
from rstyle.base.cumulative import cumsum
from rstyle.base.elementwise import rabs
from rstyle.base.factors import factor, levels
from rstyle.base.missing import is_na
from rstyle.base.naming import set_names, unname
from rstyle.base.sets import match, unique
from rstyle.declarations import Alike, Atomic, declare
from rstyle.runtime.arguments import one_flag, one_integer, shown
from rstyle.runtime.warnings import warn
from rstyle.values.arrays import Vector
from rstyle.values.cells import Array, Cells, Kind
from rstyle.values.columns import as_column
from rstyle.values.convert import (
    assignable,
    column_array,
    column_value,
    flat_cells,
    is_categorical,
    is_data_frame,
    members_of,
    names_of,
    require_vector,
    size_of,
    taken,
)
from rstyle.values.scalars import NA, Integer
from rstyle.wrangling.tidy.combining import combined
from rstyle.wrangling.tidy.evaluation import current
from rstyle.wrangling.tidy.ordering import Descending, base_sort_key, combination_codes, sort_key


@declare("dplyr", also_in=("plyr",))
def desc(x: object) -> Vector:
    """Numbers that sort in the reverse of the order of `x`."""
    own, key = as_column(x).kind, base_sort_key(x)
    kind: Kind = "double" if own in ("double", "date") else "integer"
    if own in ("character", "logical"):
        key = pd.Series(key).rank(method="min").to_numpy()
    result = Descending.of(Cells(-key, kind).compact(), (names_of(x),))
    result.original = x
    return result


@declare("dplyr", pairs=True)
def case_when(*values: object, _default: object = NA) -> Atomic:
    """At each place, the value after the first condition that is True there, or else `_default`.

    `values` alternate: a condition, its value, the next condition, and so on.
    """
    if not values or len(values) % 2:
        raise TypeError(
            "case_when() takes a condition and a value, then another of each, and so on"
        )
    conditions = [_truths(condition) == 1 for condition in values[0::2]]
    return _chosen(conditions, [*values[1::2], _default])


@declare("dplyr", pairs=True)
def case_match(x: object, /, *values: object, _default: object = NA) -> Atomic:
    """`case_when` of `values` and `_default`, with some values of `x` for each condition."""
    cases = [each if at % 2 else ~is_na(match(x, each)) for at, each in enumerate(values)]
    return case_when(*cases, _default=_default)


@declare("dplyr")
def if_else(condition: object, true: object, false: object, missing: object = NA) -> Atomic:
    """`true`, `false` or `missing`, by `condition`. Unlike in `ifelse`, factors stay factors."""
    test = _truths(condition)
    return _chosen([test == 1, test == 0], [true, false, missing])


def _truths(condition: object) -> Array:
    cells = flat_cells(condition, "a condition")
    if cells.kind != "logical" or getattr(condition, "ndim", 1) > 1:
        raise TypeError(f"a condition must be a vector of True and False, not {shown(condition)}")
    return cells.values


def _chosen(conditions: list[Array], choices: list[Any]) -> Any:
    """At each place the choice of the first condition that holds, or else the last choice."""
    sizes = [*map(len, conditions), *map(size_of, choices)]
    if len(set(sizes) - {1}) > 1:
        raise ValueError(f"the conditions and values must have one length or one value: {sizes}")
    places = np.arange(next((size for size in sizes if size != 1), 1))
    starts = np.cumsum([0, *map(size_of, choices[:-1])])
    sources = [at + places % max(size_of(x), 1) for at, x in zip(starts, choices, strict=True)]
    tests = [np.broadcast_to(test, places.shape) for test in conditions]
    positions = np.select(tests, sources[:-1], sources[-1])
    return taken(combined(choices, "the result"), positions)


@declare("dplyr")
def coalesce(*values: object) -> Atomic:
    """At each place, the first of `values` that is not NA there."""
    return _chosen([~as_column(x).missing() for x in values], [*values, NA])


@declare("dplyr")
def na_if(x: object, y: object) -> Atomic:
    """`x` with NA wherever it equals `y`."""
    return _named_like(x, if_else(assignable(x) == y, NA, x, x))


@declare("tidyr")
def replace_na(data: Any, replace: Any) -> Alike:
    """The vector `data` with `replace` for each NA; or a frame, with a list of such by column."""
    if not is_data_frame(data):
        return _named_like(data, coalesce(data, cast_like(replace, data)))
    given = members_of(replace).items()
    new = {name: replace_na(column_value(data[name]), x) for name, x in given if name in data}
    return data.assign(**{name: column_array(x, len(data), name) for name, x in new.items()})


@declare("dplyr")
def recode(
    x: object, /, *, _default: object = None, _missing: object = NA, **named: object
) -> Atomic:
    """`x` with new values: each of `named` is ``old=new``.

    `_default` replaces all other values, and `_missing` replaces NA.
    """
    if is_categorical(x):
        if _missing is not NA:
            raise TypeError("_missing is not for factors")
        old = as_column(x)
        labels = recode(Vector(old.levels), _default=_default, **named)
        if flat_cells(labels).kind == "character":
            labels = factor(labels, unique(labels), ordered=old.ordered)
        return taken(labels, old.values)
    cells, values = flat_cells(x), list(named.values())
    if cells.kind == "logical":
        raise TypeError("x must be numbers, text or a factor; for a condition, see if_else()")
    is_text = cells.kind == "character"
    others = _default
    if others is None:  # Values stay only among replacements of their own type, even 1L beside 1.
        others = x if cells.kind == flat_cells(c(*values)).kind else NA
    matched = [cells.texts() == old if is_text else cells.values == float(old) for old in named]
    if others is NA and _default is None and not np.any([cells.missing(), *matched], axis=0).all():
        warn("the values that are not replaced become NA, as their type differs: give _default")
    return unname(_chosen([cells.missing(), *matched], [_missing, *values, others]))


@declare("dplyr", lacks=(".missing",))
def recode_factor(
    x: object, /, *, _default: object = None, _ordered: bool = False, **named: object
) -> Atomic:
    """`recode` of `x` as a factor that may be `_ordered`, with levels as in `named`, `_default`."""
    recoded = recode(x, _default=_default, **named)
    others = levels(recoded) if is_categorical(recoded) else recoded
    return factor(recoded, unique(c(*named.values(), _default, others)), ordered=_ordered)


@declare("dplyr")
def near(x: object, y: object, tol: float = 2**-26) -> Atomic:
    """Whether each of `x` differs from `y` by less than `tol`."""
    return rabs(assignable(x) - y) < tol


@declare("dplyr")
def between(x: object, left: object, right: object) -> Atomic:
    """Whether each of `x` is at least `left` and at most `right`."""
    return unname((assignable(x) >= left) & (assignable(x) <= right))


@declare("dplyr")
def n_distinct(*values: Any, na_rm: bool = False) -> Integer:
    """The number of different combinations of `values`. Those with NA count unless `na_rm`."""
    columns = [x for each in values for x in (members_of(each) if is_data_frame(each) else [each])]
    codes = combination_codes(columns, size_of(columns[0]))
    if one_flag(na_rm, "na_rm"):
        codes = codes[~np.any([as_column(x).missing() for x in columns], axis=0)]
    return Integer(len(np.unique(codes)))


def _ranks(key: Array, method: str) -> Vector:
    return Vector.of(Cells(pd.Series(key).rank(method=method).to_numpy(), "integer").compact())


@declare("dplyr")
def row_number(x: object = None) -> Vector:
    """The rank of each of `x`, with ties in order; or within a verb, the numbers of the rows."""
    return _ranks(current("row_number").rows if x is None else sort_key(x), "first")


@declare("dplyr")
def min_rank(x: object) -> Vector:
    """The rank of each of `x`. Ties share their lowest: 1, 1, 3."""
    return _ranks(sort_key(x), "min")


@declare("dplyr")
def dense_rank(x: object) -> Vector:
    """The rank of each of `x` among its distinct values: 1, 1, 2."""
    return _ranks(sort_key(x), "dense")


@declare("dplyr")
def percent_rank(x: object) -> Atomic:
    """For each of `x`, the share of the other values that are less."""
    return (min_rank(x) - 1) / (np.count_nonzero(~as_column(x).missing()) - 1)


@declare("dplyr")
def cume_dist(x: object) -> Vector:
    """For each of `x`, the share of the values that are no greater."""
    return Vector(pd.Series(sort_key(x)).rank(method="max", pct=True).to_numpy())


@declare("dplyr")
def cummean(x: object) -> Atomic:
    """The mean of the numbers `x` up to each place."""
    return unname(cumsum(x)) / np.arange(1, size_of(x) + 1)


@declare("dplyr")
def ntile(x: object, n: int) -> Vector:
    """Which of `n` bins each of `x` is in by its rank. The bins are even, the larger ones first."""
    ranks, bins = as_column(row_number(x)).values, one_integer(n, "n", at_least=1)
    size, spare = divmod(np.count_nonzero(~np.isnan(ranks)), bins)
    ends = np.cumsum(size + (np.arange(min(bins, len(ranks))) < spare))
    numbers = np.where(np.isnan(ranks), np.nan, ends.searchsorted(ranks) + 1)
    return Vector.of(Cells(numbers, "integer").compact())


@declare("dplyr")
def nth(x: object, n: int) -> Atomic:
    """The value at place `n` of the vector `x`, or NA. A negative place counts from the end."""
    place = one_integer(n, "n")
    return unname(_at(x, np.array([place - 1 if place >= 0 else size_of(x) + place]), NA))


@declare("dplyr")
def first(x: object) -> Atomic:
    """The first value of the vector `x`, or NA."""
    return nth(x, 1)


@declare("dplyr")
def last(x: object) -> Atomic:
    """The last value of the vector `x`, or NA."""
    return nth(x, -1)


@declare("dplyr")
def lag(x: object, n: int = 1, default: object = NA) -> Atomic:
    """The value `n` places before each of `x`, or else `default`."""
    return _at(x, np.arange(size_of(x)) - one_integer(n, "n", at_least=0), default)


@declare("dplyr")
def lead(x: object, n: int = 1, default: object = NA) -> Atomic:
    """The value `n` places after each of `x`, or else `default`."""
    return _at(x, np.arange(size_of(x)) + one_integer(n, "n", at_least=0), default)


def _named_like(x: object, result: Any) -> Any:
    return set_names(result, names) if (names := names_of(x)) else result


def cast_like(value: object, x: object) -> Any:
    """A value in the type of `x`, which must be able to hold it."""
    cells, own = as_column(x), as_column(value)
    if cells.kind == "factor":
        cast = factor(value, Vector(cells.levels), ordered=cells.ordered)
    elif cells.kind == "integer" and own.kind == "double":
        cast = as_integer(value)
    else:
        return value
    if (as_column(cast).texts() != own.texts()).any():
        raise ValueError(f"{shown(value)} does not fit among these {cells.kind} values")
    return cast


def _at(x: object, positions: Array, default: object) -> Any:
    require_vector(x)
    inside = (positions >= 0) & (positions < size_of(x))
    values = combined([x, cast_like(default, x)], "the result")
    return taken(values, np.where(inside, positions, size_of(x)))
