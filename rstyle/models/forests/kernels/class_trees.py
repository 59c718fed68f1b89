"""Grows class trees."""

import numpy as np
from numpy.typing import NDArray

from rstyle.kernels.records import Integers, Record, Records, Rows
from rstyle.models.forests.kernels.class_cuts import LEAST_WEIGHT, sweep_cuts, table_cuts
from rstyle.models.forests.kernels.descent import descend, list_out_of_bag
from rstyle.models.forests.kernels.draws import POSITION, contest, survey, take
from rstyle.models.forests.kernels.growing import add_children, close_tree, plant
from rstyle.models.forests.kernels.level_sets import best_level_set
from rstyle.models.forests.kernels.records import (
    FINISHED,
    NO_SPLIT,
    ONE_CLASS,
    UNFINISHED,
    Ballots,
    Batch,
    Classes,
    Columns,
    Layout,
    Rules,
    Sampling,
    Search,
)
from rstyle.models.forests.kernels.sampling import draw_sample
from rstyle.models.forests.kernels.voting import add_votes, hold_elections
from rstyle.runtime.jit import inlined, kernel, spliced

CELLS_PER_ROW = 4  # A table by rank and class is quicker than a sort while it is no larger.
MOST_SAMPLES_OF_ONE_CLASS = 31
MOST_SAMPLES_WITHOUT_SPLIT = 100_000  # R tries for ever.
_ROUNDING = 4e-15


@kernel
def grow_class_trees(
    columns: Columns,
    classes: Classes,
    sampling: Sampling,
    rules: Rules,
    layout: Layout,
    search: Search,
    ballots: Ballots,
    batch: Batch,
    twister: Integers,
    budget: int,
) -> int:
    """Go on with the batch for about `budget` visits to rows, and say how it stands."""
    progress = batch.progress[0]
    while progress.tree < len(batch.inbag):
        if budget <= 0:
            return UNFINISHED
        inbag, start = batch.inbag[progress.tree], batch.starts[progress.tree]
        nodes, values = batch.nodes[start:], batch.values[start:]
        if progress.nodes == 0:
            size = _sample(sampling, classes, inbag, layout.rows, twister)
            if size == 0:
                return ONE_CLASS
            plant(nodes, layout, progress, size)
            budget -= len(inbag)
        while progress.node < progress.nodes < rules.most_nodes and budget > 0:
            rows = layout.rows[layout.spans[progress.node, 0] : layout.spans[progress.node, 1]]
            is_root = progress.node == 0
            if (is_root or len(rows) > rules.nodesize) and _weigh(rows, classes, is_root):
                _split(columns, classes, rules, layout, search, rows, nodes, progress, twister)
                budget -= len(rows) * rules.mtry
            progress.node += 1
        if budget <= 0:
            return UNFINISHED

        for node in range(progress.nodes):
            values[node] = -1
            if not nodes[node].left:
                _weigh(
                    layout.rows[layout.spans[node, 0] : layout.spans[node, 1]], classes, node == 0
                )
                totals = classes.totals
                values[node] = contest(totals, len(totals), 0.0, twister, np.bool_(True))
        if progress.nodes == 1:
            progress.nodes, progress.failures = 0, progress.failures + 1
            if progress.failures == MOST_SAMPLES_WITHOUT_SPLIT:
                return NO_SPLIT
            continue
        progress.failures = 0

        tested, voters, leaves = len(ballots.x) - len(inbag), search.order, search.ranks
        count = list_out_of_bag(inbag, tested, voters)
        descend(nodes, columns.levels, ballots.x, voters, count, leaves)
        list_out_of_bag(inbag, tested, voters)
        add_votes(ballots, values, leaves, voters, count, classes.left)
        hold_elections(ballots, progress.tree, classes.left, twister)
        close_tree(batch, layout, rules.shuffles, twister)
    return FINISHED


@spliced
def _sample(
    sampling: Sampling, classes: Classes, inbag: NDArray[np.int32], rows: Rows, twister: Integers
) -> int:
    """Draw a sample with several classes, weigh it, and list its rows. Returns their number."""
    for _ in range(MOST_SAMPLES_OF_ONE_CLASS):
        draw_sample(sampling, inbag, twister)
        for row in range(len(inbag)):
            classes.weights[row] = 0
        for k in range(len(classes.totals)):
            classes.totals[k] = 0
        present = 0
        for at in range(len(sampling.picks)):
            row = sampling.picks[at]
            code = classes.codes[row]
            present += classes.totals[code] == 0
            classes.totals[code] += classes.units[code]
            classes.weights[row] += classes.units[code]
        if present > 1 or len(sampling.sizes) > 1:
            size = 0
            for row in range(len(inbag)):
                rows[np.uintp(size)] = row
                size += inbag[row] > 0
            return size
    return 0


@inlined
def _weigh(rows: Rows, classes: Classes, is_root: bool) -> bool:
    """Gather a node's classes and weights, and say whether it is mixed.

    The root keeps the totals that were added up in the order of the draws.
    """
    totals = classes.left if is_root else classes.totals
    for k in range(len(totals)):
        totals[k] = 0
    for at in range(len(rows)):
        code, weight = classes.codes[rows[at]], classes.weights[rows[at]]
        classes.node_codes[at], classes.node_weights[at] = code, weight
        totals[code] += weight
    largest = whole = 0.0
    for k in range(len(totals)):
        largest = max(largest, totals[k])
        whole += totals[k]
    return is_root or largest < whole


@inlined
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
def _split(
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
    margin = 0.0 if is_whole else _ROUNDING * len(rows) * weight * weight / lightest
    most_cells = CELLS_PER_ROW * len(rows) if lightest > 10 * LEAST_WEIGHT else 0

    for variable in range(len(layout.variables)):
        layout.variables[variable] = variable
    best, is_rough, winner, winning, lower, upper = -np.inf, False, -1, 0, 0, 0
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
                winner, winning = variable, bits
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
            lower, upper = np.int64(search.steps[leader]), np.int64(search.steps[leader + 1])
    if winner < 0:
        return

    is_factor, first = columns.levels[winner] > 0, columns.starts[winner]
    if not (is_whole or is_factor):  # The children's sums depend on the order of their rows.
        _sweep(columns, winner, rows, classes, search)
        best = search.scores[winning]
        for at in range(len(rows)):
            layout.spare[at] = rows[search.order[at]]
        for at in range(len(rows)):
            rows[at] = layout.spare[at]
    lefts = _divide(rows, columns.ranks[winner], is_factor, winning, lower, layout.spare)
    cut = (
        (columns.values[first + lower] + columns.values[first + upper]) / 2
        if not is_factor
        else float(winning)
    )
    add_children(nodes, layout, progress, winner, cut, lefts)
    layout.gains[winner] += max(best - squares / weight, 0.0)


@spliced
def _divide(rows: Rows, ranks: Rows, is_factor: bool, bits: int, lower: int, spare: Rows) -> int:
    """Move to the front the rows that go left, keeping each side's order, and count them."""
    lefts = 0
    for at in range(len(rows)):
        row = rows[at]
        rows[np.uintp(lefts)] = spare[np.uintp(at - lefts)] = row
        lefts += (bits >> ranks[row]) & 1 if is_factor else np.int64(ranks[row] <= lower)
    for at in range(len(rows) - lefts):
        rows[np.uintp(lefts + at)] = spare[at]
    return lefts
