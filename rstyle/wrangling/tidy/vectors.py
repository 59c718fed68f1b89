"""dplyr's functions of vectors."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.coercion import truths
from rstyle.base.combine import c
from rstyle.base.missing import na_omit
from rstyle.base.sets import unique
from rstyle.declarations import Atomic, declare
from rstyle.runtime.arguments import one_flag, one_integer
from rstyle.values.arrays import Vector
from rstyle.values.cells import Array, Cells
from rstyle.values.convert import (
    assignable,
    flat_cells,
    is_categorical,
    require_vector,
    size_of,
    taken,
)
from rstyle.values.factor import Factor
from rstyle.values.scalars import NA, Integer
from rstyle.wrangling.tidy.evaluation import current, sort_key


@declare("dplyr")
def desc(x: object) -> Vector:
    """Numbers that sort in the reverse of the order of `x`."""
    return Vector(-sort_key(x))


@declare("dplyr", pairs=True)
def case_when(*values: object, _default: object = NA) -> Atomic:
    """At each place, the value after the first condition that is True there, or else `_default`.

    `values` alternate: a condition, its value, the next condition, and so on.
    """
    if not values or len(values) % 2:
        raise TypeError(
            "case_when() takes a condition and a value, then another of each, and so on"
        )
    conditions = [truths(condition, "a condition").values == 1 for condition in values[0::2]]
    return _chosen(conditions, [*values[1::2], _default])


@declare("dplyr")
def if_else(condition: object, true: object, false: object, missing: object = NA) -> Atomic:
    """`true`, `false` or `missing`, by `condition`. Unlike in `ifelse`, factors stay factors."""
    test = truths(condition, "condition").values
    return _chosen([test == 1, test == 0], [true, false, missing])


def _chosen(conditions: list[Array], choices: list[Any]) -> Any:
    """At each place the choice of the first condition that holds, or else the last choice."""
    sizes = [*map(len, conditions), *map(size_of, choices)]
    if len(set(sizes) - {1}) > 1:
        raise ValueError(f"the conditions and values must have one length or one value: {sizes}")
    places, sources, start = np.arange(next((size for size in sizes if size != 1), 1)), [], 0
    # An NA without a type takes that of the others.
    typed = [choice is not NA for choice in choices]
    for choice, has_type in zip(choices, typed, strict=True):
        sources.append(start + places % max(size_of(choice), 1) if has_type else -1)
        start += size_of(choice) * has_type
    parts = [choice for choice, has_type in zip(choices, typed, strict=True) if has_type] or [NA]
    if not all(map(is_categorical, parts)):
        parts = [Vector.of(flat_cells(p).plain()) if is_categorical(p) else p for p in parts]
    positions = np.select(
        [np.broadcast_to(t, places.shape) for t in conditions], sources[:-1], sources[-1]
    )
    return taken(c(*parts), np.broadcast_to(positions, places.shape), keep_names=False)


@declare("dplyr")
def recode(x: object, /, *, _default: object = None, **named: object) -> Atomic:
    """`x` with new values: each of `named` is ``old=new``. `_default` replaces all the others."""
    if is_categorical(x):
        old = flat_cells(x, factor_codes=True).floats()
        labels = recode(Vector(list(x.categories.astype(str))), _default=_default, **named)  # type: ignore[attr-defined]
        if flat_cells(labels).kind != "character":
            return taken(labels, np.nan_to_num(old, nan=0).astype(np.intp) - 1)
        codes, levels = pd.factorize(flat_cells(labels).values)
        new = np.append(codes, -1)[np.nan_to_num(old, nan=0).astype(np.intp) - 1]
        return Factor(pd.Categorical.from_codes(new, levels))
    cells, values = flat_cells(x), list(named.values())
    keeps_others = (cells.kind == "character") == (flat_cells(c(*values)).kind == "character")
    others = _default if _default is not None else x if keeps_others else NA
    return _chosen(
        [cells.missing(), *(cells.texts() == old for old in named)], [NA, *values, others]
    )


@declare("dplyr")
def between(x: object, left: object, right: object) -> Atomic:
    """Whether each of `x` is at least `left` and at most `right`."""
    return (assignable(x) >= left) & (assignable(x) <= right)


@declare("dplyr")
def n_distinct(x: object, *, na_rm: bool = False) -> Integer:
    """The number of different values in `x`, of which NA is one unless `na_rm`."""
    distinct = unique(na_omit(x) if one_flag(na_rm, "na_rm") else x)
    return Integer(len(distinct) if isinstance(distinct, pd.DataFrame) else size_of(distinct))


@declare("dplyr")
def row_number(x: object = None) -> Vector:
    """The rank of each of `x`, with ties in order; or within a verb, the numbers of the rows."""
    key = current("row_number").rows if x is None else sort_key(x)
    return Vector.of(Cells(pd.Series(key).rank(method="first").to_numpy(), "integer").compact())


@declare("dplyr")
def first(x: object) -> Atomic:
    """The first value of the vector `x`, or NA."""
    return _at(x, np.array([0]))


@declare("dplyr")
def last(x: object) -> Atomic:
    """The last value of the vector `x`, or NA."""
    return _at(x, np.array([size_of(x) - 1]))


@declare("dplyr")
def lag(x: object, n: int = 1) -> Atomic:
    """The value `n` places before each of `x`, or NA."""
    return _at(x, np.arange(size_of(x)) - one_integer(n, "n", at_least=0))


@declare("dplyr")
def lead(x: object, n: int = 1) -> Atomic:
    """The value `n` places after each of `x`, or NA."""
    return _at(x, np.arange(size_of(x)) + one_integer(n, "n", at_least=0))


def _at(x: object, positions: Array) -> Any:
    require_vector(x)
    inside = (positions >= 0) & (positions < size_of(x))
    return taken(x, np.where(inside, positions, -1), keep_names=False)
