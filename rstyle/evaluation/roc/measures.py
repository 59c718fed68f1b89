"""The measures that `performance` knows, under ROCR's names."""

import math
from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from rstyle.evaluation.metrics.errors import Errors, cross_entropy
from rstyle.evaluation.metrics.outcomes import Floats, Outcomes
from rstyle.evaluation.roc.cutoffs import trapezoids
from rstyle.evaluation.roc.prediction import Run
from rstyle.runtime.limits import TABLE_CELLS
from rstyle.runtime.warnings import differs_from_r

Curve = tuple[Floats, Floats]


class Options(NamedTuple):
    """The settings of particular measures; see `performance`."""

    fpr_stop: float
    alpha: float
    cost_fp: float
    cost_fn: float
    window_size: int


class Measure(NamedTuple):
    """A measure's title, and how to compute it for a run.

    Attributes:
        shape: Whether that gives a value at each cutoff, one number, or the x and y of a curve.
        x_title: What that curve has along its x axis.
    """

    title: str
    compute: Callable[[Run, Options], Floats | Curve | float]
    shape: Literal["by cutoff", "one number", "a curve"] = "by cutoff"
    x_title: str = "None"


def _rate(title: str, rate: Callable[[Outcomes], Floats]) -> Measure:
    return Measure(title, lambda run, _: rate(run.outcomes))


def _of_negatives(rate: Callable[[Outcomes], Floats]) -> Callable[[Outcomes], Floats]:
    return lambda outcomes: rate(outcomes.swapped())


def _phi(counts: Outcomes) -> Floats:
    tp, fp, fn, tn, _ = counts
    return np.asarray((tn * tp - fn * fp) / np.sqrt((tp + fn) * (fp + tn) * (tp + fp) * (tn + fn)))


def _mutual_information(counts: Outcomes) -> Floats:
    """In bits. As in ROCR, it is NaN where all the predictions are the same."""
    from scipy.special import xlogy

    tp, fp, fn, tn, _ = counts
    cells = (tp, fp, fn), (fp, tp, tn), (fn, tn, tp), (tn, fn, fp)  # Each with its two neighbours.
    nats = sum(
        xlogy(n, n * counts.size() / ((n + beside) * (n + above))) for n, beside, above in cells
    )
    return np.asarray(nats / counts.size() / np.log(2))


def _f_measure(run: Run, options: Options) -> Floats:
    """Unlike `Outcomes.f_measure` it is 0 without a true positive, and its weight is a share."""
    precision, recall = run.outcomes.precision(), run.outcomes.sensitivity()
    return np.asarray(1 / (options.alpha * (1 / precision) + (1 - options.alpha) * (1 / recall)))


def _cost(run: Run, options: Options) -> Floats:
    # In this order, equal costs round as ROCR's do, so `which_min` finds the same cutoff.
    sides = (run.outcomes.swapped(), options.cost_fn), (run.outcomes, options.cost_fp)
    misses, alarms = (side.swapped().prevalence() * side.fallout() * cost for side, cost in sides)
    return np.asarray(misses + alarms)


def _roc_points(counts: Outcomes) -> Curve:
    return counts.fallout(), counts.sensitivity()


def _area_under_curve(run: Run, options: Options) -> float:
    return float(np.cumsum(trapezoids(*_roc_points(run.outcomes), stop=options.fpr_stop))[-1])


def _area_under_precision(run: Run, _: Options) -> float:
    """ROCR joins the best precision at each recall, and starts from a precision of 1.

    Where tied scores add over two positives, it puts Davis and Goadrich's points between.
    """
    found, firsts = np.unique(run.ranking.tp, return_index=True)
    tp, steps = np.arange(1, found[-1] + 1), np.diff(found).astype(np.intp)
    if np.count_nonzero(steps > 2) > 1:
        differs_from_r(
            "several groups of tied scores are interpolated, which ROCR does out of step"
        )
    tp = tp[np.repeat(steps != 2, steps) | np.isin(tp, found)]
    precision = Outcomes(tp, np.interp(tp, found, run.ranking.fp[firsts]), 0, 0).precision()
    return float(trapezoids(np.r_[0, tp / found[-1]], np.r_[1, precision]).sum())


def _probabilities(run: Run, measure: str) -> Floats:
    if run.scores.min() < 0 or run.scores.max() > 1:
        raise ValueError(
            f'the measure "{measure}" needs predictions that are probabilities, from 0 to 1'
        )
    return run.scores


def _cross_entropy(run: Run, _: Options) -> float:
    chances = _probabilities(run, "mxe")
    return cross_entropy(np.where(run.is_positive, chances, 1 - chances))


def _root_mean_square_error(run: Run, _: Options) -> float:
    try:
        numbers = np.array(run.classes, dtype=np.float64)
    except ValueError:
        raise ValueError(f'the measure "rmse" needs numeric labels, not {run.classes}') from None
    return Errors(numbers[run.is_positive * 1], run.scores).rmse()


def _combined_score(run: Run, options: Options) -> Floats:
    closeness = 1 - _root_mean_square_error(run, options)
    return np.asarray((run.outcomes.accuracy() + run.ranking.area() + closeness) / 3)


def _break_even_points(run: Run, _: Options) -> Curve:
    """The cutoffs at which precision equals recall, and their value there."""
    cutoffs = run.ranking.cutoffs[1:]
    precision, recall = run.outcomes.precision()[1:], run.outcomes.sensitivity()[1:]
    gaps = precision - recall
    places = np.flatnonzero(gaps == 0).astype(np.float64)
    for at in np.flatnonzero(gaps[:-1] * gaps[1:] < 0):  # Tied scores step over the point.
        differs_from_r("the break-even point is between two cutoffs, where ROCR's value is 0")
        places = np.append(places, at + gaps[at] / (gaps[at] - gaps[at + 1]))
    if not len(places):
        raise ValueError("precision never equals recall: there are too few different predictions")
    steps = np.arange(len(gaps))
    return np.interp(places, steps, cutoffs), np.interp(places, steps, recall)


def _expected_cost(run: Run, _: Options) -> Curve:
    """Drummond and Holte's cost curve, which has a corner for each sloping side of the hull.

    ROCR lists that corner once for each pair of the points that are on the side.
    """
    tp, fp, hull = run.ranking.tp, run.ranking.fp, run.ranking.hull()
    across, up = np.diff(hull.fp), np.diff(hull.tp)
    if hull.fp[-2] and not up[-1]:
        differs_from_r("a rounding error may make ROCR list the cost curve's last point twice")
    slopes, sides = np.unique(up / across, return_index=True)
    sides = sides[(slopes > 0) & (slopes < np.inf)][::-1]
    on_sides = ((tp - hull.tp[at]) * across[at] == (fp - hull.fp[at]) * up[at] for at in sides)
    pairs = [math.comb(np.count_nonzero(is_on), 2) for is_on in on_sides]
    TABLE_CELLS.check(sum(pairs), "the cost curve", "round the scores, so that there are fewer")
    fpr, tpr = _roc_points(hull.outcomes())
    x = np.diff(fpr) / (np.diff(fpr) + np.diff(tpr))
    y, listed = fpr[1:] * (1 - x) + (1 - tpr[1:]) * x, sides.repeat(pairs)
    return np.r_[0, x[listed], 1], np.r_[0, y[listed], 0]


def _calibration_error(run: Run, options: Options) -> Curve:
    """In each window of neighbouring scores: the median, and the mean's gap to the true share."""
    size, chances = options.window_size, _probabilities(run, "cal")
    if size > len(chances):
        raise ValueError(f"window_size is {size}, but there are only {len(chances)} predictions")
    order = np.argsort(chances, kind="stable")[::-1]
    windows = sliding_window_view(chances[order], size)
    excess = np.cumsum(np.r_[0, run.is_positive[order] - chances[order]])
    medians = (windows[:, (size - 1) // 2] + windows[:, size // 2]) / 2
    return medians, np.abs(excess[size:] - excess[:-size]) / size


MEASURES = {
    "cutoff": Measure("Cutoff", lambda run, _: run.ranking.cutoffs),
    "acc": _rate("Accuracy", Outcomes.accuracy),
    "err": _rate("Error Rate", lambda counts: (counts.fp + counts.fn) / counts.size()),
    "tpr": _rate("True positive rate", Outcomes.sensitivity),
    "rec": _rate("Recall", Outcomes.sensitivity),
    "sens": _rate("Sensitivity", Outcomes.sensitivity),
    "fpr": _rate("False positive rate", Outcomes.fallout),
    "fall": _rate("Fallout", Outcomes.fallout),
    "tnr": _rate("True negative rate", Outcomes.specificity),
    "spec": _rate("Specificity", Outcomes.specificity),
    "fnr": _rate("False negative rate", _of_negatives(Outcomes.fallout)),
    "miss": _rate("Miss", _of_negatives(Outcomes.fallout)),
    "prec": _rate("Precision", Outcomes.precision),
    "ppv": _rate("Positive predictive value", Outcomes.precision),
    "npv": _rate("Negative predictive value", _of_negatives(Outcomes.precision)),
    "pcfall": _rate("Prediction-conditioned fallout", Outcomes.false_discovery_rate),
    "pcmiss": _rate("Prediction-conditioned miss", _of_negatives(Outcomes.false_discovery_rate)),
    "rpp": _rate("Rate of positive predictions", Outcomes.positive_share),
    "rnp": _rate("Rate of negative predictions", _of_negatives(Outcomes.positive_share)),
    "phi": _rate("Phi correlation coefficient", _phi),
    "mat": _rate("Matthews correlation coefficient", _phi),
    "mi": _rate("Mutual information", _mutual_information),
    "chisq": _rate("Chi-square test statistic", lambda counts: counts.size() * _phi(counts) ** 2),
    "odds": _rate("Odds ratio", lambda counts: counts.tp * counts.tn / (counts.fn * counts.fp)),
    "lift": _rate("Lift value", lambda counts: counts.sensitivity() / counts.positive_share()),
    "f": Measure("Precision-Recall F measure", _f_measure),
    "cost": Measure("Explicit cost", _cost),
    "sar": Measure("SAR", _combined_score),
    "auc": Measure("Area under the ROC curve", _area_under_curve, "one number"),
    "aucpr": Measure("Area under the Precision/Recall curve", _area_under_precision, "one number"),
    "mxe": Measure("Mean cross-entropy", _cross_entropy, "one number"),
    "rmse": Measure("Root-mean-square error", _root_mean_square_error, "one number"),
    "rch": Measure(
        "ROC convex hull", lambda run, _: _roc_points(run.ranking.hull().outcomes()), "a curve"
    ),
    "prbe": Measure("Precision/recall break-even point", _break_even_points, "a curve"),
    "ecost": Measure("Expected cost", _expected_cost, "a curve"),
    "cal": Measure("Calibration error", _calibration_error, "a curve", "Cutoff"),
}
