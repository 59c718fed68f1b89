"""Calling a function on a list of arguments, and folding, filtering and mapping with one."""

import functools
import inspect
from collections import deque
from itertools import accumulate as running
from typing import Any

import numpy as np

from rstyle.base.coercion import truths
from rstyle.base.combine import unlist
from rstyle.base.functions import Function, after_keywords, called, checked_function
from rstyle.base.kinds import is_array, is_vector
from rstyle.base.mapping import items_of, lapply, mapply, result_names, simplified
from rstyle.base.tags import Named
from rstyle.declarations import Alike, Atomic, Simplified, declare
from rstyle.language.names import python_name
from rstyle.runtime.arguments import one_flag, shown
from rstyle.values import scalars
from rstyle.values.arrays import Matrix, RArray, Vector
from rstyle.values.cells import Cells, common_kind, concatenated
from rstyle.values.convert import (
    flat_cells,
    has_members,
    is_data_frame,
    members_of,
    names_of,
    require_vector,
    size_of,
    taken,
)
from rstyle.values.labels import labels_of
from rstyle.values.lists import List, ListArray, stored
from rstyle.values.results import like_unclassed
from rstyle.values.scalars import NA_integer_

_ABSENT: Any = object()


@declare("base", returns=("what",))
def do_call(what: Function, args: object) -> Any:
    """Call the function `what` with the items of the list `args` as its arguments.

    Examples:
        >>> do_call(paste, ["a", "b"])
        'a b'
    """
    if not (has_members(args) or isinstance(args, list | tuple)):
        raise TypeError(f"args must be a list, not {shown(args)}")
    return called(checked_function(what, "what"), members_of(args).items())


@declare("base")
def Reduce(
    f: Function, x: object, init: object = _ABSENT, right: bool = False, accumulate: bool = False
) -> Any:
    """Combine the items of `x` one by one with `f`, a function of two arguments.

    Args:
        f: Takes the result so far and the next item; from the right, in the other order.
        x: A vector or a list.
        init: The result before the first item.
        right: Start from the last item.
        accumulate: Give every result on the way.

    Examples:
        >>> Reduce(lambda a, b: a * b, c(1, 2, 3), accumulate=True)
        [1] 1 2 6
    """
    function, items = checked_function(f, "f"), items_of(x).values()
    items = [*([] if init is _ABSENT else [stored(init)]), *(items[::-1] if right else items)]
    steps = running(items, (lambda a, b: function(b, a)) if right else function)
    if not accumulate or not items:
        return deque(steps, maxlen=1).pop() if items else None
    results = List(steps)[:: -1 if right else 1]
    return simplified(results) if set(map(size_of, results)) == {1} else results


@declare("base")
def Filter(f: Function, x: Any) -> Alike:
    """The items of `x` of which `f` is true.

    Examples:
        >>> Filter(lambda value: value > 1, c(1, 2, 3))
        [1] 2 3
    """
    kept = np.flatnonzero(truths(unlist(lapply(x, f))).values == 1)
    if is_data_frame(x):
        return x.rloc[kept + 1]
    kept[kept >= size_of(x)] = -1  # As in R, when `f` gives several values for an item.
    return taken(x, kept)


@declare("base")
def Position(f: Function, x: object, right: bool = False, nomatch: object = NA_integer_) -> Any:
    """The position of the first item of `x` of which `f` is true, or else `nomatch`.

    With `right`, that of the last.

    Examples:
        >>> Position(is_na, c(1, NA, NA))
        2
    """
    function, items = checked_function(f, "f"), items_of(x).values()
    numbered = list(enumerate(items, start=1))[:: -1 if one_flag(right, "right") else 1]
    return next((scalars.Position(at) for at, item in numbered if function(item)), nomatch)


@declare("base")
def Find(f: Function, x: object, right: bool = False, nomatch: object = None) -> Any:
    """The first item of `x` of which `f` is true, or else `nomatch`. With `right`, the last.

    Examples:
        >>> Find(lambda value: value > 1, c(1, 5, 7))
        5
    """
    position = Position(f, x, right, nomatch=0)
    return stored(items_of(x).r[position] if position else nomatch)


@declare("base")
def Map(f: Function, *vectors: object, **more: Any) -> Simplified:
    """A list of `f` of the first values of `vectors`, their second, and so on.

    The vectors in `more` reach `f` by their keywords.

    Examples:
        >>> Map(rep, c(1, 2), c(2, 1))[0]
        [1] 1 1
    """
    return mapply(f, *vectors, SIMPLIFY=False, **more)


@declare("base")
def Vectorize(
    FUN: Function, vectorize_args: object = None, SIMPLIFY: bool = True, USE_NAMES: bool = True
) -> Function:
    """A function of vectors, made from `FUN`, which takes single values.

    It runs over the arguments that `vectorize_args` names, by default all, as `mapply` does with
    `SIMPLIFY` and `USE_NAMES`.

    Examples:
        >>> Vectorize(lambda n: rsum(seq(1, n)))(c(3, 4))
        [1]  6 10
    """
    function = checked_function(FUN)
    signature = inspect.signature(function)
    parameters = signature.parameters
    if any(each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD) for each in parameters.values()):
        raise NotImplementedError("FUN must have a name for each of its arguments")
    chosen = set(map(python_name, labels_of(vectorize_args) or ())) or set(parameters)
    if unknown := chosen - set(parameters):
        raise ValueError(f"FUN has no argument {unknown.pop()!r}")

    @functools.wraps(function)
    def vectorized(*args: Any, **kwargs: Any) -> Any:
        given = signature.bind(*args, **kwargs).arguments
        vectors = {name: given.pop(name) for name in list(given) if name in chosen}
        return mapply(
            function, Named(vectors), MoreArgs=given, SIMPLIFY=SIMPLIFY, USE_NAMES=USE_NAMES
        )

    return lambda *args, **kwargs: after_keywords(vectorized, kwargs)(*args, **kwargs)


@declare("base")
def vapply(
    X: object, FUN: Function, FUN_VALUE: object, *args: Any, USE_NAMES: bool = True, **kwargs: Any
) -> Simplified:
    """`sapply`, where each result must have the type and the length of `FUN_VALUE`.

    It calls `FUN` with each value of `X`, and then `args` and `kwargs`. With `USE_NAMES`, text in
    `X` names its own results.

    Examples:
        >>> vapply(c("tree", "svm"), nchar, integer(1))
        tree  svm
           4    3
    """
    results, model = lapply(X, FUN, *args, **kwargs).values(), flat_cells(FUN_VALUE, "FUN_VALUE")
    parts = [_like_model(result, model) for result in results]
    cells = concatenated([model.take(slice(0)), *parts])
    names = result_names(X, is_vector(X)) if USE_NAMES else None
    if len(model) == 1:
        return Vector.of(cells, (names,))
    rows = names_of(FUN_VALUE) or names_of(results[0] if results else None) if USE_NAMES else None
    return Matrix.of(cells.shaped((len(model), len(results))), (rows, names))


def _like_model(result: object, model: Cells) -> Cells:
    """A result of `vapply`, which may be a narrower kind of number than its model."""
    require_vector(result, "each result", may_be_null=False)
    cells = flat_cells(result, factor_codes=True)
    is_mixed = (cells.kind == "character") != (model.kind == "character")
    if len(cells) != len(model) or is_mixed or common_kind([cells, model]) != model.kind:
        raise TypeError(
            f"each result must be {model.kind} and of length {len(model)}, not {shown(result)}"
        )
    return cells


@declare("base")
def lengths(x: object) -> Atomic:
    """The length of each member of the list `x`.

    Examples:
        >>> lengths(strsplit(c("a b", "c"), " "))
        [1] 2 1
    """
    items = items_of(x)
    sizes = Cells(np.fromiter(map(size_of, items), np.int64), "integer")
    if isinstance(x, ListArray):
        return RArray.of(sizes, (x.names,), x.headings)
    return like_unclassed(x, sizes) if is_array(x) else Vector.of(sizes, (items.names,))
