"""Chooses the split of a class tree's node, with R's draws, and divides its rows."""

import numpy as np

from rstyle.kernels.records import Integers, Record, Records, Rows
from rstyle.models.forests.kernels.class_cuts import LEAST_WEIGHT, sweep_cuts, table_cuts
from rstyle.models.forests.kernels.draws import POSITION, ROUNDING, contest, survey, take
from rstyle.models.forests.kernels.growing import add_children
from rstyle.models.forests.kernels.level_sets import best_level_set
from rstyle.models.forests.kernels.records import (
    Classes,
    Columns,
    Layout,
    Rules,
    Search,
)
from rstyle.runtime.jit import inlined, spliced

CELLS_PER_ROW = 4  # A table by rank and class is quicker than a sort while it is no larger.


@spliced
def _sweep(columns: Columns, variable: int, rows: Rows, classes: Classes, search: Search) -> int:
    return sweep_cuts(
        columns.ranks[variable],
        columns.places[variable],
        rows,
        classes.node_codes,
        classes.node_weights,
        classes.totals,
        classes.left,
        classes.right,
        classes.is_whole,
        search,
    )


@spliced
def split_node(
    columns: Columns,
    classes: Classes,
    rules: Rules,
    layout: Layout,
    search: Search,
    rows: Rows,
    nodes: Records,
    progress: Record,
    twister: Integers,
) -> None:
    """Try `mtry` variables on the current node, and split it by the best, if any will do."""
    weight = squares = 0.0
    lightest, is_whole = np.inf, classes.is_whole
    for k in range(len(classes.totals)):
        weight += classes.totals[k]
        squares += classes.totals[k] * classes.totals[k]
        lightest = min(lightest, classes.units[k])
    # How far a table's score may be from R's. A closer call than that is made with R's own sums.
    margin = 0.0 if is_whole else ROUNDING * len(rows) * weight * weight / lightest
    most_cells = CELLS_PER_ROW * len(rows) if lightest > 10 * LEAST_WEIGHT else 0

    for variable in range(len(layout.variables)):
        layout.variables[variable] = variable
    # The best split so far is the variable `winner`'s set of levels `winning`, or its cut with that
    # number, between the ranks `lower` and `upper`. A rough score may differ from R's by rounding.
    best, is_rough, winner, winning, lower, upper = -np.inf, False, -1, 0, 0, 0
    has_order = False  # Whether `layout.spare` holds the rows in the order of that variable.
    for tried in range(rules.mtry):
        variable = take(layout.variables, len(layout.variables) - tried, twister)
        levels, ranks = columns.levels[variable], columns.ranks[variable]
        distinct = columns.starts[variable + 1] - columns.starts[variable]
        if levels:
            if is_rough:
                _sweep(columns, winner, rows, classes, search)
                best, is_rough = search.scores[winning], False
            bits, best = best_level_set(ranks, levels, rows, classes, search, best, twister)
            if bits:
                winner, winning, lower, upper = variable, bits, 0, 0
            continue
        is_tabled = distinct * len(classes.totals) <= most_cells
        if is_tabled:
            count = table_cuts(ranks, distinct, rows, classes, search)
        else:
            count = _sweep(columns, variable, rows, classes, search)
        doubt = margin if is_tabled or is_rough else 0.0
        leader, leads, is_close = survey(search.scores, count, best, doubt)
        if is_close:
            if is_rough:
                _sweep(columns, winner, rows, classes, search)
                best, is_rough = search.scores[winning], False
            if doubt:
                is_tabled = False
                _sweep(columns, variable, rows, classes, search)
            leader = contest(search.scores, count, best, twister, np.bool_(True))
        else:
            twister[POSITION] += leads
        if leader >= 0:
            best, is_rough = search.scores[leader], is_tabled and not is_whole
            winner, winning = variable, leader
            lower, upper = search.steps[leader], search.steps[leader + 1]
            has_order = not (is_tabled or is_whole)
            if has_order:
                _keep_order(rows, search.order, layout.spare)
    if winner < 0:
        return

    is_factor, first = columns.levels[winner] > 0, columns.starts[winner]
    if not (is_whole or is_factor):  # The children's sums depend on the order of their rows.
        if not has_order:
            _sweep(columns, winner, rows, classes, search)
            best = search.scores[winning]
            _keep_order(rows, search.order, layout.spare)
        for at in range(len(rows)):
            rows[at] = layout.spare[at]
    lefts = _divide(rows, columns.ranks[winner], is_factor, winning, lower, layout.spare)
    middle = (columns.values[first + lower] + columns.values[first + upper]) / 2
    add_children(nodes, layout, progress, winner, float(winning) if is_factor else middle, lefts)
    layout.gains[winner] += max(best - squares / weight, 0.0)


@inlined
def _keep_order(rows: Rows, order: Rows, ordered: Rows) -> None:
    for at in range(len(rows)):
        ordered[at] = rows[order[at]]


@spliced
def _divide(rows: Rows, ranks: Rows, is_factor: bool, bits: int, lower: int, spare: Rows) -> int:
    """Move to the front the rows that go left, keeping each side's order, and count them."""
    lefts = 0
    for at in range(len(rows)):
        row = rows[at]
        rows[np.uintp(lefts)] = spare[np.uintp(at - lefts)] = row
        lefts += (bits >> ranks[row]) & 1 if is_factor else int(ranks[row] <= lower)
    for at in range(len(rows) - lefts):
        rows[np.uintp(lefts + at)] = spare[at]
    return lefts
