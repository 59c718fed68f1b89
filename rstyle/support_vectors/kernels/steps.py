"""The solver's inner loop: choose two variables, move them, and now and then set others aside.

The method is that of Fan, Chen and Lin (2005). A step leaves its two variables tied but for
rounding, so last bits choose the next pair and, through the stopping tolerance, the model. The
brackets and the order of the tests here are therefore part of the answer.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.runtime.jit import inlined, kernel
from rstyle.support_vectors.kernels.lanes import WIDTH, Lanes, largest, load, spread, store, where
from rstyle.support_vectors.kernels.rows import KernelRows, fetch_row

# Why `take_steps` returned.
PAUSED, NEARLY_OPTIMAL, OPTIMAL = range(3)

_LEAST_CURVATURE = 1e-12

# A step takes both of its variables from one group, a run of slots. The nu problems keep the sum
# of alpha for each sign, and so have a group for each; the others have a single group.
GROUP = np.dtype(
    [
        ("start", np.int64),
        ("stop", np.int64),
        ("leader", np.int64),  # The variable that can rise and has the highest slope,
        ("highest", np.float64),  # which is this.
        ("lowest", np.float64),  # The lowest slope of those that can fall.
    ]
)

SEARCH = np.dtype(
    [
        ("tolerance", np.float64),
        ("period", np.int64),  # The steps from one shrinking to the next.
        ("until_shrinking", np.int64),
        ("active", np.int64),  # The variables that come first in the order, and are not set aside.
        ("has_neared", np.int64),  # Whether the driver has answered NEARLY_OPTIMAL.
        ("steps", np.int64),
        ("crossings", np.int64),  # The entries in the log of variables that reached or left C.
    ]
)


class Variables(NamedTuple):
    """The variables of a problem, in slots: those with y = +1, padding, and those with y = -1.

    Slot s belongs to point s of the kernel matrix. With twice as many slots as points, as in
    regression, the second half belongs to the same points again.

    Attributes:
        slope: -y times the gradient: how fast the objective falls as y * alpha rises.
        alpha: The values, from 0 to the bound C.
        can_rise: Whether y * alpha has room to rise. False for padding and those set aside.
        can_fall: The same for falling.
        order: The slots in R's current order, which decides ties and the order of sums. R moves
            its variables when it sets some aside. Ours stay put, and so do the cached rows.
        rank: Each slot's position in that order.
        first_negative: The first slot with y = -1.
        bounds: C for y = +1 and for y = -1.
    """

    slope: NDArray[np.float64]
    alpha: NDArray[np.float64]
    can_rise: NDArray[np.bool_]
    can_fall: NDArray[np.bool_]
    order: NDArray[np.int64]
    rank: NDArray[np.int32]
    first_negative: int
    bounds: tuple[float, float]


@inlined
def _point(rows: KernelRows, slot: int) -> int:
    return slot if slot < len(rows.points) else slot - len(rows.points)


@inlined
def _better(best: Lanes, best_rank: Lanes, score: Lanes, rank: Lanes) -> tuple[Lanes, Lanes]:
    """Lane by lane, the higher score with its rank. The later in the order wins a tie."""
    wins = (score > best) | ((score == best) & (rank > best_rank))
    return where(wins, score, best), where(wins, rank, best_rank)


@inlined
def _winner(best: Lanes, best_rank: Lanes) -> tuple[float, int]:
    """The highest score of all the lanes, and the last rank that has it."""
    top = largest(best)
    return top, int(largest(where(best == top, best_rank, -1.0)))


@inlined
def _update_and_survey(
    variables: Variables,
    rows: KernelRows,
    groups: NDArray[Any],
    move: tuple[int, float, int, float],
) -> None:
    """Apply a step to every slope, and in the same pass find each group's extremes.

    The move is the cached row and the change of y * alpha for each of the two variables.
    """
    row_i, change_i, row_j, change_j = move
    for number in range(len(groups)):
        group = groups[number]
        highest, rank, lowest = spread(-np.inf), spread(-1.0), spread(np.inf)
        for slot in range(group.start, group.stop, WIDTH):
            slope = load(variables.slope, slot)
            if change_i != 0 or change_j != 0:
                point = _point(rows, slot)
                effect_i = load(rows.cache, row_i + point) * change_i
                slope = slope - (effect_i + load(rows.cache, row_j + point) * change_j)
                store(variables.slope, slot, slope)
            rising = where(load(variables.can_rise, slot), slope, -np.inf)
            highest, rank = _better(highest, rank, rising, load(variables.rank, slot))
            lowest = where(load(variables.can_fall, slot) & (slope < lowest), slope, lowest)
        group.highest, position = _winner(highest, rank)
        group.leader = variables.order[position]
        group.lowest = -largest(0.0 - lowest)


@inlined
def _choose_pair(variables: Variables, rows: KernelRows, groups: NDArray[Any]) -> tuple[int, int]:
    """The variable that gains the most by falling as its group's leader rises, with that leader."""
    best, rank = spread(-np.inf), spread(-1.0)
    for number in range(len(groups)):
        group = groups[number]
        if group.highest > group.lowest:
            leader = _point(rows, group.leader)
            row = fetch_row(rows, leader)
            for slot in range(group.start, group.stop, WIDTH):
                point = _point(rows, slot)
                shared = load(rows.cache, row + point)
                curvature = (load(rows.diagonal, point) + rows.diagonal[leader]) - (shared + shared)
                gap = group.highest - load(variables.slope, slot)
                gain = gap * gap / where(curvature > 0.0, curvature, _LEAST_CURVATURE)
                gain = where(load(variables.can_fall, slot) & (gap > 0.0), gain, -np.inf)
                best, rank = _better(best, rank, gain, load(variables.rank, slot))
    j = variables.order[_winner(best, rank)[1]]
    return groups[0 if j < groups[0].stop else 1].leader, j


@inlined
def _clip_unlike(
    alpha_i: float, alpha_j: float, difference: float, bound_i: float, bound_j: float
) -> tuple[float, float]:
    """Bring two alphas of unlike sign within their bounds, keeping their old difference."""
    if difference > 0:
        if alpha_j < 0:
            alpha_i, alpha_j = difference, 0.0
    elif alpha_i < 0:
        alpha_i, alpha_j = 0.0, -difference
    if difference > bound_i - bound_j:
        if alpha_i > bound_i:
            return bound_i, bound_i - difference
    elif alpha_j > bound_j:
        return bound_j + difference, bound_j
    return alpha_i, alpha_j


@inlined
def _clip_like(alpha_i: float, alpha_j: float, total: float, bound: float) -> tuple[float, float]:
    """Bring two alphas of like sign within their bound, keeping their old total."""
    if total > bound:
        if alpha_i > bound:
            alpha_i, alpha_j = bound, total - bound
        if alpha_j > bound:
            return total - bound, bound
    else:
        if alpha_j < 0:
            alpha_i, alpha_j = total, 0.0
        if alpha_i < 0:
            return 0.0, total
    return alpha_i, alpha_j


@inlined
def _sign_and_bound(variables: Variables, slot: int) -> tuple[float, float]:
    if slot < variables.first_negative:
        return 1.0, variables.bounds[0]
    return -1.0, variables.bounds[1]


@inlined
def _move_pair(
    variables: Variables, rows: KernelRows, i: int, j: int, search: Any, log: NDArray[np.int64]
) -> tuple[int, float, int, float]:
    """Minimise over two variables, and return the move that `_update_and_survey` is to apply."""
    point_i, point_j = _point(rows, i), _point(rows, j)
    row_i, row_j = fetch_row(rows, point_i), fetch_row(rows, point_j)
    curvature = (rows.diagonal[point_i] + rows.diagonal[point_j]) - 2.0 * rows.cache[
        row_i + point_j
    ]
    gap = variables.slope[i] - variables.slope[j]
    distance = gap / (curvature if curvature > 0 else _LEAST_CURVATURE)

    sign_i, bound_i = _sign_and_bound(variables, i)
    sign_j, bound_j = _sign_and_bound(variables, j)
    old_i, old_j = variables.alpha[i], variables.alpha[j]
    new_i, new_j = old_i + sign_i * distance, old_j - sign_j * distance
    if sign_i == sign_j:
        new_i, new_j = _clip_like(new_i, new_j, old_i + old_j, bound_i)
    else:
        new_i, new_j = _clip_unlike(new_i, new_j, old_i - old_j, bound_i, bound_j)

    for slot, sign, bound, alpha in ((i, sign_i, bound_i, new_i), (j, sign_j, bound_j, new_j)):
        if (alpha >= bound) != (variables.alpha[slot] >= bound):
            log[search.crossings] = slot if alpha >= bound else ~slot
            search.crossings += 1
        variables.alpha[slot] = alpha
        variables.can_rise[slot] = alpha < bound if sign > 0 else alpha > 0
        variables.can_fall[slot] = alpha > 0 if sign > 0 else alpha < bound
    return row_i, sign_i * (new_i - old_i), row_j, sign_j * (new_j - old_j)


@inlined
def _shrink(variables: Variables, groups: NDArray[Any], active: int) -> int:
    """Set aside the variables at a bound that no step would choose, and return how many stay."""
    order, can_rise, can_fall = variables.order, variables.can_rise, variables.can_fall
    for position in range(active):
        slot = order[position]
        group = groups[0 if slot < groups[0].stop else 1]
        can_rise[slot] &= can_fall[slot] or variables.slope[slot] >= group.lowest
        can_fall[slot] &= can_rise[slot] or variables.slope[slot] <= group.highest

    # Each one set aside trades places with the last that stays.
    position = 0
    while position < active:
        early, late = order[position], order[active - 1]
        if can_rise[early] or can_fall[early]:
            position += 1
        else:
            active -= 1
            if can_rise[late] or can_fall[late]:
                order[position], order[active] = late, early
                variables.rank[late], variables.rank[early] = position, active
    return active


@inlined
def _widest_gap(groups: NDArray[Any]) -> float:
    first, last = groups[0], groups[len(groups) - 1]
    gap: float = max(first.highest - first.lowest, last.highest - last.lowest)
    return gap


@kernel
def take_steps(
    variables: Variables,
    rows: KernelRows,
    groups: NDArray[Any],
    searches: NDArray[Any],
    log: NDArray[np.int64],
    last_step: int,
) -> int:
    """Take steps until their count reaches `last_step`, or the driver is needed.

    Args:
        variables: The variables, which are updated.
        rows: Their kernel matrix.
        groups: Records of type `GROUP`.
        searches: One record of type `SEARCH`.
        log: Gets the slot of each alpha that reaches C, and ~slot of each that leaves it.
        last_step: No more than half the log's length from the present count.

    Returns:
        OPTIMAL if the active variables are; NEARLY_OPTIMAL before the first shrinking that comes
        within ten times the tolerance; or else PAUSED.
    """
    search = searches[0]
    no_move = (0, 0.0, 0, 0.0)
    move = no_move
    while True:
        # On resuming at a shrinking, the extremes must stay as they were found.
        if search.until_shrinking > 0 or move[1] != 0 or move[3] != 0:
            _update_and_survey(variables, rows, groups, move)
        move = no_move
        if search.steps >= last_step:
            return PAUSED
        if search.until_shrinking == 0:
            if not search.has_neared and _widest_gap(groups) <= 10 * search.tolerance:
                return NEARLY_OPTIMAL
            search.active = _shrink(variables, groups, search.active)
            search.until_shrinking = search.period
        elif _widest_gap(groups) >= search.tolerance:
            i, j = _choose_pair(variables, rows, groups)
            move = _move_pair(variables, rows, i, j, search, log)
            search.steps += 1
            search.until_shrinking -= 1
        else:
            return OPTIMAL
