"""Writing values as they are, with no `[1]` or quotes: cat, writeLines and message."""

import os
import sys
from collections.abc import Iterator, Sequence
from itertools import cycle
from pathlib import Path

import pandas as pd

from rstyle.base.conditions import condition_of
from rstyle.base.kinds import is_character
from rstyle.declarations import declare
from rstyle.display.values import is_collection, printable_values
from rstyle.formatting.cells import cell_texts
from rstyle.formatting.settings import settings
from rstyle.formatting.text import display_width
from rstyle.runtime.arguments import one_flag, one_integer, shown
from rstyle.runtime.warnings import differs_from_r, is_silenced
from rstyle.runtime.writing import DIVERSIONS, Destination, write_text
from rstyle.values.arrays import Vector
from rstyle.values.convert import flat_cells, is_categorical, is_data_frame
from rstyle.values.lists import List, list_of
from rstyle.values.scalars import Text
from rstyle.values.times import is_time, time_numbers

_NOTHING: str = Text("")  # For an empty argument, whose separator `fill` does not count.


@declare("base", visible=False)
def cat(
    *values: object,
    file: Destination = "",
    sep: str | Sequence[str] = " ",
    fill: bool | int = False,
    append: bool = False,
) -> None:
    r"""Write values one after another, each number to 7 significant digits of its own.

    As in R, a factor gives its codes, and no newline is added unless `sep` has one or `fill` is on.

    Args:
        *values: Scalars, vectors, matrices, and lists of these.
        file: A path or an open file; by default, the screen.
        sep: What goes between the values. Several separators take turns.
        fill: Break lines at this width; True is the `width` option.
        append: Whether to add to the file at the path, rather than replace it.

    Examples:
        >>> cat("accuracy:", 29 / 30, "\n")
        accuracy: 0.9666667
    """
    # R puts a separator before each argument but the first and NULL, so even after a first NULL.
    items = [_NOTHING] if values and values[0] is None else []
    items += [text for value in values for text in _items(value)]
    separators = cell_texts(printable_values(sep, "sep")) or [""]
    if fill or len(separators) > 1:
        pieces = [item + after for item, after in zip(items[:-1], cycle(separators))] + items[-1:]
    else:
        pieces = [separators[0].join(items)]
    if fill:
        width = settings.width if fill is True else one_integer(fill, "fill", at_least=1)
        pieces = list(_filled(pieces, items, width, last_gap=len(separators[0])))
    ends_line = fill or any("\n" in separator for separator in separators)
    text = "".join(pieces) + ("\n" if ends_line else "")
    write_text(file, text, append=one_flag(append, "append"))


@declare("base", visible=False)
def writeLines(text: object, con: Destination = "", sep: str = "\n") -> None:
    """Write each string of `text`, and `sep` after it.

    Args:
        text: A string or a vector of them.
        con: A path or an open file; by default, the screen.
        sep: What ends a line.

    Examples:
        >>> writeLines(c("first", "second"))
        first
        second
    """
    if not is_character(text):
        raise TypeError(f"text must be text, not {shown(text)}; see as_character() and cat()")
    write_text(con, "".join(line + sep for line in cell_texts(printable_values(text, "text"))))


@declare("base", visible=False)
def message(*values: object, appendLF: bool = True) -> None:
    """Write values to the standard error stream, with nothing between them.

    Args:
        *values: Scalars and vectors. Numbers get 15 significant digits, as in `paste`.
        appendLF: Whether to end the line.

    Examples:
        >>> message("fold ", 3, " of ", 10)
    """
    condition = condition_of("message", values, "\n" if appendLF else "")
    if not is_silenced(condition):
        sys.stderr.write(condition.text)


@declare("base", visible=False)
def write(
    x: object,
    file: Destination = "data",
    ncolumns: int | None = None,
    append: bool = False,
    sep: str = " ",
) -> None:
    """Write values as `cat` does, so many to a line.

    Args:
        x: The values.
        file: A path, an open file, or "" for the screen.
        ncolumns: The values on a line; by default, one text or five numbers.
        append: Add to the file.
        sep: What goes between the values on a line.

    Examples:
        >>> write(seq(1, 4), "", 2)
        1 2
        3 4
    """
    default = 1 if is_character(x) else 5
    count = default if ncolumns is None else one_integer(ncolumns, "ncolumns", at_least=1)
    cat(x, file=file, sep=[*[sep] * (count - 1), "\n"], append=append)


@declare("base", visible=False, lacks=("type",))
def sink(file: Destination | None = None, append: bool = False, *, split: bool = False) -> None:
    """Send what rstyle prints to a file from now on, or without a file end the latest such call.

    Args:
        file: A path or an open file.
        append: Whether to add to the file, rather than replace it.
        split: Whether to print on the screen too.

    Examples:
        >>> sink(getfixture("tmp_path") / "log.txt"); rprint(1); sink(); rprint(2)
        [1] 2
    """
    if file is None:
        del DIVERSIONS[-1:]
        return
    write_text(file, "", append=one_flag(append, "append"))
    if isinstance(file, str | os.PathLike):
        file = Path(file).expanduser().absolute()  # It must outlast a change of folder.
    so_far = DIVERSIONS[-1] if DIVERSIONS else ("",)
    DIVERSIONS.append((file, *so_far) if one_flag(split, "split") else (file,))


def _items(value: object) -> list[str]:
    if value is None:
        return []
    if type(value) in (str, Text):
        return [str(value)]
    if isinstance(value, List) and len(value):
        differs_from_r("R's cat() refuses a list; see unlist()")
    if is_collection(value):
        return [text for member in list_of(value) for text in _items(member)] or [""]
    if is_time(value):
        value = time_numbers(value)
    if is_data_frame(value):
        raise TypeError("cat() cannot write a DataFrame; use rprint(), or pass its columns")
    if isinstance(value, pd.DataFrame) or is_categorical(value):
        value = Vector.of(flat_cells(value, factor_codes=True))
    # R puts a separator after an empty vector too.
    return cell_texts(printable_values(value)) or [_NOTHING]


def _filled(pieces: list[str], items: list[str], width: int, last_gap: int) -> Iterator[str]:
    """Put a newline before each piece that would not fit on the line, with its separator."""
    used = 0
    for position, (piece, item) in enumerate(zip(pieces, items, strict=True), start=1):
        gap = last_gap if position == len(pieces) else 0
        needed = 0 if item is _NOTHING else display_width(piece) + gap
        if used and used + needed > width:
            yield "\n"
            used = 0
        yield piece
        used += needed
