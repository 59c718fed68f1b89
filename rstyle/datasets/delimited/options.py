"""The readers' arguments, once they are checked."""

from typing import Any, NamedTuple

from rstyle.datasets.delimited.dialect import Dialect


class Options(NamedTuple):
    """`read_table`'s arguments. `header` is None where the file is to decide.

    `strips_padding` is whether to read the file again with `strip_white` if its text is padded.
    """

    dialect: Dialect
    header: bool | None
    dec: str
    row_names: Any
    col_names: list[str] | None
    as_is: Any
    try_logical: bool
    na_strings: list[str]
    classes: Any
    nrows: int | None
    skip: int
    check_names: bool
    fill: bool
    blank_lines_skip: bool
    strips_padding: bool

    def is_missing(self, word: str) -> bool:
        """Whether a cell is NA in a column that is not text."""
        return word in self.na_strings or not word.strip(" \t")
