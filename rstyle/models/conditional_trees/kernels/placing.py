"""Asks one split about the rows of its node."""

import numpy as np

from rstyle.kernels.descent import side_of
from rstyle.kernels.records import NOWHERE, Floats, Integers, Records, Sides
from rstyle.runtime.jit import kernel


@kernel
def place(split: Records, directions: Sides, column: Floats, rows: Integers, sides: Sides) -> int:
    """Fill in the `sides` that are NOWHERE by the one `split`, and count those that stay so."""
    unplaced = 0
    for at in range(len(rows)):
        if sides[at] == NOWHERE:
            sides[at] = side_of(split[0], column[np.uintp(rows[at])], directions)
            unplaced += sides[at] == NOWHERE
    return unplaced
