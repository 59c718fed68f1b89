"""What bagged trees say of new rows, and of the rows that they did not draw."""

import math
from typing import Any

import numpy as np

from rstyle.formatting.undefined import with_undefined
from rstyle.kernels.records import Floats, Integers
from rstyle.models.ensembles.growing import floats_of, leaves_of
from rstyle.models.ensembles.ipred.model import BaggedTrees
from rstyle.models.generics import predict_method
from rstyle.models.predictions import row_series
from rstyle.models.trees.model import Rpart
from rstyle.runtime.arguments import match_arg, suggests_arguments
from rstyle.runtime.warnings import differs_from_r
from rstyle.streams.ties import sampled_largest
from rstyle.values.labelled import RFrame, RSeries
from rstyle.values.numerics import sums

_FEWEST_TREES_OUT_OF_BAG = 10  # R's.


@predict_method.register(BaggedTrees)
@suggests_arguments
def predict(
    model: BaggedTrees, newdata: object = None, type: str = "class", aggregation: str | None = None
) -> RSeries | RFrame:
    """A prediction for each row of `newdata`, or else for each training row out of bag."""
    classes = model.classes
    ways = ("majority", "average", "weighted")[classes is None :]
    way = ways[0] if aggregation is None else match_arg(aggregation, ways, "aggregation")
    if classes:
        type = match_arg(type, ("class", "prob"), "type", {"raw": "prob"})
    if newdata is None:
        totals, index = _totals_out_of_bag(model, way), model.index
    else:
        columns, index = model.schema.encode(newdata)
        totals = _totals(model, floats_of(model.schema, columns), way)
    if classes is None:
        return row_series(_means(totals), index, named=False)
    if type == "class":
        return classes.predictions(_winners(totals), index, named=False)
    with np.errstate(invalid="ignore"):
        shares = totals / sums.total(totals.T)[:, None]
    return classes.probabilities(with_undefined(shares), index, named=False)


def out_of_bag_error(model: BaggedTrees) -> float:
    """The error in the rows that some tree did not draw."""
    if model.classes is None:
        misses = (_means(_totals_out_of_bag(model, "average")) - model.truths) ** 2
    else:
        winners = _winners(_totals_out_of_bag(model, "majority"))
        misses = np.where((winners < 0) | np.isnan(model.truths), np.nan, winners != model.truths)
    known = misses[~np.isnan(misses)]
    error = float(sums.mean(known)) if len(known) else math.nan
    return error if model.classes else math.sqrt(error)


def check_out_of_bag(trees: int, keeps_x: bool) -> None:
    """Raise unless such a model can predict its training rows."""
    if not keeps_x:
        raise ValueError("predictions out of bag need the predictors: leave keepX=True")
    if trees < _FEWEST_TREES_OUT_OF_BAG:
        raise ValueError(
            f"predictions out of bag need nbagg of at least {_FEWEST_TREES_OUT_OF_BAG}, not {trees}"
        )


def _totals_out_of_bag(model: BaggedTrees, way: str) -> Floats:
    check_out_of_bag(len(model.trees), model.columns is not None)
    return _totals(model, floats_of(model.schema, model.columns or []), way, out_of_bag=True)


def _totals(
    model: BaggedTrees, columns: list[Floats], way: str, *, out_of_bag: bool = False
) -> Floats:
    """For each row, the sum of `_node_amounts` over the trees."""
    width = len(model.classes.levels) if model.classes else 2
    totals = np.zeros((len(columns[0]), width))
    for tree, bag in zip(model.trees, model.bags, strict=True):
        amounts = _node_amounts(tree, way, width).take(leaves_of(tree, columns), axis=0)
        if out_of_bag:
            amounts[bag] = 0
        totals += amounts
    if not out_of_bag and np.logical_and.reduce([np.isnan(each) for each in columns]).any():
        differs_from_r("a row lacks every predictor: R drops it, and shifts the later predictions")
    return totals


def _node_amounts(tree: Rpart, way: str, width: int) -> Floats:
    """What each node adds: to each class's votes, or to a mean's numerator and denominator."""
    nodes = tree.tree.nodes
    amounts = np.zeros((len(nodes), width))
    if way == "weighted":  # The training rows that ended there.
        where, y = tree.tree.where, tree.inputs.y
        assert y is not None
        parts: list[Any] = [y == code for code in range(width)] if tree.classes else [y, None]
        for column, part in enumerate(parts):
            amounts[:, column] = np.bincount(where, part, len(nodes))
    elif tree.classes is None:
        amounts[:, 0], amounts[:, 1] = nodes["value"], 1
    elif way == "majority":
        amounts[np.arange(len(nodes)), nodes["value"].astype(np.intp)] = 1
    else:
        amounts[:, : tree.class_probabilities.shape[1]] = tree.class_probabilities
    return amounts


def _means(totals: Floats) -> Floats:
    counts = totals[:, 1]
    means = np.full(len(totals), np.nan)
    np.divide(totals[:, 0], counts, out=means, where=counts > 0)
    return means


def _winners(votes: Floats) -> Integers:
    winners = sampled_largest(votes)
    if (unjudged := ~votes.any(axis=1)).any():
        differs_from_r(
            "a row that every tree drew has no class out of bag: R gives it one at random, and "
            "counts that in the error"
        )
    return np.where(unjudged, -1, winners)
