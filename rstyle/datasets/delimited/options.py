"""The readers' arguments, checked."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from types import EllipsisType
from typing import Any, TypeAlias, TypedDict

from rstyle.datasets.delimited.dialect import Dialect
from rstyle.runtime.arguments import shown
from rstyle.values.columns import as_column

Texts: TypeAlias = str | Iterable[str]
RowNames: TypeAlias = int | str | Iterable[Any] | EllipsisType | None
ColumnClasses: TypeAlias = str | Iterable[str | None] | Mapping[str, str] | None
ColumnChoice: TypeAlias = bool | int | str | Iterable[Any] | None


class MoreArguments(TypedDict, total=False):
    """The arguments of `read_table` that `read_csv` and its like pass on."""

    row_names: RowNames
    col_names: Texts | None
    as_is: ColumnChoice
    tryLogical: bool
    na_strings: Texts
    colClasses: ColumnClasses
    nrows: int
    skip: int
    check_names: bool
    strip_white: bool | None
    blank_lines_skip: bool
    stringsAsFactors: bool
    fileEncoding: str
    encoding: str
    text: Texts | None
    skipNul: bool


@dataclass(frozen=True)
class Options:
    """What the user asked for. `header` is None where the file is to decide.

    `strips_padding` is whether to read the file again with `strip_white` if its text is padded.
    """

    dialect: Dialect
    header: bool | None
    dec: str
    row_names: RowNames
    col_names: list[str] | None
    as_is: ColumnChoice
    try_logical: bool
    na_strings: list[str]
    classes: ColumnClasses
    nrows: int | None
    skip: int
    check_names: bool
    fill: bool
    blank_lines_skip: bool
    strips_padding: bool


def characters(value: object, name: str, fewest: int, most: int) -> str:
    """An argument that is a separator, a mark or a set of quotes."""
    allowed = "[\x01-\x0c\x0e-\x7f]" if name == "sep" else "[\t -~]"
    if isinstance(value, str) and re.fullmatch(f"{allowed}{{{fewest},{most}}}", value):
        return value
    wanted = "one ASCII character" if most == 1 else "a few ASCII characters"
    raise ValueError(f"{name} must be {wanted}{'' if fewest else ' or empty'}, not {shown(value)}")


def texts(value: object, name: str) -> list[str]:
    """An argument that is a vector of text, without its missing values."""
    if isinstance(value, str):
        return [value]
    return [label for label in as_column(value, name).texts() if label is not None]
