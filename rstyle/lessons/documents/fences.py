"""Cuts a document into prose and chunks, where knitr does.

knitr knows nothing of Markdown: a chunk inside an HTML comment or a plain fenced block counts.
"""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from rstyle.lessons.documents.text import Line

_OPENING = re.compile(
    r"(?P<fence>(?P<indent>[\t >]*)`{3,})\s*\{(?P<engine>\w+)(?P<header>[ ,].*)?\}\s*", re.ASCII
)
_CLOSING = re.compile(r"[\t >]*`{3,}\s*")
_OPTION = "#| "


@dataclass(frozen=True)
class Fenced:
    """A chunk as it was typed.

    Attributes:
        lines: All of it, with both fences.
        engine: The first word in its braces.
        header: The rest of what is in them.
        preamble: Its ``#|`` lines, and a blank line after them, without the fence's indent.
        code: Its other lines, likewise.
        is_matched: False if it ends at a fence unlike its first, at which knitr stops.
    """

    lines: list[Line]
    engine: str
    header: str
    preamble: list[Line]
    code: list[Line]
    is_matched: bool

    @property
    def option_lines(self) -> list[str]:
        """What follows each ``#|``."""
        return [line.text.removeprefix(_OPTION) for line in self.preamble]


def pieces_of(lines: list[Line]) -> Iterator[Line | Fenced]:
    """Each line of prose, and each chunk."""
    at = 0
    while at < len(lines):
        first = lines[at]
        if not (opening := _OPENING.fullmatch(first.text)):
            yield first
            at += 1
            continue
        fence, indent = opening["fence"], opening["indent"]
        end = _end(lines, at + 1, fence)
        is_closed = end < len(lines) and bool(_CLOSING.fullmatch(lines[end].text))
        last = lines[end] if is_closed else first._replace(text=fence)
        body = [
            line._replace(text=line.text.removeprefix(indent).removeprefix(indent.rstrip()))
            for line in lines[at + 1 : end]
        ]
        cut = len(list(itertools.takewhile(lambda line: line.text.startswith(_OPTION), body)))
        if 0 < cut < len(body) and not body[cut].text.strip():
            cut += 1
        yield Fenced(
            [*lines[at:end], last],
            opening["engine"],
            opening["header"] or "",
            body[:cut],
            body[cut:],
            is_matched=last.text.rstrip() == fence,
        )
        at = end + is_closed


def _end(lines: list[Line], start: int, fence: str) -> int:
    """The index of the line that ends a chunk: its own fence, or the next chunk's.

    A fence of another length or indent is code, provided that the chunk's own comes after it.
    """
    unlike = None
    for at in range(start, len(lines)):
        text = lines[at].text
        if text.rstrip() == fence:
            return at
        if unlike is None:
            if text.startswith(f"{fence}{{") and _OPENING.fullmatch(text):
                return at
            if _CLOSING.fullmatch(text):
                unlike = at
        elif text.startswith(fence) and text.removeprefix(fence).lstrip("`").startswith("{"):
            break
    return len(lines) if unlike is None else unlike
