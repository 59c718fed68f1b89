"""caret's `downSample` and `upSample`, which make the classes equally common."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.base import as_data_frame, data_frame
from rstyle.declarations import declare
from rstyle.evaluation.pairs import refuse_missing
from rstyle.evaluation.splits.strata import Rows, rows_by_code
from rstyle.formulas.sources import vector_of
from rstyle.runtime.arguments import lone_item, one_flag, shown
from rstyle.streams.sampling import with_replacement, without_replacement
from rstyle.values.cells import Cells
from rstyle.values.columns import as_column
from rstyle.values.labels import numbered_index
from rstyle.values.lists import List, list_of


@declare("caret", random=True)
def downSample(x: Any, y: Any, list: bool = False, yname: str = "Class") -> pd.DataFrame | List:
    """Draw from each class as many rows as the rarest has.

    Args:
        x: The predictors: a DataFrame or a matrix.
        y: The class of each row, as a factor.
        list: Whether to return a list of `x` and `y`, rather than one frame.
        yname: The name of the frame's last column, which holds the classes.

    Examples:
        >>> rprint(nrow(downSample(data("cats").rloc[:, -1], data("cats").r.Sex)))
        [1] 94
    """
    table, classes = _checked(x, y)
    return _result(table, classes, _fewer_rows(classes), list, yname)


@declare("caret", random=True)
def upSample(x: Any, y: Any, list: bool = False, yname: str = "Class") -> pd.DataFrame | List:
    """Repeat rows at random until each class has as many as the commonest.

    Args:
        x: The predictors: a DataFrame or a matrix.
        y: The class of each row, as a factor.
        list: Whether to return a list of `x` and `y`, rather than one frame.
        yname: The name of the frame's last column, which holds the classes.

    Examples:
        >>> rprint(nrow(upSample(data("cats").rloc[:, -1], data("cats").r.Sex)))
        [1] 194
    """
    table, classes = _checked(x, y)
    return _result(table, classes, _more_rows(classes), list, yname)


def _fewer_rows(classes: Cells) -> Rows:
    if not (fewest := int(classes.level_counts().min())):
        raise ValueError("a level of y has no rows, so none would be left: see droplevels()")
    strata = rows_by_code(classes.values)
    return np.concatenate([each[without_replacement(len(each), fewest)] for each in strata])


def _more_rows(classes: Cells) -> Rows:
    most, parts = int(classes.level_counts().max()), []
    for each in rows_by_code(classes.values):
        parts += [each, each[with_replacement(len(each), most - len(each))]]
    return np.concatenate(parts)


BALANCED_ROWS = {"down": _fewer_rows, "up": _more_rows}


def _checked(x: Any, y: Any) -> tuple[pd.DataFrame, Cells]:
    table = as_data_frame(x) if np.ndim(x) == 2 else data_frame(x=x)
    classes = as_column(y, "y")
    if classes.kind != "factor":
        raise TypeError(f"y must be a factor, not {shown(y)}: see factor()")
    if len(classes) != len(table) or not len(table):
        raise ValueError(f"y must have a class for each of the {len(table)} rows of x")
    refuse_missing(classes, "y")
    return table, classes


def _result(
    table: pd.DataFrame, classes: Cells, rows: Rows, as_list: object, yname: object
) -> pd.DataFrame | List:
    x = table.take(rows).set_axis(numbered_index(len(rows)))
    y = vector_of(classes.with_values(classes.values[rows]))
    if one_flag(as_list, "list"):
        return list_of({"x": x, "y": y})
    return pd.concat([x, data_frame(y=y).set_axis([str(lone_item(yname))], axis=1)], axis=1)
