"""`predict`, `fitted`, `residuals` and `coef` for the linear models."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from rstyle.base.functions import is_delayed
from rstyle.declarations import declare
from rstyle.formulas.missing import na_action_named, na_pass
from rstyle.formulas.sources import Source
from rstyle.formulas.terms import sides_of
from rstyle.formulas.variables import evaluation_of
from rstyle.models.generics import (
    coef_method,
    fitted_method,
    predict_method,
    residuals_method,
    weights_method,
)
from rstyle.models.linear.engine.least_squares import weighted
from rstyle.models.linear.engine.links import LINKS
from rstyle.models.linear.engine.tails import t_quantile
from rstyle.models.linear.generalised import Glm
from rstyle.models.linear.model import Lm, require_linear
from rstyle.models.linear.observations import GIVEN_OFFSET, offset_values
from rstyle.models.linear.summaries import dispersion_of
from rstyle.models.predictions import row_matrix, row_series
from rstyle.runtime.arguments import match_arg, one_flag, one_number, suggests_arguments
from rstyle.runtime.warnings import RWarning, differs_from_r, warn
from rstyle.values.arrays import Vector
from rstyle.values.bracket.subscripts import Axis, positions_of
from rstyle.values.cells import Cells
from rstyle.values.convert import numbers_of, row_names_of
from rstyle.values.labelled import RSeries
from rstyle.values.lists import List
from rstyle.values.marks import set_attributes
from rstyle.values.numerics.householder import Floats

_ESTIMABLE = 1e-6


@dataclass(frozen=True, eq=False)
class _Rows:
    """The rows to predict. Without `new`, their design matrix, they are the model's own."""

    model: Lm
    index: pd.Index
    eta: Floats
    new: Floats | None = None

    @classmethod
    def of(cls, model: Lm, newdata: object, na_action: object) -> Self:
        rows = model.observations
        if newdata is None:
            eta = model.row_predictors if isinstance(model, Glm) else model.row_means
            return cls(model, rows.rows.index, eta)
        source = model.schema.source_of(newdata)
        predictors, index = model.schema.encode(source)
        x = rows.design.matrix(predictors, rows=len(index))
        with np.errstate(all="ignore"):
            used = model.solution.independent
            eta = (x if len(used) == x.shape[1] else x[:, used]) @ model.estimates[used]
            eta = sum(_offsets(model, source), eta)
        if (action := na_action_named(na_action)) != "na_pass":
            complete = ~(np.isnan(x).any(axis=1) | np.isnan(eta))
            if action == "na_fail" and not complete.all():
                raise ValueError("newdata has missing values, which na_fail refuses")
            index, eta, x = index[complete], eta[complete], x[complete]
        return cls(model, index, eta, x)

    @cached_property
    def x(self) -> Floats:
        return self.model.observations.matrix() if self.new is None else self.new

    def labelled(self, values: Floats, columns: Any = None, *, named: bool = True) -> Any:
        index = self.index
        if self.new is None:
            values, index = self.model.observations.rows.restore(values, np.nan)
        if columns is None:
            return row_series(values, index, named=named)
        return row_matrix(values, index, columns)

    def flagged(self, result: Any, *, is_marked: bool = True) -> Any:
        """The result, with R's warning and attribute if aliased columns leave it in doubt."""
        solution = self.model.solution
        if self.new is None or solution.rank == len(solution.pivot):
            return result
        if not len(doubtful := np.flatnonzero(solution.inestimable(self.new, _ESTIMABLE))):
            return result
        problem = 'prediction from rank-deficient fit; attr(*, "non-estim") has doubtful cases'
        warn(problem, RWarning)
        names = row_names_of(pd.DataFrame(index=self.index))
        positions = Vector.of(Cells(doubtful + 1, "integer"), (tuple(names[n] for n in doubtful),))
        return set_attributes(result, {"non-estim": positions}) if is_marked else result


def _offsets(model: Lm, source: Source) -> list[Floats]:
    schema = model.observations.offset_schema
    if GIVEN_OFFSET not in schema.names:
        return schema.encode(source)[0] if schema.predictors else []
    given = model.recipe and model.recipe.arguments["offset"]
    if not (isinstance(given, str) or is_delayed(given, with_defaults=True)):
        raise ValueError(
            "the model's offset= says nothing of new rows: put offset() in the formula instead"
        )
    column = offset_values(given, source)
    assert column is not None
    return [*replace(schema, predictors=schema.predictors[:-1]).encode(source)[0], column.values]


@predict_method.register(Lm)
@declare("stats")
def predict_lm(
    object: Lm,
    newdata: Any = None,
    se_fit: bool = False,
    *,
    interval: str = "none",
    level: float = 0.95,
    type: str = "response",
    terms: object = None,
    na_action: object = na_pass,
    weights: object = None,
) -> Any:
    """`predict` for `lm`.

    Args:
        object: A model from `lm`.
        newdata: A DataFrame with the predictors. By default, the training rows.
        se_fit: Give a list: the predictions `fit`, and their standard errors `se_fit`.
        interval: ``"confidence"`` for the mean, or ``"prediction"`` for a new response, gives the
            columns `fit`, `lwr` and `upr`.
        level: The confidence level.
        type: ``"terms"`` gives a column for each term: what it adds to the mean prediction.
        terms: The labels of those terms, or their positions from 1. By default, all.
        na_action: By default an incomplete row gets NA. `na_omit` drops it.
        weights: The weights of new responses, for their prediction intervals: numbers, or a formula
            such as ``"~ 1 / x"``.

    Examples:
        >>> fit = lm("mpg ~ wt", data("mtcars"))
        >>> rprint(predict(fit, data_frame(wt=3), interval="prediction"))
               fit      lwr      upr
        1 21.25171 14.92987 27.57355
    """
    model = require_linear(object, "predict_lm")
    kind = match_arg(type, ("response", "terms"), "type")
    interval = match_arg(interval, ("none", "confidence", "prediction"), "interval")
    rows, se_fit = _Rows.of(model, newdata, na_action), one_flag(se_fit, "se_fit")
    if kind == "terms":
        if interval != "none":
            raise NotImplementedError('type="terms" has no intervals: ask for se_fit')
        fit, errors = _by_term(rows, terms, model.dispersion)
    else:
        fit, errors = rows.labelled(rows.eta), None
        if se_fit or interval != "none":
            variances = _variances(rows, model.dispersion)
            errors = rows.labelled(np.sqrt(variances), named=_names_errors(rows))
            if interval == "prediction":
                if isinstance(weights, str):
                    weights = _weights_by(weights, newdata, model)
                with np.errstate(divide="ignore"):
                    variances = variances + model.dispersion / _new_weights(rows, weights)
            if interval != "none":
                fit = _with_interval(rows, variances, level)
        fit = rows.flagged(fit, is_marked=interval == "none")
    if not se_fit:
        return fit
    parts = fit, errors, model.df_residual, np.sqrt(model.dispersion)
    return List(parts, ("fit", "se.fit", "df", "residual.scale"))


@predict_method.register(Glm)
@declare("stats")
def predict_glm(
    object: Glm,
    newdata: Any = None,
    type: str = "link",
    se_fit: bool = False,
    *,
    dispersion: float | None = None,
    terms: object = None,
    na_action: object = na_pass,
) -> Any:
    """`predict` for `glm`.

    Args:
        object: A model from `glm`.
        newdata: As in `predict_lm`, like `se_fit`, `terms` and `na_action`.
        type: ``"link"`` gives the linear predictor, such as log-odds, ``"response"`` the mean, such
            as a probability, and ``"terms"`` each term's part of the former.
        dispersion: That for the standard errors, if not the model's.

    Examples:
        >>> fit = glm("am ~ wt", binomial, data("mtcars"))
        >>> rprint(predict(fit, data_frame(wt=3), type="response"))
                1
        0.4921156
    """
    if not isinstance(object, Glm):
        raise TypeError("predict_glm() needs a model from glm first")
    kind = match_arg(type, ("link", "response", "terms"), "type")
    rows, se_fit = _Rows.of(object, newdata, na_action), one_flag(se_fit, "se_fit")
    dispersion, _ = dispersion_of(object, dispersion)
    if kind == "terms":
        fit, errors = _by_term(rows, terms, dispersion)
    else:
        link = LINKS[object.family.link if kind == "response" else "identity"]
        with np.errstate(all="ignore"):
            fit, errors = rows.flagged(rows.labelled(link.mean(rows.eta))), None
            if se_fit:
                deviations = np.sqrt(_variances(rows, dispersion))
                named = _names_errors(rows) or link.name != "identity"
                errors = rows.labelled(deviations * np.abs(link.slope(rows.eta)), named=named)
    if not se_fit:
        return fit
    return List((fit, errors, np.sqrt(dispersion)), ("fit", "se.fit", "residual.scale"))


def _variances(rows: _Rows, dispersion: float) -> Floats:
    if rows.new is not None and not rows.model.solution.rank:
        differs_from_r("without coefficients, R gives a standard error for each training row")
    return rows.model.solution.variances(rows.x) * dispersion


def _names_errors(rows: _Rows) -> bool:
    """R's standard errors lack names for one row or coefficient, and for a plain model's rows."""
    is_bare = rows.new is None and rows.model.prior is None and rows.model.offset is None
    return not is_bare and min(len(rows.index), rows.model.solution.rank) > 1


def _weights_by(formula: str, newdata: object, model: Lm) -> Any:
    """The value of a formula's right side, as plain arithmetic, among the columns of the rows."""
    _, evaluation = evaluation_of("~ 1", model.model if newdata is None else newdata)
    return evaluation.value(sides_of(formula)[1])


def _new_weights(rows: _Rows, weights: object) -> Any:
    if rows.new is None:
        warn("predictions on current data refer to _future_ responses", RWarning)
    if weights is not None:
        given = numbers_of(weights, "weights")
        if len(given) not in (1, len(rows.index)) or not (given >= 0).all():
            raise ValueError("weights must not be negative: one for all rows, or one for each")
        return given
    if (prior := rows.model.prior) is not None and rows.new is None:
        assumed = "assuming prediction variance inversely proportional to weights used for fitting"
        warn(assumed, RWarning)
        return np.where(prior > 0, prior, np.finfo(float).smallest_subnormal)
    if prior is not None:
        warn("Assuming constant prediction variance even though model fit is weighted", RWarning)
    return 1


def _with_interval(rows: _Rows, variances: Floats, level: object) -> Any:
    share = (1 + one_number(level, "level", above=0, at_most=1)) / 2
    margin = t_quantile(share, int(rows.model.df_residual)) * np.sqrt(variances)
    bounds = np.column_stack([rows.eta, rows.eta - margin, rows.eta + margin])
    return rows.labelled(bounds, ["fit", "lwr", "upr"])


def _by_term(rows: _Rows, terms: object, dispersion: float) -> tuple[Any, Any]:
    """Each term's part of the prediction, as a difference from its mean, and its standard error."""
    model, observations = rows.model, rows.model.observations
    labels = tuple(observations.outline.labels)
    axis = Axis(len(labels), "term", lambda: labels)
    chosen = range(len(labels)) if terms is None else positions_of(terms, axis).tolist()
    centres = observations.matrix().mean(axis=0) * observations.intercept
    centred, used = rows.x - centres, model.solution.independent
    parts, errors = np.zeros((2, len(centred), len(chosen)))
    for at, term in enumerate(chosen):
        is_own = observations.design.assign[used] == term + 1
        own = centred[:, used[is_own]]
        parts[:, at] = own @ model.estimates[used[is_own]]
        errors[:, at] = np.linalg.norm(own @ model.solution.inverse[is_own], axis=1)
    columns = [labels[term] for term in chosen]
    constant = {"constant": float(centres @ model.estimates)}
    fit = set_attributes(rows.labelled(parts, columns), constant)
    return fit, rows.labelled(errors * np.sqrt(dispersion), columns)


@residuals_method.register(Lm)
@suggests_arguments
def _residuals(object: Lm, type: str | None = None) -> RSeries:
    kind = type and match_arg(type, ("deviance", "pearson", "working", "response"), "type")
    if isinstance(object, Glm):
        return object.restored(object.residuals_of(kind or "deviance"))
    is_weighted = kind in ("deviance", "pearson")
    return object.restored(weighted(object.row_residuals, object.roots if is_weighted else None))


fitted_method.register(Lm, lambda object: object.restored(object.row_means))
coef_method.register(Lm, lambda object: object.coefficients)


@weights_method.register(Lm)
def _weights(object: Lm) -> RSeries | None:
    if object.prior is None:
        return None
    # Only glm names them by row.
    values, index = object.observations.rows.restore(object.prior.copy(), np.nan)
    return row_series(values, index, named=isinstance(object, Glm))
