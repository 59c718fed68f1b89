"""Questions about a matrix of terms."""

import math

import numpy as np

from rstyle.base.elementwise import rround
from rstyle.declarations import declare
from rstyle.runtime.arguments import one_integer, one_number
from rstyle.texts.documents import lines_of
from rstyle.texts.matrices import DOCS, TERMS, TermMatrix, term_matrix
from rstyle.values.arrays import Vector
from rstyle.values.cells import Array, Cells
from rstyle.values.columns import as_column
from rstyle.values.convert import numbers_of
from rstyle.values.labels import taken_labels
from rstyle.values.lists import List
from rstyle.values.recycling import recycled
from rstyle.values.scalars import Integer


@declare("tm")
def Terms(x: TermMatrix) -> Vector:
    """The terms of a matrix.

    Args:
        x: A matrix of terms.

    Examples:
        >>> Terms(DocumentTermMatrix("win cash"))
        [1] "cash" "win"
    """
    return term_matrix(x).labels(TERMS)


@declare("tm")
def Docs(x: TermMatrix) -> Vector:
    """The ids of a matrix's documents.

    Args:
        x: A matrix of terms.

    Examples:
        >>> Docs(DocumentTermMatrix(c("win", "cash")))
        [1] "1" "2"
    """
    return term_matrix(x).labels(DOCS)


@declare("tm")
def nTerms(x: TermMatrix) -> int:
    """The number of terms.

    Args:
        x: A matrix of terms.

    Examples:
        >>> nTerms(DocumentTermMatrix("win cash"))
        2
    """
    return Integer(term_matrix(x).count(TERMS))


@declare("tm")
def nDocs(x: TermMatrix) -> int:
    """The number of documents.

    Args:
        x: A matrix of terms.

    Examples:
        >>> nDocs(DocumentTermMatrix("win cash"))
        1
    """
    return Integer(term_matrix(x).count(DOCS))


@declare("slam", "row_sums")
def row_sums(x: TermMatrix) -> Vector:
    """The sum of each row, without making the matrix dense.

    Args:
        x: A matrix of terms.

    Examples:
        >>> from rstyle.library.slam import row_sums
        >>> row_sums(DocumentTermMatrix("win win cash"))
        1
        3
    """
    return _named_totals(x, TERMS if term_matrix(x).axis_of(DOCS) else DOCS)


@declare("slam", "col_sums")
def col_sums(x: TermMatrix) -> Vector:
    """The sum of each column, without making the matrix dense.

    Args:
        x: A matrix of terms.

    Examples:
        >>> from rstyle.library.slam import col_sums
        >>> col_sums(DocumentTermMatrix("win win cash"))
        cash  win
           1    2
    """
    return row_sums(term_matrix(x).T)


@declare("tm", "tm_term_score")
def tm_term_score(x: TermMatrix, terms: object) -> Vector:
    """For each document, the sum of its values for some terms.

    Args:
        x: A matrix of terms.
        terms: The terms to count. Those that the matrix lacks count for nothing.

    Examples:
        >>> tm_term_score(DocumentTermMatrix(c("win win", "call")), c("win", "prize"))
        1 2
        2 0
    """
    wanted = set(lines_of(terms))
    is_wanted = np.array([term in wanted for term in lines_of(Terms(x))], dtype=bool)
    return _named_totals(x.keeping(TERMS, is_wanted), DOCS)


@declare("tm")
def findFreqTerms(x: TermMatrix, lowfreq: float = 0, highfreq: float = math.inf) -> Vector | None:
    """The terms whose total over all documents is within two limits.

    Args:
        x: A matrix of terms.
        lowfreq: The least total.
        highfreq: The greatest.

    Examples:
        >>> findFreqTerms(DocumentTermMatrix(c("win cash", "win now")), 2)
        [1] "win"
    """
    totals = term_matrix(x).totals(TERMS)
    least, most = numbers_of(lowfreq, "lowfreq"), numbers_of(highfreq, "highfreq")
    wanted = (totals >= least) & (totals <= most)
    return Vector.of(Terms(x).cells.take(np.flatnonzero(wanted))) if len(totals) else None


@declare("tm")
def findMostFreqTerms(x: object, n: int = 6, INDEX: object = None) -> List | Vector:
    """The commonest terms of each document, with their counts.

    Args:
        x: A matrix of terms, or the result of `termFreq`.
        n: The most terms to give for a document.
        INDEX: A group for each document. The counts of a group's documents are added up.

    Examples:
        >>> findMostFreqTerms(DocumentTermMatrix("win win cash"), 1)
        $`1`
        win
          2
    """
    n = one_integer(n, "n", at_least=0)

    def commonest(counts: Vector) -> Vector:
        order = np.argsort(-counts.values, kind="stable")[: min(n, np.count_nonzero(counts.values))]
        return Vector.of(counts.cells.take(order), (taken_labels(counts.names, order),))

    if isinstance(x, Vector):
        return commonest(x)
    matrix = term_matrix(x)
    if INDEX is None:
        groups, labels = np.arange(matrix.count(DOCS)), lines_of(Docs(matrix))
    else:
        factor = as_column(INDEX, "INDEX").as_factor()
        groups, labels = factor.values, tuple(factor.levels)
    if len(groups) != matrix.count(DOCS):
        raise ValueError(f"INDEX has {len(groups)} values, for {matrix.count(DOCS)} documents")
    parts = (matrix.keeping(DOCS, groups == group) for group in range(len(labels)))
    return List((commonest(_named_totals(part, TERMS)) for part in parts), labels)


@declare("tm")
def removeSparseTerms(x: TermMatrix, sparse: float) -> TermMatrix:
    """The matrix without its rare terms.

    Args:
        x: A matrix of terms.
        sparse: A term stays if it is absent from less than this share of the documents.

    Examples:
        >>> Terms(removeSparseTerms(DocumentTermMatrix(c("win cash", "win now")), 0.4))
        [1] "win"
    """
    if not 0 < (sparse := one_number(sparse, "sparse")) < 1:
        raise ValueError(f"sparse must be a share between 0 and 1, such as 0.99, not {sparse:g}")
    documents = term_matrix(x).totals(TERMS, np.ones(x.sparse.nnz))
    return x.keeping(TERMS, documents > x.count(DOCS) * (1 - sparse))


@declare("tm")
def findAssocs(x: TermMatrix, terms: object, corlimit: object) -> List:
    """For each of some terms, the others that are correlated with it, from the strongest down.

    Args:
        x: A matrix of terms.
        terms: The terms to look up.
        corlimit: The least correlation, for all of them or for each.

    Examples:
        >>> findAssocs(DocumentTermMatrix(c("win cash", "call now")), "win", 0.5)
        $win
        cash
           1
    """
    known, wanted = lines_of(Terms(x)), lines_of(terms)
    limits = recycled(numbers_of(corlimit, "corlimit"), len(wanted), "corlimit")
    if not ((limits >= 0) & (limits <= 1)).all():
        raise ValueError("corlimit must be between 0 and 1")
    is_other = np.array([term not in wanted for term in known], dtype=bool)

    def associations(term: str | None, limit: float) -> Vector:
        if term not in known:
            return Vector(np.empty(0))
        correlations = _correlations(x, known.index(term))
        found = np.flatnonzero(is_other & (correlations >= limit))
        rounded = numbers_of(rround(correlations[found], 2))
        order = np.argsort(-rounded, kind="stable")
        return Vector(rounded[order], taken_labels(known, found[order]) or None)

    return List(map(associations, wanted, limits), wanted)


def _correlations(x: TermMatrix, term: int) -> Array:
    """Each term's correlation with one of them, over the documents."""
    count, values, is_own = x.count(DOCS), x.sparse.data, x.places(TERMS) == term
    own = x.totals(DOCS, values * is_own)
    means = x.totals(TERMS) / count
    products = x.totals(TERMS, values * own[x.places(DOCS)]) - count * (means * means[term])
    with np.errstate(invalid="ignore", divide="ignore"):  # A constant term has no correlation.
        lengths = np.sqrt(x.totals(TERMS, values * values) - count * (means * means))
        return np.asarray(products / (lengths * lengths[term]))


def _named_totals(x: TermMatrix, heading: str) -> Vector:
    return Vector.of(Cells(x.totals(heading), "double"), (x.dimnames[x.axis_of(heading)],))
