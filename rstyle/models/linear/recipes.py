"""How a model was asked for, so that `update` and `step` can ask again."""

import ast
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self, TypeVar

from rstyle.formulas.scopes import Scope
from rstyle.formulas.terms import formula_text
from rstyle.formulas.text import Formula
from rstyle.language import tree
from rstyle.language.calls import text_of_call
from rstyle.language.parser import parse_formula
from rstyle.models.linear.observations import Observations, observations_of
from rstyle.models.linear.rereading import Written
from rstyle.models.model import Model
from rstyle.runtime.arguments import picked, positional_names

Fitted = TypeVar("Fitted", bound=Model)

_OF_ROWS = ("data", "subset", "weights", "na_action", "offset", "contrasts")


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
        order = dict.fromkeys((*positional_names(self.function), *self.written))
        given = {name: self.written[name].shown for name in order if name in self.written}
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
