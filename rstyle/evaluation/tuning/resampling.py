"""The splits into training and validation rows, drawn as e1071 draws them."""

from typing import NamedTuple

import numpy as np

from rstyle.base.intervals import cut
from rstyle.evaluation.splits.strata import Rows
from rstyle.evaluation.tuning.control import TuneControl
from rstyle.runtime.limits import RESAMPLED_ROWS
from rstyle.streams.sampling import permutation, with_replacement
from rstyle.values.columns import as_column


class Split(NamedTuple):
    """Positions from 0. The training rows stay in the order drawn, which a fit can depend on."""

    training: Rows
    held_out: Rows


class Resampling(NamedTuple):
    """The splits, with R's names for them if it has any, and R's words for the scheme."""

    splits: list[Split]
    names: tuple[str, ...]
    description: str


def resample(size: int, control: TuneControl, *, has_validation_set: bool) -> Resampling:
    """Split `size` rows. With a validation set of its own, "fix" trains on all of them."""
    order = permutation(size)  # The bootstrap has no use for it, but R draws it all the same.
    if control.sampling == "cross":
        return _folds(order, control.cross)
    if control.sampling == "fix":
        count = size if has_validation_set else int(size * control.fix)
        samples, argument, words = [order[:count]], "fix", "fixed training/validation set"
    else:
        count = int(size * control.boot_size)
        RESAMPLED_ROWS.check(control.nboot * max(count, size), "the bootstrap", "lower nboot")
        samples = [with_replacement(size, count) for _ in range(control.nboot)]
        argument, words = "boot_size", "bootstrapping"
    splits = [_split(rows, size) for rows in samples]
    if not count or not (has_validation_set or any(len(split.held_out) for split in splits)):
        raise ValueError(
            f"{argument}={getattr(control, argument):g} leaves none of the {size} rows "
            f"for {'validation' if count else 'training'}"
        )
    return Resampling(splits, (), words)


def _folds(order: Rows, count: int) -> Resampling:
    size = len(order)
    if count > size:
        raise ValueError(f"cross must be at most the number of rows, {size}, not {count}")
    RESAMPLED_ROWS.check(count * size, "the cross-validation", "lower cross")
    folds = as_column(cut(np.arange(1, size + 1), count))
    splits = [_split(order[folds.values != fold], size) for fold in range(count)]
    words = "leave-one-out" if count == size else f"{count}-fold cross validation"
    return Resampling(splits, folds.levels, words)


def _split(training: Rows, size: int) -> Split:
    return Split(training, np.delete(np.arange(size), training))
