"""What a kernel machine says of rows: `predict`, `fitted`, `coef`; and its `summary`."""

import numpy as np

from rstyle.display.summaries.generic import summary
from rstyle.display.summaries.vectors import bare_summary
from rstyle.formulas.missing import na_action_named
from rstyle.models.generics import coef_method, fitted_method, predict_method
from rstyle.models.kernel_machines.model import KernelMachine
from rstyle.models.kernel_machines.outputs import (
    COUPLERS,
    decisions_of,
    probabilities_of,
    values_of,
    votes_of,
)
from rstyle.models.numeric import NewRows
from rstyle.models.predictions import row_matrix
from rstyle.models.support_vectors.new_rows import scaled_rows, warn_that_r_drops_rows
from rstyle.runtime.arguments import match_arg, suggests_arguments
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.arrays import Matrix, Vector
from rstyle.values.labelled import RFrame, RSeries
from rstyle.values.labels import numbered_index

_TYPES = ("response", "probabilities", "votes", "decision")
_TYPE_SYNONYMS = {"class": "response", "raw": "probabilities"}
_MOST_CLASSES_THAT_R_COUPLES = 3


@predict_method.register(KernelMachine)
@suggests_arguments
def predict(
    object: KernelMachine,
    newdata: object = None,
    type: str = "response",
    coupler: str = "minpair",
    *,
    na_action: object = "na_omit",
) -> RSeries | RFrame | Matrix:
    """A prediction for each row of `newdata`, or else the fitted values; NA if incomplete."""
    model, type = object, match_arg(type, _TYPES, "type", _TYPE_SYNONYMS)
    if newdata is None:
        if type != "response" or (fitted := model.fitted) is None:
            raise ValueError("newdata is needed: a ksvm keeps no more than its fitted values")
        return fitted
    source, action = model.schema.source_of(newdata), na_action_named(na_action)
    rows = scaled_rows(source, model.schema, model.design, model.scales, action != "na_fail")
    if rows.complete is not None and action == "na_omit":
        warn_that_r_drops_rows()
    if type == "probabilities":
        return _probabilities(model, rows, match_arg(coupler, list(COUPLERS), "coupler"))
    if type == "response" or not model.classes:
        values = model.scales.to_units(values_of(model.machine, rows.x))
        return model.label_predictions(rows.spread(values), rows.index)
    if type == "votes":  # R's has a column for each row.
        return Matrix(rows.spread(votes_of(model.machine, rows.x).T).T)
    decisions = rows.spread(decisions_of(model.machine, rows.x).T)
    return row_matrix(decisions, rows.index, numbered_index(decisions.shape[1]), named=False)


def _probabilities(model: KernelMachine, rows: NewRows, coupler: str) -> RFrame:
    if not model.classes:
        raise ValueError("probabilities need classes, but this ksvm is a regression")
    if model.probability is None:
        raise ValueError("this ksvm has no probabilities: fit it with ksvm(..., prob_model=True)")
    if len(model.machine.classes) > _MOST_CLASSES_THAT_R_COUPLES:
        differs_from_r("with four or more classes, R mixes up the pairs' probabilities")
    table = np.zeros((len(model.classes.levels), len(rows.x)))
    table[model.machine.classes] = probabilities_of(
        model.machine, rows.x, model.probability, coupler
    )
    return model.classes.probabilities(rows.spread(table.T), rows.index, named=False)


fitted_method.register(KernelMachine, lambda object: object.fitted)
coef_method.register(KernelMachine, lambda object: object.coef)


@summary.register
def _summary(object: KernelMachine) -> Vector:
    return bare_summary(1, "S4", "ksvm")
