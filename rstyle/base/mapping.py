"""Applying a function to each item, row, column or group."""

import inspect
import math
from collections.abc import Callable, Iterable
from typing import Any

from rstyle.base.combine import joined
from rstyle.base.elementwise import rround
from rstyle.base.margins import gathered, margin_axes
from rstyle.base.reductions import all_at_once, all_columns_at_once
from rstyle.base.totals import rall, rany, rmax, rmin, rrange, rsum
from rstyle.declarations import declare
from rstyle.runtime.arguments import one_integer, shown
from rstyle.values.arrays import Matrix, RArray, Vector, shaped
from rstyle.values.cells import Cells, concatenated
from rstyle.values.convert import (
    as_array,
    flat_cells,
    is_data,
    members_of,
    names_of,
    size_of,
)
from rstyle.values.labels import Labels
from rstyle.values.lists import List, stored
from rstyle.values.scalars import Text, joined_scalars, scalars_from

Function = Callable[..., Any]

# Python's own know no NA: its `max` would skip a missing value or not, by where that stands.
_AS_IN_R: tuple[tuple[object, Function], ...] = (
    *((sum, rsum), (max, rmax), (min, rmin), (range, rrange)),
    *((any, rany), (all, rall), (round, rround)),
)


@declare("base")
def lapply(X: object, FUN: Function, *args: Any, **kwargs: Any) -> List:
    """`FUN` of each value of a vector, item of a list, or column of a data frame.

    Further arguments go to `FUN`.

    Examples:
        >>> lapply(rlist(a=c(1, 2), b=c(3, 5)), mean).r.b
        4.0
    """
    items, names = _items(X)
    function = checked_function(FUN)
    return List((function(item, *args, **kwargs) for item in items), names)


@declare("base")
def sapply(
    X: object,
    FUN: Function,
    *args: Any,
    simplify: bool = True,
    USE_NAMES: bool = True,
    **kwargs: Any,
) -> Any:
    """`lapply`, with single values as a vector, and vectors of one length as a matrix's columns.

    With `USE_NAMES`, text in `X` names its own results.

    Examples:
        >>> sapply(data_frame(a=c(1, 2), b=c(3, NA)), mean, na_rm=True)
          a   b
        1.5 3.0
    """
    function = checked_function(FUN)
    is_plain_call = simplify and not args and not kwargs
    if is_plain_call and (quick := all_columns_at_once(function, X)) is not None:
        return quick
    items, names = _items(X)
    names = _result_names(items, names) if USE_NAMES else names
    results = [stored(function(item, *args, **kwargs)) for item in items]
    return _simplified(results, names) if simplify else List.of(results, names)


@declare("base")
def mapply(FUN: Function, *vectors: object, **named: object) -> Any:
    """`sapply` over several vectors at once: `FUN` of their first values, their second, and so on.

    Examples:
        >>> mapply(rep, c(1, 2), times=2)
             [,1] [,2]
        [1,]    1    2
        [2,]    1    2
    """
    function = checked_function(FUN)
    columns = [_items(vector)[0] for vector in (*vectors, *named.values())]
    size = max(map(len, columns)) if columns and all(columns) else 0
    rows = ([column[at % len(column)] for column in columns] for at in range(size))
    count = len(vectors)
    results = [function(*row[:count], **dict(zip(named, row[count:], strict=True))) for row in rows]
    names = _result_names(*_items([*vectors, *named.values()][0])) if size else None
    return _simplified(results, names and (*names, *[None] * (size - len(names))))


@declare("base", lazy=("expr",))
def replicate(n: object, expr: Callable[[], Any], simplify: bool = True) -> Any:
    """Call `expr`, a function without arguments, `n` times, and collect the results as `sapply`.

    Examples:
        >>> replicate(2, lambda: c(1, 2))
             [,1] [,2]
        [1,]    1    1
        [2,]    2    2
    """
    function = checked_function(expr, "expr")
    return sapply(range(one_integer(n, "n", at_least=0)), lambda _: function(), simplify=simplify)


@declare("base")
def apply(X: object, MARGIN: object, FUN: Function, *args: Any, **kwargs: Any) -> Any:
    """`FUN` of each row (`MARGIN` 1) or column (2) of a matrix, or of each slice of an array.

    Further arguments go to `FUN`. Results that are vectors become the columns of a matrix.

    Examples:
        >>> apply(matrix(seq(1, 6), 2), 1, max)
        [1] 5 6
    """
    array, function = as_array(X, "X"), checked_function(FUN)
    if isinstance(array, Vector):
        raise TypeError(f"X must be a matrix or a data frame, not {shown(X)}; see sapply()")
    axes = margin_axes(array, MARGIN, "MARGIN")
    if not args and not kwargs and (quick := all_at_once(function, array, axes)) is not None:
        return quick
    results = [function(part, *args, **kwargs) for part in _slices(array, axes)]
    shape, dimnames, headings = _dimensions(array, axes)
    size = _common_length(results)
    if size is None:
        return List(results, dimnames[0] if len(axes) == 1 else None)
    cells = result_cells(results)
    if size > 1:
        shape, dimnames = (size, *shape), (names_of(results[0]), *dimnames)
        inner = getattr(results[0], "headings", None) or _inner_heading(array, axes, dimnames[0])
        headings = headings and (inner[0], *headings)
    return shaped(cells.shaped(shape), dimnames, headings)


def checked_function(function: Function, name: str = "FUN") -> Function:
    """`function`, which must be one. A builtin that has the name of one of R's stands for R's."""
    if not callable(function) or isinstance(function, RArray):
        raise TypeError(
            f"{name} must be a function, such as mean or a lambda, not {shown(function)}"
        )
    return next((ours for builtin, ours in _AS_IN_R if function is builtin), function)


def result_cells(results: list[Any]) -> Cells:
    """The values of vectors and scalars, end to end. A factor gives its labels."""
    return joined_scalars(results) or concatenated([flat_cells(result) for result in results])


def _items(x: Any) -> tuple[list[Any], Labels]:
    if inspect.isroutine(x):
        raise TypeError(f"X must be a vector, a list or a data frame, not {shown(x)}")
    members = members_of(x)
    return members.values(), members.names


def _result_names(items: list[Any], names: Labels) -> Labels:
    are_texts = items and all(type(item) is Text for item in items)
    return tuple(map(str, items)) if names is None and are_texts else names


def _common_length(results: list[Any]) -> int | None:
    """The length of the results, if they are vectors that all have the same one."""
    if not all(map(is_data, results)):
        return None
    sizes = set(map(size_of, results))
    return sizes.pop() or None if len(sizes) == 1 else None


def _simplified(results: list[Any], names: Labels) -> Any:
    size = _common_length(results)
    if size is None:
        return List.of(results, names)
    if size == 1:
        return joined(list(zip(names or [""] * len(results), results, strict=True)))
    cells = result_cells(results).shaped((size, -1))
    return Matrix.of(cells, (names_of(results[0]), names))


def _dimensions(array: RArray, axes: list[int]) -> tuple[Any, Any, Any]:
    """The extents, the labels and the headings of some of an array's axes."""
    parts = (array.shape, array.dimnames, array.headings)
    shape, dimnames, headings = (part and tuple(part[axis] for axis in axes) for part in parts)
    return shape, dimnames, headings


def _slices(array: RArray, axes: list[int]) -> Iterable[Any]:
    others = [axis for axis in range(array.ndim) if axis not in axes]
    if not others:
        return scalars_from(array.cells.with_values(gathered(array.values, axes)).flat())
    shape, dimnames, headings = _dimensions(array, others)
    count = math.prod(array.shape[axis] for axis in axes)
    columns = gathered(array.values, axes).reshape(math.prod(shape), count, order="F").T
    cells = (Cells(column.reshape(shape, order="F"), array.kind) for column in columns)
    return (shaped(part, dimnames, headings) for part in cells)


def _inner_heading(array: RArray, axes: list[int], labels: Labels) -> tuple[str, ...]:
    """The heading of results that keep the labels of the one dimension that they run along."""
    _, dimnames, headings = _dimensions(array, [a for a in range(array.ndim) if a not in axes])
    return headings if headings and dimnames == (labels,) else ("",)
