"""Searching and replacing in text, by regular expressions: POSIX's, or with `perl` Perl's."""

import re
from collections.abc import Callable
from functools import partial
from itertools import cycle, islice, pairwise
from typing import Any

import numpy as np

from rstyle.base.dialects import compiled
from rstyle.base.kinds import is_character
from rstyle.base.text import changed_texts
from rstyle.declarations import Atomic, declare
from rstyle.runtime.arguments import shown
from rstyle.runtime.docstrings import shares_arguments
from rstyle.runtime.warnings import RWarning, differs_from_r, warn
from rstyle.values.arrays import Vector
from rstyle.values.cells import Array, Cells, character_cells
from rstyle.values.convert import has_members, names_of, size_of, text_cells
from rstyle.values.labels import taken_labels
from rstyle.values.lists import List, list_of
from rstyle.values.results import like_without_names

_ESCAPE = re.compile(r"\\(.?)")
_LOOKS_BACK = re.compile(r"(?<!\[)\^|\\[bBAmM]|\(\?<")
# Without these, every match of a pattern has characters, and depends on nothing around them.
_NOT_ONLY_CHARACTERS = re.compile(r"[*?{$]|(?<!\[)\^|\\[bBAZzmMKG]|(?:^|[(|])[|)]|\|$|^$")
_LITERAL = re.compile(r"(?:[^][\\.^$*+?{}()|]|\\[^\w\n])+")
_CASES: dict[str, Callable[[str], str]] = {"U": str.upper, "L": str.lower, "E": str}


@declare("base")
def grepl(
    pattern: str,
    x: object,
    ignore_case: bool = False,
    perl: bool = False,
    fixed: bool = False,
) -> Atomic:
    """Whether each text contains the pattern.

    Args:
        pattern: A regular expression, in POSIX's syntax unless `perl` or `fixed` is set.
        x: The texts.
        ignore_case: Whether small letters and capitals match each other.
        perl: Read the pattern in Perl's syntax, which can look ahead and behind.
        fixed: Look for the very text of the pattern, in which no character is special.

    Examples:
        >>> grepl("^Petal", c("Sepal.Width", "Petal.Width"))
        [1] FALSE  TRUE
    """
    found = _found(pattern_of(pattern, ignore_case, perl, fixed), text_cells(x).values)
    return like_without_names(x, Cells(found, "logical"))


@declare("base")
@shares_arguments(grepl)
def grep(
    pattern: str,
    x: object,
    ignore_case: bool = False,
    perl: bool = False,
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
    positions = np.flatnonzero(
        _found(pattern_of(pattern, ignore_case, perl, fixed), texts) != invert
    )
    if not value:
        return Vector.of(Cells(positions + 1, "integer"))
    names = list_of(x).names if has_members(x) else names_of(x)
    return Vector.of(Cells(texts[positions], "character"), (taken_labels(names, positions),))


@declare("base")
@shares_arguments(grepl)
def sub(
    pattern: str,
    replacement: str,
    x: object,
    ignore_case: bool = False,
    perl: bool = False,
    fixed: bool = False,
) -> Atomic:
    r"""Replace the first match in each text.

    Args:
        replacement: What takes a match's place. In it, `\1` is the first group.

    Examples:
        >>> sub("a", "o", "banana")
        'bonana'
    """
    return _replaced(
        pattern_of(pattern, ignore_case, perl, fixed), replacement, x, perl, fixed, count=1
    )


@declare("base")
@shares_arguments(sub)
def gsub(
    pattern: str,
    replacement: str,
    x: object,
    ignore_case: bool = False,
    perl: bool = False,
    fixed: bool = False,
) -> Atomic:
    """Replace every match in each text; see `sub`.

    Examples:
        >>> gsub(".", "_", c("Sepal.Length", "a.b.c"), fixed=True)
        [1] "Sepal_Length" "a_b_c"
    """
    return _replaced(
        pattern_of(pattern, ignore_case, perl, fixed), replacement, x, perl, fixed, count=0
    )


@declare("base")
def strsplit(x: object, split: object, fixed: bool = False, perl: bool = False) -> List:
    """Split each text in `x` at the matches of `split`, or into characters if that is "".

    `split` is a regular expression: POSIX's, or with `perl` Perl's. With `fixed` it is plain text.

    Examples:
        >>> strsplit("free prize now", " ")[0]
        [1] "free"  "prize" "now"
    """
    if not is_character(x):
        raise TypeError(f"x must be text, not {shown(x)}; see as_character()")
    splits = text_cells(split).values.tolist() or [""]
    separators = [each and pattern_of(each, False, perl, fixed) for each in splits]
    texts = text_cells(x).values.tolist()
    matches_nothing = not perl and any(each and each.match("") for each in separators)
    if matches_nothing and len({text.isascii() for text in texts if text}) > 1:
        differs_from_r("beside accented text, R loses the letters of plain text with this pattern")
    pieces: list[str | None] = []
    bounds = [0]
    for text, splitter in zip(texts, cycle(map(_splitter, separators))):
        pieces += splitter(text)
        bounds.append(len(pieces))
    # One array, of which each vector is a part, is made far sooner than one for each.
    words = character_cells(pieces).values
    vectors = (Vector.of(Cells(words[start:stop], "character")) for start, stop in pairwise(bounds))
    return List.of(vectors, names_of(x))


def _splitter(separator: Any) -> Callable[[str | None], list[Any]]:
    """The library's own splitting wherever that is R's, and otherwise `_pieces`."""
    if not separator or separator.groups or _NOT_ONLY_CHARACTERS.search(separator.pattern):
        return partial(_pieces, separator=separator)
    literal = _literal(separator)

    def split(text: str | None) -> list[Any]:
        if text is None:
            return [None]
        pieces = text.split(literal) if literal else separator.split(text)
        return pieces if pieces[-1] else pieces[:-1]

    return split


def _literal(pattern: Any) -> str | None:
    """The only text that a pattern matches, if there is one. Python's strings find it sooner."""
    is_literal = _LITERAL.fullmatch(pattern.pattern) and not pattern.flags & re.IGNORECASE
    return _ESCAPE.sub(r"\1", pattern.pattern) if is_literal else None


def _pieces(text: str | None, separator: Any) -> list[str | None]:
    """R cuts off one piece after another, and searches what is left as if it were a new text."""
    if text is None or not separator:
        return [text] if text is None or separator is None else list(text)
    looks_back = _LOOKS_BACK.search(separator.pattern)
    pieces: list[str | None] = []
    at = 0
    while at < len(text) and (found := separator.search(text, at)):
        start, end = found.span() if found.end() > at else (at + 1, at + 1)
        pieces.append(text[at:start])
        text, at = (text[end:], 0) if looks_back else (text, end)
    return [*pieces, text[at:]] if at < len(text) else pieces


def pattern_of(pattern: object, ignore_case: bool, perl: bool, fixed: bool) -> Any:
    """The compiled form of a function's argument `pattern`."""
    if size_of(pattern) > 1:
        warn("only the first of the patterns is used", RWarning)
    if (text := _first_text(pattern, "pattern")) is None:
        raise NotImplementedError("pattern cannot be NA")
    return compiled(text, ignore_case=bool(ignore_case), perl=bool(perl), fixed=bool(fixed))


def _first_text(value: object, name: str) -> str | None:
    if not len(texts := text_cells(value, name).values):
        raise ValueError(f"{name} must be text, not {shown(value)}")
    return texts[0]  # type: ignore[no-any-return]


def _found(pattern: Any, texts: Array) -> Array:
    if literal := _literal(pattern):
        return np.array([literal in (text or "") for text in texts.tolist()], dtype=bool)
    search = pattern.search
    return np.array([text is not None and bool(search(text)) for text in texts], dtype=bool)


def _replaced(
    pattern: Any, replacement: object, x: object, perl: bool, fixed: bool, count: int
) -> Any:
    if (template := _first_text(replacement, "replacement")) is None:
        return changed_texts(x, lambda text: None if pattern.search(text) else text)
    parts = [template] if fixed else _ESCAPE.split(template)
    if len(parts) == 1 and (literal := _literal(pattern)):
        return changed_texts(x, lambda text: text.replace(literal, template, count or -1))
    if count or not _NOT_ONLY_CHARACTERS.search(pattern.pattern):
        is_plain = len(parts) == 1 and "\\" not in template
        filler = template if is_plain else partial(_filled, parts, perl=perl)
        return changed_texts(x, partial(pattern.sub, filler, count=count))

    def change(text: str) -> str:
        pieces: list[str] = []
        at = 0
        for found in islice(pattern.finditer(text), count or None):
            if found.end() > at or not pieces:  # R passes over an empty match right after another.
                pieces += text[at : found.start()], _filled(parts, found, perl)
                at = found.end()
        return "".join(pieces) + text[at:]

    return changed_texts(x, change)


def _filled(parts: list[str], found: Any, perl: bool) -> str:
    """A replacement, whose `parts` are plain text and escaped characters by turns."""
    text, recase = parts[0], _CASES["E"]
    for escaped, plain in zip(parts[1::2], parts[2::2], strict=True):
        if "1" <= escaped <= "9":
            text += recase((int(escaped) <= len(found.groups()) and found[int(escaped)]) or "")
        elif perl and escaped in _CASES:
            recase = _CASES[escaped]
        else:
            text += escaped
        text += plain
    return text
