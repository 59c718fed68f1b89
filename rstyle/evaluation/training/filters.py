"""The importance of each predictor by itself, for models that have no measure of their own."""

import itertools

import numpy as np
import pandas as pd

from rstyle.evaluation.training.loess import smoothed
from rstyle.evaluation.training.predictors import Floats, Predictors
from rstyle.formulas.schema import LOGICAL_LEVELS
from rstyle.runtime.warnings import differs_from_r

_DISTINCT_SHARE_FOR_A_CURVE = 0.2


def filter_importance(original: Predictors, nonpara: bool) -> tuple[pd.DataFrame, str]:
    """From the response and the predictors, their importance and the name of its measure."""
    (response, *variables), (y, *columns) = original.variables, original.values.T
    if sum(variable.kind == "factor" for variable in variables) == 1:
        differs_from_r("R cannot measure importance without the model if one predictor is a factor")
    known = (~np.isnan(x + y) for x in columns)
    pairs = [(x[rows], y[rows]) for x, rows in zip(columns, known, strict=True)]
    names = list(original.names[1:])
    if response.kind in ("integer", "double"):
        measure, words = (_r_squared, "loess r-squared") if nonpara else (_t_value, "Linear model")
        return pd.DataFrame({"Overall": [measure(*pair) for pair in pairs]}, names), words
    levels = response.levels or LOGICAL_LEVELS
    if len(levels) > 3:
        differs_from_r("each class gets the best of its own pairs, where R takes other classes'")
    areas = [_best_areas(*pair, len(levels)) for pair in pairs]
    return pd.DataFrame(areas, names, list(levels)), "ROC curve"


def _best_areas(x: Floats, codes: Floats, classes: int) -> Floats:
    """For each class, how well `x` tells it from the class that it differs from most."""
    best = np.zeros(classes)
    for first, second in itertools.combinations(range(classes), 2):
        area = _chance_of_more(x[codes == second], x[codes == first])
        best[[first, second]] = np.fmax(best[[first, second]], max(area, 1 - area))
    return best


def _chance_of_more(values: Floats, others: Floats) -> float:
    """The area under the ROC curve: how often a value exceeds another, with half for a tie."""
    others, pairs = np.sort(others), len(values) * len(others)
    halves = sum(int(others.searchsorted(values, side).sum()) for side in ("left", "right"))
    return halves / (2 * pairs) if pairs else np.nan


def _r_squared(x: Floats, y: Floats) -> float:
    distinct = len(np.unique(x))
    if distinct < 2:
        return np.nan
    if distinct < _DISTINCT_SHARE_FOR_A_CURVE * len(x):
        return _line_r_squared(x, y)
    unexplained = np.sum((y - smoothed(x, y)) ** 2) / np.sum((y - y.mean()) ** 2)
    return float(np.maximum(1 - unexplained, 0))


def _line_r_squared(x: Floats, y: Floats) -> float:
    return float(np.corrcoef(x, y)[0, 1] ** 2) if len(np.unique(x)) > 1 else np.nan


def _t_value(x: Floats, y: Floats) -> float:
    explained = np.float64(_line_r_squared(x, y))
    with np.errstate(divide="ignore"):
        return float(np.sqrt(explained * (len(x) - 2) / (1 - explained)))
