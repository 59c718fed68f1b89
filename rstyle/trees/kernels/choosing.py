"""Finds and ranks a node's candidate splits, one predictor at a time."""

import math

from rstyle.runtime.jit import subroutine
from rstyle.trees.kernels.anova import cut_by_squares, group_by_squares
from rstyle.trees.kernels.classes import cut_by_impurity, group_by_impurity
from rstyle.trees.kernels.records import (
    NOWHERE,
    Floats,
    Record,
    Records,
    Rows,
    Sapling,
    Sides,
    Training,
    Workspace,
)
from rstyle.trees.kernels.screens import rounding_slack, screen_gini, screen_squares
from rstyle.trees.kernels.surrogates import imitate_by_cut, imitate_by_levels

NEGLIGIBLE = 1e-10  # R discards an improve that is not above this share of the largest so far.


@subroutine
def _clear(split: Record, predictor: Record, levels: Records, directions: Sides) -> None:
    split.count, split.lower, split.offset = 0, NOWHERE, predictor.offset
    split.improve = split.adjusted = split.cut = 0.0
    for code in range(predictor.levels):
        level = levels[code]
        level.rows = level.left_rows = level.right_rows = 0
        level.weight = level.total = level.left_weight = level.right_weight = 0.0
        level.moved = False
        directions[predictor.offset + code] = NOWHERE


@subroutine
def _count_present(rows: Rows, values: Floats, predictor: Record) -> int:
    count = len(rows)
    while predictor.has_missing and count > 0 and math.isnan(values[rows[count - 1]]):
        count -= 1
    return count


@subroutine
def search_predictor(data: Training, work: Workspace, node: Record, screening: bool) -> None:
    """Screen the predictor in hand, or else find its exact split if it passed the screen."""
    settings, state = work.settings[0], work.state[0]
    frame, predictor = work.stack[state.depth], data.predictors[state.item]
    split, window = work.candidates[state.item], work.windows[state.item]
    floor = work.leaders[settings.primaries - 1]
    if not screening and (window.last == 0 or window.high < floor):
        return
    if screening and state.flips == 0:
        _clear(split, predictor, work.levels, work.directions)

    values, weights, y, codes = data.x[state.item], data.weights, data.y, data.codes
    priors, tallies, minbucket = data.priors, work.tallies, settings.minbucket
    rows = work.orderings[predictor.ordering, frame.start : frame.stop]
    if settings.has_zero_weights:
        count = 0
        for row in rows:
            work.spare[count] = row
            count += weights[row] > 0
        rows = work.spare[:count]

    if predictor.levels > 0:
        levels, order = work.levels[: predictor.levels], work.level_order
        sides = work.directions[predictor.offset :]
        window.last = 0
        if settings.classes > 0:
            group_by_impurity(
                split,
                sides,
                rows,
                values,
                codes,
                weights,
                priors,
                tallies,
                levels,
                order,
                settings,
                state,
            )
        else:
            group_by_squares(split, sides, rows, values, y, weights, levels, order, minbucket)
            split.improve /= node.risk
        sure = split.improve if state.flips == 0 else 0.0
    else:
        count = split.count = _count_present(rows, values, predictor)
        slack = rounding_slack(node, settings)
        sure = 0.0
        if screening:
            window.first = minbucket
            window.last = count - minbucket if count >= 2 * minbucket else 0
            window.low, window.high = 0.0, math.inf
            if window.last == 0 or slack == math.inf or settings.information:
                return
            if settings.classes > 0:
                screen_gini(
                    window,
                    rows,
                    count,
                    values,
                    codes,
                    weights,
                    priors,
                    tallies,
                    settings,
                    floor,
                    slack,
                )
            else:
                screen_squares(
                    window, rows, count, values, y, weights, node, settings.weighted, floor, slack
                )
            sure = window.low
        else:
            if settings.classes > 0:
                cut_by_impurity(
                    split,
                    window,
                    rows[:count],
                    values,
                    codes,
                    weights,
                    priors,
                    tallies,
                    settings,
                    floor,
                    slack,
                )
            else:
                cut_by_squares(split, window, rows[:count], values, y, weights)
                split.improve /= node.risk
            sure = split.improve if window.high == math.inf else 0.0

    # The floor stays at 0 if an outranked predictor still matters: with unequal costs its improve
    # may be the largest, and with one competitor it may trigger the quirk in `keep_best`.
    for rank in range(
        settings.primaries if settings.equal_costs and settings.primaries != 2 else 0
    ):
        if sure > work.leaders[rank]:
            work.leaders[rank], sure = sure, work.leaders[rank]


@subroutine
def search_surrogate(data: Training, work: Workspace, primary: int) -> None:
    """Find the best surrogate on the predictor in hand."""
    settings, state = work.settings[0], work.state[0]
    frame, predictor = work.stack[state.depth], data.predictors[state.item]
    split, values = work.candidates[state.item], data.x[state.item]
    rows = work.orderings[predictor.ordering, frame.start : frame.stop]
    _clear(split, predictor, work.levels, work.directions)
    if state.item == primary:
        return
    if predictor.levels > 0:
        directions, levels = work.directions[predictor.offset :], work.levels[: predictor.levels]
        imitate_by_levels(
            split, directions, rows, values, work.sides, data.weights, levels, state, settings
        )
    else:
        present = rows[: _count_present(rows, values, predictor)]
        imitate_by_cut(split, present, values, work.sides, data.weights, state, settings)


@subroutine
def charge_costs(candidates: Records, predictors: Records, state: Record) -> None:
    """Discard each negligible improve, and divide the others by their predictor's cost."""
    for variable in range(len(candidates)):
        split = candidates[variable]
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
