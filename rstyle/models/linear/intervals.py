"""Confidence intervals of coefficients: from their standard errors, or from the deviance."""

import math
from dataclasses import replace

import numpy as np

from rstyle.declarations import declare
from rstyle.display.console import message
from rstyle.formatting.numbers import format_numbers
from rstyle.models.generics import confint_method
from rstyle.models.linear.engine.tails import t_quantile
from rstyle.models.linear.generalised import Glm
from rstyle.models.linear.model import Lm, labelled_matrix, named_numbers, require_linear
from rstyle.runtime.arguments import one_number
from rstyle.runtime.jobs import map_jobs
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.arrays import Matrix, RArray
from rstyle.values.bracket.subscripts import Axis, positions_of
from rstyle.values.numerics.householder import Floats

# A profile takes up to nine steps each way, of a fifth of the distance that it should reach.
_MOST_STEPS, _USUAL_STEPS = 9, 5
_ROUNDING = 1e-3  # So much less deviance than the model's own is no better fit.


class _Request:
    """Which coefficients, and the shares of the distribution below each end of their intervals."""

    def __init__(self, model: Lm, parm: object, level: object) -> None:
        names = tuple(model.observations.design.names)
        axis = Axis(len(names), "coefficient", lambda: names)
        self.chosen = np.arange(len(names)) if parm is None else positions_of(parm, axis)
        self.names = [names[at] for at in self.chosen]
        tail = (1 - one_number(level, "level", above=0, at_most=1)) / 2
        self.shares = np.array([tail, 1 - tail])
        self.errors = model.with_aliased(
            np.sqrt(model.solution.covariance.diagonal() * model.dispersion)
        )

    def labelled(self, bounds: object) -> Matrix:
        percents = format_numbers(100 * self.shares, 3, scipen=100)
        columns = [f"{percent.strip()} %" for percent in percents]
        return labelled_matrix(np.reshape(bounds, (-1, 2)), self.names, columns)  # type: ignore[call-overload]


def _by_standard_errors(model: Lm, parm: object, level: object, df: float) -> Matrix:
    request = _Request(model, parm, level)
    margins = np.outer(request.errors, t_quantile(request.shares, df))
    return request.labelled((model.estimates[:, np.newaxis] + margins)[request.chosen])


@confint_method.register(Lm)
def _lm_intervals(object: Lm, parm: object, level: object) -> Matrix:
    return _by_standard_errors(object, parm, level, int(object.df_residual))


@declare("stats")
def confint_default(object: object, parm: object = None, level: float = 0.95) -> Matrix:
    """Wald's intervals of coefficients, which take them to be normal.

    Args:
        object: A model from `lm` or `glm`.
        parm: As in `confint`, like `level`.

    Examples:
        >>> confint_default(glm("am ~ wt", binomial, data("mtcars")), "wt")
               2.5 %   97.5 %
        wt -6.839293 -1.208647
    """
    return _by_standard_errors(require_linear(object, "confint_default"), parm, level, math.inf)


@confint_method.register(Glm)
def _glm_intervals(object: Glm, parm: object, level: object) -> RArray:
    request = _Request(object, parm, level)
    message("Waiting for profiling to be done...")
    x = object.observations.matrix()
    # The profile reaches well past the interval: to where a quarter as much lies outside it.
    df = max(len(x) - x.shape[1], 1) if object.family.distribution.has_dispersion else math.inf
    reach = float(-t_quantile(request.shares[0] / 4, df))

    def bounds(at: int) -> Floats:
        if math.isnan(request.errors[at]):
            return np.full(2, np.nan)
        values, roots = _profile(object, x, at, request.errors[at] * reach / _USUAL_STEPS, reach)
        return _crossings(values, roots, t_quantile(request.shares, math.inf))

    table = request.labelled(map_jobs(bounds, request.chosen.tolist()))
    return named_numbers(table.values[0], table.colnames) if len(request.names) == 1 else table


def _profile(model: Glm, x: Floats, at: int, step: float, reach: float) -> Floats:
    """Values of one coefficient, and the signed root of the deviance that fixing it there adds."""
    problem, used = model.problem, model.solution.independent
    others, offset = x[:, used[used != at]], 0 if problem.offset is None else problem.offset
    points, is_settled = [(model.estimates[at], 0.0)], True
    for side in (-1, 1):
        start = problem.at(model.row_predictors)
        for count in range(1, _MOST_STEPS + 1):
            value = model.estimates[at] + side * count * step
            fixed = replace(problem, offset=offset + x[:, at] * value)
            scored = fixed.fit(others, start._replace(coefficients=None))
            start, is_settled = scored.point, is_settled and scored.converged
            added = (start.deviance - model.deviance) / model.dispersion
            if added < -_ROUNDING:
                raise ValueError(
                    "profiling has found a better solution, so original fit had not converged"
                )
            points.append((value, side * math.sqrt(max(added, 0))))
            if abs(points[-1][1]) >= reach:
                break
    profile: Floats = np.array(sorted(points)).T
    if not (is_settled and (np.diff(profile[1]) > 0).all()):
        differs_from_r(
            "a profile did not converge, as when classes are separated. Its bounds mean nothing, "
            "and rounding errors make them other than R's"
        )
    return profile


def _crossings(values: Floats, roots: Floats, targets: Floats) -> Floats:
    """Where a profile reaches the targets, or NA.

    As in R, it is read off straight lines between three times as many points of its spline.
    """
    from scipy.interpolate import CubicSpline

    grid = np.linspace(values[0], values[-1], 3 * len(values))
    steps = (values - values[0]) / (values[1] - values[0])
    curvatures = _curvatures(roots)
    spline = CubicSpline(steps, roots, bc_type=((2, curvatures[0]), (2, curvatures[-1])))
    heights = spline(np.linspace(0, steps[-1], len(grid)))
    order = heights.argsort()
    return np.asarray(np.interp(targets, heights[order], grid[order], np.nan, np.nan))


def _curvatures(heights: Floats) -> Floats:
    """The second derivatives of Forsythe, Malcolm and Moler's spline, at points one apart.

    At each end, its third derivative is that of the cubic through the last four points.
    """
    count = len(heights)
    equations = 4 * np.eye(count) + np.eye(count, k=1) + np.eye(count, k=-1)
    equations[0, :2] = equations[-1, -2:] = -1, 1
    thirds = np.diff(heights, 3) if count > 3 else np.zeros(1)
    sides = np.r_[thirds[0], 6 * np.diff(heights, 2), thirds[-1]]
    return np.asarray(np.linalg.solve(equations, sides), np.float64)
