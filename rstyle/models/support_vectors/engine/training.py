"""Trains machines on scaled arrays. Nothing here draws random numbers."""

import itertools
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.models.support_vectors.engine.duals import (
    Decision,
    Pair,
    enclose,
    regress,
    separate,
    separate_mirrored,
)
from rstyle.models.support_vectors.engine.machine import Machine
from rstyle.models.support_vectors.settings import CLASSIFICATIONS, REGRESSIONS, Settings
from rstyle.models.support_vectors.solver.layouts import Predictors, rows_at
from rstyle.models.support_vectors.solver.matrix import Points, measure_points
from rstyle.runtime.jobs import run_jobs

# With fewer rows in a problem the solver's time goes to Python, where threads only take turns.
FEWEST_ROWS_FOR_THREADS = 500
_NO_CLASSES = np.zeros(0, dtype=np.intp)


class Trained(NamedTuple):
    """A machine, with what the solver found for each of its decision functions."""

    machine: Machine
    decisions: Sequence[Decision]


def train(
    x: Predictors,
    y: NDArray[Any],
    variants: Sequence[Settings],
    *,
    like_kernlab: bool = False,
) -> list[Trained]:
    """One machine for each of the settings, which may differ in all but their type and kernel.

    Args:
        x: The scaled predictors.
        y: Class codes or the scaled response. One-class machines ignore it.
        variants: Settings whose class weights are no longer "inverse".
        like_kernlab: Take classes in the order of their levels, and solve each pair mirrored.
    """
    points = measure_points(variants[0].function, x)
    if variants[0].type in CLASSIFICATIONS:
        return _train_classes(points, y, variants, like_kernlab)
    is_regression = variants[0].type in REGRESSIONS
    job = regress(points, y, variants) if is_regression else enclose(points, variants)
    (decisions,) = run_jobs([job], label="svm")
    return [Trained(single_machine(points, decision), [decision]) for decision in decisions]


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
    vectors, coefs = rows_at(points.points, index), decision.coefficients[used][:, None]
    return Machine(
        points.function, _NO_CLASSES, [], index, vectors, coefs, np.array([decision.rho])
    )


def _train_classes(
    points: Points, codes: NDArray[Any], variants: Sequence[Settings], like_kernlab: bool
) -> list[Trained]:
    classes, solve_pair = rows_by_class(codes), separate_mirrored if like_kernlab else separate
    if like_kernlab:
        classes = dict(sorted(classes.items()))
    jobs = [solve_pair(points, pair, variants) for pair in pairs_of(classes)]
    by_pair = run_jobs(jobs, threaded=pairs_repay_threads(classes), label="svm")
    by_variant = [[decisions[at] for decisions in by_pair] for at in range(len(variants))]
    return [Trained(_combine(points, classes, decisions), decisions) for decisions in by_variant]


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
    used = np.logical_or.reduce(coefs).nonzero()[0]
    index = np.concatenate(list(classes.values()))[used]
    return Machine(
        points.function,
        np.array(list(classes)),
        [stop - start for start, stop in itertools.pairwise(used.searchsorted(starts).tolist())],
        index,
        rows_at(points.points, index),
        coefs.take(used, axis=1).T,
        np.array([decision.rho for decision in decisions]),
    )
