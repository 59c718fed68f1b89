"""The combinations of parameters that `tune` tries."""

import inspect
import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.runtime.arguments import shown
from rstyle.runtime.limits import TUNING_GRID
from rstyle.streams.sampling import without_replacement
from rstyle.values.arrays import RArray
from rstyle.values.cells import Cells
from rstyle.values.convert import flat_cells, is_scalar
from rstyle.values.lists import plain_list

Candidate = dict[str, Any]


class Range(NamedTuple):
    """One parameter's values, and R's type for them: "list" unless they are scalars of one type."""

    name: str
    kind: Any
    values: list[Any]

    @classmethod
    def of(cls, name: str, given: Any) -> "Range":
        if isinstance(given := plain_list(given), Mapping) or inspect.isroutine(given):
            return cls(name, "list", [given])
        if isinstance(given, list | tuple) and not _are_alike(given):
            return cls(name, "list", list(map(_plain, given)))
        cells = flat_cells(given, f"the range of {name}")
        if not len(cells):
            raise ValueError(f"the range of {name} is empty")
        return cls(name, cells.kind, cells.values.tolist())

    def column(self) -> Any:
        """The values as an array for a data frame. As in `expand_grid`, text becomes a factor."""
        if self.kind == "list":
            return np.fromiter(self.values, dtype=object)
        if self.kind == "character":
            return pd.Categorical(self.values, pd.Series(self.values).dropna().unique())
        return Cells(np.array(self.values), self.kind).for_pandas()


@dataclass(frozen=True, eq=False)
class Grid:
    """Some or all combinations of the ranges, of which the first varies fastest.

    Attributes:
        points: The numbers, from 0, of the combinations to try.
    """

    ranges: list[Range]
    points: NDArray[np.int64]

    @classmethod
    def of(cls, ranges: object) -> Self:
        """The whole grid. Without ranges it has one point, which sets nothing."""
        if ranges is None:
            ranges = {}
        if not isinstance(ranges := plain_list(ranges), Mapping):
            raise TypeError(f"ranges must be like dict(cost=c(1, 10)), not {shown(ranges)}")
        axes = [Range.of(str(name), given) for name, given in ranges.items() if given is not None]
        size = math.prod(len(axis.values) for axis in axes)
        TUNING_GRID.check(size, "the grid", "try fewer values in each range")
        return cls(axes, np.arange(size))

    def sampled(self, count: int) -> Self:
        """So many of the points, drawn at random."""
        size = len(self.points)
        return replace(self, points=self.points[without_replacement(size, min(count, size))])

    def candidates(self) -> list[Candidate]:
        """The arguments of each point."""
        places = self._places()
        return [
            {axis.name: axis.values[at[point]] for axis, at in places}
            for point in range(len(self.points))
        ]

    def frame(self) -> pd.DataFrame:
        """A row for each point, under its number in the whole grid."""
        columns = {axis.name: axis.column()[at] for axis, at in self._places()}
        return pd.DataFrame(columns or {"dummyparameter": [0.0]}, index=self.points + 1)

    def _places(self) -> list[tuple[Range, NDArray[np.intp]]]:
        shape = [len(axis.values) for axis in self.ranges]
        places = np.unravel_index(self.points, shape, order="F") if shape else ()
        return list(zip(self.ranges, places, strict=True))


def _are_alike(values: list[Any] | tuple[Any, ...]) -> bool:
    """Whether a vector holds the values without changing any."""
    if not all(is_scalar(value) and value is not None for value in values):
        return False
    return len({(isinstance(value, str), isinstance(value, bool)) for value in values}) <= 1


def _plain(value: object) -> object:
    """A named vector, such as class weights, as the dict that a saved result can hold."""
    if isinstance(value, RArray) and value.names is not None:
        return dict(zip(value.names, value.values.tolist(), strict=True))
    return value
