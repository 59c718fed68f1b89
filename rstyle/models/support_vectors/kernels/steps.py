"""The solver's inner loop: choose two variables, move them, and now and then set others aside.

The method is that of Fan, Chen and Lin (2005). A step leaves its two variables tied but for
rounding, so last bits choose the next pair and, through the stopping tolerance, the model. The
brackets and the order of the tests here are therefore part of the answer.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.models.support_vectors.kernels.rows import KernelRows, fetch_row
from rstyle.models.support_vectors.kernels.selection import (
    LEAST_CURVATURE,
    choose_pair,
    update_and_survey,
)
from rstyle.models.support_vectors.kernels.variables import (
    Variables,
    activate,
    find_offsets,
    point_of,
    set_alpha,
    shrink,
    sign_and_bound,
)
from rstyle.runtime.jit import inlined, kernel, spliced

# Why `take_steps` returned.
PAUSED, NEARLY_OPTIMAL, OPTIMAL = range(3)

# As the number of active variables, asks `take_steps` to begin by making all of them active.
ACTIVATE_ALL = -1
_NO_MOVE = (0, 0.0, 0, 0.0)

SEARCH = np.dtype(
    [
        ("tolerance", np.float64),
        ("period", np.int64),  # The steps from one shrinking to the next.
        ("until_shrinking", np.int64),
        ("active", np.int64),  # The variables that come first in the order, and are not set aside.
        ("has_neared", np.int64),  # Whether NEARLY_OPTIMAL has been returned.
        ("steps", np.int64),
        ("crossings", np.int64),  # The entries in the log of variables that reached or left C.
    ]
)


class Log(NamedTuple):
    """Crossings: the slot of an alpha that reached C, with y * C, or left it, with -y * C."""

    slots: NDArray[np.int64]
    changes: NDArray[np.float64]


def new_search(tolerance: float, period: int) -> NDArray[Any]:
    """The one `SEARCH` record of a problem, before its first step."""
    return np.array([(tolerance, period, period, ACTIVATE_ALL, 0, 0, 0)], SEARCH)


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


@spliced
def _move_pair(
    variables: Variables, rows: KernelRows, i: int, j: int, search: Any, log: Log
) -> tuple[int, float, int, float]:
    """Minimise over two variables, and return the move that `update_and_survey` is to apply."""
    point_i, point_j = point_of(rows, i), point_of(rows, j)
    row_i, row_j = fetch_row(rows, point_i), fetch_row(rows, point_j)
    curvature = (rows.diagonal[point_i] + rows.diagonal[point_j]) - 2.0 * rows.cache[
        row_i + point_j
    ]
    gap = variables.slope[i] - variables.slope[j]
    distance = gap / (curvature if curvature > 0 else LEAST_CURVATURE)

    sign_i, bound_i = sign_and_bound(variables, i)
    sign_j, bound_j = sign_and_bound(variables, j)
    old_i, old_j = variables.alpha[i], variables.alpha[j]
    new_i, new_j = old_i + sign_i * distance, old_j - sign_j * distance
    if sign_i == sign_j:
        new_i, new_j = _clip_like(new_i, new_j, old_i + old_j, bound_i)
    else:
        new_i, new_j = _clip_unlike(new_i, new_j, old_i - old_j, bound_i, bound_j)

    for slot, sign, bound, alpha in ((i, sign_i, bound_i, new_i), (j, sign_j, bound_j, new_j)):
        if (alpha >= bound) != (variables.alpha[slot] >= bound):
            log.slots[search.crossings] = slot
            log.changes[search.crossings] = sign * bound if alpha >= bound else -sign * bound
            search.crossings += 1
        set_alpha(variables, slot, alpha)
    return row_i, sign_i * (new_i - old_i), row_j, sign_j * (new_j - old_j)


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
    log: Log,
    last_step: int,
) -> int:
    """Take steps until their count reaches `last_step`, or the driver is needed.

    Args:
        variables: The variables, which are updated.
        rows: Their kernel matrix.
        groups: Records of type `GROUP`, which get their extremes and offsets.
        searches: One record of type `SEARCH`.
        log: Gets each alpha that reaches or leaves C.
        last_step: No more than half the log's length from the present count.

    Returns:
        OPTIMAL if the active variables are; NEARLY_OPTIMAL before the first shrinking that comes
        within ten times the tolerance; or else PAUSED.
    """
    search = searches[0]
    if search.active == ACTIVATE_ALL:
        search.active = activate(variables)
    outcome, move = PAUSED, _NO_MOVE
    while True:
        # On resuming at a shrinking, the extremes must stay as they were found.
        if search.until_shrinking > 0 or move[1] != 0 or move[3] != 0:
            update_and_survey(variables, rows, groups, move)
        gap, move = _widest_gap(groups), _NO_MOVE
        if search.steps >= last_step:
            break
        if search.until_shrinking == 0:
            if not search.has_neared and gap <= 10 * search.tolerance:
                outcome, search.has_neared = NEARLY_OPTIMAL, 1
                break
            search.active = shrink(variables, groups, search.active)
            search.until_shrinking = search.period
        elif gap >= search.tolerance:
            i, j = choose_pair(variables, rows, groups)
            move = _move_pair(variables, rows, i, j, search, log)
            search.steps += 1
            search.until_shrinking -= 1
        else:
            outcome = OPTIMAL
            break
    find_offsets(variables, groups)
    return outcome
