"""The candidates that `train` tries."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from rstyle.evaluation.splits.strata import Rows
from rstyle.evaluation.training.methods import Candidate, Grid, Method
from rstyle.formatting.numbers import format_numbers
from rstyle.formatting.text import pad_all
from rstyle.formulas.sources import source_of_table
from rstyle.runtime.arguments import shown
from rstyle.runtime.limits import TUNING_GRID
from rstyle.values.cells import TEXT_KINDS, label_of


def given_grid(table: object, method: Method) -> Grid:
    """The `tuneGrid` argument, in its own order of columns. Old scripts write ``.k`` for ``k``."""
    source = source_of_table(table, "tuneGrid")
    columns = {name.removeprefix("."): source.column(name) for name in source.names}
    if columns.keys() != method.PARAMETERS.keys():
        raise ValueError(
            f"tuneGrid must have the columns {shown(list(method.PARAMETERS))} for method "
            f"{method.NAME!r}, not {shown(list(columns))}"
        )
    if not len(source.index) or any(column.missing().any() for column in columns.values()):
        raise ValueError("tuneGrid must have at least one row, and no missing value")
    return distinct(
        {
            name: column.texts().astype(str) if column.kind in TEXT_KINDS else column.for_pandas()
            for name, column in columns.items()
        }
    )


def distinct(columns: Mapping[str, Any]) -> Grid:
    """The grid of these columns, without repeats. A single value stands for all the rows."""
    grid = dict(zip(columns, np.broadcast_arrays(*map(np.ravel, columns.values())), strict=True))
    TUNING_GRID.check(size_of(grid), "the grid", "try fewer candidates")
    firsts: dict[tuple[Any, ...], int] = {}
    for at, values in enumerate(zip(*grid.values(), strict=True)):
        firsts.setdefault(values, at)
    return taken(grid, np.array(list(firsts.values())))


def size_of(grid: Grid) -> int:
    return len(next(iter(grid.values())))


def taken(grid: Grid, rows: Rows) -> Grid:
    return {name: values[rows] for name, values in grid.items()}


def candidates(grid: Grid) -> list[Candidate]:
    rows = zip(*(values.tolist() for values in grid.values()), strict=True)
    return [dict(zip(grid, row, strict=True)) for row in rows]


def sorted_by(keys: list[Any]) -> Rows:
    """R's `order` of several keys, of which the first counts most."""
    return np.lexsort(keys[::-1])


def value_texts(values: Any, digits: int | None = None) -> list[str]:
    """R's `format` of a column of a grid or of scores."""
    values = np.asarray(values)
    if pd.api.types.is_bool_dtype(values) or not pd.api.types.is_numeric_dtype(values):
        return pad_all(list(map(label_of, values)), justify="right")
    return format_numbers(values, digits)
