"""`summary` of the models: tests of the coefficients, and how well the whole fits."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from rstyle.display.summaries import summary
from rstyle.formatting.printable import Printable
from rstyle.formatting.undefined import with_undefined
from rstyle.models.generics import coef_method, residuals_method
from rstyle.models.linear.engine.least_squares import weighted
from rstyle.models.linear.engine.tails import t_tails
from rstyle.models.linear.generalised import Glm
from rstyle.models.linear.model import Lm, labelled_matrix, named_numbers
from rstyle.models.linear.printouts import glm_summary_text, lm_summary_text
from rstyle.runtime.arguments import one_flag, one_number, suggests_arguments
from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.arrays import Matrix, Vector
from rstyle.values.cells import Cells
from rstyle.values.labelled import RSeries
from rstyle.values.numerics.householder import Floats
from rstyle.values.numerics.products import inner
from rstyle.values.protocols import r_value
from rstyle.values.records import Record


@dataclass(frozen=True, eq=False, repr=False)
class _Summary(Record, Printable):
    """`df_tests` are the degrees of freedom of the dispersion: infinite if it is known."""

    HAS_EVERY_FIELD = True

    fit: Any
    dispersion: float
    df_tests: float
    shows_correlation: bool

    def __getattr__(self, name: str) -> Any:
        """The fields that a summary copies from its model."""
        if name.replace("_", ".") not in self.FIELDS:
            raise AttributeError(f"a summary has no field {name!r}")
        return getattr(self.fit, name)

    def __str__(self) -> str:
        return self.to_text()

    @cached_property
    def coefficients(self) -> Matrix:
        solution, letter = self.fit.solution, "z" if self.df_tests == math.inf else "t"
        estimates = self.fit.estimates[solution.independent]
        with np.errstate(all="ignore"):
            errors = with_undefined(np.sqrt(solution.covariance.diagonal() * self.dispersion))
            statistics = with_undefined(estimates / errors)
        values = np.column_stack(
            [estimates, errors, statistics, t_tails(statistics, self.df_tests)]
        )
        columns = "Estimate", "Std. Error", f"{letter} value", f"Pr(>|{letter}|)"
        return labelled_matrix(values, self.fit.independent_names(), columns)

    @property
    def aliased(self) -> Vector:
        coefficients = self.fit.coefficients
        return Vector.of(Cells(np.isnan(coefficients.values), "logical"), coefficients.dimnames)

    @property
    def df(self) -> Vector:
        counts = self.fit.rank, self.fit.df_residual, self.fit.observations.design.width
        return Vector.of(Cells(np.array(counts, np.int64), "integer"))

    @property
    def cov_unscaled(self) -> Matrix:
        return self._square(self.fit.solution.covariance)

    @property
    def correlation(self) -> Matrix | None:
        if not self.shows_correlation:
            return None
        deviations = np.sqrt((covariance := self.fit.solution.covariance).diagonal())
        return self._square(covariance / np.outer(deviations, deviations))

    @property
    def symbolic_cor(self) -> bool | None:
        return False if self.shows_correlation else None

    def _square(self, values: Floats) -> Matrix:
        return labelled_matrix(values, names := self.fit.independent_names(), names)


class LmSummary(_Summary):
    """The summary of `lm`, with `coefficients`, `sigma`, `r_squared`, `fstatistic` and R's others.

    Examples:
        >>> rprint(summary(lm("mpg ~ wt", data("mtcars"))).r_squared)
        [1] 0.7528328
    """

    FIELDS = (
        *("call", "terms", "weights", "residuals", "coefficients", "aliased", "sigma", "df"),
        *("r.squared", "adj.r.squared", "fstatistic", "cov.unscaled", "correlation"),
        *("symbolic.cor", "na.action"),
    )
    r_classes = ("summary.lm",)

    def to_text(self, digits: int | None = None) -> str:
        return lm_summary_text(self, digits)

    @property
    def weighted_residuals(self) -> Floats:
        return weighted(self.fit.row_residuals, self.fit.roots)

    @property
    def residuals(self) -> RSeries:
        return self.fit.by_row(self.weighted_residuals)  # type: ignore[no-any-return]

    @property
    def sigma(self) -> Any:
        return _number(np.sqrt(self.dispersion))

    @property
    def _df_model(self) -> int:
        return int(self.fit.solution.rank - self.fit.observations.intercept)

    @cached_property
    def _explained(self) -> Any:
        """The sum of squares that the terms account for, without any offset."""
        rows = self.fit.observations
        means = self.fit.row_means if rows.offset is None else self.fit.row_means - rows.offset
        centre = np.average(means, weights=rows.weights) if rows.intercept else 0
        return weighted((means - centre) ** 2, rows.weights).sum()

    @property
    def r_squared(self) -> Any:
        with np.errstate(all="ignore"):
            share = self._explained / (self._explained + self.fit.deviance)
        return _number(share if self._df_model else 0)

    @property
    def adj_r_squared(self) -> Any:
        with np.errstate(all="ignore"):
            ratio = np.float64(self.fit.nobs - self.fit.observations.intercept) / self.df_tests
            return _number(1 - (1 - float(self.r_squared)) * ratio if self._df_model else 0)

    @property
    def fstatistic(self) -> Vector | None:
        if not self._df_model:
            return None
        with np.errstate(all="ignore"):
            value = _number(self._explained / self._df_model / self.dispersion)
        return named_numbers([value, self._df_model, self.df_tests], ("value", "numdf", "dendf"))


class GlmSummary(_Summary):
    """The summary of `glm`, with `coefficients`, `dispersion`, `deviance`, `aic` and R's others.

    Examples:
        >>> rprint(summary(glm("am ~ wt", binomial, data("mtcars"))).coefficients.rloc["wt", 4])
        [1] 0.005088198
    """

    FIELDS = (
        *("call", "terms", "family", "deviance", "aic", "contrasts", "df.residual"),
        *("null.deviance", "df.null", "iter", "na.action", "deviance.resid", "coefficients"),
        *("aliased", "dispersion", "df", "cov.unscaled", "cov.scaled", "correlation"),
        "symbolic.cor",
    )
    r_classes = ("summary.glm",)

    def field_names(self) -> tuple[str, ...]:
        return tuple(n for n in self.FIELDS if n == "contrasts" or self.field(n) is not None)

    def to_text(self, digits: int | None = None) -> str:
        return glm_summary_text(self, digits)

    @property
    def deviance_resid(self) -> RSeries:
        return self.fit.restored(self.fit.residuals_of("deviance"))  # type: ignore[no-any-return]

    @property
    def cov_scaled(self) -> Matrix:
        return self._square(self.fit.solution.covariance * self.dispersion)


def _number(value: Any) -> Any:
    return r_value(float(with_undefined(np.float64(value))))


@summary.register(Lm)
@suggests_arguments
def _lm_summary(object: Lm, correlation: bool = False, digits: object = None) -> LmSummary:
    """As in R, `digits` changes nothing: give it to `rprint`."""
    means = object.row_means
    if object.dispersion < 1e-30 * inner(means, means) / len(means):
        warn("essentially perfect fit: summary may be unreliable", RWarning)
    shows = one_flag(correlation, "correlation")
    return LmSummary(object, object.dispersion, int(object.df_residual), shows)


@summary.register(Glm)
@suggests_arguments
def _glm_summary(
    object: Glm, dispersion: float | None = None, correlation: bool = False, digits: object = None
) -> GlmSummary:
    return GlmSummary(
        object, *dispersion_of(object, dispersion), one_flag(correlation, "correlation")
    )


def dispersion_of(model: Lm, given: object = None) -> tuple[float, float]:
    """The dispersion, unless one is `given`, and its degrees of freedom: infinite if known."""
    if given is not None:
        return one_number(given, "dispersion", above=0), math.inf
    is_known = isinstance(model, Glm) and not model.family.distribution.has_dispersion
    return model.dispersion, math.inf if is_known else int(model.df_residual)


coef_method.register(_Summary, lambda object: object.coefficients.copy())
residuals_method.register(LmSummary, lambda object: object.residuals)
