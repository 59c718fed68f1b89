"""The fitted generalised linear model, with R's fields."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from rstyle.models.linear.engine.distributions import Response
from rstyle.models.linear.engine.links import LINKS
from rstyle.models.linear.engine.scoring import Control, Problem
from rstyle.models.linear.families import Family
from rstyle.models.linear.model import Lm, labelled_matrix
from rstyle.models.linear.printouts import glm_text
from rstyle.runtime.saving import State
from rstyle.values.arrays import Matrix
from rstyle.values.labelled import RSeries
from rstyle.values.lists import List
from rstyle.values.numerics.householder import Floats
from rstyle.values.scalars import Integer


@dataclass(eq=False, repr=False, kw_only=True)
class Glm(Lm, kind="glm"):
    """A model from `glm`.

    Beside the fields of `Lm` it has `deviance`, `null_deviance`, `df_null`, `aic`, `family`,
    `linear_predictors`, `prior_weights`, `iter` and `converged`. As in R, its `residuals` and
    `weights` are the working ones.

    Examples:
        >>> rprint(glm("am ~ wt", binomial, data("mtcars")).aic)
        [1] 23.17608
    """

    TAKES_MANY_CLASSES = False
    FIELDS = (
        *("coefficients", "residuals", "fitted.values", "effects", "R", "rank", "qr", "family"),
        *("linear.predictors", "deviance", "aic", "null.deviance", "iter", "weights"),
        *("prior.weights", "df.residual", "df.null", "y", "converged", "boundary", "model"),
        *("na.action", "x", "call", "formula", "terms", "data", "offset", "control", "method"),
        *("contrasts", "xlevels", "anova"),
    )

    family: Family
    response: Response
    settings: Control
    scored_estimates: Floats
    row_predictors: Floats
    working: Floats
    working_roots: Floats
    scored_deviance: float
    null_deviance: float
    aic: float
    iterations: int
    converged: bool
    boundary: bool

    method = "glm.fit"

    @property
    def r_classes(self) -> tuple[str, ...]:
        return ("glm", "lm")

    def field_names(self) -> tuple[str, ...]:
        optional = ("y", "model", "na.action", "x", "anova")
        return tuple(n for n in self.FIELDS if n not in optional or self.field(n) is not None)

    def to_text(self, digits: int | None = None) -> str:
        return glm_text(self, digits)

    @property
    def problem(self) -> Problem:
        """What fits the same response to other columns."""
        distribution, link = self.family.distribution, LINKS[self.family.link]
        return Problem(self.response, self.observations.offset, distribution, link, self.settings)

    @property
    def estimates(self) -> Floats:
        return self.scored_estimates

    @property
    def prior(self) -> Floats:
        return self.response.weights

    @cached_property
    def row_weights(self) -> Floats:
        return self.working_roots**2

    @property
    def deviance(self) -> float:
        return self.scored_deviance

    @property
    def dispersion(self) -> float:
        return super().dispersion if self.family.distribution.has_dispersion else 1.0

    @property
    def tolerance(self) -> float:
        return self.settings.tolerance

    def _regressed(self) -> Floats:
        return self.working

    def residuals_of(self, kind: str) -> Floats:
        """The residuals of a `kind`: "deviance", "pearson", "response" or "working"."""
        y, mu, distribution = self.response.y, self.row_means, self.family.distribution
        if kind == "deviance":
            squares = self.prior * distribution.deviances(y, mu) * bool(self.df_residual)
            return np.asarray(np.where(y > mu, 1, -1) * np.sqrt(np.maximum(squares, 0)))
        if kind == "pearson":
            return np.asarray((y - mu) * np.sqrt(self.prior) / np.sqrt(distribution.variance(mu)))
        return y - mu if kind == "response" else self.row_residuals

    @property
    def R(self) -> Matrix:
        names = [self.observations.design.names[at] for at in self.solution.pivot]
        return labelled_matrix(np.triu(self._decomposition().top(len(names))), names, names)

    @property
    def linear_predictors(self) -> RSeries:
        return self.by_row(self.row_predictors)

    @property
    def iter(self) -> int:
        return Integer(self.iterations)

    @property
    def weights(self) -> RSeries:
        return self.by_row(self.row_weights)

    @property
    def prior_weights(self) -> RSeries:
        return self.by_row(self.prior)

    @property
    def df_null(self) -> int:
        return Integer(self.nobs - self.observations.intercept)

    @property
    def y(self) -> RSeries | None:
        return self.by_row(self.response.y) if self.kept["y"] else None

    @property
    def data(self) -> Any:
        return self.recipe and self.recipe.arguments["data"]

    @property
    def control(self) -> List:
        return List(self.settings, ("epsilon", "maxit", "trace"))

    def to_state(self) -> State:
        own = [name for name in self.__dataclass_fields__ if name not in Lm.__dataclass_fields__]
        tuples = {
            "family": (self.family.family, self.family.link),
            "response": tuple(self.response),
            "settings": tuple(self.settings),
        }
        return super().to_state() | {name: getattr(self, name) for name in own} | tuples

    @classmethod
    def _restored(cls, state: State) -> State:
        kinds = {"family": Family, "response": Response, "settings": Control}
        return super()._restored(state) | {name: kind(*state[name]) for name, kind in kinds.items()}
