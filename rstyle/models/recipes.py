"""How a model was asked for, so that `update` and `step` can ask again."""

import ast
import itertools
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, is_dataclass, replace
from typing import Any, Self, TypeVar

from rstyle.formulas.scopes import Scope
from rstyle.formulas.terms import formula_text
from rstyle.formulas.text import Formula
from rstyle.language import tree
from rstyle.language.calls import place_in, text_of_call
from rstyle.language.parser import parse_formula
from rstyle.models.rereading import Written, written_in
from rstyle.runtime.arguments import positional_names

Fitted = TypeVar("Fitted")


@dataclass(frozen=True, eq=False)
class Recipe:
    """A call of a model's function with a formula.

    Attributes:
        function: That function.
        order: The order in which R lists arguments, with "..." for any others.
        arguments: The value of each argument. The data is the user's own, and no copy.
        scope: Where the formula finds what the data lacks.
        written: The arguments that the user gave, if their text was to be found.
    """

    function: Callable[..., Any]
    order: Sequence[str]
    arguments: Mapping[str, Any]
    scope: Callable[[], Scope]
    written: Mapping[str, Written] | None

    @classmethod
    def of(
        cls, function: Callable[..., Any], arguments: Mapping[str, Any], order: Sequence[str] = ()
    ) -> Self:
        """The user's call of `function`. By default `order` is that of its parameters."""
        order = order or positional_names(function)
        positional = list(itertools.takewhile("...".__ne__, order))
        written = written_in(function.__name__, positional)
        return cls(function, order, arguments, _scope_for(arguments["formula"]), written)

    def formula(self, text: str) -> Formula:
        """`text` as a formula that finds the same variables as the model's own."""
        formula = Formula(text)
        formula.scope = self.scope()
        return formula

    def with_formula(self, text: str) -> Self:
        formula = Written(ast.Constant(text), ast.Constant(text))
        written = self.written and {**self.written, "formula": formula}
        return replace(self, arguments={**self.arguments, "formula": text}, written=written)

    def read_again(self, but: Collection[str]) -> Self:
        """With the values that the expressions of the other arguments have now."""
        written = {name: each for name, each in (self.written or {}).items() if name not in but}
        values = {name: each.value(self.arguments[name]) for name, each in written.items()}
        return replace(self, arguments={**self.arguments, **values})

    def text(self) -> str | None:
        """The call, as R records it."""
        if self.written is None:
            return None
        names = sorted(self.written, key=lambda name: place_in(self.order, name))
        given = {name: self.written[name].shown for name in names}
        return text_of_call(self.function.__name__, given)

    def fit(self) -> Any:
        formula = self.formula(formula_text(self.arguments["formula"]))
        return self.signed(self.function(**{**self.arguments, "formula": formula}))

    def signed(self, model: Fitted) -> Fitted:
        """The model, as one that this call made. A call may also give a list or a frame."""
        if not is_dataclass(model) or isinstance(model, type):
            return model
        changes: dict[str, Any] = {"call": self.text(), "recipe": self}
        return replace(model, **changes)


def _scope_for(formula: object) -> Callable[[], Scope]:
    """Where the variables of a model's formula are to be found when it is fitted again."""
    if own := getattr(formula, "scope", None):
        return lambda: own
    nodes = tree.walk(parse_formula(formula_text(formula)))
    return Scope().remembered({node.name for node in nodes if isinstance(node, tree.Name)})
