"""An argument of the user's own call, which `update` and `step` read again, as R's do.

Only an expression of the running program is run, from the syntax tree that Python itself ran.
No formula, name of a column or other text is any part of it.
"""

import ast
import inspect
from collections.abc import Sequence
from types import FrameType
from typing import Any

from rstyle.base.functions import is_callable
from rstyle.language.source import call_of
from rstyle.runtime.warnings import differs_from_r, users_frame


class Written:
    """An argument in the user's line. `shown` is its expression with R's names, for a call's text.

    Of the function around that line, it keeps alive only the variables that it names.
    """

    def __init__(self, expression: ast.expr, shown: ast.expr) -> None:
        frame = users_frame()
        self.shown, self._expression = shown, expression
        self._names = {node.id for node in ast.walk(expression) if isinstance(node, ast.Name)}
        self._code, self._module = frame.f_code, frame.f_globals
        self._locals = self._locals_of(frame)

    def value(self, former: Any) -> Any:
        """What the expression gives now, or `former` if it cannot be run again."""
        if isinstance(self._expression, ast.Constant | ast.Lambda):
            return former  # A lambda reads its variables whenever it is called.
        here = users_frame()
        nearer = self._globals_of(here.f_globals) | self._locals_of(here)
        own = nearer if here.f_code is self._code else self._globals_of(self._module) | self._locals
        if not all(self._may_repeat(node, own) for node in ast.walk(self._expression)):
            return former
        for name, value in nearer.items():
            if own.get(name, value) is not value and not is_callable(value):
                differs_from_r(
                    f"{name} is the variable of the model's own function, and in R this line's"
                )
        code = compile(ast.Expression(self._expression), "<the model's call>", "eval")
        try:
            return eval(code, {**self._module, **own})
        except NameError:  # A variable has gone.
            return former

    def _may_repeat(self, node: ast.AST, variables: dict[str, Any]) -> bool:
        """The only calls are those that an R script has: of rstyle's functions, and of its own.

        Another, such as ``frame.sample(100)``, could give other rows where nobody expects them.
        """
        match node:
            case ast.Call(ast.Name(name)):
                function = variables.get(name)
                home = str(getattr(function, "__module__", ""))
                is_own = inspect.isfunction(function) and home == self._module.get("__name__")
                return is_own or home.startswith("rstyle.")
            case ast.Call() | ast.Await() | ast.Yield() | ast.YieldFrom():
                return False
        return True

    def _locals_of(self, frame: FrameType) -> dict[str, Any]:
        variables = {} if frame.f_locals is frame.f_globals else frame.f_locals
        return {name: variables[name] for name in self._names if name in variables}

    def _globals_of(self, module: dict[str, Any]) -> dict[str, Any]:
        return {name: x for name in self._names if (x := module.get(name, self)) is not self}


def written_in(function: str, positional: Sequence[str]) -> dict[str, Written] | None:
    """The arguments of the user's call of the running function, by name, if they can be told."""
    call, shown = call_of(function, r_names=False), call_of(function)
    if call is None or shown is None:
        return None
    if any(isinstance(x, ast.Starred) for x in call.args) or not all(k.arg for k in call.keywords):
        return None
    names = [*positional[: len(call.args)], *(str(each.arg) for each in call.keywords)]
    expressions = (
        [*each.args[: len(positional)], *(keyword.value for keyword in each.keywords)]
        for each in (call, shown)
    )
    return dict(zip(names, map(Written, *expressions), strict=True))
