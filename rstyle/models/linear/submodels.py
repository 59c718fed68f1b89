"""Fits a model to many choices of its columns, for their ranks and deviances alone."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from rstyle.models.linear.engine.least_squares import (
    is_small,
    reduce_rows,
    solve,
    solve_with_residuals,
    weighted,
)
from rstyle.models.linear.engine.scoring import Problem
from rstyle.models.linear.generalised import Glm
from rstyle.models.linear.model import Lm
from rstyle.models.linear.observations import Observations
from rstyle.models.linear.preparing import checked_matrix, numeric_response, problem_of
from rstyle.runtime.jobs import Job, run_jobs
from rstyle.values.numerics import sums
from rstyle.values.numerics.householder import Floats

Mask = NDArray[np.bool_]
Fit = tuple[int, float]  # A rank and a deviance.

_TIED = 1e-9
_TINY_CELLS = 2000  # Up to this size, R's way is about as quick.


def fits_of(model: Lm, rows: Observations, masks: Sequence[Mask]) -> list[Fit]:
    """The fit of a model like `model` to each set of the columns of `rows`."""
    fitter = _Scoring(model, rows) if isinstance(model, Glm) else _LeastSquares(rows)
    is_tiny = fitter.x.size <= _TINY_CELLS
    if isinstance(model, Glm) and model.settings.trace:
        raise ValueError("the traces of many fits would be mixed: fit the model with trace=False")

    def job(mask: Mask) -> Job[Fit]:
        fit = fitter.as_in_r(mask) if is_tiny else fitter.quick(mask)
        yield 1
        return fit

    fits = run_jobs(list(map(job, masks)), label="terms", total=len(masks))
    # Of two columns that say the same, `step` takes the one that R's rounding errors favour.
    for at in _tied(fits) if is_small(fitter.x) and not is_tiny else ():
        fits[at] = fitter.as_in_r(masks[at])
    return fits


def rao_score(problem: Problem, first: Floats, second: Floats) -> float:
    """What the larger design explains of the working residuals of the smaller one's fit.

    Like a fall in deviance, it is negative if the first is the larger.
    """
    if first.shape[1] > second.shape[1]:
        return -rao_score(problem, second, first)
    scored = problem.fit(first)
    residuals = problem.working_residuals(scored.point)
    before, after = (solve(x, residuals, scored.roots).unexplained for x in (first, second))
    return float(before - after)


def _tied(fits: list[Fit]) -> list[int]:
    deviances = np.array([deviance for _, deviance in fits])
    is_near = np.abs(np.subtract.outer(deviances, deviances)) < _TIED * deviances
    return [int(at) for at in np.flatnonzero(is_near.sum(axis=0) > 1)]


class _LeastSquares:
    def __init__(self, rows: Observations) -> None:
        counted = slice(None) if rows.weights is None else rows.weights > 0
        self.x = checked_matrix(rows)[counted]
        self._y = (numeric_response(rows) - (0 if rows.offset is None else rows.offset))[counted]
        self._roots = None if rows.weights is None else np.sqrt(rows.weights[counted])
        # Any of the columns give the same fit on this triangle as on all the rows.
        self._reduced = reduce_rows(self.x, self._y, self._roots)

    def quick(self, mask: Mask) -> Fit:
        found = solve(self._reduced[:, :-1][:, mask], self._reduced[:, -1], rounds_as_r=False)
        return found.rank, found.unexplained

    def as_in_r(self, mask: Mask) -> Fit:
        found, residuals = solve_with_residuals(self.x[:, mask], self._y, self._roots)
        return found.rank, float(sums.total(weighted(residuals, self._roots) ** 2))


class _Scoring:
    def __init__(self, model: Glm, rows: Observations) -> None:
        self.x = checked_matrix(rows)
        self._problem = problem_of(rows, model.family, model.settings)

    def quick(self, mask: Mask) -> Fit:
        found = self._problem.fit(self.x[:, mask], rounds_as_r=False)
        return found.solution.rank, found.point.deviance

    def as_in_r(self, mask: Mask) -> Fit:
        found, (y, weights, *_) = self._problem.fit(self.x[:, mask]), self._problem.response
        deviances = weights * self._problem.distribution.deviances(y, found.point.mu)
        return found.solution.rank, float(sums.total(deviances))
