"""The public functions that print a tree or label its branches."""

import numpy as np

from rstyle.base import Matrix, Vector
from rstyle.declarations import declare
from rstyle.display import summary
from rstyle.display.preferences import checked_digits
from rstyle.formatting.settings import settings
from rstyle.models.trees.fields import LEAF
from rstyle.models.trees.model import Rpart, require_tree
from rstyle.models.trees.printouts.labels import branch_labels, side_labels
from rstyle.models.trees.printouts.summary import RpartSummary
from rstyle.models.trees.printouts.table import printcp_text
from rstyle.models.trees.pruning import positions_of_nodes
from rstyle.runtime.arguments import one_flag, one_integer, one_number, suggests_arguments
from rstyle.runtime.writing import write_text
from rstyle.values.labelled import RFrame
from rstyle.values.lists import List, list_of


@summary.register
@suggests_arguments
def _summary(object: Rpart, cp: float = 0, digits: int | None = None) -> RpartSummary:
    return RpartSummary(object, one_number(cp, "cp"), _digits(digits, settings.digits))


@declare("rpart", visible=False)
def printcp(x: Rpart, digits: int | None = None) -> RFrame:
    """Print the complexity table of the tree `x`, to `digits` significant digits: by default 5.

    Examples:
        >>> cptable = printcp(rpart("Species ~ .", data("iris"), xval=0))
        Classification tree:
        ...
        Root node error: 100/150 = 0.66667
        n= 150
            CP nsplit rel error
        1 0.50      0      1.00
        2 0.44      1      0.50
        3 0.01      2      0.06
    """
    text = printcp_text(require_tree(x, "printcp"), _digits(digits, max(settings.digits - 2, 1)))
    write_text("", text + "\n")
    return x.cptable


@declare("base")
def labels(
    object: Rpart,
    digits: int = 4,
    minlength: int = 1,
    pretty: int | None = None,
    collapse: bool = True,
) -> Vector | Matrix:
    """The condition that leads into each node of a tree.

    Args:
        object: A tree.
        digits: The significant digits of a cut.
        minlength: 0 writes levels in full, 1 as letters, and more abbreviates them to that length.
        pretty: If given, it replaces `minlength`: 0 for full levels, and True for four letters.
        collapse: If False, give instead a matrix of the two conditions that lead out of each node.

    Examples:
        >>> rprint(labels(rpart("Species ~ .", data("iris"), maxdepth=1)))
        [1] "root"               "Petal.Length< 2.45" "Petal.Length>=2.45"
    """
    splits = require_tree(object, "labels").primary_splits
    digits = _digits(digits, 4)
    length = (
        one_integer(minlength, "minlength", at_least=0) if pretty is None else level_length(pretty)
    )
    if one_flag(collapse, "collapse") or len(splits) == 1:
        return Vector(branch_labels(object.tree.nodes, splits, digits, length))
    pairs = [pair or (LEAF, LEAF) for pair in side_labels(splits, digits, length)]
    return Matrix(np.array(pairs, dtype=np.object_), None, ["ltemp", "rtemp"])


@declare("rpart", visible=False)
def path_rpart(tree: Rpart, nodes: object, pretty: int | None = 0, print_it: bool = True) -> List:
    """The conditions on the way from the root to each of some nodes, by node number.

    Args:
        tree: A tree.
        nodes: The nodes' numbers.
        pretty: 0 writes levels in full, None as letters, and True to four letters.
        print_it: Whether to print the paths too.

    Examples:
        >>> paths = path_rpart(rpart("Kyphosis ~ .", data("kyphosis")), 5)
         node number: 5
           root
           Start>=8.5
           Start< 14.5
    """
    records = require_tree(tree, "path_rpart").tree.nodes
    conditions = branch_labels(records, tree.primary_splits, 4, level_length(pretty))
    paths = {}
    for end in positions_of_nodes(tree, nodes, "nodes"):
        path = [end]
        while path[0] > 0:
            path.insert(0, records["parent"][path[0]])
        number, steps = records["number"][end], [conditions[at] for at in path]
        if one_flag(print_it, "print_it"):
            write_text("", "\n   ".join([f"\n node number: {number} ", *steps]) + "\n")
        paths[str(number)] = Vector(steps)
    return list_of(paths)


def level_length(pretty: object) -> int:
    """The `minlength` that R's older argument `pretty` stands for."""
    if pretty is None:
        return 1
    # Only True abbreviates: any number, 1 too, writes levels in full.
    return 4 if one_number(pretty, "pretty") and isinstance(pretty, bool | np.bool_) else 0


def _digits(digits: object, default: int) -> int:
    return checked_digits(digits) or default
