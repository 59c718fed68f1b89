"""Joining vectors end to end."""

from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.shape import value_count
from rstyle.declarations import declare
from rstyle.runtime.arguments import one_integer
from rstyle.values.arrays import Vector
from rstyle.values.cells import Cells, concatenated, recoded
from rstyle.values.convert import (
    column_of,
    flat_cells,
    holds_vectors,
    is_categorical,
    is_data_frame,
    is_dated,
    is_scalar,
    names_of,
    taken,
)
from rstyle.values.factor import Factor
from rstyle.values.labels import Labels, numbered_labels

Tagged = list[tuple[str, Any]]


@declare("base")
def c(*values: object, **named: object) -> Vector:
    """Combine values and vectors into one vector, of the widest of their types.

    Keywords give names. None is a missing value; R's `NULL` is the empty vector `c()`. Factors
    combine into a `Factor`, and dates into a DatetimeIndex.

    Examples:
        >>> c(1, 2.5, c(NA, 4))
        [1] 1.0 2.5  NA 4.0
        >>> c(a=1, b="x")
          a   b
        "1" "x"
    """
    if values and not named and set(map(type, values)) in ({int}, {float}, {int, float}):
        numbers = np.array(values)
        if numbers.dtype.kind in "if":
            return Vector.of(Cells(numbers, "double"))
    result: Vector = joined([*(("", value) for value in values), *named.items()])
    return result


@declare("base")
def unlist(x: object, use_names: bool = True) -> Vector:
    """Flatten a list, a dict or a data frame into a vector.

    Examples:
        >>> unlist(dict(a=1, b=c(2, 3)))
         a b1 b2
         1  2  3
    """
    result: Vector = joined([("", x)], use_names=use_names)
    return result


@declare("base")
def append(x: object, values: object, after: object = None) -> Any:
    """Insert `values` after position `after` of `x`; by default at the end.

    Examples:
        >>> append(c(1, 2, 3), 9, after=1)
        [1] 1 9 2 3
    """
    size = value_count(x)
    at = size if after is None else min(size, one_integer(after, "after", at_least=0))
    if isinstance(x, list):
        return [*x[:at], *(values if isinstance(values, list) else [values]), *x[at:]]
    return c(taken(x, np.arange(at)), values, taken(x, np.arange(at, size)))


def joined(items: Tagged, *, use_names: bool = True) -> Any:
    """R's `c` of values that each have a tag, which may be ""."""
    leaves = list(_leaves(items))
    parts = [part for _, part in leaves if not (isinstance(part, Vector) and not part.size)]
    if parts and all(is_dated(part) or isinstance(part, date) for part in parts):
        first, *rest = (pd.Index([part] if is_scalar(part) else part) for part in parts)
        return first.append(rest)
    names = _joined_names(leaves) if use_names else None
    if parts and all(map(is_categorical, parts)):
        return Factor.of(joined_factors([column_of(part) for part in parts]), names)
    cells = [flat_cells(part, "an argument of c()", factor_codes=True) for _, part in leaves]
    return Vector.of(concatenated(cells), (names,))


def joined_factors(factors: list[Cells]) -> Cells:
    """Factors end to end, with each one's new levels after those before it."""
    levels = pd.Index(dict.fromkeys(level for f in factors for level in f.levels), dtype=object)
    codes = [recoded(f.values, levels.get_indexer(f.levels)) for f in factors]
    is_ordered = all(f.ordered and f.levels == factors[0].levels for f in factors)
    return Cells(np.concatenate(codes), "factor", tuple(levels), is_ordered, tuple(levels))


def _leaves(items: Tagged) -> Iterator[tuple[str, Any]]:
    for tag, item in items:
        if isinstance(item, Mapping) or is_data_frame(item):
            yield from _leaves([(_dotted(tag, str(key)), part) for key, part in item.items()])
        elif holds_vectors(item):
            yield tag, joined(list(zip(names_of(item) or [""] * len(item), item, strict=True)))
        else:
            yield tag, item


def _joined_names(leaves: Tagged) -> Labels:
    own = [names_of(part) for _, part in leaves]
    if not any(own) and not any(tag for tag, _ in leaves):
        return None
    names: list[str] = []
    for (tag, part), labels in zip(leaves, own, strict=True):
        size = value_count(part)
        if not tag:
            names += labels or ("",) * size
            continue
        defaults = numbered_labels(size, tag) if size > 1 else (tag,) * size
        pairs = zip(labels or ("",) * size, defaults, strict=True)
        names += [_dotted(tag, label) if label else default for label, default in pairs]
    return tuple(names)


def _dotted(tag: str, name: str) -> str:
    return f"{tag}.{name}" if tag else name
