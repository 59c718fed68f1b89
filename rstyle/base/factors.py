"""Making factors and changing their levels.

A Series gives a categorical Series with the same index, and anything else a `Factor`. Either way
the categories are R's labels as text.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from rstyle.base.kinds import kind_of
from rstyle.base.sequences import rep, seq_len
from rstyle.base.sets import matches
from rstyle.declarations import Alike, declare
from rstyle.formatting.undefined import is_undefined
from rstyle.runtime.arguments import did_you_mean, one_flag, one_integer, shown
from rstyle.runtime.docstrings import shares_arguments
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.arrays import Vector
from rstyle.values.cells import Cells, recoded
from rstyle.values.columns import as_column
from rstyle.values.convert import (
    column_of,
    flat_cells,
    is_categorical,
    is_data_frame,
    taken,
    text_vector,
)
from rstyle.values.factor import Factor
from rstyle.values.labels import labels_of, numbered_labels
from rstyle.values.lists import List, plain_list
from rstyle.values.results import factor_like
from rstyle.values.scalars import NA, Integer
from rstyle.values.times import on_the_clock, zone_of

Categorical: TypeAlias = "pd.Series | Factor"

# The types of values and of levels for which TRUE matches 1. R matches doubles as text.
_MATCHED_AS_NUMBERS = {("logical", "integer"), ("logical", "double"), ("integer", "logical")}


@declare("base")
def factor(
    x: object = (),
    levels: object = ...,
    labels: object = None,
    exclude: object = NA,
    ordered: bool | None = None,
) -> Categorical:
    """Encode a vector as a factor.

    Args:
        x: The values.
        levels: The values that count, in order; others become NA. By default, those that occur.
        labels: A name for each level, or one name to number. Equal names merge their levels.
        exclude: Values to leave out of the levels.
        ordered: Whether the levels are in order; by default, if they are in `x`.

    Examples:
        >>> factor(c(1, 0, 1), levels=c(0, 1), labels=c("no", "yes"))
        [1] yes no  yes
        Levels: no yes
    """
    column = _encoded(x)
    if levels is not ...:
        if (kind_of(x), kind_of(levels)) in _MATCHED_AS_NUMBERS:
            column = factor_column(taken(levels, matches(x, levels)))
        wanted = _labels_for(column, levels, "levels")
    else:
        wanted = used_levels(column) if is_categorical(x) else list(column.levels)
    if exclude is not NA:
        if column.missing().any() and not flat_cells(exclude).missing().any():
            differs_from_r("R makes NA a level here; rstyle's factors have no such level")
        excluded = set(_labels_for(column, exclude, "exclude"))
        wanted = [level for level in wanted if level not in excluded]
    if len(set(wanted)) < len(wanted):
        raise ValueError(f"levels cannot repeat, as they do in {shown(wanted)}")
    column = with_levels(column, wanted)
    if labels is not None:
        column = _renamed(column, _level_names(labels, len(wanted)))
    if ordered is not None:
        column = replace(column, ordered=one_flag(ordered, "ordered"))
    return factor_like(x, column)


@declare("base")
def as_factor(x: object) -> Categorical:
    """`x` as a factor. Unlike `factor`, it keeps the unused levels of one that already is.

    Examples:
        >>> as_factor(c(1, -1, 1))
        [1] 1  -1 1
        Levels: -1 1
    """
    return factor_like(x, _encoded(x))


@declare("base")
@shares_arguments(factor)
def ordered(x: object = (), levels: object = ..., labels: object = None) -> Categorical:
    """An ordered factor; see `factor`.

    Examples:
        >>> ordered(c("low", "high"), levels=c("low", "high"))
        [1] low  high
        Levels: low < high
    """
    return factor(x, levels, labels, ordered=True)


@declare("base")
def as_ordered(x: object) -> Categorical:
    """`x` as an ordered factor. One that already is keeps its unused levels.

    Examples:
        >>> as_ordered(c(2, 1))
        [1] 2 1
        Levels: 1 < 2
    """
    return as_factor(x) if is_categorical(x) and column_of(x).ordered else ordered(x)


@declare("base")
def levels(x: object) -> Vector | None:
    """The labels of the levels of the factor `x`, or None for anything else.

    Examples:
        >>> levels(factor(c("b", "a")))
        [1] "a" "b"
    """
    return text_vector(as_column(x).levels) if is_categorical(x) else None


@declare("base")
def nlevels(x: object) -> int:
    """The number of levels of the factor `x`, or 0 for anything else.

    Examples:
        >>> nlevels(factor(c("b", "a")))
        2
    """
    return Integer(len(as_column(x).levels) if is_categorical(x) else 0)


@declare("base", "levels<-")
def set_levels(x: object, value: object) -> Categorical:
    """A copy of the factor `x` with the names in `value` for its levels: R's `levels(x) <- value`.

    Equal names merge their levels, and further names add levels. A dict gives the old levels that
    make up each new one.

    Examples:
        >>> set_levels(factor(c("a", "b", "c")), c("low", "low", "high"))
        [1] low  low  high
        Levels: low high
    """
    column = _required_factor(x)
    if isinstance(value := plain_list(value), Mapping):
        new_name = {old: str(new) for new, group in value.items() for old in labels_of(group) or ()}
        merged = _renamed(column, [new_name.get(level) for level in column.levels])
        return factor_like(x, with_levels(merged, [str(new) for new in value]))
    names = labels_of(value, name="value") or ()
    if len(names) < len(column.levels):
        raise ValueError(f"value must name all {len(column.levels)} levels, not {len(names)}")
    return factor_like(x, _renamed(column, names))


@declare("base")
def gl(
    n: int, k: int, length: int | None = None, labels: object = None, ordered: bool = False
) -> Categorical:
    """A factor in which each level comes `k` times in turn.

    Args:
        n: The number of levels.
        k: How often each comes before the next.
        length: The number of values; by default one round of the levels.
        labels: The levels' labels; by default their numbers.
        ordered: Whether the factor is ordered.

    Examples:
        >>> gl(2, 2, 5, labels=c("a", "b"))
        [1] a a b b a
        Levels: a b
    """
    numbers = seq_len(one_integer(n, "n", at_least=1))
    codes = rep(numbers, each=one_integer(k, "k", at_least=1))
    values = codes if length is None else rep(codes, length_out=length)
    return factor(values, numbers, labels, ordered=one_flag(ordered, "ordered"))


@declare("base")
def droplevels(x: Any) -> Alike:
    """The factor `x`, or each factor of a data frame, without the levels that do not occur.

    Examples:
        >>> droplevels(factor("a", levels=c("a", "b")))
        [1] a
        Levels: a
    """
    if not isinstance(x, pd.DataFrame):
        column = _required_factor(x)
        return factor_like(x, with_levels(column, used_levels(column)))
    frame = x.copy()
    for position, (_, values) in enumerate(x.items()):
        if is_categorical(values):
            frame.isetitem(position, values.array.remove_unused_categories())
    return frame


@declare("stats")
def relevel(x: object, ref: object) -> Categorical:
    """The factor `x` with the level `ref`, a label or a position, moved to the front.

    Examples:
        >>> relevel(factor(c("no", "yes")), "yes")
        [1] no  yes
        Levels: yes no
    """
    column = _required_factor(x)
    if column.ordered:
        raise TypeError("relevel() is only for factors without an order; see factor(levels=)")
    if flat_cells(ref, "ref").kind == "character":
        (first,) = labels_of(ref, 1, "ref") or ()
    else:
        first = column.levels[one_integer(ref, "ref", at_least=1, at_most=len(column.levels)) - 1]
    if first not in column.levels:
        raise ValueError(f"ref must be a level, not {first!r}{did_you_mean(first, column.levels)}")
    return factor_like(x, with_levels(column, list(dict.fromkeys([first, *column.levels]))))


def factor_column(x: object, name: str = "x") -> Cells:
    """R's `as.factor`, as `Cells`."""
    if is_categorical(x):
        return column_of(x, name)
    if isinstance(x, List) and len(x):
        raise TypeError(f"{name} must be a vector, not a list; see unlist()")
    column = as_column(on_the_clock(x) if zone_of(x) else x, name, text_as_factor=True)
    encoded = column.as_factor()
    if column.kind != "double" or not (undefined := is_undefined(column.values)).any():
        return encoded
    codes = np.where(undefined, len(encoded.levels), encoded.values)  # NaN is a level; NA is not.
    return Cells(codes, "factor", (*encoded.levels, "NaN"), False, (*encoded.categories, "NaN"))


def _encoded(x: object) -> Cells:
    column = factor_column(x)
    if is_data_frame(x):
        differs_from_r("R makes no factor of a data frame, even of one column")
    return column


def used_levels(column: Cells) -> list[str]:
    """The levels of a factor that occur in it."""
    counts = column.level_counts()
    return [level for level, count in zip(column.levels, counts.tolist(), strict=True) if count]


def with_levels(column: Cells, wanted: Sequence[str]) -> Cells:
    """The same values among other levels. Those that are not among them become NA."""
    if tuple(wanted) == column.levels:
        return column
    position = {level: code for code, level in enumerate(wanted)}
    return _with_levels(column, [position.get(level, -1) for level in column.levels], wanted)


def _renamed(column: Cells, names: Sequence[str | None]) -> Cells:
    codes, distinct = pd.factorize(np.array(names, dtype=object))
    return _with_levels(column, codes.tolist(), distinct.tolist())


def _with_levels(column: Cells, new_codes: list[int], labels: Sequence[str]) -> Cells:
    codes = recoded(column.values, new_codes)
    return Cells(codes, "factor", tuple(labels), column.ordered, tuple(labels))


def _labels_for(column: Cells, values: object, name: str) -> list[str]:
    """`values` as labels. A number takes that of the level that it equals: 1e+05 or 100000."""
    given = factor_column(values, name)
    known = dict(zip(column.categories, column.levels, strict=True))
    labels = [
        label if isinstance(value, bool) else known.get(value, label)  # In Python True equals 1.
        for value, label in zip(given.categories, given.levels, strict=True)
    ]
    return [str(labels[code]) for code in given.values.tolist() if code >= 0]


def _level_names(labels: object, count: int) -> Sequence[str | None]:
    names = labels_of(labels, name="labels") or ()
    if len(names) == count:
        return names
    if len(names) != 1:
        raise ValueError(
            f"labels must have 1 or {count} values, one for each level, not {len(names)}"
        )
    return numbered_labels(count, "NA" if names[0] is None else names[0]) or names


def _required_factor(x: object) -> Cells:
    if not is_categorical(x):
        raise TypeError(f"x must be a factor, not {shown(x)}; see factor()")
    return column_of(x)
