"""Classification: a node's class, and the best split on one predictor, in R's order of operations.

A row's *mass* is its weight times its class's entry in `Training.priors`. All rows start on the
other side, and cross to the moved side one at a time, or one level at a time.
"""

import math

from rstyle.kernels.records import (
    LEFT,
    RIGHT,
    Codes,
    Floats,
    Integers,
    Record,
    Records,
    Rows,
    Sides,
)
from rstyle.models.trees.kernels.levels import level_of, sort_levels
from rstyle.models.trees.kernels.records import (
    LEVEL_TALLIES,
    MOVED_TALLY,
    NODE_TALLY,
    OTHER_TALLY,
    Scan,
    weight_of,
)
from rstyle.runtime.jit import inlined, subroutine

_FLIPS_PER_STEP = 1 << 22  # Divided by the number of classes.
_MOST_FLIPPED = 40  # Far more levels than anyone could wait for the subsets of.


@subroutine
def evaluate_class(
    node: Record, rows: Rows, codes: Codes, weights: Floats, costs: Floats, tallies: Floats
) -> None:
    """Set the node's weights, value and risk, and leave its class weights in `tallies`."""
    classes = len(costs)
    for code in range(classes):
        tallies[NODE_TALLY, code] = 0.0
    weight = adjusted = 0.0
    for row in rows:
        truth, own = codes[row], weight_of(weights, row)
        tallies[NODE_TALLY, truth] += own
        weight += own
        adjusted += own * costs[truth, classes]
    node.weight, node.adjusted_weight = weight, adjusted
    for predicted in range(classes):
        risk = 0.0
        for code in range(classes):
            risk += tallies[NODE_TALLY, code] * costs[code, predicted] * costs[code, classes]
        if predicted == 0 or risk < node.risk:
            node.value, node.risk = predicted, risk


@inlined
def _impurity(
    tallies: Floats, priors: Floats, moved_mass: float, other_mass: float, information: bool
) -> float:
    """The impurity of the two sides. With nothing moved, that is the parent's."""
    total = 0.0
    for code in range(len(priors)):
        moved = priors[code] * tallies[MOVED_TALLY, code]
        other = priors[code] * tallies[OTHER_TALLY, code]
        if moved != 0:
            share = moved / moved_mass
            total += moved_mass * (share * (-math.log(share) if information else 1 - share))
        if other != 0:
            share = other / other_mass
            total += other_mass * (share * (-math.log(share) if information else 1 - share))
    return total


@inlined
def _moved_side(tallies: Floats, priors: Floats, moved_mass: float, other_mass: float) -> int:
    """The side with the lower mean class code goes left."""
    moved = other = 0.0
    for code in range(len(priors)):
        moved += priors[code] * tallies[MOVED_TALLY, code] / moved_mass * code
        other += priors[code] * tallies[OTHER_TALLY, code] / other_mass * code
    return LEFT if moved < other else RIGHT


@subroutine
def cut_by_impurity(scan: Scan) -> None:
    """Find the best cut within the window, if it reaches the floor."""
    settings, split, window, tallies = scan.settings, scan.split, scan.window, scan.tallies
    rows, values, codes, weights = scan.rows, scan.values, scan.codes, scan.weights
    priors, floor, slack = scan.priors, scan.state.floor, scan.state.slack
    for code in range(len(priors)):
        tallies[MOVED_TALLY, code] = tallies[OTHER_TALLY, code] = 0.0
    moved_mass = other_mass = 0.0
    for row in rows:
        truth, weight = codes[row], weight_of(weights, row)
        tallies[OTHER_TALLY, truth] += weight
        other_mass += priors[truth] * weight
    information = settings.information
    parent = best = _impurity(tallies, priors, moved_mass, other_mass, information)

    # A moving row cannot lower the impurity of the side it joins, and lowers that of the side it
    # leaves by at most this. So after a cut that is far short, the next few need no logarithms.
    slope = settings.heaviest * (2 + math.log(1 + other_mass / settings.heaviest))
    next_cut = window.first
    for position in range(window.last):
        row = rows[position]
        truth, weight = codes[row], weight_of(weights, row)
        moved_mass += priors[truth] * weight
        other_mass -= priors[truth] * weight
        tallies[MOVED_TALLY, truth] += weight
        tallies[OTHER_TALLY, truth] -= weight
        if position + 1 >= next_cut and values[row] != values[rows[position + 1]]:
            impurity = _impurity(tallies, priors, moved_mass, other_mass, information)
            if impurity < best:
                best = impurity
                split.cut = (values[row] + values[rows[position + 1]]) / 2
                split.lower = _moved_side(tallies, priors, moved_mass, other_mass)
            shortfall = impurity - min(best, parent - floor) - 2 * slack
            if shortfall > slope:
                next_cut = position + 1 + int(shortfall / slope)
    split.improve = parent - best


@subroutine
def tally_levels(scan: Scan, levels: int) -> float:
    """Sum the class weights of each level, and of all in the spare one's place.

    Returns a bound on the improve: no two groups of levels are purer than each level by itself.
    """
    values, codes, weights, priors = scan.values, scan.codes, scan.weights, scan.priors
    by_level, information = scan.tallies[LEVEL_TALLIES:], scan.settings.information
    for level in range(levels + 1):
        for code in range(len(priors)):
            by_level[level, code] = 0.0
    for row in scan.rows:
        by_level[level_of(values[row], float(levels)), codes[row]] += weight_of(weights, row)
    for code in range(len(priors)):
        by_level[levels, code] = 0.0
    bound = mass = 0.0
    for level in range(levels + 1):
        mass = purity = 0.0
        for code in range(len(priors)):
            mass += priors[code] * by_level[level, code]
        for code in range(len(priors)):
            own = priors[code] * by_level[level, code]
            if own > 0:
                purity += own * (math.log(own / mass) if information else own / mass)
            if level < levels:
                by_level[levels, code] += by_level[level, code]
        bound += purity if level < levels else -purity
    # R's running weights drift with each flip of a level, which the slack does not count.
    return float(bound + 2 * scan.state.slack + 1e-15 * mass * 2.0 ** min(levels, _MOST_FLIPPED))


@subroutine
def weigh_levels(scan: Scan, levels: Records, order: Integers) -> None:
    """Start the search through the tallied levels, with none of them moved."""
    search, tallies, priors = scan.state, scan.tallies, scan.priors
    rows, values, codes, weights = scan.rows, scan.values, scan.codes, scan.weights
    mass, missing = 0.0, float(len(levels) - 1)
    for code in range(len(priors)):
        tallies[MOVED_TALLY, code] = tallies[OTHER_TALLY, code] = 0.0
    for row in rows:
        level, weight = levels[level_of(values[row], missing)], weight_of(weights, row)
        level.rows += 1
        level.weight += priors[codes[row]] * weight
        weight *= values[row] < missing
        mass += priors[codes[row]] * weight
        tallies[OTHER_TALLY, codes[row]] += weight
    for code in range(len(levels)):
        levels[code].total = tallies[LEVEL_TALLIES + code, 0]
    scan.split.count = len(rows) - levels[-1].rows
    search.present = sort_levels(levels, order, len(priors) == 2)
    search.moved_rows = search.best_flips = 0
    search.moved_mass, search.other_mass = 0.0, mass
    search.parent_impurity = _impurity(tallies, priors, 0.0, mass, scan.settings.information)
    search.best_impurity = search.parent_impurity


@subroutine
def group_by_impurity(scan: Scan, levels: Records, order: Integers, directions: Sides) -> None:
    """Find the best two groups of the tallied levels. Call again while the state has `flips`.

    With two classes the levels cross once each, in order of their share of the first class.
    With more, they flip back and forth through every subset, in Gray-code order.
    """
    settings, search, split = scan.settings, scan.state, scan.split
    tallies, priors, classes = scan.tallies, scan.priors, len(scan.priors)
    # The factor's last level never moves, which halves the search.
    movable = search.present - (levels[-2].rows > 0)
    all_flips = search.present - 1 if classes == 2 else (1 << movable) - 1
    pause = min(all_flips, search.flips + 1 + _FLIPS_PER_STEP // classes)
    for flips in range(search.flips + 1, pause + 1):
        rank = flips - 1 if classes == 2 else 0
        while classes != 2 and not flips >> rank & 1:
            rank += 1
        level = levels[order[rank]]
        level.moved = not level.moved
        sign = 1 if level.moved else -1
        search.moved_rows += sign * level.rows
        moved = search.moved_mass = search.moved_mass + sign * level.weight
        other = search.other_mass = search.other_mass - sign * level.weight
        for code in range(classes):
            weight = sign * tallies[LEVEL_TALLIES + order[rank], code]
            tallies[MOVED_TALLY, code] += weight
            tallies[OTHER_TALLY, code] -= weight
        if settings.minbucket <= search.moved_rows <= split.count - settings.minbucket:
            impurity = _impurity(tallies, priors, moved, other, settings.information)
            if impurity < search.best_impurity:
                search.best_impurity, search.best_flips = impurity, flips
                search.best_side = _moved_side(tallies, priors, moved, other)
    search.flips = pause if pause < all_flips else 0

    split.improve = search.parent_impurity - search.best_impurity
    best, side = search.best_flips, search.best_side
    for rank in range(search.present):
        is_moved = rank < best if classes == 2 else (best ^ best >> 1) >> rank & 1 == 1
        directions[split.offset + order[rank]] = side if is_moved else -side
