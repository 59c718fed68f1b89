"""Grows one tree, depth first, in steps that can stop after any pass over a node's rows.

After START, each node goes through these phases. Those marked * take one predictor, or one
ordering, at a time.

    OPEN       find its value and risk, and whether it is a leaf
    DIVIDE *   unless its sibling has: partition each ordering between the parent's children
    SCREEN *   bound each predictor's improve
    DECIDE *   find R's exact split for the predictors that may be among the best
    CHOOSE     rank them, and route the rows by the first
    IMITATE *  find each other predictor's best surrogate
    ROUTE      rank those, route the remaining rows, and go on to the left child
    CLOSE      instead, for a leaf: finish it, and go on to the next right child

To OPEN a node takes only the ordering in which it is summed, so the others are never divided
between two leaves. The root DIVIDEs the shared orderings into training rows and held-out ones.
"""

import math

from rstyle.kernels.records import LEFT, RIGHT, Record, Records
from rstyle.models.trees.kernels.anova import evaluate_mean
from rstyle.models.trees.kernels.classes import evaluate_class
from rstyle.models.trees.kernels.complexity import close_leaf
from rstyle.models.trees.kernels.ranking import charge_costs, keep_best
from rstyle.models.trees.kernels.records import (
    CHOOSE,
    CLOSE,
    DECIDE,
    DIVIDE,
    DONE,
    IMITATE,
    NODE_TALLY,
    OPEN,
    ROUTE,
    SCREEN,
    START,
    Sapling,
    Training,
    Workspace,
)
from rstyle.models.trees.kernels.routing import partition, route_by_primary, route_the_rest
from rstyle.models.trees.kernels.searching import promote, reset_floor, search_predictor
from rstyle.models.trees.kernels.sweeping import rounding_slack
from rstyle.runtime.jit import kernel, spliced

_CALL_COST = 50  # What a pass costs beyond its rows, in rows.


@kernel
def grow(
    data: Training, work: Workspace, tree: Sapling, levels: Records | None, budget: int
) -> int:
    """Grow until about `budget` rows have been visited, and return the phase that is next.

    It also stops when it is DONE, and before it would OPEN a node for which `tree` has no room.
    `levels` is scratch for the largest factor. Where there is none it is None, and numba then
    leaves out the code for factors, which shortens a first fit's wait.
    """
    settings, state = work.settings, work.state
    while state.phase != DONE and budget > 0:
        phase, frame = state.phase, work.stack[state.depth]
        if phase == DIVIDE and state.depth > 0:
            frame = work.stack[state.depth - 1]
        budget -= frame.stop - frame.start + len(work.level_order) + _CALL_COST
        items = 1
        if phase == START:
            _start(work)
            following = OPEN
        elif phase == OPEN:
            if not _has_room(work, tree):
                break
            following = _open(data, work, tree, frame)
        elif phase in (SCREEN, DECIDE, IMITATE):
            search_predictor(data, work, tree, levels, frame)
            if state.flips > 0:
                break
            items, following = len(data.predictors), phase + 1
        elif phase == CHOOSE:
            following = _choose(data, work, tree, frame)
        elif phase == ROUTE:
            _route(data, work, tree, frame)
            following = OPEN
        elif phase == DIVIDE:
            _divide(data, work, frame)
            items, following = len(work.orderings), SCREEN
        else:
            following = OPEN if close_leaf(tree.nodes, work.stack, state, settings.alpha) else DONE
        state.cursor += 1
        if state.cursor == items:
            state.phase, state.cursor = following, 0
    return int(state.phase)


@spliced
def _start(work: Workspace) -> None:
    """Begin with no nodes, and with the fold's rows held out."""
    state, root = work.state, work.stack[0]
    state.node_count = state.split_count = state.direction_count = state.rows_settled = 0
    state.least_primary = root.cap = math.inf
    for row in range(len(work.members)):
        work.members[row] = row
        work.sides[row] = RIGHT if work.groups[row] == work.settings.fold else LEFT
    root.stop, _ = partition(work.members, work.members, work.sides, work.spare, True)
    root.held_start, root.held_stop = root.stop, len(work.members)


@spliced
def _has_room(work: Workspace, tree: Sapling) -> bool:
    """Whether the tree can take a node with every predictor as a competitor and a surrogate."""
    state = work.state
    return bool(
        state.node_count < len(tree.nodes)
        and state.split_count + 2 * len(work.candidates) <= len(tree.splits)
        and state.direction_count + 2 * len(work.directions) <= len(tree.directions)
    )


@spliced
def _open(data: Training, work: Workspace, tree: Sapling, frame: Record) -> int:
    """Add the node in hand to the tree, and return the next phase."""
    settings, state = work.settings, work.state
    at = state.node_count
    node = tree.nodes[at]
    frame.node = at
    state.node_count += 1
    node.right = node.competitors = node.surrogates = node.parent = 0
    node.number = 1
    rows = work.members[frame.start : frame.stop]
    if at > 0:
        node.parent = work.stack[state.depth - 1].node
        node.number = 2 * tree.nodes[node.parent].number + (at > node.parent + 1)
        rows = work.orderings[settings.summing_order, frame.start : frame.stop]
    node.rows = len(rows)
    for row in rows:
        tree.where[row] = at
    for row in work.members[frame.held_start : frame.held_stop]:
        tree.where[row] = at

    if settings.classes > 0:
        evaluate_class(node, rows, data.codes, data.weights, data.costs, work.tallies)
    else:
        evaluate_mean(node, rows, data.y, data.weights)
    for code in range(settings.classes):
        tree.class_weights[at, code] = work.tallies[NODE_TALLY, code]
    if settings.fold >= 0:  # A fold needs a node's splits only until its rows are routed.
        state.split_count = state.direction_count = 0
    node.first_split = state.split_count

    bound = min(node.risk, frame.cap)
    if node.rows < settings.minsplit or state.depth == settings.maxdepth or bound <= settings.alpha:
        return CLOSE
    work.stack[state.depth + 1].cap = bound - settings.alpha
    state.slack, work.sweep.is_of_node = rounding_slack(node, settings), False
    # With unequal costs no predictor is skipped: an outranked improve may still be the largest.
    reset_floor(settings.primaries if settings.equal_costs else 0, work.leaders, state)
    return SCREEN if at > 0 and work.stack[state.depth - 1].is_divided else DIVIDE


@spliced
def _choose(data: Training, work: Workspace, tree: Sapling, frame: Record) -> int:
    """Keep the primary split and its competitors, route by it, and return the next phase."""
    settings, state = work.settings, work.state
    node = tree.nodes[frame.node]
    charge_costs(work.candidates, data.predictors, 1.0 if settings.classes else node.risk, state)
    kept = keep_best(
        work.candidates, work.directions, data.predictors, tree, state, settings.primaries
    )
    if kept == 0:
        return CLOSE
    node.competitors = kept - 1
    split = tree.splits[node.first_split]
    promote(split.variable, work.turns)
    improve = split.improve * data.predictors[split.variable].cost
    state.least_primary = min(state.least_primary, improve)
    rows = work.orderings[data.predictors[split.variable].ordering, frame.start : frame.stop]
    held, values = work.members[frame.held_start : frame.held_stop], data.x[split.variable]
    route_by_primary(split, tree.directions, rows, held, values, data.weights, work.sides, state)
    # Nobody reads a fold's surrogates, so it finds them only if a row is in need of one.
    needed = settings.fold < 0 or (state.unrouted > 0 and settings.usesurrogate > 0)
    state.imitated = needed and settings.maxsurrogate > 0
    reset_floor(settings.maxsurrogate, work.leaders, state)
    return IMITATE if state.imitated else ROUTE


@spliced
def _route(data: Training, work: Workspace, tree: Sapling, frame: Record) -> None:
    """Keep the surrogates, give the remaining rows a side, and give the children their ranges."""
    state = work.state
    child = work.stack[state.depth + 1]
    node, held = tree.nodes[frame.node], work.members[frame.held_start : frame.held_stop]
    if state.imitated:
        node.surrogates = keep_best(
            work.candidates,
            work.directions,
            data.predictors,
            tree,
            state,
            work.settings.maxsurrogate,
        )
    if state.unrouted > 0:
        state.unrouted = 0
        for turn in range(2):
            rows = held if turn else work.orderings[0, frame.start : frame.stop]
            route_the_rest(tree, node, rows, turn == 1, data.x, work.sides, state, work.settings)
    left, right = partition(held, held, work.sides, work.spare, state.unrouted == 0)
    child.held_start, child.held_stop = frame.held_start, frame.held_start + left
    frame.right_held_stop = child.held_stop + right
    rows = work.orderings[work.settings.summing_order, frame.start : frame.stop]
    left, right = partition(rows, rows, work.sides, work.spare, state.unrouted == 0)
    child.start, child.stop = frame.start, frame.start + left
    frame.right_stop, frame.is_divided = child.stop + right, False
    state.depth += 1


@spliced
def _divide(data: Training, work: Workspace, parent: Record) -> None:
    """Partition the ordering in hand by the parent's sides, which no leaf has changed since."""
    state, item = work.state, work.state.cursor
    if state.depth == 0:
        partition(data.orderings[item], work.orderings[item], work.sides, work.spare, True)
        return
    parent.is_divided = True
    if item != work.settings.summing_order:
        rows = work.orderings[item, parent.start : parent.stop]
        partition(rows, rows, work.sides, work.spare, state.unrouted == 0)
