"""`coords`: points of a ROC curve, with any of their rates."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from rstyle.declarations import declare
from rstyle.evaluation.metrics.outcomes import Floats, Outcomes
from rstyle.evaluation.roc.proc.curve import Roc
from rstyle.formatting.undefined import with_undefined
from rstyle.runtime.arguments import match_arg, one_flag, shown
from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.arrays import Matrix, Vector
from rstyle.values.convert import numbers_of
from rstyle.values.labels import labels_of, numbered_index

Formula = Callable[[Outcomes], Floats]

_USUAL = ["threshold", "specificity", "sensitivity"]
_NOT_PERCENTAGES = ("tn", "tp", "fn", "fp", "lr_pos", "lr_neg")
_SYNONYMS = {"t": "threshold", "topleft": "closest.topleft", "npe": "1-npv", "ppe": "1-ppv"}


def _youden(counts: Outcomes, weight: float = 1) -> Floats:
    return np.asarray(counts.sensitivity() + weight * counts.specificity())


def _distance_from_corner(counts: Outcomes, weight: float = 1) -> Floats:
    return np.asarray((1 - counts.sensitivity()) ** 2 + weight * (1 - counts.specificity()) ** 2)


_COLUMNS: dict[str, Formula] = {
    "specificity": Outcomes.specificity,
    "sensitivity": Outcomes.sensitivity,
    "accuracy": Outcomes.accuracy,
    "tn": lambda counts: counts.tn,
    "tp": lambda counts: counts.tp,
    "fn": lambda counts: counts.fn,
    "fp": lambda counts: counts.fp,
    "npv": lambda counts: counts.swapped().precision(),
    "ppv": Outcomes.precision,
    "fdr": Outcomes.false_discovery_rate,
    "fpr": Outcomes.fallout,
    "tpr": Outcomes.sensitivity,
    "tnr": Outcomes.specificity,
    "fnr": lambda counts: counts.swapped().fallout(),
    "1-specificity": Outcomes.fallout,
    "1-sensitivity": lambda counts: counts.swapped().fallout(),
    "1-accuracy": lambda counts: 1 - counts.accuracy(),
    "1-npv": lambda counts: counts.swapped().false_discovery_rate(),
    "1-ppv": Outcomes.false_discovery_rate,
    "precision": Outcomes.precision,
    "recall": Outcomes.sensitivity,
    "lr_pos": lambda counts: with_undefined(counts.sensitivity() / counts.fallout()),
    "lr_neg": lambda counts: with_undefined(counts.swapped().fallout() / counts.specificity()),
    "youden": _youden,
    "closest.topleft": _distance_from_corner,
}


@declare("pROC", lacks=("as.list", "as.matrix"))
def coords(
    roc: Roc,
    x: Any = "all",
    input: str | None = None,
    ret: Any = None,
    *,
    best_method: str = "youden",
    best_weights: Any = (1, 0.5),
    transpose: bool = False,
) -> Any:
    """A data frame of points on a ROC curve: ``coords(curve, "best")`` has the best threshold.

    Args:
        roc: A result of `roc`. If its area is partial, a word in `x` means only that part.
        x: "all", "best", "local maximas" for the upper corners, or numbers.
        input: What those numbers are: a "threshold", "specificity" or "sensitivity". By default
            they are the first or, of a smoothed curve, the second.
        ret: The columns; by default those three. Others are "accuracy", "tp", "fp", "tn", "fn",
            "ppv", "npv", "precision", "recall", "fpr", "youden" and more, or "all" of them.
        best_method: "youden" for the largest sum of the two rates, or "closest.topleft".
        best_weights: The cost of a missed case against a false alarm, and the cases' prevalence.
        transpose: Give a vector, or a matrix with a column for each point.

    Examples:
        >>> rprint(coords(roc("am ~ mpg", data("mtcars"), quiet=True), "best"))
          threshold specificity sensitivity
        1     19.45   0.7894737   0.8461538
    """
    if not isinstance(roc, Roc):
        raise TypeError(f"roc must come from roc(), not {shown(roc)}")
    first = int(bool(roc.smoothing))  # A smoothed curve has no thresholds.
    usual, known = _USUAL[first:], ["threshold", *_COLUMNS][first:]
    names = list(labels_of(ret, name="ret") or usual)
    names = known if names == ["all"] else [match_arg(x, known, "ret", _SYNONYMS) for x in names]
    if isinstance(x, str):
        places = _places(roc, x, best_method, best_weights)
        thresholds, counts = _thresholds(roc)[places], _at(roc.outcomes, places)
    elif (input := match_arg(usual[0] if input is None else input, usual, "input")) == "threshold":
        thresholds = _known_numbers(x)
        reached = np.searchsorted(roc.ranking.cutoffs[:0:-1], roc.sign * thresholds)
        counts = _at(roc.outcomes, reached)
    else:
        thresholds, counts = _at_rates(roc, _known_numbers(x), input)

    def column(name: str) -> Floats:
        if name == "threshold":
            return np.asarray(thresholds)
        return _COLUMNS[name](counts) * (1 if name in _NOT_PERCENTAGES else roc.whole)

    with np.errstate(all="ignore"):
        values = np.column_stack([column(name) for name in names])
    if one_flag(transpose, "transpose"):
        warn(
            "'transpose=TRUE' is deprecated. "
            "Only 'transpose=FALSE' will be allowed in a future version.",
            RWarning,
        )
        if len(values) == 1:
            return Vector(values[0], names)
        return Vector(values[:, 0]) if len(names) == 1 else Matrix(values.T, names)
    # R names a lone row after the first number that it computes further columns from.
    is_named = len(values) == 1 and not set(names) <= set(_USUAL) and not roc.smoothing
    rows = _index(("threshold",)).view() if is_named else numbered_index(len(values))
    return pd.DataFrame(values, rows, _index(tuple(names)).view(), copy=False)


@functools.lru_cache(maxsize=32)
def _index(labels: tuple[str, ...]) -> pd.Index:
    """pandas takes longer to make one than `coords` takes for all the rest."""
    return pd.Index(labels)


def _thresholds(curve: Roc) -> Floats:
    return np.full(len(curve.outcomes.tp), np.nan) if curve.smoothing else curve.thresholds.values


def _known_numbers(x: object) -> Floats:
    if np.isnan(numbers := numbers_of(x, "x")).any():
        raise ValueError("x must not be missing")
    return numbers


def _at(counts: Outcomes, places: Any) -> Outcomes:
    return Outcomes(*(count[places] for count in counts[:4]))


def _places(curve: Roc, word: str, method: str, weights: object) -> Any:
    """The positions among the thresholds that "all", "local maximas" or "best" stands for."""
    counts, word = curve.outcomes, match_arg(word, ["all", "local maximas", "best"], "x")
    places = np.arange(len(counts.tp))
    if curve.auc is not None and (span := curve.auc.span):
        rates = curve.rates()[span.focus == "sensitivity"]
        places = places[(rates >= span.low) & (rates <= span.high)]
        counts = _at(counts, places)
    if word == "all" or not len(places):
        return places
    if word == "local maximas":
        return places[np.r_[True, np.diff(counts.tn) > 0] & np.r_[np.diff(counts.tp) < 0, True]]
    given = numbers_of(weights, "best_weights")
    if len(given) != 2 or not (given[0] > 0 and 0 < given[1] < 1):
        raise ValueError(f"best_weights must be a cost and a prevalence, not {shown(weights)}")
    weight = (1 - given[1]) / (given[0] * given[1])
    if match_arg(method, ["youden", "closest.topleft"], "best_method", _SYNONYMS) == "youden":
        merits = _youden(counts, weight)
    else:
        merits = -_distance_from_corner(counts, weight)
    return places[merits == merits.max()]


def _at_rates(curve: Roc, wanted: Floats, name: str) -> tuple[Floats, Outcomes]:
    """The best point with each rate. Between two points there is no threshold."""
    if ((wanted < 0) | (wanted > curve.whole)).any():
        raise ValueError(f"a {name} must be from 0 to {curve.whole}")
    rising = slice(None, None, 1 if name == "specificity" else -1)
    rates, counts = curve.rates()[name == "sensitivity"][rising], _at(curve.outcomes, rising)
    after = np.searchsorted(rates, wanted)
    is_point = rates[after] == wanted
    gaps = np.where(is_point, 1, rates[after] - rates[after - 1])
    back = (rates[after] - wanted) / gaps
    between = (count[after] - back * (count[after] - count[after - 1]) for count in counts[:4])
    return np.where(is_point, _thresholds(curve)[rising][after], np.nan), Outcomes(*between)
