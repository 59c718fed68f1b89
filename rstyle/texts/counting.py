"""From a corpus to its matrix of documents and terms."""

import numpy as np
import pandas as pd

from rstyle.base.functions import checked_function
from rstyle.declarations import declare
from rstyle.runtime.arguments import shown
from rstyle.texts.controls import (
    Control,
    checked_control,
    document_tokens,
    is_true,
    limits_in,
    text_tokens,
)
from rstyle.texts.corpora import Corpus, DocumentCorpus, TextCorpus, VCorpus
from rstyle.texts.documents import lines_of
from rstyle.texts.languages import stemmer_for
from rstyle.texts.matrices import TERMS, TermMatrix, term_matrix
from rstyle.texts.sources import VectorSource
from rstyle.texts.tokens import Tokens
from rstyle.values.arrays import Vector
from rstyle.values.cells import Array
from rstyle.values.collation import sorted_text
from rstyle.values.convert import is_data
from rstyle.values.labels import Labels


@declare("tm")
def DocumentTermMatrix(x: object, control: object = None) -> TermMatrix:
    """A sparse matrix with a row for each document, and a column that counts each term.

    Args:
        x: A corpus, or a vector of texts.
        control: A list or a dict of options: `tolower`, `removePunctuation`, `removeNumbers`,
            `stopwords`, `stemming`, `tokenize`, `dictionary`, `wordLengths`, `bounds` and
            `weighting`. By default, terms are in small letters and have at least three.

    Examples:
        >>> corpus = VCorpus(VectorSource(c("Win cash, win now", "call me now")))
        >>> as_matrix(DocumentTermMatrix(corpus, dict(removePunctuation=True)))
            Terms
        Docs call cash now win
           1    0    1   1   2
           2    1    0   1   0
    """
    return TermDocumentMatrix(x, control).T


@declare("tm")
def TermDocumentMatrix(x: object, control: object = None) -> TermMatrix:
    """The transpose of a `DocumentTermMatrix`, with a row for each term.

    Args:
        x: A corpus, or a vector of texts.
        control: The options of `DocumentTermMatrix`.

    Examples:
        >>> dim(TermDocumentMatrix(c("win cash", "call now")))
        [1] 4 2
    """
    corpus, options = Corpus(VectorSource(x)) if is_data(x) else x, checked_control(control)
    if isinstance(corpus, TextCorpus):
        counts = _count_texts(corpus, options)
    elif isinstance(corpus, DocumentCorpus):
        counts = _count_documents(corpus, options)
    else:
        raise TypeError(f"x must be a corpus or a vector of texts, not {shown(x)}")
    if "weighting" not in options:
        return counts.T
    weighted = checked_function(options["weighting"], "weighting")(counts.T)
    return term_matrix(weighted, "the result of weighting")


@declare("tm")
def termFreq(doc: object, control: object = None) -> Vector:
    """The count of each term of one document.

    Args:
        doc: A document, or its lines of text.
        control: The options of `DocumentTermMatrix`.

    Examples:
        >>> c(termFreq("win cash win"))
        cash  win
           1    2
    """
    text = " ".join(filter(None, lines_of(doc)))
    counts = _count_documents(VCorpus(VectorSource(text)), checked_control(control))
    counts = counts.keeping(TERMS, counts.totals(TERMS) > 0)
    result = Vector(counts.totals(TERMS).astype(int), counts.colnames)
    result.attributes = {"class": Vector(["term_frequency", "integer"])}
    return result


def _count_documents(corpus: DocumentCorpus, control: Control) -> TermMatrix:
    """A VCorpus has its terms in R's order of text."""
    tokens = document_tokens(corpus, control)
    counts = _within_local_bounds(
        _counted(tokens, sorted_text(tokens.words), corpus.names), control
    )
    if "dictionary" in control:
        counts = _with_terms(counts, sorted_text(_dictionary(control)))
    return _within_global_bounds(counts, control)


def _count_texts(corpus: TextCorpus, control: Control) -> TermMatrix:
    """A SimpleCorpus has its terms as they appear, with those of one document by code point."""
    tokens = text_tokens(corpus, control)
    counts = _within_local_bounds(_counted(tokens, sorted(tokens.words), corpus.names), control)
    terms: list[str] = counts.labels(TERMS).values[pd.unique(counts.places(TERMS))].tolist()
    counts = _with_terms(counts, list(dict.fromkeys(terms + _dictionary(control))))
    if is_true(control.get("stemming")):
        counts = _stemmed(counts, corpus.tags["language"], control)
    return _within_global_bounds(counts, control)


def _counted(tokens: Tokens, terms: list[str], ids: Labels) -> TermMatrix:
    columns = _positions(tokens.words, terms)[tokens.codes]
    return _summed(np.ones(len(columns)), tokens.owners, columns, ids, terms)


def _summed(
    values: Array, rows: Array, columns: Array, ids: Labels, terms: list[str]
) -> TermMatrix:
    """The matrix in which the values of each cell are added up, stored document by document."""
    from scipy.sparse import csr_array

    sparse = csr_array((values, (rows, columns)), (len(ids or ()), len(terms)))
    return TermMatrix(sparse.tocoo(), (ids or None, tuple(terms) or None))


def _stemmed(counts: TermMatrix, language: object, control: Control) -> TermMatrix:
    """In a SimpleCorpus, R stems the terms after counting, and measures them again."""
    stems = list(map(stemmer_for(language), counts.labels(TERMS).values))
    terms, cells = sorted_text(list(set(stems))), counts.sparse
    merged = _summed(
        cells.data, cells.row, _positions(stems, terms)[cells.col], counts.rownames, terms
    )
    shortest, longest = limits_in(control, "wordLengths", 3)
    return merged.keeping(TERMS, np.array([shortest <= len(term) <= longest for term in terms]))


def _with_terms(counts: TermMatrix, terms: list[str]) -> TermMatrix:
    """The matrix with these columns, which include all that it has."""
    cells = counts.sparse
    columns = _positions(counts.labels(TERMS).values.tolist(), terms)[cells.col]
    sparse = type(cells)((cells.data, (cells.row, columns)), (counts.shape[0], len(terms)))
    return TermMatrix(sparse, (counts.rownames, tuple(terms) or None))


def _within_local_bounds(counts: TermMatrix, control: Control) -> TermMatrix:
    fewest, most = limits_in(control.get("bounds"), "local", 1)
    values = counts.sparse.data
    counts = counts.with_values(values * ((values >= fewest) & (values <= most)), counts.weighting)
    return counts.keeping(TERMS, counts.totals(TERMS) > 0)


def _within_global_bounds(counts: TermMatrix, control: Control) -> TermMatrix:
    fewest, most = limits_in(control.get("bounds"), "global", 0)
    documents = counts.totals(TERMS, counts.sparse.data > 0)
    return counts.keeping(TERMS, (documents >= fewest) & (documents <= most))


def _dictionary(control: Control) -> list[str]:
    terms = dict.fromkeys(lines_of(control.get("dictionary")))
    return [term for term in terms if term is not None]


def _positions(words: list[str], among: list[str]) -> Array:
    position_of = {term: at for at, term in enumerate(among)}
    return np.array([position_of[word] for word in words], dtype=np.intp)
