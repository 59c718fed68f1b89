"""The groups of rows that a verb works on."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.formulas.terms import sides_of
from rstyle.language import tree
from rstyle.values.cells import Array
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
    return [Scope(frame, rows, keys) for rows in rows_by_code(codes)]


def rows_by_code(codes: Array) -> list[Array]:
    """The positions of the 0s, those of the 1s, and so on."""
    return np.split(codes.argsort(kind="stable"), np.bincount(codes).cumsum()[:-1])


def variables_in_formula(formula: str) -> tuple[list[str], list[str]]:
    """The names on each side of a formula that groups rows, such as ``"a + b ~ c"``."""

    def names(side: tree.Node | None) -> list[str]:
        match side:
            case None | tree.Name(name="."):
                return []
            case tree.Name():
                return [side.name]
            case tree.Binary(operator="+"):
                return names(side.left) + names(side.right)
        raise NotImplementedError(f"{formula!r} can hold only names and + in rstyle")

    left, right = sides_of(formula)
    return names(left), names(right)
