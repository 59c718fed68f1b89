"""The labels of a tree's branches, as R's `labels` writes them."""

import functools
import string
from collections.abc import Sequence

from rstyle.formatting.abbreviation import abbreviate
from rstyle.kernels.records import LEFT, RIGHT, Records
from rstyle.models.trees.splits import Split
from rstyle.runtime.warnings import warn


def side_labels(
    splits: Sequence[Split | None], digits: int, minlength: int
) -> list[tuple[str, str] | None]:
    """For each split its left and right condition, without the variable: ``"< 2.45"``, ``"a,b"``.

    Args:
        splits: A tree's `primary_splits`.
        digits: The significant digits of a cut.
        minlength: 0 writes levels in full, 1 as letters, and more abbreviates them to that length.
    """
    shortened = functools.cache(lambda levels: _level_names(levels, minlength))
    separator = "" if minlength == 1 else ","
    labels: list[tuple[str, str] | None] = []
    for split in splits:
        if split is None:
            labels.append(None)
        elif split.cut is not None:
            cut = split.date or f"{split.cut:.{digits}g}"
            below, above = f"< {cut}", f">={cut}"
            labels.append((below, above) if split.lower_goes_left else (above, below))
        else:
            levels = list(zip(shortened(split.variable.levels), split.sides, strict=True))
            left, right = (
                separator.join(level for level, side in levels if side == wanted)
                for wanted in (LEFT, RIGHT)
            )
            labels.append((left, right))
    return labels


def branch_labels(
    nodes: Records, splits: Sequence[Split | None], digits: int, minlength: int
) -> list[str]:
    """The condition that leads into each node: ``"root"``, ``"Start>=8.5"``, ``"Type=Van"``."""
    labels = ["root"] * len(nodes)
    sides = side_labels(splits, digits, minlength)
    for at, (split, pair, right) in enumerate(zip(splits, sides, nodes["right"], strict=True)):
        if split is not None and pair is not None:
            name = split.variable.name + ("=" if split.cut is None else "")
            labels[at + 1], labels[right] = name + pair[0], name + pair[1]
    return labels


def _level_names(levels: Sequence[str], minlength: int) -> Sequence[str]:
    if minlength != 1:
        return abbreviate(levels, minlength) if minlength else levels
    letters = string.ascii_letters
    if len(levels) > len(letters):
        warn("a factor has more levels than there are letters: the last ones all show as Z")
    return letters.ljust(len(levels), letters[-1])[: len(levels)]
