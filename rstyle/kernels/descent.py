"""Takes new rows down a finished tree of any model.

Nodes are stored depth first, so a left child follows its parent. A node's record has `right` (0 for
a leaf), `rows`, `first_split`, and the numbers of `competitors` and `surrogates` that follow that
split. A split's has `variable`, `cut`, and `lower`, the side of the values below the cut. If that
is NOWHERE, the side of each level is in `directions`, from the split's `offset`.
"""

import math

import numpy as np

from rstyle.kernels.records import (
    LEFT,
    NOWHERE,
    RIGHT,
    Floats,
    Integers,
    Record,
    Records,
    Rows,
    Sides,
    record,
)
from rstyle.runtime.jit import inlined, kernel

# A node as `predict` meets it: its predictor's place (-1 for a leaf), its cut (NaN for a split by
# level), and the children on either side of that.
FORK = record(cut=np.float64, slot=np.int32, lower=np.int32, upper=np.int32)


@inlined
def side_of(split: Record, value: float, directions: Sides) -> int:
    """Where a split sends a value: NOWHERE if it is missing, or a level with no direction."""
    if math.isnan(value):
        return NOWHERE
    if split.lower == NOWHERE:
        return int(directions[split.offset + int(value)])
    return int(split.lower if value < split.cut else -split.lower)


@kernel
def list_forks(nodes: Records, splits: Records, slots: Integers, forks: Records) -> None:
    """Gather what most rows need of each node, so that even a large tree stays in the cache."""
    for at in range(len(nodes)):
        node, fork = nodes[at], forks[at]
        fork.slot = -1
        if node.right > 0:
            split = splits[node.first_split]
            fork.slot = slots[split.variable]
            fork.cut = math.nan if split.lower == NOWHERE else split.cut
            fork.lower = node.right if split.lower == RIGHT else at + 1
            fork.upper = at + 1 if split.lower == RIGHT else node.right


@kernel
def descend(
    nodes: Records,
    splits: Records,
    directions: Sides,
    forks: Records,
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
            fork = forks[where[row]]
            value = x[np.uint32(fork.slot), row]
            if math.isnan(value) or math.isnan(fork.cut):
                at = np.int64(where[row])
                node = nodes[at]
                lead = nodes[at + 1].rows - nodes[node.right].rows if usesurrogate == 2 else 0
                side = _side(node, splits, directions, x[:, row], slots, usesurrogate > 0, lead)
                if side == NOWHERE:
                    continue
                where[row] = at + 1 if side == LEFT else node.right
            else:
                where[row] = fork.lower + (value >= fork.cut) * (fork.upper - fork.lower)
            moving[still_moving] = row
            still_moving += np.uintp(forks[where[row]].slot >= 0)
        count = int(np.int64(still_moving))


@inlined
def _side(
    node: Record,
    splits: Records,
    directions: Sides,
    row: Floats,
    slots: Integers,
    surrogates: bool,
    lead: int,
) -> int:
    """Ask the primary split, then its surrogates, and then follow the left child's `lead`."""
    for turn in range(1 + node.surrogates * surrogates):
        split = splits[node.first_split + (node.competitors + turn if turn else 0)]
        side = side_of(split, row[slots[split.variable]], directions)
        if side != NOWHERE:
            return side
    return NOWHERE if lead == 0 else LEFT if lead > 0 else RIGHT
