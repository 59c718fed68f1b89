"""Trains machines on scaled arrays. Nothing here draws random numbers."""

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rstyle.runtime.jobs import run_jobs
from rstyle.support_vectors.machines.duals import Decision, Pair, enclose, regress, separate
from rstyle.support_vectors.machines.machine import Machine
from rstyle.support_vectors.settings import CLASSIFICATIONS, REGRESSIONS, Settings
from rstyle.support_vectors.solver.matrix import Points, measure_points

# With fewer rows in a problem the solver's time goes to Python, where threads only take turns.
FEWEST_ROWS_FOR_THREADS = 500
_NO_CLASSES = np.zeros(0, dtype=np.intp)


def train(x: NDArray[np.float64], y: NDArray[Any], variants: Sequence[Settings]) -> list[Machine]:
    """One machine for each of the settings, which may differ in all but their type and kernel.

    Args:
        x: The scaled predictors.
        y: Class codes or the scaled response. One-class machines ignore it.
        variants: Settings whose class weights are no longer "inverse".
    """
    points = measure_points(variants[0].function, x)
    if variants[0].type in CLASSIFICATIONS:
        return _train_classes(points, y, variants)
    is_regression = variants[0].type in REGRESSIONS
    job = regress(points, y, variants) if is_regression else enclose(points, variants)
    (decisions,) = run_jobs([job], label="svm")
    return [single_machine(points, decision) for decision in decisions]


def rows_by_class(codes: NDArray[Any]) -> dict[int, NDArray[np.intp]]:
    """Each class's rows, with the classes in the order of their first appearance, as in R."""
    return {code: (codes == code).nonzero()[0] for code in dict.fromkeys(codes.tolist())}


def pairs_of(classes: dict[int, NDArray[np.intp]]) -> list[Pair]:
    """Every pair of the classes, in the order of a machine's decision functions."""
    return [Pair((i, j), classes[i], classes[j]) for i, j in itertools.combinations(classes, 2)]


def pairs_repay_threads(classes: dict[int, NDArray[np.intp]]) -> bool:
    """Whether the average pair of classes is large enough to be worth a thread."""
    return 2 * sum(map(len, classes.values())) >= FEWEST_ROWS_FOR_THREADS * len(classes)


def single_machine(
    points: Points, decision: Decision, rows: NDArray[np.intp] | None = None
) -> Machine:
    """The machine with one decision function, whose coefficients are for these rows or for all."""
    used = decision.coefficients.nonzero()[0]
    index = used if rows is None else rows[used]
    return Machine(
        points.function,
        _NO_CLASSES,
        _NO_CLASSES,
        index,
        points.points[index],
        decision.coefficients[used, None],
        np.array([decision.rho]),
        decision.converged,
    )


def _train_classes(
    points: Points, codes: NDArray[Any], variants: Sequence[Settings]
) -> list[Machine]:
    classes = rows_by_class(codes)
    pairs = pairs_of(classes)
    jobs = [separate(points, pair, variants) for pair in pairs]
    by_pair = run_jobs(jobs, threaded=pairs_repay_threads(classes), label="svm")
    return [
        _combine(points, classes, [decisions[variant] for decisions in by_pair])
        for variant in range(len(variants))
    ]


def _combine(
    points: Points, classes: dict[int, NDArray[np.intp]], decisions: list[Decision]
) -> Machine:
    """Gather the pairs' coefficients in one table, and keep the rows that any pair uses."""
    starts = [0, *itertools.accumulate(map(len, classes.values()))]
    coefs = np.zeros((len(classes) - 1, starts[-1]))
    numbers = itertools.combinations(range(len(classes)), 2)
    for (i, j), decision in zip(numbers, decisions, strict=True):
        positives = starts[i + 1] - starts[i]
        coefs[j - 1, starts[i] : starts[i + 1]] = decision.coefficients[:positives]
        coefs[i, starts[j] : starts[j + 1]] = decision.coefficients[positives:]
    used = np.flatnonzero(coefs.any(axis=0))
    index = np.concatenate(list(classes.values()))[used]
    limits = used.searchsorted(starts)
    return Machine(
        points.function,
        np.array(list(classes)),
        limits[1:] - limits[:-1],
        index,
        points.points[index],
        coefs.T[used],
        np.array([decision.rho for decision in decisions]),
        all(decision.converged for decision in decisions),
    )
