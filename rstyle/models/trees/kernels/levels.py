"""A factor's levels, and the order in which they cross from one side of a split to the other.

An array of levels ends with a spare one, which gathers the missing rows.
"""

import numpy as np

from rstyle.kernels.records import Integers, Records
from rstyle.runtime.jit import inlined, subroutine


@inlined
def level_of(value: float, missing: float) -> np.uint32:
    """A row's level, or the spare one after the last if it has none: a branch would often miss."""
    return np.uint32(value if value < missing else missing)


@subroutine
def sort_levels(levels: Records, order: Integers, by_mean: bool) -> int:
    """List the levels that have rows, by code or stably by total / weight, and count them."""
    present = 0
    for code in range(len(levels) - 1):
        if levels[code].rows > 0:
            order[present] = code
            present += 1
    # Shell's sort, since numpy's allocate. Comparing codes on a tie makes it stable.
    gap = present if by_mean else 0
    while gap > 1:
        gap = (gap + 1) // 3 | 1
        for end in range(gap, present):
            code, at = order[end], end
            mean = levels[code].total / levels[code].weight
            while at >= gap:
                other = order[at - gap]
                other_mean = levels[other].total / levels[other].weight
                if not (other_mean > mean or (other_mean == mean and other > code)):
                    break
                order[at] = other
                at -= gap
            order[at] = code
    return present
