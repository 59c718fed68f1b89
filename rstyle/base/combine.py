"""Joining vectors end to end."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import repeat
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.tags import Tagged, tagged_arguments
from rstyle.declarations import Atomic, Simplified, declare
from rstyle.runtime.arguments import one_integer
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.arrays import Null, Vector
from rstyle.values.cells import Cells, concatenated, recoded
from rstyle.values.convert import (
    column_of,
    flat_cells,
    has_members,
    is_categorical,
    is_data,
    is_data_frame,
    is_null,
    members_of,
    names_of,
    plain_members,
    size_of,
    taken,
)
from rstyle.values.factor import Factor
from rstyle.values.labels import Labels, numbered_labels
from rstyle.values.lists import List, list_of, stored
from rstyle.values.scalars import joined_scalars
from rstyle.values.times import is_moment, is_time, numbers_beside, times_like


@declare("base", lacks=("recursive",))
def c(*values: object, use_names: bool = True, **named: object) -> Vector | Factor | List:
    """Combine `values` and vectors into one vector, of the widest of their types.

    Those that are `named` by a keyword keep that name. None is R's `NULL`, which adds nothing, and
    `c()` is a NULL that can grow. Factors combine into a `Factor`, dates into a DatetimeIndex, and
    lists into a `List`. Without `use_names`, the result has no names.

    Examples:
        >>> c(1, 2.5, c(NA, 4))
        [1] 1.0 2.5  NA 4.0
        >>> c(a=1, b="x")
          a   b
        "1" "x"
    """
    if not named and (cells := unnamed_scalars(values)):
        return Vector.of(cells)
    tagged = tagged_arguments(values, named)
    if all(is_null(value) for _, value in tagged):
        return Null()
    # Only a first NULL counts: R chooses the method by it, so a factor after it is its codes.
    tagged[1:] = [pair for pair in tagged[1:] if not is_null(pair[1])]
    if own := getattr(type(tagged[0][1]), "r_combined", None):  # As a corpus has.
        return own(*(value for _, value in tagged))  # type: ignore[no-any-return]
    if is_time(tagged[0][1]):
        return _joined_times([value for _, value in tagged])  # type: ignore[no-any-return]
    if is_categorical(tagged[0][1]) or all(is_data(value) for _, value in tagged):
        if not use_names and is_categorical(tagged[0][1]):
            differs_from_r("after a factor, R takes use.names for one more value")
        if any(isinstance(value, List) and value.names == () for _, value in tagged):
            differs_from_r("R gives a factor blank names beside an empty list that has names")
        vector: Vector | Factor = joined(tagged, use_names=use_names)
        return vector
    members = joined_lists(tagged)
    return members if use_names else List.of(members)


@declare("base")
def unlist(x: object, recursive: bool = True, use_names: bool = True) -> Atomic:
    """Flatten the list, dict or data frame `x` into a vector; unless `recursive`, by one level.

    With `use_names`, the values are named after the members that they come from.

    Examples:
        >>> unlist(dict(a=1, b=c(2, 3)))
         a b1 b2
         1  2  3
    """
    if is_data(x) and not isinstance(x, list | tuple):
        return Null() if x is None else stored(x)
    members = members_of(x)
    values = members.values()
    if (
        members.names is None
        and (parts := vector_cells(values))
        and all(x.dimnames[0] is None for x in values)
    ):
        return Vector.of(concatenated(parts))
    items = members.items() if use_names else [("", member) for member in members]
    if not (recursive or all(map(is_data, members))):
        return joined_lists(items)
    flat = joined(items, use_names=use_names)
    if is_categorical(flat):  # Only c() keeps an order among factors.
        return Factor.of(replace(column_of(flat), ordered=False), flat.names)
    if use_names and type(flat) is Vector and flat.names is None and _has_names(members):
        flat.dimnames = (("",) * len(flat) or None,)  # Names stay, even if all are blank.
    return flat


@declare("base")
def append(x: object, values: object, after: object = None) -> Simplified:
    """Insert `values` after position `after` of `x`; by default at the end.

    Examples:
        >>> append(c(1, 2, 3), 9, after=1)
        [1] 1 9 2 3
    """
    size = size_of(x)
    at = size if after is None else min(size, one_integer(after, "after", at_least=0))
    x = list_of(x) if isinstance(x, list) or is_data_frame(x) else x
    return c(taken(x, np.arange(at)), values, taken(x, np.arange(at, size)))


def unnamed_scalars(values: Sequence[Any]) -> Cells | None:
    """Single values without names as cells, far faster than `joined`. Otherwise None."""
    cells = joined_scalars(values)
    has_names = cells and any(map(getattr, values, repeat("names"), repeat(None)))
    return None if has_names else cells or None


def vector_cells(values: Sequence[Any]) -> list[Cells] | None:
    """The cells of each value, if all are plain vectors, which spares asking what else each is."""
    return [x.cells for x in values] if set(map(type, values)) == {Vector} else None


def joined(items: Tagged, *, use_names: bool = True) -> Any:
    """One vector of values that each have a tag, which may be "". Lists are flattened."""
    leaves = list(_leaves(items))
    parts = [part for _, part in leaves if not is_null(part)]
    if not parts:
        return Null()
    names = _joined_names(leaves) if use_names else None
    if all(is_categorical(leaf) for _, leaf in leaves):
        return Factor.of(joined_factors([column_of(part) for part in parts]), names)
    cells = joined_scalars(parts) or concatenated(
        [flat_cells(part, "an argument of c()", factor_codes=True) for part in parts]
    )
    return Vector.of(cells, (names,))


def _joined_times(parts: list[Any]) -> Any:
    """Dates, moments or spans end to end. Any other part is read as the first is."""
    leader = next(filter(is_moment, parts), parts[0])
    return times_like(leader, np.concatenate([numbers_beside(leader, part) for part in parts]))


def joined_lists(items: Tagged) -> List:
    """One list of the members of values that each have a tag."""
    lists = [(tag, plain_members(value)) for tag, value in items]
    return List.of((item for _, members in lists for item in members), _joined_names(lists))


def joined_factors(factors: list[Cells]) -> Cells:
    """Factors end to end, with each one's new levels after those before it."""
    levels = pd.Index(dict.fromkeys(level for f in factors for level in f.levels), dtype=object)
    codes = [recoded(f.values, levels.get_indexer(f.levels)) for f in factors]
    is_ordered = all(f.ordered and f.levels == factors[0].levels for f in factors)
    return Cells(np.concatenate(codes), "factor", tuple(levels), is_ordered, tuple(levels))


def _has_names(members: List) -> bool:
    inner = (list_of(member) for member in members if has_members(member))
    return bool(members.names) or any(map(_has_names, inner))


def _leaves(items: Tagged) -> Iterator[tuple[str, Any]]:
    for tag, item in items:
        if not has_members(item):
            yield tag, item
        elif members := list_of(item).items():
            yield tag, joined(members)


def _joined_names(leaves: Tagged) -> Labels:
    own = [names_of(part) for _, part in leaves]
    is_untagged = all(tag == "" for tag, _ in leaves)
    # Even an empty part that has names gives the others blank ones.
    if (is_untagged and own.count(None) == len(own)) or not any(
        size_of(part) for _, part in leaves
    ):
        return None
    names: list[Any] = []
    for (tag, part), labels in zip(leaves, own, strict=True):
        size = size_of(part)
        if tag is None and size == 1 and not any(labels or ()):
            names.append(None)
            continue
        tag = "NA" if tag is None else tag
        if not tag:
            names += labels or ("",) * size
            continue
        defaults = numbered_labels(size, tag) if size > 1 else (tag,) * size
        pairs = zip(labels or ("",) * size, defaults, strict=True)
        names += [default if label == "" else _dotted(tag, label) for label, default in pairs]
    return tuple(names)


def _dotted(tag: str, name: str | None) -> str:
    return f"{tag}.{'NA' if name is None else name}"
