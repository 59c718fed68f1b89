"""How a model was asked for, so that `update` and `step` can ask again."""

import ast
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self, TypeVar

from rstyle.base.functions import is_callable
from rstyle.formulas.scopes import Scope
from rstyle.formulas.terms import formula_text
from rstyle.formulas.text import Formula
from rstyle.language import tree
from rstyle.language.calls import text_of_call
from rstyle.language.parser import parse_formula
from rstyle.language.source import call_of
from rstyle.models.linear.observations import Observations, observations_of
from rstyle.models.model import Model
from rstyle.runtime.arguments import picked, positional_names
from rstyle.runtime.warnings import differs_from_r

Fitted = TypeVar("Fitted", bound=Model)

_OF_ROWS = ("data", "subset", "weights", "na_action", "offset", "contrasts")


class Written(NamedTuple):
    """An argument as it stands in the user's program, and the variables around it."""

    expression: ast.expr
    scope: Callable[[], Scope]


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
    scope: Callable[[], Scope]
    written: Mapping[str, Written] | None

    def formula(self, text: str) -> Formula:
        """`text` as a formula that finds the same variables as the model's own."""
        formula = Formula(text)
        formula.scope = self.scope()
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

    def signed(self, model: Fitted) -> Fitted:
        """The model, as one that this call made."""
        changes: dict[str, Any] = {"call": self.text(), "recipe": self}
        return replace(model, **changes)


def scope_for(formula: object) -> Callable[[], Scope]:
    """Where the variables of a model's formula are to be found when it is fitted again."""
    if own := getattr(formula, "scope", None):
        return lambda: own
    nodes = tree.walk(parse_formula(formula_text(formula)))
    return Scope().remembered({node.name for node in nodes if isinstance(node, tree.Name)})


def written_in(function: str, positional: Sequence[str]) -> dict[str, Written] | None:
    """The arguments of the user's call of the running function, by name."""
    call = call_of(function)
    if call is None or any(isinstance(each, ast.Starred) for each in call.args):
        return None
    named = {each.arg: each.value for each in call.keywords if each.arg}
    if len(named) < len(call.keywords):
        return None
    given = dict(zip(positional, call.args, strict=False)) | named
    scope = Scope().remembered({name for each in given.values() for name in _names_in(each)})
    return {name: Written(expression, scope) for name, expression in given.items()}


def _value_of(written: Written, former: Any) -> Any:
    """An expression of the user's own program, run again as R's `update` runs it.

    It keeps its former value if a variable has gone, or if it calls anything but rstyle's
    functions: ``df.sample(100)`` would give other rows each time. So does a lambda.
    """
    names = _names_in(written.expression)
    variables = written.scope().found(names)
    for node in ast.walk(written.expression):
        match node:
            case ast.Call(ast.Name(name)) if _is_rstyles(variables.get(name)):
                pass
            case ast.Call() | ast.Lambda():
                return former
    if len(variables) < len(names):
        return former
    for name, nearer in Scope().found(names).items():
        if not (nearer is variables[name] or is_callable(nearer)):
            differs_from_r(
                f"{name} is the variable of the model's own function, and in R this line's"
            )
    expression = ast.fix_missing_locations(ast.Expression(written.expression))
    return eval(compile(expression, "<the model's call>", "eval"), variables)


def _names_in(expression: ast.expr) -> set[str]:
    return {node.id for node in ast.walk(expression) if isinstance(node, ast.Name)}


def _is_rstyles(function: object) -> bool:
    return str(getattr(function, "__module__", "")).startswith("rstyle.")
