"""The groups of rows that a verb works on."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.values.marks import groups_of
from rstyle.wrangling.tidy.evaluation import Scope
from rstyle.wrangling.tidy.ordering import as_they_appear, combination_codes
from rstyle.wrangling.tidy.selecting import selected


def scopes_of(frame: pd.DataFrame, by: Any = None) -> list[Scope]:
    """The frame's own groups, sorted; or those of the columns in `by`, as they first appear."""
    if by is not None and groups_of(frame):
        raise ValueError("the frame is grouped already: ungroup() it, or leave out _by")
    keys = groups_of(frame) if by is None else tuple(selected(frame, [by]))
    numbered = combination_codes if by is None else as_they_appear
    codes = numbered([frame[name] for name in keys], len(frame))
    groups = np.split(codes.argsort(kind="stable"), np.bincount(codes).cumsum()[:-1])
    return [Scope(frame, rows, keys) for rows in groups]
