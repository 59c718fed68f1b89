"""The records and array bundles that the kernels share with the Python that feeds them."""

from typing import NamedTuple

import numpy as np

from rstyle.kernels.records import Floats, Integers, Record, Records, Sides, record

# Regression has no classes.
SETTINGS = record(classes=np.int64, mincut=np.int64, gini=np.bool_, weighted=np.bool_)

# What is known of the node in hand.
NODE_FACTS = record(
    squares=np.float64,  # The sum of the responses' squares.
    slack=np.float64,  # The most that the order of summing can move two scores apart.
    reach=np.float64,  # More than a score can fall when the cut passes one row.
)

# A predictor's best split of the node in hand, and the score of its second best. Lower is better.
CANDIDATE = record(score=np.float64, runner_up=np.float64, cut=np.float64)

# The rows of `Scratch.tallies`. They have a column for each class, or in regression one for the
# sum of the responses, and then one for the weight.
LEFT_TALLY, RIGHT_TALLY, NODE_TALLY, LEVEL_TALLIES = range(4)


class Data(NamedTuple):
    """What a growth reads."""

    settings: Record
    x: Floats  # Predictor by row. A factor is its code from 0.
    levels: Integers  # By predictor: 0 for a number.
    in_order: Sides  # By predictor: whether a factor is cut only in the order of its levels.
    y: Floats  # A number, or a class from 0.
    weights: Floats
    entropies: Floats  # k log k for each count k. Empty if the rows have weights.


class Scratch(NamedTuple):
    """What the search of a node writes. The arrays are by predictor."""

    node: Record
    candidates: Records
    directions: Sides  # By level: its side in the candidate.
    trials: Sides  # By level: its side in the split being tried.
    tallies: Floats
