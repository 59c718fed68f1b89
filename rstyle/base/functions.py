"""Functions as arguments: given as such, by R's name, or as an operator's sign."""

import functools
import inspect
import operator
from collections.abc import Callable, Collection
from typing import Any

from rstyle.base.tags import Named, Tagged
from rstyle.declarations import DECLARATIONS, declare
from rstyle.language.names import python_name
from rstyle.runtime.arguments import lone_item, shown
from rstyle.values.protocols import Value

Function = Callable[..., Any]

# Python's own know no NA: its `max` would skip a missing value or not, by where that stands.
_BUILTINS_AS_IN_R = (sum, max, min, range, any, all, round)
_signature = functools.lru_cache(maxsize=256)(inspect.signature)  # It takes longer than most calls.
OPERATORS: dict[str, Function] = {
    "+": lambda x, *y: operator.add(x, *y) if y else +x,
    "-": lambda x, *y: operator.sub(x, *y) if y else -x,
    "*": operator.mul, "/": operator.truediv, "^": operator.pow,
    "%%": operator.mod, "%/%": operator.floordiv, "%*%": operator.matmul,
    "==": operator.eq, "!=": operator.ne, "<": operator.lt, ">": operator.gt,
    "<=": operator.le, ">=": operator.ge, "&": operator.and_, "|": operator.or_,
    "!": operator.invert,
}  # fmt: skip


@declare("base", returns=("x",))
def identity(x: Any) -> Any:
    """`x` itself.

    Examples:
        >>> sapply(c(1, 2), identity)
        [1] 1 2
    """
    return x


@declare("base")
def Negate(f: Function) -> Function:
    """The function that is true where `f` is false.

    Examples:
        >>> Filter(Negate(is_na), c(1, NA))
        [1] 1
    """
    function = checked_function(f, "f")
    return lambda *args, **kwargs: ~identity(function(*args, **kwargs))


@declare("base")
def match_fun(FUN: Function | str) -> Function:
    """The function `FUN`, which may be given by its name in R or by an operator's sign.

    Examples:
        >>> match_fun("which.max")(c(1, 3))
        2
    """
    return checked_function(FUN)


def is_callable(x: object) -> bool:
    """Whether `x` is a function. A vector can be called too, but only for pandas' sake."""
    return callable(x) and not isinstance(x, Value)


def is_delayed(argument: object, *, with_defaults: bool = False) -> bool:
    """Whether an argument is an expression that waits to be run: a function without parameters.

    `with_defaults` allows ``lambda k=k: ...`` too, for an argument that is never a function.
    """
    if not inspect.isfunction(argument):
        return False
    code = argument.__code__
    given = len(argument.__defaults__ or ()) if with_defaults else 0
    takes_any = code.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS)
    return code.co_argcount + code.co_kwonlyargcount == given and not takes_any


def checked_function(function: Any, name: str = "FUN") -> Function:
    """`match_fun` of an argument. A builtin that shares a name with R stands for R's function."""
    if any(function is builtin for builtin in _BUILTINS_AS_IN_R):
        function = function.__name__
    if is_callable(function):
        return function  # type: ignore[no-any-return]
    if not isinstance(word := lone_item(function), str):
        raise TypeError(
            f"{name} must be a function, such as mean or a lambda, not {shown(function)}"
        )
    # The name may come from a formula, which must have no side effects.
    declared = (each.function for each in DECLARATIONS if each.pure and word in each.r_names)
    if found := OPERATORS.get(word) or next(declared, None):
        return found
    raise NotImplementedError(
        f"no function is found by the name {word!r}: pass the function as {name}"
    )


def called(function: Function, arguments: Tagged) -> Any:
    """Call a function with arguments that have R's names, or "" for none."""
    arguments = [("NA" if tag is None else tag, value) for tag, value in arguments]
    if not any(tag for tag, _ in arguments):
        return function(*(value for _, value in arguments))
    parameters = _signature(function).parameters
    kinds = {parameter.kind for parameter in parameters.values()}
    positional, keywords = [], {}
    for tag, value in arguments:
        if not tag:
            positional.append(value)
        elif python_name(tag) in parameters or inspect.Parameter.VAR_POSITIONAL not in kinds:
            keywords[python_name(tag)] = value
        elif "named" in parameters:  # The names are data, as in c() and rbind().
            positional.append(Named({tag: value}))
        elif inspect.Parameter.VAR_KEYWORD in kinds:
            keywords[python_name(tag)] = value
        else:  # As in sum(), they mean nothing.
            positional.append(value)
    return after_keywords(function, keywords)(*positional, **keywords)


def after_keywords(function: Function, keywords: Collection[str]) -> Function:
    """`function`, whose unnamed arguments fill the parameters that these leave, as in R."""
    if not (keywords and inspect.isfunction(function)):
        return function
    parameters = _signature(function).parameters.values()
    places = [each.name for each in parameters if each.kind is each.POSITIONAL_OR_KEYWORD]
    taken = [(at, name) for at, name in enumerate(places) if name in keywords]

    def matched(*args: Any, **kwargs: Any) -> Any:
        values = list(args)
        for at, name in taken:
            if at < len(values):
                values.insert(at, kwargs.pop(name))
        return function(*values, **kwargs)

    return matched if taken else function
