"""A frame of one summary for each group."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.combine import c
from rstyle.base.frames import as_data_frame, data_frame
from rstyle.base.groups import factors_of, group_members, groups_of
from rstyle.base.mapping import Function, checked_function, result_cells
from rstyle.base.missing import na_omit
from rstyle.base.naming import unname
from rstyle.base.shape import length
from rstyle.declarations import declare
from rstyle.language import tree
from rstyle.language.parser import parse_formula
from rstyle.runtime.arguments import did_you_mean
from rstyle.values.arrays import Vector
from rstyle.values.convert import is_data_frame, is_scalar
from rstyle.values.lists import plain_list

Columns = dict[str, Any]

_FORMULAS = "x must be a formula of column names, such as 'y ~ a + b', 'cbind(y, z) ~ a' or '. ~ a'"


@declare("stats")
def aggregate(
    x: Any,
    by: Any = None,
    FUN: Function | None = None,
    *args: Any,
    data: pd.DataFrame | None = None,
    **kwargs: Any,
) -> pd.DataFrame:
    """`FUN` of each column within each group that occurs.

    Args:
        x: A vector, a frame, or a formula such as ``"y ~ a + b"``. A formula leaves out the rows
            in which any of its columns is missing.
        by: A list, dict or frame of grouping vectors; after a formula, its data.
        FUN: Gives one value for a group's values.
        *args: Further arguments for `FUN`.
        data: The formula's data, by name.
        **kwargs: Further arguments for `FUN`.

    Examples:
        >>> rprint(aggregate("mpg ~ am", data("mtcars"), mean))
          am      mpg
        1  0 17.14737
        2  1 24.39231
    """
    if FUN is None:
        raise TypeError("FUN must be given: a function such as mean")
    function = checked_function(FUN)
    if isinstance(x, str):
        values, keys = _of_formula(x, by if data is None else data)
    else:
        values, keys = _columns(x), _keys(by)
    sizes = {length(column) for column in (*values.values(), *keys.values())}
    if len(sizes) != 1 or not keys:
        raise ValueError("by must hold vectors with a value for each of the rows of x")
    groups = [rows for _, rows in groups_of(factors_of(keys), *sizes).each() if len(rows)]
    if not groups:
        raise ValueError("x has no complete rows to aggregate")
    firsts = np.array([rows[0] for rows in groups])
    columns = [unname(c(group_members(key, firsts))) for key in keys.values()]
    for column in values.values():
        columns.append(
            _one_each([function(group_members(column, r), *args, **kwargs) for r in groups])
        )
    return data_frame(*columns).set_axis([*keys, *values], axis="columns")


def _one_each(results: list[Any]) -> Vector:
    if not all(is_scalar(each) or getattr(each, "size", 0) == 1 for each in results):
        raise ValueError("FUN must give one value for each group; tapply() takes several")
    return Vector.of(result_cells(results))


def _columns(x: Any) -> Columns:
    if getattr(x, "ndim", 1) == 1:
        return {"x": c(x)}
    return {str(name): column for name, column in as_data_frame(x).items()}


def _keys(by: Any) -> Columns:
    by = plain_list(by)
    if isinstance(by, Mapping) or is_data_frame(by):
        return {str(name): c(key) for name, key in by.items()}
    if not isinstance(by, list | tuple):
        raise TypeError("by must be a list, a dict or a frame of grouping vectors, such as [g]")
    return {f"Group.{number}": c(key) for number, key in enumerate(by, 1)}


def _of_formula(text: str, data: Any) -> tuple[Columns, Columns]:
    if not is_data_frame(data):
        raise TypeError("data must be the data frame that has the formula's columns")
    match parse_formula(text):
        case tree.Binary(operator="~", left=left, right=right):
            sides = [_names(left, "cbind"), _names(right, "+")]
        case _:
            raise ValueError(_FORMULAS)
    named = [name for side in sides for name in side if name != "."]
    for name in named:
        if name not in data:
            raise ValueError(f"data has no column {name!r}{did_you_mean(name, map(str, data))}")
    others = [name for name in data if name not in named]
    responses, terms = (others if side == ["."] else side for side in sides)
    complete = na_omit(data[list(dict.fromkeys(responses + terms))])
    return _columns(complete[responses]), _keys(complete[terms])


def _names(node: tree.Node, joiner: str) -> list[str]:
    """The names on one side of the formula, which only `joiner` may join."""
    match node:
        case tree.Name(name=name):
            return [name]
        case tree.Call() if node.name == joiner and not any(a.name for a in node.arguments):
            parts = [each.value for each in node.arguments if each.value]
        case tree.Binary() if node.operator == joiner:
            parts = [node.left, node.right]
        case _:
            raise ValueError(_FORMULAS)
    names = [name for part in parts for name in _names(part, joiner)]
    if "." in names:
        raise ValueError(_FORMULAS)
    return names
