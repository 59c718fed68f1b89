"""caret's models of nearest neighbours, which are their training rows."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.kernels.records import Floats
from rstyle.models.numeric import NumericModel
from rstyle.models.predictions import row_matrix, row_series
from rstyle.models.rows import index_from, index_state
from rstyle.runtime.saving import State
from rstyle.values.arrays import Table
from rstyle.values.lists import List


@dataclass(eq=False, repr=False, kw_only=True)
class _Neighbours(NumericModel):
    """What `Knn3` and `KnnReg` share.

    Attributes:
        k: The number of neighbours.
        x: The training rows.
        y: Their responses: numbers, or the codes of classes.
        index: Their labels, if R's matrix has any.
    """

    FIELDS = ("learn", "k", "terms", "xlevels", "theDots")

    k: int
    x: Floats
    y: NDArray[Any]
    index: pd.Index | None

    @property
    def learn(self) -> List:
        """The training rows: their responses `y`, and their predictors `X` as a matrix."""
        is_named = self.index is not None
        index = self.index if is_named else pd.RangeIndex(1, len(self.y) + 1)
        y, named = self.y.copy(), self.predictors.has_formula
        return List.of(
            [
                self.classes.predictions(y, index, named=named)
                if self.classes
                else row_series(y, index, named=named),
                row_matrix(self.x.copy(), index, self.predictors.names, named=is_named),
            ],
            ("y", "X"),
        )

    @property
    def theDots(self) -> List:
        """Further arguments of the fit, of which there are none."""
        return List()

    def to_state(self) -> State:
        index = None if self.index is None else index_state(self.index)
        return super().to_state() | {"k": self.k, "x": self.x, "y": self.y, "index": index}

    @classmethod
    def from_state(cls, state: State) -> Self:
        own = {name: state[name] for name in ("k", "x", "y")}
        index = state["index"] and index_from(state["index"])
        return cls(**cls.shared_from(state), **own, index=index)


class Knn3(_Neighbours, kind="knn3"):
    """A result of `knn3`, with R's fields `learn` and `k`.

    Examples:
        >>> knn3("Species ~ .", data("iris"), k=7).k
        7
    """

    r_classes = ("knn3",)

    def __str__(self) -> str:
        assert self.classes is not None
        levels = self.classes.levels
        counts = Table(np.bincount(self.y, minlength=len(levels)), [levels], [""])
        return f"{self.k}-nearest neighbor model\nTraining set outcome distribution:\n{counts}\n"


class KnnReg(_Neighbours, kind="knnreg"):
    """A result of `knnreg`, with R's fields `learn` and `k`.

    Examples:
        >>> knnreg("mpg ~ wt", data("mtcars"))
        5-nearest neighbor regression model
    """

    r_classes = ("knnreg",)

    def __str__(self) -> str:
        return f"{self.k}-nearest neighbor regression model"
