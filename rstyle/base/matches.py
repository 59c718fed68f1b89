"""Where a pattern matches in text, and the text that it matched."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rstyle.base.patterns import pattern_of
from rstyle.declarations import Simplified, declare
from rstyle.values.arrays import Vector
from rstyle.values.cells import Cells, character_cells
from rstyle.values.convert import is_list, names_of, numbers_of, text_cells
from rstyle.values.lists import List
from rstyle.values.marks import attributes_of

_NO_MATCH, _MISSING = (-1, -1), (np.nan, np.nan)


@declare("base")
def regexpr(
    pattern: str, text: object, ignore_case: bool = False, perl: bool = False, fixed: bool = False
) -> Vector:
    """The position of the first match in each `text`, or -1, with the attribute "match.length".

    `pattern`, `ignore_case`, `perl` and `fixed` are as in `grepl`.

    Examples:
        >>> regexpr("a+", c("baa", "x")).tolist()
        [2, -1]
    """
    sought, texts = pattern_of(pattern, ignore_case, perl, fixed), text_cells(text).values
    return _located([_spans(sought, each)[0] for each in texts], [pattern, *texts])


@declare("base")
def gregexpr(
    pattern: str, text: object, ignore_case: bool = False, perl: bool = False, fixed: bool = False
) -> List:
    """For each `text`, a `regexpr` of all its matches of `pattern`.

    `ignore_case`, `perl` and `fixed` are as in `grepl`.

    Examples:
        >>> gregexpr("a", "banana")[0].tolist()
        [2, 4, 6]
    """
    sought, texts = pattern_of(pattern, ignore_case, perl, fixed), text_cells(text).values
    return List.of(_located(_spans(sought, each), [pattern, each]) for each in texts)


@declare("base", lacks=("invert",))
def regmatches(x: object, m: Any) -> Simplified:
    """The parts of the texts `x` that `m`, from `regexpr` or `gregexpr`, says matched.

    Examples:
        >>> regmatches("r2 d24", gregexpr("[0-9]+", "r2 d24"))[0]
        [1] "2"  "24"
    """
    texts = text_cells(x).values.tolist()
    if not is_list(m):
        return _parts(texts, m)
    pairs = zip(texts, m, strict=True)
    return List.of((_parts([text] * len(found), found) for text, found in pairs), names_of(x))


def _spans(pattern: Any, text: str | None) -> Sequence[tuple[float, float]]:
    """The position and the length of each match. R finds none at the very end of a text."""
    if text is None:
        return [_MISSING]
    found = [(each.start() + 1, len(each[0])) for each in pattern.finditer(text)]
    return [span for span in found if span[0] <= len(text)] or found or [_NO_MATCH]


def _located(spans: Sequence[tuple[float, float]], texts: list[Any]) -> Vector:
    columns = np.array(spans, dtype=np.float64).reshape(-1, 2).T
    starts, lengths = (Vector.of(Cells(column, "integer").compact()) for column in columns)
    are_bytes = all(text.isascii() for text in texts if isinstance(text, str))
    starts.attributes = {"match.length": lengths, "index.type": "chars", "useBytes": are_bytes}
    return starts


def _parts(texts: list[str], found: object) -> Vector:
    spans = zip(texts, numbers_of(found), attributes_of(found)["match.length"].values, strict=True)
    parts = [text[int(at) - 1 : int(at + length) - 1] for text, at, length in spans if at > 0]
    return Vector.of(character_cells(parts))
