"""`write_csv`: a data frame in the very text that R's `write.csv` writes."""

import os
from typing import IO, Any

import numpy as np
import pandas as pd

from rstyle.base.frames import as_data_frame
from rstyle.datasets.files import codec_of
from rstyle.declarations import declare
from rstyle.formatting.digits import fill_template
from rstyle.formatting.numbers import number_text
from rstyle.runtime.arguments import one_flag
from rstyle.runtime.writing import write_text
from rstyle.values.arrays import Table
from rstyle.values.cells import Cells
from rstyle.values.columns import as_column
from rstyle.values.convert import names_of, row_names_of
from rstyle.values.labels import index_labels, index_of, labels_of


@declare("utils", visible=False)
def write_csv(
    x: object,
    file: str | os.PathLike[str] | IO[str] = "",
    *,
    quote: bool = True,
    eol: str = "\n",
    na: str = "NA",
    row_names: Any = True,
    fileEncoding: str = "",
) -> None:
    """Write a comma-separated file, with 15 significant digits for each number.

    Args:
        x: A DataFrame, a matrix, a table or a vector.
        file: A path, or a file open for text. By default the table is printed.
        quote: Whether to put all names, text and factors in quotes. Without it, only those that
            hold a comma, a quote or a line break are, so that the file can still be read.
        eol: What ends each line.
        na: What stands for a missing value.
        row_names: Whether to write the row names as a first column, or the names to write there.
        fileEncoding: The file's encoding, if not UTF-8.

    Examples:
        >>> write_csv(data_frame(pet=c("cat", "dog"), weight=c(1 / 3, NA)))
        "","pet","weight"
        "1","cat",0.333333333333333
        "2","dog",NA
    """
    frame, always = _as_frame(x), one_flag(quote, "quote")
    header = list(index_labels(frame.columns))
    columns = [as_column(values, f"column {name!r}") for name, values in frame.items()]
    if np.ndim(row_names) or one_flag(row_names, "row_names"):
        given = labels_of(row_names, len(frame), "row_names") if np.ndim(row_names) else None
        header.insert(0, "")
        columns.insert(0, Cells(np.array(given or row_names_of(frame), object), "character"))
    rows = zip(*(_fields(column, always, str(na)) for column in columns), strict=True)
    lines = [",".join(_quoted(str(name), always) for name in header), *map(",".join, rows), ""]
    _write(str(eol).join(lines), file, fileEncoding)


def _as_frame(x: Any) -> pd.DataFrame:
    if isinstance(x, Table) and x.ndim == 2:
        return x.to_pandas()
    if isinstance(x, Table | dict) or np.ndim(x) > 1:
        return as_data_frame(x)
    frame = as_data_frame({"x": x})
    return frame.set_axis(index_of(names_of(x), len(frame)))


def _fields(column: Cells, always: bool, na: str) -> list[str]:
    if column.kind == "double":
        return _numerals(column, na)
    if column.kind == "character":
        return [na if text is None else _quoted(text, always) for text in column.values.tolist()]
    factor = column.as_factor()
    labels = [_quoted(level, always and column.kind == "factor") for level in factor.levels]
    return list(np.array([*labels, na], dtype=object)[factor.values])


def _numerals(column: Cells, na: str) -> list[str]:
    numbers = column.values.tolist()
    texts = fill_template("%.15g", numbers)
    # Between these sizes R too prefers fixed notation.
    sizes = np.abs(column.values)
    unusual = np.flatnonzero(~((sizes >= 1e-3) & (sizes < 99_999)))
    codes, distinct = pd.factorize(column.values[unusual])
    spelled = [*map(number_text, distinct.tolist()), na]
    for row, code in zip(unusual.tolist(), codes.tolist(), strict=True):
        texts[row] = spelled[code]
    return texts


def _quoted(text: str, always: bool) -> str:
    if always or any(special in text for special in ',"\n\r'):
        return '"' + text.replace('"', '""') + '"'
    return text


def _write(text: str, file: Any, encoding: str) -> None:
    try:
        write_text(file, text, encoding=codec_of(encoding))
    except UnicodeEncodeError as error:
        character = error.object[error.start]
        raise ValueError(f"fileEncoding {encoding!r} has no {character!r}: use 'UTF-8'") from None
