"""The steps at a node: describe it, search its predictors, choose one, and divide its rows.

`orderings` has a row for each predictor, and a last one for the node itself. A number's rows ascend
in it, and the others are in row order. Within `start:stop` each holds the node's rows.
"""

import math

import numpy as np

from rstyle.kernels.records import LEFT, Floats, Rows, Sides
from rstyle.models.deviance_trees.kernels.factors import divide_levels
from rstyle.models.deviance_trees.kernels.numbers import cut_classes, cut_responses, shell_sort
from rstyle.models.deviance_trees.kernels.records import LEFT_TALLY, NODE_TALLY, Data, Scratch
from rstyle.models.deviance_trees.kernels.scores import tally_rows
from rstyle.runtime.jit import kernel

# Times the rows, their weight and the largest square of a response, this bounds how far the order
# of summing can move two scores apart.
_ROUNDING = 4e-15


@kernel
def describe(data: Data, work: Scratch, rows: Rows, tally: Floats) -> float:
    """Tally a node for each predictor and into `tally`, note its facts, and return its deviance."""
    node, settings, deviance = work.node, data.settings, 0.0
    node.squares = tally_rows(data, rows, tally)
    for variable in range(len(work.tallies)):
        for column in range(len(tally)):
            work.tallies[variable, NODE_TALLY, column] = tally[column]
    # A row that joins the left side cannot lower its deviance, so a score falls by no more than
    # the row's share of the right side's.
    if settings.classes == 0:
        mean, low, high = tally[0] / tally[-1], math.inf, -math.inf
        for row in rows:
            deviance += data.weights[row] * (data.y[row] - mean) * (data.y[row] - mean)
            low, high = min(low, data.y[row]), max(high, data.y[row])
        node.slack = _ROUNDING * len(rows) * tally[-1] * max(low * low, high * high)
        node.reach = (high - low) * (high - low) + 2 * node.slack
    else:
        logarithms = work.tallies[0, LEFT_TALLY]
        for code in range(settings.classes):
            logarithms[code] = math.log(tally[code] / tally[-1]) if tally[code] > 0 else 0.0
        for row in rows:
            deviance -= data.weights[row] * logarithms[int(data.y[row])]
        deviance *= 2
        node.slack, node.reach = 0.0, 2 * (math.log(len(rows)) + 1)
    if settings.weighted or settings.gini:
        node.reach = math.inf
    return deviance


@kernel
def search(
    data: Data,
    work: Scratch,
    orderings: Rows,
    start: int,
    stop: int,
    target: float,
    first: int,
    last: int,
) -> None:
    """Find the candidate of each predictor from `first` up to `last`, if one is below `target`."""
    for variable in range(first, last):
        best, tallies = work.candidates[variable], work.tallies[variable]
        best.score = best.runner_up = math.inf
        values, rows = data.x[variable], orderings[variable, start:stop]
        if data.levels[variable] > 0:
            divide_levels(data, work, variable, rows, work.node.squares)
        elif data.settings.classes > 0:
            cut_classes(data, values, rows, tallies, work.node, target, best)
        else:
            cut_responses(data, values, rows, tallies[NODE_TALLY], work.node, target, best)


@kernel
def choose(data: Data, work: Scratch, members: Rows, spare: Rows, target: float) -> int:
    """The predictor with the lowest score below `target`, the first on a tie, or else -1.

    In regression `search` did not add the responses in R's order. If its rounding could have
    changed the choice, the predictors that may win are sorted as R sorts them, and scored again.
    Classes need none of this, as their tallies are the same in any order.
    """
    candidates, near = work.candidates, target
    for each in candidates:
        near = min(near, each.score)
    near += work.node.slack
    contenders = int(target <= near)
    for each in candidates:
        contenders += (each.score <= near) + (each.runner_up <= near)
    is_close, chosen = contenders > 1 and data.settings.classes == 0, -1
    for variable in range(len(candidates)):
        best = candidates[variable]
        if is_close and data.levels[variable] == 0 and best.score <= near:
            rows, tally = spare[: len(members)], work.tallies[variable, LEFT_TALLY]
            for at in range(len(rows)):
                rows[at] = members[at]
            shell_sort(data.x[variable], rows)
            best.score, work.node.squares = math.inf, tally_rows(data, rows, tally)
            cut_responses(data, data.x[variable], rows, tally, work.node, target, best)
        if best.score < target:
            chosen, target = variable, best.score
    return chosen


@kernel
def route(data: Data, work: Scratch, variable: int, members: Rows, goes_left: Sides) -> int:
    """Mark the rows that a predictor's candidate sends left, and count them."""
    values, cut, count = data.x[variable], work.candidates[variable].cut, 0
    for row in members:
        if data.levels[variable] > 0:
            goes_left[row] = work.directions[variable, int(values[row])] == LEFT
        else:
            goes_left[row] = values[row] < cut
        count += int(goes_left[row])
    return count


@kernel
def divide(orderings: Rows, start: int, stop: int, goes_left: Sides, spare: Rows) -> None:
    """Within each ordering, move the marked rows to the front, and keep each side's order."""
    for ordering in range(len(orderings)):
        rows = orderings[ordering, start:stop]
        left = right = np.uintp(0)
        for row in rows:
            rows[left] = spare[right] = row
            left += np.uintp(goes_left[row])
            right += np.uintp(1 - goes_left[row])
        for at in range(right):
            rows[left + np.uintp(at)] = spare[at]
