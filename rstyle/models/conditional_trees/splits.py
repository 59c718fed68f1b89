"""Splits in the user's terms, for printouts and pictures."""

import math
from typing import NamedTuple

from rstyle.formulas.schema import Schema, Variable
from rstyle.kernels.records import LEFT, NOWHERE, RIGHT
from rstyle.models.conditional_trees.engine.tree import Tree


class Condition(NamedTuple):
    """What the rows of one branch have in common.

    Attributes:
        relation: A comparison such as "<=", or "in".
        cut: The number that is compared with.
        levels: Those that are listed after "in", or the ordered one that is compared with.
    """

    variable: Variable
    relation: str
    cut: float = math.nan
    levels: tuple[str, ...] = ()


def conditions_of(tree: Tree, node: int, schema: Schema) -> tuple[Condition, Condition]:
    """The conditions of a node's left and right branch."""
    position, cut, lower, offset = tree.splits[tree.nodes["first_split"][node]].tolist()
    variable = schema.predictors[position]
    if lower == NOWHERE:
        own = slice(offset, offset + len(variable.levels))
        sides = list(zip(variable.levels, tree.directions[own] * tree.present[own], strict=True))
        left, right = (
            Condition(variable, "in", levels=tuple(level for level, to in sides if to == side))
            for side in (LEFT, RIGHT)
        )
        return left, right
    # rpart names the start of the upper side, and ctree the end of the lower one.
    relations = ("<", ">=") if tree.is_from_rpart else ("<=", ">")
    cut = cut if tree.is_from_rpart else math.nextafter(cut, -math.inf)
    levels = (variable.levels[math.ceil(cut) - 1],) if variable.ordered else ()
    below, above = (Condition(variable, relation, cut, levels) for relation in relations)
    return (below, above) if lower == LEFT else (above, below)
