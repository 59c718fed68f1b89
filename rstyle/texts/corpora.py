"""Collections of documents. A VCorpus holds whole documents, and a SimpleCorpus only their text."""

import functools
import itertools
from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar, Self

import pandas as pd

from rstyle.declarations import declare
from rstyle.runtime.arguments import shown
from rstyle.runtime.warnings import differs_from_r
from rstyle.texts.documents import Document, Lines, lines_of, stamp
from rstyle.texts.sources import Source
from rstyle.values.arrays import Vector
from rstyle.values.bracket.members import ListMembers
from rstyle.values.cells import Array, character_cells
from rstyle.values.convert import members_of, taken_rows
from rstyle.values.labels import Labels, numbered_index, numbered_labels, taken_labels
from rstyle.values.lists import List


class _CorpusMembers(ListMembers):
    """In a corpus, R's `[[` gives a document, and its `$` one of the parts that hold them."""

    def _named(self, name: str) -> Any:
        if name != "content":
            raise AttributeError(f"rstyle's corpus has no field {name!r}; see content() and meta()")
        assert isinstance(self._target, AnyCorpus)
        return self._target.content

    def _assign(self, key: Any, value: Any) -> None:
        if isinstance(key, str) and key not in self._names():
            raise NotImplementedError(f"a corpus has no document {key!r} to replace; see tm_map()")
        super()._assign(key, value)


class AnyCorpus(List):
    """A list of documents, named by their ids.

    Attributes:
        tags: The metadata of the whole corpus.
        columns: That of its documents, with a row for each.
    """

    r_classes: ClassVar[tuple[str, str]]
    r = property(_CorpusMembers)

    tags: Mapping[str, Any]
    columns: pd.DataFrame

    @classmethod
    def holding(
        cls, items: Iterable[Any], names: Labels, tags: Mapping[str, Any], columns: object
    ) -> Self:
        """A corpus of these documents. Without a frame for `columns`, they have no metadata."""
        corpus = cls.of(items, names)
        blank = pd.DataFrame(index=numbered_index(len(corpus)))
        corpus.tags, corpus.columns = tags, blank if columns is None else columns
        return corpus

    @property
    def content(self) -> List | Vector:
        """The documents, as this kind of corpus keeps them."""
        raise NotImplementedError

    def take(self, positions: Array) -> Self:
        if (positions < 0).any():
            raise IndexError(f"a subscript is missing, or is not among the {len(self)} documents")
        items = [self._items[at] for at in positions.tolist()]
        names = taken_labels(self._given_names, positions)
        return self.holding(items, names, self.tags, taken_rows(self.columns, positions))

    def copy(self) -> Self:
        return self.holding(self._items, self._given_names, self.tags, self.columns)

    __copy__ = copy

    @property
    def names(self) -> Labels:
        """The documents' ids, and not the names that their source gave them."""
        return self.ids()

    @names.setter
    def names(self, names: Labels) -> None:
        self._given_names = names

    def ids(self) -> tuple[Any, ...]:
        """What a matrix of terms calls the documents."""
        return self._given_names or numbered_labels(len(self))

    def r_combined(self, *others: object) -> "AnyCorpus":
        """What `c` gives."""
        raise NotImplementedError("of corpora, c() joins only those made by VCorpus()")

    def r_inside(self) -> List | Vector:
        """What `str` describes."""
        differs_from_r("R's str() shows the parts of a corpus, and rstyle's only its content")
        return self.content

    def r_parts(self) -> list[str]:
        """R's `as.character` of a corpus is a dump of its insides."""
        raise NotImplementedError("for the text of a corpus, use sapply(corpus, as_character)")

    def to_text(self, digits: int | None = None) -> str:
        return (
            f"<<{self.r_classes[0]}>>\nMetadata:  corpus specific: {len(self.tags)}, "
            f"document level (indexed): {self.columns.shape[1]}\nContent:  documents: {len(self)}"
        )


class DocumentCorpus(AnyCorpus):
    """R's VCorpus. After `tm_map` with a function that gives bare text, it holds that instead."""

    r_classes = ("VCorpus", "Corpus")
    _unbuilt: tuple[list[Document], Lines]  # Earlier documents, and all their new lines.

    @property
    def content(self) -> List:
        return List.of(self._items, self._given_names)

    def with_documents(self, documents: list[Any]) -> Self:
        """The corpus with these in place of its documents."""
        return self.holding(documents, self._given_names, self.tags, self.columns)

    def r_combined(self, *others: Any) -> AnyCorpus:
        if not all(isinstance(other, DocumentCorpus) for other in others):
            return super().r_combined(*others)
        documents = [document for corpus in (self, *others) for document in corpus]
        columns = pd.concat([corpus.columns for corpus in (self, *others)])
        return self.holding(
            documents, None, self.tags, columns.set_axis(numbered_index(len(columns)))
        )

    def with_lines_changed(self, change: Callable[[Lines], Lines]) -> Self | None:
        """The corpus after a change to each line, in one call for all. None if it holds bare text.

        A lesson makes several such changes in a row, so the documents are rebuilt only on demand.
        """
        if "_items" not in vars(self):
            documents, lines = self._unbuilt
        elif all(isinstance(item, Document) for item in self._items):
            documents = self.values()
            lines = tuple(line for document in documents for line in document.lines)
        else:
            return None
        corpus = self.with_documents([])
        corpus._unbuilt = documents, change(lines)
        del corpus._items
        return corpus

    @functools.cached_property
    def _items(self) -> list[Any]:  # type: ignore[override]
        documents, lines = self._unbuilt[0], iter(self._unbuilt[1])
        return [each.with_lines(itertools.islice(lines, len(each.lines))) for each in documents]

    def ids(self) -> tuple[str, ...]:
        pairs = zip(self._items, super().ids(), strict=True)
        return tuple(item.id if isinstance(item, Document) else name for item, name in pairs)

    def as_list(self) -> List:
        """What `lapply` goes through."""
        return List.of(self._items, self.names)


class TextCorpus(AnyCorpus):
    """R's SimpleCorpus. Its members are texts, which `.r[k]` makes documents of."""

    r_classes = ("SimpleCorpus", "Corpus")

    @property
    def content(self) -> Vector:
        return Vector.of(character_cells(self._items), (self._given_names,))

    def member(self, position: int) -> Document:
        name = self._given_names[position] if self._given_names else str(position + 1)
        tags = {"id": name, "language": self.tags["language"]}
        return Document((self._items[position],), stamp() | tags)

    def put(self, position: int, value: object) -> None:
        if len(lines := lines_of(value)) != 1:
            raise ValueError(f"a document of a SimpleCorpus is one text, not {len(lines)}")
        self._items[position] = lines[0]

    def as_list(self) -> List:
        """What `lapply` goes through."""
        return members_of(self.content)


@declare("tm")
def VCorpus(x: Source, readerControl: object = None) -> DocumentCorpus:
    """A corpus of documents, each with its own lines and metadata.

    Args:
        x: What `VectorSource`, `DataframeSource` or `DirSource` gives.
        readerControl: A list, whose `language` is that of the documents.

    Examples:
        >>> VCorpus(VectorSource(c("Call me", "You won")))
        <<VCorpus>>
        Metadata:  corpus specific: 0, document level (indexed): 0
        Content:  documents: 2
    """
    shared = stamp() | _language_in(readerControl, x)
    pairs = zip(x.documents, x.ids, strict=True)
    documents = [Document(lines, shared | {"id": name}) for lines, name in pairs]
    return DocumentCorpus.holding(
        documents, x.names if x.kind == "VectorSource" else None, {}, x.columns
    )


@declare("tm")
def SimpleCorpus(x: Source, control: object = None) -> TextCorpus:
    """A corpus that keeps each document as a single text.

    Args:
        x: What `VectorSource`, `DataframeSource` or `DirSource` gives.
        control: A list, whose `language` is that of the documents.

    Examples:
        >>> length(SimpleCorpus(VectorSource(c("Call me", "You won"))))
        2
    """
    tags = _language_in(control, x)
    return TextCorpus.holding(x.texts, x.names, tags, x.columns)


@declare("tm")
def Corpus(x: Source, readerControl: object = None) -> TextCorpus:
    """A `SimpleCorpus`, which is what R chooses for plain text.

    Args:
        x: What `VectorSource`, `DataframeSource` or `DirSource` gives.
        readerControl: A list, whose `language` is that of the documents.

    Examples:
        >>> rclass(Corpus(VectorSource("Call me")))
        [1] "SimpleCorpus" "Corpus"
    """
    return SimpleCorpus(x, readerControl)


def _language_in(control: object, source: object) -> dict[str, Any]:
    if not isinstance(source, Source):
        raise TypeError(f"x must be a source, such as VectorSource(texts), not {shown(source)}")
    options = members_of(control)
    if options.get("reader") is not None:
        raise NotImplementedError("rstyle reads only plain text, and takes no reader")
    return {"language": options.get("language", "en")}
