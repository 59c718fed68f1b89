"""Tibbles: data frames without row names, whose brackets always give a frame."""

from typing import Any

import pandas as pd

from rstyle.base.frames import as_data_frame
from rstyle.base.tags import tagged_arguments
from rstyle.declarations import Atomic, declare
from rstyle.language.calls import argument_texts
from rstyle.values import marks
from rstyle.values.arrays import Table
from rstyle.values.convert import (
    is_data_frame,
    is_list,
    is_null,
    members_of,
    names_of,
    row_names_of,
    size_of,
    text_cells,
)
from rstyle.values.labels import numbered_index
from rstyle.wrangling.tidy.changing import assign_columns
from rstyle.wrangling.tidy.combining import stacked
from rstyle.wrangling.tidy.evaluation import EXPRESSIONS, Argument, checked_frame, whole
from rstyle.wrangling.tidy.frames import frame_like, require_distinct, without_row_names
from rstyle.wrangling.tidy.selecting import moved_if_asked, pull


@declare(
    "tibble",
    "tibble",
    "data_frame",
    also_in=("dplyr", "tidyr"),
    among_columns=EXPRESSIONS,
    quotes=True,
    lacks=(".rows", ".name_repair"),
)
def tibble(*values: Any, **named: Any) -> pd.DataFrame:
    """A tibble of the columns in `values` and `named`. A function may use the earlier ones."""
    scope = whole(pd.DataFrame())
    columns = scope.made
    for name, argument in tagged_arguments(values, named, argument_texts("tibble", len(values))):
        if not is_null(value := scope.value_of(argument)):
            new = dict(members_of(value).items()) if is_data_frame(value) else {name: value}
            require_distinct([*columns, *new])
            columns |= new
    sizes = set(map(size_of, columns.values()))
    if len(sizes - {1}) > 1:
        raise ValueError(f"the columns must have one length or one value, not {sorted(sizes)}")
    length = next(iter(sizes - {1}), len(sizes))
    return frame_like(marks.mark_tibble(pd.DataFrame()), columns, length)


@declare("tibble", also_in=("dplyr", "tidyr"))
def tribble(*values: Any) -> pd.DataFrame:
    """A tibble, row by row: `values` are its names, such as ``"~age"``, and then the cells."""
    width = next((at for at, x in enumerate(values) if not str(x).startswith("~")), len(values))
    if not width or len(values) % width or len(values) == width:
        raise ValueError('tribble() takes names such as "~age", and then whole rows of cells')
    names = [str(name)[1:].strip().strip("`") for name in values[:width]]
    cells = {name: list(values[at::width]) for at, name in enumerate(names, width)}
    return tibble(**{name: stacked(column, name) for name, column in cells.items()})


@declare("tibble", "as_tibble", "as.tibble", also_in=("dplyr", "tidyr"))
def as_tibble(x: object, *, rownames: str | None = None) -> pd.DataFrame:
    """A frame, a matrix or a list `x` as a tibble. Its row names go, or to a column `rownames`."""
    if getattr(x, "ndim", 1) == 1 and hasattr(x, "dtype") and not isinstance(x, Table):
        return tibble(value=x)
    if is_list(x) and all(names_of(x) or [""]):  # A data frame would mend the names.
        return tibble(**dict(members_of(x).items()))
    if isinstance(x, Table) and not all(x.headings or [""]):
        raise ValueError("the table's dimensions need names, as in table(g=x)")
    frame = as_data_frame(x, responseName="n", stringsAsFactors=False)
    frame = marks.mark_tibble(frame if rownames is None else rownames_to_column(frame, rownames))
    kept = marks.attributes_of(x) if is_data_frame(x) else {}  # Such as na_omit's record.
    return marks.set_attributes(frame, kept) if kept else frame


@declare("tibble")
def is_tibble(x: object) -> bool:
    """Whether `x` is a tibble."""
    return marks.is_tibble(x)


@declare("tibble")
def enframe(x: Any, name: str = "name", value: str = "value") -> pd.DataFrame:
    """The vector `x` as a tibble: its names or positions in `name`, and itself in `value`."""
    return tibble(**{name: names_of(x) or range(1, size_of(x) + 1), value: x})


@declare("tibble")
def deframe(x: pd.DataFrame) -> Atomic:
    """The second column of the frame `x` as a vector, with the first as its names."""
    return pull(x, 2, 1) if checked_frame(x, "deframe").shape[1] > 1 else pull(x)


@declare("tibble", among_columns=("_before", "_after"), lacks=(".name_repair",))
def add_column(
    data: pd.DataFrame, /, *, _before: Any = None, _after: Any = None, **named: Any
) -> pd.DataFrame:
    """`data` with the new columns in `named`: last, or `_before` or `_after` a column."""
    require_distinct([*checked_frame(data, "add_column"), *named])
    frame = data.copy()
    made = assign_columns([whole(frame)], [Argument(tibble(**named))])
    return moved_if_asked(frame, made, _before, _after)


def _with_first_column(data: pd.DataFrame, name: str, values: Any) -> pd.DataFrame:
    frame = without_row_names(data)
    frame.insert(0, str(name), list(values))
    return frame


@declare("tibble")
def rownames_to_column(data: pd.DataFrame, /, var: str = "rowname") -> pd.DataFrame:
    """`data` with its row names as a first column, called `var`."""
    return _with_first_column(data, var, row_names_of(checked_frame(data, "rownames_to_column")))


@declare("tibble")
def rowid_to_column(data: pd.DataFrame, /, var: str = "rowid") -> pd.DataFrame:
    """`data` with its rows' positions as a first column, called `var`, and without row names."""
    positions = numbered_index(len(checked_frame(data, "rowid_to_column")))
    return _with_first_column(data, var, positions)


@declare("tibble")
def column_to_rownames(data: pd.DataFrame, /, var: str = "rowname") -> pd.DataFrame:
    """`data` as a plain data frame, with its column `var` as the row names."""
    frame = as_data_frame(checked_frame(data, "column_to_rownames"))
    return as_data_frame(frame.drop(columns=var), row_names=text_cells(frame[var]).values)
