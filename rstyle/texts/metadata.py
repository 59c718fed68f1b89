"""The text and the metadata of documents and corpora."""

from typing import Any

import pandas as pd

from rstyle.declarations import declare
from rstyle.runtime.arguments import match_arg, shown
from rstyle.texts.corpora import AnyCorpus, DocumentCorpus, TextCorpus
from rstyle.texts.documents import Document, lines_of
from rstyle.values.convert import is_data, text_vector
from rstyle.values.lists import ClassedList, List, stored

_TYPES = ("indexed", "corpus", "local")


class CorpusMeta(ClassedList):
    """What `meta` gives of a whole corpus."""

    r_classes = ("CorpusMeta",)


@declare("NLP", also_in=("tm",))
def content(x: object) -> Any:
    """The lines of a document, the texts of a SimpleCorpus, or the documents of a VCorpus.

    Args:
        x: A document or a corpus.

    Examples:
        >>> from rstyle.library.tm import content
        >>> content(PlainTextDocument("Call me"))
        [1] "Call me"
    """
    if is_data(x):  # That is what a function gets of a SimpleCorpus.
        return x
    return _checked(x).content


@declare("NLP", "content<-", also_in=("tm",))
def set_content(x: Document, value: object) -> Document:
    """A copy of a document with other text, for R's `content(x) <- value`.

    Args:
        x: The document.
        value: Its new lines.

    Examples:
        >>> from rstyle.library.tm import set_content
        >>> as_character(set_content(PlainTextDocument("Call me"), "Later"))
        [1] "Later"
    """
    if not isinstance(x, Document):
        raise TypeError(f"x must be a document, not {shown(x)}; see tm_map()")
    return x.with_lines(lines_of(value))


@declare("NLP", also_in=("tm",))
def meta(x: object, tag: str | None = None, type: str | None = None) -> Any:
    """The metadata of a document or a corpus.

    Args:
        x: A document or a corpus.
        tag: The one item to give, such as "id"; by default, all.
        type: For a corpus: "indexed", a frame with a row for each document; "corpus", that of the
            whole; or "local", each document's own. By default, wherever `tag` is found.

    Examples:
        >>> from rstyle.library.tm import meta
        >>> meta(PlainTextDocument("Call me", id="a"), "id")
        'a'
    """
    if isinstance(holder := _checked(x), Document):
        return holder.meta if tag is None else holder.meta.get(tag)
    match match_arg(type or _where_found(holder, tag), _TYPES, "type"):
        case "indexed":
            return holder.columns.copy() if tag is None else holder.columns[[tag]]
        case "corpus":
            tags = CorpusMeta(holder.tags.values(), tuple(holder.tags) or None)
            return tags if tag is None else tags.get(tag)
    if isinstance(holder, TextCorpus):
        if tag != "id":
            raise ValueError("the documents of a SimpleCorpus have only an id; see VCorpus()")
        return text_vector(holder.names)
    return List((meta(document, tag) for document in holder), holder.names)


@declare("NLP", "meta<-", also_in=("tm",))
def set_meta(x: object, tag: str, type: str = "indexed", *, value: Any) -> Any:
    """A copy of a document or a corpus with this metadata, for R's `meta(x, tag) <- value`.

    Args:
        x: A document or a corpus.
        tag: The name of the item.
        type: For a corpus, where it goes; see `meta`.
        value: The item. Unless it is for one document or the whole corpus, a value for each.

    Examples:
        >>> from rstyle.library.tm import meta, set_meta
        >>> meta(set_meta(VCorpus(VectorSource("You won")), "kind", value="spam"))
          kind
        1 spam
    """
    if isinstance(holder := _checked(x), Document):
        return Document(holder.lines, {**holder.tags, tag: stored(value)})
    corpus = holder.copy()
    match match_arg(type, _TYPES, "type"):
        case "indexed":
            corpus.columns = pd.DataFrame(holder.columns, copy=True)
            corpus.columns.r[tag] = value
        case "corpus":
            corpus.tags = {**holder.tags, tag: stored(value)}
        case _:
            if not isinstance(corpus, DocumentCorpus):
                raise ValueError("the documents of a SimpleCorpus have only an id; see VCorpus()")
            pairs = zip(corpus, value, strict=True)
            return corpus.with_documents([set_meta(x, tag, value=each) for x, each in pairs])
    return corpus


def _where_found(corpus: AnyCorpus, tag: str | None) -> str:
    if tag is None or tag in corpus.columns:
        return "indexed"
    return "corpus" if tag in corpus.tags else "local"


def _checked(x: object) -> Document | AnyCorpus:
    if not isinstance(x, Document | AnyCorpus):
        raise TypeError(f"x must be a document or a corpus, not {shown(x)}")
    return x
