"""The variables and functions around the line where a formula was written."""

import contextlib
import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from types import CodeType, FrameType
from typing import Any

from rstyle.formulas.among_columns import ColumnsBeforeGlobals
from rstyle.language.names import python_name
from rstyle.runtime.warnings import users_frame


class Scope:
    """What the user's current line can see, but for Python's builtins. `first` hide all else."""

    def __init__(self, first: Mapping[str, Any] | None = None) -> None:
        self._first = first or {}
        self._frames = [users_frame()]
        # Python passes a function only those outer variables that its code names, and a formula
        # is text. So the enclosing functions are looked for among the running ones.
        outer = self._frames[0].f_back
        while outer and _is_nested(self._frames[-1]):
            if any(each is self._frames[-1].f_code for each in outer.f_code.co_consts):
                self._frames.append(outer)
            outer = outer.f_back

    def values_of(self, name: str) -> Iterator[Any]:
        """Everything that goes by R's `name`, from the innermost."""
        yield from [self._first[name]] if name in self._first else []
        spellings = python_name(name), python_name(name) + "_"
        for frame in self._frames:
            variables, around = frame.f_locals, frame.f_globals
            yield from (variables[each] for each in spellings if each in variables)
            if isinstance(around, ColumnsBeforeGlobals) and around.code is frame.f_code:
                yield from [around.columns[name]()] if name in around.columns else []
        if _is_nested(frame):  # A global must not stand in for an enclosing variable that is gone.
            path = frame.f_code.co_qualname
            outermost = getattr(around.get(path.partition(".")[0]), "__code__", None)
            if not _locals_around(path, outermost).isdisjoint(spellings):
                raise ValueError(
                    f"{name} is a variable of a function that has returned: "
                    "make the formula in that function, with as_formula()"
                )
        yield from (found for each in spellings if (found := around.get(each, self)) is not self)

    def _found(self, names: Iterable[str]) -> dict[str, Any]:
        """The innermost value of each of the names that has one."""
        values = {}
        for name in names:
            with contextlib.suppress(StopIteration, ValueError):
                values[name] = next(self.values_of(name))
        return values

    def remembered(self, names: Iterable[str]) -> Callable[[], "Scope"]:
        """What gives this scope later, without keeping a function's other variables alive.

        In the same function, or from the top level anywhere in its module, that is the scope of the
        user's line. Elsewhere these names have the values that they have now.
        """
        values, frame = self._found(names), self._frames[0]
        code, module, is_top = frame.f_code, frame.f_globals, frame.f_locals is frame.f_globals

        def scope() -> Scope:
            here = users_frame()
            return Scope(
                {} if here.f_code is code or (is_top and here.f_globals is module) else values
            )

        return scope

    def defines(self, function: object) -> bool:
        """Whether the user wrote `function` in this module, and did not just import it."""
        module = self._frames[0].f_globals.get("__name__")
        return inspect.isfunction(function) and function.__module__ == module


def _is_nested(frame: FrameType) -> bool:
    return bool(frame.f_code.co_flags & inspect.CO_NESTED)


def _locals_around(path: str, code: object) -> set[str]:
    """The variables of those functions in `code` that enclose the one whose full name is `path`."""
    if not (isinstance(code, CodeType) and path.startswith(f"{code.co_qualname}.")):
        return set()
    inner = (_locals_around(path, each) for each in code.co_consts)
    return {*code.co_varnames, *code.co_cellvars}.union(*inner)
