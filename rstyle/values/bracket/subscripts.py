"""One of R's subscripts as positions from 0."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from rstyle.language.source import lacks_final_comma
from rstyle.runtime.arguments import did_you_mean, one_integer
from rstyle.runtime.limits import VECTOR_LENGTH
from rstyle.runtime.warnings import warn
from rstyle.values.cells import Array, has_gaps
from rstyle.values.convert import flat_cells, is_data_frame, is_list
from rstyle.values.labels import Labels
from rstyle.values.recycling import recycled
from rstyle.values.scalars import Integer, Position, Whole

ALL = slice(None)

NA_IN_ASSIGNMENT = "NAs are not allowed in subscripted assignments; use which(mask)"

# What to do about a position past the end, or an unknown name.
Absent: TypeAlias = Literal["give NA", "raise", "add"]

_MIXED_SIGNS = "cannot mix negative positions, which mean 'without', with positive ones or NA"
_INTS = (int, Integer, Whole, Position)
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
    """Positions from 0, with -1 for NA, and a name for each that an assignment adds at the end."""

    positions: Array
    added: tuple[str, ...] = ()

    def known(self, value_count: int) -> Array:
        """The positions for an assignment, which passes over NA if it has only one value."""
        if not has_gaps(self.positions):
            return self.positions
        if value_count != 1:
            raise ValueError(NA_IN_ASSIGNMENT)
        return self.positions[self.positions >= 0]


def is_all(subscript: object) -> bool:
    """Whether the subscript is a bare colon, which stands for R's empty one."""
    return isinstance(subscript, slice) and subscript == ALL


def is_single(subscript: Any) -> bool:
    """Whether a subscript that selects one item asks for just that, by position or by name.

    A mask, a range, an exclusion or a list gives a vector, however many items it selects.
    """
    if type(subscript) in _INTS:
        return bool(subscript.real > 0)
    if isinstance(subscript, slice | range | list):
        return False
    cells = flat_cells(subscript)
    return (
        len(cells) == 1
        and cells.kind != "logical"
        and (cells.kind == "character" or not cells.values[0] <= 0)
    )


def one_cell(key: Any, shape: tuple[int, ...]) -> tuple[Any, ...] | None:
    """The index from 0 of the cell that plain positions name, which is what loops ask for."""
    # `real` is the plain int, whose operators are quicker than R's.
    if type(key) in _INTS:
        return (key.real - 1,) if len(shape) == 1 and 0 < key.real <= shape[0] else None
    if type(key) is tuple and len(key) == len(shape) == 2:
        row, column = key
        if type(row) in _INTS and type(column) in _INTS:
            row, column = row.real, column.real
            if 0 < row <= shape[0] and 0 < column <= shape[1]:
                return row - 1, column - 1
    return None


def split_key(key: Any, dimensions: int, what: str) -> tuple[Any, ...]:
    """One subscript for each dimension. A final comma, as in `d.rloc[1, ]`, leaves out the last."""
    # After two or more subscripts, Python passes the same key with that comma and without it.
    is_short = len(key) == dimensions - 1 > 1 and lacks_final_comma(len(key))
    if len(key) not in (dimensions, dimensions - 1) or dimensions == 1 or is_short:
        plural = "" if dimensions == 1 else "s"
        raise IndexError(
            f"incorrect number of dimensions: {what} takes {dimensions} subscript{plural}, with "
            "a colon for each that R leaves empty; several positions go in c(...)"
        )
    return (*key, ALL)[:dimensions]


def only_subscript(key: Any) -> Any:
    """The subscript of a vector or a list, which take just one."""
    return split_key(key, 1, "a vector or a list") if isinstance(key, tuple) else key


def select(subscript: object, axis: Axis, absent: Absent = "give NA") -> Selection:
    """Resolve positions, negative positions, a mask, names or a range with both its ends."""
    if cell := one_cell(subscript, (axis.length,)):
        return Selection(np.array(cell))
    if is_all(subscript):
        return Selection(np.arange(axis.length))
    if isinstance(subscript, slice):
        return _numbered(_range(subscript, axis), axis, absent)
    # pandas' comparison of a frame is a frame, where R's is a matrix.
    if is_list(subscript) or (is_data_frame(subscript) and flat_cells(subscript).kind != "logical"):
        raise TypeError("a subscript cannot be a list; see unlist()")
    # As in R, a factor selects by its codes: c("red", "blue").rloc[classes].
    cells = flat_cells(subscript, "a subscript", factor_codes=True).compact()
    if cells.kind == "character":
        return _named(cells.values.tolist(), axis, absent)
    if cells.kind == "logical":
        return _masked(cells.values, axis, absent)
    return _numbered(cells.values, axis, absent)


def positions_of(subscript: object, axis: Axis) -> Array:
    """`select` where every item must exist."""
    positions = select(subscript, axis, "raise").positions
    if has_gaps(positions):
        raise ValueError(f"a {axis.noun} cannot be selected by NA; use which() or na_omit() first")
    return positions


def _range(bounds: slice, axis: Axis) -> Array:
    if bounds.stop is None and bounds.start is not None and bounds.start > axis.length:
        return np.arange(0)
    first = 1 if bounds.start is None else one_integer(bounds.start, "the start of a range")
    last = axis.length if bounds.stop is None else one_integer(bounds.stop, "the end of a range")
    VECTOR_LENGTH.check(abs(last - first), "the range")
    direction = 1 if first <= last else -1
    step = direction if bounds.step is None else one_integer(bounds.step, "the step of a range")
    if step * direction <= 0 and first != last:
        raise IndexError(f"a step of {step} does not lead from {first} to {last}")
    return np.arange(first, last + direction, step or 1)


def _masked(mask: Array, axis: Axis, absent: Absent) -> Selection:
    excess = len(mask) - axis.length
    mask = recycled(mask, axis.length) if len(mask) and excess < 0 else mask
    positions = np.flatnonzero(mask)
    if mask.dtype != bool:
        positions[np.isnan(mask[positions])] = -1
    if excess <= 0:
        return Selection(positions)
    if absent == "add":
        return Selection(positions, ("",) * excess)
    if absent == "raise" or (positions >= axis.length).any():
        _report(f"the mask has {len(mask)} values, for only {axis.length} {axis.noun}s", absent)
    return Selection(np.where(positions < axis.length, positions, -1))


def _numbered(numbers: Array, axis: Axis, absent: Absent) -> Selection:
    if numbers.dtype.kind == "f":
        if (gaps := ~np.isfinite(numbers)).any():
            return _with_gaps(numbers, gaps, axis, absent)
        numbers = np.clip(numbers, -(2**62), 2**62).astype(np.int64)
    if not len(numbers):
        return Selection(numbers)
    lowest, highest = numbers.min(), numbers.max()
    if lowest <= 0 <= highest:
        if lowest < 0 < highest:
            raise IndexError(_MIXED_SIGNS)
        warn("position 0 does not exist, and is passed over: .rloc counts from 1, as R does")
        return _numbered(numbers[numbers != 0], axis, absent)
    if highest < 0:
        kept = np.ones(axis.length + 1, dtype=bool)
        kept[-numbers if -lowest <= axis.length else -numbers[numbers >= -axis.length]] = False
        return Selection(np.flatnonzero(kept[1:]))
    if highest <= axis.length:
        return Selection(numbers - 1)
    if absent == "add":
        VECTOR_LENGTH.check(highest, f"an assignment to {axis.noun} {highest}")
        return Selection(numbers - 1, ("",) * (highest - axis.length))
    _report(f"{axis.noun} {highest} is past the end: there are {axis.length}", absent)
    return Selection(np.where(numbers <= axis.length, numbers - 1, -1))


def _with_gaps(numbers: Array, gaps: Array, axis: Axis, absent: Absent) -> Selection:
    if (numbers[~gaps] <= -1).any():
        raise IndexError(_MIXED_SIGNS)
    known = _numbered(numbers[~gaps], axis, absent)
    gaps = gaps[np.trunc(numbers) != 0]
    positions = np.full(len(gaps), -1)
    positions[~gaps] = known.positions
    return Selection(positions, known.added)


def _named(names: list[Any], axis: Axis, absent: Absent) -> Selection:
    labels = axis.labels() or ()
    if len(names) <= _FEW_NAMES and all(name and name in labels for name in names):
        return Selection(np.array([labels.index(name) for name in names], dtype=np.intp))
    # The first of repeated labels wins. Neither NA nor "" is anybody's name.
    known = {label: at for at, label in reversed(list(enumerate(labels))) if label}
    added = tuple(name for name in dict.fromkeys(names) if name not in known)
    if absent == "add":
        known.update(zip(added, range(axis.length, axis.length + len(added)), strict=True))
    elif (unknown := next((name for name in added if name is not None), None)) is not None:
        candidates = filter(None, labels[:_MOST_NAMES_TO_SUGGEST_FROM])
        hint = did_you_mean(unknown, candidates) if labels else f"; no {axis.noun} has one"
        _report(f"no {axis.noun} has the name {unknown!r}{hint}", absent)
    positions = np.array([known.get(name, -1) for name in names], dtype=np.intp)
    return Selection(positions, added if absent == "add" else ())


def _report(problem: str, absent: Absent) -> None:
    if absent == "raise":
        raise IndexError(problem)
    warn(f"as in R, this selects a missing value, since {problem}")


def cell_positions(subscript: Any, axes: list[Axis]) -> Array | None:
    """The flat positions of R's `m[cbind(rows, columns)]`, or None for any other subscript."""
    shape: tuple[int, ...] = getattr(subscript, "shape", ())
    if len(shape) != 2 or shape[1] != len(axes) or len(axes) == 1:
        return None
    cells = flat_cells(subscript, "a subscript").shaped(shape)
    if cells.kind == "logical":
        return None
    if cells.kind != "character":
        if (cells.values < 0).any():
            raise IndexError("a matrix of positions cannot hold negative ones")
        cells = cells.take((cells.values != 0).all(axis=1))
    columns = zip(cells.values.T, axes, strict=True)
    index = np.array([select(column, axis, "raise").positions for column, axis in columns])
    flat = np.ravel_multi_index(tuple(index), [axis.length for axis in axes], "wrap", "F")
    return np.where((index < 0).any(axis=0), -1, flat)
