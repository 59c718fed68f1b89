"""The records and array bundles that the kernels share with the Python that feeds them."""

from typing import NamedTuple

import numpy as np

from rstyle.kernels.records import Codes, Floats, Integers, Record, Records, Rows, Sides, record
from rstyle.runtime.jit import inlined

# The phases of a growth, which `grow` describes.
START, OPEN, DIVIDE, SCREEN, DECIDE, CHOOSE, IMITATE, ROUTE, CLOSE, DONE = range(10)


PREDICTOR = record(
    levels=np.int64,  # 0 for a number.
    ordering=np.int64,  # Its row in `Training.orderings`.
    offset=np.int64,  # Where its levels start in `Workspace.directions`.
    cost=np.float64,
    has_missing=np.bool_,
)

NODE = record(
    number=np.int64,  # R's: the children of k are 2k and 2k + 1.
    parent=np.int64,  # Nodes are stored depth first, so a left child follows its parent.
    right=np.int64,  # 0 for a leaf.
    rows=np.int64,
    weight=np.float64,
    adjusted_weight=np.float64,  # What it would weigh if the classes followed the priors.
    risk=np.float64,
    spread=np.float64,  # For anova, the largest distance of a response from the mean.
    value=np.float64,  # The mean, or the class counted from 0.
    complexity=np.float64,
    first_split=np.int64,  # The primary split, followed by its competitors and its surrogates.
    competitors=np.int64,
    surrogates=np.int64,
)

SPLIT = record(
    variable=np.int64,
    count=np.int64,
    improve=np.float64,  # For a surrogate, its agreement.
    adjusted=np.float64,
    cut=np.float64,
    lower=np.int64,  # The side of values below the cut; NOWHERE for a split by level.
    offset=np.int64,  # For a split by level, where the side of each level starts in `directions`.
)

# A node on the path from the root to the node in hand: the explicit stack holds one for each depth.
FRAME = record(
    node=np.int64,
    start=np.int64,  # Its rows are at start:stop in every ordering.
    stop=np.int64,
    held_start=np.int64,  # Its held-out rows, likewise, in `Workspace.members`.
    held_stop=np.int64,
    right_stop=np.int64,  # Where its right child's ranges end. They start at the left one's ends.
    right_held_stop=np.int64,
    is_divided=np.bool_,  # Whether every ordering has its children's rows apart.
    cap=np.float64,  # The most that its complexity can be.
    left_risk=np.float64,  # What the finished left branch reported.
    left_splits=np.int64,
)

# What the screen learnt of a predictor: its score is within low..high, and if that is enough
# to be reported, its best cut has from `first` to `last` rows below it. `present` rows have it.
WINDOW = record(low=np.float64, high=np.float64, first=np.int64, last=np.int64, present=np.int64)

# The screen's sums over the rows that have the predictor in hand.
SWEEP = record(
    is_of_node=np.bool_,  # Whether the next four are the node's, which other predictors can reuse.
    total=np.float64,
    centre=np.float64,  # The mean response.
    purity=np.float64,
    step=np.float64,  # The most that a row can change the excess by.
    mass=np.float64,  # Of the rows below the cut.
    excess=np.float64,  # For anova only.
)

# A factor's level at the node in hand: in the search for a split, and then for a surrogate.
LEVEL = record(
    rows=np.int64,
    weight=np.float64,
    total=np.float64,
    moved=np.bool_,
    sent_rows=(np.int64, 3),  # By side, counted from LEFT.
    sent_weight=(np.float64, 3),
)

SETTINGS = record(
    minsplit=np.int64,
    minbucket=np.int64,
    maxdepth=np.int64,
    maxsurrogate=np.int64,
    usesurrogate=np.int64,
    surrogatestyle=np.int64,
    primaries=np.int64,  # The primary split and its competitors.
    fold=np.int64,  # Its rows are held out; -1 for the main tree.
    alpha=np.float64,  # cp times the root's risk.
    classes=np.int64,  # 0 for anova.
    information=np.bool_,
    weighted=np.bool_,
    has_zero_weights=np.bool_,
    has_screen=np.bool_,
    screen_unit=np.float64,  # The mass that the screen counts as 1.
    equal_costs=np.bool_,
    lightest=np.float64,  # The least and the most that a counted row can weigh, priors included.
    heaviest=np.float64,
    largest_response=np.float64,
    largest_prior=np.float64,
    summing_order=np.int64,  # The row of `Training.orderings` in which nodes are summed.
)

# All that a growth needs to resume.
STATE = record(
    phase=np.int64,
    cursor=np.int64,  # The turn or ordering that the phase has reached.
    depth=np.int64,
    node_count=np.int64,
    split_count=np.int64,
    direction_count=np.int64,
    rows_settled=np.int64,  # Rows in finished leaves, for the progress bar.
    largest_improve=np.float64,
    least_primary=np.float64,
    slack=np.float64,  # A bound on the rounding error of a score at the node in hand.
    places=np.int64,  # How many predictors the search is for.
    floor=np.float64,  # A score that so many are sure to reach.
    sent_left=np.float64,  # The weights that the primary split routes.
    sent_right=np.float64,
    unrouted=np.int64,  # The rows that it does not.
    imitated=np.bool_,
    # The search through subsets of levels, which can outlast a step.
    flips=np.int64,
    best_flips=np.int64,
    best_side=np.int64,
    present=np.int64,
    moved_rows=np.int64,
    moved_mass=np.float64,
    other_mass=np.float64,
    parent_impurity=np.float64,
    best_impurity=np.float64,
)


class Training(NamedTuple):
    """What the main tree and its folds all read."""

    x: Floats  # Predictor by row. NaN is missing, and a category is its code from 0.
    orderings: Rows  # Ordering by position. A number's missing rows come last.
    predictors: Records
    weights: Floats  # See `weight_of`.
    y: Floats  # Empty for classification, as the next three are for anova.
    codes: Codes
    priors: Floats  # What a unit of each class's weight counts for in an impurity.
    costs: Floats  # True class by predicted class: the loss, then one column of prior / frequency.
    k_log_k: Floats  # For each count k, if the screen scores by information.


@inlined
def weight_of(weights: Floats, row: np.uint32) -> float:
    """`weights` is empty if all are 1, which spares a cache miss for each row."""
    return float(weights[row]) if len(weights) else 1.0


class Workspace(NamedTuple):
    """What one growth scribbles on."""

    settings: Record
    state: Record
    sweep: Record
    stack: Records
    orderings: Rows  # Within a node's range, each holds that node's rows.
    groups: Integers  # By row: its fold.
    members: Rows  # The training rows in row order, and then the held-out ones.
    spare: Rows
    sides: Sides  # By row: where the node in hand sends it.
    turns: Integers  # The predictors in the order of their visits: recent winners first.
    candidates: Records  # By predictor: its best split at the node in hand.
    windows: Records
    directions: Sides
    leaders: Floats  # The highest scores that predictors are sure to reach, descending.
    counts: Integers  # These two are the screen's scratch for a block of rows.
    scores: Floats
    level_order: Integers
    tallies: Floats


# The rows of `Workspace.tallies`: the node's class weights, the screen's priors and class shares,
# the weights on the two sides of a split, and then a row for each level.
NODE_TALLY, PRIOR_TALLY, SHARE_TALLY, MOVED_TALLY, OTHER_TALLY, LEVEL_TALLIES = range(6)


class Scan(NamedTuple):
    """One predictor at one node: the parts of `Training` and `Workspace` that a search needs."""

    settings: Record
    state: Record
    sweep: Record
    node: Record
    split: Record  # The predictor's candidate.
    window: Record
    rows: Rows  # In the predictor's order, without any that are missing a number.
    missing: Rows  # Those.
    values: Floats  # By row, as the next two are.
    y: Floats
    codes: Codes
    weights: Floats
    priors: Floats
    tallies: Floats


class Sapling(NamedTuple):
    """The tree so far. It includes the branches that turn out not to be worth keeping."""

    nodes: Records
    splits: Records
    directions: Sides
    class_weights: Floats  # Node by class.
    where: Rows  # By row, held-out ones too: the deepest node that it has reached.
