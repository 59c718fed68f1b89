"""Text: tm's corpora and document-term matrices, SnowballC's stems, and word clouds."""

# mypy: implicit-reexport
from rstyle.texts import inspection as _inspection
from rstyle.texts import metadata as _metadata
from rstyle.texts.clouds import comparison_cloud, wordcloud
from rstyle.texts.corpora import Corpus, SimpleCorpus, VCorpus
from rstyle.texts.counting import DocumentTermMatrix, TermDocumentMatrix, termFreq
from rstyle.texts.documents import PlainTextDocument
from rstyle.texts.languages import stopwords, wordStem
from rstyle.texts.mapping import content_transformer, getTransformations, tm_map
from rstyle.texts.phrases import ngrams
from rstyle.texts.sources import DataframeSource, DirSource, VectorSource
from rstyle.texts.terms import (
    Docs,
    Terms,
    findAssocs,
    findFreqTerms,
    findMostFreqTerms,
    nDocs,
    nTerms,
    removeSparseTerms,
    tm_term_score,
)
from rstyle.texts.transformations import (
    enc2utf8,
    removeNumbers,
    removePunctuation,
    removeWords,
    stemDocument,
    stripWhitespace,
)
from rstyle.texts.weighting import weightBin, weightTf, weightTfIdf
