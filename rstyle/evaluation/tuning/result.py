"""What `tune` returns, and its printouts."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.display import r_text, summary
from rstyle.evaluation.splits.row_sets import row_sets
from rstyle.evaluation.splits.strata import Rows
from rstyle.evaluation.tuning.grid import Grid, Range
from rstyle.formatting.numbers import format_number
from rstyle.formatting.printable import Printable
from rstyle.runtime.saving import Saveable, State
from rstyle.values.cells import label_of
from rstyle.values.lists import List, plain_list
from rstyle.values.records import Record
from rstyle.values.scalars import Double, Integer

_R_NAMES = {"class_weights": "class.weights"}
_OPEN, _CLOSE = "\N{LEFT SINGLE QUOTATION MARK}", "\N{RIGHT SINGLE QUOTATION MARK}"


@dataclass(frozen=True, eq=False, repr=False)
class Tuning(Record, Printable, Saveable, kind="tune"):
    """The result of `tune`. Its properties and these attributes are the fields of R's.

    Attributes:
        method: The name of the function that was tuned.
        sampling: The resampling scheme, in words.
        best_model: The best candidate fitted to all the rows, unless `tune_control` said not to.
    """

    HAS_EVERY_FIELD = True
    FIELDS = (
        "best.parameters", "best.performance", "method", "nparcomb", "train.ind", "sampling",
        "performances", "best.model",
    )  # fmt: skip
    r_classes = ("tune",)

    method: str
    sampling: str
    best_model: Any
    grid: Grid
    errors: NDArray[np.float64]
    dispersions: NDArray[np.float64] | None
    training_rows: list[Rows]
    split_names: tuple[str, ...]

    @property
    def best_parameters(self) -> pd.DataFrame:
        """The first candidate with the least error, as a frame of one row."""
        return self.grid.frame().take([np.nanargmin(self.errors)])

    @property
    def best_performance(self) -> Double:
        """Its error."""
        return Double(np.nanmin(self.errors))

    @cached_property
    def performances(self) -> pd.DataFrame | None:
        """Each candidate with its error and dispersion, unless `tune_control` said not to."""
        if self.dispersions is None:
            return None
        return self.grid.frame().assign(error=self.errors, dispersion=self.dispersions)

    @property
    def nparcomb(self) -> Integer:
        """The number of candidates."""
        return Integer(len(self.errors))

    @property
    def train_ind(self) -> List:
        """Each split's training rows."""
        return row_sets(self.training_rows, self.split_names)

    def __str__(self) -> str:
        method, error = f"{_OPEN}{self.method}{_CLOSE}", format_number(self.best_performance)
        if self.nparcomb == 1:
            return f"\nError estimation of {method} using {self.sampling}: {error}\n"
        return (
            f"\nParameter tuning of {method}:\n\n"
            f"- sampling method: {self.sampling} \n\n"
            f"- best parameters:\n{r_text(_printable(self.best_parameters), row_names=False)}\n\n"
            f"- best performance: {error} \n"
        )

    def to_state(self) -> State:
        return {
            "method": self.method,
            "sampling": self.sampling,
            "best_model": self.best_model,
            "ranges": list(map(tuple, self.grid.ranges)),
            "points": self.grid.points,
            "errors": self.errors,
            "dispersions": self.dispersions,
            "training_rows": self.training_rows,
            "split_names": self.split_names,
        }

    @classmethod
    def from_state(cls, state: State) -> Self:
        fields = dict(state)
        grid = Grid([Range(*each) for each in fields.pop("ranges")], fields.pop("points"))
        return cls(grid=grid, **fields)


@dataclass(frozen=True, eq=False, repr=False)
class TuningSummary(Tuning, kind="summary.tune"):
    """A `Tuning` that also prints each candidate's error."""

    r_classes = ("summary.tune",)

    def __str__(self) -> str:
        if self.performances is None or self.nparcomb == 1:
            return super().__str__()
        details = r_text(_printable(self.performances))
        return f"{super().__str__()}\n- Detailed performance results:\n{details}\n"


@summary.register
def _summary(object: Tuning) -> TuningSummary:
    return TuningSummary.from_state(object.to_state())


def _printable(frame: pd.DataFrame) -> pd.DataFrame:
    """The frame under R's names, with text for values that are no scalars, such as weights."""
    lists = [name for name, dtype in frame.dtypes.items() if dtype == np.dtype(object)]
    texts = {name: list(map(_listed, frame[name])) for name in lists}
    return frame.assign(**texts).rename(columns=_R_NAMES)


def _listed(value: Any) -> str:
    if isinstance(value := plain_list(value), Mapping):
        value = list(value.values())
    if np.iterable(value) and not isinstance(value, str):
        return ", ".join(map(_listed, value))
    return "NULL" if value is None else getattr(value, "__name__", None) or label_of(value)
