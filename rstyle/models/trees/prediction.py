"""What a tree says of rows: `predict`, `residuals` and `xpred_rpart`."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.base import RArray
from rstyle.declarations import declare
from rstyle.formatting.numbers import format_numbers
from rstyle.formulas.evaluation import evaluate
from rstyle.formulas.missing import na_action_named, rows_to_drop
from rstyle.kernels.records import Rows
from rstyle.models.descent import find_leaves
from rstyle.models.generics import predict_method, residuals_method
from rstyle.models.predictions import row_matrix, row_series
from rstyle.models.trees.control import checked_xval, engine_control, folds_of
from rstyle.models.trees.engine.cross_prediction import predict_held_out
from rstyle.models.trees.engine.fitting import CP
from rstyle.models.trees.engine.presorting import presort
from rstyle.models.trees.model import Rpart, require_tree
from rstyle.models.trees.preparing import as_floats, problem_of
from rstyle.runtime.arguments import match_arg, one_flag, suggests_arguments
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.cells import Cells
from rstyle.values.convert import numbers_of
from rstyle.values.labelled import RFrame, RSeries
from rstyle.values.labels import index_labels, numbered_index

_TYPES = ("vector", "prob", "class", "matrix")


@predict_method.register(Rpart)
@suggests_arguments
def predict(
    tree: Rpart,
    newdata: object = None,
    type: str | None = None,
    na_action: object = "na_pass",
) -> RSeries | RFrame:
    """A prediction for each row of `newdata`, or else of the training data."""
    if type is None:
        type = "vector" if tree.classes is None else "prob"
    type = match_arg(type, _TYPES, "type", {"raw": "prob"})
    if tree.classes is None and type in ("prob", "class"):
        raise ValueError(
            f'type="{type}" needs a classification tree, and this is a regression tree: leave '
            'type out, or fit with method="class"'
        )
    if newdata is None:
        where, index = tree.rows.restore(tree.tree.where, len(tree.tree.nodes))
        return _node_values(tree, where, index, type, named=tree.inherited is None)

    variables = tree.schema.predictors
    columns, index = tree.schema.encode(newdata)
    if (action := na_action_named(na_action)) != "na_pass":
        named = [
            (variable.name, Cells(values, variable.kind))
            for variable, values in zip(variables, columns, strict=True)
        ]
        if (dropped := rows_to_drop(action, None, named, None)) is not None:
            columns, index = [values[~dropped] for values in columns], index[~dropped]
    usesurrogate = tree.settings["usesurrogate"]
    where = find_leaves(
        tree.tree,
        lambda at: as_floats(variables[at], columns[at]),
        len(columns),
        len(index),
        usesurrogate,
    )
    return _node_values(tree, where, index, type, named=len(tree.tree.nodes) > 1)  # As in R.


def _node_values(
    tree: Rpart, where: Rows, index: pd.Index, type: str, *, named: bool
) -> RSeries | RFrame:
    """The prediction at these nodes. The position after the last node stands for NA."""
    values, classes = tree.tree.nodes["value"], tree.classes
    if classes is None or type == "vector":
        values = np.concatenate([values + (classes is not None), [np.nan]])
        return row_series(values.take(where), index, named=named)
    if type == "class":
        codes = np.concatenate([values, [-1]]).astype(np.min_scalar_type(-len(classes.levels)))
        return classes.predictions(codes.take(where), index, named=named)
    known = tree.yval2 if type == "matrix" else tree.class_probabilities
    table = np.zeros((len(known) + 1, known.shape[1] if type == "matrix" else len(classes.levels)))
    table[:-1, : known.shape[1]], table[-1] = known, np.nan
    if type == "matrix":
        columns = numbered_index(table.shape[1])
        return row_matrix(table.take(where, axis=0), index, columns, named=named)
    return classes.probabilities(table.take(where, axis=0), index, named=named)


@residuals_method.register
def _residuals(tree: Rpart, type: str = "usual") -> RSeries:
    type = match_arg(type, ("usual", "pearson", "deviance"), "type")
    y, where = tree.inputs.y, tree.tree.where
    if y is None:
        raise ValueError("residuals need the response, which a tree saved with y=False lacks")
    predicted = tree.tree.nodes["value"][where]
    if tree.totals is None:
        values = y - predicted
    elif type == "usual":
        values = tree.totals.loss[y.astype(np.int64), predicted.astype(np.int64)]
    else:
        chance = tree.class_probabilities[where, y.astype(np.int64)]
        with np.errstate(divide="ignore"):
            values = (1 - chance) / chance if type == "pearson" else -2 * np.log(chance)
    return row_series(*tree.rows.restore(values, np.nan), named=tree.totals is None)


def _training_columns(tree: Rpart) -> list[NDArray[Any]]:
    if tree.inputs.columns is not None:
        return tree.inputs.columns
    if tree.inputs.source is None:
        raise ValueError(
            "xpred_rpart needs the data: fit with model=True a tree that has none or that you save"
        )
    data, rows = tree.inputs.source
    used = slice(None) if rows is None else rows
    source, variables = tree.schema.source_of(data), tree.schema.predictors
    is_intact = rows is None or rows.max() < len(source.index)
    if not (is_intact and source.index[used].equals(tree.rows.index)):
        raise ValueError("the data's rows have changed since the fit: fit again, with model=True")
    return [each.encode(evaluate(each.expression, source).take(used), "data") for each in variables]


@declare("rpart", random=True)
def xpred_rpart(
    fit: Rpart, xval: object = 10, cp: object = None, return_all: bool = False
) -> RFrame | RArray:
    """Each training row's cross-validated prediction, at each of several complexities.

    Args:
        fit: A tree. One that was saved and loaded must have been fitted with ``model=True``.
        xval: The number of folds, or each row's fold number.
        cp: The complexities. By default, the geometric means of the intervals in `cptable`.
        return_all: For classification, give an array whose third axis has the class, the node's
            class counts and its weight.

    Returns:
        A matrix with a row for each training row and a column for each complexity. Classes are
        counted from 1.

    Examples:
        >>> fit = rpart("mpg ~ .", data("mtcars"))
        >>> set_seed(1)
        >>> rprint(head(xpred_rpart(fit), 2))
                      0.82156261 0.25038863 0.03122244
        Mazda RX4       19.27931   16.43000   18.05385
        Mazda RX4 Wag   20.14483   17.31818   20.32222
    """
    inputs, index = require_tree(fit, "xpred_rpart").inputs, fit.rows.index
    columns = _training_columns(fit)
    assert inputs.y is not None
    if cp is None:
        table = fit.fit.table[:, CP]
        with np.errstate(invalid="ignore"):
            cps = np.concatenate([(1 + table[:1]) / 2, np.sqrt(table[:-1] * table[1:])])
    elif not len(cps := numbers_of(cp, "cp")) or np.isnan(cps).any():
        raise ValueError("cp must hold at least one number, and no missing value")
    else:
        differs_from_r("each column is that of the cp given, where R rescales cp for its labels")
    details = one_flag(return_all, "return_all") and fit.classes is not None
    groups = folds_of(checked_xval(xval), len(index), fit.rows.omitted)
    if groups is None:
        raise ValueError("xval must give at least 2 folds")

    problem = problem_of(fit.schema, columns, inputs.y, inputs.weights, inputs.parms, inputs.costs)
    values = predict_held_out(presort(problem), engine_control(fit.settings), groups, cps, details)
    names = format_numbers(cps)
    if details:
        return RArray(values, [index_labels(index), names, None])
    return row_matrix(values[:, :, 0], index, names)
