"""The longer printouts of documents, corpora and matrices of terms."""

from typing import Any

import numpy as np

from rstyle.declarations import declare
from rstyle.display.printing import r_text
from rstyle.display.summaries import summary
from rstyle.display.summaries.frames import members_table
from rstyle.runtime.arguments import shown
from rstyle.runtime.writing import write_text
from rstyle.texts.corpora import AnyCorpus
from rstyle.texts.documents import Document
from rstyle.texts.matrices import DOCS, TERMS, TermMatrix
from rstyle.values.arrays import Matrix, Table
from rstyle.values.collation import text_order

_SAMPLE_SIZE = 10


@declare("tm", visible=False)
def inspect(x: object) -> Any:
    """Print a document's text, a corpus's documents, or the fullest part of a matrix of terms.

    Args:
        x: A document, a corpus or a matrix of terms.

    Returns:
        `x`, or the part of a matrix that was shown.

    Examples:
        >>> from rstyle.library.tm import inspect
        >>> _ = inspect(PlainTextDocument("Call me"))
        <<PlainTextDocument>>
        Metadata:  7
        Content:  chars: 7
        Call me
    """
    if isinstance(x, TermMatrix):
        sample = _fullest_part(x)
        _write(f"{x}", "Sample             :", r_text(sample))
        return sample
    if isinstance(x, Document):
        _write(f"{x}\n", *("NA" if line is None else line for line in x.lines))
    elif isinstance(x, AnyCorpus):
        _write(f"{x}\n", r_text(x.content, quote=False))
    else:
        raise TypeError(f"x must be a document, a corpus or a matrix of terms, not {shown(x)}")
    return x


def _write(*lines: str) -> None:
    write_text("", "\n".join(lines) + "\n")


def _fullest_part(x: TermMatrix) -> Matrix:
    """The documents and the terms with the largest totals, each in the order of their names."""
    part = x
    for heading in (DOCS, TERMS) if x.sparse.nnz else ():  # R shows all of a matrix of zeros.
        largest = np.argsort(-x.totals(heading), kind="stable")[:_SAMPLE_SIZE]
        names = x.labels(heading).values[largest].tolist()
        part = part.along(x.axis_of(heading), largest[text_order(names)])
    return Matrix.of(part.cells, part.dimnames, part.headings)


@summary.register(AnyCorpus)
def _summary(object: AnyCorpus) -> Table:
    """R describes a corpus as the list of its documents."""
    return members_table([("2", "PlainTextDocument", "list")] * len(object), object.names)
