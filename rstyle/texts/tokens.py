"""All the words of a corpus, with each distinct one stored, and so cleaned, only once."""

import itertools
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd

from rstyle.texts.documents import lines_of
from rstyle.values.arrays import Vector
from rstyle.values.cells import Array, character_cells


class Tokens(NamedTuple):
    """The words of some documents, in the order of the text.

    Attributes:
        words: The distinct words.
        codes: For each word of the text, its position among those.
        owners: The position of its document.
        documents: The number of documents.
    """

    words: list[str]
    codes: Array
    owners: Array
    documents: int

    @classmethod
    def of(cls, documents: Iterable[Sequence[str | None]]) -> Self:
        """The tokens of each document's words, less any that are missing."""
        lengths, first_seen = [], dict[str | None, str | None]()
        words: list[str | None] = []
        for document in documents:
            lengths.append(len(document))
            words += map(first_seen.setdefault, document, document)  # Frees the repeats.
        codes, distinct = _factorized(words)
        owners = np.repeat(np.arange(len(lengths)), lengths)
        return cls(distinct, codes[codes >= 0], owners[codes >= 0], len(lengths))

    def renamed(self, words: Sequence[str | None]) -> "Tokens":
        """The tokens with a new spelling for each distinct word, or None to drop it."""
        new_codes, distinct = _factorized(words)
        codes = new_codes[self.codes]
        return Tokens(distinct, codes[codes >= 0], self.owners[codes >= 0], self.documents)

    def keeping(self, is_wanted: Callable[[str], bool]) -> "Tokens":
        """The tokens of the words that pass a test."""
        return self.renamed([word if is_wanted(word) else None for word in self.words])

    def respelt(self, transformation: Callable[[Any], Any]) -> "Tokens":
        """The tokens after a function that changes each text of a vector on its own."""
        return self.renamed(lines_of(transformation(Vector.of(character_cells(self.words)))))

    def by_document(self, function: Callable[[Any], Any]) -> "Tokens":
        """The tokens after a user's function, which may do anything to a document's words."""
        words = character_cells(self.words).take(self.codes)
        edges = self.owners.searchsorted(np.arange(self.documents + 1)).tolist()
        parts = (Vector.of(words.take(slice(*span))) for span in itertools.pairwise(edges))
        return Tokens.of(lines_of(function(part)) for part in parts)


def _factorized(words: Sequence[str | None]) -> tuple[Array, list[str]]:
    codes, distinct = pd.factorize(np.array(words, dtype=object))
    return codes, distinct.tolist()
