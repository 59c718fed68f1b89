"""Places a problem's variables in slots, and packs the active ones into a smaller problem."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.support_vectors.kernels.rows import KernelRows
from rstyle.support_vectors.kernels.steps import Variables
from rstyle.support_vectors.solver.matrix import kernel_rows, padded


class Slots(NamedTuple):
    """Where variables lie. Those with y = +1 come first, and each sign fills whole vectors."""

    of_variable: NDArray[np.intp]
    first_negative: int
    size: int

    @classmethod
    def for_signs(cls, positives: int, negatives: int) -> "Slots":
        first_negative = padded(positives)
        of_variable = np.arange(positives + negatives)
        of_variable[positives:] += first_negative - positives
        return cls(of_variable, first_negative, first_negative + padded(negatives))

    def spread(self, values: NDArray[Any]) -> NDArray[Any]:
        """One value for each slot, from one for each variable. Padding gets zero."""
        by_slot = np.zeros(self.size, dtype=values.dtype)
        by_slot[self.of_variable] = values
        return by_slot


def new_variables(
    slots: Slots,
    slope: NDArray[np.float64],
    alpha: NDArray[np.float64],
    order: NDArray[np.intp],
    bounds: tuple[float, float],
) -> Variables:
    """Active variables with these slopes and alphas, and with their slots in this order."""
    variables = Variables(
        slots.spread(slope),
        slots.spread(alpha),
        np.zeros(slots.size, dtype=np.bool_),
        np.zeros(slots.size, dtype=np.bool_),
        order.astype(np.int64),
        np.zeros(slots.size, dtype=np.int32),
        slots.first_negative,
        bounds,
    )
    variables.rank[order] = np.arange(len(order))
    activate_all(variables, slots)
    return variables


def activate_all(variables: Variables, slots: Slots) -> None:
    """Let each variable move in whichever directions its bounds leave open."""
    alpha, split = variables.alpha, slots.first_negative
    is_used = slots.spread(np.array(True))
    np.less(
        alpha[:split], variables.bounds[0], out=variables.can_rise[:split], where=is_used[:split]
    )
    np.less(
        alpha[split:], variables.bounds[1], out=variables.can_fall[split:], where=is_used[split:]
    )
    np.greater(alpha[:split], 0.0, out=variables.can_fall[:split])
    np.greater(alpha[split:], 0.0, out=variables.can_rise[split:])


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


def pack(whole: Variables, rows: KernelRows, active: int, cache_bytes: float) -> Packed:
    """Copy out the variables that are the first `active` in the order."""
    members = np.flatnonzero(whole.can_rise | whole.can_fall)
    positives = int(np.searchsorted(members, whole.first_negative))
    slots = Slots.for_signs(positives, active - positives)
    order = slots.of_variable[np.argsort(whole.rank[members])]
    origin = slots.spread(members)
    return Packed(
        new_variables(slots, whole.slope[members], whole.alpha[members], order, whole.bounds),
        kernel_rows(rows, origin % len(rows.points), cache_bytes),
        slots,
        origin,
    )


def unpack(packed: Packed, whole: Variables) -> None:
    """Copy the packed variables back."""
    used, members = packed.slots.of_variable, packed.origin[packed.slots.of_variable]
    whole.slope[members] = packed.variables.slope[used]
    whole.alpha[members] = packed.variables.alpha[used]
    whole.can_rise[members] = packed.variables.can_rise[used]
    whole.can_fall[members] = packed.variables.can_fall[used]
    whole.rank[members] = packed.variables.rank[used]
    whole.order[: len(members)] = packed.origin[packed.variables.order]
