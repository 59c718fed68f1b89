"""Runs a machine over scaled rows, in blocks that bound the memory and share out over threads."""

from __future__ import annotations  # Spares each call the annotations of its inner functions.

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.models.support_vectors.engine.evaluator import Evaluator
from rstyle.models.support_vectors.engine.machine import Machine
from rstyle.models.support_vectors.engine.probability import class_probabilities
from rstyle.models.support_vectors.solver.layouts import Predictors
from rstyle.models.support_vectors.solver.matrix import padded
from rstyle.runtime.jobs import Job, run_jobs

_WORK_PER_BLOCK = 30_000_000  # In the units of `row_cost`: a few milliseconds.
_CELLS_PER_BLOCK = 200_000


class Outputs(NamedTuple):
    """What a machine says of some rows. The matrices have a column for each row.

    Attributes:
        values: Class codes, or for a machine without classes the decision values.
        decisions: The decision values, if asked for.
        probabilities: The probabilities of the machine's classes, if asked for.
    """

    values: NDArray[Any]
    decisions: NDArray[np.float64] | None
    probabilities: NDArray[np.float64] | None


def apply(
    machine: Machine,
    x: Predictors,
    *,
    exact: bool = False,
    keep_decisions: bool = False,
    sigmoids: NDArray[np.float64] | None = None,
) -> Outputs:
    """Predict by vote, or if the pairs' sigmoids are given by the largest probability.

    `x` is stored row by row, and `exact` is that of an `Evaluator`.
    """
    rows, functions, classes = x.shape[0], len(machine.rho), len(machine.classes)
    evaluate = Evaluator(machine, exact=exact)
    outputs = Outputs(
        np.empty(rows, dtype=np.intp if classes else np.float64),
        np.empty((functions, rows)) if keep_decisions else None,
        None if sigmoids is None else np.empty((classes, rows)),
    )

    def fill(block: slice) -> None:
        decisions = evaluate(x[block])
        if outputs.decisions is not None:
            outputs.decisions[:, block] = decisions
        if sigmoids is not None and outputs.probabilities is not None:
            probabilities = class_probabilities(decisions, sigmoids, classes)
            outputs.probabilities[:, block] = probabilities
            outputs.values[block] = machine.classes[probabilities.argmax(axis=0)]
        else:
            outputs.values[block] = machine.vote(decisions) if classes else decisions[0]

    def job(first: int) -> Job[None]:
        fill(slice(first, first + length))
        yield min(length, rows - first)

    affordable = _WORK_PER_BLOCK // (evaluate.cost_per_row + 1)
    cells_per_row = functions + x.size // (rows or 1)  # A sparse size counts the stored cells.
    length = padded(1 + min(affordable, _CELLS_PER_BLOCK // (cells_per_row or 1)))
    if rows > length:
        jobs = [job(first) for first in range(0, rows, length)]
        run_jobs(jobs, threaded=True, label="predict", total=rows)
    elif rows:
        fill(slice(None))
    return outputs
