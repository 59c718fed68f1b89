"""The functions and operators that a formula may use."""

import functools
import inspect
import operator
from collections.abc import Callable, Sequence
from typing import Any

from rstyle import base
from rstyle.declarations import DECLARATIONS, Declaration
from rstyle.language.names import python_name
from rstyle.runtime.arguments import did_you_mean, one_number
from rstyle.runtime.limits import FORMULA_RANGE

Function = Callable[..., Any]


def _range(start: object, stop: object) -> Any:
    first, last = (one_number(end, "each side of :") for end in (start, stop))
    FORMULA_RANGE.check(abs(last - first), "the range")
    return base.seq(first, last)


_PREFIX: dict[str, Function] = {"-": operator.neg, "+": operator.pos, "!": operator.invert}
_INFIX: dict[str, Function] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv,
    "^": operator.pow, "%%": operator.mod, "%/%": operator.floordiv, "%*%": operator.matmul,
    "==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le,
    ">": operator.gt, ">=": operator.ge, "&": operator.and_, "|": operator.or_,
    ":": _range, "%in%": base.isin,
}  # fmt: skip


def operated(symbol: str, *operands: Any) -> Any:
    """R's ``-x`` or ``x + y``."""
    function = (_PREFIX if len(operands) == 1 else _INFIX).get(symbol)
    if function is None:
        raise ValueError(f"a term has no operator {symbol}")
    # One string would take Python's + and *.
    return function(*(base.c(x) if isinstance(x, str) else base.as_r(x) for x in operands))


@functools.cache
def pure_functions() -> dict[str, Declaration]:
    """rstyle's functions that have no side effects, by their names in R."""
    declared = [Declaration(lambda x: x, "base", ("I",), pure=True), *DECLARATIONS]
    return {name: each for each in declared if each.pure for name in each.r_names}


def declaration_of(function: object) -> Declaration | None:
    """That of `function`, if it is one of those."""
    return next((each for each in pure_functions().values() if each.function is function), None)


def unknown_function(name: str) -> ValueError:
    """Why a formula cannot call the function of that name."""
    advice = did_you_mean(name, pure_functions()) or (
        ". It may call those of rstyle that only compute, and those that you define yourself"
    )
    return ValueError(f"a formula has no function {name!r}{advice}")


def called(function: Function, arguments: Sequence[tuple[str | None, Any]]) -> Any:
    """The result of a call whose arguments have R's names, or None for no name."""
    names = [name for name, _ in arguments if name]
    parameters = _parameters(function) if names else ()
    # Python's keywords come last and never repeat. R's need not, as in c(a = 1, 2, a = 3).
    fit_python = list(dict.fromkeys(names)) == [name for name, _ in arguments[-len(names) :]]
    positional, keywords = [], {}
    for name, value in arguments:
        if name is None:
            positional.append(value)
        elif python_name(name) in parameters or "FUN" in parameters:
            keywords[python_name(name)] = value
        elif "*" in parameters and not fit_python:
            positional.append(base.named(**{name: value}))
        else:
            keywords[name] = value
    return function(*positional, **keywords)


@functools.lru_cache(maxsize=256)
def _parameters(function: Function) -> tuple[str, ...]:
    """Their names, with "*" for that which takes any number."""
    parameters = inspect.signature(function).parameters.values()
    return tuple("*" if each.kind is each.VAR_POSITIONAL else each.name for each in parameters)
