"""What is in a forest: its predictors' importance, and its trees."""

import numpy as np
import pandas as pd

from rstyle.declarations import Simplified, declare
from rstyle.models.forests.layouts import node_columns
from rstyle.models.forests.model import RandomForest, require_forest
from rstyle.models.forests.outcomes import matrix_of
from rstyle.runtime.arguments import lone_item, one_flag, one_integer, shown
from rstyle.values.arrays import Matrix, Vector
from rstyle.values.cells import label_of, text_factor
from rstyle.values.factor import Factor
from rstyle.values.labels import numbered_index, numbered_labels
from rstyle.values.lists import List

_TREE_COLUMNS = (
    "left daughter",
    "right daughter",
    "split var",
    "split point",
    "status",
    "prediction",
)


@declare("randomForest", ignores_others=True)
def importance(
    x: RandomForest, type: int | None = None, class_: object = None, scale: bool = True
) -> Matrix:
    """How much each predictor matters to a forest.

    The last column is the impurity that the predictor's splits remove. After
    ``randomForest(..., importance=True)`` the others say how much worse the trees do out of bag
    when its values are shuffled.

    Args:
        x: A forest.
        type: 1 for only the measure by shuffling, and 2 for only that by impurity.
        class_: With ``type=1``, the class whose rows are measured.
        scale: Whether to divide the measures by shuffling by their standard errors.

    Examples:
        >>> set_seed(1)
        >>> importance(randomForest("mpg ~ wt + hp + qsec", data("mtcars"), importance=True))
               %IncMSE IncNodePurity
        wt   19.593170      406.5191
        hp   18.954109      393.2929
        qsec  8.838493      220.7592
    """
    forest = require_forest(x, "importance")
    table, errors = forest.importance, forest.importances.errors
    values, headings = table.values.copy(), table.colnames or ()
    if errors is not None and one_flag(scale, "scale"):
        values[:, :-1] /= np.where(errors < np.finfo(float).eps, 1, errors)
    kept = slice(None)
    if type is not None:
        by_shuffling = one_integer(type, "type", at_least=1, at_most=2) == 1
        kept = slice(-2, -1) if by_shuffling else slice(-1, None)
        if class_ is not None and forest.classes:
            if not by_shuffling or errors is None:
                raise ValueError("a class has a measure only with type=1, after importance=True")
            at = class_position(forest.classes.levels, class_, "class_")
            kept = slice(at, at + 1)
    return matrix_of(values[:, kept], table.rownames, headings[kept])


def class_position(levels: tuple[str, ...], given: object, name: str) -> int:
    """The position, from 0, of the class with this label."""
    if (label := label_of(lone_item(given))) not in levels:
        raise ValueError(f"{name} must be one of {shown(list(levels))}, not {shown(given)}")
    return levels.index(label)


@declare("randomForest")
def getTree(rfobj: RandomForest, k: int = 1, labelVar: bool = False) -> Matrix | pd.DataFrame:
    """One tree of a forest, with a row for each node.

    A row goes left if its value is at most the split point. For a factor that number is a sum of
    1 for the first level, 2 for the second, 4 for the third and so on, over those that go left.

    Args:
        rfobj: A forest.
        k: Which tree, from 1.
        labelVar: Whether to give a data frame with the names of the variables and classes.

    Examples:
        >>> set_seed(1)
        >>> getTree(randomForest("Species ~ .", data("iris"), maxnodes=2))
          left daughter right daughter split var split point status prediction
        1             2              3         3        2.45      1          0
        2             0              0         0        0.00     -1          1
        3             0              0         0        0.00     -1          2
    """
    forest = require_forest(rfobj, "getTree")
    trees, classes = forest.kept_trees(), forest.classes
    number = one_integer(k, "k", at_least=1, at_most=len(trees))
    nodes = slice(*trees.starts[number - 1 : number + 1])
    columns = node_columns(trees.nodes[nodes], trees.values[nodes], classifies=bool(classes))
    table = np.column_stack(columns)
    if not one_flag(labelVar, "labelVar"):
        return matrix_of(table, numbered_labels(len(table)), _TREE_COLUMNS)
    frame = pd.DataFrame(table, numbered_index(len(table)), list(_TREE_COLUMNS))
    names = np.array([None, *forest.variable_names], object)[columns.variable]
    frame["split var"] = Factor.of(text_factor(names)).to_pandas().array
    if classes:
        frame["prediction"] = np.array([None, *classes.levels], object)[columns.prediction]
    return frame


@declare("randomForest")
def varUsed(x: RandomForest, by_tree: bool = False, count: bool = True) -> Simplified:
    """How often a forest splits on each predictor.

    Args:
        x: A forest.
        by_tree: Whether to answer for each tree: in a column of a matrix, or an item of a list.
        count: Whether to give counts, and not the positions of the predictors that are used.

    Examples:
        >>> set_seed(17)
        >>> varUsed(randomForest("Species ~ .", data("iris"), ntree=100))
        [1] 155 101 257 231
    """
    trees = require_forest(x, "varUsed").kept_trees()
    cells = np.arange(len(trees)).repeat(trees.sizes) * len(trees.levels) + trees.nodes["variable"]
    counts = np.bincount(cells[trees.nodes["left"] > 0], minlength=len(trees) * len(trees.levels))
    counts = counts.reshape(len(trees), -1)
    if one_flag(count, "count"):
        return (
            matrix_of(counts.T, None, None)
            if one_flag(by_tree, "by_tree")
            else Vector(counts.sum(0))
        )
    if one_flag(by_tree, "by_tree"):
        return List.of([Vector(np.flatnonzero(each) + 1) for each in counts])
    return Vector(np.flatnonzero(counts.sum(0)) + 1)


@declare("randomForest")
def treesize(x: RandomForest, terminal: bool = True) -> Vector:
    """The size of each tree of a forest.

    Args:
        x: A forest.
        terminal: Whether to count the leaves, and not all the nodes.

    Examples:
        >>> set_seed(1)
        >>> treesize(randomForest("Species ~ .", data("iris"), ntree=5))
        [1] 6 9 8 9 8
    """
    sizes = require_forest(x, "treesize").kept_trees().sizes
    return Vector((sizes + 1) / 2 if one_flag(terminal, "terminal") else sizes)
