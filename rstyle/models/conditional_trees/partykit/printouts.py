"""partykit's text for a tree."""

import math
from typing import NamedTuple

import numpy as np

from rstyle.formatting.numbers import format_number, number_text
from rstyle.formatting.settings import settings
from rstyle.formulas.schema import Schema
from rstyle.models.conditional_trees.partition import Partition
from rstyle.models.conditional_trees.splits import Condition, conditions_of
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.numerics.rounding import round_values
from rstyle.values.numerics.sums import total


class Outcome(NamedTuple):
    """What a node predicts and how well. Its `error` is a percentage, or a sum of squares."""

    value: float
    weight: float
    error: float
    has_whole_weights: bool


def fewer_digits(count: int) -> int:
    """partykit takes its numbers of decimals from the `digits` option."""
    return max(settings.digits - count, 0)


def outcome_of(partition: Partition, node: int) -> Outcome:
    """A node's outcome, with sums as R's `sum` forms them. In classification `value` is a code."""
    rows = partition.rows_of(node)
    y, weights = partition.y[rows], partition.weights[rows]
    known, is_whole = ~np.isnan(y), not (weights % 1).any()
    size, known_size = float(total(weights)), float(total(weights[known]))
    if not known_size:
        return Outcome(math.nan, size, math.nan, is_whole)
    if partition.classes:
        counts = np.bincount(y[known].astype(np.intp), weights[known])
        code = int(counts.argmax())
        return Outcome(code, size, np.delete(counts, code).sum() / known_size * 100, is_whole)
    mean = float(total((y * weights)[known])) / known_size
    return Outcome(mean, size, float(total(weights * (y - mean) ** 2)), is_whole)


def outcome_texts(outcome: Outcome, levels: tuple[str, ...], digits: int) -> tuple[str, str]:
    """The prediction, and the brackets that follow it."""
    if levels and outcome.error and not outcome.has_whole_weights:
        differs_from_r(
            "R rounds each class's weight to a whole number before it finds a leaf's err"
        )
    is_class = levels and not math.isnan(outcome.value)
    value = levels[int(outcome.value)] if is_class else _fixed(outcome.value, digits)
    letter, decimals = ("n", 0) if outcome.has_whole_weights else ("w", 1)
    error = _fixed(outcome.error, fewer_digits(6)) + "%" * bool(levels)
    return value, f"({letter} = {_fixed(outcome.weight, decimals)}, err = {error})"


def _fixed(x: float, decimals: int) -> str:
    return (
        "NA" if math.isnan(x) else format_number(float(round_values(x, decimals)), nsmall=decimals)
    )


def outline_lines(
    partition: Partition, schema: Schema, levels: tuple[str, ...], first: int, digits: int
) -> list[str]:
    """A line for each node. The root has the number `first`."""
    tree = partition.tree
    branches, lines = {0: "root"}, []
    for node, (right, depth) in enumerate(tree.nodes[["right", "depth"]].tolist()):
        line = f"{'|   ' * depth}[{first + node}] {branches[node]}"
        if right:
            branches[node + 1], branches[right] = map(_text, conditions_of(tree, node, schema))
        else:
            line += ": " + " ".join(outcome_texts(outcome_of(partition, node), levels, digits))
        lines.append(line)
    return lines if len(lines) > 1 else [lines[0] + " "]


def _text(condition: Condition) -> str:
    value = ", ".join(condition.levels) or number_text(
        float(round_values(condition.cut, fewer_digits(2)))
    )
    return f"{condition.variable.name} {condition.relation} {value}"
