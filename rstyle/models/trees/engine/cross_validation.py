"""The folds' trees, and the error of their held-out rows at each row of the complexity table."""

from collections.abc import Sequence

import numpy as np

from rstyle.kernels.records import Floats, Integers, Records
from rstyle.models.trees.engine.growth import Fold, Growth
from rstyle.models.trees.engine.presorting import STEP, Presorted
from rstyle.models.trees.kernels.pruning_table import add_errors
from rstyle.runtime.jit import read_only
from rstyle.runtime.jobs import Job, run_jobs

_TABLE_PART = 2048  # Two arrays this long stay in the processor's nearest cache.


def plan_folds(groups: Integers, weights: Floats | None, alpha: float) -> list[Fold]:
    """The folds of rows that are numbered from 0, with no number left out."""
    folds = []
    previous = len(groups) if weights is None else weights.cumsum()[-1]
    for group in range(groups.max() + 1):
        held = groups == group
        held_out = held.nonzero()[0]
        weight = len(groups) - len(held_out) if weights is None else weights[~held].cumsum()[-1]
        if weight == 0:
            raise ValueError(f"xval: fold {group + 1} holds every row of positive weight")
        factor = float(weight / previous)
        alpha *= factor
        folds.append(Fold(group, held_out, alpha, factor))
        previous = weight
    return folds


def strands_a_row(fold: Fold, growth: Growth) -> bool:
    """Whether a held-out row stopped at a node that is split."""
    return bool((growth.sapling.nodes["complexity"][growth.sapling.where] > fold.alpha).any())


def opening_rows(nodes: Records, thresholds: Floats) -> Integers:
    """For each node, the first of the descending thresholds that is below its complexity."""
    return len(thresholds) - thresholds[::-1].searchsorted(nodes["complexity"])


def fold_openings(
    folds: Sequence[Fold], growths: Sequence[Growth], thresholds: Floats
) -> list[Integers]:
    """`opening_rows` for each fold. A row never climbs back, and a NaN leaves it where it is."""
    thresholds = np.fmin.accumulate(thresholds)
    openings = []
    for fold, growth in zip(folds, growths, strict=True):
        thresholds = thresholds * fold.factor
        openings.append(opening_rows(growth.sapling.nodes, np.maximum(thresholds, fold.alpha)))
    return openings


def held_out_errors(
    presorted: Presorted, folds: Sequence[Fold], growths: Sequence[Growth], cps: Floats
) -> tuple[Floats, Floats]:
    """xerror and xstd for each of the table's complexities, before any is scaled."""
    with np.errstate(all="ignore"):  # A negative cp gives NaN, in R too.
        thresholds = np.concatenate([10 * cps[:1], np.sqrt(cps[:-1] * cps[1:])])
    openings = fold_openings(folds, growths, thresholds)
    errors, squares = np.zeros(len(cps)), np.zeros(len(cps))
    y, costs = read_only(presorted.problem.y, np.float64), presorted.training.costs
    weights = presorted.training.weights
    total = weights.cumsum()[-1] if len(weights) else len(y)

    def add_part(first: int) -> Job[None]:
        part = slice(first, first + _TABLE_PART)
        sums = errors[part], squares[part]
        step = 20 * STEP // (len(sums[0]) + 100)
        for fold, growth, opens in zip(folds, growths, openings, strict=True):
            if len(cps) > _TABLE_PART:
                opens = np.clip(opens - first, 0, len(sums[0]))
            nodes, where = growth.sapling.nodes, growth.sapling.where
            for start in range(0, len(where), step):
                rows = fold.held_out[start : start + step]
                ends = where[start : start + step]
                add_errors(*sums, nodes, opens, rows, ends, y, weights, costs)
                yield len(rows)

    parts = [add_part(first) for first in range(0, len(cps), _TABLE_PART)]
    run_jobs(parts, threaded=len(parts) > 1, label="rpart's xerror", total=len(parts) * len(y))
    with np.errstate(all="ignore"):
        return errors, np.sqrt(squares - errors * errors / total)
