"""Builds slopes from whole kernel rows: at the start, and for variables that were set aside."""

import numpy as np
from numpy.typing import NDArray

from rstyle.runtime.jobs import Job
from rstyle.support_vectors.kernels.rows import KernelRows, subtract_rows
from rstyle.support_vectors.kernels.variables import Variables
from rstyle.support_vectors.solver.foresight import compute_ahead
from rstyle.support_vectors.solver.matrix import rows_per_call

_MOST_ROWS_AT_ONCE = 128  # Few enough to be still in the CPU's cache when they are read back.


class Slopes:
    """Keeps what is needed to rebuild the slopes of a problem's variables as R does.

    That is the effect on each point of the variables at C. It is a running total, because R's
    rounding is that of adding and removing those variables as they come and go.
    """

    def __init__(self, variables: Variables, rows: KernelRows) -> None:
        self._variables, self._rows = variables, rows
        self._linear = variables.slope.copy()
        self._bound_effect = np.zeros(len(rows.points))

    def start(self) -> Job[None]:
        """Account for the alphas that do not start at zero."""
        for slots in self._chunks(self._variables.alpha.nonzero()[0]):
            coefficients, limits = self._coefficients(slots), self._limits(slots)
            at_bound = coefficients == limits
            self._subtract(slots, coefficients, self._variables.slope)
            self._subtract(slots[at_bound], limits[at_bound], self._bound_effect)
            yield 0

    def note_crossings(self, log: NDArray[np.int64]) -> Job[None]:
        """Account for the variables that reached C, as slots, and those that left it, as ~slots."""
        for entries in self._chunks(log):
            slots = np.maximum(entries, ~entries)
            changes = np.where(entries < 0, -1.0, 1.0) * self._limits(slots)
            self._subtract(slots, changes, self._bound_effect)
            yield 0

    def rebuild(self, active: int) -> Job[None]:
        """Bring up to date the slopes of all but the first `active` variables in the order."""
        variables = self._variables
        rebuilt = (self._linear.reshape(-1, len(self._bound_effect)) + self._bound_effect).ravel()
        kept, aside = variables.order[:active], variables.order[active:]
        alpha = variables.alpha[kept]
        for free in self._chunks(kept[(alpha > 0) & (alpha < np.abs(self._limits(kept)))]):
            self._subtract(free, self._coefficients(free), rebuilt)
            yield 0
        variables.slope[aside] = rebuilt[aside]

    def _subtract(
        self, slots: NDArray[np.int64], weights: NDArray[np.float64], totals: NDArray[np.float64]
    ) -> None:
        points = slots % len(self._rows.points)
        compute_ahead(self._rows, points)
        subtract_rows(self._rows, points, weights, totals)

    def _chunks(self, slots: NDArray[np.int64]) -> list[NDArray[np.int64]]:
        length = min(rows_per_call(self._rows), _MOST_ROWS_AT_ONCE)
        return [slots[first : first + length] for first in range(0, len(slots), length)]

    def _coefficients(self, slots: NDArray[np.int64]) -> NDArray[np.float64]:
        """y * alpha."""
        alpha = self._variables.alpha[slots]
        return np.where(slots < self._variables.first_negative, alpha, -alpha)

    def _limits(self, slots: NDArray[np.int64]) -> NDArray[np.float64]:
        """y * C."""
        positive, negative = self._variables.bounds
        return np.where(slots < self._variables.first_negative, positive, -negative)
