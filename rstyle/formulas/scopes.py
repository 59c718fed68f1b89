"""The variables and functions around the line where a formula was written."""

import inspect
from collections.abc import Iterator
from types import CodeType, FrameType
from typing import Any

from rstyle.formulas.among_columns import ColumnsBeforeGlobals
from rstyle.language.names import python_name
from rstyle.runtime.warnings import users_frame


class Scope:
    """What the user's current line can see, but for Python's builtins."""

    def __init__(self) -> None:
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
