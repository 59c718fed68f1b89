"""Text as Python users meet it: files, pandas, mistakes and the libraries behind it."""

import pickle
import sys

import pandas as pd
import pytest
from rstyle.library.tm import content

from rstyle import (
    Corpus,
    DataframeSource,
    DiffersFromRWarning,
    DirSource,
    DocumentTermMatrix,
    PlainTextDocument,
    Terms,
    VCorpus,
    VectorSource,
    apply,
    as_character,
    as_matrix,
    c,
    colMeans,
    colSums,
    dim,
    head,
    ifelse,
    naiveBayes,
    names,
    removeNumbers,
    removeSparseTerms,
    rowMeans,
    rowSums,
    set_seed,
    stemDocument,
    stopwords,
    summary,
    svm,
    t,
    tm_map,
    tolower,
    tune,
    wordcloud,
    wordStem,
)
from rstyle.texts import languages

TEXTS = ["Win cash now", "call me now, now"]


def test_a_folder_is_read_in_the_order_of_its_names(tmp_path):
    (tmp_path / "inner").mkdir()
    (tmp_path / "b.txt").write_bytes("\ufeffone two\r\nthree\r\n".encode())
    (tmp_path / "A.TXT").write_bytes(b"four")
    (tmp_path / "inner" / "c.md").write_bytes("café".encode("latin-1"))
    corpus = VCorpus(DirSource(tmp_path))
    assert list(names(corpus)) == ["A.TXT", "b.txt"]
    assert list(content(corpus.r[2])) == ["one two", "three"]
    assert list(content(Corpus(DirSource(tmp_path, pattern="txt$")))) == ["one two\nthree"]
    assert len(DirSource(tmp_path, pattern="txt$", ignore_case=True)) == 2
    assert list(content(Corpus(DirSource(tmp_path, "latin1", "md", recursive=True)))) == ["café"]
    with pytest.raises(FileNotFoundError, match="no file to read"):
        DirSource(tmp_path, pattern="pdf")


def test_a_series_gives_a_sparse_matrix_that_pickles():
    dtm = DocumentTermMatrix(VCorpus(VectorSource(pd.Series(TEXTS, index=[7, 3]))))
    again = pickle.loads(pickle.dumps(dtm))
    assert list(Terms(again)) == ["call", "cash", "now", "now,", "win"]
    assert again.tocsr().toarray().tolist() == [[0, 1, 1, 0, 1], [1, 0, 1, 1, 0]]


def test_a_huge_matrix_stays_sparse_or_is_refused():
    dtm = DocumentTermMatrix([f"word{at}" for at in range(20_000)])
    assert list(dim(head(t(dtm).rloc[-1, :], 3))) == [3, 20_000]
    with pytest.raises(ValueError, match="removeSparseTerms"):
        as_matrix(dtm)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: VCorpus(TEXTS), "VectorSource"),
        (lambda: DataframeSource(pd.DataFrame({"text": TEXTS})), "doc_id"),
        (lambda: removeNumbers(VCorpus(VectorSource(TEXTS))), "tm_map"),
        (lambda: DocumentTermMatrix(tm_map(VCorpus(VectorSource(TEXTS)), tolower)), "transformer"),
        (lambda: tm_map(Corpus(VectorSource(TEXTS)), lambda x: "one"), "1 texts for 2"),
        (lambda: as_character(Corpus(VectorSource(TEXTS))), "sapply"),
        (lambda: Corpus(VectorSource(TEXTS)).rloc[3], "not among the 2"),
        (lambda: DocumentTermMatrix(TEXTS).rloc[c(1, 1), :], "twice"),
        (lambda: removeSparseTerms(DocumentTermMatrix(TEXTS), 99), "between 0 and 1"),
        (lambda: c(DocumentTermMatrix(TEXTS), DocumentTermMatrix(TEXTS)), "join their corpora"),
        (lambda: stopwords("catalan"), "no stop words for 'catalan'"),
        (lambda: wordStem("a", "klingon"), "no stemmer"),
        (lambda: wordcloud(c("a", "b"), 1), "a frequency for each"),
    ],
)
@pytest.mark.filterwarnings("ignore:.*past the end")
def test_a_mistake_is_named(mistake, message):
    with pytest.raises(Exception, match=message):
        mistake()


def test_where_r_is_wrong_there_is_a_warning():
    with pytest.warns(DiffersFromRWarning, match="ruins"):
        assert list(content(tm_map(Corpus(VectorSource(TEXTS)), PlainTextDocument))) == TEXTS
    with pytest.warns(DiffersFromRWarning, match="as English"):
        stemmed = stemDocument(PlainTextDocument("generously"), "porter")
    assert list(content(stemmed)) == ["gener"]


def test_laplace_on_a_matrix_of_text_is_flagged():
    present = apply(DocumentTermMatrix(TEXTS), 2, lambda x: ifelse(x > 0, "Yes", "No"))
    with pytest.warns(DiffersFromRWarning, match="laplace smooths the text"):
        naiveBayes(present, ["spam", "ham"], laplace=1)


def test_stems_that_would_not_be_rs_are_refused(monkeypatch):
    monkeypatch.setattr(languages.metadata, "version", lambda name: "3.0.1")
    with pytest.raises(ImportError, match="snowballstemmer<3"):
        wordStem("kinder", "de")


@pytest.mark.parametrize("function", [colSums, rowSums, colMeans, rowMeans, summary])
def test_what_r_refuses_of_a_sparse_matrix_is_pointed_out(function):
    dtm = DocumentTermMatrix(TEXTS)
    with pytest.warns(DiffersFromRWarning, match="fails on a matrix of terms"):
        assert str(function(dtm)) == str(function(as_matrix(dtm)))


def test_a_missing_library_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "snowballstemmer", None)
    with pytest.raises(ModuleNotFoundError, match=r"rstyle\[all\]"):
        wordStem("Katzen", "german")


def test_tune_takes_any_sparse_matrix():
    texts = ["win cash now", "call mum later", "win prize now", "later dinner", "cash later"] * 4
    dtm, kind = DocumentTermMatrix(c(*texts)), ["spam", "ham"] * 10
    tables = []
    for x in (as_matrix(dtm), dtm, dtm.tocsr()):
        set_seed(1)
        tables.append(tune(svm, x, kind, scale=False, ranges={"cost": [0.1, 10]}).performances)
    assert all(map(tables[0].equals, tables[1:]))
