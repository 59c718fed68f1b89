"""The measures that `performance` knows, under ROCR's names."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rstyle.evaluation.roc.prediction import Floats, Run
from rstyle.values.numerics import sums


class Options(NamedTuple):
    """The settings of particular measures; see `performance`."""

    fpr_stop: float
    alpha: float
    cost_fp: float
    cost_fn: float


class Measure(NamedTuple):
    """A measure's title, and how to compute it: for each cutoff, or as one number for a run."""

    title: str
    compute: Callable[[Run, Options], Floats]
    by_cutoff: bool = True


def _true_positive_rate(run: Run, _: Options) -> Floats:
    return run.tp / run.positives


def _false_positive_rate(run: Run, _: Options) -> Floats:
    return run.fp / run.negatives


def _true_negative_rate(run: Run, _: Options) -> Floats:
    return run.tn / run.negatives


def _false_negative_rate(run: Run, _: Options) -> Floats:
    return run.fn / run.positives


def _precision(run: Run, _: Options) -> Floats:
    return run.tp / (run.tp + run.fp)


def _positive_share(run: Run, _: Options) -> Floats:
    return (run.tp + run.fp) / run.size


def _phi(run: Run, _: Options) -> Floats:
    margins = run.positives * run.negatives * (run.tp + run.fp) * (run.tn + run.fn)
    return np.asarray((run.tn * run.tp - run.fn * run.fp) / np.sqrt(margins))


def _f_measure(run: Run, options: Options) -> Floats:
    precision, recall = _precision(run, options), _true_positive_rate(run, options)
    return 1 / (options.alpha * (1 / precision) + (1 - options.alpha) * (1 / recall))


def _cost(run: Run, options: Options) -> Floats:
    # In this order, equal costs round as ROCR's do, so `which_min` finds the same cutoff.
    misses = run.positives / run.size * _false_negative_rate(run, options) * options.cost_fn
    alarms = run.negatives / run.size * _false_positive_rate(run, options) * options.cost_fp
    return misses + alarms


def _area_under_curve(run: Run, options: Options) -> Floats:
    x, y = _false_positive_rate(run, options), _true_positive_rate(run, options)
    end = int(np.searchsorted(x, options.fpr_stop, side="right"))
    if end < len(x):
        last = np.interp(options.fpr_stop, x[end - 1 : end + 1], y[end - 1 : end + 1])
        x, y = np.append(x[:end], options.fpr_stop), np.append(y[:end], last)
    return np.cumsum(0.5 * np.diff(x) * (y[1:] + y[:-1]))[-1:].copy()


def _cross_entropy(run: Run, _: Options) -> Floats:
    if run.scores.min() < 0 or run.scores.max() > 1:
        raise ValueError('the measure "mxe" needs predictions that are probabilities, from 0 to 1')
    return np.array([-sums.mean(np.log(np.where(run.is_positive, run.scores, 1 - run.scores)))])


def _root_mean_square_error(run: Run, _: Options) -> Floats:
    try:
        numbers = np.array(run.classes, dtype=np.float64)
    except ValueError:
        raise ValueError(f'the measure "rmse" needs numeric labels, not {run.classes}') from None
    return np.array([np.sqrt(sums.mean((run.scores - numbers[run.is_positive * 1]) ** 2))])


MEASURES = {
    "cutoff": Measure("Cutoff", lambda run, _: run.cutoffs),
    "acc": Measure("Accuracy", lambda run, _: (run.tp + run.tn) / run.size),
    "err": Measure("Error Rate", lambda run, _: (run.fp + run.fn) / run.size),
    "tpr": Measure("True positive rate", _true_positive_rate),
    "rec": Measure("Recall", _true_positive_rate),
    "sens": Measure("Sensitivity", _true_positive_rate),
    "fpr": Measure("False positive rate", _false_positive_rate),
    "fall": Measure("Fallout", _false_positive_rate),
    "tnr": Measure("True negative rate", _true_negative_rate),
    "spec": Measure("Specificity", _true_negative_rate),
    "fnr": Measure("False negative rate", _false_negative_rate),
    "miss": Measure("Miss", _false_negative_rate),
    "prec": Measure("Precision", _precision),
    "ppv": Measure("Positive predictive value", _precision),
    "npv": Measure("Negative predictive value", lambda run, _: run.tn / (run.tn + run.fn)),
    "pcfall": Measure("Prediction-conditioned fallout", lambda run, _: run.fp / (run.tp + run.fp)),
    "pcmiss": Measure("Prediction-conditioned miss", lambda run, _: run.fn / (run.tn + run.fn)),
    "rpp": Measure("Rate of positive predictions", _positive_share),
    "rnp": Measure("Rate of negative predictions", lambda run, _: (run.tn + run.fn) / run.size),
    "phi": Measure("Phi correlation coefficient", _phi),
    "mat": Measure("Matthews correlation coefficient", _phi),
    "chisq": Measure("Chi-square test statistic", lambda run, o: run.size * _phi(run, o) ** 2),
    "odds": Measure("Odds ratio", lambda run, _: run.tp * run.tn / (run.fn * run.fp)),
    "lift": Measure(
        "Lift value", lambda run, o: _true_positive_rate(run, o) / _positive_share(run, o)
    ),
    "f": Measure("Precision-Recall F measure", _f_measure),
    "cost": Measure("Explicit cost", _cost),
    "auc": Measure("Area under the ROC curve", _area_under_curve, by_cutoff=False),
    "mxe": Measure("Mean cross-entropy", _cross_entropy, by_cutoff=False),
    "rmse": Measure("Root-mean-square error", _root_mean_square_error, by_cutoff=False),
}
