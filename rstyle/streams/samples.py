"""R's `sample` and `sample.int`."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.declarations import Alike, declare
from rstyle.runtime.arguments import one_flag, one_integer
from rstyle.runtime.docstrings import shares_arguments
from rstyle.runtime.limits import SAMPLE_POPULATION, VECTOR_LENGTH
from rstyle.streams.sampling import with_replacement, without_replacement
from rstyle.streams.weighted import weighted_positions
from rstyle.values.arrays import Vector
from rstyle.values.cells import Cells
from rstyle.values.convert import (
    flat_cells,
    is_categorical,
    is_dated,
    is_list,
    numbers_of,
    size_of,
    taken,
)
from rstyle.values.marks import is_matrix


@declare("base", random=True)
def sample(x: Any, size: float | None = None, replace: bool = False, prob: Any = None) -> Alike:
    """Draw from `x` at random, as R does from the same seed.

    Args:
        x: A vector, factor, Series or list, or one number n, which stands for 1 to n. Of a
            DataFrame, R draws columns; its rows are ``d.rloc[sample(nrow(d), 5), ]``.
        size: How many to draw; by default as many as there are. A fraction is cut off.
        replace: Whether a value may be drawn more than once.
        prob: A weight for each value. They need not add up to 1.

    Returns:
        The values drawn. Those of a Series leave its index behind, so that
        ``d["y"] = sample(d["y"])`` shuffles the column.

    Examples:
        >>> set_seed(1)
        >>> sample(10, 3)
        [1] 9 4 7
        >>> sample(c("heads", "tails"), 4, replace=True, prob=c(0.7, 0.3))
        [1] "tails" "heads" "tails" "tails"
    """
    if isinstance(x, pd.DataFrame) and not is_matrix(x):
        return x.rloc[_positions(x.shape[1], size, replace, prob) + 1]
    if is_list(x) or is_categorical(x) or is_dated(x):
        return taken(x, _positions(size_of(x), size, replace, prob))
    cells = flat_cells(x)
    if len(cells) == 1 and cells.kind in ("integer", "double") and 1 <= cells.values[0] < np.inf:
        return sample_int(cells.values[0], size, replace, prob)
    drawn = taken(x, _positions(len(cells), size, replace, prob))
    if cells.kind == "integer" and np.array_equal(cells.values, np.arange(1, len(cells) + 1)):
        drawn.are_positions = True
    return drawn


@declare("base", random=True)
@shares_arguments(sample)
def sample_int(
    n: float, size: float | None = None, replace: bool = False, prob: Any = None
) -> Vector:
    """Draw from 1 to `n`. The other arguments are those of `sample`.

    Examples:
        >>> set_seed(1)
        >>> sample_int(1e9, 2)
        [1] 66608964 312928385
    """
    population = one_integer(n, "n", at_least=0)
    SAMPLE_POPULATION.check(population, "the population")
    positions = _positions(population, size, replace, prob)
    positions += 1
    drawn = Vector.of(Cells(positions, "double" if population > VECTOR_LENGTH.most else "integer"))
    drawn.are_positions = True
    return drawn


def _positions(population: int, size: object, replace: object, prob: object) -> NDArray[np.int64]:
    count = population if size is None else one_integer(size, "size", at_least=0)
    VECTOR_LENGTH.check(count, "the sample", "give a smaller size")
    replacing = one_flag(replace, "replace")
    if count and not population:
        raise ValueError(f"cannot take a sample of size {count} from no values")
    if count > population and not replacing:
        raise ValueError(
            f"cannot take a sample of size {count} from {population} values without replace=True"
        )
    if prob is None:
        return (with_replacement if replacing else without_replacement)(population, count)
    weights = _checked_weights(prob, population, needed=1 if replacing else max(count, 1))
    return weighted_positions(weights, count, replacing)


def _checked_weights(prob: object, population: int, needed: int) -> NDArray[np.float64]:
    weights = numbers_of(prob, "prob")
    if len(weights) != population:
        raise ValueError(f"prob must have {population} weights, one per value, not {len(weights)}")
    if len(wrong := weights[~np.isfinite(weights) | (weights < 0)]):
        raise ValueError(f"prob must be finite and not negative, but holds {wrong[0]}")
    if weights.max(initial=0) > np.finfo(float).max / max(population, 1):
        raise ValueError("prob has weights too large to add up: divide them by the largest")
    if (positive := np.count_nonzero(weights)) < needed:
        raise ValueError(f"prob has {positive} positive weights, and this sample needs {needed}")
    return weights
