"""One of R's subscripts as positions from 0."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from rstyle.runtime.arguments import did_you_mean, one_integer
from rstyle.runtime.limits import VECTOR_LENGTH
from rstyle.values.cells import Array
from rstyle.values.convert import flat_cells
from rstyle.values.labels import Labels
from rstyle.values.recycling import recycled

ALL = slice(None)

_FEW_NAMES = 8
_MOST_NAMES_TO_SUGGEST_FROM = 5000


class Axis(NamedTuple):
    """What a subscript selects from.

    Attributes:
        length: How many items there are.
        noun: What to call one in an error.
        labels: Gives their names, which are read only if the subscript holds names.
    """

    length: int
    noun: str
    labels: Callable[[], Labels]


class Selection(NamedTuple):
    """Positions from 0, and a name for each position that an assignment adds at the end."""

    positions: Array
    added: tuple[str, ...] = ()


def is_all(subscript: object) -> bool:
    """Whether the subscript is a bare colon, which stands for R's empty one."""
    return isinstance(subscript, slice) and subscript == ALL


def is_single(subscript: object) -> bool:
    """Whether a subscript that selects one item asks for just that, by position or by name.

    A mask, a range, an exclusion or a list gives a vector, however many items it selects.
    """
    if type(subscript) is int:
        return subscript > 0
    if isinstance(subscript, slice | range | list):
        return False
    cells = flat_cells(subscript)
    return cells.kind == "character" or (cells.kind != "logical" and bool(cells.values[0] > 0))


def one_cell(key: Any, shape: tuple[int, ...]) -> tuple[Any, ...] | None:
    """The index from 0 of the cell that plain positions name, which is what loops ask for."""
    if type(key) is int:
        return (key - 1,) if len(shape) == 1 and 0 < key <= shape[0] else None
    if type(key) is tuple and len(key) == len(shape) == 2:
        row, column = key
        if type(row) is type(column) is int and 0 < row <= shape[0] and 0 < column <= shape[1]:
            return row - 1, column - 1
    return None


def split_key(key: Any, dimensions: int, what: str) -> tuple[Any, ...]:
    """One subscript for each dimension. A final comma, as in `d.rloc[1, ]`, leaves out the last."""
    if len(key) not in (dimensions, dimensions - 1) or dimensions == 1:
        plural = "" if dimensions == 1 else "s"
        raise IndexError(
            f"incorrect number of dimensions: {what} takes {dimensions} subscript{plural}, with "
            "a colon for each that R leaves empty; several positions go in c(...)"
        )
    return (*key, ALL)[:dimensions]


def select(subscript: object, axis: Axis, *, growing: bool = False) -> Selection:
    """Resolve positions, negative positions, a mask, names or a range with both its ends.

    With `growing`, for an assignment, new names and the positions just past the end add items.
    """
    if type(subscript) is int and 0 < subscript <= axis.length:
        return Selection(np.array([subscript - 1]))
    if is_all(subscript):
        return Selection(np.arange(axis.length))
    if subscript is None:
        return Selection(np.arange(0))
    if isinstance(subscript, slice):
        return _numbered(_range(subscript, axis, growing), axis, growing)
    # As in R, a factor selects by its codes: c("red", "blue").rloc[classes].
    cells = flat_cells(subscript, "a subscript", factor_codes=True).compact()
    if cells.kind == "character":
        return _named(cells.values.tolist(), axis, growing)
    if cells.kind == "logical":
        return Selection(_masked(cells.values, axis))
    return _numbered(cells.values, axis, growing)


def positions_of(subscript: object, axis: Axis) -> Array:
    """`select` for reading."""
    return select(subscript, axis).positions


def _range(bounds: slice, axis: Axis, growing: bool) -> Array:
    if bounds.stop is None and bounds.start == axis.length + 1:
        return np.arange(0)
    first = 1 if bounds.start is None else one_integer(bounds.start, "the start of a range")
    last = axis.length if bounds.stop is None else one_integer(bounds.stop, "the end of a range")
    if (highest := max(first, last)) > axis.length and not (growing and bounds.stop is not None):
        raise _past_end(highest, axis)
    VECTOR_LENGTH.check(abs(last - first), "the range")
    direction = 1 if first <= last else -1
    step = direction if bounds.step is None else one_integer(bounds.step, "the step of a range")
    if step * direction <= 0 and first != last:
        raise IndexError(f"a step of {step} does not lead from {first} to {last}")
    return np.arange(first, last + direction, step or 1)


def _masked(mask: Array, axis: Axis) -> Array:
    if mask.dtype != bool:
        raise ValueError(
            f"the mask is NA for {axis.noun} {np.isnan(mask).argmax() + 1}; "
            "use which(mask) to select where it is True"
        )
    if len(mask) > axis.length:
        raise IndexError(f"the mask has {len(mask)} values, for only {axis.length} {axis.noun}s")
    return np.flatnonzero(recycled(mask, axis.length) if len(mask) else mask)


def _numbered(numbers: Array, axis: Axis, growing: bool) -> Selection:
    if numbers.dtype.kind == "f":
        if not np.isfinite(numbers).all():
            raise ValueError("a position is NA or infinite; use which() or na_omit() first")
        numbers = np.clip(numbers, -(2**62), 2**62).astype(np.int64)
    if not len(numbers):
        return Selection(numbers)
    lowest, highest = numbers.min(), numbers.max()
    if highest < 0:
        kept = np.ones(axis.length + 1, dtype=bool)
        kept[-numbers if -lowest <= axis.length else -numbers[numbers >= -axis.length]] = False
        return Selection(np.flatnonzero(kept[1:]))
    if lowest <= 0:
        if (numbers == 0).any():
            raise IndexError("position 0 does not exist: .rloc counts from 1, as R does")
        raise IndexError("cannot mix positive and negative positions; negative means 'without'")
    if highest <= axis.length:
        return Selection(numbers - 1)
    if not growing:
        raise _past_end(highest, axis)
    VECTOR_LENGTH.check(highest, f"an assignment to {axis.noun} {highest}")
    return Selection(numbers - 1, ("",) * (highest - axis.length))


def _past_end(position: int, axis: Axis) -> IndexError:
    return IndexError(f"{axis.noun} {position} is past the end: there are {axis.length}")


def _named(names: list[Any], axis: Axis, growing: bool) -> Selection:
    labels = axis.labels() or ()
    if len(names) <= _FEW_NAMES and all(name in labels for name in names):
        return Selection(np.array([labels.index(name) for name in names], dtype=np.intp))
    # The first of repeated labels wins.
    known = dict(zip(reversed(labels), reversed(range(len(labels))), strict=True))
    added = tuple(name for name in dict.fromkeys(names) if name not in known)
    if added and not growing:
        candidates = filter(None, labels[:_MOST_NAMES_TO_SUGGEST_FROM])
        hint = did_you_mean(str(added[0]), candidates) if labels else f"; no {axis.noun} has one"
        raise IndexError(f"no {axis.noun} has the name {added[0]!r}{hint}")
    known.update(zip(added, range(axis.length, axis.length + len(added)), strict=True))
    return Selection(np.array([known[name] for name in names], dtype=np.intp), added)


def cell_positions(subscript: Any, axes: list[Axis]) -> Array | None:
    """The flat positions of R's `m[cbind(rows, columns)]`, or None for any other subscript."""
    shape: tuple[int, ...] = getattr(subscript, "shape", ())
    if len(shape) != 2 or shape[1] != len(axes) or len(axes) == 1:
        return None
    cells = flat_cells(subscript, "a subscript")
    if cells.kind == "logical":
        return None
    if cells.kind != "character" and (cells.values < 0).any():
        raise IndexError("a matrix of positions cannot hold negative ones")
    columns = cells.values.reshape(shape, order="F").T
    index = tuple(positions_of(column, axis) for column, axis in zip(columns, axes, strict=True))
    return np.asarray(np.ravel_multi_index(index, [axis.length for axis in axes], order="F"))
