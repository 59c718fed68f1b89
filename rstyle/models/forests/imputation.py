"""Fills in missing values, which a forest cannot do without."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.statistics import median
from rstyle.declarations import Alike, declare
from rstyle.values.arrays import Vector
from rstyle.values.cells import TEXT_KINDS, Cells
from rstyle.values.columns import as_column
from rstyle.values.convert import as_array, is_categorical, names_of
from rstyle.values.factor import Factor

_COUNTED_KINDS = (*TEXT_KINDS, "logical")


@declare("randomForest")
def na_roughfix(object: Any) -> Alike:
    """Fill in each column's missing values with its median, or with its commonest label.

    It can also be the `na_action` of `randomForest`.

    Args:
        object: A data frame, a matrix, a vector or a factor.

    Examples:
        >>> na_roughfix(c(1, NA, 4, 9))
        [1] 1 4 4 9
    """
    if isinstance(object, pd.DataFrame):
        filled = object.copy()
        for at in np.flatnonzero(object.isna().any().to_numpy()).tolist():
            filled.isetitem(at, _filled_series(object.iloc[:, at]))
        return filled
    if isinstance(object, pd.Series):
        return _filled_series(object)
    if is_categorical(object):
        return Factor.of(roughly_filled(as_column(object, "object")), names_of(object))
    array = as_array(object, "object")
    columns = array.values.reshape(len(array), -1).T
    parts = [roughly_filled(array.cells.with_values(values)) for values in columns]
    kind = "double" if any(part.kind == "double" for part in parts) else array.kind
    return array.with_cells(Cells(np.concatenate([part.values for part in parts]), kind))


def is_roughfix(na_action: object) -> bool:
    """Whether an `na_action` is `na_roughfix`, or its name."""
    return na_action is na_roughfix or str(na_action) in ("na_roughfix", "na.roughfix")


def roughly_filled(column: Cells) -> Cells:
    """A column without missing values, unless it has no others."""
    missing = column.missing()
    if missing.all() or not missing.any():
        return column
    if column.kind in _COUNTED_KINDS:
        return column.with_values(
            np.where(missing, column.values[_commonest(column)], column.values)
        )
    values = np.where(missing, float(median(Vector(column.values[~missing]))), column.values)
    return Cells(values, "date" if column.kind == "date" else "double")


def _commonest(column: Cells) -> int:
    """The position of a value with the first of the commonest labels."""
    factor = column.as_factor()
    return int((factor.values == factor.level_counts().argmax()).argmax())


def _filled_series(series: pd.Series) -> Any:
    column = as_column(series, str(series.name))
    if column.kind in _COUNTED_KINDS:
        return series.mask(column.missing(), series.iloc[_commonest(column)])
    if column.kind == "date":
        return series.fillna(series.median())
    return pd.Series(roughly_filled(column).for_pandas(), series.index, name=series.name)
