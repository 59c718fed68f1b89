"""Drives the compiled steps, and does what is needed too rarely to be worth compiling.

The problem is to minimise  a'Qa / 2 + p'a,  where Q[s, t] = y[s] y[t] K(s, t) and 0 <= a <= C,
while y'a keeps its starting value (in the nu problems, the sum of a for each sign does).
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.models.support_vectors.kernels.rows import COMPUTED, KernelRows
from rstyle.models.support_vectors.kernels.steps import (
    ACTIVATE_ALL,
    OPTIMAL,
    PAUSED,
    Log,
    new_search,
    take_steps,
)
from rstyle.models.support_vectors.kernels.variables import GROUP, Variables
from rstyle.models.support_vectors.solver.foresight import (
    STEPS_PER_GUESS,
    compute_likely,
    repays_guessing,
)
from rstyle.models.support_vectors.solver.matrix import (
    TOO_LARGE,
    caches_all,
    row_cost,
    rows_per_call,
)
from rstyle.models.support_vectors.solver.slopes import Slopes
from rstyle.models.support_vectors.solver.slots import Packed, Slots, pack, unpack
from rstyle.runtime.jobs import Job

_LONGEST_PERIOD = 1000
_LEAST_STEP_LIMIT = 10_000_000
_NEVER = 2**62

_MOST_STEPS_PER_CALL = 2000
# A step logs at most two crossings, and the log is emptied when it is half full.
_LOG_LENGTH = 4 * _MOST_STEPS_PER_CALL
_FEWEST_SLOTS_TO_PACK = 64
_STEP_COST = 16  # For each slot, in the units of `row_cost`.


class Problem(NamedTuple):
    """A quadratic problem. Its arrays have one value for each variable.

    Attributes:
        slots: Where the variables lie; see `Variables` for how slots map to points.
        linear_slope: -y times the linear term p.
        bounds: C for y = +1 and for y = -1.
        start: The starting alphas, if not all zero.
        by_sign: Whether the sum of alpha is kept for each sign.
        first: The variable from which the solver counts round, which settles its ties.
    """

    slots: Slots
    linear_slope: NDArray[np.float64]
    bounds: tuple[float, float]
    start: NDArray[np.float64] | None = None
    by_sign: bool = False
    first: int = 0


class Effort(NamedTuple):
    """How closely, and with what means, to solve."""

    tolerance: float
    shrinking: bool
    cache_bytes: float


class Solution(NamedTuple):
    """A problem's optimum.

    Attributes:
        coefficients: y * alpha for each variable.
        slopes: -y times the gradient for each variable.
        offsets: The value that y times the gradient has at the free variables of each group.
        converged: False if the limit on steps came first.
    """

    coefficients: NDArray[np.float64]
    slopes: NDArray[np.float64]
    offsets: list[float]
    converged: bool

    def objective(self, problem: Problem) -> float:
        """The value that was minimised."""
        return -float((self.coefficients * (self.slopes + problem.linear_slope)).sum()) / 2


def solve(problem: Problem, rows: KernelRows, effort: Effort) -> Job[Solution]:
    """A job that solves the problem, and yields counts of steps. `rows` may be used again."""
    return _Solver(problem, rows, effort).run()


class _Solver:
    """One run of the solver. Steps work on `packed` while there is one, and otherwise `whole`."""

    def __init__(self, problem: Problem, rows: KernelRows, effort: Effort) -> None:
        slots, linear_slope, bounds, start, by_sign, first = problem
        self.problem, self.rows, self.effort = problem, rows, effort
        self.count = len(linear_slope)
        order = np.roll(slots.of_variable, -first) if first else slots.of_variable
        self.whole = slots.variables(linear_slope, start, order, bounds)
        self.slopes = Slopes(self.whole, rows)
        self.packed: Packed | None = None
        self.spare: NDArray[np.float32] | None = None  # The last packing's cache, for the next.
        self.groups = np.zeros(2 if by_sign else 1, GROUP)
        self._set_groups(slots)

        period = min(self.count, _LONGEST_PERIOD) if effort.shrinking else _NEVER
        self.searches = new_search(effort.tolerance, period)
        self.search = self.searches[0]
        self.log = Log(np.empty(_LOG_LENGTH, np.int64), np.empty(_LOG_LENGTH))
        self.is_guessing = repays_guessing(rows)

    def run(self) -> Job[Solution]:
        if self.problem.start is not None:
            yield from self.slopes.start()
        steps, limit = 0, max(_LEAST_STEP_LIMIT, 100 * self.count)
        while True:
            outcome = self._advance(steps, limit)
            if outcome == OPTIMAL and self.search["active"] == self.count:
                return self._solution(converged=True)
            earlier, steps = steps, int(self.search["steps"])
            yield steps - earlier
            if steps == limit:
                break
            # The log may never be needed, but it is cheap only while its rows are in the cache.
            if not caches_all(self.rows) or 2 * self.search["crossings"] > _LOG_LENGTH:
                yield from self._empty_log()
            yield from self._pack() if outcome == PAUSED else self._restore()
            if outcome == OPTIMAL:
                # If the restored variables allow one more step, R shrinks again right after it.
                self.search["until_shrinking"] = 1
        yield from self._restore()
        self.search["until_shrinking"] = _NEVER
        self._advance(steps, limit)  # No step is left, but this finds the offsets.
        return self._solution(converged=False)

    def _working_set(self) -> tuple[Variables, KernelRows]:
        return (self.packed.variables, self.packed.rows) if self.packed else (self.whole, self.rows)

    def _advance(self, steps: int, limit: int) -> int:
        """Take a bounded number of steps, and return why they stopped."""
        variables, rows = self._working_set()
        most = min(rows_per_call(rows) // 2 or 1, _MOST_STEPS_PER_CALL, limit - steps)
        if self.is_guessing:
            computed = rows.counters[COMPUTED]
            most = min(most, STEPS_PER_GUESS)
            compute_likely(variables, rows)
        elif len(variables.slope) > _LONGEST_PERIOD:
            # Come back right after a shrinking, which may leave few enough variables to pack.
            most = min(most, int(self.search["until_shrinking"]) + 1)
        outcome = take_steps(variables, rows, self.groups, self.searches, self.log, steps + most)
        if self.is_guessing:
            self.is_guessing = rows.counters[COMPUTED] > computed
        # The first test spares most calls the second.
        if math.isnan(self.groups[0]["offset"]) and not np.isfinite(variables.slope).all():
            raise ValueError(TOO_LARGE)
        return outcome

    def _pack(self) -> Job[None]:
        """Shorten the passes, if enough variables have been set aside."""
        active = int(self.search["active"])
        if self._repays_packing(active):
            yield from self._empty_log()
            self._unpack()
            self.packed = pack(self.whole, self.rows, active, self.effort.cache_bytes, self.spare)
            self.spare = self.packed.rows.cache
            self._set_groups(self.packed.slots)
            self.search["active"] = ACTIVATE_ALL

    def _repays_packing(self, active: int) -> bool:
        variables, rows = self._working_set()
        size, share = len(variables.slope), active / len(variables.order)
        if size < _FEWEST_SLOTS_TO_PACK or share > (2 / 3 if self.packed else 1 / 3):
            return False
        # Packed rows are computed afresh. With all at hand, wait until steps have cost as much.
        price = active * row_cost(active, rows.points.shape[1])
        return not caches_all(rows) or bool(self.search["steps"] * size * _STEP_COST >= price)

    def _restore(self) -> Job[None]:
        """Have all the variables made active again, and rebuild the slopes of those set aside."""
        active = int(self.search["active"])
        if active < self.count:
            yield from self._empty_log()
            self._unpack()
            yield from self.slopes.rebuild(active)
            self.search["active"] = ACTIVATE_ALL

    def _empty_log(self) -> Job[None]:
        """Hand the logged crossings, as slots of the whole problem, to `slopes`."""
        count, self.search["crossings"] = self.search["crossings"], 0
        slots, changes = self.log.slots[:count], self.log.changes[:count]
        origins = self.packed.origin[slots] if self.packed else slots
        return self.slopes.note_crossings(origins, changes)

    def _unpack(self) -> None:
        if self.packed:
            unpack(self.packed, self.whole)
            self.packed = None
            self._set_groups(self.problem.slots)

    def _set_groups(self, slots: Slots) -> None:
        self.groups[-1]["stop"] = slots.size
        if self.problem.by_sign:
            self.groups[0]["stop"] = self.groups[1]["start"] = slots.first_negative

    def _solution(self, converged: bool) -> Solution:
        whole, slots = self.whole, self.problem.slots.of_variable
        negatives = whole.alpha[whole.first_negative :]
        np.negative(negatives, out=negatives)
        offsets = self.groups["offset"].tolist()
        return Solution(whole.alpha[slots], whole.slope[slots], offsets, converged)
