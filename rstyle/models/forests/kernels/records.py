"""What the kernels are given: the data, the trees so far, and room to work in."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.kernels.records import Floats, Integers, Records, Rows, record

# Nodes count from 0 in each tree. A leaf has `left` 0, and a right child follows the left one.
# The `cut` of a factor is a whole number, with a bit set for each level that goes left.
NODE = record(cut=np.float64, left=np.uint32, variable=np.uint32)

# How far a batch has grown: the tree, its next node to split, and its number of nodes. `failures`
# counts the samples in a row that gave no split.
PROGRESS = record(tree=np.int64, node=np.int64, nodes=np.int64, failures=np.int64)

# What a growing kernel returns.
UNFINISHED, FINISHED, ONE_CLASS, NO_SPLIT = range(4)


class Columns(NamedTuple):
    """The predictors, each as a row of ranks.

    Attributes:
        ranks: Each value's place among its column's distinct values, or a factor's code.
        places: Each value's place once R has sorted the column. Regression has none.
        values: The distinct values of all the columns, each column's in rising order.
        starts: Where each column begins in `values`, and where the last ends.
        levels: How many levels each unordered factor has, and 0 for any other column.
    """

    ranks: Rows
    places: Rows
    values: Floats
    starts: Integers
    levels: Integers


class Rules(NamedTuple):
    """How trees grow. `shuffles` is how often importance permutes each variable, if at all."""

    mtry: int
    nodesize: int
    most_nodes: int
    shuffles: int


class Sampling(NamedTuple):
    """How a tree's rows are drawn.

    Attributes:
        members: The rows, a stratum after another.
        starts: Where each stratum begins among them, and where the last ends.
        sizes: How many to draw from each.
        weights: The members' chances, or nothing if they are equal.
        pool: Room for a copy of `members`.
        chances: Room for a copy of `weights`.
        picks: The sample.
        replace: Whether a row may be drawn again.
    """

    members: Rows
    starts: Integers
    sizes: Integers
    weights: Floats
    pool: Rows
    chances: Floats
    picks: Rows
    replace: bool


class Batch(NamedTuple):
    """Some trees that grow one after another.

    Attributes:
        nodes: Their nodes, of the type `NODE`.
        values: What each node predicts: a class from 0, or the mean of the centred response.
        starts: Where each tree begins among the nodes, and where the last ends.
        inbag: For each tree, how often each row was drawn.
        twisters: For each tree, the random stream where its permutations begin.
        progress: One record of the type `PROGRESS`.
    """

    nodes: Records
    values: Floats
    starts: Integers
    inbag: NDArray[np.int32]
    twisters: Integers
    progress: Records


class Layout(NamedTuple):
    """The rows of the growing tree.

    Attributes:
        rows: The rows, with each node's together.
        spans: For each node, where its rows begin and end.
        spare: Room for a node's rows.
        variables: The variables that the node has yet to try.
        gains: For each variable, the impurity that its splits have removed in all trees.
    """

    rows: Rows
    spans: Integers
    spare: Rows
    variables: Rows
    gains: Floats


class Search(NamedTuple):
    """Room to score the cuts of one variable in one node.

    Attributes:
        scores: The score of each cut.
        steps: The ranks that occur, in rising order. Cut i lies between steps i and i + 1.
        ranks: The rank of each of the node's rows.
        keys: What the rows are sorted by.
        order: The rows' places in the node, once sorted.
        marks: A bit for each rank or place, for `ordering.list_marked`. All are 0 between uses.
        table: Sums by rank. All are 0 between uses.
    """

    scores: Floats
    steps: Rows
    ranks: Rows
    keys: Floats
    order: Rows
    marks: NDArray[np.uint64]
    table: Floats


class Classes(NamedTuple):
    """The response of a class forest.

    Attributes:
        codes: Each row's class.
        units: What one draw of a row of each class weighs.
        weights: What each row weighs in the growing tree.
        node_codes: The `codes` of the rows of the node that is being split.
        node_weights: Their `weights`.
        totals: That node's weight in each class.
        left: Room for the same, left of a cut.
        right: And right of it.
        is_whole: Whether all the `units` are exactly 1.
    """

    codes: Rows
    units: Floats
    weights: Floats
    node_codes: Rows
    node_weights: Floats
    totals: Floats
    left: Floats
    right: Floats
    is_whole: bool


class Ballots(NamedTuple):
    """The votes on the test rows, and after them on the training rows while out of bag.

    Attributes:
        x: Their predictors, a row for each.
        groups: Under which column of `wrong` and `counted` each row is tallied.
        truth: Each row's class.
        cutoff: What each class's share of the votes is divided by.
        votes: Each row's votes for each class.
        times: How many trees have voted on each row.
        winners: The class that each row last elected.
        draws: How many draws each row's election takes, or -1 if the draws decide it.
        wrong: After each tree of the batch, how many rows of each group elected another class.
        counted: And how many had an election.
    """

    x: Floats
    groups: Rows
    truth: Rows
    cutoff: Floats
    votes: NDArray[np.int32]
    times: NDArray[np.int32]
    winners: Rows
    draws: NDArray[np.int32]
    wrong: Integers
    counted: Integers
