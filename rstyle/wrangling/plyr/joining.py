"""plyr's `join`, which adds no suffix to a name that both frames have."""

import numpy as np
import pandas as pd

from rstyle.declarations import declare
from rstyle.runtime.arguments import match_arg
from rstyle.values.cells import Array
from rstyle.values.convert import column_value, taken
from rstyle.wrangling.plyr.lists import as_rows
from rstyle.wrangling.tidy.evaluation import checked_frame
from rstyle.wrangling.tidy.frames import plain_frame
from rstyle.wrangling.tidy.joining import keys_of, matching_rows


@declare("plyr")
def join(
    x: pd.DataFrame, y: pd.DataFrame, by: object = None, type: str = "left", match: str = "all"
) -> pd.DataFrame:
    """Each pair of matching rows of two frames, in the order of the first.

    Args:
        x: A data frame.
        y: Another.
        by: The columns to match; by default all that they share.
        type: Which rows without a match stay: "left" for those of `x`, "inner" for none, "full"
            for all, or "right" for those of `y`, in its order.
        match: "all", or in a left join "first" for only one row of `y` for each of `x`.
    """
    kind = match_arg(type, ["left", "right", "inner", "full"], "type")
    is_first = match_arg(match, ["all", "first"], "match") == "first"
    if is_first and kind != "left":
        raise NotImplementedError('match="first" is for a left join alone in rstyle')
    keys = list(keys_of(checked_frame(x, "join"), checked_frame(y, "join"), by).values())
    x_own, y_own = x.drop(columns=keys), y.drop(columns=keys)
    if kind == "right":
        right, left = matching_rows(y, x, keys, keeps_x=True, keeps_y=False)
        return _beside((y[keys], right), (x_own, left), (y_own, right))
    left, right = matching_rows(x, y, keys, keeps_x=kind != "inner", keeps_y=False)
    if is_first:
        left, firsts = np.unique(left, return_index=True)
        return _beside((x[keys], left), (x_own, left), (y_own, right[firsts])).set_axis(x.index)
    joined = _beside((x, left), (y_own, right))
    if kind != "full":
        return joined
    unmatched = y.take(np.setdiff1d(np.arange(len(y)), right))
    return as_rows([joined.loc[:, ~joined.columns.duplicated()], unmatched], {})


def _beside(*parts: tuple[pd.DataFrame, Array]) -> pd.DataFrame:
    """Some rows of each frame, with NA for -1, side by side."""
    frames = [
        plain_frame({name: taken(column_value(x), rows) for name, x in frame.items()}, len(rows))
        for frame, rows in parts
    ]
    return pd.concat(frames, axis=1)
