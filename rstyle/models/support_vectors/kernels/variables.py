"""A problem's variables, and which of them are active."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.models.support_vectors.kernels.rows import KernelRows
from rstyle.runtime.jit import inlined

# A step takes both of its variables from one group, a run of slots. The nu problems keep the sum
# of alpha for each sign, and so have a group for each; the others have a single group.
GROUP = np.dtype(
    [
        ("start", np.int64),
        ("stop", np.int64),
        ("leader", np.int64),  # The variable that can rise and has the highest slope,
        ("highest", np.float64),  # which is this.
        ("lowest", np.float64),  # The lowest slope of those that can fall.
        ("offset", np.float64),  # y times the gradient where variables are free; NaN on overflow.
    ]
)

# A slope times its gate is itself, to the bit, or else NaN, which loses every comparison. In a pass
# that is one instruction, where a flag would take several.
OPEN, SHUT = 1.0, math.nan


class Variables(NamedTuple):
    """The variables of a problem, in slots: those with y = +1, padding, and those with y = -1.

    Slot s belongs to point s of the kernel matrix. With twice as many slots as points, as in
    regression, the second half belongs to the same points again.

    Attributes:
        slope: -y times the gradient: how fast the objective falls as y * alpha rises.
        alpha: The values, from 0 to the bound C.
        gain: Room for the scores by which a step's second variable is chosen.
        rise_gate: `OPEN` if y * alpha has room to rise. `SHUT` for padding and those set aside.
        fall_gate: The same for falling.
        order: The slots in R's current order, which decides ties and the order of sums. R moves
            its variables when it sets some aside. Ours stay put, and so do the cached rows.
        rank: Each slot's position in that order.
        first_negative: The first slot with y = -1.
        bounds: C for y = +1 and for y = -1.
    """

    slope: NDArray[np.float64]
    alpha: NDArray[np.float64]
    gain: NDArray[np.float64]
    rise_gate: NDArray[np.float64]
    fall_gate: NDArray[np.float64]
    order: NDArray[np.int64]
    rank: NDArray[np.int32]
    first_negative: int
    bounds: tuple[float, float]


@inlined
def point_of(rows: KernelRows, slot: int) -> int:
    """The slot's point in the kernel matrix."""
    return slot if slot < len(rows.points) else slot - len(rows.points)


@inlined
def sign_and_bound(variables: Variables, slot: int) -> tuple[float, float]:
    """The slot's y and C."""
    if slot < variables.first_negative:
        return 1.0, variables.bounds[0]
    return -1.0, variables.bounds[1]


@inlined
def set_alpha(variables: Variables, slot: int, alpha: float) -> None:
    """Set an alpha, and let it move in whichever directions its bounds leave open."""
    sign, bound = sign_and_bound(variables, slot)
    variables.alpha[slot] = alpha
    below_bound, above_zero = OPEN if alpha < bound else SHUT, OPEN if alpha > 0 else SHUT
    variables.rise_gate[slot] = below_bound if sign > 0 else above_zero
    variables.fall_gate[slot] = above_zero if sign > 0 else below_bound


@inlined
def activate(variables: Variables) -> int:
    """Make all the variables active, and return their number."""
    for position in range(len(variables.order)):
        slot = variables.order[position]
        variables.rank[slot] = position
        set_alpha(variables, slot, variables.alpha[slot])
    return len(variables.order)


@inlined
def shrink(variables: Variables, groups: NDArray[Any], active: int) -> int:
    """Set aside the variables at a bound that no step would choose, and return how many stay."""
    order, rise_gate, fall_gate = variables.order, variables.rise_gate, variables.fall_gate
    for position in range(active):
        slot = order[position]
        group = groups[0 if slot < groups[0].stop else 1]
        if not (fall_gate[slot] == OPEN or variables.slope[slot] >= group.lowest):
            rise_gate[slot] = SHUT
        if not (rise_gate[slot] == OPEN or variables.slope[slot] <= group.highest):
            fall_gate[slot] = SHUT

    # Each one set aside trades places with the last that stays.
    position = 0
    while position < active:
        early, late = order[position], order[active - 1]
        if rise_gate[early] == OPEN or fall_gate[early] == OPEN:
            position += 1
        else:
            active -= 1
            if rise_gate[late] == OPEN or fall_gate[late] == OPEN:
                order[position], order[active] = late, early
                variables.rank[late], variables.rank[early] = position, active
    return active


@inlined
def find_offsets(variables: Variables, groups: NDArray[Any]) -> None:
    """Average each group's free variables in order; with none, take the middle of its gap."""
    for number in range(len(groups)):
        group = groups[number]
        total, free = 0.0, 0
        for slot in variables.order:
            is_free = variables.rise_gate[slot] == OPEN and variables.fall_gate[slot] == OPEN
            if not math.isfinite(variables.slope[slot]):
                total, free = math.nan, 1
            elif is_free and group.start <= slot < group.stop:
                total, free = total + variables.slope[slot], free + 1
        group.offset = -total / free if free else (-group.highest - group.lowest) / 2
