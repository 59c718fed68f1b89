"""R evaluates an argument when it is first read. These do that for a translated function."""

import functools
from collections.abc import Callable
from typing import Any

from rstyle.base.control import hidden_result
from rstyle.declarations import OUR_OWN, declare
from rstyle.values.lists import stored


class Promise:
    """A value that is worked out once, when it is first needed."""

    def __init__(self, expression: Callable[[], Any]) -> None:
        self.value = functools.cache(lambda: _kept(expression()))


def _kept(value: object) -> Any:
    """A copy that later changes do not reach; an invisible result must stay the same object."""
    return value if hidden_result and hidden_result[0] is value else stored(value)


@declare(OUR_OWN)
def promise(expression: Callable[[], Any]) -> Promise:
    """An argument that waits until `force` asks for it.

    Args:
        expression: A function without arguments.

    Examples:
        >>> later = promise(lambda: cat("now\\n") or 2)
        >>> force(later) + force(later)
        now
        4
    """
    return Promise(expression)


@declare("base", returns=("x",))
def force(x: object) -> Any:
    """The value of `x`, if that is a `promise`. Anything else is its own value.

    Examples:
        >>> force(promise(lambda: "a"))
        'a'
    """
    return x.value() if isinstance(x, Promise) else x
