"""What a tree of partykit says of rows."""

import numpy as np
import pandas as pd

from rstyle.kernels.records import Rows
from rstyle.models.conditional_trees.partykit.model import Party
from rstyle.models.generics import fitted_method, predict_method
from rstyle.models.predictions import row_series
from rstyle.runtime.arguments import match_arg, suggests_arguments
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.labelled import RFrame, RSeries

_TYPES, _SYNONYMS = ("response", "prob", "node"), {"class": "response", "raw": "prob"}


@predict_method.register(Party)
@suggests_arguments
def _predict(fit: Party, newdata: object = None, type: str = "response") -> RSeries | RFrame:
    type = match_arg(type, _TYPES, "type", _SYNONYMS)
    if type == "prob" and not fit.classes:
        raise ValueError(
            'type="prob" needs a classification tree, and this is a regression tree: leave type '
            "out, or make the response a factor"
        )
    if newdata is not None:
        descent, index = fit.partition.descent(fit.schema, newdata)
        return _at_leaves(fit, descent.at_random(), index, type)
    leaves = fit.partition.where
    result = _at_leaves(fit, leaves, pd.RangeIndex(len(leaves)), type)
    # R names the rows by their leaves.
    result.index = pd.Index(leaves.astype(np.int64) + fit.first)
    return result


def _at_leaves(fit: Party, leaves: Rows, index: pd.Index, type: str) -> RSeries | RFrame:
    if type == "node":
        return row_series(leaves.astype(np.int64) + fit.first, index)
    if not fit.classes:
        return row_series(fit.leaf_predictions.take(leaves), index)
    if type == "prob":
        if np.isnan(fit.partition.y).any():
            differs_from_r(
                "some training rows have no class: R counts them in a leaf's size, and so gives "
                "probabilities that total less than 1"
            )
        return fit.classes.probabilities(
            fit.partition.leaf_values.take(leaves, axis=0), index, named=True
        )
    return fit.classes.predictions(
        fit.leaf_predictions.astype(np.int64).take(leaves), index, named=True
    )


@fitted_method.register
def _fitted(fit: Party) -> pd.DataFrame:
    return fit.fitted
