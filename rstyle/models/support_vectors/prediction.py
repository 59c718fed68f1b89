"""What a support vector machine says of rows: `predict`, `fitted`, `residuals` and `coef`."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.formulas.missing import NaAction, na_action_named
from rstyle.formulas.schema import Schema
from rstyle.formulas.sources import Source
from rstyle.models.generics import coef_method, fitted_method, predict_method, residuals_method
from rstyle.models.numeric import missing_in
from rstyle.models.outcomes import class_chances
from rstyle.models.predictions import Classes, row_matrix, row_series
from rstyle.models.sparse import SparseColumns, is_sparse, sparse_source
from rstyle.models.support_vectors.engine.prediction import Outputs, apply
from rstyle.models.support_vectors.engine.probability import class_probabilities
from rstyle.models.support_vectors.model import SupportVectorMachine
from rstyle.models.support_vectors.new_rows import scaled_rows, sparse_rows, warn_that_r_drops_rows
from rstyle.models.support_vectors.solver.layouts import as_sparse
from rstyle.runtime.arguments import match_arg, one_flag, suggests_arguments
from rstyle.runtime.limits import SVM_DECISION_VALUES
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.arrays import Vector
from rstyle.values.labelled import RFrame, RSeries
from rstyle.values.marks import attributes_of, set_attributes

# R's `predict` for an svm ignores `type`, so scripts pass those of other models.
_TYPE_SYNONYMS = {"response": "class", "vector": "class", "prob": "raw", "probabilities": "raw"}


@predict_method.register(SupportVectorMachine)
@suggests_arguments
def predict(
    object: SupportVectorMachine,
    newdata: object = None,
    decision_values: bool = False,
    probability: bool = False,
    *,
    type: str = "class",
    na_action: object = "na_omit",
) -> RSeries | RFrame:
    """A prediction for each row of `newdata`, or else of the training data; NA if incomplete."""
    model = object
    wants_table = match_arg(type, ("class", "raw"), "type", _TYPE_SYNONYMS) == "raw"
    wants_decisions = one_flag(decision_values, "decision_values")
    sigmoids = (
        _sigmoids(model, wants_table)
        if one_flag(probability, "probability") or wants_table
        else None
    )
    if newdata is None:
        outputs, index = _of_training_rows(model, wants_decisions, sigmoids)
        if not wants_table and (wants_decisions or sigmoids is not None):
            differs_from_r("without newdata, R ignores decision_values and probability")
    else:
        action = na_action_named(na_action)
        outputs, index = _of_new_rows(model, newdata, wants_decisions, sigmoids, action)

    attributes = {}
    if outputs.decisions is not None:
        attributes["decision.values"] = model.label_decisions(outputs.decisions.T, index)
    if model.classes and outputs.probabilities is not None:
        codes = model.fit.machine.classes
        if wants_table:
            differs_from_r(
                f"type={type!r} gives probabilities, where R gives classes. In both, "
                'attr(predict(..., probability=True), "probabilities") has them'
            )
            return _by_level(outputs.probabilities, codes, model.classes, index)
        names = [model.classes.levels[code] for code in codes]
        attributes["probabilities"] = row_matrix(outputs.probabilities.T, index, names)
    predictions = model.label_predictions(outputs.values, index)
    return set_attributes(predictions, attributes) if attributes else predictions


@class_chances.register
def _probabilities(model: SupportVectorMachine, newdata: object) -> object:
    return attributes_of(predict(model, newdata, probability=True))["probabilities"]


@fitted_method.register
def fitted(object: SupportVectorMachine) -> RSeries | None:
    """The training rows' predictions; None, R's NULL, after ``fitted=False``."""
    return None if object.fit.fitted is None else predict(object)


@residuals_method.register(SupportVectorMachine)
@suggests_arguments
def residuals(object: SupportVectorMachine) -> RSeries | None:
    """A regression's errors on the training rows; None, R's NULL, for the other types."""
    if object.fit.residuals is None:
        return None
    return row_series(*object.rows.restore(object.fit.residuals, np.nan))


@coef_method.register
def coef(object: SupportVectorMachine) -> Vector:
    """The intercept and the weights of the one decision function, for scaled columns."""
    machine = object.fit.machine
    if object.settings.kernel != "linear":
        raise ValueError(f"coef() needs kernel='linear', not {object.settings.kernel!r}")
    if len(machine.rho) > 1:
        raise ValueError(f"coef() needs a regression or two classes, not {object.nclasses} classes")
    if object.design.width != len(object.schema.terms) and object.schema.matching == "name":
        differs_from_r("each weight has the name of its column, where R's names are out of step")
    values = np.concatenate((-machine.rho, machine.weights()[0]))
    return Vector(values, ["(Intercept)", *object.column_names])


def _sigmoids(model: SupportVectorMachine, wants_table: bool) -> NDArray[np.float64] | None:
    if not model.classes and (wants_table or not model.settings.probability):
        raise ValueError(
            f"probabilities need classes, but this svm's type is {model.settings.type!r}"
        )
    if not model.settings.probability:
        raise ValueError("this svm has no probabilities: fit it with svm(..., probability=True)")
    return model.fit.sigmoids


def _of_new_rows(
    model: SupportVectorMachine,
    newdata: object,
    wants_decisions: bool,
    sigmoids: NDArray[np.float64] | None,
    action: NaAction,
) -> tuple[Outputs, pd.Index]:
    machine, schema, may_miss = model.fit.machine, model.schema, action != "na_fail"
    if is_sparse(newdata):
        newdata = sparse_source(newdata, "newdata", row_names=False)
    source = schema.source_of(newdata)
    if isinstance(source.table, SparseColumns) and is_sparse(machine.vectors):
        rows = sparse_rows(source, schema, may_miss)
    else:
        rows = scaled_rows(source, schema, model.design, model.fit.scaling, may_miss)
        if is_sparse(machine.vectors):
            rows = rows._replace(x=as_sparse(rows.x))
    if wants_decisions:
        count = len(rows.index) * len(machine.rho)
        SVM_DECISION_VALUES.check(count, "the prediction", "use fewer rows")
    _warn_of_omitted_rows(model.schema, source, rows.complete, action)
    outputs = apply(machine, rows.x, keep_decisions=wants_decisions, sigmoids=sigmoids)
    spread = (part if part is None else rows.spread(part.T).T for part in outputs)
    return Outputs._make(spread), rows.index


def _warn_of_omitted_rows(
    schema: Schema, source: Source, complete: NDArray[np.bool_] | None, action: NaAction
) -> None:
    """R omits rows of `newdata` for a gap in any column, even one that the model does not use."""
    used = set(schema.columns)
    unused = [name for name in source.names if name not in used]
    needless = [name for name in unused if _has_missing(source.missing(name), complete)]
    if action == "na_omit" and (needless or complete is not None):
        warn_that_r_drops_rows()
    elif action == "na_exclude" and needless:
        differs_from_r(f"R predicts NA where {needless[0]!r} is missing, which is no predictor")


def _has_missing(missing: NDArray[np.bool_], among: NDArray[np.bool_] | None) -> bool:
    return bool((missing if among is None else missing[among]).any())


def _of_training_rows(
    model: SupportVectorMachine, wants_decisions: bool, sigmoids: NDArray[np.float64] | None
) -> tuple[Outputs, pd.Index]:
    fitted = model.fit.fitted
    if fitted is None:
        raise ValueError("newdata is needed, because this svm was fitted with fitted=False")
    values, probabilities = fitted.values, None
    if sigmoids is not None:
        codes = model.fit.machine.classes
        probabilities = class_probabilities(fitted.decisions(), sigmoids, len(codes))
        values = codes[probabilities.argmax(axis=0)]
    values, index = model.rows.restore(values, missing_in(values))
    tables = (fitted.decisions() if wants_decisions else None, probabilities)
    restored = (
        None if table is None else model.rows.restore(table.T, np.nan)[0].T for table in tables
    )
    return Outputs(values, *restored), index


def _by_level(
    probabilities: NDArray[np.float64], codes: NDArray[np.intp], classes: Classes, index: pd.Index
) -> RFrame:
    """The probabilities with a column for each level, in order. An unused level has 0."""
    table = np.zeros((len(classes.levels), len(index)))
    table[:, np.isnan(probabilities[0])] = np.nan
    table[codes] = probabilities
    return classes.probabilities(table.T, index, named=True)
