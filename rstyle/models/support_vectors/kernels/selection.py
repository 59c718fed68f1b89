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
from rstyle.runtime.jit import inlined, spliced

LEAST_CURVATURE = 1e-12
_BLOCK = 16 * WIDTH

# The highest score so far, and the start and stop of a run of slots that has all who reach it.
_Top: TypeAlias = tuple[float, int, int]
_NO_TOP = (-np.inf, 0, 0)


@inlined
def _block_at(rows: KernelRows, start: int, limit: int) -> tuple[int, int]:
    """Where a block of slots stops, and what to add to each of them to get its point."""
    point = point_of(rows, start)
    return min(start + min(_BLOCK, len(rows.points) - point), limit), point - start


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


@spliced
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
        top, lowest, stop = _NO_TOP, spread(np.inf), group.start
        while (start := stop) < group.stop:
            stop, shift = _block_at(rows, start, group.stop)
            # A loop of its own, because AVX2 has too few registers for both at once.
            if change_i != 0 or change_j != 0:
                for slot in range(start, stop, WIDTH):
                    effect = load(rows.cache, row_i + shift + slot) * change_i
                    effect = effect + load(rows.cache, row_j + shift + slot) * change_j
                    store(variables.slope, slot, load(variables.slope, slot) - effect)
            peaks = spread(-np.inf)
            for slot in range(start, stop, WIDTH):
                slope = load(variables.slope, slot)
                rising = slope * load(variables.rise_gate, slot)
                peaks = where(rising > peaks, rising, peaks)
                falling = slope * load(variables.fall_gate, slot)
                lowest = where(falling < lowest, falling, lowest)
            top = _with_block(top, peaks, start, stop)
        group.highest, group.lowest = top[0], -largest(0.0 - lowest)
        group.leader = _winner(variables, top, variables.slope, variables.rise_gate)


@spliced
def choose_pair(variables: Variables, rows: KernelRows, groups: NDArray[Any]) -> tuple[int, int]:
    """The variable that gains the most by falling as its group's leader rises, with that leader."""
    top = _NO_TOP
    for number in range(len(groups)):
        group = groups[number]
        if group.highest > group.lowest:
            leader, highest = point_of(rows, group.leader), group.highest
            row, own, stop = fetch_row(rows, leader), rows.diagonal[leader], group.start
            while (start := stop) < group.stop:
                stop, shift = _block_at(rows, start, group.stop)
                peaks = spread(-np.inf)
                for slot in range(start, stop, WIDTH):
                    shared = load(rows.cache, row + shift + slot)
                    curvature = (load(rows.diagonal, shift + slot) + own) - (shared + shared)
                    curvature = where(curvature > 0.0, curvature, LEAST_CURVATURE)
                    gap = highest - load(variables.slope, slot) * load(variables.fall_gate, slot)
                    gain = where(gap > 0.0, gap * gap, SHUT) / curvature
                    store(variables.gain, slot, gain)
                    peaks = where(gain > peaks, gain, peaks)
                top = _with_block(top, peaks, start, stop)
    j = _winner(variables, top, variables.gain, variables.fall_gate)
    return groups[0 if j < groups[0].stop else 1].leader, j
