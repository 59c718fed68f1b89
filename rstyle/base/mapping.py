"""Applying a function to each item, row, column or group."""

import math
from collections.abc import Callable, Iterable
from itertools import repeat
from typing import Any

from rstyle.base.combine import joined, joined_lists, unlist, unnamed_scalars, vector_cells
from rstyle.base.functions import (
    Function,
    after_keywords,
    called,
    checked_function,
    identity,
    is_callable,
)
from rstyle.base.margins import gathered, margin_axes
from rstyle.base.reductions import all_at_once, all_columns_at_once
from rstyle.base.sequences import vector
from rstyle.base.tags import tagged_arguments
from rstyle.declarations import Simplified, declare
from rstyle.runtime.arguments import one_integer, shown
from rstyle.runtime.warnings import RWarning, differs_from_r, warn
from rstyle.values.arrays import Matrix, RArray, Vector, shaped
from rstyle.values.cells import Cells, concatenated
from rstyle.values.convert import (
    as_array,
    flat_cells,
    has_members,
    is_categorical,
    is_data,
    is_dated,
    members_of,
    names_of,
    size_of,
)
from rstyle.values.labels import Labels
from rstyle.values.lists import List, stored
from rstyle.values.scalars import joined_scalars, scalars_from

_SINGLE = (int, float, str)


@declare("base")
def lapply(X: object, FUN: Function, *args: Any, **kwargs: Any) -> List:
    """`FUN` of each part of `X`: a vector's values, a list's items, or a data frame's columns.

    `args` and `kwargs` go to `FUN`.

    Examples:
        >>> lapply(rlist(a=c(1, 2), b=c(3, 5)), mean).r.b
        4.0
    """
    items, function = items_of(X), after_keywords(checked_function(FUN), kwargs)
    return List((function(item, *args, **kwargs) for item in items), items.names)


@declare("base")
def sapply(
    X: object,
    FUN: Function,
    *args: Any,
    simplify: bool | str = True,
    USE_NAMES: bool = True,
    **kwargs: Any,
) -> Simplified:
    """`lapply`, with single values as a vector, and vectors of one length as a matrix's columns.

    `FUN` is given each part of `X`, and then `args` and `kwargs`. With `USE_NAMES`, text in `X`
    names its own results. With `simplify` False the results stay a list, and with "array" matrices
    become the layers of an array.

    Examples:
        >>> sapply(data_frame(a=c(1, 2), b=c(3, NA)), mean, na_rm=True)
          a   b
        1.5 3.0
    """
    function = after_keywords(checked_function(FUN), kwargs)
    is_plain_call = simplify and not args and not kwargs
    if is_plain_call and (quick := all_columns_at_once(function, X)) is not None:
        return quick
    values, names = _results(function, _each_of(X), args, kwargs), result_names(X, USE_NAMES)
    if simplify and all(names or ()) and (cells := unnamed_scalars(values)):
        return Vector.of(cells, (names,))
    results = List.of(values, names)
    if simplify == "array" and _are_layers(results):
        first = results[0]
        cells = result_cells(results.values()).shaped((*first.shape, len(results)))
        return shaped(
            cells, (*first.dimnames, results.names), first.headings and (*first.headings, "")
        )
    return simplified(results) if simplify else results


@declare("base", lacks=("except",))
def simplify2array(x: object, higher: bool = True) -> Simplified:
    """The list `x` as `sapply` would give it. If `higher`, matrices become an array's layers.

    Examples:
        >>> dim(simplify2array(rlist(diag(2), diag(2))))
        [1] 2 2 2
    """
    return sapply(x, identity, simplify="array" if higher else True, USE_NAMES=False)


@declare("base")
def mapply(
    FUN: Function,
    *vectors: object,
    MoreArgs: object = None,
    SIMPLIFY: bool = True,
    USE_NAMES: bool = True,
    **more: object,
) -> Simplified:
    """`sapply` over several `vectors`: `FUN` of their first values, their second, and so on.

    `MoreArgs` is a list of further arguments, which are the same in each call. The vectors in
    `more` reach `FUN` by their keywords. Without `SIMPLIFY` the results stay a list. With
    `USE_NAMES` they get the first vector's names, or its text.

    Examples:
        >>> mapply(rep, c(1, 2), times=2)
             [,1] [,2]
        [1,]    1    2
        [2,]    1    2
    """
    function, tagged = checked_function(FUN), tagged_arguments(vectors, more)
    columns = [items_of(vector).values() for _, vector in tagged]
    size = max(map(len, columns)) if columns and all(columns) else 0
    if size and any(size % len(column) for column in columns):
        warn("longer argument not a multiple of length of shorter", RWarning)
    tags, constants = [tag for tag, _ in tagged], members_of(MoreArgs).items()
    rows = ([column[at % len(column)] for column in columns] for at in range(size))
    results = List(called(function, [*zip(tags, row, strict=True), *constants]) for row in rows)
    if USE_NAMES and tagged and (names := result_names(tagged[0][1], True)) is not None:
        if len(names) > len(results):
            raise ValueError("an empty vector cannot be recycled to the first one's names")
        results.names = (*names, *[None] * (len(results) - len(names)))
    return simplified(results) if SIMPLIFY else results


@declare("base", lazy=("expr",))
def replicate(n: object, expr: Callable[[], Any], simplify: bool | str = "array") -> Simplified:
    """Call `expr`, a function without arguments, `n` times, and collect the results as `sapply`.

    With `simplify` False they stay a list, and with "array" matrices become the layers of an array.

    Examples:
        >>> replicate(2, lambda: c(1, 2))
             [,1] [,2]
        [1,]    1    1
        [2,]    2    2
    """
    function = checked_function(expr, "expr")
    counter = range(one_integer(n, "n", at_least=0))
    return sapply(counter, lambda _: function(), simplify=simplify)


@declare("base", lacks=("simplify",))
def apply(X: object, MARGIN: object, FUN: Function, *args: Any, **kwargs: Any) -> Simplified:
    """`FUN` of each row (`MARGIN` 1) or column (2) of the matrix `X`, or of each slice of an array.

    `args` and `kwargs` go to `FUN`. Results that are vectors become the columns of a matrix.

    Examples:
        >>> apply(matrix(seq(1, 6), 2), 1, max)
        [1] 5 6
    """
    array, function = as_array(X, "X"), after_keywords(checked_function(FUN), kwargs)
    if isinstance(array, Vector):
        raise TypeError(f"X must be a matrix or a data frame, not {shown(X)}; see sapply()")
    axes = margin_axes(array, MARGIN, "MARGIN")
    if not args and not kwargs and (quick := all_at_once(function, array, axes)) is not None:
        return quick
    results = _results(function, _slices(array, axes), args, kwargs)
    shape, dimnames, headings = _dimensions(array, axes)
    if results and (cells := joined_scalars(results)):
        return shaped(cells.shaped(shape), dimnames, headings)
    size = _common_length(results)
    if size is None:
        if not results:  # R tries the function on zeros, to learn the type of its result.
            zeros = vector(array.kind, gathered(array.values, axes).shape[0])
            return Vector.of(flat_cells(function(zeros, *args, **kwargs)).take(slice(0)))
        if all(is_data(result) and not size_of(result) for result in results):
            return joined([("", result) for result in results])
        return List.of(results, dimnames[0] if len(axes) == 1 else None)
    cells = result_cells(results)
    if size > 1:
        shape, dimnames = (size, *shape), (names_of(results[0]), *dimnames)
        inner = getattr(results[0], "headings", None) or _inner_heading(array, axes, dimnames[0])
        headings = headings and (inner[0], *headings)
    return shaped(cells.shaped(shape), dimnames, headings)


def _results(
    function: Function, items: Iterable[Any], args: tuple[Any, ...], kwargs: dict[str, Any]
) -> list[Any]:
    """Each result, out of reach of the later calls. Single values never change."""
    results = (function(item, *args, **kwargs) for item in items)
    return [x if isinstance(x, _SINGLE) else stored(x) for x in results]


def _each_of(x: Any) -> Iterable[Any]:
    """`items_of`, without a list of all of a long vector's values at once."""
    return x if type(x) is Vector else items_of(x)


def result_cells(results: list[Any]) -> Cells:
    """The values of vectors and scalars, end to end. A factor gives its labels."""
    return joined_scalars(results) or concatenated(
        vector_cells(results) or list(map(flat_cells, results))
    )


def items_of(x: Any) -> List:
    """What a function is applied to: a vector's values, a list's members or a frame's columns."""
    if is_callable(x):
        raise TypeError(f"X must be a vector, a list or a data frame, not {shown(x)}")
    return members_of(x)


def result_names(x: Any, from_text: bool) -> Labels:
    """The names of the results for each item of `x`: its own, or with `from_text` its strings."""
    if not is_data(x):
        return members_of(x).names
    if (names := names_of(x)) is not None or not from_text or is_categorical(x) or is_dated(x):
        return names
    cells = flat_cells(x)
    return tuple(cells.values.tolist()) if cells.kind == "character" else None


def _are_layers(results: List) -> bool:
    are_arrays = all(isinstance(x, RArray) and not isinstance(x, Vector) for x in results)
    return are_arrays and len({x.shape for x in results}) == 1 and results[0].size != 1


def _common_length(results: list[Any]) -> int | None:
    """The length of the results, if they are vectors that all have the same one."""
    if vectors := vector_cells(results):
        sizes = set(map(len, vectors))
    elif all(map(is_data, results)):
        sizes = set(map(size_of, results))
    else:
        return None
    return sizes.pop() or None if len(sizes) == 1 else None


def simplified(results: List) -> Any:
    """Results of one value each as a vector, and those of any other one length as a matrix."""
    values = results.values()
    if results.names is None and (cells := unnamed_scalars(values)):
        return Vector.of(cells)
    if (size := _common_length(values)) == 1:
        return unlist(results)
    if size:
        return Matrix.of(
            result_cells(values).shaped((size, -1)), (names_of(values[0]), results.names)
        )
    sizes = set(map(size_of, values))
    if sizes == {1} and any(map(has_members, values)):
        return joined_lists(results.items())
    if len(sizes) == 1 and sizes != {0} and any(map(has_members, values)):
        differs_from_r("R makes a matrix of these lists' members; rstyle keeps the lists")
    return results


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
    if len(shape) == 1:
        return map(Vector.of, map(Cells, columns, repeat(array.kind)), repeat(dimnames))
    cells = (Cells(column.reshape(shape, order="F"), array.kind) for column in columns)
    return (shaped(part, dimnames, headings) for part in cells)


def _inner_heading(array: RArray, axes: list[int], labels: Labels) -> tuple[str, ...]:
    """The heading of results that keep the labels of the one dimension that they run along."""
    _, dimnames, headings = _dimensions(array, [a for a in range(array.ndim) if a not in axes])
    return headings if headings and dimnames == (labels,) else ("",)
