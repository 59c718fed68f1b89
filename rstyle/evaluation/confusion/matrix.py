"""`confusionMatrix`, from two vectors or from their table."""

import string
from typing import Any

import numpy as np
import pandas as pd

from rstyle.declarations import declare
from rstyle.evaluation.confusion import statistics
from rstyle.evaluation.confusion.result import HIDDEN_BY_MODE, ConfusionMatrix
from rstyle.evaluation.metrics.outcomes import Floats
from rstyle.evaluation.pairs import (
    ClassPairs,
    merged_levels,
    paired_columns,
    positions_in,
    positive_class,
)
from rstyle.evaluation.training.confusion import ResampledConfusion, resampled_confusion
from rstyle.evaluation.training.result import Train
from rstyle.runtime.arguments import match_arg, one_number, shown
from rstyle.values.arrays import Matrix, Table, Vector
from rstyle.values.convert import as_array, names_of, numbers_of
from rstyle.values.labels import labels_of, numbered_labels


@declare("caret")
def confusionMatrix(
    data: Any,
    reference: Any = None,
    positive: Any = None,
    dnn: Any = ("Prediction", "Reference"),
    prevalence: Any = None,
    mode: str = "sens_spec",
    norm: str | None = None,
) -> ConfusionMatrix | ResampledConfusion:
    """Tabulate predicted against true classes, with caret's statistics.

    Args:
        data: The predicted classes, or a table with them down the side. A result of `train` gives
            the table of its held-out predictions.
        reference: The true classes. They pair with the predictions by position, and match by label.
            Pairs with a missing value are left out.
        positive: The class of interest, of two; by default the first level.
        dnn: The table's two headings.
        prevalence: The positive class's share of the population, where that is not the sample's.
            For more than two classes, a share for each, with their names.
        mode: Which statistics to print: "sens_spec", "prec_recall" or "everything".
        norm: For a result of `train`, whether the cells are percentages ("overall", the default),
            mean counts ("average") or total counts ("none").

    Examples:
        >>> cm = confusionMatrix(c("a", "a", "b", "b"), c("a", "b", "b", "b"), positive="b")
        >>> cm.table
                  Reference
        Prediction a b
                 a 1 1
                 b 0 2
        >>> cm.overall["Accuracy"], cm.byClass["Precision"]
        (0.75, 1.0)
    """
    if isinstance(data, Train):
        return resampled_confusion(data, reference if norm is None else norm, dnn)
    mode = match_arg(mode, list(HIDDEN_BY_MODE), "mode")
    if isinstance(reference, str) and positive is None and getattr(data, "ndim", 1) == 2:
        reference, positive = None, reference  # After a table, R's second argument is `positive`.
    table = squared_table(data) if reference is None else _tabulated(data, reference, dnn)
    levels, counts = table.rownames or (), table.cells.floats()
    if len(levels) < 2 or not counts.any():
        raise ValueError(
            "a confusion matrix needs at least 2 classes and 1 complete case, "
            f"not the classes {shown(list(levels))} and {counts.sum():.0f} cases"
        )
    chosen = positive_class(levels, positive)
    overall = statistics.overall(counts)
    by_class = statistics.by_class(counts, _prevalences(prevalence, levels))
    values, names = np.column_stack(list(by_class.values())), list(by_class)
    is_binary = len(levels) == 2
    return ConfusionMatrix(
        positive=levels[chosen] if is_binary or positive is not None else None,
        table=table,
        overall=Vector(np.array(list(overall.values())), list(overall)),
        byClass=Vector(values[chosen], names)
        if is_binary
        else Matrix(values, [f"Class: {level}" for level in levels], names),
        mode=mode,
    )


def _tabulated(data: object, reference: object, dnn: object) -> Table:
    names = ("reference", "data")
    pairs = ClassPairs.of(*paired_columns(reference, data, names), names)
    return Table(pairs.counts().T, [pairs.levels, pairs.levels], labels_of(dnn, 2, "dnn"))


def squared_table(data: object) -> Table:
    """A table with the same classes along both sides. Those that a side lacks get zeros."""
    given = as_array(data, "data")
    if given.ndim != 2 or given.kind == "character":
        raise TypeError(f"without reference, data must be a two-way table, not {shown(data)}")
    values = given.cells.floats()
    if not (np.isfinite(values) & (values >= 0) & (values == np.floor(values))).all():
        raise ValueError("the table in data must hold counts: whole numbers from 0")
    rows, columns, headings = given.rownames, given.colnames, given.headings
    if isinstance(data, pd.DataFrame) and data.index.name is not None:  # As from `pd.crosstab`.
        headings = (str(data.index.name), str(data.columns.name or ""))
    if rows is None or columns is None:
        if values.shape[0] != values.shape[1]:
            raise ValueError(f"data must be square or have labels, but is {shown(data)}")
        rows = columns = rows or columns or _letters(len(values))
    if None in rows + columns or len(set(rows)) + len(set(columns)) < sum(values.shape):
        raise ValueError("the labels of the table in data must be distinct classes, and not NA")
    levels = merged_levels(columns, rows, ("the columns of data", "its rows"))
    if len(rows) == len(levels) > len(columns):
        levels = rows
    counts = np.zeros((len(levels), len(levels)), dtype=np.int64)
    counts[np.ix_(positions_in(levels, rows), positions_in(levels, columns))] = values
    return Table(counts, [levels, levels], headings)


def _letters(count: int) -> tuple[str, ...]:
    letters = string.ascii_uppercase
    return tuple(letters[:count]) if count <= len(letters) else numbered_labels(count)


def _prevalences(prevalence: object, levels: tuple[str, ...]) -> Floats | None:
    if prevalence is None:
        return None
    if len(levels) == 2:
        return np.full(2, one_number(prevalence, "prevalence", at_least=0, at_most=1))
    shares, names = numbers_of(prevalence, "prevalence"), names_of(prevalence) or ()
    if sorted(names) != sorted(levels) or not ((shares >= 0) & (shares <= 1)).all():
        raise ValueError(
            f"prevalence must name a share from 0 to 1 for each of {shown(list(levels))}"
        )
    return shares[positions_in(names, levels)]
