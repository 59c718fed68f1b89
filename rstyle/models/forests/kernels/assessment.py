"""What finished trees say of the rows that they did not draw. None of it holds up the next tree."""

import numpy as np
from numpy.typing import NDArray

from rstyle.kernels.records import Floats, Integers, Rows
from rstyle.models.forests.kernels.descent import descend, list_out_of_bag
from rstyle.models.forests.kernels.draws import uniform
from rstyle.models.forests.kernels.records import Batch
from rstyle.runtime.jit import kernel, spliced


@kernel
def update_means(
    batch: Batch,
    levels: Integers,
    x: Floats,
    y: Floats,
    rows: Rows,
    leaves: Rows,
    means: Floats,
    times: NDArray[np.int32],
    errors: Floats,
) -> None:
    """Take each regression tree's predictions into the rows' `means`, and note the mean `errors`.

    The test rows come first in `x` and `y`, and have the first column of `errors`.
    """
    tested = len(x) - batch.inbag.shape[1]
    for tree in range(len(batch.inbag)):
        inbag, values = batch.inbag[tree], batch.values[batch.starts[tree] :]
        count = list_out_of_bag(inbag, tested, rows)
        descend(batch.nodes[batch.starts[tree] :], levels, x, rows, count, leaves)
        list_out_of_bag(inbag, tested, rows)
        for at in range(count):
            row = rows[at]
            means[row] = (times[row] * means[row] + values[leaves[row]]) / (times[row] + 1)
            times[row] += 1
        for part in range(2):
            squares, counted = 0.0, 0
            for row in range(part * tested, len(x) if part else tested):
                miss = y[np.uintp(row)] - means[np.uintp(row)]
                squares += miss * miss if times[np.uintp(row)] else 0.0
                counted += times[np.uintp(row)] > 0
            errors[tree, part] = squares / counted


@kernel
def permute_variables(
    batch: Batch,
    first: int,
    last: int,
    levels: Integers,
    x: Floats,
    y: Floats,
    shuffles: int,
    held_out: Floats,
    lists: Rows,
    before: Floats,
    changes: Floats,
    local: Floats,
) -> None:
    """Measure what the trees `first` to `last` lose when each variable is shuffled out of bag.

    Args:
        batch: The trees.
        first: The first of them to measure.
        last: The one after the last.
        levels: As in `Columns`.
        x: The training rows.
        y: Their centred responses, or their classes.
        shuffles: How often to shuffle each variable.
        held_out: Room for a copy of `x`.
        lists: Room for three lists of rows.
        before: Room for a number for each row.
        changes: For each tree and variable, gets the loss in each class, and last in all rows.
            Regression has only that last column.
        local: For each variable, the rows' own losses are added to it, unless it is empty.
    """
    rows, moving, leaves = lists[0], lists[1], lists[2]
    classes = changes.shape[2] - 1
    for tree in range(first, last):
        start, end = batch.starts[tree], batch.starts[tree + 1]
        nodes, values, losses = batch.nodes[start:end], batch.values[start:end], changes[tree]
        count = list_out_of_bag(batch.inbag[tree], np.int64(0), rows)
        for at in range(count):
            moving[at] = at
            for variable in range(x.shape[1]):
                held_out[at, variable] = x[rows[at], variable]
        descend(nodes, levels, held_out, moving, count, leaves)
        error = 0.0
        for at in range(count):
            before[at] = values[leaves[at]]
            error += _error(before[at], y[rows[at]], classes)
        for node in nodes:  # Until it is measured, a variable that the tree uses is marked with 1.
            losses[node.variable, classes] = max(losses[node.variable, classes], min(node.left, 1))

        for variable in range(x.shape[1]):
            if not losses[variable, classes]:
                continue
            shuffled = 0.0
            for _ in range(shuffles):
                for at in range(count - 1, -1, -1):
                    other = int(uniform(batch.twisters[tree]) * (at + 1))
                    value, moving[at] = held_out[other, variable], at
                    held_out[other, variable] = held_out[at, variable]
                    held_out[at, variable] = value
                descend(nodes, levels, held_out, moving, count, leaves)
                for at in range(count):
                    row, after = rows[at], values[leaves[at]]
                    loss = _error(after, y[row], classes)
                    shuffled += loss
                    loss -= _error(before[at], y[row], classes)
                    if classes:
                        losses[variable, np.uint32(y[row])] += loss
                        # R counts any other change against the row, even between wrong classes.
                        loss = -1.0 if loss < 0 else np.float64(after != before[at])
                    if len(local):
                        local[variable, row] += loss / shuffles
            losses[variable, classes] = shuffled / shuffles - error
            for at in range(count):
                held_out[at, variable] = x[rows[at], variable]


@spliced
def _error(predicted: float, truth: float, classes: int) -> float:
    return np.float64(predicted != truth) if classes else (predicted - truth) * (predicted - truth)
