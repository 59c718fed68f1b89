"""The size and shape of a tree of partykit."""

import numpy as np

from rstyle.declarations import declare
from rstyle.display.summaries.frames import members_table
from rstyle.display.summaries.generic import summary
from rstyle.models.conditional_trees.partykit.model import Party
from rstyle.runtime.arguments import one_flag, one_integer, shown
from rstyle.values.arrays import Table, Vector


def _require_party(given: object, function: str) -> Party:
    if not isinstance(given, Party):
        raise TypeError(
            f"{function}() needs a tree from partykit's ctree or from as_party, not {shown(given)}"
        )
    return given


@declare("partykit")
def width(x: Party) -> int:
    """The number of leaves.

    Args:
        x: A tree from partykit's `ctree`, or from `as_party`.

    Examples:
        >>> width(as_party(rpart("Species ~ .", data("iris"))))
        3
    """
    return len(_require_party(x, "width").partition.tree.leaves())


@declare("grid", also_in=("partykit",))
def depth(x: Party, root: bool = False) -> int:
    """The most splits between the root and a leaf.

    Args:
        x: A tree from partykit's `ctree`, or from `as_party`.
        root: Whether to count one more, for the root.

    Examples:
        >>> depth(as_party(rpart("Species ~ .", data("iris"))))
        2
    """
    depths = _require_party(x, "depth").partition.tree.nodes["depth"]
    return int(depths.max()) + one_flag(root, "root")


@declare("partykit")
def nodeids(obj: Party, from_: int = 1, terminal: bool = False) -> Vector:
    """The positions of the nodes, from 1, which in a whole tree are their numbers.

    Args:
        obj: A tree from partykit's `ctree`, or from `as_party`.
        from_: Give only this node and those below it.
        terminal: Give only the leaves.

    Examples:
        >>> nodeids(as_party(rpart("Species ~ .", data("iris"))), terminal=True)
        [1] 2 4 5
    """
    tree = _require_party(obj, "nodeids").partition.tree
    top = one_integer(from_, "from_", at_least=1, at_most=len(tree.nodes)) - 1
    below = np.arange(top, tree.end_of(top))
    return Vector(
        1 + (below[tree.nodes["right"][below] == 0] if one_flag(terminal, "terminal") else below)
    )


@summary.register
def _summary(object: Party) -> Table:
    tree = object.partition.tree
    sizes = (tree.end_of(node) - node for node in range(len(tree.nodes)))
    return members_table(
        [(str(size), "constparty", "list") for size in sizes], object.field_names()
    )
