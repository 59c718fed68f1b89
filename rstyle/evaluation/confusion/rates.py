"""caret's single statistics of a confusion matrix, from two vectors or from their table."""

from typing import Any

import numpy as np

from rstyle.declarations import declare
from rstyle.evaluation.confusion.matrix import squared_table
from rstyle.evaluation.metrics.outcomes import Outcomes
from rstyle.evaluation.pairs import ClassPairs, paired_columns, positive_class, refuse_missing
from rstyle.runtime.arguments import one_flag, one_number
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.convert import is_scalar, size_of
from rstyle.values.labels import labels_of

_NAMES = ("reference", "data")


@declare("caret")
def sensitivity(
    data: Any, reference: Any = None, positive: Any = None, na_rm: bool = True
) -> float:
    """The share of the positive cases that are predicted to be.

    Args:
        data: The predicted classes, or a table with them down the side.
        reference: The true classes.
        positive: The class of interest, or several together; by default the first level.
        na_rm: Leave out pairs with a missing value. Otherwise those are an error.

    Examples:
        >>> sensitivity(c("a", "b", "b", "b"), c("a", "a", "b", "b"))
        0.5
    """
    return float(_outcomes(data, reference, positive, na_rm).sensitivity())


@declare("caret")
def specificity(
    data: Any, reference: Any = None, negative: Any = None, na_rm: bool = True
) -> float:
    """The share of the negative cases that are predicted to be.

    Args:
        data: The predicted classes, or a table with them down the side.
        reference: The true classes.
        negative: The class that is not of interest, or several; by default all but the first.
        na_rm: Leave out pairs with a missing value. Otherwise those are an error.

    Examples:
        >>> specificity(c("a", "b", "b", "b"), c("a", "a", "b", "b"))
        1.0
    """
    return float(_outcomes(data, reference, negative, na_rm, names_negative=True).specificity())


@declare("caret")
def posPredValue(
    data: Any, reference: Any = None, positive: Any = None, prevalence: Any = None
) -> float:
    """The chance that a case is positive, if it is predicted to be.

    Args:
        data: The predicted classes, or a table with them down the side.
        reference: The true classes.
        positive: The class of interest, or several together; by default the first level.
        prevalence: The positive class's share of the population; by default, of the sample.

    Examples:
        >>> posPredValue(c("a", "b", "b", "b"), c("a", "a", "b", "b"))
        1.0
    """
    outcomes = _outcomes(data, reference, positive)
    return float(outcomes.predictive_values(_share(prevalence, outcomes, data))[0])


@declare("caret")
def negPredValue(
    data: Any, reference: Any = None, negative: Any = None, prevalence: Any = None
) -> float:
    """The chance that a case is negative, if it is predicted to be.

    Args:
        data: The predicted classes, or a table with them down the side.
        reference: The true classes.
        negative: The class that is not of interest, or several; by default all but the first.
        prevalence: The positive class's share of the population; by default, of the sample.

    Examples:
        >>> round(negPredValue(c("a", "b", "b", "b"), c("a", "a", "b", "b")), 3)
        0.667
    """
    outcomes = _outcomes(data, reference, negative, names_negative=True)
    return float(outcomes.predictive_values(_share(prevalence, outcomes, data))[1])


@declare("caret")
def precision(data: Any, reference: Any = None, relevant: Any = None, na_rm: bool = True) -> float:
    """The share of the cases predicted to be relevant that are.

    Args:
        data: The predicted classes, or a table with them down the side.
        reference: The true classes.
        relevant: The class of interest, or several together; by default the first level.
        na_rm: Leave out pairs with a missing value. Otherwise those are an error.

    Examples:
        >>> from rstyle.library import caret
        >>> caret.precision(c("a", "b", "b", "b"), c("a", "a", "b", "b"))
        1.0
    """
    return float(_outcomes(data, reference, relevant, na_rm).precision())


@declare("caret")
def recall(data: Any, reference: Any = None, relevant: Any = None, na_rm: bool = True) -> float:
    """The share of the relevant cases that are predicted to be.

    Args:
        data: The predicted classes, or a table with them down the side.
        reference: The true classes.
        relevant: The class of interest, or several together; by default the first level.
        na_rm: Leave out pairs with a missing value. Otherwise those are an error.

    Examples:
        >>> from rstyle.library import caret
        >>> caret.recall(c("a", "b", "b", "b"), c("a", "a", "b", "b"))
        0.5
    """
    return sensitivity(data, reference, relevant, na_rm)


@declare("caret", "F_meas")
def F_meas(
    data: Any, reference: Any = None, relevant: Any = None, beta: float = 1, na_rm: bool = True
) -> float:
    """The weighted harmonic mean of precision and recall.

    Args:
        data: The predicted classes, or a table with them down the side.
        reference: The true classes.
        relevant: The class of interest, or several together; by default the first level.
        beta: Above 1 it favours recall, and below 1 precision.
        na_rm: Leave out pairs with a missing value. Otherwise those are an error.

    Examples:
        >>> F_meas(c("a", "b", "b", "b"), c("a", "a", "b", "b"), "b")
        0.8
    """
    weight = one_number(beta, "beta", at_least=0)
    return float(_outcomes(data, reference, relevant, na_rm).f_measure(weight))


def _outcomes(
    data: Any, reference: Any, chosen: Any, na_rm: bool = True, *, names_negative: bool = False
) -> Outcomes:
    if getattr(data, "ndim", 1) == 2 and min(data.shape) > 1 and chosen is None:
        reference, chosen = None, reference  # After a table, R's second argument is the class.
    if reference is None:
        table = squared_table(data)
        levels, counts = table.rownames or (), table.values
    else:
        columns = paired_columns(reference, data, _NAMES)
        for column, name in () if one_flag(na_rm, "na_rm") else zip(columns, _NAMES, strict=True):
            refuse_missing(column, name)
        pairs = ClassPairs.of(*columns, _NAMES)
        levels, counts = pairs.levels, pairs.counts().T
    if chosen is None:
        if len(levels) > 2:
            differs_from_r(f"this is the score of the class {levels[0]!r}; R needs it to be named")
        return Outcomes.of_classes(counts, [0], np.nan)
    labels = [chosen] if is_scalar(chosen) else labels_of(chosen) or ()
    places = sorted({positive_class(levels, label) for label in labels})
    outcomes = Outcomes.of_classes(counts, places, np.nan)
    return outcomes.swapped() if names_negative else outcomes


def _share(prevalence: object, outcomes: Outcomes, data: object) -> float:
    if prevalence is not None:
        return one_number(prevalence, "prevalence", at_least=0, at_most=1)
    if getattr(data, "ndim", 1) == 1 and outcomes.size() < size_of(data):
        differs_from_r("the prevalence is that of the complete pairs; R counts the others too")
    return float(outcomes.prevalence())
