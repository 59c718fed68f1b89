"""The trees as R lays them out, with nodes, variables and classes counted from 1."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.formulas.schema import Schema
from rstyle.kernels.records import Floats, Integers, Records
from rstyle.models.forests.engine.trees import Trees
from rstyle.models.forests.outcomes import matrix_of
from rstyle.values.arrays import RArray, Vector
from rstyle.values.cells import Cells
from rstyle.values.lists import List
from rstyle.values.numerics import sums

_LEAF, _CLASS_SPLIT, _REGRESSION_SPLIT = -1, 1, -3


class NodeColumns(NamedTuple):
    """The columns of `getTree`. A leaf has 0 in the first four."""

    left: Integers
    right: Integers
    variable: Integers
    cut: Floats
    status: Integers
    prediction: NDArray[Any]


def node_columns(nodes: Records, values: Floats, *, classifies: bool) -> NodeColumns:
    """R's description of some nodes."""
    left = nodes["left"].astype(np.int64)
    is_split = left > 0
    return NodeColumns(
        left=left + is_split,
        right=left + 2 * is_split,
        variable=nodes["variable"].astype(np.int64) + is_split,
        cut=nodes["cut"],
        status=np.where(is_split, _CLASS_SPLIT if classifies else _REGRESSION_SPLIT, _LEAF),
        prediction=values.astype(np.int64) + 1 if classifies else values,
    )


def forest_list(
    trees: Trees, schema: Schema, names: tuple[str, ...], units: Floats, cutoff: Floats, y: Floats
) -> List:
    """A model's `forest`, whose matrices have a column for each tree."""
    is_node = np.arange(trees.sizes.max()) < trees.sizes[:, None]

    def padded(values: NDArray[Any]) -> RArray:
        table = np.zeros(is_node.shape, values.dtype)
        table[is_node] = values
        return matrix_of(table.T, None, None)

    columns = node_columns(trees.nodes, trees.values, classifies=len(units) > 0)
    left, right, variable, cut, status, prediction = map(padded, columns)
    if not len(units):
        prediction.values[~is_node.T] = sums.mean(y)  # R adds the mean to its padding too.
    ncat = np.maximum(trees.levels, 1)
    fields: dict[str, Any] = {"ndbigtree": Vector(trees.sizes), "nodestatus": status}
    sizes = {"nrnodes": is_node.shape[1], "ntree": len(trees)}
    if len(units):
        children = RArray.of(Cells(np.stack([left.values, right.values], axis=1), "integer"))
        fields |= {"bestvar": variable, "treemap": children, "nodepred": prediction}
        fields |= {"xbestsplit": cut, "pid": Vector(units), "cutoff": Vector(cutoff)}
        fields |= {"ncat": Vector(ncat, names), "maxcat": int(ncat.max())}
        fields |= sizes | {"nclass": len(units)}
    else:
        fields |= {"leftDaughter": left, "rightDaughter": right, "nodepred": prediction}
        fields |= {"bestvar": variable, "xbestsplit": cut, "ncat": Vector(ncat, names)} | sizes
    labels = [
        Vector(each.levels if count or each.ordered else [0.0])
        for each, count in zip(schema.predictors, trees.levels, strict=True)
    ]
    return List.of([*fields.values(), List.of(labels, names)], (*fields, "xlevels"))
