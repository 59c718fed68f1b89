"""Searching and replacing in text. Patterns are regular expressions, which `re` runs."""

import re
from functools import partial
from typing import Any

import numpy as np

from rstyle.base.text import changed_texts
from rstyle.declarations import declare
from rstyle.values.arrays import Vector
from rstyle.values.cells import Array, Cells, character_cells
from rstyle.values.convert import text_cells
from rstyle.values.results import like, like_without_names

# The POSIX classes that R knows inside brackets, and `re` does not.
_CLASSES = {
    "[:alnum:]": "a-zA-Z0-9",
    "[:alpha:]": "a-zA-Z",
    "[:blank:]": r" \t",
    "[:digit:]": "0-9",
    "[:lower:]": "a-z",
    "[:punct:]": r"!-/:-@\[-`{-~",
    "[:space:]": r"\s",
    "[:upper:]": "A-Z",
}
_ESCAPE = re.compile(r"\\(.?)")


@declare("base")
def grepl(pattern: str, x: object, ignore_case: bool = False, fixed: bool = False) -> Any:
    """Whether each text contains the pattern; with `fixed`, the very text `pattern`.

    Examples:
        >>> grepl("^Petal", c("Sepal.Width", "Petal.Width"))
        [1] FALSE  TRUE
    """
    found = _found(_compiled(pattern, ignore_case, fixed), text_cells(x).values)
    return like_without_names(x, Cells(found, "logical"))


@declare("base")
def grep(
    pattern: str,
    x: object,
    ignore_case: bool = False,
    value: bool = False,
    fixed: bool = False,
    invert: bool = False,
) -> Vector:
    """The positions, or with `value` the texts, that contain the pattern, or with `invert` not.

    Examples:
        >>> grep("Width", c("Sepal.Width", "Species", "Petal.Width"))
        [1] 1 3
    """
    texts = text_cells(x).values
    positions = np.flatnonzero(_found(_compiled(pattern, ignore_case, fixed), texts) != invert)
    return Vector.of(
        Cells(texts[positions], "character") if value else Cells(positions + 1, "integer")
    )


@declare("base")
def sub(
    pattern: str, replacement: str, x: object, ignore_case: bool = False, fixed: bool = False
) -> Any:
    r"""Replace the first match in each text. In `replacement`, `\1` is the first group.

    Examples:
        >>> sub("a", "o", "banana")
        'bonana'
    """
    return _replaced(_compiled(pattern, ignore_case, fixed), replacement, x, fixed, count=1)


@declare("base")
def gsub(
    pattern: str, replacement: str, x: object, ignore_case: bool = False, fixed: bool = False
) -> Any:
    """Replace every match in each text; see `sub`.

    Examples:
        >>> gsub(".", "_", c("Sepal.Length", "a.b.c"), fixed=True)
        [1] "Sepal_Length" "a_b_c"
    """
    return _replaced(_compiled(pattern, ignore_case, fixed), replacement, x, fixed, count=0)


@declare("base")
def strsplit(x: object, split: str, fixed: bool = False) -> list[Vector]:
    """Split each text at the matches of `split`, or into characters if that is "".

    Examples:
        >>> strsplit("free prize now", " ")[0]
        [1] "free"  "prize" "now"
    """
    separator = _compiled(split, ignore_case=False, fixed=fixed)

    def pieces(text: str | None) -> list[Any]:
        if text is None or not split:
            return [None] if text is None else list(text)
        parts = separator.split(text)[:: separator.groups + 1]
        return parts if parts[-1] else parts[:-1]

    texts = text_cells(x).values.tolist()
    return [Vector.of(character_cells(pieces(text))) for text in texts]


def _compiled(pattern: str, ignore_case: bool, fixed: bool) -> re.Pattern[str]:
    expression = re.escape(pattern) if fixed else pattern
    for name, members in _CLASSES.items():
        expression = expression.replace(name, members)
    try:
        return re.compile(expression, re.IGNORECASE if ignore_case else 0)
    except re.error as error:
        raise ValueError(f"pattern {pattern!r} is no regular expression: {error}") from None


def _found(pattern: re.Pattern[str], texts: Array) -> Array:
    return np.array([text is not None and bool(pattern.search(text)) for text in texts], dtype=bool)


def _replaced(
    pattern: re.Pattern[str], replacement: str, x: object, fixed: bool, count: int
) -> Any:
    def in_python(escape: re.Match[str]) -> str:
        if not "1" <= escape[1] <= "9":
            return escape[1].replace("\\", "\\\\")
        return rf"\g<{escape[1]}>" if int(escape[1]) <= pattern.groups else ""

    template = replacement.replace("\\", "\\\\") if fixed else _ESCAPE.sub(in_python, replacement)
    return like(x, changed_texts(x, partial(pattern.sub, template, count=count)))
