"""How far each row lies from the fit, and how much it moves it."""

from functools import cached_property
from typing import Any

import numpy as np

from rstyle.declarations import declare
from rstyle.formatting.undefined import with_undefined
from rstyle.models.linear.engine.least_squares import weighted
from rstyle.models.linear.engine.links import EPSILON
from rstyle.models.linear.generalised import Glm
from rstyle.models.linear.model import Lm, require_linear
from rstyle.models.predictions import row_matrix, row_series
from rstyle.runtime.arguments import match_arg
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.labelled import RFrame, RSeries
from rstyle.values.lists import List
from rstyle.values.numerics.householder import Floats


class Influence:
    """The measures of each training row. A row that the fit must pass through has NaN for most."""

    def __init__(self, model: Lm) -> None:
        self.model = model

    @cached_property
    def leverages(self) -> Floats:
        x = weighted(self.model.observations.matrix(), self.model.roots)
        leverages = self.model.solution.variances(x)
        # Through the inverse of an ill-conditioned triangle, a leverage of 1 comes out less exact.
        return np.where(leverages > 1 - 1e4 * EPSILON, 1, leverages)

    def residuals(self, kind: str) -> Floats:
        if isinstance(self.model, Glm):
            return self.model.residuals_of(kind)
        return weighted(self.model.row_residuals, self.model.roots)

    def standardised(self, kind: str = "deviance") -> Floats:
        return _ratio(self.residuals(kind), self.model.dispersion * (1 - self.leverages))

    def studentised(self) -> Floats:
        """The residuals over the deviation that the other rows give."""
        model, rest = self.model, 1 - self.leverages
        deviances = self.residuals("deviance")
        squares = _ratio(self.residuals("pearson"), rest) ** 2
        deleted = np.sign(deviances) * np.sqrt(deviances**2 + self.leverages * squares)
        if isinstance(model, Glm) and not model.family.distribution.has_dispersion:
            return with_undefined(deleted)
        if not model.solution.rank:
            differs_from_r("without coefficients, R's deviation does not leave each row out")
        return _ratio(deleted, self.variances_without)

    @cached_property
    def variances_without(self) -> Floats:
        """The residual variance of the fit to all the rows but each."""
        others = self.model.deviance - _ratio(self.residuals("deviance"), 1 - self.leverages) ** 2
        return others / df if (df := int(self.model.df_residual) - 1) > 0 else others * np.nan

    def coefficient_changes(self) -> Floats:
        """Row by independent coefficient: how much less it is without that row."""
        model, rest = self.model, 1 - self.leverages
        x = weighted(model.observations.matrix(), model.roots)[:, model.solution.independent]
        pulls = np.divide(self.residuals("deviance"), rest, np.zeros_like(rest), where=rest > 0)
        return weighted(x, pulls) @ model.solution.covariance

    def cooks_distances(self) -> Floats:
        with np.errstate(all="ignore"):
            odds = self.leverages / (1 - self.leverages)
            return with_undefined(
                self.standardised("pearson") ** 2 * odds / self.model.solution.rank
            )

    def labelled(self, values: Floats, missing: float = np.nan) -> RSeries:
        """Without the rows of weight 0, as in R, and with those that `na_exclude` dropped."""
        return row_series(*self._shown(values, missing))

    def by_coefficient(self, values: Floats, missing: float = np.nan) -> RFrame:
        """The same for a matrix."""
        return row_matrix(*self._shown(values, missing), self.model.independent_names())

    def _shown(self, values: Floats, missing: float) -> tuple[Floats, Any]:
        rows = self.model.observations.rows
        values, index = rows.restore(values, missing)
        shown, _ = rows.restore(self.model.is_counted, True)
        return values[shown], index[shown]


def _ratio(values: Floats, variances: Floats) -> Floats:
    """Values over the roots of their variances, or NaN where there is no variance."""
    with np.errstate(all="ignore"):
        return with_undefined(np.where(variances > 0, values / np.sqrt(variances), np.nan))


@declare("stats", pure=True)
def hatvalues(model: object) -> RSeries:
    """Each training row's leverage: how much its own response weighs in its fitted value.

    Args:
        model: A model from `lm` or `glm`.

    Examples:
        >>> rprint(which_max(hatvalues(lm("mpg ~ wt", data("mtcars")))))
        Lincoln Continental
                         16
    """
    influence = Influence(require_linear(model, "hatvalues"))
    return influence.labelled(influence.leverages, missing=0)


@declare("stats", pure=True)
def rstandard(model: object, *, type: str | None = None) -> RSeries:
    """The residuals, scaled to a variance of 1.

    Args:
        model: A model from `lm` or `glm`.
        type: For `glm`, ``"deviance"`` or ``"pearson"``. For `lm`, ``"predictive"`` gives each
            row's error in the fit to all the others.

    Examples:
        >>> rprint(head(rstandard(lm("mpg ~ wt", data("mtcars"))), 1))
         Mazda RX4
        -0.7661677
    """
    influence = Influence(require_linear(model, "rstandard"))
    kinds = ("deviance", "pearson") if isinstance(model, Glm) else ("sd.1", "predictive")
    if (kind := match_arg(type or kinds[0], kinds, "type")) == "predictive":
        return influence.labelled(_ratio(influence.residuals(kind), (1 - influence.leverages) ** 2))
    return influence.labelled(influence.standardised(kind))


@declare("stats", pure=True)
def rstudent(model: object) -> RSeries:
    """The residuals, each scaled by the deviation of all the others.

    Args:
        model: A model from `lm` or `glm`.

    Examples:
        >>> rprint(head(rstudent(lm("mpg ~ wt", data("mtcars"))), 1))
        Mazda RX4
        -0.7607698
    """
    influence = Influence(require_linear(model, "rstudent"))
    return influence.labelled(influence.studentised())


@declare("stats", pure=True)
def cooks_distance(model: object) -> RSeries:
    """Cook's distance: how far the coefficients move when each row is left out.

    Args:
        model: A model from `lm` or `glm`.

    Examples:
        >>> rprint(which_max(cooks_distance(lm("mpg ~ wt", data("mtcars")))))
        Chrysler Imperial
                       17
    """
    influence = Influence(require_linear(model, "cooks_distance"))
    return influence.labelled(influence.cooks_distances())


@declare("stats")
def dffits(model: object) -> RSeries:
    """How far each row's fitted value moves when it is left out, in standard errors.

    Args:
        model: A model from `lm` or `glm`.

    Examples:
        >>> rprint(which_max(dffits(lm("mpg ~ wt", data("mtcars")))))
        Chrysler Imperial
                       17
    """
    influence = Influence(require_linear(model, "dffits"))
    leverages, rows = influence.leverages, influence.model.observations.rows
    if rows.na_action == "na_exclude" and len(rows.omitted):
        differs_from_r("the excluded rows keep their names, which R loses")
    moves = influence.residuals("deviance") * np.sqrt(leverages)
    return influence.labelled(_ratio(moves, influence.variances_without * (1 - leverages) ** 2))


@declare("stats")
def dfbeta(model: object) -> RFrame:
    """How far each coefficient (across) moves when each row (down) is left out.

    Args:
        model: A model from `lm` or `glm`.

    Examples:
        >>> dfbeta(lm("mpg ~ wt", data("mtcars"))).shape
        (32, 2)
    """
    influence = Influence(require_linear(model, "dfbeta"))
    return influence.by_coefficient(influence.coefficient_changes(), missing=0)


@declare("stats")
def dfbetas(model: object) -> RFrame:
    """`dfbeta` in standard errors.

    Args:
        model: A model from `lm` or `glm`.

    Examples:
        >>> dfbetas(lm("mpg ~ wt", data("mtcars"))).shape
        (32, 2)
    """
    influence = Influence(require_linear(model, "dfbetas"))
    variances = np.outer(
        influence.variances_without, influence.model.solution.covariance.diagonal()
    )
    return influence.by_coefficient(_ratio(influence.coefficient_changes(), variances), 0)


@declare("stats", "lm.influence")
def lm_influence(model: object) -> List:
    """The leverages (`hat`) and residuals, and `coefficients` and `sigma` without each row.

    Args:
        model: A model from `lm` or `glm`.

    Examples:
        >>> names(lm_influence(lm("mpg ~ wt", data("mtcars"))))
        [1] "hat"          "coefficients" "sigma"        "wt.res"
    """
    influence = Influence(require_linear(model, "lm_influence"))
    deviations = influence.labelled(np.sqrt(influence.variances_without))
    residuals = influence.labelled(influence.residuals("deviance"))
    parts = [hatvalues(model), dfbeta(model), deviations, residuals]
    return List.of(parts, ("hat", "coefficients", "sigma", "wt.res"))


@declare("stats")
def covratio(model: object) -> RSeries:
    """By what factor leaving each row out changes the coefficients' generalised variance.

    Args:
        model: A model from `lm` or `glm`.

    Examples:
        >>> rprint(head(covratio(lm("mpg ~ wt", data("mtcars"))), 1))
        Mazda RX4
         1.075208
    """
    influence = Influence(require_linear(model, "covratio"))
    fit = influence.model
    with np.errstate(all="ignore"):
        shares = influence.variances_without * int(fit.df_residual) / fit.deviance
        return influence.labelled(
            with_undefined(shares**fit.solution.rank / (1 - influence.leverages))
        )
