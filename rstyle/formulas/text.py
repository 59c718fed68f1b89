"""Formulas as the user holds them: text."""

from rstyle.declarations import declare
from rstyle.formatting.printable import Printable
from rstyle.formulas.terms import formula_text, sides_of
from rstyle.language.deparsing import deparse
from rstyle.language.parser import parse_formula


class Formula(Printable, str):
    """A formula's text, which prints as R's formula does and not as a string."""

    __slots__ = ()

    def __str__(self) -> str:
        return deparse(parse_formula(formula_text(self)), cutoff=60)


@declare("stats", "as.formula", "formula")
def as_formula(object: object) -> Formula:
    """A formula from text, such as `paste` makes. A mistake in its syntax raises here.

    Examples:
        >>> as_formula(paste("Species ~", paste(c("Petal.Length", "Petal.Width"), collapse="+")))
        Species ~ Petal.Length + Petal.Width
    """
    text = formula_text(object)
    sides_of(text)
    return Formula(text)
