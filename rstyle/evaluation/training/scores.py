"""Each candidate's scores over the resamples, the choice of a winner, and their tables."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.evaluation.splits.strata import Rows
from rstyle.evaluation.training.choosing import (
    TOLERANCE_PERCENT,
    first_within_errors,
    first_within_percent,
)
from rstyle.evaluation.training.grid import size_of, sorted_by, taken
from rstyle.evaluation.training.methods import Grid
from rstyle.evaluation.training.predictors import Floats
from rstyle.values.labels import numbered_index
from rstyle.values.numerics import sums


@dataclass(frozen=True, eq=False)
class Scores:
    """The scores of the candidates.

    Attributes:
        grid: The candidates, in the order of their fits, with the parameters in the user's.
        parameters: The parameters in the method's own order.
        metrics: The names of the scores.
        values: Resample by candidate by score. Pooled predictions count as one resample.
        are_pooled: Whether they were pooled, which leaves no spread to measure.
    """

    grid: Grid
    parameters: tuple[str, ...]
    metrics: tuple[str, ...]
    values: Floats
    are_pooled: bool

    @cached_property
    def means(self) -> Floats:
        """Candidate by score, without the resamples that have none."""
        if self.are_pooled:
            return np.asarray(self.values[0])
        flat = self.values.reshape(len(self.values), -1)
        return np.reshape(sums.plain_mean(flat, na_rm=True), self.values.shape[1:])

    @cached_property
    def deviations(self) -> Floats:
        """The standard deviations, likewise."""
        columns = self.values.reshape(len(self.values), -1).T
        variances = [sums.variance(column[~np.isnan(column)]) for column in columns]
        return np.sqrt(variances).reshape(self.values.shape[1:])

    def winner(self, metric: str, maximize: bool, rule: str, complexity: list[Any]) -> int:
        """The simplest candidate that is as good as the `selectionFunction` demands."""
        simplest_first, at = sorted_by(complexity), self.metrics.index(metric)
        gains = self.means[simplest_first, at] * (1 if maximize else -1)
        if rule == "oneSE":
            errors = self.deviations[simplest_first, at] / np.sqrt(len(self.values))
            return int(simplest_first[first_within_errors(gains, errors)])
        percent = TOLERANCE_PERCENT if rule == "tolerance" else 0
        return int(simplest_first[first_within_percent(gains, percent)])

    @cached_property
    def row_numbers(self) -> Rows:
        """Each candidate's row name in `results`: its rank by the grid's columns."""
        return sorted_by(list(self.grid.values())).argsort() + 1

    def results(self) -> pd.DataFrame:
        """A row for each candidate, sorted by its parameters."""
        if not len(self.values):
            nothing = dict.fromkeys(self.metrics, np.empty(0))
            return pd.DataFrame(nothing | taken(self.grid, np.arange(0)))
        columns = self.grid | dict(zip(self.metrics, self.means.T, strict=True))
        if not self.are_pooled:
            columns |= {
                f"{name}SD": x for name, x in zip(self.metrics, self.deviations.T, strict=True)
            }
        order = sorted_by([self.grid[name] for name in self.parameters])
        return pd.DataFrame(columns, self.row_numbers).take(order)

    def by_resample(self, names: list[str], winner: int | None, nested: bool) -> pd.DataFrame:
        """The winner's scores in each resample, or without one everybody's."""
        count = size_of(self.grid)
        candidates = np.tile(np.arange(count), len(names))
        flat = self.values.reshape(len(candidates), -1)
        columns = dict(zip(self.metrics, flat.T, strict=True))
        if winner is None:
            grid = taken(self.grid, candidates)
            columns = grid | columns if nested else columns | grid
        columns["Resample"] = np.repeat(np.array(names, object), count)
        return table_of(columns, None if winner is None else candidates == winner)


def table_of(columns: dict[str, Any], is_winners: NDArray[np.bool_] | None) -> pd.DataFrame:
    """All the rows, or the winner's in the order that R's `merge` leaves them in."""
    table = pd.DataFrame(columns)
    if is_winners is not None:
        order = _shell_sorted(is_winners)
        table = table.take(order[is_winners[order]])
    return table.set_axis(numbered_index(len(table)))


def _shell_sorted(marks: NDArray[np.bool_]) -> Rows:
    """The order that a Shell sort gives. It is not stable, so it shuffles equal marks."""
    order, gap = np.arange(len(marks)), 1
    while gap <= len(marks) // 9:
        gap = 3 * gap + 1
    while gap:
        chains = np.arange(len(marks)) % gap
        order[chains.argsort(kind="stable")] = order[np.lexsort((marks[order], chains))]
        gap //= 3
    return order
