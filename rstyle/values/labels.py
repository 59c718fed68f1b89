"""Names along one axis: a tuple of text, with None for NA, or None where there are no names."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from rstyle.values.cells import LARGEST_R_INTEGER, Array, has_gaps, label_of
from rstyle.values.columns import as_column

Labels: TypeAlias = tuple[Any, ...] | None

_ROW_NUMBER = re.compile("[1-9][0-9]{0,8}")

# A frame in R may have "1", "2" and so on as text for row names, which dplyr then keeps. Here they
# are numbers of this type, which follows the rows until they are numbered afresh.
NUMBERS_AS_TEXT = np.int32


def labels_of(names: object, length: int | None = None, name: str = "names") -> Labels:
    """Any vector as labels, of which there must be `length` if that is given."""
    if names is None:
        return None
    if isinstance(names, pd.Index):
        labels = index_labels(names)
    elif isinstance(names, tuple | list) and all(type(label) is str for label in names):
        labels = tuple(names)
    else:
        labels = tuple(as_column(names, name).texts().tolist())
    if length is not None and len(labels) != length:
        raise ValueError(f"{name} must have {length} values, not {len(labels)}")
    return labels


def index_labels(index: pd.Index) -> tuple[Any, ...]:
    """A pandas index as text. The parts of a multi-level label are joined by dots."""
    if isinstance(index, pd.MultiIndex):
        return tuple(".".join(map(label_of, parts)) for parts in index)
    if index.hasnans:
        return tuple(as_column(index).texts().tolist())
    if index.inferred_type == "string":
        return tuple(index.to_numpy(dtype=object).tolist())
    return tuple(map(str if index.dtype.kind in "iu" else label_of, index.tolist()))


def taken_labels(labels: Labels, positions: Array | slice) -> Labels:
    """The labels at positions from 0, and NA for position -1."""
    if labels is None:
        return None
    if isinstance(positions, slice):
        return labels[positions]
    if has_gaps(positions):
        labels = (*labels, None)
    return tuple(map(labels.__getitem__, positions.tolist()))


def numbered_labels(length: int, prefix: str = "") -> tuple[str, ...]:
    """The labels 1 to `length`, each after `prefix`."""
    return tuple(f"{prefix}{number}" for number in range(1, length + 1))


def numbered_index(length: int) -> pd.RangeIndex:
    """R's automatic row names, 1 to `length`."""
    return pd.RangeIndex(1, length + 1)


def index_of(labels: Labels, length: int) -> pd.Index:
    """Labels as a pandas index. Row numbers turn back into the integers that frames have."""
    if labels is None:
        return numbered_index(length)
    if all(label and _ROW_NUMBER.fullmatch(label) for label in labels):
        return pd.Index(np.array(labels, dtype=np.int64))
    return pd.Index(labels)


def held_as_text(index: pd.Index) -> pd.Index:
    """A frame's index, where R holds its row names as text even if they spell numbers."""
    fits = index.dtype == np.int64 and 0 < index.min() <= index.max() <= LARGEST_R_INTEGER
    return index.astype(NUMBERS_AS_TEXT) if fits else index


def is_automatic(index: pd.Index) -> bool:
    """Whether an index only counts the rows, from 1 as R does or from 0 as pandas does."""
    return isinstance(index, pd.RangeIndex) and index.step == 1 and index.start in (0, 1)


def unique_labels(labels: Sequence[str], separator: str = ".") -> list[str]:
    """R's `make.unique`: repeats of "a" become "a.1", "a.2", skipping names that are taken."""
    taken = set(labels)
    if len(taken) == len(labels):
        return list(labels)
    uses: dict[str, int] = {}
    result = []
    for label in labels:
        unique, number = label, uses.get(label, 0)
        if number:
            stem = "NA" if label is None else label
            while (unique := f"{stem}{separator}{number}") in taken:
                number += 1
            taken.add(unique)
        uses[label] = number + 1
        result.append(unique)
    return result


def lengthened_labels(labels: Labels, length: int, added: tuple[str, ...]) -> Labels:
    """The names of `length` items and of the `added` ones, among which "" is no name."""
    if labels is None and not any(added):
        return None
    return (*(labels or ("",) * length), *added)


def distinct_names(names: Sequence[str]) -> list[str]:
    """The tidyverse's way to mend names: one that is blank or repeats gets its position, a...2."""
    counts = Counter(names)
    return [
        name if name and counts[name] == 1 else f"{name}...{at}" for at, name in enumerate(names, 1)
    ]
