"""Builds slopes from whole kernel rows: at the start, and for variables that were set aside."""

import numpy as np
from numpy.typing import NDArray

from rstyle.models.support_vectors.kernels.rows import KernelRows, subtract_rows
from rstyle.models.support_vectors.kernels.variables import Variables
from rstyle.models.support_vectors.solver.foresight import compute_ahead
from rstyle.models.support_vectors.solver.matrix import rows_per_call
from rstyle.runtime.jobs import Job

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
        slots, coefficients, is_free = self._nonzero(self._variables.order)
        for part in self._parts(len(slots)):
            # Both sums take their turn while the part's rows are in the cache.
            at_bound = part.start + (~is_free[part]).nonzero()[0]
            self._subtract(slots[part], coefficients[part], self._variables.slope)
            self._subtract(slots[at_bound], coefficients[at_bound], self._bound_effect)
            yield 0

    def note_crossings(self, slots: NDArray[np.int64], changes: NDArray[np.float64]) -> Job[None]:
        """Account for the variables that reached or left C, as in a `Log`."""
        for part in self._parts(len(slots)):
            self._subtract(slots[part], changes[part], self._bound_effect)
            yield 0

    def rebuild(self, active: int) -> Job[None]:
        """Bring up to date the slopes of all but the first `active` variables in the order."""
        variables = self._variables
        rebuilt = (self._linear.reshape(-1, len(self._bound_effect)) + self._bound_effect).ravel()
        slots, coefficients, is_free = self._nonzero(variables.order[:active])
        slots, coefficients = slots[is_free], coefficients[is_free]
        for part in self._parts(len(slots)):
            self._subtract(slots[part], coefficients[part], rebuilt)
            yield 0
        aside = variables.order[active:]
        variables.slope[aside] = rebuilt[aside]

    def _subtract(
        self, slots: NDArray[np.int64], weights: NDArray[np.float64], totals: NDArray[np.float64]
    ) -> None:
        points = slots % len(self._rows.points)
        compute_ahead(self._rows, points)
        subtract_rows(self._rows, points, weights, totals)

    def _parts(self, count: int) -> list[slice]:
        length = min(rows_per_call(self._rows), _MOST_ROWS_AT_ONCE)
        return [slice(first, first + length) for first in range(0, count, length)]

    def _nonzero(
        self, slots: NDArray[np.int64]
    ) -> tuple[NDArray[np.int64], NDArray[np.float64], NDArray[np.bool_]]:
        """Those of the slots whose alpha is not 0, their y * alpha, and whether it is below C."""
        variables = self._variables
        slots = slots[variables.alpha[slots].nonzero()[0]]
        alpha, is_positive = variables.alpha[slots], slots < variables.first_negative
        is_free = alpha < np.where(is_positive, *variables.bounds)
        return slots, np.where(is_positive, alpha, -alpha), is_free
