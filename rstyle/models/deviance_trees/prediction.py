"""What a tree says of rows: its predictions, residuals, deviance and errors."""

import numpy as np
import pandas as pd

from rstyle.declarations import Atomic, declare
from rstyle.formulas.evaluation import evaluate
from rstyle.kernels.records import Floats, Rows
from rstyle.models.descent import find_leaves
from rstyle.models.deviance_trees.engine.sequence import misclassified, probabilities
from rstyle.models.deviance_trees.model import DevianceTree, require_tree
from rstyle.models.generics import deviance_method, predict_method, residuals_method
from rstyle.models.predictions import row_series
from rstyle.runtime.arguments import match_arg, one_flag, suggests_arguments
from rstyle.runtime.warnings import differs_from_r
from rstyle.streams.ties import sampled_largest
from rstyle.values.arrays import Vector
from rstyle.values.labelled import RFrame, RSeries
from rstyle.values.numerics import sums

_LEVELS_THAT_R_ROUTES = 26


@predict_method.register(DevianceTree)
@suggests_arguments
def predict(model: DevianceTree, newdata: object = None, type: str = "vector") -> RSeries | RFrame:
    """A prediction for each row of `newdata`, or else of the training data."""
    type = match_arg(
        type, ("vector", "class", "where"), "type", {"prob": "vector", "raw": "vector"}
    )
    tree, classes = model.tree, model.classes
    if classes is None and type == "class":
        raise ValueError('type="class" needs a classification tree: make the response a factor')
    where, index = (tree.where, model.rows.index) if newdata is None else nodes_of(model, newdata)
    if type == "where":
        return row_series(where.astype(np.int64) + 1, index)
    if classes is None:
        return row_series(tree.nodes["value"].take(where), index)
    shares = probabilities(tree)
    if type == "vector":
        return classes.probabilities(shares.take(where, axis=0), index, named=True)
    codes = shares.argmax(axis=1).take(where)
    is_tied = ((shares == shares.max(axis=1, keepdims=True)).sum(axis=1) > 1).take(where)
    codes[is_tied] = sampled_largest(shares[where[is_tied]])
    return classes.predictions(codes, index, named=False)


def nodes_of(model: DevianceTree, newdata: object) -> tuple[Rows, pd.Index]:
    """Where each new row ends: at a leaf, or at a split that lacks its value or its level."""
    source = model.schema.source_of(newdata)
    columns, index = model.schema.encode(source, unseen="skip")

    def column(at: int) -> Floats:
        variable, values = model.schema.predictors[at], columns[at]
        if variable.kind != "factor":
            return values
        given = evaluate(variable.expression, source)
        if given.kind != "factor" or (given.values != values).any():
            differs_from_r(f"{variable.name!r} is matched by its labels, and in R by their codes")
        elif values.max(initial=0) >= _LEVELS_THAT_R_ROUTES:
            differs_from_r(f"R stops a row at any level of {variable.name!r} after the 26th")
        return np.where(values < 0, np.nan, values)

    return find_leaves(model.tree, column, len(columns), len(index), usesurrogate=0), index


@residuals_method.register
def residuals(model: DevianceTree, type: str = "usual") -> RSeries:
    """Each training row's response less its leaf's mean, or whether its leaf's class is wrong."""
    match_arg(type, ("usual",), "type")
    values = model.tree.nodes["value"].take(model.tree.where)
    misses = (model.truths != values) + 0.0 if model.classes else model.truths - values
    return row_series(misses, model.rows.index)


@deviance_method.register
def deviance(model: DevianceTree) -> float:
    """The sum over the leaves."""
    return float(sums.total(model.tree.nodes["risk"][~model.tree.is_split()]))


@declare("tree")
def misclass_tree(tree: DevianceTree, detail: bool = False) -> Atomic:
    """The number, or the weight, of the training rows that a tree classifies wrongly.

    Args:
        tree: A classification tree.
        detail: Whether to give the number at each node, and not the sum over the leaves.

    Examples:
        >>> rprint(misclass_tree(tree("Species ~ .", data("iris"))))
        [1] 4
    """
    if require_tree(tree, "misclass_tree").classes is None:
        raise ValueError("misclass_tree() needs a classification tree")
    wrong = misclassified(tree.tree)
    if one_flag(detail, "detail"):
        return Vector(wrong, list(map(str, tree.tree.nodes["number"].tolist())))
    return float(sums.total(wrong[~tree.tree.is_split()]))
