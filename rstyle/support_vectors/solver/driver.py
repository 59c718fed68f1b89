"""Drives the compiled steps, and does what is needed too rarely to be worth compiling.

The problem is to minimise  a'Qa / 2 + p'a,  where Q[s, t] = y[s] y[t] K(s, t) and 0 <= a <= C,
while y'a keeps its starting value (in the nu problems, the sum of a for each sign does).
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.runtime.jobs import Job
from rstyle.support_vectors.kernels.rows import KernelRows, subtract_rows
from rstyle.support_vectors.kernels.steps import (
    GROUP,
    NEARLY_OPTIMAL,
    OPTIMAL,
    SEARCH,
    take_steps,
)
from rstyle.support_vectors.solver.matrix import row_cost
from rstyle.support_vectors.solver.slots import (
    Packed,
    Slots,
    activate_all,
    new_variables,
    pack,
    unpack,
)

_LONGEST_PERIOD = 1000
_LEAST_STEP_LIMIT = 10_000_000
_NEVER = 2**62

_WORK_PER_CALL = 1_000_000_000  # In the units of `row_cost`, if no row at all is in the cache.
_MOST_STEPS_PER_CALL = 2000
_FEWEST_SLOTS_TO_PACK = 96


class Problem(NamedTuple):
    """A quadratic problem. Its arrays have one value for each variable.

    Attributes:
        slots: Where the variables lie; see `Variables` for how slots map to points.
        linear_slope: -y times the linear term p.
        bounds: C for y = +1 and for y = -1.
        start: The starting alphas, if not all zero.
        by_sign: Whether the sum of alpha is kept for each sign.
    """

    slots: Slots
    linear_slope: NDArray[np.float64]
    bounds: tuple[float, float]
    start: NDArray[np.float64] | None = None
    by_sign: bool = False


class Effort(NamedTuple):
    """How closely, and with what means, to solve."""

    tolerance: float
    shrinking: bool
    cache_bytes: float


class Solution(NamedTuple):
    """A problem's optimum.

    Attributes:
        coefficients: y * alpha for each variable.
        offsets: The value that y times the gradient has at the free variables of each group.
        converged: False if the limit on steps came first.
    """

    coefficients: NDArray[np.float64]
    offsets: list[float]
    converged: bool


def solve(problem: Problem, rows: KernelRows, effort: Effort) -> Job[Solution]:
    """A job that solves the problem, and yields counts of steps. `rows` may be used again."""
    return _Solver(problem, rows, effort).run()


class _Solver:
    def __init__(self, problem: Problem, rows: KernelRows, effort: Effort) -> None:
        self.problem, self.rows, self.effort = problem, rows, effort
        slots = problem.slots
        self.count = len(slots.of_variable)
        start = np.zeros(self.count) if problem.start is None else problem.start
        self.whole = new_variables(
            slots, problem.linear_slope, start, slots.of_variable, problem.bounds
        )
        self.packed: Packed | None = None
        self.groups = np.zeros(2 if problem.by_sign else 1, dtype=GROUP)
        self._set_groups(slots)

        period = min(self.count, _LONGEST_PERIOD) if effort.shrinking else _NEVER
        self.searches = np.array([(effort.tolerance, period, period, self.count, 0, 0, 0)], SEARCH)
        self.search = self.searches[0]

        # What the variables at C contribute to each point's slope. It is kept as a running total,
        # because R's rounding is that of adding and removing them as they come and go.
        self.bound_effect = np.zeros(len(rows.points))
        self.log = np.empty(4 * _MOST_STEPS_PER_CALL, dtype=np.int64)
        self.caches_all = len(rows.owner) == len(rows.points)

    def run(self) -> Job[Solution]:
        if self.problem.start is not None:
            yield from self._apply_start()
        search, limit = self.search, max(_LEAST_STEP_LIMIT, 100 * self.count)
        while (steps := int(search["steps"])) < limit:
            outcome = self._take_steps(min(steps + self._steps_per_call(), limit))
            if outcome == OPTIMAL and search["active"] == self.count:
                return self._solution(converged=True)
            yield int(search["steps"]) - steps
            if outcome == OPTIMAL:
                yield from self._restore()
                search["until_shrinking"] = 1 if self.effort.shrinking else _NEVER
            elif outcome == NEARLY_OPTIMAL:
                yield from self._restore()
                search["has_neared"] = True
            else:
                yield from self._tidy()
        yield from self._restore()
        search["until_shrinking"] = _NEVER
        self._take_steps(limit)  # No step is left, but this finds the extremes.
        return self._solution(converged=False)

    def _take_steps(self, last_step: int) -> int:
        variables, rows = self.packed[:2] if self.packed else (self.whole, self.rows)
        return take_steps(variables, rows, self.groups, self.searches, self.log, last_step)

    def _steps_per_call(self) -> int:
        rows = self.packed.rows if self.packed else self.rows
        room_in_log = (len(self.log) - int(self.search["crossings"])) // 2
        return max(1, min(_rows_per_call(rows) // 2, _MOST_STEPS_PER_CALL, room_in_log))

    def _set_groups(self, slots: Slots) -> None:
        self.groups["stop"] = slots.size
        if self.problem.by_sign:
            self.groups["stop"][0] = self.groups["start"][1] = slots.first_negative

    def _apply_start(self) -> Job[None]:
        """Account for alphas that do not start at zero."""
        whole = self.whole
        started = np.flatnonzero(whole.alpha)
        for chunk in self._chunks(started):
            coefficients, limits = self._signs(chunk) * whole.alpha[chunk], self._limits(chunk)
            at_bound = coefficients == limits
            yield from self._subtract(chunk, coefficients, whole.slope)
            yield from self._subtract(chunk[at_bound], limits[at_bound], self.bound_effect)

    def _tidy(self) -> Job[None]:
        """Between calls, keep room in the log and keep the passes short."""
        _require_finite((self.packed.variables if self.packed else self.whole).slope)
        active = int(self.search["active"])
        size = (self.packed.slots if self.packed else self.problem.slots).size
        worth_packing = size >= _FEWEST_SLOTS_TO_PACK and (
            4 * active < 3 * len(self.packed.variables.order) if self.packed else 2 * active < size
        )
        # The log may never be needed, but it must be applied while its rows are in the cache.
        if worth_packing or not self.caches_all or 2 * self.search["crossings"] > len(self.log):
            yield from self._apply_log()
        if worth_packing:
            self._unpack()
            self.packed = pack(self.whole, self.rows, active, self.effort.cache_bytes)
            self._set_groups(self.packed.slots)

    def _restore(self) -> Job[None]:
        """Make all variables active again, and rebuild the slopes of those set aside."""
        active, whole, slots = int(self.search["active"]), self.whole, self.problem.slots
        if active == self.count:
            return
        yield from self._apply_log()
        self._unpack()
        rebuilt = slots.spread(self.problem.linear_slope)
        rebuilt.reshape(-1, len(self.bound_effect))[:] += self.bound_effect
        free = self._free_slots()
        yield from self._subtract(free, self._signs(free) * whole.alpha[free], rebuilt)
        aside = whole.order[active:]
        whole.slope[aside] = rebuilt[aside]
        activate_all(whole, slots)
        self.search["active"] = self.count

    def _unpack(self) -> None:
        if self.packed:
            unpack(self.packed, self.whole)
            self.packed = None
            self._set_groups(self.problem.slots)

    def _apply_log(self) -> Job[None]:
        entries = self.log[: self.search["crossings"]]
        self.search["crossings"] = 0
        has_left = entries < 0
        slots = np.where(has_left, ~entries, entries)
        if self.packed:
            slots = self.packed.origin[slots]
        limits = self._limits(slots)
        yield from self._subtract(slots, np.where(has_left, -limits, limits), self.bound_effect)

    def _subtract(
        self, slots: NDArray[np.integer], weights: NDArray[np.float64], totals: NDArray[np.float64]
    ) -> Job[None]:
        points = (slots % len(self.rows.points)).astype(np.int64, copy=False)
        for some_points, their_weights in zip(
            self._chunks(points), self._chunks(weights), strict=True
        ):
            subtract_rows(self.rows, some_points, their_weights, totals)
            yield 0

    def _chunks(self, values: NDArray[Any]) -> list[NDArray[Any]]:
        length = _rows_per_call(self.rows)
        return [values[first : first + length] for first in range(0, len(values), length)]

    def _signs(self, slots: NDArray[np.integer]) -> NDArray[np.float64]:
        return np.where(slots < self.whole.first_negative, 1.0, -1.0)

    def _limits(self, slots: NDArray[np.integer]) -> NDArray[np.float64]:
        """y * C for these slots."""
        positive, negative = self.problem.bounds
        return np.where(slots < self.whole.first_negative, positive, -negative)

    def _free_slots(self) -> NDArray[np.int64]:
        """The variables strictly between their bounds, in the current order."""
        order = self.whole.order
        return order[(self.whole.can_rise & self.whole.can_fall)[order]]

    def _solution(self, converged: bool) -> Solution:
        whole, free = self.whole, self._free_slots()
        _require_finite(whole.slope)
        offsets = []
        for start, stop, _, highest, lowest in self.groups.tolist():
            slopes = whole.slope[
                free[(start <= free) & (free < stop)] if len(self.groups) > 1 else free
            ]
            if len(slopes):
                offsets.append(-float(np.add.accumulate(slopes)[-1]) / len(slopes))
            else:
                offsets.append((-highest - lowest) / 2)
        whole.alpha[whole.first_negative :] *= -1
        return Solution(whole.alpha[self.problem.slots.of_variable], offsets, converged)


def _rows_per_call(rows: KernelRows) -> int:
    """So few rows that a call ends soon, and that they are all still cached when it does."""
    affordable = _WORK_PER_CALL // row_cost(*rows.points.shape)
    if len(rows.owner) < len(rows.points):
        affordable = min(affordable, len(rows.owner) // 2)
    return max(1, affordable)


def _require_finite(slopes: NDArray[np.float64]) -> None:
    if not np.isfinite(slopes).all():
        raise ValueError(
            "the kernel's values are too large to compute with: scale the predictors, or use a "
            "smaller gamma or degree"
        )
