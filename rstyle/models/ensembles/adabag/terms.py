"""R's printout of a formula's terms, which is part of the printout of adabag's models."""

from typing import Self

import numpy as np

from rstyle.display import r_text
from rstyle.formulas.schema import Schema, Variable
from rstyle.formulas.text import Formula
from rstyle.models.model_terms import ModelTerms, expanded_formula
from rstyle.values.arrays import Matrix, Vector

_CLASSES = {"factor": "factor", "logical": "logical", "date": "other"}
_GLOBAL = "<environment: R_GlobalEnv>"


class PrintedTerms(ModelTerms):
    """The terms of a model without interactions, which print with all their attributes."""

    variables: tuple[Variable, ...]

    @classmethod
    def of_schema(cls, schema: Schema) -> Self:
        assert schema.response is not None
        found = cls(expanded_formula(schema))
        found.variables = (schema.response, *schema.predictors)
        return found

    def to_text(self, digits: int | None = None) -> str:
        labels = [each.label for each in self.variables]
        listed = Formula(f"list({', '.join(labels)})")
        factors = np.eye(len(labels), len(labels) - 1, -1, np.int64)
        names = [each.name for each in self.variables]
        attributes = {
            "variables": listed,
            "factors": Matrix(factors, labels, labels[1:]),
            **self.attributes,
            ".Environment": None,
            "predvars": listed,
            "dataClasses": Vector(list(map(_class_of, self.variables)), names),
        }
        lines = [str(self)]
        for name, value in attributes.items():
            lines += [f'attr(,"{name}")', _GLOBAL if value is None else r_text(value)]
        return "\n".join(lines)


def _class_of(variable: Variable) -> str:
    return "ordered" if variable.ordered else _CLASSES.get(variable.kind, "numeric")
