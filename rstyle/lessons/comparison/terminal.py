"""A comparison as two columns of text."""

import itertools
from collections.abc import Iterator

from rstyle.formatting.text import display_width
from rstyle.lessons.comparison.results import Comparison, Row

_BOLD, _RED, _PLAIN = "\x1b[1m", "\x1b[31m", "\x1b[0m"
_CONTROLS = {code: repr(chr(code))[1:-1] for code in [*range(32), *range(127, 160)]}


def terminal_text(comparison: Comparison, width: int, *, colour: bool) -> str:
    """R on the left and rstyle on the right, with ``!`` between lines that differ."""
    column = max((width - 3) // 2, 20)
    heading = [("R", "|", "rstyle", _BOLD), ("-" * column, "+", "-" * column, "")]
    lines = []
    for left, mark, right, style in itertools.chain(heading, *map(_lines, comparison.rows)):
        for ours, theirs in itertools.zip_longest(
            _wrapped(left, column), _wrapped(right, column), fillvalue=""
        ):
            line = f"{ours}{' ' * (column - display_width(ours))} {mark} {theirs}".rstrip()
            lines.append(f"{style}{line}{_PLAIN}" if colour and style else line)
    return "\n".join([*lines, "", comparison.verdict])


def harmless(text: str) -> str:
    """A lesson's text, or a file's name, must not reach the terminal as commands."""
    return text.translate(_CONTROLS)


def _lines(row: Row) -> Iterator[tuple[str, str, str, str]]:
    codes = _prompted(row.r.code, "> ", "+ "), _prompted(row.python.code, ">>> ", "... ")
    for left, right in itertools.zip_longest(*codes, fillvalue=""):
        yield left, "|", right, _BOLD
    mark, style = ("~", "") if row.difference_in_form else ("!", _RED)
    for r, python, differs in row.line_pairs():
        yield r or "", mark if differs else "|", python or "", style if differs else ""
    for reason in () if row.refusals else row.reasons:  # A refusal is in the code above.
        yield "", mark, reason, style


def _prompted(code: str, first: str, rest: str) -> list[str]:
    lines = code.split("\n") if code else []
    return [(rest if number else first) + line for number, line in enumerate(lines)]


def _wrapped(text: str, width: int) -> Iterator[str]:
    """Cut by the columns that characters fill, which `textwrap` does not know."""
    piece, filled = "", 0
    for character in harmless(text.expandtabs()):
        size = display_width(character)
        if filled + size > width:
            yield piece
            piece, filled = "", 0
        piece, filled = piece + character, filled + size
    yield piece
