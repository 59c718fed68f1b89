"""readxl's reader of Excel workbooks."""

import datetime
import io
from typing import Any

import numpy as np
import pandas as pd

from rstyle.datasets.delimited.dialect import Dialect, Record
from rstyle.datasets.delimited.layout import differs, title_length
from rstyle.datasets.files import File, content_of, name_of
from rstyle.datasets.tidy.advice import FOR_READXL, advise_on_text, reworded
from rstyle.datasets.tidy.arguments import header_and_names, most_rows, options_for
from rstyle.declarations import declare
from rstyle.runtime.arguments import one_integer
from rstyle.runtime.warnings import warn
from rstyle.values.cells import Cells, character_cells, label_of
from rstyle.values.convert import text_cells
from rstyle.values.labels import distinct_names, numbered_index
from rstyle.values.marks import mark_tibble

_SAMPLE_ROWS = 25
_DAY_ZERO = datetime.datetime(1899, 12, 30)  # Excel counts days from here.


@declare("readxl", "read_excel", "read_xlsx", ignores=("progress", "guess_max"))
def read_excel(
    path: File,
    sheet: int | str | None = None,
    *,
    col_names: object = True,
    na: object = "",
    skip: int = 0,
    n_max: float = np.inf,
) -> pd.DataFrame:
    """Read a sheet of an Excel workbook as a tibble. This needs the package openpyxl.

    Args:
        path: The workbook's path or URL.
        sheet: The sheet's name, or its number from 1. By default, the first.
        col_names: Whether the first row holds the names, or else the names. Empty rows above it
            are passed over, and so is a title, with a warning.
        na: The cells that are missing, besides empty ones.
        skip: How many rows to pass over first.
        n_max: The most rows to read.

    Examples:
        >>> path = getfixture("tmp_path") / "pets.xlsx"
        >>> data_frame(pet="cat", legs=4).to_excel(path, index=False)
        >>> rprint(read_excel(path))
          pet legs
        1 cat    4
    """
    has_header, own = header_and_names(col_names)
    cells = _filled_part(_cells(path, sheet)[one_integer(skip, "skip", at_least=0) :])
    if cells.empty:
        return mark_tibble(pd.DataFrame())
    if own and len(own) != cells.shape[1]:
        raise ValueError(f"col_names has {len(own)} names, for {cells.shape[1]} columns")
    cells = _below_title(cells) if has_header else cells
    names = distinct_names(
        list(map(_text, cells.iloc[0])) if has_header else own or [""] * cells.shape[1]
    )
    body = cells[int(has_header) :][: most_rows(n_max)]
    missing = text_cells(na, "na").values.tolist()
    if len(empty := body.index[(body == "").all(axis=1)]) and cells.shape[1] > 1:
        warn(f"row {empty[0] + 1} of the sheet is empty, and becomes a row of NA as in R")
    columns = {
        name: _column([None if x == "" or _text(x) in missing else x for x in column])
        for name, (_, column) in zip(names, body.items(), strict=True)
    }
    options = options_for(
        Dialect("", "", "", True), has_header, ".", missing, cells.index[0], most_rows(n_max)
    )
    with reworded(FOR_READXL):
        advise_on_text(
            {name: pd.Series(x) for name, x in columns.items() if x.dtype == object}, options
        )
    return mark_tibble(pd.DataFrame(columns, numbered_index(len(body))))


def _cells(path: File, sheet: object) -> pd.DataFrame:
    """A sheet from its first row, with "" where a cell is empty or holds an error."""
    content = content_of(path)
    if isinstance(content, str):
        raise TypeError(f"{name_of(path)} is open as text: pass its path")
    if not content.startswith(b"PK"):
        raise ValueError(f"{name_of(path)} is no .xlsx workbook: save it as one, or see read_csv")
    if not isinstance(sheet, str):
        sheet = one_integer(1 if sheet is None else sheet, "sheet", at_least=1) - 1
    cells = pd.read_excel(io.BytesIO(content), sheet, header=None, dtype=object, na_filter=False)
    tidied = [
        [x.strip() if isinstance(x, str) else "" if x != x else x for x in row]
        for row in cells.to_numpy()
    ]
    return pd.DataFrame(tidied, dtype=object)


def _filled_part(cells: pd.DataFrame) -> pd.DataFrame:
    rows, columns = ((cells != "").any(axis=axis).to_numpy().nonzero()[0] for axis in (1, 0))
    if not len(rows):
        return cells[:0]
    return cells.iloc[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]


def _below_title(cells: pd.DataFrame) -> pd.DataFrame:
    """The table from its header on, by the rule that finds a title in a text file."""
    sample = cells[:_SAMPLE_ROWS].iterrows()
    records = (Record(list(map(_text, row)), at, at + 1, False) for at, row in sample)
    rows = [record for record in records if record.filled]
    if not (length := title_length(rows)):
        return cells
    start = rows[length].start
    differs("the title above the header is passed over", f"pass skip={start} to say so")
    return _filled_part(cells.loc[start:])


def _number(cell: Any) -> float:
    if isinstance(cell, datetime.datetime):
        return (cell - _DAY_ZERO) / datetime.timedelta(days=1)
    return np.nan if cell is None else float(cell)


def _text(cell: object) -> str:
    """A cell in a column of text, where a date is Excel's number for it."""
    if isinstance(cell, datetime.datetime):
        cell = _number(cell)
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else label_of(cell)


def _column(cells: list[Any]) -> Any:
    """The type is the last of logical, date, number and text that any cell has."""
    types = {type(cell) for cell in cells if cell is not None}
    if types == {datetime.datetime}:
        return pd.to_datetime(cells).array
    if not types <= {bool, int, float, datetime.datetime}:
        return character_cells([None if x is None else _text(x) for x in cells]).for_pandas()
    numbers = np.array(list(map(_number, cells)), dtype=float)
    return Cells(numbers, "logical" if types <= {bool} else "double").for_pandas()
