"""The verbs that add and change columns."""

from typing import Any

import pandas as pd

from rstyle.base.kinds import is_matrix
from rstyle.declarations import declare
from rstyle.language.names import valid_name
from rstyle.runtime.arguments import match_arg
from rstyle.values.convert import is_null
from rstyle.values.marks import groups_of, mark_column_source
from rstyle.wrangling.tidy.evaluation import (
    EXPRESSIONS,
    Argument,
    Scope,
    arguments_of,
    by_row,
    checked_frame,
    places_of,
)
from rstyle.wrangling.tidy.frames import keep_names
from rstyle.wrangling.tidy.grouping import scopes_of
from rstyle.wrangling.tidy.selecting import moved_if_asked


def assign_columns(scopes: list[Scope], arguments: list[Argument]) -> list[str]:
    """Put the arguments' columns in the scopes' frame, one after another, and give their names."""
    frame, made = scopes[0].frame, []
    for argument in arguments:
        for name, values in argument.results(scopes).items():
            if all(map(is_null, values)):
                if name in frame.columns:
                    del frame[name]
            elif any(
                x is not scope.read.get(name) for x, scope in zip(values, scopes, strict=True)
            ):
                frame[name] = by_row(values, scopes, name)
                keep_names(frame, name, values, places_of(scopes))
                mark_column_source(frame, name, was_matrix=bool(is_matrix(values[0])))
            made.append(name)
    return [name for name in dict.fromkeys(made) if name in frame.columns]


def with_columns(
    verb: str, data: object, values: tuple[Any, ...], named: dict[str, Any]
) -> tuple[pd.DataFrame, list[str]]:
    """A copy of a frame with the columns that a verb's arguments name or make, and their names."""
    frame = checked_frame(data, verb).copy()
    return frame, assign_columns(scopes_of(frame), arguments_of(verb, frame, values, named))


def with_keys(
    verb: str, data: object, values: tuple[Any, ...], named: dict[str, Any]
) -> tuple[pd.DataFrame, list[str]]:
    """`with_columns` for the verbs that group, in which a bare name must be a column's."""
    frame, names = with_columns(verb, data, values, named)
    for argument in arguments_of(verb, frame, values, {}):
        name = argument.text
        if name in names and name not in checked_frame(data, verb) and valid_name(name) == name:
            raise KeyError(f"there is no column {name!r}; for a name in a variable, see all_of()")
    return frame, names


def after_groups(frame: pd.DataFrame, names: list[str]) -> list[str]:
    """`names`, after the grouping columns that are not among them."""
    return [*(key for key in groups_of(frame) if key not in names), *names]


_PLACING = ("_by", "_before", "_after")


@declare("dplyr", among_columns=(*EXPRESSIONS, *_PLACING), selects=_PLACING)
def mutate(
    data: pd.DataFrame,
    /,
    *values: Any,
    _by: Any = None,
    _keep: str = "all",
    _before: Any = None,
    _after: Any = None,
    **named: Any,
) -> pd.DataFrame:
    """A frame with columns added or replaced, one after another.

    Args:
        data: A data frame.
        *values: Columns without a name, such as ``lambda: across(...)``.
        _by: The columns to group by, for this verb alone.
        _keep: Which other columns stay: "all", "none", or those "used" or "unused" here.
        _before: The column before which the new ones go. By default they go last.
        _after: The column after which they go.
        **named: Each is a value, or a function of the columns such as ``lambda: a / b``, which is
            called for each group. None removes the column.
    """
    frame = checked_frame(data, "mutate").copy()
    scopes = scopes_of(frame, _by)
    made = assign_columns(scopes, arguments_of("mutate", frame, values, named))
    frame = moved_if_asked(frame, [name for name in made if name not in data], _before, _after)
    others = set(frame.columns) - {*made, *scopes[0].keys}
    used = {name for scope in scopes for name in scope.read}
    dropped = {"all": set(), "used": others - used, "unused": others & used, "none": others}
    return frame.drop(columns=list(dropped[match_arg(_keep, list(dropped), "_keep")]))


@declare("dplyr", among_columns=EXPRESSIONS, lacks=(".keep", ".before", ".after"))
def transmute(data: pd.DataFrame, /, *values: Any, **named: Any) -> pd.DataFrame:
    """`mutate` of `data` with `values` and `named`, keeping only those and the grouping columns."""
    frame, made = with_columns("transmute", data, values, named)
    return frame[after_groups(frame, made)]
