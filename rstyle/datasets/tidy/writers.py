"""readr's writers: no row names, quotes only where they are needed, and every digit."""

import math
from decimal import Decimal

import pandas as pd

from rstyle.datasets.r_files import saveRDS
from rstyle.datasets.writers import write_table
from rstyle.declarations import declare
from rstyle.runtime.arguments import one_flag, shown
from rstyle.runtime.writing import Destination, FileName
from rstyle.values.convert import is_data_frame
from rstyle.values.times import is_moment


def _shortest(number: float) -> str:
    """The fewest digits that read back as the same number, with an exponent where readr has one."""
    if not math.isfinite(number):
        return "Inf" if number > 0 else "-Inf"
    exact = Decimal(repr(number)).normalize()
    plain, zeros = f"{exact:f}", int(exact.as_tuple().exponent)
    if abs(number) >= 1e15 and zeros > 2:
        return f"{plain[:-zeros]}e{zeros}"
    return f"{exact:e}" if 0 < abs(number) < 0.001 else plain


def _in_utc(times: pd.Series) -> pd.Series:
    return pd.to_datetime(times, utc=True).dt.strftime("%Y-%m-%dT%H:%M:%SZ")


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
        times = {name: _in_utc(column) for name, column in x.items() if is_moment(column)}
        write_table(
            x.assign(**dict(numbers.items()), **times),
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


@declare("readr", visible=False)
def write_rds(x: object, file: FileName) -> None:
    """`saveRDS` of `x` in a `file`."""
    saveRDS(x, file)
