"""What is learnt from held-out rows: cross-validation, and the models of probability."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.formatting.undefined import with_undefined
from rstyle.models.support_vectors.engine.duals import Pair, separate
from rstyle.models.support_vectors.engine.prediction import apply
from rstyle.models.support_vectors.engine.probability import fit_sigmoid
from rstyle.models.support_vectors.engine.shuffles import Fold, folds
from rstyle.models.support_vectors.engine.training import (
    FEWEST_ROWS_FOR_THREADS,
    pairs_of,
    pairs_repay_threads,
    rows_by_class,
    single_machine,
    train,
)
from rstyle.models.support_vectors.settings import CLASSIFICATIONS, REGRESSIONS, Settings
from rstyle.models.support_vectors.solver.layouts import Predictors, rows_at
from rstyle.models.support_vectors.solver.matrix import Points, measure_points
from rstyle.runtime.jobs import Job, run_jobs

_PROBABILITY_FOLDS = 5
_OUTLYING_DEVIATIONS = 5
# A few nearly equal decision values make a sigmoid's fit hang on their last bits.
_MOST_ROWS_DECIDED_EXACTLY = 1000


class Validation(NamedTuple):
    """The scores of a cross-validation: percentages correct, or mean squared errors.

    Attributes:
        by_fold: Each fold's score.
        total: The score of all rows together.
        squared_correlation: For a regression, that of the predictions with the response.
    """

    by_fold: list[float]
    total: float
    squared_correlation: float | None


def cross_validate(
    x: Predictors,
    y: NDArray[Any],
    settings: Settings,
    draws: NDArray[np.float64],
    response_scale: float,
) -> Validation:
    """Score `settings.cross` folds. Squared errors are in the response's own units."""
    splits = folds(draws, settings.cross)
    predicted = _predict_held_out(x, y, settings, splits)
    if settings.type in REGRESSIONS:
        scores, unit = (predicted - y) ** 2, response_scale**2
        with np.errstate(all="ignore"):  # Constant predictions have no correlation.
            squared_correlation = float(with_undefined(np.corrcoef(predicted, y)[0, 1] ** 2))
    else:
        scores = predicted == y if settings.type in CLASSIFICATIONS else predicted > 0
        unit, squared_correlation = 100.0, None
    parts = [scores[fold.held_out] for fold in splits]
    *by_fold, total = (unit * float(part.sum()) / len(part) for part in [*parts, scores])
    return Validation(by_fold, total, squared_correlation)


def laplace_scale(
    x: Predictors, y: NDArray[np.float64], settings: Settings, draws: NDArray[np.float64]
) -> float:
    """R's `sigma`: the `laplace_width` of the errors on held-out rows."""
    return laplace_width(y - _predict_held_out(x, y, settings, folds(draws, _PROBABILITY_FOLDS)))


def laplace_width(residuals: NDArray[np.float64]) -> float:
    """The mean absolute error, without the far outliers."""
    errors = np.abs(residuals)
    deviation = math.sqrt(2) * errors.mean()
    return float(errors[errors <= _OUTLYING_DEVIATIONS * deviation].mean())


def _predict_held_out(
    x: Predictors, y: NDArray[Any], settings: Settings, splits: list[Fold]
) -> NDArray[np.float64]:
    """Each row's prediction by the machine that was trained without its fold."""
    predicted = np.empty(x.shape[0])

    def job(fold: Fold) -> Job[None]:
        rows = fold.training
        machine = train(rows_at(x, rows), y[rows], [settings])[0].machine
        predicted[fold.held_out] = apply(machine, x[fold.held_out]).values
        yield 1

    threaded = x.shape[0] >= FEWEST_ROWS_FOR_THREADS
    run_jobs([job(fold) for fold in splits], threaded=threaded, label="folds", total=len(splits))
    return predicted


def pair_sigmoids(
    x: Predictors, y: NDArray[Any], settings: Settings, draws: list[NDArray[np.float64]]
) -> NDArray[np.float64]:
    """A row (A, B) for each pair of classes: the sigmoid that fits its held-out decision values."""
    points, classes = measure_points(settings.function, x), rows_by_class(y)
    pairs = pairs_of(classes)
    decisions = [np.empty(len(pair_draws)) for pair_draws in draws]
    jobs = [
        _decide_held_out(points, pair, fold, settings, values)
        for pair, pair_draws, values in zip(pairs, draws, decisions, strict=True)
        for fold in folds(pair_draws, _PROBABILITY_FOLDS)
    ]
    run_jobs(jobs, threaded=pairs_repay_threads(classes), label="probabilities")
    with np.errstate(all="ignore"):  # A fold with an infeasible nu has no decision values.
        sigmoids = map(fit_sigmoid, decisions, [len(pair.positives) for pair in pairs])
        return np.array(list(sigmoids))


def _decide_held_out(
    points: Points, pair: Pair, fold: Fold, settings: Settings, decisions: NDArray[np.float64]
) -> Job[None]:
    """Fill in the decision values of one fold of a pair's rows."""
    rows, training = pair.rows, fold.training
    is_positive = training < len(pair.positives)
    rest = Pair(pair.codes, rows[training[is_positive]], rows[training[~is_positive]])
    if len(rest.positives) and len(rest.negatives):
        (decision,) = yield from separate(points, rest, [settings])
        machine = single_machine(points, decision, rest.rows)
        x, exact = points.points[rows[fold.held_out]], len(rows) <= _MOST_ROWS_DECIDED_EXACTLY
        decisions[fold.held_out] = apply(machine, x, exact=exact).values
    else:
        decisions[fold.held_out] = 1.0 if len(rest.positives) else -1.0
