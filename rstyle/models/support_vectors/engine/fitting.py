"""Fits machines to scaled rows, and refuses those that would be of no use."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.models.support_vectors.engine.fitted import Fitted, fitted_of
from rstyle.models.support_vectors.engine.machine import Machine
from rstyle.models.support_vectors.engine.prediction import apply
from rstyle.models.support_vectors.engine.resampling import (
    Validation,
    cross_validate,
    laplace_scale,
    pair_sigmoids,
)
from rstyle.models.support_vectors.engine.scaling import Scaling
from rstyle.models.support_vectors.engine.shuffles import draw
from rstyle.models.support_vectors.engine.training import Trained, train
from rstyle.models.support_vectors.kernels.functions import KernelFunction
from rstyle.models.support_vectors.preparing import Scaled, TrainingSet
from rstyle.models.support_vectors.settings import (
    EPS_REGRESSION,
    NU_CLASSIFICATION,
    REGRESSIONS,
    Settings,
)
from rstyle.runtime.limits import SVM_DECISION_VALUES
from rstyle.runtime.warnings import warn


class Fit(NamedTuple):
    """All that `svm` learns from the data. What was not asked for is None.

    Attributes:
        scaling: How the data were scaled.
        machine: The machine, which sees scaled data.
        sigmoids: For class probabilities, a row (A, B) for each pair of classes.
        sigma: For a regression with probabilities, the scale of its errors.
        validation: The scores of the cross-validation.
        fitted: The predictions of the training rows.
        residuals: Their errors in a regression, in the units of the response.
    """

    scaling: Scaling
    machine: Machine
    sigmoids: NDArray[np.float64] | None = None
    sigma: float | None = None
    validation: Validation | None = None
    fitted: Fitted | None = None
    residuals: NDArray[np.float64] | None = None


def fit_in_full(training: TrainingSet, settings: Settings, *, keep_fitted: bool) -> Fit:
    """Fit a machine to all the rows, with whatever else the settings ask for."""
    _check_sizes(training, settings, keep_fitted)
    x, y, scaling = data = training.scaled()
    training.warn_of_constants(scaling)
    settings = settings.for_classes(y)
    (trained,) = fit_machines(data, [settings])
    fit, draws = Fit(scaling, trained.machine), draw(y, settings)
    is_regression = settings.type in REGRESSIONS

    if settings.probability and is_regression:
        fit = fit._replace(sigma=laplace_scale(x, y, settings, draws.probability[0]))
    elif settings.probability:
        fit = fit._replace(sigmoids=pair_sigmoids(x, y, settings, draws.probability))
    if draws.cross is not None:
        unit = scaling.response[1] if scaling.response else 1.0
        fit = fit._replace(validation=cross_validate(x, y, settings, draws.cross, unit))
    if not keep_fitted:
        return fit
    fitted = fitted_of(trained, x, y)
    residuals = training.y - scaling.to_units(fitted.values) if is_regression else None
    return fit._replace(fitted=fitted, residuals=residuals)


def fit_machines(
    data: Scaled, variants: Sequence[Settings], *, like_kernlab: bool = False
) -> list[Trained]:
    """A machine for each of the settings. Those with the same kernel share its rows."""
    variants = [settings.for_classes(data.y) for settings in variants]
    sharing: dict[KernelFunction, list[int]] = {}
    for position, settings in enumerate(variants):
        _check_nu(data.y, settings)
        sharing.setdefault(settings.function, []).append(position)
    machines: dict[int, Trained] = {}
    for positions in sharing.values():
        chosen = [variants[position] for position in positions]
        trained = train(data.x, data.y, chosen, like_kernlab=like_kernlab)
        machines.update(zip(positions, trained, strict=True))
    return [_usable(machines[position], settings) for position, settings in enumerate(variants)]


def predict_held_out(
    data: TrainingSet,
    training_rows: NDArray[np.intp],
    held_out_rows: NDArray[np.intp],
    variants: Sequence[Settings],
) -> list[NDArray[Any]]:
    """For each of the settings, what `svm` on the training rows predicts of the held-out ones.

    The predictions are class codes, numbers in the response's units, or for one class decision
    values. No random number is drawn; `engine.shuffles.draw` uses up those that `svm` would.
    """
    fold = data.scaled(training_rows)
    data.warn_of_constants(fold.scaling)
    x = fold.scaling.predictors(data.x[held_out_rows])
    machines = fit_machines(fold, variants)
    return [fold.scaling.to_units(apply(machine, x).values) for machine, _ in machines]


def _check_sizes(training: TrainingSet, settings: Settings, keep_fitted: bool) -> None:
    rows = len(training.y)
    if settings.cross > rows:
        raise ValueError(f"cross must be at most the number of rows, {rows}, not {settings.cross}")
    if keep_fitted and training.classes:
        pairs = math.comb(np.count_nonzero(np.bincount(training.y)), 2)
        SVM_DECISION_VALUES.check(rows * pairs, "the fit", "fitted=False leaves them out")


def _check_nu(codes: NDArray[Any], settings: Settings) -> None:
    """Each class of a pair must be able to supply half of the share nu of the pair's rows."""
    if settings.type == NU_CLASSIFICATION:
        counts = np.bincount(codes)
        fewest, most = int(counts[counts > 0].min()), int(counts.max())
        if settings.nu * (fewest + most) / 2 > fewest:
            raise ValueError(
                f"nu={settings.nu:.7g} is infeasible for classes of {fewest} and {most} rows: it "
                f"must be below {2 * fewest / (fewest + most):.7g}"
            )


def _usable(trained: Trained, settings: Settings) -> Trained:
    if not all(math.isfinite(decision.rho) for decision in trained.decisions):
        raise ValueError(
            f"nu={settings.nu:.7g} leaves the margin undefined on these data: try another nu"
        )
    if not len(trained.machine.index):
        name = "epsilon" if settings.type == EPS_REGRESSION else "tolerance"
        raise ValueError(
            f"no row is a support vector, so the model is empty: {name}="
            f"{getattr(settings, name):.7g} is too large for these data"
        )
    if not all(decision.converged for decision in trained.decisions):
        warn(
            "the solver reached its limit on iterations, and keeps the model so far. Scaled "
            "predictors or a lower cost converge sooner"
        )
    return trained
