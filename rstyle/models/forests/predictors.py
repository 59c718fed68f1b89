"""A forest's predictors as one matrix of numbers.

Only an unordered factor is split by sets of levels. As in R, text and ordered factors are numbers:
the places of their labels among the levels, from 1.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.formulas.evaluation import Evaluation
from rstyle.formulas.frames import ModelFrame
from rstyle.formulas.schema import Schema, Variable
from rstyle.kernels.records import Floats, Integers
from rstyle.runtime.limits import FOREST_LEVELS
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.collation import sorted_text


@dataclass(frozen=True, eq=False)
class Predictors:
    """How a forest reads its predictors.

    Attributes:
        schema: Their names and levels.
        levels: How many levels each unordered factor has, and 0 for any other predictor.
    """

    schema: Schema
    levels: Integers

    @classmethod
    def of(cls, frame: ModelFrame) -> Self:
        """Those of the training data."""
        levels = np.zeros(len(frame.predictors), np.int64)
        for at, variable in enumerate(frame.schema.predictors):
            if len(variable.levels) > 1 and not (variable.ordered or frame.is_text(at)):
                advice = "merge its rare levels, or leave it out"
                FOREST_LEVELS.check(len(variable.levels), repr(variable.name), advice)
                levels[at] = len(variable.levels)
        return cls(frame.schema, levels)

    def matrix(self, columns: Sequence[NDArray[Any]]) -> Floats:
        """The columns of a model frame side by side, with NaN where a value is missing."""
        x = np.empty((len(columns), len(columns[0])))
        for at, (variable, values) in enumerate(zip(self.schema.predictors, columns, strict=True)):
            x[at] = values
            if variable.kind == "factor":
                x[at] = np.where(values == -1, np.nan, x[at] + (not self.levels[at]))
        return np.ascontiguousarray(x.T)

    def read(self, newdata: object) -> tuple[Floats, pd.Index]:
        """The `matrix` of new data, and the index of its rows."""
        source, variables = self.schema.source_of(newdata), list(self.schema.predictors)
        evaluation, places = Evaluation(source), {}
        for at, variable in enumerate(variables):
            if variable.kind == "factor":
                given = evaluation.column(variable.expression).levels
                _warn_of_other_codes(variable, given, is_number=not self.levels[at])
                if not (self.levels[at] or variable.ordered or set(given) <= set(variable.levels)):
                    variables[at], places[at] = _with_new_texts(variable, given)
        columns, index = replace(self.schema, predictors=tuple(variables)).encode(source)
        for at, numbers in places.items():
            columns[at] = numbers[columns[at]]
        return self.matrix(columns), index


def _with_new_texts(variable: Variable, given: tuple[str, ...]) -> tuple[Variable, Floats]:
    """The variable with the new labels too, and the code of each label, and last of NA.

    A new text lies between its neighbours in the alphabet, and is taken for the earlier of them.
    """
    known = set(variable.levels)
    labels = tuple(sorted_text(list(known.union(given))))
    codes = np.maximum(np.cumsum([label in known for label in labels]) - 1, 0)
    return replace(variable, levels=labels), np.append(codes, -1)


def _warn_of_other_codes(variable: Variable, given: tuple[str, ...], *, is_number: bool) -> None:
    if given == variable.levels[: len(given)]:
        return
    if not is_number:
        # R refuses other levels, and undoes a reordering correctly only if it is its own inverse.
        if sorted(given) != sorted(variable.levels):
            return
        order = np.array([given.index(label) for label in variable.levels])
        if (order[order] == np.arange(len(order))).all():
            return
    if given:
        differs_from_r(
            f"the values of {variable.name!r} are matched to the training data's by their labels. "
            "R numbers them afresh, and so takes one for another"
        )
