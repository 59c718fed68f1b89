"""The spam lesson: from messages to a matrix of terms, and on to a model."""

import string
from collections.abc import Iterator

import numpy as np
import pandas as pd

import rstyle as r
from benchmarks.harness import Case, Group
from benchmarks.inputs import SEED

# R's svm needs SparseM for a sparse matrix, so there the commoner terms are made dense.
_R_SETUP = """
library(tm); library(e1071)
terms_of <- function(texts) {
  corpus <- tm_map(VCorpus(VectorSource(texts)), content_transformer(tolower))
  corpus <- tm_map(tm_map(corpus, removeNumbers), removeWords, stopwords())
  corpus <- tm_map(tm_map(corpus, removePunctuation), stemDocument)
  DocumentTermMatrix(tm_map(corpus, stripWhitespace))
}
common_terms <- function(texts) removeSparseTerms(terms_of(texts), 0.998)
yes_or_no <- function(dtm) {
  present <- apply(dtm, 2, function(x) ifelse(x > 0, "Yes", "No"))
  predict(naiveBayes(present[-(1:1000), ], d$kind[-(1:1000)]), present[1:1000, ])
}
"""


def groups() -> Iterator[Group]:
    few, many = messages(5_000), messages(50_000)
    dtm = _common_terms(few.text)
    lesson = [
        Case("text to matrix", lambda: _terms_of(few.text), "terms_of(d$text)"),
        Case("apply, naiveBayes, predict", lambda: _yes_or_no(dtm, few.kind), "yes_or_no(dtm)"),
    ]
    yield Group("5,000 messages", lesson, {"d": few}, _R_SETUP + "dtm <- common_terms(d$text)")
    models = [
        Case(
            "text to naiveBayes",
            lambda: r.naiveBayes(_common_terms(many.text), many.kind),
            "naiveBayes(as.matrix(common_terms(d$text)), d$kind)",
        ),
        Case(
            "text to svm",
            lambda: r.svm(_common_terms(many.text), many.kind, kernel="linear"),
            'svm(as.matrix(common_terms(d$text)), d$kind, kernel = "linear", scale = FALSE)',
        ),
    ]
    yield Group("50,000 messages", models, {"d": many}, _R_SETUP)


def messages(count: int) -> pd.DataFrame:
    """Made-up words by Zipf's law, among stop words. Spam and ham favour different ones."""
    generator = np.random.default_rng(SEED)
    letters, endings = list(string.ascii_lowercase), ["", "", "", "s", "ing", "ed", "!", ",", "2"]
    stems = ["".join(generator.choice(letters, size)) for size in generator.integers(3, 9, 20_000)]
    words = np.array([*r.stopwords()[:60], *stems], dtype=object)
    is_spam = generator.random(count) < 0.15
    lengths = generator.integers(4, 28, count)
    weights = generator.gamma(1, size=(2, len(words))) / np.arange(3, len(words) + 3)
    ham, spam = (generator.choice(words, lengths.sum(), p=p / p.sum()) for p in weights)
    chosen = np.where(is_spam.repeat(lengths), spam, ham)
    chosen += generator.choice(np.array(endings, dtype=object), len(chosen))
    texts = [" ".join(part).capitalize() for part in np.split(chosen, lengths.cumsum()[:-1])]
    kinds = pd.Categorical.from_codes(is_spam.astype(int), ["ham", "spam"])
    return pd.DataFrame({"text": texts, "kind": kinds})


def _terms_of(texts: pd.Series):
    corpus = r.tm_map(r.VCorpus(r.VectorSource(texts)), r.content_transformer(r.tolower))
    corpus = r.tm_map(r.tm_map(corpus, r.removeNumbers), r.removeWords, r.stopwords())
    corpus = r.tm_map(r.tm_map(corpus, r.removePunctuation), r.stemDocument)
    return r.DocumentTermMatrix(r.tm_map(corpus, r.stripWhitespace))


def _common_terms(texts: pd.Series):
    return r.removeSparseTerms(_terms_of(texts), 0.998)


def _yes_or_no(dtm, kinds: pd.Series):
    present = r.apply(dtm, 2, lambda x: r.ifelse(x > 0, "Yes", "No"))
    return r.predict(r.naiveBayes(present.rloc[1001:, :], kinds[1000:]), present.rloc[1:1000, :])
