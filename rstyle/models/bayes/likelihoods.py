"""The log of each class's prior times its likelihood, for the rows of new data."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.models.bayes.kernels.evidence import (
    FLOOR,
    LOG_PEAK,
    MEAN,
    PRECISION,
    REACH,
    add_level,
    add_normal,
)
from rstyle.models.bayes.model import NaiveBayes
from rstyle.models.bayes.predictors import is_numeric
from rstyle.models.bayes.sparse import Column, SparseColumn
from rstyle.runtime.jit import read_only
from rstyle.values.numerics import libm, sums

Floats = NDArray[np.float64]

_PEAK = 0.3989422804014327  # The standard normal density at 0.
# R's normal density is 0 from this squared distance on, and wherever it rounds to 0.
_LAST_SQUARE = 2 * 1073 * math.log(2)
_LOG_OF_ZERO = -1075 * math.log(2)
# For a class that had no value of a factor. R never chooses such a class. Finite, so that where
# every class has such a factor, the rest of the row decides.
_LOG_OF_UNKNOWN = -1e6
# A larger score of a 0 would cost digits if it were added to all rows and taken back from some.
_LARGEST_TO_CANCEL = 100


class Scores(NamedTuple):
    """A row for each class, and the predictors that had a value too far from some class for R."""

    logs: Floats
    far_predictors: list[int]


class Likelihoods:
    """A model's tables in log space, for the classes that have any rows.

    R puts `threshold` in place of a probability, density or deviation of at most `eps`. With `eps`
    None, that is so for zeros, except for a density that is 0 only because it underflows.

    Attributes:
        classes: The positions of those classes.
        tables: Their rows of `all_tables`, which are the model's.
        differs_from_r: Whether any density is kept where R would replace it.
    """

    def __init__(self, model: NaiveBayes, threshold: float, eps: float | None) -> None:
        counts = model.class_counts()
        self.classes = np.flatnonzero(counts)
        self._counts = counts[self.classes]
        self._threshold, self._eps = threshold, eps or 0.0
        self._is_numeric = list(map(is_numeric, model.schema.predictors))
        self.all_tables = self.tables = model.table_values()
        if len(self.classes) < len(counts):
            self.tables = [table[self.classes] for table in self.tables]
        self.differs_from_r = eps is None
        with np.errstate(divide="ignore", over="ignore"):
            self._log_floor = np.log(threshold)
            normals, levels = iter(self._normals()), iter(self._level_logs())
        self._terms = [next(normals if numeric else levels) for numeric in self._is_numeric]

    def scores(self, columns: Sequence[Column], *, as_r: bool = False) -> Scores:
        """Score the predictors' values. With `as_r`, a density that underflows is replaced too."""
        logs = np.repeat(np.log(self._counts)[:, np.newaxis], len(columns[0]), axis=1)
        far, of_zeros = [], np.zeros((len(logs), 1))
        for at, (values, terms) in enumerate(zip(columns, self._terms, strict=True)):
            add = add_normal if self._is_numeric[at] else add_level
            if as_r and self._is_numeric[at]:
                terms = terms.copy()
                terms[:, FLOOR] = self._log_floor
            if isinstance(values, SparseColumn):
                beyond = _add_sparse(add, values, terms, logs, of_zeros)
            else:
                beyond = add(values, terms, logs)
            if beyond:
                far.append(at)
        if of_zeros.any():
            logs += of_zeros
        return Scores(logs, far)

    def scores_to_the_bit(self, columns: Sequence[NDArray[Any]]) -> Floats:
        """Slower scores with R's own rounding, which decides between classes that tie."""
        terms = np.empty((len(columns), len(self.classes), len(columns[0])))
        for at, values in enumerate(columns):
            distinct, positions = np.unique(values, return_inverse=True)
            terms[at] = self._logs_of(at, distinct)[:, positions]
        totals = sums.total(terms.reshape(len(terms), -1)).reshape(terms.shape[1:])
        return np.asarray(libm.log(self._counts)[:, np.newaxis] + totals)

    def _logs_of(self, at: int, values: NDArray[Any]) -> Floats:
        if not self._is_numeric[at]:
            shares = np.column_stack([self._floored(self.tables[at]), np.ones(len(self.classes))])
            return _ruled_out(libm.log(shares[:, values]))
        logs = np.zeros((len(self.classes), len(values)))
        add_normal(read_only(values, np.float64), self._terms[at], logs)
        means, deviations = self.tables[at][:, :1], self._floored(self.tables[at][:, 1:])
        with np.errstate(over="ignore"):
            distances = np.abs(values - means) / deviations
            densities = _PEAK * libm.exp(-0.5 * distances * distances) / deviations
        usable = densities > max(self._eps, np.finfo(np.float64).tiny)
        logs[usable] = libm.log(densities[usable])
        return logs

    def _floored(self, values: Floats) -> Floats:
        return np.where(values <= self._eps, self._threshold, values)

    def _normals(self) -> Floats:
        """For each numeric predictor and class, the numbers that `add_normal` takes."""
        tables = [table for table, n in zip(self.tables, self._is_numeric, strict=True) if n]
        moments = np.array(tables).reshape(len(tables), len(self.classes), 2)
        deviations = self._floored(moments[..., 1])
        normals = np.empty((*deviations.shape, 5))
        normals[..., MEAN], normals[..., PRECISION] = moments[..., 0], 1 / deviations
        normals[..., LOG_PEAK] = np.log(_PEAK / deviations)
        log_limit = math.log(self._eps) if self._eps else _LOG_OF_ZERO
        normals[..., REACH] = np.minimum(2 * (normals[..., LOG_PEAK] - log_limit), _LAST_SQUARE)
        is_kept = self.differs_from_r & (moments[..., 1] > 0)
        normals[..., FLOOR] = np.where(is_kept, np.nan, self._log_floor)
        return normals

    def _level_logs(self) -> list[Floats]:
        """For each other predictor, its log probabilities and a 0 for a missing value."""
        tables = [table for table, n in zip(self.tables, self._is_numeric, strict=True) if not n]
        if not tables:
            return []
        # All tables at once, as there may be thousands of small ones.
        ends = np.cumsum([table.shape[1] for table in tables])
        logs = _ruled_out(np.log(self._floored(np.concatenate(tables, axis=1))))
        logs = np.insert(logs, ends, 0, axis=1)
        edges = [0, *(ends + np.arange(1, len(ends) + 1)).tolist()]
        return [logs[:, start:end].copy() for start, end in pairwise(edges)]


def _add_sparse(
    add: Callable[..., int | None],
    column: SparseColumn,
    terms: Floats,
    logs: Floats,
    of_zeros: Floats,
) -> int | None:
    """Add the score of a 0 to `of_zeros`, and to `logs` what the stored values change."""
    values = np.zeros(len(column.values) + 1, column.values.dtype)
    values[:-1] = column.values
    own = np.zeros((len(logs), len(values)))
    beyond = add(read_only(values, values.dtype), terms, own)
    zero = own[:, -1:]
    if not max(map(abs, zero.ravel().tolist())) <= _LARGEST_TO_CANCEL:
        return add(read_only(column, values.dtype), terms, logs)
    of_zeros += zero
    logs[:, column.rows] += own[:, :-1] - zero
    return beyond


def _ruled_out(logs: Floats) -> Floats:
    return np.where(np.isnan(logs), _LOG_OF_UNKNOWN, logs)
