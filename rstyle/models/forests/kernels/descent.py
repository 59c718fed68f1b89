"""Sends rows down the trees, and adds up what their leaves predict."""

import numpy as np
from numpy.typing import NDArray

from rstyle.kernels.records import Floats, Integers, Records, Rows
from rstyle.runtime.jit import kernel, subroutine

_BLOCK = 256  # The predictors of so many rows stay in the processor's cache.


@subroutine
def descend(
    nodes: Records, levels: Integers, x: Floats, rows: Rows, count: int, leaves: Rows
) -> None:
    """Find the leaf of each of the first `count` `rows` of `x`. It overwrites `rows`.

    A block of rows goes down together, a level at a time, so that no row waits for its last step
    and there is no branch to mispredict.
    """
    has_factors = False
    for variable in range(len(levels)):
        has_factors |= levels[variable] > 0
    for start in range(0, count, _BLOCK):
        block = rows[start : min(start + _BLOCK, count)]
        for row in block:
            leaves[row] = 0
        moving = len(block) if nodes[0].left else 0
        while moving:
            for at in range(moving):
                row = block[at]
                node = nodes[leaves[row]]
                value = x[row, node.variable]
                goes_right = np.int64(value > node.cut)
                if has_factors:
                    is_absent = ~(np.int64(node.cut) >> (np.int64(value) & 63)) & 1
                    goes_right ^= (goes_right ^ is_absent) & (levels[node.variable] > 0)
                child = np.uint32(node.left + goes_right)
                leaves[row], block[at] = child, 2 * row + (nodes[child].left > 0)
            # The lowest bit says whether the row goes on. Dropping the others in the loop above
            # would make each step wait for the one before.
            kept = 0
            for at in range(moving):
                flagged = block[at]
                block[np.uintp(kept)] = flagged >> 1
                kept += flagged & 1
            moving = kept


@subroutine
def list_out_of_bag(inbag: NDArray[np.int32], tested: int | np.int64, rows: Rows) -> int:
    """List the `tested` test rows, and the undrawn training rows, which follow them; count them."""
    for row in range(tested):
        rows[row] = row
    count = int(tested)
    for row in range(len(inbag)):
        rows[np.uintp(count)] = tested + row
        count += inbag[row] == 0
    return count


@kernel
def consult_trees(
    nodes: Records,
    values: Floats,
    starts: Integers,
    levels: Integers,
    x: Floats,
    rows: Rows,
    leaves: Rows,
    totals: Floats,
) -> None:
    """Add each tree's prediction to the `totals` of the rows of `x`, or its vote, if many columns.

    `leaves` has a row for each tree, or one that they all overwrite.
    """
    for tree in range(len(starts) - 1):
        reached, predicted = leaves[tree % len(leaves)], values[starts[tree] :]
        for row in range(len(x)):
            rows[row] = row
        descend(nodes[starts[tree] :], levels, x, rows, len(x), reached)
        if totals.shape[1] == 1:
            for row in range(len(x)):
                totals[row, 0] += predicted[reached[row]]
        else:
            for row in range(len(x)):
                totals[row, np.uint32(predicted[reached[row]])] += 1
