"""Breaking text into lines."""

import math
import re
from collections.abc import Iterator

from rstyle.declarations import declare
from rstyle.formatting.settings import settings
from rstyle.formatting.text import display_width
from rstyle.runtime.arguments import one_integer, one_number
from rstyle.values.arrays import Vector
from rstyle.values.cells import character_cells
from rstyle.values.convert import text_cells

_SENTENCE_END = re.compile(r"[.?!][)\"']?$")


@declare("base")
def strwrap(
    x: object,
    width: float | None = None,
    indent: int = 0,
    exdent: int = 0,
    prefix: str = "",
    *,
    initial: str | None = None,
) -> Vector:
    """Break each text into lines between its words. A blank line ends a paragraph.

    Args:
        x: The texts.
        width: What every line, with its prefix, is shorter than; by default 90% of the option.
        indent: The spaces before a paragraph's first line.
        exdent: The spaces before its other lines.
        prefix: What goes before each line.
        initial: What goes before the very first line instead.

    Examples:
        >>> strwrap("one two three four", 10)
        [1] "one two" "three"   "four"
    """
    room = math.floor(0.9 * settings.width if width is None else one_number(width, "width")) - 1
    room -= display_width(prefix)
    margins = one_integer(indent, "indent", at_least=0), one_integer(exdent, "exdent", at_least=0)
    lines: list[str] = []
    for text in text_cells(x).values:
        whole = "NA" if text is None else re.sub(r"\n[ \t\n]*\n$", "", text)
        for number, paragraph in enumerate(re.split(r"\n[ \t\n]*\n", whole)):
            lines += [""] * bool(number) + list(_lines(paragraph, room, *margins))
    starts = [prefix if initial is None else initial] + [prefix] * len(lines)
    return Vector.of(character_cells([a + b for a, b in zip(starts, lines, strict=False)]))


def _lines(paragraph: str, room: int, indent: int, exdent: int) -> Iterator[str]:
    line, gap = "", " " * indent
    for word, spaces in re.findall(r"([^ \t\n]+)([ \t\n]*)", paragraph):
        if line and display_width(line + gap + word) > room:
            yield line
            line, gap = "", " " * exdent
        line += gap + word
        gap = "  " if len(spaces) > 1 and _SENTENCE_END.search(word) else " "
    yield line
