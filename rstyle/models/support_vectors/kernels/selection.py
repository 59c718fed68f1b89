"""The two passes over the variables with which each step is chosen.

Each looks for the highest of some score. Few vectors hold a score as high as all before it, so a
long pass ranks only those.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rstyle.kernels.lanes import (
    WIDTH,
    Lanes,
    any_lane,
    largest,
    load,
    spread,
    store,
    where,
)
from rstyle.models.support_vectors.kernels.rows import KernelRows, fetch_row
from rstyle.models.support_vectors.kernels.variables import Variables, point_of
from rstyle.runtime.jit import inlined

LEAST_CURVATURE = 1e-12
# More than a division can round by, in relative terms and on underflow.
_SHORTFALL, _UNDERFLOW = 1 - 1e-15, 1e-300
# In a shorter pass, the branches that the CPU guesses wrongly cost more than skipping saves.
_FEWEST_SLOTS_TO_SKIP = 2000


@inlined
def _better(best: Lanes, best_rank: Lanes, score: Lanes, rank: Lanes) -> tuple[Lanes, Lanes]:
    """Lane by lane, the higher score with its rank. The later in the order wins a tie."""
    # In this form each result waits on its own last value for only an instruction or two.
    tied_rank = where(score == best, where(rank > best_rank, rank, best_rank), best_rank)
    return where(score > best, score, best), where(score > best, rank, tied_rank)


@inlined
def _winner(best: Lanes, best_rank: Lanes) -> tuple[float, int]:
    """The highest score of all the lanes, and the last rank that has it."""
    top = largest(best)
    return top, int(largest(where(best == top, best_rank, -1.0)))


@inlined
def update_and_survey(
    variables: Variables,
    rows: KernelRows,
    groups: NDArray[Any],
    move: tuple[int, float, int, float],
) -> None:
    """Apply a step to every slope, and in the same pass find each group's extremes.

    The move is the cached row and the change of y * alpha for each of the two variables.
    """
    row_i, change_i, row_j, change_j = move
    is_short = len(variables.slope) < _FEWEST_SLOTS_TO_SKIP
    for number in range(len(groups)):
        group = groups[number]
        highest, rank, lowest = spread(-np.inf), spread(-1.0), spread(np.inf)
        to_reach = -np.inf
        for slot in range(group.start, group.stop, WIDTH):
            slope = load(variables.slope, slot)
            if change_i != 0 or change_j != 0:
                point = point_of(rows, slot)
                effect_i = load(rows.cache, row_i + point) * change_i
                slope = slope - (effect_i + load(rows.cache, row_j + point) * change_j)
                store(variables.slope, slot, slope)
            can_rise = load(variables.can_rise, slot)
            if is_short or any_lane(can_rise & (slope >= to_reach)):
                rising = where(can_rise, slope, -np.inf)
                highest, rank = _better(highest, rank, rising, load(variables.rank, slot))
                if not is_short:
                    to_reach = largest(highest)
            falling = where(load(variables.can_fall, slot), slope, np.inf)
            lowest = where(falling < lowest, falling, lowest)
        group.highest, position = _winner(highest, rank)
        group.leader = variables.order[position]
        group.lowest = -largest(0.0 - lowest)


@inlined
def choose_pair(variables: Variables, rows: KernelRows, groups: NDArray[Any]) -> tuple[int, int]:
    """The variable that gains the most by falling as its group's leader rises, with that leader."""
    best, rank, to_reach = spread(-np.inf), spread(-1.0), -np.inf
    is_short = len(variables.slope) < _FEWEST_SLOTS_TO_SKIP
    for number in range(len(groups)):
        group = groups[number]
        if group.highest > group.lowest:
            leader = point_of(rows, group.leader)
            row = fetch_row(rows, leader)
            for slot in range(group.start, group.stop, WIDTH):
                point = point_of(rows, slot)
                shared = load(rows.cache, row + point)
                curvature = (load(rows.diagonal, point) + rows.diagonal[leader]) - (shared + shared)
                curvature = where(curvature > 0.0, curvature, LEAST_CURVATURE)
                gap = group.highest - load(variables.slope, slot)
                is_candidate = load(variables.can_fall, slot) & (gap > 0.0)
                if is_short or any_lane(is_candidate & (gap * gap >= curvature * to_reach)):
                    gain = where(is_candidate, gap * gap / curvature, -np.inf)
                    best, rank = _better(best, rank, gain, load(variables.rank, slot))
                    if not is_short:
                        to_reach = largest(best) * _SHORTFALL - _UNDERFLOW
    j = variables.order[_winner(best, rank)[1]]
    return groups[0 if j < groups[0].stop else 1].leader, j
