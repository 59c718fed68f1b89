"""R's printout of a formula's terms, which is part of the printout of adabag's models."""

from dataclasses import dataclass

import numpy as np

from rstyle.display import r_text
from rstyle.formatting.printable import Printable
from rstyle.formulas.schema import Schema, Variable
from rstyle.formulas.text import Formula
from rstyle.values.arrays import Matrix, Vector

_CLASSES = {"factor": "factor", "logical": "logical", "date": "other"}
_GLOBAL = "<environment: R_GlobalEnv>"


@dataclass(frozen=True, repr=False)
class TermsText(Printable):
    """The terms of a model without interactions."""

    schema: Schema

    def __str__(self) -> str:
        assert self.schema.response is not None
        variables = (self.schema.response, *self.schema.predictors)
        response, *labels = [each.label for each in variables]
        listed = Formula(f"list({', '.join([response, *labels])})")
        factors = np.eye(len(variables), len(labels), -1, np.int64)
        attributes = {
            "variables": listed,
            "factors": Matrix(factors, [response, *labels], labels),
            "term.labels": Vector(labels),
            "order": Vector([1] * len(labels)),
            "intercept": 1,
            "response": 1,
            ".Environment": None,
            "predvars": listed,
            "dataClasses": Vector(list(map(_class_of, variables)), [v.name for v in variables]),
        }
        lines = [str(Formula(f"{response} ~ {' + '.join(labels)}"))]
        for name, value in attributes.items():
            lines += [f'attr(,"{name}")', _GLOBAL if value is None else r_text(value)]
        return "\n".join(lines)


def _class_of(variable: Variable) -> str:
    return "ordered" if variable.ordered else _CLASSES.get(variable.kind, "numeric")
