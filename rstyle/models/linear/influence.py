"""How far each row lies from the fit, and how much it moves it."""

from functools import cached_property

import numpy as np

from rstyle.declarations import declare
from rstyle.formatting.undefined import with_undefined
from rstyle.models.linear.engine.least_squares import weighted
from rstyle.models.linear.engine.links import EPSILON
from rstyle.models.linear.generalised import Glm
from rstyle.models.linear.model import Lm, require_linear
from rstyle.models.predictions import row_series
from rstyle.runtime.arguments import match_arg
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.labelled import RSeries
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
        others = model.deviance - _ratio(deviances, rest) ** 2
        return _ratio(deleted * np.sqrt(max(int(model.df_residual) - 1, 0)), others)

    def cooks_distances(self) -> Floats:
        with np.errstate(all="ignore"):
            odds = self.leverages / (1 - self.leverages)
            return with_undefined(
                self.standardised("pearson") ** 2 * odds / self.model.solution.rank
            )

    def labelled(self, values: Floats, missing: float = np.nan) -> RSeries:
        """Without the rows of weight 0, as in R, and with those that `na_exclude` dropped."""
        rows = self.model.observations.rows
        values, index = rows.restore(values, missing)
        shown, _ = rows.restore(self.model.is_counted, True)
        return row_series(values[shown], index[shown])


def _ratio(values: Floats, variances: Floats) -> Floats:
    """Values over the roots of their variances, or NaN where there is no variance."""
    with np.errstate(all="ignore"):
        return with_undefined(np.where(variances > 0, values / np.sqrt(variances), np.nan))


@declare("stats")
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


@declare("stats")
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


@declare("stats")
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


@declare("stats")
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
