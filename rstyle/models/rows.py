"""What a model remembers of its training rows: their labels, and which were left out."""

import functools
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.formulas.frames import ModelFrame
from rstyle.formulas.missing import NaAction
from rstyle.runtime.saving import State
from rstyle.values.arrays import Vector
from rstyle.values.cells import Cells
from rstyle.values.labels import index_labels

_PLAIN_TYPES = (str, int, float, bool, type(None))


@dataclass(frozen=True, eq=False)
class TrainingRows:
    """The rows of a model frame, without their values. The fields are those of `ModelFrame`."""

    index: pd.Index
    omitted: NDArray[np.intp]
    omitted_index: pd.Index | None
    na_action: NaAction

    @classmethod
    def of(cls, frame: ModelFrame) -> Self:
        return cls(frame.index, frame.omitted, frame.omitted_index, frame.na_action)

    def omitted_field(self, *classes: str) -> Vector | None:
        """A model's `na.action`: the positions of the rows that were dropped, if any were."""
        if self.omitted_index is None:
            return None
        names = index_labels(self.omitted_index)
        omitted = Vector.of(Cells(self.omitted + 1, "integer"), (names,))
        omitted.attributes = {"class": Vector(classes or [self.na_action.removeprefix("na_")])}
        return omitted

    def restore(self, values: NDArray[Any], missing: float) -> tuple[NDArray[Any], pd.Index]:
        """Values by training row, with their index. Under `na_exclude`, dropped rows come back.

        This is R's `naresid`. Those rows get `missing`: NaN, say, or -1 among class codes.
        """
        if self.na_action != "na_exclude" or self.omitted_index is None:
            return values.copy(), self.index
        before = self.omitted - np.arange(len(self.omitted))
        return np.insert(values, before, missing, axis=0), self._whole_index

    @functools.cached_property
    def _whole_index(self) -> pd.Index:
        count = len(self.index) + len(self.omitted)
        positions = np.concatenate((np.delete(np.arange(count), self.omitted), self.omitted))
        return self.index.append(self.omitted_index)[positions.argsort()]

    def to_state(self) -> State:
        """Plain data, for a saved model."""
        omitted_index = None if self.omitted_index is None else index_state(self.omitted_index)
        return {
            "index": index_state(self.index),
            "omitted": self.omitted,
            "omitted_index": omitted_index,
            "na_action": self.na_action,
        }

    @classmethod
    def from_state(cls, state: State) -> Self:
        """The rows that `to_state` described."""
        omitted_index = state["omitted_index"] and index_from(state["omitted_index"])
        return cls(index_from(state["index"]), state["omitted"], omitted_index, state["na_action"])


def index_state(index: pd.Index) -> State:
    """An index as plain data. Labels of a kind that has no plain form are kept as their text."""
    if isinstance(index, pd.MultiIndex):
        return {"levels": [index_state(index.get_level_values(at)) for at in range(index.nlevels)]}
    state: State = {"name": _plain(index.name)}
    if isinstance(index, pd.RangeIndex):
        return state | {"range": (index.start, index.stop, index.step)}
    if isinstance(index, pd.DatetimeIndex) and index.tz is not None:
        return state | {"labels": index.tz_convert(None).to_numpy(), "zone": str(index.tz)}
    if isinstance(index.dtype, np.dtype) and index.dtype.kind != "O":
        return state | {"labels": index.to_numpy()}
    return state | {"labels": list(map(_plain, index.tolist()))}


def index_from(state: State) -> pd.Index:
    """The index that `index_state` described."""
    if "levels" in state:
        return pd.MultiIndex.from_arrays([index_from(level) for level in state["levels"]])
    if "range" in state:
        return pd.RangeIndex(*state["range"], name=state["name"])
    index = pd.Index(state["labels"], name=state["name"])
    return index.tz_localize("UTC").tz_convert(state["zone"]) if "zone" in state else index


def _plain(label: object) -> object:
    if isinstance(label, np.generic):
        label = label.item()
    return label if type(label) in _PLAIN_TYPES else str(label)
