"""Each predictor's table: the classes' means and deviations, or their shares of each level."""

from collections import defaultdict
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rstyle.formatting.text import counted
from rstyle.formatting.undefined import NOT_A_NUMBER
from rstyle.formulas.frames import ModelFrame
from rstyle.models.bayes.kernels.tallies import class_moments, count_levels
from rstyle.models.bayes.predictors import codes_of, is_numeric
from rstyle.models.sparse import SparseColumns
from rstyle.runtime.jit import read_only
from rstyle.runtime.jobs import map_jobs
from rstyle.runtime.limits import TABLE_CELLS
from rstyle.values.cells import Cells
from rstyle.values.numerics import sums
from rstyle.values.numerics.sorting import group_order

_THREADED_ROWS = 30_000
# A mean this much smaller than the deviation is mostly rounding error, and only R's own order of
# operations gives the digits that R prints.
_CANCELLED = 1e-8


def estimate_tables(
    frame: ModelFrame, response: Cells, class_counts: NDArray[Any], laplace: float
) -> list[NDArray[np.float64]]:
    """A table with a row for each class, for each predictor of `frame`."""
    _check_size(frame, len(class_counts))
    frame.warn_of_identifiers()
    classes = read_only(response.values, np.int32)
    rows, starts = _rows_by_class(classes, class_counts)

    def estimate(at: int) -> NDArray[Any]:
        variable, column = frame.schema.predictors[at], frame.predictors[at]
        if is_numeric(variable):
            return _moments(column, rows, starts)
        counts = np.zeros((len(class_counts) + 1, len(variable.coded_levels) + 1), np.int64)
        count_levels(codes_of(column.values), classes, counts)
        return counts

    if isinstance(frame.predictors, SparseColumns):
        tables = _sparse_tables(frame.predictors, rows, starts, laplace)
    else:
        positions = range(len(frame.predictors))
        is_long = len(frame) >= _THREADED_ROWS
        tables = (
            map_jobs(estimate, positions, threaded=True) if is_long else [*map(estimate, positions)]
        )
        _share_out(tables, laplace)
    _refuse_unknown_moments(frame, response, class_counts > 0, tables)
    return tables


def level_shares(counts: NDArray[Any], laplace: float) -> NDArray[np.float64]:
    """Each class's smoothed shares of the levels; NaN for a class with nothing to share out."""
    totals = counts.sum(axis=-1, keepdims=True) + laplace * counts.shape[-1]
    shares: NDArray[np.float64] = (counts + laplace) / np.where(totals > 0, totals, NOT_A_NUMBER)
    return shares


def _share_out(tables: list[NDArray[Any]], laplace: float) -> None:
    """Replace each table of counts by its shares: all of one shape at once, as they are many."""
    by_shape = defaultdict(list)
    for at, table in enumerate(tables):
        if table.dtype.kind == "i":
            by_shape[table.shape].append(at)
    for positions in by_shape.values():
        counts = np.array([tables[at] for at in positions])[:, :-1, :-1]  # Without the missing.
        for at, shares in zip(positions, level_shares(counts, laplace), strict=True):
            tables[at] = shares


def _check_size(frame: ModelFrame, classes: int) -> None:
    widths = {each.name: max(len(each.levels), 2) for each in frame.schema.predictors}
    widest = max(widths, key=widths.__getitem__)
    TABLE_CELLS.check(
        classes * sum(widths.values()),
        "the model",
        f"the response has {classes:,} classes and {widest!r} has {widths[widest]:,} levels; "
        "leave out a column that only identifies rows",
    )


def _rows_by_class(
    classes: NDArray[np.int32], counts: NDArray[Any]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The rows in order of class, and where each class starts among them."""
    unclassed = len(classes) - counts.sum()  # These come first.
    return group_order(classes, len(counts)), np.cumsum([unclassed, *counts], dtype=np.intp)


def _moments(column: Cells, rows: NDArray[np.intp], starts: NDArray[np.intp]) -> NDArray[Any]:
    moments = np.full((len(starts) - 1, 2), np.nan)
    class_moments(read_only(column.values, np.float64), rows, starts, 0, moments)
    for k, (mean, deviation) in enumerate(moments.tolist()):
        if column.kind == "double" and abs(mean) < _CANCELLED * deviation:
            values = column.values[rows[starts[k] : starts[k + 1]]]
            moments[k, 0] = sums.mean(values[~np.isnan(values)])
    return moments


def _sparse_tables(
    columns: SparseColumns, rows: NDArray[np.intp], starts: NDArray[np.intp], laplace: float
) -> list[NDArray[np.float64]]:
    """The same tables from the stored values alone, with all columns of a class at once."""
    by_row = columns.matrix.tocsr()
    tables = np.full((len(starts) - 1, len(columns), 2), np.nan)
    for own, span in zip(tables, pairwise(starts.tolist()), strict=True):
        part = by_row[rows[slice(*span)]].tocsc()
        if columns.kind == "logical":
            trues = part.sum(axis=0)
            own[:] = level_shares(np.column_stack([part.shape[0] - trues, trues]), laplace)
        else:  # To the kernel, each column is a class.
            values, edges = read_only(part.data, np.float64), part.indptr.astype(np.intp)
            class_moments(values, np.arange(len(values)), edges, part.shape[0], own)
    by_column = np.ascontiguousarray(tables.transpose(1, 0, 2))
    if columns.kind != "logical":
        is_cancelled = np.abs(tables[..., 0]) < _CANCELLED * tables[..., 1]
        for at in np.flatnonzero(is_cancelled.any(axis=0)):
            by_column[at] = _moments(columns[at], rows, starts)
    return list(by_column)


def _refuse_unknown_moments(
    frame: ModelFrame, response: Cells, used: NDArray[np.bool_], tables: list[NDArray[np.float64]]
) -> None:
    """Raise if a class has no normal density for a column, unless no class has any value of it."""
    numeric = [at for at, variable in enumerate(frame.schema.predictors) if is_numeric(variable)]
    moments = np.array([tables[at] for at in numeric]).reshape(len(numeric), len(used), 2)
    unknown = used & ~np.isfinite(moments[:, :, 1])
    if not unknown.any():
        return
    frame.refuse_infinities(in_predictors=True)
    for position in np.flatnonzero(unknown.any(axis=1)):
        at, k = numeric[position], unknown[position].argmax()
        name, present = frame.schema.names[at], ~frame.predictors[at].missing()
        count = int(np.count_nonzero(present & (response.values == k)))
        if count > 1:
            raise ValueError(f"the values of {name!r} are too large to square: rescale the column")
        if present.any():
            raise ValueError(
                f"class {response.levels[k]!r} has {counted(count, 'value')} of {name!r}, "
                "and a standard deviation needs two: drop or merge that class, or leave the "
                "column out"
            )
