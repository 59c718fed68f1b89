"""True and predicted values side by side. They pair by position, and classes match by label."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self, cast

import numpy as np
from numpy.typing import NDArray

from rstyle.base.tables import joint_counts
from rstyle.runtime.arguments import shown
from rstyle.runtime.limits import TABLE_CELLS
from rstyle.values.arrays import Table
from rstyle.values.cells import NUMBER_KINDS, Cells, label_of, recoded
from rstyle.values.collation import sorted_text
from rstyle.values.columns import as_column

Names = tuple[str, str]


def paired_columns(
    trues: object, preds: object, names: Names = ("trues", "preds"), *, recycle: bool = False
) -> tuple[Cells, Cells]:
    """Both vectors, which must be equally long, and not empty. A single value may `recycle`."""
    columns = []
    for vector, name in zip((trues, preds), names, strict=True):
        shape = getattr(vector, "shape", ())
        if len(shape) > 1 and min(shape) > 1:
            raise TypeError(
                f"{name} must be a vector, not {shown(vector)}; "
                'for predicted classes, call predict with type="class"'
            )
        columns.append(as_column(vector, name))
    first, second = columns
    if recycle and min(len(first), len(second)) == 1:
        size = max(len(first), len(second))
        first, second = (each.with_values(np.broadcast_to(each.values, size)) for each in columns)
    if len(first) != len(second) or not len(first):
        raise ValueError(
            f"{names[0]} has {len(first)} values and {names[1]} has {len(second)}: "
            "they must have the same number, and at least one"
        )
    return first, second


def refuse_missing(column: Cells, name: str) -> None:
    """Raise if a value is missing, and say where."""
    if (missing := column.missing()).any():
        raise ValueError(f"{name} is missing at position {missing.argmax() + 1}; drop such rows")


@dataclass(frozen=True, eq=False)
class ClassPairs:
    """True and predicted classes, as positions in one list of labels, and -1 where missing.

    Attributes:
        levels: A true factor's levels, and then any that are only predicted. Of other vectors,
            the values of both, in R's order.
    """

    levels: tuple[str, ...]
    trues: NDArray[np.integer]
    preds: NDArray[np.integer]

    @classmethod
    def of(cls, trues: Cells, preds: Cells, names: Names = ("trues", "preds")) -> Self:
        """Match the classes of two columns. It raises if they are evidently coded differently."""
        are_numbers = {trues.kind, preds.kind} <= NUMBER_KINDS
        if are_numbers and trues.kind != preds.kind:
            # As in R's `==`, TRUE is 1.
            trues, preds = replace(trues, kind="double"), replace(preds, kind="double")
        known, predicted = trues.as_factor(), preds.as_factor()
        if known.levels == predicted.levels:
            return cls(known.levels, known.values, predicted.values)
        levels = merged_levels(known.levels, predicted.levels, names)
        if trues.kind != "factor" and len(levels) == len(predicted.levels):
            levels = predicted.levels  # A test set may lack classes that the model knows.
        elif are_numbers:
            levels = as_column([*known.categories, *predicted.categories]).as_factor().levels
        elif trues.kind == "character":
            levels = tuple(sorted_text(levels))
        true_codes, predicted_codes = (
            recoded(factor.values, positions_in(levels, factor.levels))
            for factor in (known, predicted)
        )
        return cls(levels, true_codes, predicted_codes)

    def missing(self) -> NDArray[np.bool_]:
        """Where either class is unknown."""
        return (self.trues < 0) | (self.preds < 0)

    def accuracy(self) -> float:
        """The share of the pairs that agree."""
        return int(np.count_nonzero(self.trues == self.preds)) / len(self.trues)

    def counts(self) -> NDArray[np.int64]:
        """The confusion table of the complete pairs, with a row for each true class."""
        size = len(self.levels)
        TABLE_CELLS.check(
            size**2, f"the table of {size:,} classes", "are these numbers, not classes?"
        )
        # Missing values land in an extra first row and column, which is quicker than masking them.
        cells = (self.trues.astype(np.int64) + 1) * (size + 1) + (self.preds + 1)
        return np.bincount(cells, minlength=(size + 1) ** 2).reshape(size + 1, -1)[1:, 1:]


def merged_levels(first: Sequence[str], second: Sequence[str], names: Names) -> tuple[str, ...]:
    """The first classes, and then those of the second that are new."""
    levels = tuple(dict.fromkeys([*first, *second]))
    # With one class on a side, there may just be a small sample that is all wrong.
    if len(levels) == len(first) + len(second) and min(len(first), len(second)) > 1:
        raise ValueError(
            f"{names[0]} and {names[1]} have no class in common: "
            f"{shown(list(first))} against {shown(list(second))}"
        )
    return levels


def positions_in(levels: Sequence[str], labels: Sequence[str]) -> NDArray[np.intp]:
    """Where each label stands among the levels, which hold them all."""
    places = {level: place for place, level in enumerate(levels)}
    return np.array([places[label] for label in labels], dtype=np.intp)


def positive_class(levels: Sequence[str], positive: object) -> int:
    """The position of the class that `positive` names. By default it is the first, as in caret."""
    if positive is None:
        return 0
    labels = as_column(positive, "positive").texts().tolist()
    if isinstance(positive, bool | np.bool_):
        labels = [label_of(positive) if label_of(positive) in levels else str(int(positive))]
    if len(labels) != 1 or labels[0] not in levels:
        raise ValueError(f"positive must be one of {shown(list(levels))}, not {shown(positive)}")
    return levels.index(labels[0])


def crossed(x: object, y: object, headings: Names, *, drop_unused: bool) -> Table:
    """The table of the complete pairs of two vectors, each with its own classes."""
    pair = paired_columns(x, y, ("x", "y"))
    counts = joint_counts(factors := [column.as_factor() for column in pair], headings)
    if not counts.any():
        raise ValueError("every pair of x and y has a missing value")
    table = Table.of(Cells(counts, "integer"), tuple(x.levels for x in factors), headings)
    for axis, column in enumerate(pair):
        is_used = counts.any(axis=1 - axis)
        if (drop_unused or column.kind != "factor") and not is_used.all():
            table = cast(Table, table.along(axis, np.flatnonzero(is_used)))
    return table
