"""`write_table` and its variants: a data frame in the very text that R writes."""

import functools
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rstyle.base.frames import as_data_frame
from rstyle.datasets.files import codec_of
from rstyle.declarations import declare
from rstyle.formatting.digits import fill_template
from rstyle.formatting.numbers import number_text
from rstyle.runtime.arguments import match_arg, one_flag, positional_names, refuse_argument
from rstyle.runtime.docstrings import shares_arguments
from rstyle.runtime.warnings import warn
from rstyle.runtime.writing import Destination, write_text
from rstyle.values.arrays import Table
from rstyle.values.cells import Cells, character_cells
from rstyle.values.columns import as_column
from rstyle.values.convert import is_data_frame, is_list, names_of, row_names_of
from rstyle.values.labels import Labels, index_labels, index_of, labels_of
from rstyle.values.scalars import NA


@declare("utils", visible=False)
def write_table(
    x: object,
    file: Destination = "",
    append: bool = False,
    quote: Any = True,
    sep: str = " ",
    eol: str = "\n",
    na: str = "NA",
    dec: str = ".",
    row_names: Any = True,
    col_names: Any = True,
    qmethod: str = "escape",
    fileEncoding: str = "",
) -> None:
    r"""Write a table as text, with 15 significant digits for each number.

    Args:
        x: A DataFrame, a matrix, a table or a vector.
        file: A path, or a file open for text. By default the table is printed.
        append: Whether to add to the file, rather than replace it.
        quote: Whether to put names, text and factors in quotes, or the numbers of the columns.
        sep: What goes between the fields.
        eol: What ends each line.
        na: What stands for a missing value.
        dec: The decimal mark.
        row_names: Whether to write the row names as a first column, or the names to write there.
        col_names: Whether to write a header, or the names to write there. With NA it has an empty
            name above the row names.
        qmethod: How to write a quote inside quotes: "escape" as ``\"``, or "double" as ``""``.
            With "double", a field that holds the separator, a quote or a line break is always
            quoted, so that the file can be read.
        fileEncoding: The file's encoding, if not UTF-8.

    Examples:
        >>> write_table(data_frame(pet=c("cat", "dog"), weight=c(1 / 3, NA)))
        "pet" "weight"
        "1" "cat" 0.333333333333333
        "2" "dog" NA
    """
    frame, choice = _as_frame(x), as_column(quote, "quote")
    is_flag = choice.kind == "logical"
    quotes_names = one_flag(quote, "quote") if is_flag else True
    inner = '""' if match_arg(qmethod, ["escape", "double"], "qmethod") == "double" else '\\"'
    style = _Style(str(sep), str(dec), str(na), inner)
    columns = [
        style.fields(_cells(values, name), quotes_names if is_flag else at in choice.values)
        for at, (name, values) in enumerate(frame.items(), 1)
    ]
    names_the_corner = np.ndim(col_names) == 0 and bool(pd.isna(col_names))
    header = _labels(names_the_corner or col_names, index_labels(frame.columns), "col_names")
    if (rows := _labels(row_names, row_names_of(frame), "row_names")) is not None:
        columns.insert(0, style.fields(character_cells(rows), quotes_names))
        header = ("", *(header or ())) if names_the_corner else header
    lines = list(map(style.sep.join, zip(*columns, strict=True)))
    if header is not None:
        lines.insert(0, style.sep.join(style.quoted(str(name), quotes_names) for name in header))
        if append:
            warn("the column names are appended too: pass col_names=False to leave them out")
    try:
        text, codec = str(eol).join([*lines, ""]), codec_of(fileEncoding)
        write_text(file, text, append=one_flag(append, "append"), encoding=codec)
    except UnicodeEncodeError as error:
        character = error.object[error.start]
        raise ValueError(
            f"fileEncoding {fileEncoding!r} has no {character!r}: use 'UTF-8'"
        ) from None


@declare("utils", visible=False)
def write_csv(
    x: object,
    file: Destination = "",
    *,
    quote: Any = True,
    eol: str = "\n",
    na: str = "NA",
    row_names: Any = True,
    fileEncoding: str = "",
    **ignored: Any,
) -> None:
    """Write a comma-separated file.

    Args:
        x: A DataFrame, a matrix, a table or a vector.
        file: A path, or a file open for text. By default the table is printed.
        quote: As in `write_table`.
        eol: What ends each line.
        na: What stands for a missing value.
        row_names: Whether to write the row names as a first column, or the names to write there.
        fileEncoding: The file's encoding, if not UTF-8.
        **ignored: The other arguments of `write_table`, which R too passes over with a warning.

    Examples:
        >>> write_csv(data_frame(pet=c("cat", "dog"), weight=c(1 / 3, NA)))
        "","pet","weight"
        "1","cat",0.333333333333333
        "2","dog",NA
    """
    _pass_over("write_csv", ignored)
    write_table(x, file, False, quote, ",", eol, na, ".", row_names, NA, "double", fileEncoding)


@declare("utils", visible=False)
@shares_arguments(write_csv)
def write_csv2(
    x: object,
    file: Destination = "",
    *,
    quote: Any = True,
    eol: str = "\n",
    na: str = "NA",
    row_names: Any = True,
    fileEncoding: str = "",
    **ignored: Any,
) -> None:
    """Write a file with semicolons and decimal commas. The arguments are those of `write_csv`.

    Examples:
        >>> write_csv2(data_frame(pet="cat", weight=4.5), row_names=False)
        "pet";"weight"
        "cat";4,5
    """
    _pass_over("write_csv2", ignored)
    write_table(x, file, False, quote, ";", eol, na, ",", row_names, NA, "double", fileEncoding)


def _pass_over(function: str, ignored: dict[str, Any]) -> None:
    known = positional_names(write_table)
    for name in ignored:
        if name not in known:
            refuse_argument(function, name, known)
        warn(f"{function}() ignores {name}=, as in R: write_table() takes it")


def _as_frame(x: Any) -> pd.DataFrame:
    if is_data_frame(x):
        return x
    if isinstance(x, Table) and x.ndim == 2:
        return x.to_pandas()
    if isinstance(x, Table) or is_list(x) or np.ndim(x) > 1:
        return as_data_frame(x)
    frame = as_data_frame({"x": x})
    return frame.set_axis(index_of(names_of(x), len(frame)))


def _labels(choice: Any, own: tuple[str, ...], name: str) -> Labels:
    """The labels that `row_names` or `col_names` asks for, if any."""
    if np.ndim(choice) or isinstance(choice, str):
        return labels_of(choice, len(own), name)
    return own if one_flag(choice, name) else None


def _cells(column: pd.Series, name: object) -> Cells:
    """Times are written as the clock in their own zone shows them."""
    is_zoned = isinstance(column.dtype, pd.DatetimeTZDtype)
    return as_column(column.dt.tz_localize(None) if is_zoned else column, f"column {name!r}")


class _Style(NamedTuple):
    """How fields are written. `inner_quote` stands for a quote inside quotes."""

    sep: str
    dec: str
    na: str
    inner_quote: str

    def fields(self, column: Cells, quote: bool) -> list[str]:
        if column.kind == "double":
            return self._numerals(column)
        if column.kind == "character":
            return [self.na if x is None else self.quoted(x, quote) for x in column.values.tolist()]
        factor = column.as_factor()
        labels = [self.quoted(level, quote and column.kind == "factor") for level in factor.levels]
        return list(np.array([*labels, self.na], dtype=object)[factor.values])

    def quoted(self, text: str, always: bool) -> str:
        is_csv = self.inner_quote == '""'
        if always or (is_csv and any(special in text for special in (self.sep, *'"\n\r'))):
            return '"' + text.replace('"', self.inner_quote) + '"'
        return text

    def _numerals(self, column: Cells) -> list[str]:
        texts = fill_template("%.15g", numbers := column.values.tolist())
        # Between these sizes R too prefers fixed notation.
        sizes = np.abs(column.values)
        unusual = np.flatnonzero(~((sizes >= 1e-3) & (sizes < 99_999)))
        spelled, missing = functools.cache(number_text), column.missing()
        for row in unusual[~missing[unusual]].tolist():
            texts[row] = spelled(numbers[row])
        if self.dec != ".":
            texts = [text.replace(".", self.dec) for text in texts]
        for row in np.flatnonzero(missing).tolist():
            texts[row] = self.na
        return texts
