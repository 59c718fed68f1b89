"""For a model's own way to tune, which gives the errors of `trials` sooner.

It works on one model frame's arrays, and leaves out what no prediction depends on.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rstyle.evaluation.splits.strata import Rows
from rstyle.evaluation.tuning.control import Function
from rstyle.evaluation.tuning.resampling import Split
from rstyle.evaluation.tuning.search import Errors, Search
from rstyle.formulas.frames import ModelFrame
from rstyle.models.predictions import Classes
from rstyle.values.cells import Cells

# Gives the errors, or None if the search needs the general way.
Shortcut = Callable[[Search], Errors | None]

SHORTCUTS: dict[Function, Shortcut] = {}


def shortcut_for(method: Function) -> Callable[[Shortcut], Shortcut]:
    """Register a shortcut: ``@shortcut_for(rpart)``."""
    return lambda shortcut: SHORTCUTS.setdefault(method, shortcut)


def places_in(frame: ModelFrame, size: int) -> Rows:
    """For each of the user's rows, its position in the frame, or -1 if it was dropped."""
    places = np.full(size, -1)
    places[slice(None) if frame.rows is None else frame.rows] = np.arange(len(frame))
    return places


def training_rows(places: Rows, splits: list[Split]) -> list[Rows]:
    """Each split's training rows that the frame kept, as positions in it."""
    kept = [rows[rows >= 0] for rows in (places[split.training] for split in splits)]
    if not all(map(len, kept)):
        raise ValueError("a split has no training rows left once missing values are dropped")
    return kept


def predicted_column(values: NDArray[Any], classes: Classes | None) -> Cells:
    """A model's class codes, or its numbers."""
    if classes is None:
        return Cells(values, "double")
    codes = values.astype(np.int32)
    return Cells(codes, "factor", classes.levels, classes.ordered, classes.categories)
