"""The generic `summary`, and its choice of a method for data."""

from collections.abc import Callable, Iterable
from functools import singledispatch
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.kinds import typeof
from rstyle.declarations import declare
from rstyle.display.preferences import checked_digits
from rstyle.display.summaries.frames import columns_summary, list_summary
from rstyle.display.summaries.numbers import with_unit
from rstyle.display.summaries.tables import table_summary
from rstyle.display.summaries.vectors import bare_summary, vector_summary
from rstyle.display.values import is_collection, is_vector, local_column
from rstyle.runtime.arguments import one_integer, shown, suggests_arguments
from rstyle.values.arrays import Table, Vector
from rstyle.values.cells import Cells
from rstyle.values.columns import as_column
from rstyle.values.convert import as_array, is_scalar
from rstyle.values.labels import index_labels, numbered_labels
from rstyle.values.lists import List
from rstyle.values.marks import warn_of_matrix_columns
from rstyle.values.times import is_span, unit_of

_LEVELS_OF_A_FACTOR = 100
_LEVELS_IN_A_FRAME = 7


@declare("base", forwards=lambda: _methods(), ignores=("na.rm",))
@singledispatch
@suggests_arguments
def summary(object: Any, maxsum: int | None = None, digits: int | None = None) -> Any:
    """Summarise data or a fitted model. The result prints as R's does.

    Args:
        object: Numbers or dates give their quartiles and mean, factors and logicals their counts,
            a DataFrame or a matrix that of each column, and a table a test of independence. A
            model gives a report of its own, and takes its own arguments.
        maxsum: The most entries for a factor, of which the last is "(Other)"; by default 100, or
            7 in a frame.
        digits: Significant digits to keep of a vector's statistics, or to show of a frame's.

    Returns:
        For a vector, a named vector that `.rloc` can index; for a frame, a table of text.

    Examples:
        >>> summary(c(1, 2, 4, NA))
           Min. 1st Qu.  Median    Mean 3rd Qu.    Max.    NA's
          1.000   1.500   2.000   2.333   3.000   4.000       1
        >>> summary(c(1, 2, 4))["Median"]
        2.0
    """
    digits = checked_digits(digits)
    maxsum = None if maxsum is None else one_integer(maxsum, "maxsum", at_least=1)
    if object is None or (isinstance(object, List) and not len(object)):
        return bare_summary(0, typeof(object))
    if isinstance(object, Table):
        return table_summary(object)
    if is_collection(object) and not _is_plain_sequence(object):
        return list_summary(object)
    if getattr(object, "ndim", 1) == 2:
        return columns_summary(*_columns(object), maxsum or _LEVELS_IN_A_FRAME, digits)
    if not (is_vector(object) or is_collection(object)):
        raise TypeError(f"summary() takes data or a fitted model, not {shown(object)}")
    plain = vector_summary(local_column(object, "object"), maxsum or _LEVELS_OF_A_FACTOR, digits)
    return with_unit(plain, _unit(object))


def _unit(x: object) -> str | None:
    return unit_of(x) if is_span(x) else None


def _is_plain_sequence(x: Any) -> bool:
    """Whether a list holds only scalars, so that whoever summarises it means a vector."""
    return not isinstance(x, dict | List) and all(map(is_scalar, x))


def _columns(x: Any) -> tuple[tuple[str, ...], list[Cells], list[str | None]]:
    if isinstance(x, pd.DataFrame):
        warn_of_matrix_columns(x)
        columns = [local_column(column, f"column {label!r}") for label, column in x.items()]
        return index_labels(x.columns), columns, [_unit(column) for _, column in x.items()]
    matrix = as_array(x, "object")
    columns = [
        as_column(Vector.of(Cells(values, matrix.kind))) for values in np.transpose(matrix.values)
    ]
    numbered = numbered_labels(len(columns), "V")
    labels = zip(matrix.dimnames[1] or numbered, numbered, strict=True)
    return tuple(label or number for label, number in labels), columns, [None] * len(columns)


def _methods() -> Iterable[Callable[..., Any]]:
    return summary.registry.values()
