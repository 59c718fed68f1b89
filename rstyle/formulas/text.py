"""Formulas and calls as the user holds them: text."""

from collections.abc import Mapping
from typing import Any, cast

from rstyle.declarations import declare
from rstyle.formatting.printable import Printable
from rstyle.formulas.scopes import Scope
from rstyle.formulas.terms import formula_text, sides_of
from rstyle.language import tree
from rstyle.language.deparsing import deparse
from rstyle.language.names import CONSTANTS
from rstyle.language.parser import parse_formula
from rstyle.runtime.arguments import lone_item
from rstyle.values.arrays import Vector
from rstyle.values.cells import character_cells
from rstyle.values.convert import text_cells
from rstyle.values.records import Record


class Call(Printable, str):
    """A call in R's syntax. It prints without quotes."""

    r_classes = ("call",)
    __str__ = str.__str__


class _GlobalEnvironment(Printable):
    r_classes = ("environment",)

    def __str__(self) -> str:
        return "<environment: R_GlobalEnv>"

    def str_line(self, digits: int) -> str:
        return f"{self} "


class Formula(Printable, str):
    """A formula's text, which prints as R's formula does and remembers where it was made."""

    r_classes: tuple[str, ...] = ("formula",)
    scope: Scope | None = None

    @property
    def attributes(self) -> Mapping[str, Any]:
        """What R keeps beside a formula that was made outside any function."""
        return {".Environment": _GlobalEnvironment()}

    def __reduce__(self) -> tuple[Any, ...]:
        """Variables are not saved with it."""
        return Formula, (formula_text(self),)

    def r_parts(self) -> list[str]:
        """What R's `as.character` gives: the ``~``, and then each side."""
        return ["~", *(deparse(side) for side in sides_of(formula_text(self)) if side)]

    def __str__(self) -> str:
        return deparse(parse_formula(formula_text(self)), cutoff=60)


@declare("stats", "as.formula", "formula")
def as_formula(object: object) -> Formula:
    """A formula from the text `object`, such as `paste` makes, or that of a model.

    A mistake in its syntax raises here. Wherever it is used, it finds what its data lacks among
    the variables around this call.

    Examples:
        >>> as_formula(paste("Species ~", paste(c("Petal.Length", "Petal.Width"), collapse="+")))
        Species ~ Petal.Length + Petal.Width
    """
    if isinstance(object, Record):
        if not hasattr(object, "formula") and (terms := getattr(object, "terms", None)):
            return cast(Formula, terms)  # R gives them as they are, with their attributes.
        object = getattr(object, "formula", object)
    text = formula_text(object)
    sides_of(text)
    formula = Formula(text)
    formula.scope = scope_of(object)
    return formula


@declare("stats")
def reformulate(termlabels: object, response: str | None = None, intercept: bool = True) -> Formula:
    """The formula of a `response` on the terms in `termlabels`, with or without an `intercept`.

    Examples:
        >>> reformulate(c("wt", "hp"), "mpg")
        mpg ~ wt + hp
    """
    left = "" if response is None else str(lone_item(response))
    terms = " + ".join(text_cells(termlabels, "termlabels").values)
    return as_formula(f"{left} ~ {terms}{'' if intercept else ' - 1'}")


@declare("base")
def all_vars(expr: object) -> Vector:
    """The names of the variables in the formula or the call `expr`.

    Examples:
        >>> all_vars("log(mpg) ~ wt + I(wt^2)")
        [1] "mpg" "wt"
    """
    nodes = list(tree.walk(parse_formula(formula_text(expr))))
    functions = {node.function for node in nodes if isinstance(node, tree.Call)}
    words = (n for n in nodes if isinstance(n, tree.Name | tree.Field) and n not in functions)
    names = (w.name for w in sorted(words, key=lambda word: word.end) if w.name not in CONSTANTS)
    return Vector.of(character_cells(list(dict.fromkeys(names))))


def scope_of(formula: object) -> Scope:
    """Where a formula's variables are: where it was made, or for plain text at the user's line."""
    return getattr(formula, "scope", None) or Scope()
