"""`predict` for naive Bayes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.base.frames import as_data_frame
from rstyle.formatting.text import counted
from rstyle.models.bayes.decisions import best_classes, probabilities, rows_changed
from rstyle.models.bayes.likelihoods import Likelihoods
from rstyle.models.bayes.model import NaiveBayes
from rstyle.models.bayes.predictors import codes_of, is_numeric
from rstyle.models.generics import predict_method
from rstyle.runtime.arguments import match_arg, one_number, shown, suggests_arguments
from rstyle.runtime.jit import read_only
from rstyle.runtime.jobs import map_jobs
from rstyle.runtime.limits import DESIGN_CELLS
from rstyle.runtime.warnings import DiffersFromRWarning, warn
from rstyle.values.arrays import Table

# A block's scores stay in the processor's cache while each column is added to them.
_BLOCK_SCORES = 1 << 16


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

    results = _empty_results(len(index), None if wants_classes else len(object.classes.levels))
    far, changed = _fill(results, likelihoods, columns)
    # An infinite value is far from every class, so no other column needs searching for one.
    far_columns = {object.schema.names[at]: columns[at] for at in far}
    _refuse_infinities(far_columns, index)
    if changed:
        _warn_of_underflow(changed, list(far_columns))
    if wants_classes:
        return object.classes.predictions(results, index, named=False)
    return object.classes.probabilities(results.T, index, named=False)


def _empty_results(rows: int, classes: int | None) -> NDArray[Any]:
    if classes is None:
        return np.empty(rows, np.int32)
    DESIGN_CELLS.check(classes * rows, "the result", "predict fewer rows at a time")
    return np.zeros((classes, rows))


def _refuse_infinities(columns: dict[str, NDArray[Any]], index: pd.Index) -> None:
    for name, values in columns.items():
        if (infinite := np.isinf(values)).any():
            raise ValueError(
                f"{name!r} is infinite in row {index[infinite.argmax()]} of newdata: drop the "
                "row, or make it NA"
            )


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
            results[rows] = likelihoods.classes[best_classes(logs, likelihoods, block)]
        else:
            results[likelihoods.classes, rows] = probabilities(logs)
        if not (far and likelihoods.differs_from_r):
            return far, 0
        logs_in_r = likelihoods.scores(block, as_r=True).logs
        return far, rows_changed(logs, logs_in_r, only_classes=results.ndim == 1)

    reports = map_jobs(fill_block, range(0, results.shape[-1], size), threaded=True)
    return sorted({at for far, _ in reports for at in far}), sum(count for _, count in reports)


def _warn_of_underflow(rows: int, names: list[str]) -> None:
    warn(
        f"the result differs from R's in {counted(rows, 'row')}, where a value (of "
        f"{shown(names)}) is so far from a class that its density underflows. R replaces that "
        "density by threshold, which favours the distant class; rstyle uses its logarithm. Pass "
        "eps=0 for R's result",
        DiffersFromRWarning,
    )
