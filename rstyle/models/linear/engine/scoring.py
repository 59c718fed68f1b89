"""Fisher scoring: a generalised linear model as a series of weighted regressions."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rstyle.formatting.numbers import format_number
from rstyle.models.linear.engine.distributions import Distribution, Response
from rstyle.models.linear.engine.least_squares import Solution, linear_predictor, solve
from rstyle.models.linear.engine.links import EPSILON, Link
from rstyle.runtime.jobs import Job, run_jobs
from rstyle.runtime.warnings import RWarning, warn
from rstyle.runtime.writing import write_lines
from rstyle.values.numerics.householder import TOLERANCE, Floats
from rstyle.values.numerics.products import inner


class Control(NamedTuple):
    """Scoring ends once the deviance changes by less than a share `epsilon`, or after `maxit`."""

    epsilon: float = 1e-8
    maxit: int = 25
    trace: bool = False  # Whether to print each step's deviance.

    @property
    def tolerance(self) -> float:
        """That for dependent columns."""
        return min(TOLERANCE, self.epsilon / 1000)


class Point(NamedTuple):
    """Coefficients, which a start may lack, with their linear predictor, means and deviance."""

    coefficients: Floats | None
    eta: Floats
    mu: Floats
    deviance: float


@dataclass(frozen=True, eq=False)
class Scored:
    """Where scoring ended.

    Attributes:
        point: The estimates.
        solution: The last regression, whose weights date from before its step, as in R.
        working: That regression's response.
        roots: The square roots of its weights.
        iterations: How many there were.
        converged: Whether the deviance had settled.
        boundary: Whether a step had to be shortened.
    """

    point: Point
    solution: Solution
    working: Floats
    roots: Floats
    iterations: int
    converged: bool
    boundary: bool


@dataclass(frozen=True, eq=False)
class Problem:
    """All of a generalised linear model but its design matrix."""

    response: Response
    offset: Floats | None
    distribution: Distribution
    link: Link
    control: Control

    def at(self, eta: Floats, coefficients: Floats | None = None) -> Point:
        """The point of that linear predictor. Its deviance is NaN if the family rules it out."""
        with np.errstate(all="ignore"):
            mu, (low, high) = self.link.mean(eta), self.distribution.bounds
            is_valid = self.link.allows(eta) and low < mu.min() and mu.max() < high
            return Point(coefficients, eta, mu, self.deviance(mu) if is_valid else math.nan)

    def of_coefficients(self, x: Floats, coefficients: Floats) -> Point:
        eta = linear_predictor(x, coefficients)
        return self.at(eta if self.offset is None else eta + self.offset, coefficients)

    def of_means(self, mu: Floats) -> Point:
        with np.errstate(all="ignore"):
            return self.at(self.link.predictor(mu))

    def deviance(self, mu: Floats) -> float:
        y, weights, *_ = self.response
        return float((weights * self.distribution.deviances(y, mu)).sum())

    def working_residuals(self, point: Point) -> Floats:
        with np.errstate(all="ignore"):
            return np.asarray((self.response.y - point.mu) / self.link.slope(point.eta))

    def fit(self, x: Floats, start: Point | None = None, *, rounds_as_r: bool = True) -> Scored:
        """Score from `start`, or else from means near the response, and warn as R does."""
        point = start or self.of_means(self.response.start)
        if not math.isfinite(point.deviance):
            raise ValueError("cannot find valid starting values: please specify some, with start=")
        (scored,) = run_jobs([self._steps(x, point, rounds_as_r)], label="glm")
        if not scored.converged:
            warn("glm.fit: algorithm did not converge", RWarning)
        if scored.boundary:
            warn("glm.fit: algorithm stopped at boundary value", RWarning)
        mu, (low, high) = scored.point.mu, self.distribution.bounds
        if not self.distribution.has_dispersion and (
            mu.min() < low + 10 * EPSILON or mu.max() > high - 10 * EPSILON
        ):
            what = "probabilities numerically 0 or 1" if high == 1 else "rates numerically 0"
            warn(f"glm.fit: fitted {what} occurred", RWarning)
        return scored

    def _steps(self, x: Floats, point: Point, rounds_as_r: bool) -> Job[Scored]:
        iterations, converged, boundary = 0, False, False
        while not converged and iterations < self.control.maxit:
            working, roots = self._linearised(point)
            solution = solve(x, working, roots, self.control.tolerance, rounds_as_r=rounds_as_r)
            before, point = point, self.of_coefficients(x, solution.coefficients)
            if self.control.trace:
                write_lines(
                    f"Deviance = {format_number(point.deviance)} Iterations - {iterations + 1}"
                )
            if not math.isfinite(point.deviance):
                point, boundary = self._shortened(x, before, point), True
            change = abs(point.deviance - before.deviance) / (0.1 + abs(point.deviance))
            iterations, converged = iterations + 1, change < self.control.epsilon
            yield 1
        return Scored(point, solution, working, roots, iterations, converged, boundary)

    def _linearised(self, point: Point) -> tuple[Floats, Floats]:
        """The response of the next regression, and the roots of its weights."""
        y, weights, *_ = self.response
        with np.errstate(all="ignore"):
            slope = self.link.slope(point.eta)
            own = point.eta if self.offset is None else point.eta - self.offset
            working = own + (y - point.mu) / slope
            roots = np.sqrt(weights * slope**2 / self.distribution.variance(point.mu))
        if not np.isfinite(inner(working, roots)):
            raise ValueError("glm's weights overflowed: rescale the response, or give start=")
        return working, roots

    def _shortened(self, x: Floats, before: Point, point: Point) -> Point:
        """Halve a step until the family allows it."""
        if (origin := before.coefficients) is not None and (end := point.coefficients) is not None:
            warn("step size truncated due to divergence", RWarning)
            for _ in range(self.control.maxit):
                point = self.of_coefficients(x, end := (origin + end) / 2)
                if math.isfinite(point.deviance):
                    return point
        raise ValueError(
            "no valid set of coefficients has been found: please supply starting values"
        )
