"""Scores of predicted classes."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rstyle.declarations import OUR_OWN, declare
from rstyle.evaluation.metrics.outcomes import Outcomes
from rstyle.evaluation.metrics.scores import can_score, chosen_scores, undefined
from rstyle.evaluation.pairs import ClassPairs, paired_columns, positions_in, positive_class
from rstyle.runtime.arguments import one_number, shown
from rstyle.runtime.docstrings import shares_arguments
from rstyle.values.arrays import Matrix, Vector
from rstyle.values.convert import is_scalar, numeric_array
from rstyle.values.labels import labels_of
from rstyle.values.numerics import sums
from rstyle.values.scalars import NA


@declare(OUR_OWN)
def accuracy(trues: Any, preds: Any, *, na_rm: bool = False) -> float:
    """The share of predictions that are right.

    Args:
        trues: The true classes.
        preds: The predicted classes. They pair with `trues` by position, and match by label.
        na_rm: Leave out pairs with a missing value. Otherwise those make the score NA.

    Examples:
        >>> accuracy(c("a", "a", "b", "b"), c("a", "b", "b", "b"))
        0.75
    """
    pairs = _pairs(trues, preds, na_rm)
    return NA if pairs is None else pairs.accuracy()


@declare(OUR_OWN)
@shares_arguments(accuracy)
def error_rate(trues: Any, preds: Any, *, na_rm: bool = False) -> float:
    """The share of predictions that are wrong. The arguments are those of `accuracy`.

    Examples:
        >>> error_rate(c("a", "a", "b", "b"), c("a", "b", "b", "b"))
        0.25
    """
    return 1 - accuracy(trues, preds, na_rm=na_rm)


@declare(OUR_OWN)
def utility(trues: Any, preds: Any, benMtrx: Any, *, na_rm: bool = False) -> float:
    """The predictions' total benefit, less their total cost.

    Args:
        trues: The true classes.
        preds: The predicted classes.
        benMtrx: What each outcome is worth, with a row for each true class and a column for each
            predicted one. If its labels are the classes they are followed. Otherwise the classes
            come in the order of their levels, as in ``sum(table(trues, preds) * benMtrx)``.
        na_rm: Leave out pairs with a missing value.

    Examples:
        >>> utility(c("a", "a", "b"), c("a", "b", "b"), matrix(c(10, -2, -4, 30), ncol=2))
        36.0
    """
    pairs = _pairs(trues, preds, na_rm)
    return NA if pairs is None else _utility(pairs, benMtrx, None)


@declare(OUR_OWN)
def precision(trues: Any, preds: Any, positive: Any = None, *, na_rm: bool = False) -> float:
    """The share of the cases predicted to be positive that are.

    Args:
        trues: The true classes.
        preds: The predicted classes.
        positive: The class of interest. Of two classes it is by default the first level, as in
            `confusionMatrix`: 0 rather than 1, and "no" rather than "yes".
        na_rm: Leave out pairs with a missing value.

    Examples:
        >>> precision(c("no", "no", "yes", "yes"), c("no", "yes", "yes", "no"), positive="yes")
        0.5
    """
    return _rate("precision", Outcomes.precision, trues, preds, positive, na_rm)


@declare(OUR_OWN)
@shares_arguments(precision)
def recall(trues: Any, preds: Any, positive: Any = None, *, na_rm: bool = False) -> float:
    """The share of the positive cases that are predicted to be. See `precision` for the arguments.

    Examples:
        >>> recall(c("no", "no", "yes", "yes"), c("no", "yes", "yes", "yes"), positive="yes")
        1.0
    """
    return _rate("recall", Outcomes.sensitivity, trues, preds, positive, na_rm)


@declare(OUR_OWN)
@shares_arguments(precision)
def f_measure(
    trues: Any, preds: Any, beta: float = 1, positive: Any = None, *, na_rm: bool = False
) -> float:
    """The weighted harmonic mean of `precision` and `recall`, whose arguments it shares.

    Args:
        beta: How many times as much recall counts as precision does.

    Examples:
        >>> f_measure(c("no", "no", "yes", "yes"), c("no", "yes", "yes", "yes"), positive="yes")
        0.8
    """
    rate = partial(Outcomes.f_measure, beta=one_number(beta, "beta", at_least=0))
    return _rate("the F-measure", rate, trues, preds, positive, na_rm)


@declare("DMwR")
def class_eval(
    trues: Any,
    preds: Any,
    stats: Any = None,
    benMtrx: Any = None,
    allCls: Any = None,
    *,
    na_rm: bool = False,
) -> Vector:
    """Several scores of predicted classes at once, as DMwR's `class.eval` gives them.

    Args:
        trues: The true classes.
        preds: The predicted classes.
        stats: Any of "acc", "err" and "totU". By default "err", and with `benMtrx` "totU".
        benMtrx: The matrix of `utility`, for "totU".
        allCls: The classes in the order of `benMtrx`, where the test cases lack some of them.
        na_rm: Leave out pairs with a missing value. Otherwise a missing prediction is wrong.

    Examples:
        >>> class_eval(c("a", "a", "b", "b"), c("a", "b", "b", "b"), c("acc", "err"))
         acc  err
        0.75 0.25
    """
    known = ["acc", "err", "totU"]
    wanted = chosen_scores(stats, known, default=["err"] if benMtrx is None else known[1:])
    if "totU" in wanted and benMtrx is None:
        raise ValueError('stats includes "totU", which needs a cost-benefit matrix in benMtrx')
    if (pairs := _pairs(trues, preds, na_rm, missing_is_wrong=True)) is None:
        return Vector([NA] * len(wanted), wanted)
    scores = {"acc": pairs.accuracy(), "err": 1 - pairs.accuracy()}
    if "totU" in wanted:
        scores["totU"] = _utility(pairs, benMtrx, labels_of(allCls, name="allCls"))
    return Vector([scores[name] for name in wanted], wanted)


def _pairs(
    trues: object, preds: object, na_rm: bool, *, missing_is_wrong: bool = False
) -> ClassPairs | None:
    """The pairs that count, or None if missing values leave the score undefined."""
    pairs = ClassPairs.of(*paired_columns(trues, preds))
    missing = pairs.trues < 0 if missing_is_wrong and not na_rm else pairs.missing()
    if not can_score(missing, na_rm):
        return None
    if missing.any():
        return ClassPairs(pairs.levels, pairs.trues[~missing], pairs.preds[~missing])
    return pairs


def _rate(
    name: str,
    rate: Callable[[Outcomes], float],
    trues: object,
    preds: object,
    positive: object,
    na_rm: bool,
) -> float:
    if (pairs := _pairs(trues, preds, na_rm)) is None:
        return NA
    if positive is None and len(pairs.levels) > 2:
        raise ValueError(
            f"there are {len(pairs.levels)} classes, so positive= must say which is of interest: "
            f"one of {shown(list(pairs.levels))}"
        )
    code = positive_class(pairs.levels, positive)
    outcomes = Outcomes.of_masks(pairs.preds == code, pairs.trues == code)
    if not math.isnan(score := rate(outcomes)):
        return score
    if not outcomes.positive_share() and name != "recall":
        return undefined(name, f"{pairs.levels[code]!r} is never predicted")
    if not outcomes.prevalence():
        return undefined(name, f"no true value is {pairs.levels[code]!r}")
    return undefined(name, "precision and recall are both 0")


def _utility(pairs: ClassPairs, benMtrx: object, classes: tuple[str, ...] | None) -> float:
    is_list_of_rows = isinstance(benMtrx, list) and not all(map(is_scalar, benMtrx))
    benefits = numeric_array(Matrix(benMtrx) if is_list_of_rows else benMtrx, "benMtrx")
    if benefits.ndim != 2:
        raise TypeError(f"benMtrx must be a matrix, not {shown(benMtrx)}")
    rows, columns = (
        _places(pairs.levels, classes, labels, length)
        for labels, length in zip(benefits.dimnames, benefits.shape, strict=True)
    )
    return float(sums.total((pairs.counts() * benefits.values[np.ix_(rows, columns)]).ravel("F")))


def _places(
    levels: tuple[str, ...],
    classes: tuple[str, ...] | None,
    labels: tuple[str, ...] | None,
    length: int,
) -> NDArray[np.intp]:
    """Where each class stands along one side of the cost-benefit matrix."""
    if labels is not None and set(levels) <= set(labels):
        return positions_in(labels, levels)
    order = classes or levels
    if length != len(order) or not set(levels) <= set(order):
        raise ValueError(
            f"benMtrx must have a row and a column for each of the classes {shown(list(levels))}, "
            f"but has {length} for {shown(list(order))}; label them with the classes"
        )
    return positions_in(order, levels)
