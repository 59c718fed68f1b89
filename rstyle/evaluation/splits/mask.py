"""caTools' `sample.split`: a mask of the training rows."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.declarations import declare
from rstyle.evaluation.splits.strata import Rows, rows_by_code
from rstyle.runtime.arguments import one_number
from rstyle.streams.generator import held, uniforms
from rstyle.streams.sampling import without_replacement
from rstyle.values.arrays import Vector
from rstyle.values.cells import Cells
from rstyle.values.columns import as_column

# R's `1:n` reaches a whole number that n falls short of by less than this.
_RANGE_FUZZ = float(np.finfo(np.float32).eps)


@declare("caTools", random=True)
def sample_split(Y: Any, SplitRatio: float = 2 / 3, group: Any = None) -> Vector:
    """Choose training rows so that each class keeps its share, as caTools does.

    Args:
        Y: The response. If over half of its values are distinct, rows are chosen regardless of
            it. Rows where a class is missing are not chosen. As in R, a whole DataFrame gives
            one value for each *column*, which `subset` and `.rloc` then recycle down the rows.
        SplitRatio: The share of rows to choose or, from 1 up, their number.
        group: A label for each row. Rows with the same one stay together where the counts allow.

    Returns:
        True for each training row, and False for each test row.

    Examples:
        >>> set_seed(1)
        >>> sample_split(c("a", "a", "a", "a", "b", "b"), SplitRatio=0.5)
        [1]  TRUE  TRUE FALSE FALSE  TRUE FALSE
    """
    classes = np.arange(Y.shape[1]) if isinstance(Y, pd.DataFrame) else _codes(Y, "Y")
    size = len(classes)
    amount = one_number(SplitRatio, "SplitRatio", above=0)
    if amount >= size:
        raise ValueError(f"SplitRatio must be below the {size} values of Y, not {amount:g}")
    groups = None if group is None else _codes(group, "group") + 1
    if groups is not None and len(groups) != size:
        raise ValueError(
            f"group must have a label for each of Y's {size} values, not {len(groups)}"
        )
    chosen = np.zeros(size, dtype=bool)
    with held():
        for rows, count in _quotas(classes, amount):
            draws = uniforms(len(rows))
            if groups is not None:
                draws = pd.Series(draws).groupby(groups[rows]).transform("mean").to_numpy()
            chosen[rows] = _lowest(draws, max(count, 1))
        if amount >= 1:
            _flip_to_total(chosen, amount)
    return Vector.of(Cells(chosen, "logical"))


def _codes(vector: object, name: str) -> NDArray[np.intp]:
    """Number the distinct values in the order that they appear, with -1 for a missing one."""
    column = as_column(vector, name)
    values = np.where(column.missing(), np.nan, column.values) if column.levels else column.values
    codes: NDArray[np.intp] = pd.factorize(values)[0]
    return codes


def _quotas(classes: NDArray[np.intp], amount: float) -> list[tuple[Rows, int]]:
    """The sets of rows to draw within, each with the number to choose."""
    size, has_missing = len(classes), bool(classes.min() < 0)
    distinct = classes.max() + 1 + has_missing
    if distinct == 1 or 2 * distinct > size:
        return [(np.arange(size), int((amount if amount >= 1 else amount * size) + _RANGE_FUZZ))]
    share = amount / size if amount >= 1 else amount
    return [(rows, round(len(rows) * share)) for rows in rows_by_code(classes + 1)[has_missing:]]


def _lowest(draws: NDArray[np.float64], count: int) -> NDArray[np.bool_]:
    """A mask of the `count` lowest draws; of equal ones, the earlier."""
    cutoff = np.partition(draws, count - 1)[count - 1]
    mask: NDArray[np.bool_] = draws < cutoff
    mask[np.flatnonzero(draws == cutoff)[: count - np.count_nonzero(mask)]] = True
    return mask


def _flip_to_total(chosen: NDArray[np.bool_], total: float) -> None:
    """Make up at random for the rounding of each class's quota."""
    excess = np.count_nonzero(chosen) - total
    candidates = np.flatnonzero(chosen == (excess > 0))
    chosen[candidates[without_replacement(len(candidates), int(abs(excess)))]] = excess < 0
