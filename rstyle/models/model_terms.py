"""R's `terms`: a formula that knows its terms."""

import inspect
from collections.abc import Mapping
from typing import Any, Self

import numpy as np

from rstyle.base.naming import attr
from rstyle.conventions import method_of
from rstyle.declarations import declare
from rstyle.formulas.outlines import outline_of, without_dot
from rstyle.formulas.schema import Schema
from rstyle.formulas.sources import source_of_table
from rstyle.formulas.terms import formula_text
from rstyle.formulas.text import Formula, as_formula
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.arrays import Vector
from rstyle.values.cells import Cells, character_cells
from rstyle.values.lists import List
from rstyle.values.scalars import Integer

_ONLY_IN_R = ("variables", "factors", "predvars", "dataClasses", ".Environment")


class ModelTerms(Formula):
    """A formula with the attributes "term.labels", "order", "intercept" and "response"."""

    r_classes = ("terms", "formula")

    @classmethod
    def of(cls, formula: Formula, text: str | None = None) -> Self:
        found = cls(text or formula_text(formula))
        found.scope = formula.scope
        return found

    @property
    def attributes(self) -> Mapping[str, Any]:
        outline = outline_of(formula_text(self))
        return {
            "term.labels": Vector.of(character_cells(outline.labels)),
            "order": Vector.of(Cells(np.array(list(map(len, outline.terms)), int), "integer")),
            "intercept": Integer(outline.intercept),
            "response": Integer(bool(outline.response)),
        }

    def to_text(self, digits: int | None = None) -> str:
        differs_from_r("R prints all the attributes of terms; read them with attr()")
        return str(self)


@method_of(attr, ModelTerms)
def _attribute(x: ModelTerms, which: str) -> Any:
    """NULL would be a wrong answer for an attribute that only R's terms have."""
    if any(name.startswith(which) for name in _ONLY_IN_R):
        raise NotImplementedError(f"rstyle's terms have only {', '.join(x.attributes)}")
    return inspect.unwrap(attr)(x, which)


def expanded_formula(schema: Schema, intercept: bool = True) -> str:
    """A model's formula, with each term written out."""
    assert schema.response is not None
    terms = (":".join(schema.predictors[at].term_label for at in term) for term in schema.terms)
    right = " + ".join(dict.fromkeys(terms))
    return f"{schema.response.label} ~ {right}{'' if intercept else ' - 1'}"


def terms_field(schema: Schema, intercept: bool = True) -> ModelTerms | None:
    """A model's `terms`, which it has only if it was fitted by a formula."""
    if schema.matching != "name" or schema.response is None:
        return None
    return ModelTerms(expanded_formula(schema, intercept))


def levels_field(schema: Schema) -> List:
    """A model's `xlevels`: the levels of each factor among its predictors."""
    factors = [each for each in schema.predictors if each.levels]
    return List([Vector(each.levels) for each in factors], tuple(each.name for each in factors))


@declare("stats")
def terms(x: object, data: object = None) -> Formula:
    """The formula of a model, whose attribute "term.labels" names its terms.

    Args:
        x: A formula, or a model that has the field `terms`, as those of `lm` and `lda` have.
        data: The DataFrame whose columns a formula's dot stands for.

    Examples:
        >>> attr(terms("y ~ a * b"), "term.labels")
        [1] "a"   "b"   "a:b"
    """
    if isinstance(own := getattr(x, "terms", None), ModelTerms):
        return own
    formula = as_formula(x)
    if data is None:
        return ModelTerms.of(formula)
    columns = source_of_table(data, "data").names
    return ModelTerms.of(formula, without_dot(formula_text(formula), columns))
