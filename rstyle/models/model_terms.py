"""R's `terms`: a formula that knows its terms."""

import inspect
from collections.abc import Mapping
from typing import Any, Self

import numpy as np

from rstyle.base.naming import attr
from rstyle.base.sequences import integer
from rstyle.conventions import method_of
from rstyle.declarations import declare
from rstyle.display.printing import r_text
from rstyle.formulas.outlines import Outline, labels_of, outline_of, without_dot
from rstyle.formulas.schema import Schema
from rstyle.formulas.sources import source_of_table
from rstyle.formulas.terms import formula_text, terms_of
from rstyle.formulas.text import Call, Formula, as_formula
from rstyle.language.calls import CALL_CUTOFF
from rstyle.language.deparsing import deparse
from rstyle.language.parser import parse_formula
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.arrays import Matrix, Vector
from rstyle.values.cells import Cells, character_cells
from rstyle.values.lists import List
from rstyle.values.scalars import Integer

_OF_EVERY_VARIABLE = ("variables", "factors", "predvars", "dataClasses")
_CLASSES = {"factor": "factor", "logical": "logical", "date": "other"}


class ModelTerms(Formula):
    """A formula whose attributes say which variables and terms it has.

    Attributes:
        schema: That of the model, if the terms are a model's.
        zeroes_intercept: Whether R's model sets that attribute to 0, whatever the formula says.
    """

    r_classes = ("terms", "formula")
    schema: Schema | None = None
    zeroes_intercept = False

    @classmethod
    def of(cls, formula: Formula, text: str | None = None, schema: Schema | None = None) -> Self:
        found = cls(text or formula_text(formula))
        found.scope, found.schema = formula.scope, schema
        return found

    @property
    def attributes(self) -> Mapping[str, Any]:
        outline, found = outline_of(text := formula_text(self)), terms_of(text, None)
        variables = [deparse(node) for node in (found.response, *found.mentioned) if node]
        listed = Call(deparse(parse_formula(f"list({', '.join(variables)})"), CALL_CUTOFF))
        attributes = {
            "variables": listed,
            "factors": _factors(outline, variables),
            "term.labels": Vector.of(character_cells(outline.labels)),
            "order": Vector.of(Cells(np.array(list(map(len, outline.terms)), int), "integer")),
            "intercept": 0.0 if self.zeroes_intercept else Integer(outline.intercept),
            "response": Integer(bool(outline.response)),
            **super().attributes,
        }
        if self.schema:
            attributes |= {"predvars": listed, "dataClasses": _classes(self.schema, variables)}
        return attributes

    def to_text(self, digits: int | None = None) -> str:
        self.warn_of_missing_variables()
        blocks = (f'attr(,"{name}")\n{r_text(x)}' for name, x in self.attributes.items())
        return "\n".join([str(self), *blocks])

    def warn_of_missing_variables(self) -> None:
        """A model keeps only the variables that it uses."""
        if self.schema and self.schema.leaves_out:
            differs_from_r("R's terms also have the variables that the formula takes out")


@method_of(attr, ModelTerms)
def _attribute(x: ModelTerms, which: str) -> Any:
    if any(name.startswith(which) for name in _OF_EVERY_VARIABLE):
        x.warn_of_missing_variables()
    return inspect.unwrap(attr)(x, which)


def _factors(outline: Outline, variables: list[str]) -> Matrix | Vector:
    """For each variable and term: 0 if it is not there, 2 if every level gets a column, else 1."""
    if not outline.terms:
        return integer(0)
    rows = {name: at for at, name in enumerate(variables)}
    codes = np.zeros((len(variables), len(outline.terms)), int)
    earlier: list[set[str]] = [set()]
    for column, term in enumerate(outline.terms):
        names = set(labels_of((name,) for name in term))
        for name in names & rows.keys():
            codes[rows[name], column] = 1 if any(names - {name} <= x for x in earlier) else 2
        earlier.append(names)
    return Matrix(codes, variables, outline.labels)


def _classes(schema: Schema, labels: list[str]) -> Vector:
    found = {x.label: x for x in (schema.response, *schema.predictors) if x}
    variables = [found[label] for label in labels if label in found]
    classes = ["ordered" if x.ordered else _CLASSES.get(x.kind, "numeric") for x in variables]
    return Vector(classes, [x.name for x in variables])


def expanded_formula(schema: Schema, intercept: bool = True) -> str:
    """A model's formula, with each term written out."""
    assert schema.response is not None
    terms = (":".join(schema.predictors[at].term_label for at in term) for term in schema.terms)
    right = " + ".join(dict.fromkeys(terms))
    return f"{schema.response.label} ~ {right}{'' if intercept else ' - 1'}"


def terms_field(
    schema: Schema, intercept: bool = True, *, zeroes_intercept: bool = False
) -> ModelTerms | None:
    """A model's `terms`, which it has only if it was fitted by a formula."""
    if schema.matching != "name" or schema.response is None:
        return None
    found = ModelTerms.of(Formula(expanded_formula(schema, intercept)), schema=schema)
    found.zeroes_intercept = zeroes_intercept
    return found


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
