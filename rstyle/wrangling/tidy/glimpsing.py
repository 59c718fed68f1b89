"""`glimpse`: a frame's columns, one to a line."""

import json

import pandas as pd

from rstyle.declarations import declare
from rstyle.formatting.numbers import format_numbers
from rstyle.formatting.settings import settings
from rstyle.runtime.arguments import one_integer
from rstyle.runtime.writing import write_text
from rstyle.values.cells import Cells
from rstyle.values.columns import as_column
from rstyle.values.marks import groups_of
from rstyle.values.times import is_moment
from rstyle.wrangling.tidy.evaluation import as_typed, checked_frame
from rstyle.wrangling.tidy.grouping import scopes_of

_TYPES = {"double": "dbl", "integer": "int", "logical": "lgl", "character": "chr", "factor": "fct"}


@declare("dplyr", also_in=("tibble",), visible=False, returns=("x",))
def glimpse(x: pd.DataFrame, width: int | None = None) -> pd.DataFrame:
    """Print the size of the frame `x`, and each column's type and first values, within `width`."""
    frame = checked_frame(x, "glimpse")
    width = settings.width if width is None else one_integer(width, "width", at_least=10)
    lines = [f"Rows: {len(frame):,}", f"Columns: {frame.shape[1]:,}"]
    if groups := groups_of(frame):
        lines.append(f"Groups: {', '.join(groups)} [{len(scopes_of(frame)):,}]")
    names = [as_typed(str(name)) for name in frame.columns]
    # A value takes three characters at least, so R formats no more rows than could show.
    for name, (_, column) in zip(names, frame.head(width // 3).items(), strict=True):
        cells = as_column(column)
        kind = "dttm" if is_moment(column) else _type_of(cells)
        line = f"$ {name:{max(map(len, names))}} <{kind}> {', '.join(_texts(cells))}"
        lines.append(line if len(line) < width else line[: width - 2] + "…")
    write_text("", "\n".join(lines) + "\n")
    return frame


def _type_of(cells: Cells) -> str:
    return "ord" if cells.ordered else _TYPES.get(cells.kind, "date")


def _texts(cells: Cells) -> list[str]:
    if cells.kind == "double":
        return [text.strip() for text in format_numbers(cells.values)]
    is_quoted = cells.kind == "character" or any("," in level for level in cells.levels)
    return [
        "NA" if text is None else json.dumps(text, ensure_ascii=False) if is_quoted else text
        for text in cells.texts()
    ]
