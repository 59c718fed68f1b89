"""Grows one tree, depth first, in steps that can stop after any pass over a node's rows.

A node goes through these phases. Those marked * take one predictor, or ordering, at a time.

    OPEN       find its value and risk, and whether it is a leaf
    LOAD *     at the root only: copy the training rows from the shared orderings
    SCREEN *   bound each predictor's improve
    DECIDE *   find R's exact split for the predictors that may be among the best
    CHOOSE     rank them, and route the rows by the first
    IMITATE *  find each other predictor's best surrogate
    ROUTE      rank those, and route the remaining rows
    DIVIDE *   partition each ordering between the children, and go on to the left one
    CLOSE      instead, for a leaf: finish it, and go on to the next right child
"""

from rstyle.runtime.jit import kernel, subroutine
from rstyle.trees.kernels.anova import evaluate_mean
from rstyle.trees.kernels.choosing import (
    charge_costs,
    keep_best,
    search_predictor,
    search_surrogate,
)
from rstyle.trees.kernels.classes import evaluate_class
from rstyle.trees.kernels.complexity import close_leaf
from rstyle.trees.kernels.records import NODE_TALLY, Sapling, Training, Workspace
from rstyle.trees.kernels.routing import partition, route_by_primary, route_the_rest

OPEN, LOAD, SCREEN, DECIDE, CHOOSE, IMITATE, ROUTE, DIVIDE, CLOSE, DONE = range(10)

_CALL_COST = 50  # What a pass costs beyond its rows, in rows.


@kernel
def grow(data: Training, work: Workspace, tree: Sapling, budget: int) -> bool:
    """Grow until the phase is DONE, or about `budget` rows have been visited.

    Returns False if it stopped because `tree` needs longer arrays.
    """
    settings, state = work.settings[0], work.state[0]
    while state.phase != DONE and budget > 0:
        phase, frame = state.phase, work.stack[state.depth]
        budget -= frame.stop - frame.start + len(work.levels) + _CALL_COST
        items = 1
        if phase == OPEN:
            if (
                state.node_count == len(tree.nodes)
                or state.split_count + 2 * len(work.candidates) > len(tree.splits)
                or state.direction_count + 2 * len(work.directions) > len(tree.directions)
            ):
                return False
            following = _open(data, work, tree)
        elif SCREEN <= phase <= DECIDE:
            search_predictor(data, work, tree.nodes[frame.node], phase == SCREEN)
            if state.flips > 0:
                return True
            items, following = len(data.predictors), phase + 1
        elif phase == CHOOSE:
            following = _choose(data, work, tree)
        elif phase == IMITATE:
            search_surrogate(data, work, tree.splits[tree.nodes[frame.node].first_split].variable)
            items, following = len(data.predictors), ROUTE
        elif phase == ROUTE:
            _route(data, work, tree)
            following = DIVIDE
        elif phase == CLOSE:
            following = OPEN if close_leaf(tree.nodes, work.stack, state, settings.alpha) else DONE
        else:
            target = work.orderings[state.item, frame.start : frame.stop]
            items = len(work.orderings)
            if phase == LOAD:
                partition(
                    data.orderings[state.item], work.orderings[state.item], work.sides, work.spare
                )
                following = SCREEN
            else:
                left, right = partition(target, target, work.sides, work.spare)
                child = work.stack[state.depth + 1]
                child.start, child.stop = frame.start, frame.start + left
                frame.right_stop = child.stop + right
                following = OPEN
        state.item += 1
        if state.item == items:
            state.depth += phase == DIVIDE
            state.phase, state.item = following, 0
    return True


@subroutine
def _open(data: Training, work: Workspace, tree: Sapling) -> int:
    """Add the node in hand to the tree, and return the next phase."""
    settings, state = work.settings[0], work.state[0]
    frame, at = work.stack[state.depth], state.node_count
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
    if settings.reports:
        for code in range(settings.classes):
            tree.class_weights[at, code] = work.tallies[NODE_TALLY, code]
    else:
        state.split_count = state.direction_count = 0
    node.first_split = state.split_count

    bound = min(node.risk, frame.cap)
    if node.rows < settings.minsplit or state.depth == settings.maxdepth or bound <= settings.alpha:
        return CLOSE
    work.stack[state.depth + 1].cap = bound - settings.alpha
    for rank in range(settings.primaries):
        work.leaders[rank] = 0.0
    return SCREEN if at > 0 else LOAD


@subroutine
def _choose(data: Training, work: Workspace, tree: Sapling) -> int:
    """Keep the primary split and its competitors, route by it, and return the next phase."""
    settings, state = work.settings[0], work.state[0]
    frame = work.stack[state.depth]
    node = tree.nodes[frame.node]
    charge_costs(work.candidates, data.predictors, state)
    kept = keep_best(
        work.candidates, work.directions, data.predictors, tree, state, settings.primaries
    )
    if kept == 0:
        return CLOSE
    node.competitors = kept - 1
    split = tree.splits[node.first_split]
    predictor, values = data.predictors[split.variable], data.x[split.variable]
    state.least_primary = min(state.least_primary, split.improve * predictor.cost)

    held = work.members[frame.held_start : frame.held_stop]
    rows = work.orderings[predictor.ordering, frame.start : frame.stop]
    # The training rows go last, because it is their weights that the surrogates need.
    unrouted = route_by_primary(
        split, tree.directions, held, values, data.weights, work.sides, state
    )
    unrouted += route_by_primary(
        split, tree.directions, rows, values, data.weights, work.sides, state
    )
    state.unrouted = unrouted
    # Nobody reads a fold's surrogates, so it finds them only if a row is in need of one.
    needed = settings.reports or (unrouted > 0 and settings.usesurrogate > 0)
    state.imitated = needed and settings.maxsurrogate > 0
    return IMITATE if state.imitated else ROUTE


@subroutine
def _route(data: Training, work: Workspace, tree: Sapling) -> None:
    """Keep the surrogates, give the remaining rows a side, and divide the held-out rows."""
    settings, state = work.settings[0], work.state[0]
    frame, child = work.stack[state.depth], work.stack[state.depth + 1]
    node = tree.nodes[frame.node]
    if state.imitated:
        node.surrogates = keep_best(
            work.candidates, work.directions, data.predictors, tree, state, settings.maxsurrogate
        )
    held = work.members[frame.held_start : frame.held_stop]
    if state.unrouted > 0:
        for held_out in (False, True):
            rows = held if held_out else work.orderings[0, frame.start : frame.stop]
            route_the_rest(
                tree.splits,
                node,
                tree.directions,
                rows,
                data.x,
                work.sides,
                state,
                settings,
                held_out,
            )
    left, right = partition(held, held, work.sides, work.spare)
    child.held_start, child.held_stop = frame.held_start, frame.held_start + left
    frame.right_held_stop = child.held_stop + right
