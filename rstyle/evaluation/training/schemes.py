"""The resamples and the seeds of their fits, drawn as caret draws them."""

from typing import Any, NamedTuple

import numpy as np

from rstyle.base import unlist
from rstyle.evaluation.splits.partitions import createDataPartition, createFolds
from rstyle.evaluation.splits.row_sets import padded_names, positions_of
from rstyle.evaluation.splits.schedules import createResample
from rstyle.evaluation.splits.strata import Rows
from rstyle.evaluation.training.control import Control
from rstyle.evaluation.training.methods import Sample
from rstyle.runtime.limits import RESAMPLED_ROWS
from rstyle.streams.generator import held, side_stream, uniforms
from rstyle.streams.sampling import with_replacement, without_replacement
from rstyle.values.cells import LARGEST_R_INTEGER
from rstyle.values.convert import numbers_of
from rstyle.values.lists import list_of

_SEEDS = 1_000_000
_TRIAL_ROWS = 10


class Resample(NamedTuple):
    """A split of `size` rows, by positions from 0. A side that is None is all the other rows."""

    name: str
    size: int
    inside: Rows | None
    outside: Rows | None

    @property
    def training(self) -> Rows:
        return self._others(self.outside) if self.inside is None else self.inside

    @property
    def held_out(self) -> Rows:
        return self._others(self.inside) if self.outside is None else self.outside

    def _others(self, rows: Any) -> Rows:
        return np.flatnonzero(np.bincount(rows, minlength=self.size) == 0)


def draw_resamples(sample: Sample, control: Control) -> list[Resample]:
    """The resamples. They come from a stream of their own, for the price of one draw."""
    with held() as stream:
        seed, rounding = int(with_replacement(LARGEST_R_INTEGER, 1)[0]) + 1, stream.rounding
    size = len(sample.x)
    if control["method"] == "none":
        return []
    if control["index"] is not None:
        return _given(control["index"], control["indexOut"], size)
    if control["indexOut"] is not None:
        raise ValueError("indexOut needs index, which says what each resample trains on")
    with side_stream(seed, rounding):
        return _drawn(sample.y, size, control)


def _drawn(y: Any, size: int, control: Control) -> list[Resample]:
    scheme, number = control["method"], control["number"]
    repeats = control["repeats"] if scheme == "repeatedcv" else 1
    count = size if scheme == "LOOCV" else number * repeats
    RESAMPLED_ROWS.check(count * size, "the resampling", "use fewer resamples")
    if scheme == "LOOCV":
        names = padded_names("Fold", size)
        return [Resample(name, size, None, np.array([row])) for row, name in enumerate(names)]
    if scheme == "boot":
        return _given(createResample(y, number), None, size)
    if scheme == "LGOCV":
        return _given(createDataPartition(y, number, control["p"]), None, size)
    return [
        Resample(name + suffix, size, None, rows.values - 1)
        for suffix in (padded_names(".Rep", repeats) if scheme == "repeatedcv" else [""])
        for name, rows in list_of(createFolds(y, number)).items()
    ]


def _given(index: object, index_out: object, size: int) -> list[Resample]:
    inside = list_of(index)
    outside = [None] * len(inside) if index_out is None else list_of(index_out).values()
    if not len(inside) or len(outside) != len(inside):
        raise ValueError("index must list one resample or more, and indexOut as many")
    names = inside.names or padded_names("Resample", len(inside))
    return [
        Resample(
            name,
            size,
            positions_of(rows, "index", size),
            None if others is None else positions_of(others, "indexOut", size),
        )
        for name, rows, others in zip(names, inside, outside, strict=True)
    ]


def draw_seeds(given: object, resamples: int, fits: int) -> tuple[list[list[int]], int]:
    """For each resample the seed of each of its fits, and the seed of the final fit."""
    if given is None:
        count = resamples * fits + 1
        seeds = without_replacement(max(_SEEDS, count), count) + 1
        return seeds[:-1].reshape(resamples, fits).tolist(), int(seeds[-1])
    rows = [numbers_of(unlist(each), "seeds").astype(np.int64).tolist() for each in list_of(given)]
    if len(rows) <= resamples or not rows[-1] or any(len(row) < fits for row in rows[:resamples]):
        raise ValueError(
            f"seeds must list {resamples} vectors of {fits} numbers, and then one for the final fit"
        )
    return rows[:resamples], rows[-1][0]


def waste_draws(sample: Sample, class_probs: bool) -> None:
    """Without resampling, caret learns the names of the scores from made-up predictions."""
    size = len(sample.x)
    few = min(_TRIAL_ROWS, size)
    for _ in range(2):
        without_replacement(few if sample.has_classes else size, few)
    if class_probs:
        uniforms(few * len(sample.response.levels))
    for _ in range(1 + (sample.weights is not None)):
        without_replacement(size, few)
