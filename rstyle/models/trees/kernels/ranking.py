"""Ranks the predictors' candidate splits, and moves the best to the tree."""

from rstyle.kernels.records import Record, Records, Sides
from rstyle.models.trees.kernels.records import Sapling
from rstyle.runtime.jit import subroutine

NEGLIGIBLE = 1e-10  # R discards an improve that is not above this share of the largest so far.


@subroutine
def charge_costs(candidates: Records, predictors: Records, scale: float, state: Record) -> None:
    """Divide scores by `scale`, discard the negligible, and divide the rest by their cost."""
    for variable in range(len(predictors)):
        split = candidates[variable]
        split.improve /= scale
        if split.improve > state.largest_improve:
            state.largest_improve = split.improve
        worthwhile = split.improve > NEGLIGIBLE * state.largest_improve
        split.improve = split.improve / predictors[variable].cost if worthwhile else 0.0


@subroutine
def keep_best(
    candidates: Records,
    directions: Sides,
    predictors: Records,
    tree: Sapling,
    state: Record,
    most: int,
) -> int:
    """Move the best candidates to the tree, the earlier first on a tie, and count them."""
    # R's list has a quirk when it has room for exactly two: once it is full, a new leader
    # displaces both. With maxsurrogate=2 that changes where rows go.
    start, first, second = 0, 0.0, 0.0
    for variable in range(len(candidates) if most == 2 else 0):
        improve = candidates[variable].improve
        if improve > first and second > 0:
            start, first, second = variable, improve, 0.0
        else:
            first, second = max(first, improve), max(second, min(first, improve))

    for kept in range(most):
        best = start
        for variable in range(start, len(candidates)):
            if candidates[variable].improve > candidates[best].improve:
                best = variable
        if not candidates[best].improve > 0:
            return kept
        tree.splits[state.split_count] = candidates[best]
        candidates[best].improve = 0.0
        split = tree.splits[state.split_count]
        split.variable, split.offset = best, state.direction_count
        for code in range(predictors[best].levels):
            tree.directions[split.offset + code] = directions[predictors[best].offset + code]
        state.split_count += 1
        state.direction_count += predictors[best].levels
    return most
