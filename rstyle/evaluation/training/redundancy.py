"""The columns to drop because others say the same, or nearly."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from rstyle.declarations import declare
from rstyle.evaluation.training.predictors import Floats
from rstyle.formatting.numbers import number_text
from rstyle.runtime.arguments import one_flag, one_number, shown
from rstyle.runtime.writing import write_lines
from rstyle.values.arrays import Vector
from rstyle.values.cells import Cells, character_cells
from rstyle.values.convert import numeric_array
from rstyle.values.lists import List
from rstyle.values.numerics import sums
from rstyle.values.numerics.householder import Householder
from rstyle.values.numerics.rounding import round_values

_EXACT_BELOW = 100  # Columns.
_NEGLIGIBLE_REST, _NEGLIGIBLE_WEIGHT = 1e-7, 1e-6


@declare("caret")
def findCorrelation(
    x: Any,
    cutoff: float = 0.9,
    verbose: bool = False,
    names: bool = False,
    exact: bool | None = None,
) -> Vector:
    """The positions of the columns to drop, so that no correlation is beyond `cutoff`.

    Of each such pair it takes the one that is more correlated with the others.

    Args:
        x: A matrix of correlations, from `cor`.
        cutoff: The greatest size of a correlation that may stay.
        verbose: Whether to print each decision.
        names: Whether to give the columns' names in place of their positions.
        exact: Whether a dropped column stops counting. By default it does, below 100 columns.

    Examples:
        >>> findCorrelation(cor(data("mtcars")), 0.85, names=True)
        [1] "cyl"  "disp" "mpg"
    """
    matrix = numeric_array(x)
    values = matrix.values.astype(np.float64)
    if values.ndim != 2 or len(values) < 2 or values.shape != values.T.shape:
        raise ValueError(f"x must be a square matrix from cor(), not {shown(x)}")
    if not np.allclose(values, values.T):
        raise ValueError("x must be symmetric, and have no missing values")
    is_exact = len(values) < _EXACT_BELOW if exact is None else one_flag(exact, "exact")
    search = _one_at_a_time if is_exact else _all_at_once
    found, report = search(values, one_number(cutoff, "cutoff"))
    if one_flag(verbose, "verbose"):
        write_lines(*report)
    if not one_flag(names, "names"):
        return Vector.of(Cells(np.array(found, np.int64) + 1, "integer"))
    if matrix.colnames is None:
        raise ValueError("names=True needs a matrix whose columns have names")
    return Vector.of(character_cells([matrix.colnames[at] for at in found]))


@declare("caret")
def findLinearCombos(x: Any) -> List:
    """The columns of `x` that are linear combinations of earlier ones.

    `remove` has their positions, and `linearCombos` has each with the columns that it is made of.

    Examples:
        >>> findLinearCombos(data_frame(a=c(1, 0, 0), b=c(0, 1, 1), both=1)).r.remove
        [1] 3
    """
    values = numeric_array(x).values.astype(np.float64)
    found = Householder(values, _NEGLIGIBLE_REST)
    kept, dependent = np.split(found.pivot, [found.rank])
    weights = np.linalg.lstsq(values[:, kept], values[:, dependent], rcond=None)[0].T
    combos = [
        Vector(np.append(column, kept[np.abs(own) >= _NEGLIGIBLE_WEIGHT]) + 1)
        for column, own in zip(dependent, weights, strict=True)
    ]
    return List(
        (List.of(combos), Vector(dependent + 1) if combos else None), ("linearCombos", "remove")
    )


def _one_at_a_time(values: Floats, cutoff: float) -> tuple[list[int], list[str]]:
    """The columns are tried from the most correlated down."""
    sizes = np.abs(values)
    np.fill_diagonal(sizes, np.nan)
    order = np.argsort([-_mean(column) for column in sizes.T], kind="stable")
    sizes, dropped, report = sizes[np.ix_(order, order)], [], []
    for first in range(len(order) - 1):
        if not (sizes > cutoff).any():
            report.append(f"All correlations <= {number_text(cutoff)} ")
            break
        for second in _beyond(sizes[first], first + 1, cutoff):
            # caret sets one column's mean against that of all the rows but the other's.
            own, others = _mean(sizes[first]), _mean(np.delete(sizes, second, axis=0).T)
            loser = first if own > others else second
            report += [
                f"Compare row {order[first] + 1}  and column  {order[second] + 1} with corr  "
                f"{_short(sizes[first, second])} ",
                f"  Means:  {_short(own)} vs {_short(others)} so flagging column "
                f"{order[loser] + 1} ",
            ]
            dropped.append(loser)
            sizes[loser] = sizes[:, loser] = np.nan
    return order[sorted(dropped)].tolist(), report


def _beyond(row: Floats, start: int, cutoff: float) -> Iterator[int]:
    """Each entry is read only when its turn comes, as the row loses entries meanwhile."""
    return (at for at in range(start, len(row)) if row[at] > cutoff)


def _all_at_once(values: Floats, cutoff: float) -> tuple[list[int], Iterable[str]]:
    """The pairs may be millions, so the report's lines are made only if they are read."""
    sizes = np.abs(values)
    means = np.array([sums.total(column) for column in sizes.T])
    columns, rows = np.nonzero(np.tril(cutoff < sizes.T, -1))
    takes_column = means[columns] > means[rows]
    losers = np.where(takes_column, columns, rows)
    report = (
        "\n" * (at == 0) + f" Combination row {row + 1} and column {column + 1} is above the "
        f"cut-off, value = {_short(values[row, column])} \n \t Flagging column {losers[at] + 1} "
        for at, (row, column) in enumerate(zip(rows, columns, strict=True))
    )
    return list(dict.fromkeys([*columns[takes_column], *rows[~takes_column]])), report


def _mean(values: Floats) -> float:
    return float(sums.mean(values[~np.isnan(values)]))


def _short(number: float) -> str:
    return number_text(float(round_values(np.array([number]), 3)[0]))
