"""`predict` for naive Bayes."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.base.containers.arrays import Table
from rstyle.base.functions.frames import as_data_frame
from rstyle.bayes.kernels.evidence import pick_classes
from rstyle.bayes.likelihoods import Floats, Likelihoods
from rstyle.bayes.model import NaiveBayes
from rstyle.bayes.predictors import codes_of, is_numeric
from rstyle.models.generics import predict_method
from rstyle.runtime.arguments import match_arg, one_number, shown, suggests_arguments
from rstyle.runtime.jit import read_only
from rstyle.runtime.jobs import map_jobs
from rstyle.runtime.limits import DESIGN_CELLS
from rstyle.runtime.warnings import DiffersFromRWarning, warn

# A block's scores stay in the processor's cache while each column is added to them.
_BLOCK_SCORES = 1 << 16
_TIE_TERMS = 1 << 20
_TIE_MARGIN = 1e-11
# R divides by the odds against a class, so where those overflow its probability is 0.
_LEAST_LOG_ODDS = -math.log(np.finfo(np.float64).max)


@predict_method.register(NaiveBayes)
@suggests_arguments
def predict(
    object: NaiveBayes,
    newdata: Any = None,
    type: str = "class",
    threshold: float = 0.001,
    eps: float | None = None,
) -> pd.Series | pd.DataFrame:
    """Each row's most probable class or, with ``type="raw"``, each class's probability."""
    wants_classes = match_arg(type, ("class", "raw"), "type", {"prob": "raw"}) == "class"
    threshold = one_number(threshold, "threshold", at_least=0)
    eps = None if eps is None else one_number(eps, "eps", at_least=0)
    columns, index = _encoded(object, newdata)
    likelihoods = Likelihoods(object, threshold, eps)
    _refuse_unusable_tables(object, likelihoods, columns, threshold, eps or 0)

    levels = len(object.classes.levels)
    results: NDArray[Any]
    if wants_classes:
        results = np.empty(len(index), np.int32)
    else:
        DESIGN_CELLS.check(levels * len(index), "the result", "predict fewer rows at a time")
        results = np.zeros((levels, len(index)))
    far, changed = _fill(results, likelihoods, columns)
    for at in far:
        if (infinite := np.isinf(columns[at])).any():
            raise ValueError(
                f"{object.schema.names[at]!r} is infinite in row {index[infinite.argmax()]} of "
                "newdata: drop the row, or make it NA"
            )
    if changed:
        _warn_of_underflow(changed, [object.schema.names[at] for at in far])
    if wants_classes:
        return object.classes.predictions(results, index, named=False)
    return object.classes.probabilities(results.T, index, named=False)


def _encoded(model: NaiveBayes, newdata: Any) -> tuple[list[NDArray[Any]], pd.Index]:
    if newdata is None:
        raise TypeError("newdata is missing: a naive Bayes model does not keep its training rows")
    if isinstance(newdata, Table):
        newdata = as_data_frame(newdata)
    columns, index = model.schema.encode(newdata, unseen="skip")
    return [
        read_only(values, np.float64) if is_numeric(variable) else codes_of(values)
        for variable, values in zip(model.schema.predictors, columns, strict=True)
    ], index


def _refuse_unusable_tables(
    model: NaiveBayes,
    likelihoods: Likelihoods,
    columns: Sequence[NDArray[Any]],
    threshold: float,
    eps: float,
) -> None:
    """Raise where R's probabilities would be NaN."""
    if threshold and not np.isnan(np.concatenate(likelihoods.tables, axis=1)).any():
        return
    for variable, table, values in zip(
        model.schema.predictors, likelihoods.tables, columns, strict=True
    ):
        if is_numeric(variable) and not threshold and (table[:, 1] <= eps).any():
            raise ValueError(
                f"threshold must be above 0 here: it stands in for the standard deviation of "
                f"{variable.name!r} in a class where that is at most eps"
            )
        unknown = np.isnan(table).any(axis=1)
        if unknown.any() and (~np.isnan(values) if is_numeric(variable) else values >= 0).any():
            label = model.classes.levels[likelihoods.classes[unknown.argmax()]]
            smoothing = "" if is_numeric(variable) else ", or fit with laplace=1"
            raise ValueError(
                f"newdata has values of {variable.name!r}, but class {label!r} had none to learn "
                f"from: leave the column out{smoothing}"
            )


def _fill(
    results: NDArray[Any], likelihoods: Likelihoods, columns: Sequence[NDArray[Any]]
) -> tuple[list[int], int]:
    """Write classes or probabilities; return the far predictors, and how many rows differ in R."""
    size = max(_BLOCK_SCORES // len(likelihoods.classes), 64)

    def fill_block(start: int) -> tuple[list[int], int]:
        rows = slice(start, start + size)
        block = [values[rows] for values in columns]
        logs, far = likelihoods.scores(block)
        if results.ndim == 1:
            results[rows] = likelihoods.classes[_best_classes(logs, likelihoods, block)]
        else:
            results[likelihoods.classes, rows] = _probabilities(logs)
        if not (far and likelihoods.differs_from_r):
            return far, 0
        logs_in_r = likelihoods.scores(block, as_r=True).logs
        return far, _rows_changed(logs, logs_in_r, only_classes=results.ndim == 1)

    reports = map_jobs(fill_block, range(0, results.shape[-1], size), threaded=True)
    return sorted({at for far, _ in reports for at in far}), sum(count for _, count in reports)


def _best_classes(
    logs: Floats, likelihoods: Likelihoods, columns: Sequence[NDArray[Any]]
) -> NDArray[np.int32]:
    best, close = np.empty(logs.shape[1], np.int32), np.empty(logs.shape[1], np.bool_)
    pick_classes(logs, _TIE_MARGIN, best, close)
    tied = np.flatnonzero(close)
    size = max(_TIE_TERMS // (len(columns) * len(logs)), 1)
    for start in range(0, len(tied), size):
        rows = tied[start : start + size]
        best[rows] = likelihoods.scores_to_the_bit([v[rows] for v in columns]).argmax(axis=0)
    return best


def _probabilities(logs: Floats) -> Floats:
    with np.errstate(
        invalid="ignore", under="ignore"
    ):  # With threshold=0 no class may be possible.
        odds = logs - logs.max(axis=0)
        odds[odds < _LEAST_LOG_ODDS] = -np.inf
        np.exp(odds, out=odds)
        odds /= odds.sum(axis=0)
    return np.asarray(odds)


def _rows_changed(logs: Floats, logs_in_r: Floats, *, only_classes: bool) -> int:
    apart = (logs != logs_in_r).any(axis=0)
    ours, theirs = logs[:, apart], logs_in_r[:, apart]
    if only_classes:
        return int(np.count_nonzero(ours.argmax(axis=0) != theirs.argmax(axis=0)))
    alike = np.isclose(_probabilities(ours), _probabilities(theirs), rtol=1e-8, atol=0)
    return int(np.count_nonzero(~alike.all(axis=0)))


def _warn_of_underflow(rows: int, names: list[str]) -> None:
    warn(
        f"the result differs from R's in {rows} row{'s' * (rows != 1)}, where a value (of "
        f"{shown(names)}) is so far from a class that its density underflows. R replaces that "
        "density by threshold, which favours the distant class; rstyle uses its logarithm. Pass "
        "eps=0 for R's result",
        DiffersFromRWarning,
    )
