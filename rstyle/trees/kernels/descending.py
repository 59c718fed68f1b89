"""Takes new rows down a finished tree."""

import numpy as np

from rstyle.runtime.jit import kernel
from rstyle.trees.kernels.records import (
    LEFT,
    NOWHERE,
    RIGHT,
    Floats,
    Integers,
    Records,
    Rows,
    Sides,
)
from rstyle.trees.kernels.routing import side_of


@kernel
def descend(
    nodes: Records,
    splits: Records,
    directions: Sides,
    x: Floats,
    slots: Integers,
    where: Rows,
    moving: Rows,
    usesurrogate: int,
) -> None:
    """Move each row from its node in `where` as far down as it can go.

    `x[slots[variable]]` holds a predictor, and `moving` lists the rows, none of them in a leaf.
    All rows take one step at a time, so the processor overlaps their loads and predicts no path.
    """
    count = len(moving)
    while count > 0:
        still_moving = np.uintp(0)
        for row in moving[:count]:
            at = where[row]
            node = nodes[at]
            split = splits[np.uintp(node.first_split)]
            side = side_of(split, x[np.uintp(slots[np.uintp(split.variable)]), row], directions)
            if side == NOWHERE:
                first = node.first_split + 1 + node.competitors
                for position in range(first, first + node.surrogates if usesurrogate > 0 else 0):
                    if side == NOWHERE:
                        split = splits[position]
                        side = side_of(split, x[slots[split.variable], row], directions)
                lead = nodes[at + 1].rows - nodes[node.right].rows
                if side == NOWHERE and usesurrogate == 2 and lead != 0:
                    side = LEFT if lead > 0 else RIGHT
                if side == NOWHERE:
                    continue
            where[row] = at + 1 + (side == RIGHT) * (node.right - at - 1)
            moving[still_moving] = row
            still_moving += np.uintp(nodes[where[row]].right > 0)
        count = int(np.int64(still_moving))
