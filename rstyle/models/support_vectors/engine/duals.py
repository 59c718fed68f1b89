"""The quadratic problem behind each type of machine, as in Chang and Lin's paper on LIBSVM.

Each function is a job that solves one decision function for several settings. These must agree on
the kernel, whose rows they share.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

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
        objective: The least value of the dual problem.
        rough_sums: For two classes, that sum at each row, with the kernel rounded to float32.
    """

    coefficients: NDArray[np.float64]
    rho: float
    converged: bool
    objective: float
    rough_sums: NDArray[np.float64] | None = None

    @classmethod
    def of(
        cls, problem: Problem, solution: Solution, rough_sums: NDArray[np.float64] | None = None
    ) -> "Decision":
        """The function that a solution describes, with one coefficient for each variable."""
        rho, objective = sum(solution.offsets) / len(solution.offsets), solution.objective(problem)
        return cls(solution.coefficients, rho, solution.converged, objective, rough_sums)


class Pair(NamedTuple):
    """Two classes: their codes, and their rows. The first is the positive one."""

    codes: tuple[int, int]
    positives: NDArray[np.intp]
    negatives: NDArray[np.intp]

    @property
    def rows(self) -> NDArray[np.intp]:
        return np.concatenate((self.positives, self.negatives))


def separate(
    points: Points, pair: Pair, variants: Sequence[Settings], *, second_leads: bool = False
) -> Job[list[Decision]]:
    """Separate two classes. The coefficients are for `pair.rows`.

    With `second_leads` the solver counts from the negative rows, as kernlab's does.
    """
    positives, negatives = counts = len(pair.positives), len(pair.negatives)
    slots, first = Slots.for_signs(*counts), positives if second_leads else 0
    rows = _kernel_rows(points, slots.spread(pair.rows), variants)
    signs = _SIGNS.repeat((positives, negatives))
    decisions = []
    for settings in variants:
        if settings.type == C_CLASSIFICATION:
            problem = Problem(slots, signs, _class_bounds(pair, settings), first=first)
        else:
            start = np.concatenate([_fill(n, settings.nu * len(signs) / 2, 1.0) for n in counts])
            problem = Problem(slots, np.zeros_like(signs), (1.0, 1.0), start, True, first)
        solution = yield from solve(problem, rows, _effort(settings))
        decision = Decision.of(problem, solution, problem.linear_slope - solution.slopes)
        decisions.append(_with_unit_margin(decision, solution) if problem.by_sign else decision)
    return decisions


def separate_mirrored(
    points: Points, pair: Pair, variants: Sequence[Settings]
) -> Job[list[Decision]]:
    """`separate` as kernlab does it. The solver is not symmetric, so it stops at another point.

    It sees the first class as the negative one, and its answer is turned back.
    """
    mirror = Pair(pair.codes[::-1], pair.negatives, pair.positives)
    decisions = yield from separate(points, mirror, variants, second_leads=True)

    def turned(by_row: Any) -> NDArray[np.float64]:
        return np.asarray(-np.roll(by_row, len(pair.positives)))

    return [
        Decision(turned(coefficients), -rho, converged, objective, turned(sums))
        for coefficients, rho, converged, objective, sums in decisions
    ]


def _with_unit_margin(decision: Decision, solution: Solution) -> Decision:
    """Scale a nu-classifier so that its margins lie at +1 and -1, as in C-classification."""
    positive, negative = solution.offsets
    margin = np.float64(positive - negative) / 2
    with np.errstate(all="ignore"):  # A margin of zero or infinity is refused later.
        return decision._replace(
            coefficients=decision.coefficients * (1 / margin),
            rho=float(decision.rho / margin),
            objective=float(decision.objective / (margin * margin)),
            rough_sums=-solution.slopes / margin,
        )


def enclose(points: Points, variants: Sequence[Settings]) -> Job[list[Decision]]:
    """Separate all but a share nu of the points from the origin."""
    count = len(points.norms)
    slots = Slots.for_signs(count, 0)
    rows = _kernel_rows(points, slots.spread(np.arange(count)), variants)
    decisions = []
    for settings in variants:
        start = _fill(count, settings.nu * count, 1.0)
        problem = Problem(slots, np.zeros(count), (1.0, 1.0), start)
        solution = yield from solve(problem, rows, _effort(settings))
        decisions.append(Decision.of(problem, solution))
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
        solution = yield from solve(problem, rows, _effort(settings))
        both = solution.coefficients[:count] + solution.coefficients[count:]
        decisions.append(Decision.of(problem, solution)._replace(coefficients=both))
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
