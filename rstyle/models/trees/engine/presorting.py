"""Sorts the rows once by each predictor, for the main tree, its folds and any other controls."""

from typing import NamedTuple

import numpy as np

from rstyle.kernels.records import Floats, Records, Rows
from rstyle.kernels.sorting import sort_in_steps
from rstyle.models.trees.engine.problem import ClassTotals, Problem, describe_classes
from rstyle.models.trees.kernels.records import PREDICTOR, SETTINGS, Training
from rstyle.runtime.jobs import Job, run_jobs

STEP = 4_000_000  # The rows that a kernel visits before Python gets a chance to stop it.
THREADED_CELLS = 20_000
_TIE_SAMPLE = 2000
_SORTED_AT_ONCE = 2_000_000  # Rows, beyond two columns: a sort takes three copies of its column.


class Presorted(NamedTuple):
    """A problem in the form that the kernels read. It does not depend on the controls."""

    problem: Problem
    training: Training
    settings: Records
    classes: ClassTotals | None


def presort(problem: Problem) -> Presorted:
    """Sort the rows by each numeric predictor as R does, and gather the kernels' input."""
    x = np.ascontiguousarray(problem.x)
    settings = np.zeros(1, SETTINGS)
    predictors = np.zeros(len(x), PREDICTOR)
    predictors["levels"], predictors["cost"] = problem.levels, problem.costs
    predictors["offset"] = problem.levels.cumsum() - problem.levels
    predictors["has_missing"] = has_missing = np.isnan(x.max(axis=1))

    # Each number has an ordering, and the factors share one more: the row order. Nodes are summed
    # in the first predictor's, with any missing rows where its 0s are, which needs one more again.
    numeric = np.flatnonzero(problem.levels == 0)
    sorts = [(variable, bool(has_missing[variable])) for variable in numeric.tolist()]
    sums_apart = problem.levels[0] == 0 and has_missing[0]
    if sums_apart:
        sorts.append((0, False))
    predictors["ordering"] = len(sorts)
    predictors["ordering"][numeric] = np.arange(len(numeric))
    settings["summing_order"] = len(numeric) if sums_apart else predictors["ordering"][0]
    orderings = np.empty((len(sorts) + (len(numeric) < len(x)), len(problem)), np.uint32)
    orderings[:] = np.arange(len(problem), dtype=np.uint32)
    jobs = [
        _sort(x[variable], rows, bool(has_missing[variable]), missing_last)
        for (variable, missing_last), rows in zip(sorts, orderings, strict=False)
    ]
    run_jobs(
        jobs, threaded=x.size > THREADED_CELLS, most_threads=2 + _SORTED_AT_ONCE // len(problem)
    )

    # Copies, because the caller's arrays may be read-only, which numba would compile for afresh.
    weights = np.empty(0) if problem.weights is None else problem.weights.copy()
    if problem.parms is None:
        classes = None
        response = problem.y.copy(), np.empty(0, np.uint16), np.empty(0), np.empty((0, 0))
    else:
        codes = problem.y.astype(np.uint16)
        classes = describe_classes(codes.astype(np.int64), problem.weights, problem.parms)
        costs = np.concatenate([classes.loss, classes.odds[:, None]], axis=1)
        response = np.empty(0), codes, classes.altered, np.ascontiguousarray(costs)
    _describe(settings, problem, classes)
    counts = np.arange(len(problem) + 1 if settings[0]["information"] else 0, dtype=np.float64)
    k_log_k = counts * np.log(np.maximum(counts, 1))
    training = Training(x, orderings, predictors, weights, *response, k_log_k)
    return Presorted(problem, training, settings, classes)


def _describe(settings: Records, problem: Problem, classes: ClassTotals | None) -> None:
    """Fill in what the screens need to know of the data to bound their errors."""
    record = settings[0]
    lightest = heaviest = 1.0
    if problem.weights is not None:
        positive = problem.weights[problem.weights > 0]
        lightest, heaviest = positive.min(), positive.max()
        record["weighted"], record["has_zero_weights"] = True, len(positive) < len(problem)
    priors = [1.0]
    if classes is not None and problem.parms is not None:
        priors = classes.altered[classes.weights > 0].tolist()
        record["classes"], record["information"] = len(classes.prior), problem.parms.information
    else:
        record["largest_response"] = np.abs(problem.y).max()
    record["lightest"], record["heaviest"] = lightest * min(priors), heaviest * max(priors)
    record["largest_prior"] = max(priors)
    # The default priors give each class one mass, but for a rounding that the slack covers.
    is_even = problem.weights is None and max(priors) - min(priors) <= 2e-15 * min(priors)
    record["has_screen"] = is_even or not record["information"]
    record["screen_unit"] = record["heaviest"] if record["information"] else 1.0
    record["equal_costs"] = len(set(problem.costs.tolist())) == 1


def _sort(column: Floats, rows: Rows, has_missing: bool, missing_last: bool) -> Job[None]:
    """Put `rows` in R's order for the column, in which a missing value sorts as 0."""
    values = np.where(np.isnan(column), 0.0, column) if has_missing else column.copy()
    if not _sort_if_distinct(column if missing_last else values, rows):
        yield from sort_in_steps(values, rows, STEP)
        if missing_last:
            missing = np.isnan(column)[rows]
            rows[:] = np.concatenate([rows[~missing], rows[missing]])


def _sort_if_distinct(column: Floats, rows: Rows) -> bool:
    """Without ties every sort agrees, and numpy's is faster. It puts missing rows last."""
    if len(column) < _TIE_SAMPLE or _has_ties(column):  # A sorted bootstrap has them side by side.
        return False
    if _has_ties(np.sort(column[:: len(column) // _TIE_SAMPLE])):
        return False
    order = column.argsort()
    if _has_ties(column[order]):
        return False
    rows[:] = order
    return True


def _has_ties(values: Floats) -> bool:
    """Whether two neighbours are equal."""
    return bool((values[1:] == values[:-1]).any())
