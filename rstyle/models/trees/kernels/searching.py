"""Takes one predictor through a phase of the search at the node in hand."""

import math

from rstyle.kernels.records import NOWHERE, Floats, Integers, Record, Records, Rows, Sides
from rstyle.models.trees.kernels.anova import cut_by_squares, group_by_squares
from rstyle.models.trees.kernels.classes import (
    cut_by_impurity,
    group_by_impurity,
    tally_levels,
    weigh_levels,
)
from rstyle.models.trees.kernels.records import (
    DECIDE,
    IMITATE,
    SCREEN,
    Sapling,
    Scan,
    Training,
    Workspace,
)
from rstyle.models.trees.kernels.routing import count_below
from rstyle.models.trees.kernels.screening import screen
from rstyle.models.trees.kernels.surrogates import imitate_by_cut, imitate_by_levels
from rstyle.runtime.jit import spliced, subroutine


@spliced
def search_predictor(
    data: Training, work: Workspace, tree: Sapling, levels: Records | None, frame: Record
) -> None:
    """SCREEN, DECIDE or IMITATE with the predictor whose turn it is."""
    settings, state, node = work.settings, work.state, tree.nodes[frame.node]
    phase, variable = state.phase, work.turns[state.cursor]
    split, window = work.candidates[variable], work.windows[variable]
    if phase == DECIDE and (window.last == 0 or window.high < state.floor):
        return
    predictor, values = data.predictors[variable], data.x[variable]
    if phase != DECIDE and state.flips == 0:
        split.count, split.lower, split.offset = 0, NOWHERE, predictor.offset
        split.improve = split.adjusted = split.cut = 0.0
        window.last, window.low, window.high = 0, 0.0, math.inf
    if phase == IMITATE and variable == tree.splits[node.first_split].variable:
        return

    rows = work.orderings[predictor.ordering, frame.start : frame.stop]
    if settings.has_zero_weights and phase != IMITATE:
        rows = work.spare[: _copy_weighty(rows, data.weights, work.spare)]
    if phase == SCREEN or settings.has_zero_weights:
        is_gappy = predictor.has_missing and predictor.levels == 0
        window.present = count_below(values, rows, math.inf) if is_gappy else len(rows)
    count = window.present
    scan = Scan(
        settings, state, work.sweep, node, split, window, rows[:count], rows[count:],
        values, data.y, data.codes, data.weights, data.priors, work.tallies,
    )  # fmt: skip
    if levels is not None and predictor.levels > 0:
        sure = _search_factor(scan, work, levels[: predictor.levels + 1])
    else:
        sure = _search_number(scan, work, data.k_log_k)
    _raise_floor(sure, work.leaders, state)


@spliced
def _search_number(scan: Scan, work: Workspace, k_log_k: Floats) -> float:
    """Returns a score that the predictor reaches and that the floor has not counted yet, or 0."""
    settings, split, window = scan.settings, scan.split, scan.window
    if scan.state.phase == IMITATE:
        return imitate_by_cut(scan, work.sides)
    if scan.state.phase == SCREEN:
        split.count = len(scan.rows)
        if split.count >= 2 * settings.minbucket:
            window.first, window.last = settings.minbucket, split.count - settings.minbucket
            if scan.state.slack < math.inf and settings.has_screen:
                screen(scan, k_log_k, work.counts, work.scores)
        return float(window.low)
    if settings.classes == 0:
        cut_by_squares(scan)
    else:
        cut_by_impurity(scan)
    return float(split.improve) if window.high == math.inf else 0.0


@spliced
def _search_factor(scan: Scan, work: Workspace, levels: Records) -> float:
    """Like `_search_number`. SCREEN finds a factor's exact split, if it may reach the floor."""
    is_new = scan.state.flips == 0
    if is_new:
        _clear_levels(levels, work.directions[scan.split.offset :])
    if scan.state.phase == IMITATE:
        imitate_by_levels(scan, work.sides, levels, work.directions)
        return 0.0
    if scan.settings.classes == 0:
        group_by_squares(scan, levels, work.level_order, work.directions)
    else:
        if is_new:
            if tally_levels(scan, len(levels) - 1) < scan.state.floor:
                return 0.0
            weigh_levels(scan, levels, work.level_order)
        group_by_impurity(scan, levels, work.level_order, work.directions)
    return float(scan.split.improve) if scan.state.flips == 0 else 0.0


@subroutine
def _clear_levels(levels: Records, directions: Sides) -> None:
    for code in range(len(levels)):
        level = levels[code]
        level.rows, level.weight, level.total = 0, 0.0, 0.0
        for side in range(3):
            level.sent_rows[side], level.sent_weight[side] = 0, 0.0
        level.moved = False
    for code in range(len(levels) - 1):
        directions[code] = NOWHERE


@subroutine
def _raise_floor(sure: float, leaders: Floats, state: Record) -> None:
    """Count a score that one more predictor is sure to reach."""
    for rank in range(state.places):
        if sure > leaders[rank]:
            leaders[rank], sure = sure, leaders[rank]
        state.floor = leaders[rank]


@subroutine
def reset_floor(places: int, leaders: Floats, state: Record) -> None:
    """Start a search for the best `places` predictors. With 0 the floor stays at 0.

    So it does with 2, where an outranked predictor may set off the quirk in `keep_best`.
    """
    state.floor, state.places = 0.0, 0 if places == 2 else places
    for rank in range(places):
        leaders[rank] = 0.0


@subroutine
def promote(winner: int, turns: Integers) -> None:
    """Visit this predictor first: a high floor early lets the others skip more.

    The order changes no result, since candidates are ranked by their place in the formula.
    """
    carried = winner
    for turn in range(len(turns)):
        turns[turn], carried = carried, turns[turn]
        if carried == winner:
            break


@subroutine
def _copy_weighty(rows: Rows, weights: Floats, target: Rows) -> int:
    """Copy the rows whose weight is not 0, which alone count in a split, and say how many."""
    count = 0
    for row in rows:
        target[count] = row
        count += int(weights[row] > 0)
    return count
