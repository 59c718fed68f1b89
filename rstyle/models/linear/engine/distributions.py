"""What each family assumes of the response, after McCullagh and Nelder (1989)."""

import math
from typing import Any, ClassVar, NamedTuple

import numpy as np

from rstyle.models.linear.engine.logarithms import log
from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.numerics.householder import Floats
from rstyle.values.numerics.products import inner

_WHOLE = 1e-3  # A count may be this far from a whole number.


class Response(NamedTuple):
    """The values that a model fits, their prior weights, and the means to start from.

    `trials` are the totals of a binomial response that was given as two columns of counts.
    """

    y: Floats
    weights: Floats
    start: Floats
    trials: Floats | None = None


class Distribution:
    """The normal distribution, and the base of the others.

    Attributes:
        has_dispersion: Whether its dispersion is estimated, and not 1.
        has_likelihood: False for a quasi family, which has only a mean and a variance.
        bounds: The open interval of its means.
    """

    has_dispersion: ClassVar[bool] = True
    has_likelihood: ClassVar[bool] = True
    bounds: ClassVar[tuple[float, float]] = (-math.inf, math.inf)

    def response(self, y: Floats, weights: Floats) -> Response:
        if (y <= self.bounds[0]).any():
            raise ValueError(f"this family needs a response above 0, and one is {y.min():g}")
        return Response(y, weights, y)

    def variance(self, mu: Floats) -> Floats:
        return np.ones_like(mu)

    def deviances(self, y: Floats, mu: Floats) -> Any:
        """Each row's deviance, for a weight of 1."""
        return (y - mu) ** 2

    def log_likelihood(self, response: Response, mu: Floats, deviance: float) -> Any:
        rows = len(mu)
        spread = rows * (log(2 * math.pi * deviance / rows) + 1)
        return (log(response.weights).sum() - spread) / 2


class Binomial(Distribution):
    has_dispersion = False
    bounds = (0, 1)

    def response(self, y: Floats, weights: Floats) -> Response:
        if y.ndim == 2:
            if (y < 0).any():
                raise ValueError("the counts of successes and failures must not be negative")
            self._check_counts(y, "non-integer counts in a binomial glm!")
            trials = y.sum(axis=1)
            y = y[:, 0] / np.where(trials == 0, 1, trials)
            return Response(y, weights * trials, (trials * y + 0.5) / (trials + 1), trials)
        y = np.where(weights == 0, 0, y)
        if y.min() < 0 or y.max() > 1:
            raise ValueError("y values must be 0 <= y <= 1: make the response a factor, or 0 and 1")
        self._check_counts(weights * y, "non-integer #successes in a binomial glm!")
        return Response(y, weights, (weights * y + 0.5) / (weights + 1))

    def _check_counts(self, counts: Floats, problem: str) -> None:
        if self.has_likelihood and (np.abs(counts - np.rint(counts)) > _WHOLE).any():
            warn(problem, RWarning)

    def variance(self, mu: Floats) -> Floats:
        return mu * (1 - mu)

    def deviances(self, y: Floats, mu: Floats) -> Any:
        if _is_binary(y):  # One logarithm will do.
            return 2 * log(1 / np.abs(1 - y - mu))
        return 2 * (_times_log_ratio(y, mu) + _times_log_ratio(1 - y, 1 - mu))

    def log_likelihood(self, response: Response, mu: Floats, deviance: float) -> Any:
        from scipy.special import gammaln

        y, weights, _, trials = response
        if (weights == 1).all() and _is_binary(y):
            return -deviance / 2
        trials = trials if trials is not None and (trials > 1).any() else weights
        total, hits = np.rint(trials), np.rint(trials * y)
        ways = gammaln(total + 1) - gammaln(hits + 1) - gammaln(total - hits + 1)
        each = ways + hits * log(mu) + (total - hits) * np.log1p(-mu)
        return inner(each, weights / np.where(trials > 0, trials, np.inf))


class Poisson(Distribution):
    has_dispersion = False
    bounds = (0, math.inf)

    def response(self, y: Floats, weights: Floats) -> Response:
        if y.min() < 0:
            raise ValueError("negative values not allowed for the 'Poisson' family")
        return Response(y, weights, y + 0.1)

    def variance(self, mu: Floats) -> Floats:
        return mu

    def deviances(self, y: Floats, mu: Floats) -> Any:
        return 2 * (_times_log_ratio(y, mu) - (y - mu))

    def log_likelihood(self, response: Response, mu: Floats, deviance: float) -> Any:
        from scipy.special import gammaln

        y = response.y
        if (fractions := np.abs(y - np.rint(y)) > 1e-7 * np.maximum(y, 1)).any():
            warn(f"non-integer x = {y[fractions][0]:f}", RWarning)
            return -math.inf
        return inner(y * log(mu) - mu - gammaln(y + 1), response.weights)


class QuasiBinomial(Binomial):
    has_dispersion, has_likelihood = True, False


class QuasiPoisson(Poisson):
    has_dispersion, has_likelihood = True, False


class Gamma(Distribution):
    bounds = (0, math.inf)

    def variance(self, mu: Floats) -> Floats:
        return mu**2

    def deviances(self, y: Floats, mu: Floats) -> Any:
        return -2 * (log(y / mu) - (y - mu) / mu)

    def log_likelihood(self, response: Response, mu: Floats, deviance: float) -> Any:
        from scipy.special import gammaln

        shape = response.weights.sum() / deviance
        scaled = shape * response.y / mu
        each = shape * log(scaled) - scaled - log(response.y) - gammaln(shape)
        return inner(each, response.weights)


class InverseGaussian(Distribution):
    bounds = (0, math.inf)

    def variance(self, mu: Floats) -> Floats:
        return mu**3

    def deviances(self, y: Floats, mu: Floats) -> Any:
        return (y - mu) ** 2 / (y * mu**2)

    def log_likelihood(self, response: Response, mu: Floats, deviance: float) -> Any:
        total = response.weights.sum()
        spread = total * (1 + log(2 * math.pi * deviance / total))
        return -(spread + 3 * inner(log(response.y), response.weights)) / 2


DISTRIBUTIONS = {
    "gaussian": Distribution(),
    "binomial": Binomial(),
    "poisson": Poisson(),
    "quasibinomial": QuasiBinomial(),
    "quasipoisson": QuasiPoisson(),
    "Gamma": Gamma(),
    "inverse.gaussian": InverseGaussian(),
}


def _is_binary(y: Floats) -> bool:
    return bool(((y == 0) | (y == 1)).all())


def _times_log_ratio(y: Floats, mu: Floats) -> Any:
    """y log(y / mu), which is 0 where y is."""
    return y * log(y / mu + (y == 0))
