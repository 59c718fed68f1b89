"""What every public function does around its own work. `declarations.declare` adds it."""

import ast
import contextlib
import functools
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from rstyle.language.from_python import in_r
from rstyle.language.names import python_name
from rstyle.language.source import notebook_statement
from rstyle.runtime.arguments import check_keywords
from rstyle.values.arrays import Null
from rstyle.values.polars import from_polars
from rstyle.values.protocols import r_value

Function = TypeVar("Function", bound=Callable[..., Any])

# The keywords of the pictures that are being drawn, innermost first. Whichever function they were
# given to, `graphics` reads R's general parameters here, such as ``las``.
PICTURE_KEYWORDS: list[Mapping[str, Any]] = []
# For a public function, what stands in for it when its first argument is of some class.
METHODS: defaultdict[Callable[..., Any], dict[type, Callable[..., Any]]] = defaultdict(dict)


def method_of(public: Callable[..., Any], kind: type) -> Callable[[Function], Function]:
    """Give one of R's plain functions a method for a class: ``@method_of(diff, Resamples)``."""

    def registered(method: Function) -> Function:
        METHODS[public][kind] = method
        return method

    return registered


@contextlib.contextmanager
def keywords_in_force(keywords: Mapping[str, Any]) -> Iterator[None]:
    """Put keywords among the `PICTURE_KEYWORDS` for a while. None is as if it were not given."""
    PICTURE_KEYWORDS.insert(0, {name: x for name, x in keywords.items() if x is not None})
    try:
        yield
    finally:
        del PICTURE_KEYWORDS[0]


def _is_visible(call: ast.Call, facts: dict[str, Any]) -> bool:
    """Whether R would print the result of this call of a function that is not always visible."""
    rule = facts.get("visible_if")
    return bool(rule and rule(in_r(call)))


def with_conventions(
    function: Callable[..., Any], package: str, facts: dict[str, Any]
) -> Callable[..., Any]:
    """`function` as users call it, given the `facts` of its declaration.

    An unknown keyword is answered with the one that was probably meant, one that it `lacks` is
    refused, every form of NULL arrives as None and Polars' data as pandas', and the result has R's
    operators. A notebook does not show a result that R would not print.
    """
    lacking = {
        spelling for name in facts.get("lacks", ()) for spelling in (name, python_name(name))
    }
    is_graphical = package == "graphics" or facts.get("picture") or facts.get("may_draw")
    is_always_visible = facts.get("visible", True)

    @functools.wraps(function)
    def public(*args: Any, **kwargs: Any) -> Any:
        called = methods.get(type(args[0]), function) if methods and args else function
        if kwargs:
            check_keywords(called, kwargs)
            for name in lacking.intersection(kwargs):
                raise TypeError(f"{function.__name__}() has no argument {name!r} in rstyle")
        if "polars" in sys.modules:
            args = tuple(map(from_polars, args))
            kwargs = {name: from_polars(value) for name, value in kwargs.items()}
        if Null in map(type, args):
            args = tuple(None if type(value) is Null else value for value in args)
        if kwargs and Null in map(type, kwargs.values()):
            kwargs = {name: None if type(x) is Null else x for name, x in kwargs.items()}
        if is_graphical:
            with keywords_in_force(kwargs):
                result = r_value(called(*args, **kwargs))
        else:
            result = r_value(called(*args, **kwargs))
        if is_always_visible or result is None:
            return result
        # Nothing but the notebook's display uses the value of a whole statement.
        statement = notebook_statement(sys._getframe(1))
        return None if statement and not _is_visible(statement, facts) else result

    methods = METHODS[public]
    return public
