"""readr's and readxl's readers, which give tibbles and have their own rules for types."""

import io
from typing import Any

import numpy as np
import pandas as pd

from rstyle.datasets.files import File, content_of, name_of
from rstyle.datasets.readers import read_table
from rstyle.declarations import declare
from rstyle.formatting.numerals import read_numbers
from rstyle.runtime.arguments import one_flag, one_integer, one_number
from rstyle.runtime.warnings import warn
from rstyle.values.cells import Cells, character_cells, label_of
from rstyle.values.columns import as_column
from rstyle.values.convert import members_of, text_cells
from rstyle.values.labels import distinct_names, numbered_index
from rstyle.values.lists import List
from rstyle.values.marks import mark_tibble

_NUMBER = r"[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|Inf)"
# A column has the first type that fits all its cells. Leading zeros make a code, not a number.
_GUESSES = {
    "l": "T|F|TRUE|FALSE|True|False|true|false",
    "d": rf"(?!0\d){_NUMBER}",
    "n": r"(?!0\d)-?\d{1,3}(?:,\d{3})*(?:\.\d+)?",
    "D": r"\d{4}[-/]\d\d[-/]\d\d",
    "T": r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?Z?",
}
_LETTERS = {"character": "c", "double": "d", "integer": "i", "number": "n", "logical": "l"}
_LETTERS |= {"factor": "f", "date": "D", "datetime": "T", "guess": "?", "skip": "_"}
_TYPES = "".join(_LETTERS.values()) + "-"


@declare("readr")
def read_delim(
    file: File,
    delim: str = ",",
    *,
    col_names: object = True,
    col_types: object = None,
    na: object = ("", "NA"),
    skip: int = 0,
    n_max: float = np.inf,
    comment: str = "",
    show_col_types: bool = True,
) -> pd.DataFrame:
    """Read a text file as readr does. Names stay as they are, and whole numbers are doubles.

    Args:
        file: A path, a URL, or an open file.
        delim: The character between fields.
        col_names: Whether the first line holds the names, or else the names.
        col_types: A letter for each column, or a list of letters by name: c for text, d for a
            double, i for an integer, n for a number with commas, l for a logical, f for a factor,
            D for a date, T for a time, ? for a guess, and _ to leave the column out.
        na: The cells that are missing.
        skip: How many lines to pass over first.
        n_max: The most rows to read.
        comment: The character that starts a comment.
        show_col_types: Accepted as in R. The types are never reported.
    """
    given = as_column(col_names, "col_names")
    has_header = given.kind == "logical" and one_flag(col_names, "col_names")
    texts = read_table(
        file,
        has_header,
        delim,
        '"',
        row_names=None,
        na_strings=text_cells(na, "na").values.tolist(),
        colClasses="character",
        nrows=-1 if n_max == np.inf else one_integer(n_max, "n_max", at_least=1),
        skip=skip,
        check_names=False,
        fill=True,
        strip_white=True,
        comment_char=comment,
    )
    own = [] if given.kind == "logical" else given.values.tolist()
    numbered = [*own, *(f"X{at + 1}" for at in range(len(own), texts.shape[1]))]
    names = distinct_names(list(texts.columns) if has_header else numbered[: texts.shape[1]])
    columns = {
        name: _converted(column.astype("string"), letter, name)
        for name, letter, (_, column) in zip(
            names, _letters(col_types, names), texts.items(), strict=True
        )
        if letter not in "_-"
    }
    return mark_tibble(pd.DataFrame(columns, numbered_index(len(texts))))


@declare("readr", forwards=lambda: [read_delim])
def read_csv(file: File, col_names: object = True, **options: Any) -> pd.DataFrame:
    """`read_delim` of a `file` with commas. `col_names` and the `options` are as there."""
    return read_delim(file, ",", col_names=col_names, **options)


@declare("readr", forwards=lambda: [read_delim])
def read_tsv(file: File, col_names: object = True, **options: Any) -> pd.DataFrame:
    """`read_delim` of a `file` with tabs. `col_names` and the `options` are as there."""
    return read_delim(file, "\t", col_names=col_names, **options)


@declare("readr")
def cols(**named: str) -> List:
    """For `col_types`, the letters in `named` by column. ``_default`` is for all the others."""
    return List(named.values(), tuple(named))


def _column_type(name: str, letter: str) -> None:
    def column_type() -> str:
        return letter

    column_type.__name__, column_type.__doc__ = name, f'For `cols`, the letter "{letter}".'
    globals()[name] = declare("readr", name)(column_type)


for _word, _letter in _LETTERS.items():
    _column_type(f"col_{_word}", _letter)


def _letters(col_types: object, names: list[str]) -> list[str]:
    if isinstance(col_types, str):
        letters = list(col_types)
    else:
        by_name = dict(members_of(col_types or {}).items())
        default = by_name.get(".default", by_name.get("_default", "?"))
        letters = [by_name.get(name, default) for name in names]
    if len(letters) != len(names) or not set(letters) <= set(_TYPES):
        raise ValueError(f"col_types needs one of the letters {_TYPES} for each of {names}")
    return letters


def _converted(column: pd.Series, letter: str, name: str) -> Any:
    """A column of text as its type. Each distinct cell is read once."""
    codes, cells = pd.factorize(column)
    if letter == "?":
        fitting = (key for key, form in _GUESSES.items() if cells.str.fullmatch(form).all())
        letter = next(fitting, "c")
    if letter == "c":
        return character_cells(cells.tolist()).take_or_na(codes).for_pandas()
    if letter == "f":
        return pd.Categorical.from_codes(codes, cells.tolist())
    cells = cells.str.replace(r"[^-\d.]", "", regex=True) if letter == "n" else cells
    form = {"d": _NUMBER, "n": _NUMBER, "i": r"[-+]?\d{1,9}", "l": f"{_GUESSES['l']}|0|1"}
    fits = np.asarray(cells.str.fullmatch(form.get(letter) or _GUESSES[letter]), dtype=np.bool_)
    if not fits.all():
        warn(f"in column {name!r}, {cells[~fits][0]!r} is not of the column's type, and becomes NA")
    if letter in "DT":
        times = pd.to_datetime(cells.where(fits).str.rstrip("Z"), format="ISO8601", errors="coerce")
        return times.array.take(codes, allow_fill=True)
    numbers = np.full(len(cells), np.nan)
    known = cells[fits].tolist()
    numbers[fits] = [cell[0] in "Tt1" for cell in known] if letter == "l" else read_numbers(known)
    kind: Any = {"l": "logical", "i": "integer"}.get(letter, "double")
    return Cells(numbers, kind).take_or_na(codes).compact().for_pandas()


@declare("readxl", "read_excel", "read_xlsx")
def read_excel(
    path: File,
    sheet: int | str = 1,
    *,
    col_names: bool = True,
    na: object = "",
    skip: int = 0,
    n_max: float = np.inf,
) -> pd.DataFrame:
    """Read a sheet of an Excel workbook as a tibble. This needs the package openpyxl.

    Args:
        path: The workbook's path or URL.
        sheet: The sheet's name, or its number from 1.
        col_names: Whether the first row that is not empty holds the names.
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
    if isinstance(content := content_of(path), str):
        raise TypeError(f"{name_of(path)} is open as text: pass its path")
    chosen = sheet if isinstance(sheet, str) else one_integer(sheet, "sheet", at_least=1) - 1
    cells = pd.read_excel(io.BytesIO(content), chosen, header=None, dtype=object, na_filter=False)
    cells = cells[one_integer(skip, "skip", at_least=0) :].map(_stripped)
    rows, columns = ((cells != "").any(axis=axis).to_numpy().nonzero()[0] for axis in (1, 0))
    if not len(rows):
        return mark_tibble(pd.DataFrame())
    cells = cells.iloc[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    has_header = one_flag(col_names, "col_names")
    names = list(map(str, cells.iloc[0])) if has_header else [""] * cells.shape[1]
    body = cells[int(has_header) :]
    body = body if n_max == np.inf else body[: int(one_number(n_max, "n_max", at_least=0))]
    body = body.mask(body.isin(["", *text_cells(na, "na").values]), None)
    arrays = map(_excel_column, (column for _, column in body.items()))
    columns_by_name = dict(zip(distinct_names(names), arrays, strict=True))
    return mark_tibble(pd.DataFrame(columns_by_name, numbered_index(len(body))))


def _stripped(cell: object) -> object:
    return cell.strip() if isinstance(cell, str) else cell


def _excel_column(cells: pd.Series) -> Any:
    """One text makes the column text. Numbers are doubles."""
    kind = pd.api.types.infer_dtype(cells, skipna=True)
    if kind in ("integer", "floating", "mixed-integer-float"):
        return cells.to_numpy(np.float64, na_value=np.nan)
    if kind in ("datetime", "date"):
        return pd.to_datetime(cells).array
    if kind in ("boolean", "empty"):
        return Cells(cells.to_numpy(np.float64, na_value=np.nan), "logical").compact().for_pandas()
    return character_cells([None if pd.isna(x) else label_of(x) for x in cells]).for_pandas()
