"""Applying a transformation to every document of a corpus."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rstyle.base.functions import Function, after_keywords, checked_function
from rstyle.base.text import tolower, toupper
from rstyle.declarations import declare
from rstyle.runtime.arguments import shown
from rstyle.runtime.warnings import RWarning, differs_from_r, warn
from rstyle.texts import transformations
from rstyle.texts.corpora import AnyCorpus, DocumentCorpus, TextCorpus
from rstyle.texts.documents import Document, PlainTextDocument, lines_of
from rstyle.values.arrays import Vector
from rstyle.values.convert import names_of
from rstyle.values.lists import stored

_TRANSFORMATIONS = (
    transformations.removeNumbers,
    transformations.removePunctuation,
    transformations.removeWords,
    transformations.stemDocument,
    transformations.stripWhitespace,
)


@dataclass(frozen=True)
class _OnContent:
    """A function of text, made into a function of documents."""

    function: Callable[..., Any]

    def __call__(self, x: object, *args: Any, **kwargs: Any) -> Any:
        function = after_keywords(self.function, kwargs)
        if not isinstance(x, Document):
            return function(x, *args, **kwargs)
        return x.with_lines(lines_of(function(x.content, *args, **kwargs)))


@declare("tm", "content_transformer")
def content_transformer(FUN: Function) -> Callable[..., Any]:
    """A function for `tm_map` that changes a document's text, and leaves it a document.

    Args:
        FUN: A function from text to text.

    Examples:
        >>> as_character(content_transformer(toupper)(PlainTextDocument("Call me")))
        [1] "CALL ME"
    """
    return _OnContent(checked_function(FUN))


@declare("tm", "tm_map")
def tm_map(x: AnyCorpus, FUN: Function, *args: Any, lazy: bool = False, **kwargs: Any) -> AnyCorpus:
    """A copy of a corpus with each document transformed.

    Args:
        x: The corpus.
        FUN: A function of one document of a VCorpus, or of all the texts of a SimpleCorpus.
        *args: Further arguments for `FUN`.
        lazy: R's way to put the work off, which gives the same documents.
        **kwargs: Further arguments for `FUN`, by name.

    Examples:
        >>> corpus = tm_map(VCorpus(VectorSource("call me later")), removeWords, stopwords())
        >>> as_character(corpus.r[1])
        [1] "call  later"
    """
    function = checked_function(FUN)

    def transform(item: object) -> Any:
        return after_keywords(function, kwargs)(item, *args, **kwargs)

    if isinstance(x, TextCorpus):
        if function is PlainTextDocument:
            differs_from_r("in R, PlainTextDocument ruins a SimpleCorpus; here it changes nothing")
            return x.copy()
        return _with_texts(x, transform(x.content))
    if not isinstance(x, DocumentCorpus):
        raise TypeError(f"x must be a corpus, not {shown(x)}")
    if _goes_line_by_line(function):
        changed = x.with_lines_changed(lambda lines: transform(Document(lines, {})).lines)
        if changed is not None:
            return changed
    return x.with_documents([stored(transform(document)) for document in x])


@declare("tm")
def getTransformations() -> Vector:
    """The names of tm's own transformations.

    Examples:
        >>> head(getTransformations(), 2)
        [1] "removeNumbers"     "removePunctuation"
    """
    return Vector([function.__name__ for function in _TRANSFORMATIONS])


def _with_texts(corpus: TextCorpus, result: object) -> TextCorpus:
    if len(texts := lines_of(result)) != len(corpus):
        raise ValueError(
            f"FUN gave {len(texts)} texts for {len(corpus)} documents. It gets all those of a "
            "SimpleCorpus at once, and those of a VCorpus one at a time"
        )
    if (names := names_of(corpus.content)) is None:  # R says so of any corpus without names.
        warn("transformation drops documents", RWarning)
    return corpus.holding(texts, names, corpus.tags, corpus.columns)


def _goes_line_by_line(function: Callable[..., Any]) -> bool:
    if isinstance(function, _OnContent):
        return function.function in (tolower, toupper, *_TRANSFORMATIONS)
    return function in _TRANSFORMATIONS
