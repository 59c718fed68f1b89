"""Sends a node's rows to its children."""

import math

import numpy as np

from rstyle.kernels.descent import side_of
from rstyle.kernels.records import LEFT, NOWHERE, RIGHT, Floats, Record, Rows, Sides
from rstyle.models.trees.kernels.records import Sapling, weight_of
from rstyle.runtime.jit import inlined, subroutine


@inlined
def count_below(values: Floats, rows: Rows, limit: float) -> int:
    """How many of the rows, which are in order with the missing ones last, are below `limit`."""
    low, high = 0, len(rows)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if values[rows[middle]] < limit else (low, middle)
    return low


@subroutine
def route_by_primary(
    split: Record,
    directions: Sides,
    rows: Rows,
    held: Rows,
    values: Floats,
    weights: Floats,
    sides: Sides,
    state: Record,
) -> None:
    """Set each row's side, the weight sent each way, and the number of rows left over."""
    unrouted = 0
    for row in held:
        side = sides[row] = side_of(split, values[row], directions)
        unrouted += side == NOWHERE

    # A number's rows are in order, which spares reading their values: a cache miss for each.
    below = above = 0
    if split.lower != NOWHERE:
        below, above = count_below(values, rows, split.cut), count_below(values, rows, math.inf)
    lower = split.lower
    left = right = 0.0
    for position in range(len(rows)):
        row = rows[position]
        if position < above:
            side = lower if position < below else -lower
        else:
            side = side_of(split, values[row], directions)
            unrouted += side == NOWHERE
        sides[row] = side
        weight = weight_of(weights, row)
        left += weight * (side == LEFT)
        right += weight * (side == RIGHT)
    state.sent_left, state.sent_right, state.unrouted = left, right, unrouted


@subroutine
def route_the_rest(
    tree: Sapling,
    node: Record,
    rows: Rows,
    held_out: bool,
    x: Floats,
    sides: Sides,
    state: Record,
    settings: Record,
) -> None:
    """Give the rows that have no side to the surrogates, and then to the majority.

    Adds those that stay in the node to `state.unrouted`.
    """
    splits = tree.splits
    majority = NOWHERE
    if settings.usesurrogate == 2:
        if settings.maxsurrogate > 0 and state.sent_left != state.sent_right:
            majority = LEFT if state.sent_left > state.sent_right else RIGHT
        elif held_out:
            majority = RIGHT
    primary = splits[node.first_split].variable
    first = node.first_split + 1 + node.competitors
    usable = node.surrogates if settings.usesurrogate > 0 else 0
    for row in rows:
        # A training row that has the primary's variable and no side weighs nothing, and stays.
        if sides[row] == NOWHERE and (held_out or math.isnan(x[primary, row])):
            sides[row] = majority
            for at in range(first, first + usable):
                side = side_of(splits[at], x[splits[at].variable, row], tree.directions)
                if side != NOWHERE:
                    sides[row] = side
                    splits[at].count += not held_out
                    break
        state.unrouted += sides[row] == NOWHERE


@subroutine
def partition(rows: Rows, target: Rows, sides: Sides, spare: Rows, all_go: bool) -> tuple[int, int]:
    """Write the left rows and then the right ones to `target`, in order, and count them.

    `target` may be `rows` itself, and `all_go` says that every row has a side. Each row is written
    to both places, and only one cursor moves: a branch would be mispredicted for every other row.
    """
    left = np.uintp(0)
    for position in range(len(rows)):
        row = rows[position]
        goes_left = np.uintp(sides[row] < NOWHERE)
        target[left] = spare[np.uintp(position) - left] = row
        left += goes_left
    lefts = int(np.int64(left))
    rest, room = spare[: len(rows) - lefts], target[lefts:]
    if all_go:
        for position in range(len(rest)):
            room[position] = rest[position]
        return lefts, len(rest)
    rights = 0
    for row in rest:
        room[np.uintp(rights)] = row
        rights += int(sides[row] == RIGHT)
    return lefts, rights
