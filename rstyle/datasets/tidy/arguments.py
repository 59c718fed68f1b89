"""The arguments that readr's and readxl's readers share, in the terms of base R's."""

import numpy as np

from rstyle.datasets.delimited.dialect import Dialect
from rstyle.datasets.delimited.options import Options
from rstyle.runtime.arguments import one_flag, one_integer
from rstyle.values.columns import as_column
from rstyle.values.convert import text_cells


def header_and_names(col_names: object) -> tuple[bool, list[str]]:
    """Whether the argument `col_names` says that there is a header, and the names that it gives."""
    if as_column(col_names, "col_names").kind == "logical":
        return one_flag(col_names, "col_names"), []
    return False, text_cells(col_names).values.tolist()


def most_rows(n_max: object) -> int | None:
    """The argument `n_max`, or None for all rows."""
    return None if n_max == np.inf else one_integer(n_max, "n_max", at_least=0)


def options_for(
    dialect: Dialect, has_header: bool, dec: str, na: list[str], skip: int, n_max: int | None
) -> Options:
    """How `read_table` would be asked for every cell as text."""
    return Options(
        dialect=dialect,
        header=has_header,
        dec=dec,
        row_names=None,
        col_names=None,
        as_is=True,
        try_logical=False,
        na_strings=na,
        classes="character",
        nrows=n_max,
        skip=skip,
        check_names=False,
        fill=True,
        blank_lines_skip=True,
        strips_padding=False,
    )
