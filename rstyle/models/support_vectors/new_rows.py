"""New data as the scaled rows that a machine sees."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.formulas.design import Design
from rstyle.formulas.schema import Schema
from rstyle.formulas.sources import Source
from rstyle.models.support_vectors.engine.scaling import LARGEST_VALUE, Scaling, is_usable
from rstyle.runtime.warnings import differs_from_r


class NewRows(NamedTuple):
    """Rows to predict.

    Attributes:
        x: The complete ones, scaled.
        index: The labels of all of them.
        complete: Which are complete, unless all are.
    """

    x: NDArray[np.float64]
    index: pd.Index
    complete: NDArray[np.bool_] | None

    @classmethod
    def of(
        cls, source: Source, schema: Schema, design: Design, scaling: Scaling, may_miss: bool = True
    ) -> "NewRows":
        """Read them. An infinite value is an error, and a missing one unless they `may_miss`."""
        columns, index = schema.encode(source)
        names = schema.columns
        if schema.matching != "name" and source.names != names and set(source.names) == set(names):
            differs_from_r("the columns of newdata are matched by name, and in R by position")
        with np.errstate(over="ignore"):
            x = scaling.predictors(design.matrix(columns))
        if is_usable(x):
            return cls(x, index, None)
        faults = {
            "infinite or too large": np.abs(x) > LARGEST_VALUE,
            "missing": np.isnan(x) & (not may_miss),
        }
        for problem, is_faulty in faults.items():
            if len(cells := np.argwhere(is_faulty)):
                row, column = cells[0]
                raise ValueError(
                    f"{design.names[column]!r} is {problem} in row {index[row]} of newdata"
                )
        complete = np.asarray(~np.isnan(x).any(axis=1))
        return cls(x[complete], index, complete)

    def spread(self, values: NDArray[Any]) -> NDArray[Any]:
        """Outputs with a column for each row, from those for the complete ones."""
        if self.complete is None:
            return values
        spread = np.full((*values.shape[:-1], len(self.index)), missing_in(values), values.dtype)
        spread[..., self.complete] = values
        return spread


def missing_in(values: NDArray[Any]) -> float:
    """What stands for NA among numbers, or among class codes."""
    return np.nan if values.dtype.kind == "f" else -1


def warn_that_r_drops_rows() -> None:
    """Say why R has fewer predictions."""
    differs_from_r(
        "R drops each row of newdata that has a missing value, so that its predictions are out "
        "of step with the rows. rstyle keeps them all, with NA where a predictor is missing"
    )
