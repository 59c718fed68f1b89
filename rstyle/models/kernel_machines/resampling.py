"""What `ksvm` learns from held-out rows: its cross-validation, and its models of probability."""

import itertools
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rstyle.models.kernel_machines.outputs import decisions_of, values_of
from rstyle.models.support_vectors.engine.machine import Machine
from rstyle.models.support_vectors.engine.probability import fit_sigmoid
from rstyle.models.support_vectors.engine.resampling import laplace_width
from rstyle.models.support_vectors.engine.training import FEWEST_ROWS_FOR_THREADS, train
from rstyle.models.support_vectors.preparing import Scaled
from rstyle.models.support_vectors.settings import REGRESSIONS, Settings
from rstyle.runtime.jobs import Job, run_jobs
from rstyle.streams.sampling import permutation

_PROBABILITY_FOLDS = 3
_RIDGE = 1e-3


def cross_error(data: Scaled, settings: Settings) -> float:
    """The mean of the folds' error rates, or the mean squared error in the response's units."""
    rows, count = permutation(len(data.y)), settings.cross
    predicted = _held_out(data, rows, count, settings, values_of)
    if settings.type in REGRESSIONS:
        return float(np.square(_residuals(data, rows, predicted)).mean())
    is_wrong = predicted != data.y[rows]
    return float(np.mean([is_wrong[fold::count].mean() for fold in range(count)]))


def error_width(data: Scaled, settings: Settings) -> float:
    """The width of a Laplace distribution of a regression's errors, in the response's units."""
    rows = permutation(len(data.y))
    predicted = _held_out(data, rows, _PROBABILITY_FOLDS, settings, values_of)
    return laplace_width(_residuals(data, rows, predicted))


def pair_sigmoids(data: Scaled, settings: Settings) -> NDArray[np.float64]:
    """A row (A, B) for each pair of classes, which gives the probability of its second."""
    classes = [(data.y == code).nonzero()[0] for code in np.unique(data.y)]
    sigmoids = []
    for first, second in itertools.combinations(classes, 2):
        rows = np.concatenate([each[permutation(len(each))] for each in (first, second)])
        decisions = _held_out(
            data, rows, _PROBABILITY_FOLDS, settings, lambda machine, x: decisions_of(machine, x)[0]
        )
        sigmoids.append(fit_sigmoid(np.roll(decisions, len(second)), len(second), _RIDGE))
    return np.array(sigmoids)


def _held_out(
    data: Scaled,
    rows: NDArray[np.int64],
    count: int,
    settings: Settings,
    predict: Callable[[Machine, NDArray[np.float64]], NDArray[Any]],
) -> NDArray[np.float64]:
    """Deal the rows to folds like cards, and predict each from the other folds."""
    predicted, hands = np.empty(len(rows)), [rows[fold::count] for fold in range(count)]
    variants = [settings._replace(shrinking=True)]  # As in R, whatever the main fit does.

    def job(fold: int) -> Job[None]:
        rest = np.concatenate(hands[:fold] + hands[fold + 1 :])
        (trained,) = train(data.x[rest], data.y[rest], variants, like_kernlab=True)
        if not np.isfinite(trained.machine.rho).all():
            raise ValueError(f"nu={settings.nu:.7g} leaves a fold's margin undefined: try another")
        predicted[fold::count] = predict(trained.machine, data.x[hands[fold]])
        yield 1

    threaded = len(rows) >= FEWEST_ROWS_FOR_THREADS
    run_jobs(list(map(job, range(count))), threaded=threaded, label="folds", total=count)
    return predicted


def _residuals(
    data: Scaled, rows: NDArray[np.int64], predicted: NDArray[np.float64]
) -> NDArray[np.float64]:
    return np.asarray(data.scaling.to_units(data.y[rows]) - data.scaling.to_units(predicted))
