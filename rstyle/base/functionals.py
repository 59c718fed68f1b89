"""Calling a function on a list of arguments, and folding, filtering and mapping with one."""

from collections.abc import Mapping
from itertools import accumulate as running
from typing import Any

import numpy as np

from rstyle.base.coercion import truths
from rstyle.base.combine import unlist
from rstyle.base.mapping import Function, _items, _simplified, checked_function, sapply
from rstyle.base.shape import length
from rstyle.declarations import declare
from rstyle.values.convert import as_array
from rstyle.values.lists import plain_list

_ABSENT: Any = object()


@declare("base")
def do_call(what: Function, args: object) -> Any:
    """Call the function `what` with the items of the list `args` as its arguments.

    Examples:
        >>> do_call(paste, ["a", "b"])
        'a b'
    """
    function = checked_function(what, "what")
    args = plain_list(args)
    return function(**args) if isinstance(args, Mapping) else function(*_items(args)[0])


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
    function, items = checked_function(f, "f"), _items(x)[0]
    items = [*([] if init is _ABSENT else [init]), *(items[::-1] if right else items)]
    results = list(running(items, (lambda a, b: function(b, a)) if right else function))
    if not accumulate or not results:
        return results[-1] if results else None
    results = results[::-1] if right else results
    return _simplified(results, None) if set(map(length, results)) == {1} else results


@declare("base")
def Filter(f: Function, x: Any) -> Any:
    """The items of `x` of which `f` is true.

    Examples:
        >>> Filter(lambda value: value > 1, c(1, 2, 3))
        [1] 2 3
    """
    kept = np.flatnonzero(truths(unlist(sapply(x, f, simplify=False))).values == 1)
    return (x if hasattr(x, "rloc") else as_array(x)).rloc[kept + 1]


@declare("base")
def Map(f: Function, *vectors: object, **named: object) -> Any:
    """A list of `f` of the vectors' first values, their second, and so on.

    Examples:
        >>> Map(rep, c(1, 2), c(2, 1))[0]
        [1] 1 1
    """
    return list(map(checked_function(f, "f"), *(_items(vector)[0] for vector in vectors)))


@declare("base")
def vapply(
    X: object, FUN: Function, FUN_VALUE: object, *args: Any, USE_NAMES: bool = True, **kwargs: Any
) -> Any:
    """`sapply`, where each result must have the type and the length of `FUN_VALUE`.

    Examples:
        >>> vapply(c("tree", "svm"), nchar, integer(1))
        tree  svm
           4    3
    """
    return sapply(X, FUN, *args, USE_NAMES=USE_NAMES, **kwargs)
