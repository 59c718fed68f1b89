"""What a matrix of terms holds in place of plain counts."""

import numpy as np

from rstyle.declarations import declare
from rstyle.runtime.arguments import one_flag
from rstyle.runtime.warnings import RWarning, warn
from rstyle.texts.matrices import DOCS, TERM_FREQUENCY, TERMS, TermMatrix, term_matrix
from rstyle.values.cells import Array
from rstyle.values.numerics import libm


@declare("tm")
def weightTf(m: TermMatrix) -> TermMatrix:
    """The matrix as it is, labelled as counts.

    Args:
        m: A matrix of terms.

    Examples:
        >>> sum(weightTf(DocumentTermMatrix("win win now")))
        3.0
    """
    return term_matrix(m, "m").with_values(m.sparse.data.copy(), TERM_FREQUENCY)


@declare("tm")
def weightBin(m: TermMatrix) -> TermMatrix:
    """1 wherever a document has a term.

    Args:
        m: A matrix of terms.

    Examples:
        >>> sum(weightBin(DocumentTermMatrix("win win now")))
        2
    """
    return term_matrix(m, "m").with_values(np.ones(m.sparse.nnz, np.int64), "binary (bin)")


@declare("tm")
def weightTfIdf(m: TermMatrix, normalize: bool = True) -> TermMatrix:
    """Each count times log2(documents / documents with the term), so that rare terms weigh more.

    Args:
        m: A matrix of counts.
        normalize: Whether a count is first divided by the total of its document.

    Examples:
        >>> as_matrix(weightTfIdf(DocumentTermMatrix(c("win now", "call now"))))
            Terms
        Docs now win call
           1   0 0.5  0.0
           2   0 0.0  0.5
    """
    values, name = term_matrix(m, "m").sparse.data, "term frequency - inverse document frequency"
    if one_flag(normalize, "normalize"):
        lengths = _nonzero(m, DOCS, m.totals(DOCS), "empty document(s)")
        values, name = values / lengths[m.places(DOCS)], f"{name} (normalized)"
    spread = _nonzero(m, TERMS, m.totals(TERMS, values > 0), "unreferenced term(s)")
    rarity = libm.log2(m.count(DOCS) / spread)
    return m.with_values(values * rarity[m.places(TERMS)], f"{name} (tf-idf)")


def _nonzero(m: TermMatrix, heading: str, totals: Array, complaint: str) -> Array:
    """The totals, with R's warning of any 0, and a 1 in its place, which divides nothing."""
    if (is_zero := totals == 0).any():
        warn(f"{complaint}: {' '.join(m.labels(heading).values[is_zero])}", RWarning)
    return np.where(is_zero, 1, totals)
