"""stringr's common functions. A pattern is one regular expression, in ICU's dialect."""

import functools
import math
import re
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.base.combine import c
from rstyle.base.selection import which
from rstyle.base.text import paste
from rstyle.declarations import Atomic, declare
from rstyle.runtime.arguments import lone_item, match_arg, one_flag, one_integer, shown
from rstyle.values.arrays import Matrix, Vector
from rstyle.values.cells import Cells, character_cells
from rstyle.values.convert import names_of, text_cells
from rstyle.values.lists import List
from rstyle.values.recycling import recycled
from rstyle.values.results import like_without_names

# ICU reads [:alpha:] as a property of Unicode's, inside other brackets or alone.
_CLASS = re.compile(r"\[:(\w+):\]")
_WORD = re.compile(r"\w+(?:['.]\w+)*")
_ESCAPE = re.compile(r"\\(.)")


@functools.lru_cache(maxsize=256)
def _compiled(pattern: str) -> Any:
    import regex as library

    expression = _CLASS.sub(r"\\p{\1}", pattern.replace("[:punct:]", "[:P:]"))
    try:
        return library.compile(expression, library.V1)  # V1 has ICU's sets within sets.
    except library.error as error:
        raise ValueError(f"pattern {pattern!r} is no regular expression: {error}") from None


def _one_text(value: object, name: str) -> str:
    if not isinstance(text := lone_item(value), str):
        raise TypeError(f"{name} must be one string, not {shown(value)}")
    return str(text)


def _pattern(pattern: object) -> Any:
    # An empty pattern stands for each character.
    return _compiled(_one_text(pattern, "pattern") or r"\X")


def _each(string: object, function: Callable[[str], Any], kind: Any = "character") -> Any:
    """`function` of each text, with its name. NA stays NA."""
    texts = text_cells(string, "string").values.tolist()
    results = [None if text is None else function(text) for text in texts]
    if kind == "character":
        cells = character_cells(results)
    else:
        whole = bool if kind == "logical" else np.int64
        cells = Cells(np.array(results, np.float64 if None in results else whole), kind)
    names = names_of(string)
    return Vector.of(cells, (names,)) if names else like_without_names(string, cells)


def _replaced(string: object, pattern: object, replacement: object, count: int) -> Any:
    def filled(found: Any) -> str:
        return _ESCAPE.sub(lambda m: (found[int(m[1])] or "") if m[1].isdigit() else m[1], template)

    if lone_item(pattern) == "":
        raise ValueError("pattern cannot be empty")
    template = _one_text(replacement, "replacement")
    return _each(string, functools.partial(_pattern(pattern).sub, filled, count=count))


@declare("stringr", pure=True)
def regex(pattern: object, ignore_case: bool = False) -> str:
    """The regular expression `pattern`, which with `ignore_case` matches letters of any case."""
    return "(?i)" * one_flag(ignore_case, "ignore_case") + _one_text(pattern, "pattern")


@declare("stringr", pure=True)
def fixed(pattern: object, ignore_case: bool = False) -> str:
    """A pattern that matches the text `pattern` as it is, in any case if `ignore_case`."""
    return regex(re.escape(_one_text(pattern, "pattern")), ignore_case)


@declare("stringr", pure=True)
def str_starts(string: object, pattern: object, negate: bool = False) -> Atomic:
    """Whether each `string` starts with the `pattern`, or with `negate` does not."""
    return str_detect(string, f"^(?:{_one_text(pattern, 'pattern')})", negate)


@declare("stringr", pure=True)
def str_ends(string: object, pattern: object, negate: bool = False) -> Atomic:
    """Whether each `string` ends with the `pattern`, or with `negate` does not."""
    return str_detect(string, f"(?:{_one_text(pattern, 'pattern')})$", negate)


@declare("stringr", pure=True)
def str_detect(string: object, pattern: object, negate: bool = False) -> Atomic:
    """Whether each `string` contains the `pattern`, or with `negate` does not."""
    search = _pattern(pattern).search
    return _each(string, lambda text: bool(search(text)) != negate, "logical")


@declare("stringr", pure=True)
def str_count(string: object, pattern: object = "") -> Atomic:
    """How often the `pattern` occurs in each `string`."""
    find = _pattern(pattern).findall
    return _each(string, lambda text: len(find(text)), "integer")


@declare("stringr", pure=True)
def str_length(string: object) -> Atomic:
    """The number of characters in each `string`."""
    return _each(string, len, "integer")


@declare("stringr")
def str_extract(string: object, pattern: object) -> Atomic:
    """The first match of the `pattern` in each `string`, or NA."""
    search = _pattern(pattern).search
    return _each(string, lambda text: found[0] if (found := search(text)) else None)


@declare("stringr")
def str_extract_all(string: object, pattern: object) -> List:
    """For each `string`, a vector of all the matches of the `pattern`."""
    find, texts = _pattern(pattern).finditer, text_cells(string, "string").values.tolist()
    matches = ([None] if text is None else [found[0] for found in find(text)] for text in texts)
    return List.of([Vector.of(character_cells(each)) for each in matches], names_of(string))


@declare("stringr")
def str_match(string: object, pattern: object) -> Matrix:
    """A row for each `string`: the first match of the `pattern`, and then each of its groups."""
    compiled, texts = _pattern(pattern), text_cells(string, "string").values.tolist()
    width, matches = compiled.groups + 1, (x is not None and compiled.search(x) for x in texts)
    return _rows([found[:] if found else [None] * width for found in matches], width)


@declare("stringr")
def str_subset(string: object, pattern: object, negate: bool = False) -> Atomic:
    """Each `string` that contains the `pattern`, or with `negate` does not."""
    texts = _each(string, str)
    return c(texts).rloc[which(str_detect(texts, pattern, negate))]


def _rows(rows: list[Any], width: int) -> Matrix:
    return Matrix.of(Cells(np.array(rows, object).reshape(-1, width), "character"))


@declare("stringr")
def str_replace(string: object, pattern: object, replacement: object) -> Atomic:
    r"""Each `string` with the first match of `pattern` as `replacement`, where `\1` is a group."""
    return _replaced(string, pattern, replacement, count=1)


@declare("stringr")
def str_replace_all(string: object, pattern: object, replacement: object = None) -> Atomic:
    """Each `string` with every match of `pattern` as `replacement`; see `str_replace`.

    Without a replacement, `pattern` is a vector of several, as in ``c(old="new")``.
    """
    if replacement is None and (olds := names_of(pattern)):
        for old, new in zip(olds, text_cells(pattern).values, strict=True):
            string = _replaced(string, old, new, count=0)
        return string
    return _replaced(string, pattern, replacement, count=0)


@declare("stringr")
def str_remove(string: object, pattern: object) -> Atomic:
    """Each `string` without the first match of `pattern`."""
    return _replaced(string, pattern, "", count=1)


@declare("stringr")
def str_remove_all(string: object, pattern: object) -> Atomic:
    """Each `string` without any match of `pattern`."""
    return _replaced(string, pattern, "", count=0)


@declare("stringr")
def str_split(string: object, pattern: object, n: float = math.inf, simplify: bool = False) -> Any:
    """For each `string`, a vector of at most `n` pieces between the matches of `pattern`.

    With `simplify` they are the rows of a matrix, filled with "".
    """
    separator, most = _pattern(pattern), 0 if n == math.inf else one_integer(n, "n", at_least=2)

    def pieces(text: str | None) -> list[Any]:
        if text is None:
            return [None]
        if lone_item(pattern) == "":
            letters = separator.findall(text)
            is_cut = 0 < most < len(letters)
            return [*letters[: most - 1], "".join(letters[most - 1 :])] if is_cut else list(letters)
        # The library's pieces alternate with the texts of the pattern's groups.
        return list(separator.split(text, max(most - 1, 0))[:: separator.groups + 1])

    rows = list(map(pieces, text_cells(string, "string").values.tolist()))
    if not one_flag(simplify, "simplify"):
        return List.of([Vector.of(character_cells(row)) for row in rows], names_of(string))
    width = most or max(map(len, rows), default=0)
    return _rows([row + [""] * (width - len(row)) for row in rows], width)


@declare("stringr")
def str_split_fixed(string: object, pattern: object, n: int) -> Matrix:
    """A row for each `string`, of its `n` pieces between matches of `pattern`, filled with ""."""
    pieces: Matrix = str_split(string, pattern, n, simplify=True)
    return pieces


@declare("stringr")
def str_sub(string: object, start: int = 1, end: int = -1) -> Atomic:
    """The characters of each `string` from `start` to `end`. Negative ones count from its end."""
    first, last = one_integer(start, "start"), one_integer(end, "end")
    part = slice(first - (first > 0), None if last == -1 else last + (last < 0))
    return _each(string, lambda text: text[part])


@declare("stringr")
def str_pad(string: object, width: int, side: str = "left", pad: str = " ") -> Atomic:
    """Each `string` filled to `width` with `pad`, on one `side`, "left" or "right", or "both"."""
    shares = {"left": 1, "right": 0, "both": 0.5}
    share, size = shares[match_arg(side, list(shares), "side")], one_integer(width, "width")

    def padded(text: str) -> str:
        return (pad * int((size - len(text)) * share) + text).ljust(size, pad)

    return _each(string, padded)


@declare("stringr")
def str_trim(string: object, side: str = "both") -> Atomic:
    """Each `string` without white space at one `side`, "left" or "right", or at "both"."""
    strips = {"both": str.strip, "left": str.lstrip, "right": str.rstrip}
    return _each(string, strips[match_arg(side, list(strips), "side")])


@declare("stringr")
def str_squish(string: object) -> Atomic:
    """Each `string` trimmed, and with one space for each run of white space."""
    return _each(string, lambda text: " ".join(text.split()))


@declare("stringr")
def str_to_lower(string: object) -> Atomic:
    """Each `string` in small letters."""
    return _each(string, str.lower)


@declare("stringr")
def str_to_upper(string: object) -> Atomic:
    """Each `string` in capitals."""
    return _each(string, str.upper)


@declare("stringr")
def str_to_title(string: object) -> Atomic:
    """Each `string` with a capital at the start of each word, and small letters elsewhere."""
    return _each(string, lambda text: _WORD.sub(lambda word: word[0].capitalize(), text))


@declare("stringr")
def word(string: object, start: int = 1) -> Atomic:
    """The word at place `start` of each `string`, or NA. A negative place counts from the end."""
    place = one_integer(start, "start")

    def chosen(text: str) -> str | None:
        words = text.split(" ")
        return words[place - (place > 0)] if 0 < abs(place) <= len(words) else None

    return _each(string, chosen)


@declare("stringr")
def str_c(*values: object, sep: str = "", collapse: str | None = None) -> Atomic:
    """`paste` of the `values` with `sep` and `collapse`, except that an NA gives NA."""
    parts = [text_cells(each).values for each in values if each is not None]
    if len(sizes := {len(part) for part in parts} - {1}) > 1:
        raise ValueError(f"the values must have one length or one value, not {sorted(sizes)}")
    size = max(sizes, default=min(len(parts), 1))
    rows = zip(*(recycled(part, size).tolist() for part in parts if size), strict=True)
    joined = character_cells([None if None in row else sep.join(row) for row in rows])
    if collapse is None:
        return Vector.of(joined)
    if joined.missing().any():
        return Vector.of(character_cells([None]))
    return paste(Vector.of(joined), collapse=collapse)
