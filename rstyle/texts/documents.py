"""One document: its lines, and what is known about it."""

import datetime
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from rstyle.declarations import declare
from rstyle.formatting.printable import Printable
from rstyle.values.arrays import Vector
from rstyle.values.cells import Cells, character_cells
from rstyle.values.convert import text_cells
from rstyle.values.lists import ClassedList, stored
from rstyle.values.records import Record

Lines = tuple[str | None, ...]

# tm splits words only at ASCII's white space, unlike `str.split`.
words_in = re.compile(r"\S+", re.ASCII).findall

_TAGS = ("author", "datetimestamp", "description", "heading", "id", "language", "origin")


class DocumentMeta(ClassedList):
    """What `meta` gives of a document."""

    r_classes = ("TextDocumentMeta",)

    def to_text(self, digits: int | None = None) -> str:
        width = max(map(len, self.keys()))
        return "\n".join(f"  {tag:{width}}: {_as_one_text(value)}" for tag, value in self.items())


@dataclass(eq=False, repr=False)
class Document(Record, Printable):
    """R's PlainTextDocument. It never changes, and serves as text wherever text is expected.

    Attributes:
        lines: Its text, with None for NA.
        tags: The metadata that it has been given.
    """

    FIELDS = ("content", "meta")
    r_classes = ("PlainTextDocument", "TextDocument")

    lines: Lines
    tags: Mapping[str, Any]

    @property
    def content(self) -> Vector:
        """The lines."""
        return Vector.of(self.__r_cells__())

    @property
    def meta(self) -> DocumentMeta:
        """All its metadata, including the standard tags that have no value."""
        tags = dict.fromkeys(_TAGS, Vector.of(character_cells([]))) | dict(self.tags)
        return DocumentMeta(tags.values(), tuple(tags))

    @property
    def id(self) -> str:
        """What a corpus and a matrix call it."""
        name = self.tags.get("id", ())
        return name if type(name) is str else _as_one_text(name)

    def with_lines(self, lines: Iterable[str | None]) -> "Document":
        """The same document with other text."""
        return Document(tuple(lines), self.tags)

    def __r_cells__(self) -> Cells:
        return character_cells(list(self.lines))

    def __str__(self) -> str:
        size = "NA" if None in self.lines else sum(len(line or "") for line in self.lines)
        tags = len({*_TAGS, *self.tags})
        return f"<<PlainTextDocument>>\nMetadata:  {tags}\nContent:  chars: {size}"


@declare("tm")
def PlainTextDocument(x: object = (), **tags: object) -> Document:
    """A document.

    Args:
        x: Its lines.
        **tags: Its metadata, such as `id`, `author` or `language`.

    Examples:
        >>> PlainTextDocument("Call me")
        <<PlainTextDocument>>
        Metadata:  7
        Content:  chars: 7
    """
    return Document(lines_of(x), stamp() | {tag: stored(value) for tag, value in tags.items()})


def stamp() -> dict[str, Any]:
    """The metadata that a document gets by being made."""
    return {"datetimestamp": f"{datetime.datetime.now(datetime.UTC):%Y-%m-%d %H:%M:%S}"}


def lines_of(x: object) -> Lines:
    """A document's lines, or any other value as text."""
    if isinstance(x, Document):
        return x.lines
    return (x,) if type(x) is str else tuple(text_cells(x).values.tolist())


def words_of(x: object) -> list[str]:
    """The words of all of a document's lines."""
    return words_in(" ".join(filter(None, lines_of(x))))


def _as_one_text(value: object) -> str:
    lines = lines_of(value)
    if len(lines) > 1:
        return "c(" + ", ".join(f'"{line}"' for line in lines) + ")"
    return "character(0)" if not lines else "NA" if lines[0] is None else lines[0]
