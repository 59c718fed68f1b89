"""The scores of the package MLmetrics. As there, the order of the first two arguments varies."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rstyle.base.elementwise import log1p
from rstyle.base.factors import used_levels
from rstyle.base.tables import table
from rstyle.declarations import declare
from rstyle.evaluation.metrics.errors import Errors, Floats, cross_entropy, mean_of
from rstyle.evaluation.metrics.outcomes import Outcomes
from rstyle.evaluation.pairs import (
    ClassPairs,
    paired_columns,
    positions_in,
    positive_class,
    refuse_missing,
)
from rstyle.evaluation.roc.cutoffs import Ranking, trapezoids
from rstyle.formatting.undefined import NOT_A_NUMBER
from rstyle.runtime.arguments import one_number, shown
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.arrays import Table
from rstyle.values.cells import NUMBER_KINDS, Cells
from rstyle.values.columns import as_column
from rstyle.values.convert import numbers_of, numeric_array
from rstyle.values.scalars import NA

_NAMES = ("y_true", "y_pred")
_LEAST_PROBABILITY = 1e-15  # So that one confident mistake does not make the loss infinite.


@declare("MLmetrics")
def Accuracy(y_pred: Any, y_true: Any) -> float:
    """The share of predictions that are right.

    Args:
        y_pred: The predicted classes.
        y_true: The true ones.

    Examples:
        >>> Accuracy(c(0, 1, 1, 1), c(0, 0, 1, 1))
        0.75
    """
    pairs = ClassPairs.of(*paired_columns(y_true, y_pred, _NAMES, recycle=True), _NAMES)
    return NA if pairs.missing().any() else pairs.accuracy()


@declare("MLmetrics")
def ConfusionMatrix(y_pred: Any, y_true: Any) -> Table:
    """The table of true classes, down the side, against predicted ones.

    Args:
        y_pred: The predicted classes.
        y_true: The true ones.

    Examples:
        >>> ConfusionMatrix(c(0, 1, 1), c(0, 0, 1))
              y_pred
        y_true 0 1
             0 1 1
             1 0 1
    """
    return table(y_true=y_true, y_pred=y_pred)


@declare("MLmetrics")
def Precision(y_true: Any, y_pred: Any, positive: Any = None) -> float:
    """The share of the cases predicted to be positive that are.

    Args:
        y_true: The true classes.
        y_pred: The predicted ones.
        positive: The class of interest; by default the first of `y_true`, so 0 and not 1.

    Examples:
        >>> Precision(c(0, 0, 1, 1), c(0, 1, 1, 1), positive=0)
        1.0
    """
    return _rate(Outcomes.precision, y_true, y_pred, positive)


@declare("MLmetrics")
def Recall(y_true: Any, y_pred: Any, positive: Any = None) -> float:
    """The share of the positive cases that are predicted to be.

    Args:
        y_true: The true classes.
        y_pred: The predicted ones.
        positive: The class of interest; by default the first of `y_true`, so 0 and not 1.

    Examples:
        >>> Recall(c(0, 0, 1, 1), c(0, 1, 1, 1), positive=0)
        0.5
    """
    return _rate(Outcomes.sensitivity, y_true, y_pred, positive)


@declare("MLmetrics")
def Sensitivity(y_true: Any, y_pred: Any, positive: Any = None) -> float:
    """Another name for `Recall`.

    Args:
        y_true: The true classes.
        y_pred: The predicted ones.
        positive: The class of interest; by default the first of `y_true`, so 0 and not 1.

    Examples:
        >>> Sensitivity(c(0, 0, 1, 1), c(0, 1, 1, 1), positive=1)
        1.0
    """
    return Recall(y_true, y_pred, positive)


@declare("MLmetrics")
def Specificity(y_true: Any, y_pred: Any, positive: Any = None) -> float:
    """The share of the negative cases that are predicted to be.

    Args:
        y_true: The true classes.
        y_pred: The predicted ones.
        positive: The class of interest; by default the first of `y_true`, so 0 and not 1.

    Examples:
        >>> Specificity(c(0, 0, 1, 1), c(0, 1, 1, 1), positive=1)
        0.5
    """
    return _rate(Outcomes.specificity, y_true, y_pred, positive)


@declare("MLmetrics", "F1_Score")
def F1_Score(y_true: Any, y_pred: Any, positive: Any = None) -> float:
    """The harmonic mean of `Precision` and `Recall`.

    Args:
        y_true: The true classes.
        y_pred: The predicted ones.
        positive: The class of interest; by default the first of `y_true`, so 0 and not 1.

    Examples:
        >>> F1_Score(c(0, 0, 1, 1), c(0, 1, 1, 1), positive=1)
        0.8
    """
    return _rate(Outcomes.f_measure, y_true, y_pred, positive)


@declare("MLmetrics", "FBeta_Score")
def FBeta_Score(y_true: Any, y_pred: Any, positive: Any = None, beta: float = 1) -> float:
    """The weighted harmonic mean of `Precision` and `Recall`.

    Args:
        y_true: The true classes.
        y_pred: The predicted ones.
        positive: The class of interest; by default the first of `y_true`, so 0 and not 1.
        beta: Above 1 it favours recall, and below 1 precision.

    Examples:
        >>> FBeta_Score(c(0, 0, 1, 1), c(0, 1, 1, 1), positive=0, beta=0)
        1.0
    """
    weight = one_number(beta, "beta", at_least=0)
    return _rate(lambda outcomes: outcomes.f_measure(weight), y_true, y_pred, positive)


@declare("MLmetrics")
def AUC(y_pred: Any, y_true: Any) -> float:
    """The area under the ROC curve.

    Args:
        y_pred: A score for each case, which is higher for class 1.
        y_true: The true classes, 0 and 1.

    Examples:
        >>> AUC(c(0.1, 0.4, 0.35, 0.8), c(0, 0, 1, 1))
        0.75
    """
    ranking = _ranking(y_pred, y_true)
    return ranking.area() if ranking.positives and ranking.negatives else NOT_A_NUMBER


@declare("MLmetrics")
def PRAUC(y_pred: Any, y_true: Any) -> float:
    """The area under the curve of precision against recall, from the highest score on.

    Args:
        y_pred: A score for each case, which is higher for class 1.
        y_true: The true classes, 0 and 1.

    Examples:
        >>> round(PRAUC(c(0.1, 0.4, 0.35, 0.8), c(0, 0, 1, 1)), 4)
        0.2917
    """
    ranking = _ranking(y_pred, y_true)
    if not (ranking.positives and ranking.negatives):
        raise ValueError("y_true must have both classes")
    found, flagged = ranking.tp[1:], (ranking.tp + ranking.fp)[1:]
    return float(trapezoids(found / ranking.positives, found / flagged).sum())


def _ranking(y_pred: Any, y_true: Any) -> Ranking:
    trues, scores = paired_columns(y_true, y_pred, _NAMES)
    refuse_missing(trues, "y_true")
    refuse_missing(scores, "y_pred")
    return Ranking.of(scores.plain(factor_codes=True).floats("y_pred"), _are_positive(trues))


@declare("MLmetrics")
def LogLoss(y_pred: Any, y_true: Any) -> float:
    """The mean cross-entropy of predicted probabilities.

    Args:
        y_pred: Each case's probability of class 1.
        y_true: The true classes, 0 and 1.

    Examples:
        >>> round(LogLoss(c(0.5, 0.5), c(0, 1)), 4)
        0.6931
    """
    trues, preds = _errors(y_pred, y_true)
    if ((trues != 0) & (trues != 1) & ~np.isnan(trues)).any():
        raise ValueError("y_true must be 0 or 1")
    chances = _clipped(preds)
    return cross_entropy(trues * chances + (1 - trues) * (1 - chances))


@declare("MLmetrics")
def MultiLogLoss(y_pred: Any, y_true: Any) -> float:
    """The mean cross-entropy of the predicted probabilities of several classes.

    Args:
        y_pred: A row of probabilities for each case, with a column for each class.
        y_true: The true classes.

    Examples:
        >>> round(MultiLogLoss(matrix(0.5, 2, 2), c("a", "b")), 4)
        0.6931
    """
    chances, classes = numeric_array(y_pred, "y_pred"), as_column(y_true, "y_true").as_factor()
    refuse_missing(classes, "y_true")
    if chances.shape != (len(classes), len(classes.levels)):
        raise ValueError(
            f"y_pred must have {len(classes)} rows and a column for each of the classes "
            f"{shown(list(classes.levels))}, but is {shown(y_pred)}"
        )
    columns, labels = classes.values, chances.colnames or ()
    if labels != classes.levels and set(labels) == set(classes.levels):
        differs_from_r("y_pred's columns are matched to the classes by name; R goes by position")
        columns = positions_in(labels, classes.levels)[columns]
    return cross_entropy(_clipped(chances.values[np.arange(len(classes)), columns]))


@declare("MLmetrics")
def MSE(y_pred: Any, y_true: Any) -> float:
    """The mean squared error.

    Args:
        y_pred: The predicted numbers.
        y_true: The true ones.

    Examples:
        >>> MSE(c(2, 9), c(1, 2))
        25.0
    """
    return _errors(y_pred, y_true).mse()


@declare("MLmetrics")
def RMSE(y_pred: Any, y_true: Any) -> float:
    """The root of the mean squared error.

    Args:
        y_pred: The predicted numbers.
        y_true: The true ones.

    Examples:
        >>> from rstyle.library import MLmetrics
        >>> MLmetrics.RMSE(c(2, 9), c(1, 2))
        5.0
    """
    return _errors(y_pred, y_true).rmse()


@declare("MLmetrics")
def MAE(y_pred: Any, y_true: Any) -> float:
    """The mean absolute error.

    Args:
        y_pred: The predicted numbers.
        y_true: The true ones.

    Examples:
        >>> from rstyle.library import MLmetrics
        >>> MLmetrics.MAE(c(2, 9), c(1, 2))
        4.0
    """
    return _errors(y_pred, y_true).mae()


@declare("MLmetrics")
def MedianAE(y_pred: Any, y_true: Any) -> float:
    """The median absolute error.

    Args:
        y_pred: The predicted numbers.
        y_true: The true ones.

    Examples:
        >>> MedianAE(c(2, 9), c(1, 2))
        4.0
    """
    return float(np.median(_errors(y_pred, y_true).losses(np.abs)))


@declare("MLmetrics")
def MAPE(y_pred: Any, y_true: Any) -> float:
    """The mean of each absolute error as a fraction of the true value's size.

    Args:
        y_pred: The predicted numbers.
        y_true: The true ones.

    Examples:
        >>> MAPE(c(2, 9), c(1, 2))
        2.25
    """
    return mean_of(_errors(y_pred, y_true).fractions())


@declare("MLmetrics")
def RMSLE(y_pred: Any, y_true: Any) -> float:
    """The `RMSE` of the logarithms of one plus each value.

    Args:
        y_pred: The predicted numbers.
        y_true: The true ones.

    Examples:
        >>> round(RMSLE(c(0, 0), c(1, 1)), 4)
        0.6931
    """
    return Errors(*(numbers_of(log1p(values)) for values in _errors(y_pred, y_true))).rmse()


@declare("MLmetrics", "R2_Score")
def R2_Score(y_pred: Any, y_true: Any) -> float:
    """The share of the true values' variance that the predictions explain.

    Args:
        y_pred: The predicted numbers.
        y_true: The true ones.

    Examples:
        >>> R2_Score(c(1, 3), c(0, 4))
        0.75
    """
    return 1 - _errors(y_pred, y_true).relative(np.square)


@declare("MLmetrics")
def RAE(y_pred: Any, y_true: Any) -> float:
    """The absolute error, as a fraction of that of always predicting the mean.

    Args:
        y_pred: The predicted numbers.
        y_true: The true ones.

    Examples:
        >>> RAE(c(1, 3), c(0, 4))
        0.5
    """
    return _errors(y_pred, y_true).relative(np.abs)


@declare("MLmetrics")
def RRSE(y_pred: Any, y_true: Any) -> float:
    """The root of the squared error, as a fraction of that of always predicting the mean.

    Args:
        y_pred: The predicted numbers.
        y_true: The true ones.

    Examples:
        >>> RRSE(c(1, 3), c(0, 4))
        0.5
    """
    return math.sqrt(_errors(y_pred, y_true).relative(np.square))


def _errors(y_pred: object, y_true: object) -> Errors:
    return Errors.of(y_true, y_pred, _NAMES, recycle=True)


def _are_positive(trues: Cells) -> NDArray[np.bool_]:
    if trues.kind in NUMBER_KINDS and ((is_one := trues.values == 1) == trues.values).all():
        return np.asarray(is_one)
    classes = trues.as_factor()
    if len(levels := used_levels(classes)) > 2:
        raise ValueError(f"y_true must have 2 classes, not {shown(levels)}")
    are_binary = set(levels) <= {"0", "1"}
    if not are_binary:
        differs_from_r(f"{levels[-1]!r} is the positive class; R's AUC is right only for 0 and 1")
    return np.asarray(
        classes.values == classes.levels.index(max(levels) if are_binary else levels[-1])
    )


def _clipped(chances: Floats) -> Floats:
    return np.clip(chances, _LEAST_PROBABILITY, 1 - _LEAST_PROBABILITY)


def _rate(
    rate: Callable[[Outcomes], float], y_true: object, y_pred: object, positive: object
) -> float:
    columns = paired_columns(y_true, y_pred, _NAMES)
    pairs = ClassPairs.of(*columns, _NAMES)
    known, predicted = (column.as_factor().levels for column in columns)
    at = positive_class(pairs.levels, known[0] if positive is None else positive)
    score = rate(Outcomes.of_classes(pairs.counts().T, [at]))
    shared = set(known) & set(predicted)
    label = pairs.levels[at]
    if shared - {label} if rate is Outcomes.specificity else label in shared:
        return score
    if math.isnan(score):
        return NA
    differs_from_r("R gives NA where a class is only true or only predicted; this is its score")
    return score
