"""What a tree of party says of rows, and of its nodes."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.declarations import declare
from rstyle.display.summaries.generic import summary
from rstyle.display.summaries.vectors import bare_summary
from rstyle.kernels.records import Rows
from rstyle.models.conditional_trees.party.model import BinaryTree, TreeNode
from rstyle.models.generics import predict_method, weights_method
from rstyle.models.outcomes import class_chances
from rstyle.models.predictions import row_matrix, row_series
from rstyle.runtime.arguments import match_arg, shown, suggests_arguments
from rstyle.values.arrays import Vector
from rstyle.values.convert import numbers_of
from rstyle.values.labelled import RSeries
from rstyle.values.lists import List

_TYPES, _SYNONYMS = ("response", "node", "prob"), {"class": "response", "raw": "prob"}


@predict_method.register(BinaryTree)
@suggests_arguments
def _predict(fit: BinaryTree, newdata: object = None, type: str = "response") -> Any:
    type = match_arg(type, _TYPES, "type", _SYNONYMS)
    if type == "prob":
        return treeresponse(fit, newdata)
    leaves, index = _leaves(fit, newdata)
    if type == "node":
        return row_series(leaves.astype(np.int64) + 1, index, named=False)
    values = fit.partition.leaf_values
    if fit.classes:
        return fit.classes.predictions(values.argmax(axis=1).take(leaves), index, named=False)
    assert fit.schema.response is not None
    return row_matrix(values.take(leaves, axis=0), index, [fit.schema.response.name], named=False)


@class_chances.register
def _probabilities(fit: BinaryTree, newdata: object) -> object:
    return fit.partition.leaf_values[_leaves(fit, newdata)[0]]


def _leaves(fit: BinaryTree, newdata: object) -> tuple[Rows, pd.Index]:
    if newdata is None:
        return fit.partition.where, fit.rows.index
    descent, index = fit.partition.descent(fit.schema, newdata)
    return descent.by_majority(), index


def _require_tree(given: object, function: str) -> BinaryTree:
    if not isinstance(given, BinaryTree):
        raise TypeError(f"{function}() needs a tree from party's ctree, not {shown(given)}")
    return given


@summary.register
def _summary(object: BinaryTree) -> Vector:
    return bare_summary(1, "S4", "BinaryTree")


@weights_method.register(BinaryTree)
def _weights(object: BinaryTree) -> List:
    leaves = object.partition.where.tolist()
    vectors = {leaf: TreeNode(object, leaf).weights for leaf in set(leaves)}
    return List.of(map(vectors.__getitem__, leaves))


@declare("modeltools", also_in=("party",))
def Predict(object: BinaryTree, newdata: object = None, type: str = "response") -> Any:
    """party's other name for `predict`.

    Args:
        object: A tree from party's `ctree`.
        newdata: A DataFrame; by default the training rows.
        type: ``"response"``, ``"node"`` as `where`, or ``"prob"`` as `treeresponse`.

    Examples:
        >>> rprint(Predict(ctree("Species ~ .", data("iris")), head(data("iris"), 1)))
        [1] setosa
        Levels: setosa versicolor virginica
    """
    return _predict(_require_tree(object, "Predict"), newdata, type)


@declare("party", pure=True)
def where(object: BinaryTree, newdata: object = None) -> RSeries:
    """The number of the leaf in which each row ends.

    Args:
        object: A tree from party's `ctree`.
        newdata: A DataFrame; by default the training rows, of which those of weight 0 give 0.

    Examples:
        >>> rprint(where(ctree("Species ~ .", data("iris")), data("iris").rloc[c(1, 60), ]))
        [1] 2 5
    """
    fit = _require_tree(object, "where")
    if newdata is None:
        return row_series(fit.where.values, fit.rows.index, named=False)
    leaves: RSeries = _predict(fit, newdata, "node")
    return leaves


@declare("party")
def treeresponse(object: BinaryTree, newdata: object = None) -> List:
    """A list with each row's class probabilities, or in regression its mean.

    Args:
        object: A tree from party's `ctree`.
        newdata: A DataFrame; by default the training rows.

    Examples:
        >>> treeresponse(ctree("Species ~ .", data("iris"))).r[120]
        [1] 0.0 0.5 0.5
    """
    leaves, _ = _leaves(_require_tree(object, "treeresponse"), newdata)
    values = object.partition.leaf_values
    vectors = {leaf: Vector(values[leaf]) for leaf in np.unique(leaves).tolist()}
    return List.of(map(vectors.__getitem__, leaves.tolist()))


@declare("party")
def nodes(object: BinaryTree, where: object) -> List:
    """A list of some nodes, each with R's fields, such as `prediction` and `criterion`.

    Args:
        object: A tree from party's `ctree`.
        where: The nodes' numbers.

    Examples:
        >>> nodes(ctree("Species ~ .", data("iris")), 6)[0].prediction
        [1] 0.0 0.5 0.5
    """
    count = len(_require_tree(object, "nodes").partition.tree.nodes)
    numbers = numbers_of(where, "where").tolist()
    if unknown := [number for number in numbers if number not in range(1, count + 1)]:
        raise ValueError(f"the tree has the nodes 1 to {count}, and no node {unknown[0]:g}")
    return List.of(TreeNode(object, int(number) - 1) for number in numbers)
