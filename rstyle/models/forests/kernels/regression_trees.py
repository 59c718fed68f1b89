"""Grows regression trees."""

import numpy as np

from rstyle.kernels.records import Floats, Integers, Rows
from rstyle.models.forests.kernels.draws import POSITION, ROUNDING, contest, survey, take, uniform
from rstyle.models.forests.kernels.growing import add_children, close_tree, plant
from rstyle.models.forests.kernels.records import (
    FINISHED,
    UNFINISHED,
    Batch,
    Columns,
    Layout,
    Rules,
    Sampling,
    Search,
)
from rstyle.models.forests.kernels.regression_cuts import gather_ranks, score_as_r, score_quickly
from rstyle.models.forests.kernels.sampling import draw_sample
from rstyle.runtime.jit import kernel, spliced


@kernel
def grow_regression_trees(
    columns: Columns,
    response: Floats,
    sampling: Sampling,
    rules: Rules,
    layout: Layout,
    search: Search,
    drawn: Floats,
    batch: Batch,
    twister: Integers,
    budget: int,
) -> int:
    """Go on with the batch for about `budget` visits to rows, and say how it stands.

    `drawn` is room for the responses of the layout's rows.
    """
    progress, picks = batch.progress[0], sampling.picks
    while progress.tree < len(batch.inbag):
        nodes = batch.nodes[batch.starts[progress.tree] :]
        values = batch.values[batch.starts[progress.tree] :]
        if progress.nodes == 0:
            draw_sample(sampling, batch.inbag[progress.tree], twister)
            plant(nodes, layout, progress, len(picks))
            mean = 0.0
            for at in range(len(picks)):
                layout.rows[at], drawn[at] = picks[at], response[picks[at]]
                mean = (at * mean + drawn[at]) / (at + 1)
            values[0] = mean
            budget -= len(response)
        while progress.node < progress.nodes < rules.most_nodes:
            if budget <= 0:
                return UNFINISHED
            start, end = layout.spans[progress.node, 0], layout.spans[progress.node, 1]
            if progress.node == 0 or end - start > rules.nodesize:
                rows, y = layout.rows[start:end], drawn[start:end]
                total = len(rows) * values[progress.node]
                budget -= len(rows) * rules.mtry
                winner, cut, gain, last = _choose(
                    columns, rules.mtry, layout.variables, search, rows, y, total, twister
                )
                if winner >= 0:
                    lefts = _divide(columns, winner, cut, rows, y, layout.spare, search)
                    if lefts == 0:
                        # A fault of R's, which only a cut that gains nothing can meet. Later draws
                        # depend on it: the last row is dropped, and an unrelated one goes left.
                        score_as_r(columns, last, rows, y, total, search)
                        for at in range(len(rows) - 1, 0, -1):
                            rows[at], y[at] = rows[at - 1], y[at - 1]
                        rows[0] = picks[start + search.order[0]]
                        y[0] = response[rows[0]]
                    lefts = min(max(lefts, 1), len(rows) - 1)
                    values[progress.nodes], values[progress.nodes + 1] = _means(y, lefts)
                    if columns.levels[winner]:
                        cut = _levels_below(columns, winner, cut)
                    add_children(nodes, layout, progress, winner, cut, lefts)
                    layout.gains[winner] += gain
            progress.node += 1
        close_tree(batch, layout, rules.shuffles, twister)
    return FINISHED


@spliced
def _choose(
    columns: Columns,
    mtry: int,
    variables: Rows,
    search: Search,
    rows: Rows,
    y: Floats,
    total: float,
    twister: Integers,
) -> tuple[int, float, float, int]:
    """Try `mtry` variables. Returns the best (or -1), its cut and gain, and the last one tried."""
    largest = 0.0
    for at in range(len(y)):
        largest = max(largest, abs(y[at]))
    # How far a quick score may be from R's. A closer call than that is made with R's own sums.
    margin = ROUNDING * (len(y) * largest) ** 2

    for variable in range(len(variables)):
        variables[variable] = variable
    best, is_best_exact, rivals, winner, winning, best_cut = 0.0, True, 1, -1, 0, 0.0
    variable, cut = 0, 0.0  # As in R, a variable on which no cut leads keeps the last one's.
    for tried in range(mtry):
        variable = take(variables, len(variables) - tried, twister)
        first = columns.starts[variable]
        gather_ranks(columns, variable, rows, y, search)
        count, is_exact = score_quickly(columns.starts[variable + 1] - first, y, total, search)
        if count == 0:
            continue
        leader, leads, is_close = survey(search.scores, count, 0.0, 0.0 if is_exact else margin)
        is_near_best = leader >= 0 and abs(search.scores[leader] - best) <= margin
        if not is_exact and (is_close or is_near_best):
            score_as_r(columns, variable, rows, y, total, search)
            is_exact = True
        if is_close:
            leader = contest(search.scores, count, 0.0, twister, np.bool_(False))
        else:
            twister[POSITION] += leads
        gain = 0.0
        if leader >= 0:
            lower, upper = search.steps[leader], search.steps[leader + 1]
            gain = search.scores[leader]
            cut = (columns.values[first + lower] + columns.values[first + upper]) / 2
        if not is_best_exact and abs(gain - best) <= margin:
            score_as_r(columns, winner, rows, y, total, search)
            best, is_best_exact = search.scores[winning], True

        takes_lead = gain > best
        if takes_lead:
            rivals = 2
            twister[POSITION] += 1
        elif gain == best:
            rivals += 1
            takes_lead = uniform(twister) < 1 / rivals
        if takes_lead:
            best, is_best_exact = gain, is_exact or leader < 0
            winner, winning, best_cut = variable, leader, cut
    return winner, best_cut, best, variable


@spliced
def _divide(
    columns: Columns, variable: int, cut: float, rows: Rows, y: Floats, spare: Rows, search: Search
) -> int:
    """Move to the front the rows that go left, keeping each side's order, and count them."""
    ranks, values = columns.ranks[variable], columns.values[columns.starts[variable] :]
    values = values[columns.levels[variable] :]  # A factor goes by the means of its levels.
    lefts = 0
    for at in range(len(rows)):
        row, value = rows[at], y[at]
        rows[np.uintp(lefts)] = spare[np.uintp(at - lefts)] = row
        y[np.uintp(lefts)] = search.keys[np.uintp(at - lefts)] = value
        lefts += values[ranks[row]] <= cut
    for at in range(len(rows) - lefts):
        rows[np.uintp(lefts + at)], y[np.uintp(lefts + at)] = spare[at], search.keys[at]
    return lefts


@spliced
def _means(y: Floats, lefts: int) -> tuple[float, float]:
    """R's running means of both sides, in one loop so that their divisions overlap."""
    left = right = 0.0
    for at in range(max(lefts, len(y) - lefts)):
        if at < lefts:
            left = (at * left + y[at]) / (at + 1)
        if lefts + at < len(y):
            right = (at * right + y[np.uintp(lefts + at)]) / (at + 1)
    return left, right


@spliced
def _levels_below(columns: Columns, variable: int, cut: float) -> float:
    """The levels of a factor whose means are below `cut`, as bits."""
    levels, bits = columns.levels[variable], 0
    for level in range(levels):
        bits |= (columns.values[columns.starts[variable] + levels + level] < cut) << level
    return float(bits)
