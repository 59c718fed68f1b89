"""How a model was asked for, so that `update` and `step` can ask again."""

import ast
import contextlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from rstyle.base.functions import is_callable
from rstyle.formulas.scopes import Scope
from rstyle.formulas.terms import formula_text
from rstyle.formulas.text import Formula
from rstyle.language.calls import text_of_call
from rstyle.language.source import call_of
from rstyle.models.linear.observations import Observations, observations_of
from rstyle.runtime.arguments import picked, positional_names
from rstyle.runtime.warnings import differs_from_r

_OF_ROWS = ("data", "subset", "weights", "na_action", "offset", "contrasts")
_ABSENT = object()


class Written(NamedTuple):
    """An argument as it stands in the user's program, and the variables around it."""

    expression: ast.expr
    scope: Scope


@dataclass(frozen=True, eq=False)
class Recipe:
    """A call of `lm` or `glm`.

    Attributes:
        function: Which of them.
        arguments: The value of each argument. The data is the user's own, and no copy.
        scope: Where the formula finds what the data lacks.
        written: The arguments that the user gave, if their text was to be found.
    """

    function: Callable[..., Any]
    arguments: Mapping[str, Any]
    scope: Scope
    written: Mapping[str, Written] | None

    def formula(self, text: str) -> Formula:
        """`text` as a formula that finds the same variables as the model's own."""
        formula = Formula(text)
        formula.scope = self.scope
        return formula

    def with_formula(self, text: str) -> Self:
        formula = Written(ast.Constant(text), self.scope)
        written = self.written and {**self.written, "formula": formula}
        return replace(self, arguments={**self.arguments, "formula": text}, written=written)

    def read_again(self) -> Self:
        """With the values that the arguments' expressions have now."""
        written = {name: each for name, each in (self.written or {}).items() if name != "formula"}
        values = {name: _value_of(each, self.arguments[name]) for name, each in written.items()}
        return replace(self, arguments={**self.arguments, **values})

    def text(self) -> str | None:
        """The call, as R records it."""
        if self.written is None:
            return None
        order = dict.fromkeys((*positional_names(self.function), *self.written))
        given = {name: self.written[name].expression for name in order if name in self.written}
        return text_of_call(self.function.__name__, given)

    def observations(self, formula: str) -> Observations:
        return observations_of(self.formula(formula), **picked(self.arguments, _OF_ROWS))

    def fit(self) -> Any:
        formula = self.formula(formula_text(self.arguments["formula"]))
        return self.signed(self.function(**{**self.arguments, "formula": formula}))

    def signed(self, model: Any) -> Any:
        """The model, as one that this call made."""
        return replace(model, call=self.text(), recipe=self)


def written_in(function: str, positional: Sequence[str]) -> dict[str, Written] | None:
    """The arguments of the user's call of the running function, by name."""
    call = call_of(function)
    if call is None or any(isinstance(each, ast.Starred) for each in call.args):
        return None
    named = {each.arg: each.value for each in call.keywords if each.arg}
    if len(named) < len(call.keywords):
        return None
    given, scope = dict(zip(positional, call.args, strict=False)) | named, Scope()
    return {name: Written(expression, scope) for name, expression in given.items()}


def _value_of(written: Written, former: Any) -> Any:
    """An expression of the user's own program, run again as R's `update` runs it.

    It keeps its former value if a variable has gone, or if it calls anything but rstyle's
    functions: ``df.sample(100)`` would give other rows each time. So does a lambda.
    """
    variables, here = {}, Scope()
    for node in ast.walk(written.expression):
        match node:
            case ast.Name(name):
                variables[name] = value = _variable(name, written.scope)
                if value is _ABSENT:
                    return former
                nearer = _variable(name, here)
                if not (nearer is value or nearer is _ABSENT or is_callable(nearer)):
                    differs_from_r(f"{name} is the model's own variable, where R takes this line's")
            case ast.Call(ast.Name(name)):
                module = getattr(_variable(name, written.scope), "__module__", None) or ""
                if not module.startswith("rstyle."):
                    return former
            case ast.Call() | ast.Lambda():
                return former
    expression = ast.fix_missing_locations(ast.Expression(written.expression))
    return eval(compile(expression, "<the model's call>", "eval"), variables)


def _variable(name: str, scope: Scope) -> Any:
    with contextlib.suppress(ValueError):  # Its function has returned.
        return next(scope.values_of(name), _ABSENT)
    return _ABSENT
