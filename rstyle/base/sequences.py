"""Regular sequences, repeats and blank vectors."""

from typing import Any

import numpy as np

from rstyle.base import shape
from rstyle.base.combine import c
from rstyle.base.kinds import is_integer, is_numeric
from rstyle.declarations import declare
from rstyle.runtime.arguments import match_arg, one_integer, one_number
from rstyle.runtime.limits import VECTOR_LENGTH
from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.arrays import Table, Vector
from rstyle.values.cells import LARGEST_EXACT_INTEGER, LARGEST_R_INTEGER, Array, Cells, Kind
from rstyle.values.convert import (
    is_categorical,
    is_data_frame,
    numbers_of,
    size_of,
    taken,
)
from rstyle.values.lists import list_of
from rstyle.values.recycling import recycled
from rstyle.values.times import SECONDS_IN, is_moment, is_time, numbers_beside, spans_of, times_like

# R lets a sequence reach an end that rounding has put just out of its way.
_STEP_FUZZ = 1e-10
_MONTHS_IN = {"months": 1, "quarters": 3, "years": 12}
_UNIT_STEP_FUZZ = float(np.finfo(np.float32).eps)


@declare("base", "seq", "seq.int")
def seq(
    from_: object = ...,
    to: object = ...,
    by: object = None,
    length_out: object = None,
    along_with: object = None,
) -> Vector:
    """A regular sequence that includes both its ends: `seq(1, n)` is R's `1:n`.

    Args:
        from_: The first value. Given alone, a number n means 1 to n.
        to: The last value.
        by: The step. For dates it counts days, or is a text such as "week" or "3 months".
        length_out: The number of values.
        along_with: A vector whose length is the number of values.

    Examples:
        >>> seq(1, 5)
        [1] 1 2 3 4 5
        >>> seq(0, 1, by=0.25)
        [1] 0.00 0.25 0.50 0.75 1.00
        >>> seq(10, 20, length_out=3)
        [1] 10 15 20
    """
    if along_with is not None:
        length_out = shape.length(along_with)
    if is_time(from_):
        return _of_dates(from_, to, by, length_out)  # type: ignore[no-any-return]
    if from_ is not ... and to is ... and by is None and length_out is None:
        return seq(1, from_) if size_of(from_) == 1 and is_numeric(from_) else seq_along(from_)
    first, last = (
        None if value is ... else one_number(value, name)
        for value, name in ((from_, "from_"), (to, "to"))
    )
    step = None if by is None else one_number(by, "by")
    are_integers = all(is_integer(x) for x in (from_, to, by) if x is not ... and x is not None)
    kind: Kind = "integer" if are_integers else "double"
    if length_out is not None:
        count = _count(np.ceil(one_number(length_out, "length_out")), "length_out")
        return _of_length(first, last, step, count, kind)
    first, last = (1.0 if end is None else end for end in (first, last))
    if step is not None:
        return _stepped(first, last, step, kind)
    count = _count(abs(last - first) + 1 + _UNIT_STEP_FUZZ, "the sequence")
    return _progression(first, 1.0 if first <= last else -1.0, count, "integer")


@declare("base", "seq_len")
def seq_len(length_out: object) -> Vector:
    """The positions 1 to `length_out`, and none for 0.

    Examples:
        >>> seq_len(3)
        [1] 1 2 3
    """
    return _progression(1.0, 1.0, _count(length_out, "length_out"), "integer")


@declare("base", "seq_along")
def seq_along(along_with: object) -> Vector:
    """The positions in `along_with`: of a vector's values, or of a data frame's columns.

    Examples:
        >>> seq_along(c("a", "b"))
        [1] 1 2
    """
    return seq_len(shape.length(along_with))


@declare("base")
def sequence(nvec: object, from_: object = 1, by: object = 1) -> Vector:
    """Runs of integers end to end, with the lengths `nvec`, the starts `from_` and the steps `by`.

    Examples:
        >>> sequence(c(2, 3))
        [1] 1 2 1 2 3
    """
    given = [numbers_of(*each) for each in ((nvec, "nvec"), (from_, "from_"), (by, "by"))]
    if not all(np.isfinite(each).all() for each in given) or (given[0] < 0).any():
        raise ValueError("the arguments must be finite, and nvec must not be negative")
    sizes, starts, steps = (recycled(each, len(given[0])).astype(np.int64) for each in given)
    VECTOR_LENGTH.check(sizes.sum(), "the sequence")
    places = np.arange(sizes.sum()) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    return Vector(np.repeat(starts, sizes) + np.repeat(steps, sizes) * places)


@declare("base", "rep", "rep.int")
def rep(x: object, times: object = 1, length_out: object = None, each: object = 1) -> Vector:
    """Repeat the values of `x`. A factor gives a `Factor`.

    Args:
        x: A value or a vector.
        times: How often to repeat the whole, or a count for each value.
        length_out: The length of the result, in place of `times`.
        each: How often to repeat each value, first of all.

    Examples:
        >>> rep(c(-1, 1), c(2, 3))
        [1] -1 -1  1  1  1
        >>> rep(c("a", "b"), each=2)
        [1] "a" "a" "b" "b"
    """
    if is_data_frame(x):
        raise TypeError("x must be a vector; to repeat rows, write d.rloc[rep(rows, times), ]")
    size, repeats = size_of(x), _count(each, "each")
    VECTOR_LENGTH.check(size * repeats, "the result of rep()")
    positions = np.arange(size).repeat(repeats)
    if length_out is not None:
        if x is None and _count(length_out, "length_out"):
            warn("'x' is NULL so the result will be NULL", RWarning)
        positions = recycled(
            positions if size else np.array([-1]), _count(length_out, "length_out")
        )
    else:
        positions = _repeated(positions, numbers_of(times, "times"))
    result: Vector = taken(c(x) if isinstance(x, Table) else x, positions)
    return result


@declare("base", "rep_len")
def rep_len(x: object, length_out: object) -> Vector:
    """The values of `x` over and over, up to the length `length_out`.

    Examples:
        >>> rep_len(c(1, 2), 3)
        [1] 1 2 1
    """
    if x is None and _count(length_out, "length_out"):
        raise ValueError("NULL cannot be repeated to a length")
    x = list_of(x) if is_data_frame(x) else x
    return rep(taken(x, np.arange(size_of(x)), keep_names=is_categorical(x)), length_out=length_out)


@declare("base", "numeric", "double")
def numeric(length: object = 0) -> Vector:
    """A vector of `length` zeros, to fill in a loop.

    Examples:
        >>> numeric(3)
        [1] 0 0 0
    """
    return _blank(0.0, length, "double")


@declare("base")
def integer(length: object = 0) -> Vector:
    """A vector of `length` integer zeros.

    Examples:
        >>> integer(3)
        [1] 0 0 0
    """
    return _blank(0, length, "integer")


@declare("base")
def logical(length: object = 0) -> Vector:
    """A vector with False `length` times.

    Examples:
        >>> logical(2)
        [1] FALSE FALSE
    """
    return _blank(False, length, "logical")


@declare("base")
def character(length: object = 0) -> Vector:
    """A vector of `length` empty strings.

    Examples:
        >>> character(2)
        [1] "" ""
    """
    return _blank(np.array("", dtype=object), length, "character")


@declare("base")
def vector(mode: str = "logical", length: object = 0) -> Vector | list[None]:
    """A vector of `length` blank values of the type `mode`; for "list", a list of None.

    Examples:
        >>> vector("numeric", 2)
        [1] 0 0
    """
    makers = {"numeric": numeric, "double": numeric, "integer": integer}
    makers |= {"logical": logical, "character": character}
    chosen = match_arg(mode, [*makers, "list"], "mode")
    return [None] * _count(length, "length") if chosen == "list" else makers[chosen](length)


def _blank(value: Any, length: object, kind: Kind) -> Vector:
    return Vector.of(Cells(np.full(_count(length, "length"), value), kind))


def _count(value: object, name: str) -> int:
    count = one_integer(value, name, at_least=0)
    VECTOR_LENGTH.check(count, name)
    return count


def _repeated(positions: Array, times: Array) -> Array:
    if len(times) not in (1, len(positions)) or not (times >= 0).all():
        raise ValueError(f"times must be one count, or one for each of {len(positions)} values")
    total = times[0] * len(positions) if len(times) == 1 else times.sum()
    VECTOR_LENGTH.check(total, "the result of rep()")
    if len(times) == 1:
        return np.tile(positions, int(times[0]))
    return positions.repeat(times.astype(np.intp))


def _stepped(first: float, last: float, step: float, kind: Kind) -> Vector:
    steps = 0.0 if first == last else (last - first) / step if step else -1.0
    if steps < 0:
        raise ValueError(f"by={step:.15g} does not lead from {first:.15g} to {last:.15g}")
    result = _progression(first, step, _count(steps + _STEP_FUZZ, "the sequence") + 1, kind)
    if (result.values[-1] - last) * step > 0:
        result[-1] = last
    return result


def _of_length(
    first: float | None, last: float | None, step: float | None, count: int, kind: Kind
) -> Vector:
    if not count:
        return integer()
    if first is not None and last is not None:
        if step is not None:
            raise TypeError("seq() takes at most three of from_, to, by and length_out")
        result = _progression(first, (last - first) / max(1, count - 1), count, "double")
        if count > 1 and result.dtype.kind == "f":
            result[-1] = last
        return result
    step = 1.0 if step is None else step
    if last is not None:
        return Vector.of(Cells(_progression(last, -step, count, kind).values[::-1], kind))
    return _progression(1.0 if first is None else first, step, count, kind)


def _progression(first: float, step: float, count: int, whole_kind: Kind) -> Vector:
    """`count` values from `first`; if all are whole numbers, of the type `whole_kind`."""
    reach = abs(first) + abs(step) * count
    if not (first.is_integer() and step.is_integer() and reach < LARGEST_EXACT_INTEGER):
        return Vector.of(Cells(first + np.arange(count) * step, "double"))
    start, stride = int(first), int(step)
    values = np.arange(start, start + count * stride, stride) if stride else np.full(count, start)
    kind = whole_kind if reach <= LARGEST_R_INTEGER else "double"
    return Vector.of(Cells(values.astype(np.int64, copy=False), kind))


def _of_dates(first: object, last: object, by: object, length_out: object) -> Any:
    start, end = (x if x is ... else numbers_beside(first, x) for x in (first, last))
    if not isinstance(by, str):
        step = by if by is None else numbers_beside(first, by)
        return times_like(first, seq(start, end, step, length_out))
    count, _, word = by.rpartition(" ")
    unit = match_arg(word, [*SECONDS_IN, *_MONTHS_IN], "by")
    if unit in SECONDS_IN:
        return _of_dates(first, last, spans_of(int(count or 1), unit), length_out)
    if is_moment(first):
        raise NotImplementedError(f"rstyle steps by {unit} only through dates; see as_Date()")
    start_month, end_month = (
        x if x is ... else x.astype("datetime64[D]").astype("datetime64[M]").astype(int)
        for x in (start, end)
    )
    months = seq(start_month, end_month, int(count or 1) * _MONTHS_IN[unit], length_out).values
    firsts = months.astype("datetime64[M]").astype("datetime64[D]").astype(float)
    days = firsts + (start - firsts[0])  # As in R, 31 February runs on into March.
    return times_like(first, days if end is ... else days[(end - days) * (end - start) >= 0])
