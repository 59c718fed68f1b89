"""A document's prose, as a notebook shows it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TypeAlias

from rstyle.lessons.documents import INLINE_R, Cell, Lesson

# While the prose is one text, a chunk's or inline code's number stands in it between these.
_CHUNK, _INLINE = "\0c{}\0", "\0i{}\0"
_ANY_MARK = re.compile(r"\0[ci](\d+)\0")
_CHUNK_MARK = re.compile(r"\0c(\d+)\0")
_FENCED = r"^[ \t]*(?P<fence>`{3,}+|~{3,}+)[^`\n]*\n(?s:.*?)^[ \t]*(?P=fence)"
# Code comes first, so that nothing within it is taken for markup.
_MARKUP = re.compile(
    rf"""{_FENCED} | `[^`\n]+`
    | (?P<concealed> <!--(?s:.*?)-->
        | ^(?P<colons>:{{3,}}+).*\.content-hidden(?s:.*?)^(?P=colons)\ *$ )
    | (?P<heading> ^\#+\ .*? ) \{{(?:-|[.\#][^{{}}\n]*)\}}\ *$
    | (?P<pandocs> ^:{{3,}}.* | ^\\(?:newpage|pagebreak)\ *$ )""",
    re.VERBOSE | re.MULTILINE,
)
_PARAGRAPH = re.compile(rf"(?:{_FENCED}|.|\n(?![ \t]*\n))+", re.MULTILINE)

Paragraph: TypeAlias = list[str | Cell]  # Prose, and the R within it.


def parts_of(lesson: Lesson) -> Iterator[str | Paragraph | Cell]:
    """The document as plain Markdown, paragraphs that have R in them, and chunks.

    What the knitted page leaves out, such as an HTML comment, is left out here, and code in it
    has ``include=FALSE``.
    """
    cells = list(lesson.cells or [])

    def without_markup(found: re.Match[str]) -> str:
        if found["heading"] or found["pandocs"]:
            return (found["heading"] or "").rstrip()
        if not found["concealed"]:
            return found[0]
        marks = list(_ANY_MARK.finditer(found[0]))
        for at in (int(mark[1]) for mark in marks):
            cells[at] = replace(cells[at], options=cells[at].options | {"include": False})
        return "".join(mark[0] for mark in marks)

    text = _MARKUP.sub(without_markup, "\n".join(_marked(lesson, cells)))
    for position, piece in enumerate(_CHUNK_MARK.split(text)):
        if position % 2:
            yield cells[int(piece)]
        else:
            yield from _paragraphs(piece, cells)


def _marked(lesson: Lesson, cells: list[Cell]) -> Iterator[str]:
    for at, cell in enumerate(cells):
        if cell.kind == "markdown":
            first, *rest = INLINE_R.split(lesson.text_in(cell.lines))[::2]
            yield first + "".join(_INLINE.format(n) + text for n, text in enumerate(rest, at + 1))
        elif cell.kind != "inline":
            yield _CHUNK.format(at)


def _paragraphs(text: str, cells: list[Cell]) -> Iterator[str | Paragraph]:
    start = 0
    for paragraph in _PARAGRAPH.finditer(text):
        pieces = _ANY_MARK.split(paragraph[0].strip("\n"))
        if len(pieces) > 1:
            yield text[start : paragraph.start()]
            yield [cells[int(piece)] if at % 2 else piece for at, piece in enumerate(pieces)]
            start = paragraph.end()
    yield text[start:]
