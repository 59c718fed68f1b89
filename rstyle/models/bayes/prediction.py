"""`predict` for naive Bayes."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.base.frames import as_data_frame
from rstyle.formatting.text import counted
from rstyle.formulas.evaluation import Evaluation
from rstyle.formulas.schema import Variable
from rstyle.formulas.sources import Source
from rstyle.language.tree import Name, names_in
from rstyle.models.bayes.decisions import best_classes, probabilities, rows_changed
from rstyle.models.bayes.likelihoods import Floats, Likelihoods
from rstyle.models.bayes.model import NaiveBayes
from rstyle.models.bayes.predictors import codes_of, is_numeric
from rstyle.models.bayes.sparse import Column, SparseColumn
from rstyle.models.generics import predict_method
from rstyle.models.sparse import SparseColumns, is_sparse, sparse_source
from rstyle.runtime.arguments import did_you_mean, match_arg, one_number, shown, suggests_arguments
from rstyle.runtime.jit import read_only
from rstyle.runtime.jobs import map_jobs
from rstyle.runtime.limits import DESIGN_CELLS
from rstyle.runtime.warnings import differs_from_r, warn
from rstyle.values.arrays import Table
from rstyle.values.cells import Cells
from rstyle.values.labelled import RFrame, RSeries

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
) -> RSeries | RFrame:
    """Each row's most probable class or, with ``type="raw"``, each class's probability."""
    wants_classes = match_arg(type, ("class", "raw"), "type", {"prob": "raw"}) == "class"
    threshold = one_number(threshold, "threshold", at_least=0)
    eps = None if eps is None else one_number(eps, "eps", at_least=0)
    columns, index = _encoded(object, newdata)
    likelihoods = Likelihoods(object, threshold, eps)
    if not threshold:
        _refuse_zero_deviations(object, likelihoods, eps or 0)
    _allow_for_unknown_tables(object, likelihoods.all_tables, columns, wants_classes)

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


def _refuse_infinities(columns: dict[str, Column], index: pd.Index) -> None:
    for name, values in columns.items():
        if (infinite := np.isinf(values)).any():
            raise ValueError(
                f"{name!r} is infinite in row {index[infinite.argmax()]} of newdata: drop the "
                "row, or make it NA"
            )


def _encoded(model: NaiveBayes, newdata: Any) -> tuple[list[Column], pd.Index]:
    if newdata is None:
        raise TypeError("newdata is missing: a naive Bayes model does not keep its training rows")
    if isinstance(newdata, Table):
        newdata = as_data_frame(newdata)
    if is_sparse(newdata):
        newdata = sparse_source(newdata, "newdata")
    source = model.schema.source_of(newdata)
    absent = [name for name in model.schema.columns if name not in source]
    if absent:
        hint = did_you_mean(absent[0], source.names)
        warn(f"newdata lacks {shown(absent)}, so the prediction does without, as in R{hint}")
    lacking, unknown = set(absent), np.full(len(source.index), np.nan)
    blanks = _for_kernels(unknown, numeric=False), _for_kernels(unknown, numeric=True)
    evaluation, sparse = Evaluation(source), _sparse_columns(source)
    columns: list[Column] = []
    for variable in model.schema.predictors:
        if lacking and not lacking.isdisjoint(names_in(variable.expression)):
            columns.append(blanks[is_numeric(variable)])
        elif (found := sparse(variable)) is not None:
            columns.append(found)
        else:
            column = evaluation.column(variable.expression)
            _warn_of_other_reading(variable, column)
            values = variable.encode(column, source.role, "skip")
            columns.append(_for_kernels(values, numeric=is_numeric(variable)))
    return columns, source.index


def _for_kernels(values: NDArray[Any], *, numeric: bool) -> NDArray[Any]:
    return read_only(values, np.float64) if numeric else codes_of(values)


def _sparse_columns(source: Source) -> Callable[[Variable], SparseColumn | None]:
    """Finds a predictor's column, if it is sparse and needs no converting."""
    if not isinstance(table := source.table, SparseColumns):
        return lambda variable: None
    position_of = {name: at for at, name in enumerate(source.names)}
    kinds = ("double", "integer", table.kind)

    def column_of(variable: Variable) -> SparseColumn | None:
        if not isinstance(variable.expression, Name) or variable.kind not in kinds:
            return None
        rows, values = table.stored(position_of[variable.name])
        return SparseColumn(
            rows, _for_kernels(values, numeric=is_numeric(variable)), len(source.index)
        )

    return column_of


def _warn_of_other_reading(variable: Variable, column: Cells) -> None:
    if not isinstance(variable.expression, Name):
        differs_from_r(f"{variable.name} is worked out from newdata, where R leaves it out")
    elif variable.kind == "factor" and column.kind in ("integer", "double"):
        differs_from_r(
            f"the numbers of {variable.name!r} in newdata are matched to the factor's labels, "
            "where R takes them for a measurement"
        )


def _refuse_zero_deviations(model: NaiveBayes, likelihoods: Likelihoods, eps: float) -> None:
    for variable, table in zip(model.schema.predictors, likelihoods.tables, strict=True):
        if is_numeric(variable) and (table[:, 1] <= eps).any():
            raise ValueError(
                f"threshold must be above 0 here: it stands in for the standard deviation of "
                f"{variable.name!r} in a class where that is at most eps"
            )


def _allow_for_unknown_tables(
    model: NaiveBayes, tables: Sequence[Floats], columns: list[Column], wants_classes: bool
) -> None:
    """Warn if newdata has a value that some class had none of. R's probabilities are then NaN.

    A numeric column that no class could learn from is blanked, in `columns`.
    """
    if not np.isnan(np.concatenate(tables, axis=1)).any():
        return
    has_rows, problem = model.class_counts() > 0, None
    for at, (variable, table) in enumerate(zip(model.schema.predictors, tables, strict=True)):
        unknown, values = np.isnan(table).any(axis=1), np.asarray(columns[at])
        if not (
            unknown.any() and (~np.isnan(values) if is_numeric(variable) else values >= 0).any()
        ):
            continue
        if not (unknown := unknown & has_rows).any():
            if not wants_classes and problem is None:
                problem = "a class with no rows has probability 0"
            continue
        label = model.classes.levels[unknown.argmax()]
        problem = f"class {label!r} had no value of {variable.name!r} to learn from, so "
        if is_numeric(variable):
            problem += "that column is left out"
            columns[at] = read_only(np.full(len(values), np.nan), np.float64)
        else:
            problem += "it is ruled out for the rows that have one; laplace=1 gives it a chance"
    if problem and wants_classes:
        warn(problem)
    elif problem:
        differs_from_r(f"{problem}. R gives NaN for every class")


def _fill(
    results: NDArray[Any], likelihoods: Likelihoods, columns: Sequence[Column]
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
    differs_from_r(
        f"the result differs from R's in {counted(rows, 'row')}, where a value (of "
        f"{shown(names)}) is so far from a class that its density underflows. R replaces that "
        "density by threshold, which favours the distant class; rstyle uses its logarithm. Pass "
        "eps=0 for R's result"
    )
