"""The user's data as the predictors that a method sees, and the same for new data."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Self

import pandas as pd
from numpy.typing import NDArray

from rstyle.evaluation.training.methods import OUTCOME, Sample
from rstyle.evaluation.training.predictors import Predictors, numeric_variables
from rstyle.formulas.frames import ModelFrame, frame_of_arrays, model_frame
from rstyle.formulas.sources import source_of_table
from rstyle.formulas.variables import evaluated, evaluation_of
from rstyle.language import tree
from rstyle.models import numeric
from rstyle.values.cells import Cells
from rstyle.values.convert import is_data_frame


class Encoding(numeric.Predictors):
    """How data become predictors. A formula's terms become numbers, even for a tree."""

    def of_columns(self, columns: Sequence[NDArray[Any]], index: pd.Index) -> Predictors:
        if self.has_formula:
            return Predictors(numeric_variables(self.names), self.matrix(columns), index)
        return Predictors.of(self.schema.predictors, columns, index)

    def of_newdata(self, newdata: object) -> Predictors:
        return self.of_columns(*self.schema.encode(newdata))


class Inputs(NamedTuple):
    """The data of a call of `train`.

    Attributes:
        sample: The rows to train on.
        original: R's `trainingData`: the response and the columns in use, in all the rows.
    """

    encoding: Encoding
    sample: Sample
    original: Predictors

    @classmethod
    def of_formula(cls, formula: object, data: object, **options: Any) -> Self:
        """The `options` are `subset`, `weights` and `na_action`."""
        if data is None:
            raise TypeError('train() needs data for its formula, as in train("y ~ .", d)')
        frame = model_frame(formula, data, **options)
        terms, evaluation = evaluation_of(formula, data)
        assert terms.response is not None
        names = (each.name for node in terms.mentioned for each in tree.variables_in(node))
        used = (tree.variable(name) for name in dict.fromkeys(names) if name in evaluation.source)
        columns = [each for node in (terms.response, *used) for each in evaluated(node, evaluation)]
        variables, cells = zip(*(each.in_rows(None) for each in columns), strict=True)
        original = _original(variables, cells, evaluation.source.index)
        encoding = Encoding(frame.schema, terms.intercept)
        return cls(encoding, _sample(frame, encoding), original)

    @classmethod
    def of_arrays(cls, x: object, y: object, weights: object) -> Self:
        frame = frame_of_arrays(x, y, na_action="na_pass")
        if weights is not None:
            column = source_of_table(x, "x").per_row(weights, "weights")
            frame = replace(frame, weights=column.floats("weights"))
        schema = frame.schema
        variables, cells = (
            (schema.response, *schema.predictors),
            (frame.response, *frame.predictors),
        )
        encoding = Encoding(schema, intercept=True)
        sample = replace(_sample(frame, encoding), was_frame=is_data_frame(x))
        return cls(encoding, sample, _original(variables, cells, frame.index))


def _sample(frame: ModelFrame, encoding: Encoding) -> Sample:
    frame.refuse_infinities(in_predictors=False)
    frame.warn_of_identifiers()
    x = encoding.of_columns([column.values for column in frame.predictors], frame.index)
    if not x.names:
        raise ValueError("there is no predictor: every factor has only one level")
    if len({OUTCOME, *x.names}) <= len(x.names):
        repeated = next(name for name in x.names if (OUTCOME, *x.names).count(name) > 1)
        raise ValueError(f"two columns of the model would be named {repeated!r}: rename one")
    return Sample(x, _response(frame), frame.weights)


def _response(frame: ModelFrame) -> Cells:
    response, variable = frame.response, frame.schema.response
    assert response is not None and variable is not None  # noqa: PT018
    frame.refuse_missing("drop those rows", in_predictors=False)
    if response.kind in ("integer", "double"):
        return Cells(response.floats().copy(), "double")
    if response.kind == "date":
        raise TypeError(f"the response {variable.name!r} must hold numbers or classes, not dates")
    classes = response.as_factor()
    if not (counts := classes.level_counts()).all():
        raise ValueError(
            f"the class {classes.levels[counts.argmin()]!r} of {variable.name!r} has no rows: "
            "droplevels() removes it"
        )
    return classes.with_values(classes.values.copy())


def _original(variables: Sequence[Any], cells: Sequence[Any], index: pd.Index) -> Predictors:
    """The response, which comes first, and the other columns."""
    renamed = (replace(variables[0], name=OUTCOME), *variables[1:])
    return Predictors.of(renamed, [column.values for column in cells], index)
