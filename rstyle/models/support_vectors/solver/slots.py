"""Places a problem's variables in slots, and packs the active ones into a smaller problem."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.models.support_vectors.kernels.rows import KernelRows
from rstyle.models.support_vectors.kernels.variables import SHUT, Variables
from rstyle.models.support_vectors.solver.matrix import kernel_rows, padded


class Slots(NamedTuple):
    """Where variables lie. Those with y = +1 come first, and each sign fills whole vectors."""

    of_variable: NDArray[np.intp]
    first_negative: int
    size: int

    @classmethod
    def for_signs(cls, positives: int, negatives: int) -> "Slots":
        first_negative = padded(positives)
        of_variable = np.arange(first_negative - positives, first_negative + negatives)
        of_variable[:positives] = np.arange(positives)
        return cls(of_variable, first_negative, first_negative + padded(negatives))

    def spread(self, values: NDArray[Any]) -> NDArray[Any]:
        """One value for each slot, from one for each variable. Padding gets zero."""
        by_slot = np.zeros(self.size, values.dtype)
        by_slot[self.of_variable] = values
        return by_slot

    def variables(
        self,
        slope: NDArray[np.float64],
        alpha: NDArray[np.float64] | None,
        order: NDArray[np.intp],
        bounds: tuple[float, float],
    ) -> Variables:
        """Variables that are not active yet, from a slope and an alpha (or else 0) for each."""
        shut = np.full(self.size, SHUT)
        return Variables(
            self.spread(slope),
            np.zeros(self.size) if alpha is None else self.spread(alpha),
            np.zeros(self.size),
            shut,
            shut.copy(),
            order.astype(np.int64),
            np.zeros(self.size, np.int32),
            self.first_negative,
            bounds,
        )


class Packed(NamedTuple):
    """The active variables alone, with a kernel matrix of their own, so that passes are short.

    Attributes:
        variables: Copies of those variables.
        rows: Their kernel matrix.
        slots: Their slots here.
        origin: For each slot here, the slot in the whole problem.
    """

    variables: Variables
    rows: KernelRows
    slots: Slots
    origin: NDArray[np.intp]


def pack(
    whole: Variables,
    rows: KernelRows,
    active: int,
    cache_bytes: float,
    spare: NDArray[np.float32] | None,
) -> Packed:
    """Copy out the first `active` variables in the order. The rest is as in `kernel_rows`."""
    members = np.sort(whole.order[:active])
    positives = int(members.searchsorted(whole.first_negative))
    slots = Slots.for_signs(positives, active - positives)
    order = slots.of_variable[members.searchsorted(whole.order[:active])]
    variables = slots.variables(whole.slope[members], whole.alpha[members], order, whole.bounds)
    origin = slots.spread(members)
    return Packed(
        variables, kernel_rows(rows, origin % len(rows.points), cache_bytes, spare), slots, origin
    )


def unpack(packed: Packed, whole: Variables) -> None:
    """Copy back the packed variables' values and order. `whole` is then to be activated anew."""
    part = packed.variables
    members = packed.origin[part.order]
    whole.slope[members] = part.slope[part.order]
    whole.alpha[members] = part.alpha[part.order]
    whole.order[: len(members)] = members
