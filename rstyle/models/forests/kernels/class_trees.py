"""Grows class trees."""

import numpy as np
from numpy.typing import NDArray

from rstyle.kernels.records import Integers, Rows
from rstyle.models.forests.kernels.class_splits import split_node
from rstyle.models.forests.kernels.descent import descend, list_out_of_bag
from rstyle.models.forests.kernels.draws import contest
from rstyle.models.forests.kernels.growing import close_tree, plant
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

MOST_SAMPLES_OF_ONE_CLASS = 31
MOST_SAMPLES_WITHOUT_SPLIT = 100_000  # R tries for ever.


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
                split_node(columns, classes, rules, layout, search, rows, nodes, progress, twister)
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
