"""Checks the `parms` of a classification tree: its priors, its losses and its splitting index."""

from collections.abc import Mapping, Sequence, Sized
from typing import Any

import numpy as np
import pandas as pd

from rstyle.kernels.records import Floats
from rstyle.models.trees.engine.problem import Parms
from rstyle.runtime.arguments import did_you_mean, lone_item, match_arg, shown
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.cells import label_of
from rstyle.values.convert import as_array, numbers_of
from rstyle.values.labels import numbered_labels
from rstyle.values.lists import plain_list

_NAMES = ("prior", "loss", "split")
_SUM_TOLERANCE = 1e-8  # 0.01 + 0.29 + 0.7 is not quite 1.


def check_parms(parms: object, levels: Sequence[str], classes: int) -> Parms:
    """`parms` as arrays in the order of the response's levels.

    Args:
        parms: What the user gave.
        levels: The response's levels.
        classes: How many of them count: up to the highest that occurs. Priors and losses may be
            given for these or for all.
    """
    if parms is None:
        return Parms()
    if not isinstance(parms := plain_list(parms), Mapping):
        raise TypeError(f'parms must be a dict such as dict(split="gini"), not {shown(parms)}')
    for name in parms:
        if name not in _NAMES:
            hint = did_you_mean(str(name), _NAMES) or "; it takes prior, loss and split"
            raise ValueError(f"parms has no entry {name!r}{hint}")
    prior, loss, split = map(parms.get, _NAMES)
    if isinstance(split, int) and split in (1, 2):  # As a fitted tree reports it.
        split = "gini" if split == 1 else "information"
    index = match_arg(
        "gini" if split is None else split,
        ("gini", "information"),
        "parms' split",
        {"entropy": "information"},
    )
    if lone_item(split) == "entropy":
        differs_from_r('split="entropy" means "information", where R silently takes "gini"')
    return Parms(
        None if prior is None else _prior(prior, levels, classes),
        None if loss is None else _loss(loss, levels, classes),
        index == "information",
    )


def one_for_each(given: Any, name: str, labels: Sequence[str], noun: str) -> Floats:
    """A number for each label, found by name if `given` has names, and else by position."""
    numbers = numbers_of(list(given.values()) if isinstance(given, Mapping) else given, name)
    if len(numbers) != len(labels):
        raise ValueError(
            f"{name} must have a value for each of the {len(labels)} {noun} "
            f"{shown(list(labels))}, not {len(numbers)}"
        )
    names = _names(given, name)
    if (order := _order_by_name(names, labels, name)) is not None:
        return numbers[order]
    # The names of a fitted tree's priors are just their positions.
    if names is not None and tuple(names) != numbered_labels(len(labels)):
        raise ValueError(
            f"{name}'s names {shown(list(names))} are not the {noun} {shown(list(labels))}"
        )
    return numbers.copy()


def _prior(given: Any, levels: Sequence[str], classes: int) -> Floats:
    has_all = isinstance(given, Sized) and len(given) == len(levels)
    prior = one_for_each(given, "prior", levels if has_all else levels[:classes], "classes")
    if not (prior >= 0).all() or not abs(prior.sum() - 1) <= _SUM_TOLERANCE:
        raise ValueError(f"prior must be at least 0 and sum to 1, not {shown(prior.tolist())}")
    return prior


def _loss(given: Any, levels: Sequence[str], classes: int) -> Floats:
    matrix = as_array(np.array(given, object) if isinstance(given, list | tuple) else given, "loss")
    shape = matrix.values.shape
    size = next((k for k in (classes, len(levels)) if shape in ((k, k), (k * k,))), None)
    if size is None:
        raise ValueError(
            f"loss must be a {classes} x {classes} matrix, true class by predicted class, "
            f"not {' x '.join(map(str, shape))} values"
        )
    loss = numbers_of(matrix, "loss").reshape(size, size, order="F").copy()
    for axis, names in enumerate(matrix.dimnames if len(shape) == 2 else ()):
        if (order := _order_by_name(names, levels[:size], "loss")) is not None:
            loss = loss.take(order, axis)
    if not (np.isfinite(loss) & (loss >= 0)).all():
        raise ValueError("loss must hold finite numbers, none of them negative")
    if loss.diagonal().any():
        raise ValueError("loss must have zeros on its diagonal: a right prediction costs nothing")
    if size > 1 and not loss.any(axis=1).all():
        free = levels[int(loss.any(axis=1).argmin())]
        raise ValueError(f"loss has a row of zeros: mistaking {free!r} must cost something")
    return loss


def _names(vector: Any, name: str) -> Sequence[str] | None:
    """A vector's names, counting any Series' index: `value_counts` gives the classes there."""
    if isinstance(vector, Mapping):
        return [label_of(key) for key in vector]
    if isinstance(vector, pd.Series):
        return (
            None if isinstance(vector.index, pd.RangeIndex) else list(map(label_of, vector.index))
        )
    names: Sequence[str] | None = as_array(vector, name).dimnames[0]
    return names


def _order_by_name(
    names: Sequence[str] | None, levels: Sequence[str], argument: str
) -> list[int] | None:
    """Where each level is among the names, if those are the levels."""
    if names is None or set(names) != set(levels):
        return None
    if list(names) != list(levels):
        differs_from_r(f"the values of {argument} are matched by name, and in R by position")
    position = {name: at for at, name in enumerate(names)}
    return [position[level] for level in levels]
