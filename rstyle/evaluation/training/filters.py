"""The importance of each predictor by itself, for models that have no measure of their own."""

import itertools
from typing import Any

import numpy as np
import pandas as pd

from rstyle.declarations import declare
from rstyle.evaluation.training.inputs import Inputs
from rstyle.evaluation.training.loess import smoothed
from rstyle.evaluation.training.predictors import Floats, Predictors
from rstyle.formulas.schema import LOGICAL_LEVELS
from rstyle.formulas.sources import source_of_table
from rstyle.graphics import lines, plot
from rstyle.runtime.arguments import one_flag
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.arrays import Matrix
from rstyle.values.columns import as_column

_DISTINCT_SHARE_FOR_A_CURVE = 0.2


@declare("caret")
def filterVarImp(x: Any, y: Any, nonpara: bool = False) -> pd.DataFrame:
    """The importance of each column of `x` by itself for the response `y`.

    For classes it is the area under the ROC curve. For numbers it is the size of a line's t
    statistic, or with `nonpara` the R squared of a smooth curve.

    Examples:
        >>> rprint(filterVarImp(data("mtcars").rloc[2:3], data("mtcars").r.mpg))
              Overall
        cyl  8.919699
        disp 8.747152
    """
    return filter_importance(Inputs.of_arrays(x, y, None).original, one_flag(nonpara, "nonpara"))[0]


@declare("caTools", may_draw=True, ignores=("alg",))
def colAUC(X: Any, y: Any, plotROC: bool = False) -> Matrix:
    """The area under the ROC curve of each column of `X`, for each pair of the classes in `y`.

    Whichever class has the higher values counts as the event. `plotROC` draws the curves.

    Examples:
        >>> colAUC(c(1, 3, 2, 4), c("a", "a", "b", "b"))
                [,1]
        a vs. b 0.75
    """
    source, classes = source_of_table(X, "X"), as_column(y, "y").as_factor()
    columns = [source.column(name).floats(name) for name in source.names]
    if len(classes) != len(source.index) or len(classes.levels) < 2:
        raise ValueError("y must have a class for each row of X, and at least two classes")
    pairs = list(itertools.combinations(range(len(classes.levels)), 2))
    groups = [[x[classes.values == code] for code in pair] for pair in pairs for x in columns]
    areas = np.array([_chance_of_more(*group) for group in groups])
    if one_flag(plotROC, "plotROC"):
        _draw_curves(
            [each if area >= 0.5 else each[::-1] for each, area in zip(groups, areas, strict=True)]
        )
    return Matrix(
        np.maximum(areas, 1 - areas).reshape(len(pairs), -1),
        [" vs. ".join(classes.levels[code] for code in pair) for pair in pairs],
        source.names if source.named else None,
    )


def _draw_curves(groups: list[list[Floats]]) -> None:
    """A curve for each pair of the events' values and the others'."""
    plot((0, 1), (0, 1), type="l", lty=3, xlab="False alarms", ylab="Detections", main="ROC Curves")
    for number, group in enumerate(groups, 1):
        cuts = np.append(np.unique(np.concatenate(group)), np.inf)
        found, alarms = (1 - np.sort(each).searchsorted(cuts) / len(each) for each in group)
        lines(alarms, found, col=number)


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
