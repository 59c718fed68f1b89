"""Adds risks and held-out errors to the rows of the complexity table, in R's order.

Down the table the tree grows. `opens[node]` is the first row at which the node is split, so it is
a leaf for the rows from its parent's `opens` up to its own: a slice, which vectorises.
"""

import numpy as np

from rstyle.kernels.records import Floats, Integers, Records, Rows
from rstyle.models.trees.kernels.records import weight_of
from rstyle.runtime.jit import kernel


@kernel
def add_to_slices(totals: Floats, starts: Integers, stops: Integers, amounts: Floats) -> None:
    """Add each amount, in turn, to its slice of `totals`."""
    for at in range(len(amounts)):
        part, amount = totals[starts[at] : stops[at]], amounts[at]
        for position in range(len(part)):
            part[position] += amount


@kernel
def add_errors(
    errors: Floats,
    squares: Floats,
    nodes: Records,
    opens: Integers,
    rows: Integers,
    where: Rows,
    truths: Floats,
    weights: Floats,
    costs: Floats,
) -> None:
    """Add the error of each held-out row, and its square, at each node on its path.

    `where` is the deepest node that each of the `rows` reached. `costs` is empty for anova.
    """
    classes = len(costs)
    for held in range(len(rows)):
        row, at, stop = rows[held], np.int64(where[held]), len(errors)
        while stop > 0:
            node = nodes[at]
            start = opens[node.parent] if at > 0 else 0
            if classes > 0:
                truth = int(truths[row])
                error = costs[truth, classes] * costs[truth, int(node.value)]
            else:
                error = (truths[row] - node.value) * (truths[row] - node.value)
            if error != 0:
                weight = weight_of(weights, row)
                amount, square = error * weight, error * error * weight
                error_part, square_part = errors[start:stop], squares[start:stop]
                for position in range(len(error_part)):
                    error_part[position] += amount
                    square_part[position] += square
            at, stop = node.parent, start
