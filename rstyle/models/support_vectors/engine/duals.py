"""The quadratic problem behind each type of machine, as in Chang and Lin's paper on LIBSVM.

Each function is a job that solves one decision function for several settings. These must agree on
the kernel, whose rows they share.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.models.support_vectors.kernels.rows import KernelRows
from rstyle.models.support_vectors.settings import (
    C_CLASSIFICATION,
    EPS_REGRESSION,
    REGRESSIONS,
    Settings,
)
from rstyle.models.support_vectors.solver.driver import Effort, Problem, Solution, solve
from rstyle.models.support_vectors.solver.matrix import Points, kernel_rows
from rstyle.models.support_vectors.solver.slots import Slots
from rstyle.runtime.jobs import Job

_MEGABYTE = 2**20
# A regression returns to more rows than a pair of classes, and is the only problem in its fit.
_REGRESSION_ROOM = 3
_SIGNS = np.array([1.0, -1.0])


class Decision(NamedTuple):
    """A decision function: the sum of each row's coefficient times the kernel, minus rho.

    Attributes:
        coefficients: One for each row.
        rho: The negative intercept.
        converged: False if the solver reached its limit on steps.
        rough_sums: For two classes, that sum at each row, with the kernel rounded to float32.
    """

    coefficients: NDArray[np.float64]
    rho: float
    converged: bool
    rough_sums: NDArray[np.float64] | None = None


class Pair(NamedTuple):
    """Two classes: their codes, and their rows. The first is the positive one."""

    codes: tuple[int, int]
    positives: NDArray[np.intp]
    negatives: NDArray[np.intp]

    @property
    def rows(self) -> NDArray[np.intp]:
        return np.concatenate((self.positives, self.negatives))


def separate(points: Points, pair: Pair, variants: Sequence[Settings]) -> Job[list[Decision]]:
    """Separate two classes. The coefficients are for `pair.rows`."""
    positives, negatives = len(pair.positives), len(pair.negatives)
    slots = Slots.for_signs(positives, negatives)
    rows = _kernel_rows(points, slots.spread(pair.rows), variants)
    signs = _SIGNS.repeat((positives, negatives))
    decisions = []
    for settings in variants:
        if settings.type == C_CLASSIFICATION:
            problem = Problem(slots, signs, _class_bounds(pair, settings))
            coefficients, slopes, (rho,), converged = yield from solve(
                problem, rows, _effort(settings)
            )
            decisions.append(Decision(coefficients, rho, converged, signs - slopes))
        else:
            start = [
                _fill(count, settings.nu * len(signs) / 2, 1.0) for count in (positives, negatives)
            ]
            problem = Problem(
                slots, np.zeros_like(signs), (1.0, 1.0), np.concatenate(start), by_sign=True
            )
            decisions.append(
                _with_unit_margin((yield from solve(problem, rows, _effort(settings))))
            )
    return decisions


def _with_unit_margin(solution: Solution) -> Decision:
    """Scale a nu-classifier so that its margins lie at +1 and -1, as in C-classification."""
    coefficients, slopes, (positive, negative), converged = solution
    margin = np.float64(positive - negative) / 2
    with np.errstate(all="ignore"):  # A margin of zero or infinity is refused later.
        rho = float((positive + negative) / 2 / margin)
        return Decision(coefficients * (1 / margin), rho, converged, -slopes / margin)


def enclose(points: Points, variants: Sequence[Settings]) -> Job[list[Decision]]:
    """Separate all but a share nu of the points from the origin."""
    count = len(points.norms)
    slots = Slots.for_signs(count, 0)
    rows = _kernel_rows(points, slots.spread(np.arange(count)), variants)
    decisions = []
    for settings in variants:
        start = _fill(count, settings.nu * count, 1.0)
        problem = Problem(slots, np.zeros(count), (1.0, 1.0), start)
        coefficients, _, (rho,), converged = yield from solve(problem, rows, _effort(settings))
        decisions.append(Decision(coefficients, rho, converged))
    return decisions


def regress(
    points: Points, target: NDArray[np.float64], variants: Sequence[Settings]
) -> Job[list[Decision]]:
    """Fit a tube around the target. Each row has a variable for either side of the tube."""
    count = len(target)
    slots = Slots.for_signs(count, count)
    rows = _kernel_rows(points, Slots.for_signs(count, 0).spread(np.arange(count)), variants)
    decisions = []
    for settings in variants:
        bounds = (settings.cost, settings.cost)
        if settings.type == EPS_REGRESSION:
            slope = np.concatenate((target - settings.epsilon, target + settings.epsilon))
            problem = Problem(slots, slope, bounds)
        else:
            start = _fill(count, settings.cost * settings.nu * count / 2, settings.cost)
            problem = Problem(slots, np.tile(target, 2), bounds, np.tile(start, 2), by_sign=True)
        sides, _, offsets, converged = yield from solve(problem, rows, _effort(settings))
        rho = sum(offsets) / len(offsets)
        decisions.append(Decision(sides[:count] + sides[count:], rho, converged))
    return decisions


def _fill(count: int, total: float, bound: float) -> NDArray[np.float64]:
    """Starting alphas: each in turn takes as much of what is left of the total as it can."""
    takings = np.full(count, bound)
    takings[0] = total
    left: NDArray[np.float64] = np.subtract.accumulate(takings)
    return left.clip(0.0, bound)


def _class_bounds(pair: Pair, settings: Settings) -> tuple[float, float]:
    weights, cost = settings.class_weights, settings.cost
    if isinstance(weights, tuple):
        return cost * weights[pair.codes[0]], cost * weights[pair.codes[1]]
    return cost, cost


def _kernel_rows(
    points: Points, chosen: NDArray[np.intp], variants: Sequence[Settings]
) -> KernelRows:
    return kernel_rows(points, chosen, _cache_bytes(variants[0]))


def _effort(settings: Settings) -> Effort:
    return Effort(settings.tolerance, settings.shrinking, _cache_bytes(settings))


def _cache_bytes(settings: Settings) -> float:
    room = _REGRESSION_ROOM if settings.type in REGRESSIONS else 1
    return settings.cachesize * _MEGABYTE * room
