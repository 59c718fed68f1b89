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
    return na_action in (na_roughfix, "na_roughfix", "na.roughfix")


def roughly_filled(column: Cells) -> Cells:
    """A column without missing values, unless it has no others."""
    missing = column.missing()
    if missing.all() or not missing.any():
        return column
    if column.kind in TEXT_KINDS or column.kind == "logical":
        factor = column.as_factor()
        commonest = column.values[(factor.values == factor.level_counts().argmax()).argmax()]
        return column.with_values(np.where(missing, commonest, column.values))
    values = np.where(missing, float(median(Vector(column.values[~missing]))), column.values)
    return Cells(values, "date" if column.kind == "date" else "double")


def _filled_series(column: pd.Series) -> Any:
    filled = roughly_filled(as_column(column, str(column.name), text_as_factor=False))
    return pd.Series(filled.compact().for_pandas(), column.index, name=column.name)
