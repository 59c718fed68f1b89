"""The two passes over the variables with which each step is chosen.

Each looks for the highest of some score, and a tie goes to the last in R's order. To keep ranks and
branches out of the long loops, a pass notes only which blocks reach the top, and those are ranked.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rstyle.kernels.lanes import WIDTH, Lanes, largest, load, spread, store, where
from rstyle.models.support_vectors.kernels.rows import KernelRows, fetch_row
from rstyle.models.support_vectors.kernels.variables import SHUT, Variables, point_of
from rstyle.runtime.jit import inlined

LEAST_CURVATURE = 1e-12
_BLOCK = 16 * WIDTH

# The highest score so far, and the start and stop of a run of slots that has all who reach it.
_Top: TypeAlias = tuple[float, int, int]
_NO_TOP = (-np.inf, 0, 0)


@inlined
def _with_block(top: _Top, peaks: Lanes, start: int, stop: int) -> _Top:
    """The top after one more block, whose lanes reached these peaks."""
    score, first, last = top
    peak = largest(peaks)
    return max(score, peak), start if peak > score else first, stop if peak >= score else last


@inlined
def _winner(
    variables: Variables, top: _Top, scores: NDArray[np.float64], gates: NDArray[np.float64]
) -> int:
    """The slot of the last variable in the order that has an open gate and the top score."""
    score, start, stop = top
    latest = spread(-1.0)
    for slot in range(start, stop, WIDTH):
        is_top = load(scores, slot) * load(gates, slot) == score
        rank = where(is_top, load(variables.rank, slot), -1.0)
        latest = where(rank > latest, rank, latest)
    winner: int = variables.order[int(largest(latest))]
    return winner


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
    for number in range(len(groups)):
        group = groups[number]
        top, lowest = _NO_TOP, spread(np.inf)
        for start in range(group.start, group.stop, _BLOCK):
            stop, peaks = min(start + _BLOCK, group.stop), spread(-np.inf)
            for slot in range(start, stop, WIDTH):
                slope = load(variables.slope, slot)
                if change_i != 0 or change_j != 0:
                    point = point_of(rows, slot)
                    effect_i = load(rows.cache, row_i + point) * change_i
                    slope = slope - (effect_i + load(rows.cache, row_j + point) * change_j)
                    store(variables.slope, slot, slope)
                rising = slope * load(variables.rise_gate, slot)
                peaks = where(rising > peaks, rising, peaks)
                falling = slope * load(variables.fall_gate, slot)
                lowest = where(falling < lowest, falling, lowest)
            top = _with_block(top, peaks, start, stop)
        group.highest, group.lowest = top[0], -largest(0.0 - lowest)
        group.leader = _winner(variables, top, variables.slope, variables.rise_gate)


@inlined
def choose_pair(variables: Variables, rows: KernelRows, groups: NDArray[Any]) -> tuple[int, int]:
    """The variable that gains the most by falling as its group's leader rises, with that leader."""
    top = _NO_TOP
    for number in range(len(groups)):
        group = groups[number]
        if group.highest > group.lowest:
            leader, highest = point_of(rows, group.leader), group.highest
            row, own = fetch_row(rows, leader), rows.diagonal[leader]
            for start in range(group.start, group.stop, _BLOCK):
                stop, peaks = min(start + _BLOCK, group.stop), spread(-np.inf)
                for slot in range(start, stop, WIDTH):
                    point = point_of(rows, slot)
                    shared = load(rows.cache, row + point)
                    curvature = (load(rows.diagonal, point) + own) - (shared + shared)
                    curvature = where(curvature > 0.0, curvature, LEAST_CURVATURE)
                    gap = highest - load(variables.slope, slot) * load(variables.fall_gate, slot)
                    gain = where(gap > 0.0, gap * gap, SHUT) / curvature
                    store(variables.gain, slot, gain)
                    peaks = where(gain > peaks, gain, peaks)
                top = _with_block(top, peaks, start, stop)
    j = _winner(variables, top, variables.gain, variables.fall_gate)
    return groups[0 if j < groups[0].stop else 1].leader, j
