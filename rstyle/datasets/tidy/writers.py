"""readr's writers: no row names, quotes only where they are needed, and every digit."""

import re

import pandas as pd

from rstyle.datasets.writers import write_table
from rstyle.declarations import declare
from rstyle.runtime.arguments import one_flag, shown
from rstyle.runtime.writing import Destination
from rstyle.values.convert import is_data_frame


def _shortest(number: float) -> str:
    """The fewest digits that read back as the same number."""
    return re.sub(r"e\+?(-?)0*", r"e\1", repr(number).removesuffix(".0")).replace("inf", "Inf")


def _declare_writer(name: str, separator: str) -> None:
    def write(
        x: pd.DataFrame,
        file: Destination = "",
        na: str = "NA",
        append: bool = False,
        col_names: bool | None = None,
        *,
        path: Destination = "",
    ) -> None:
        """Write the frame `x` to a `file` or `path`, with `na` for each missing value.

        `col_names` says whether to start with the names: by default, unless it is to `append`.
        """
        if not is_data_frame(x):
            raise TypeError(f"{name}() needs a data frame first, not {shown(x)}")
        numbers = x.select_dtypes(float).map(_shortest, na_action="ignore")
        write_table(
            x.assign(**dict(numbers.items())),
            file or path,
            append,
            quote=False,
            sep=separator,
            na=na,
            row_names=False,
            col_names=not one_flag(append, "append") if col_names is None else col_names,
            qmethod="double",
        )

    write.__name__ = name
    declare("readr", visible=False)(write)


_declare_writer("write_csv", ",")
_declare_writer("write_tsv", "\t")
