"""Generated texts and options give R's matrices, and generated words R's stems."""

import random
from importlib.metadata import version

import numpy as np
import pytest

from oracle import run_r
from rstyle import wordStem
from tests.programs.judging import Verdict, judged

pytestmark = pytest.mark.live_r

WORDS = (
    "The the it's It win wins Winning winner cash! £5 £100 2nd a1 b.b e-mail café Été don't now "
    "now run runs running, ok (you) you _x_ 'tis naïve call Called calls 42 ... x’s"
)
ENDINGS = "ed ing ly es ies eed li ogi ion ative ll gener ness ful"
OPTIONS = [
    "tolower = FALSE",
    "removeNumbers = TRUE",
    "removePunctuation = TRUE",
    "stopwords = TRUE",
    "stemming = TRUE",
    "wordLengths = c(2, 4)",
    "bounds = list(global = c(2, 6))",
    "dictionary = c('wins', 'now', 'absent', 'win', 'call', 'calls', 'the', 'ok')",
    "weighting = weightTfIdf",
]


def matrix_program(seed):
    chance = random.Random(seed)
    documents = (chance.choices(WORDS.split(), k=chance.randrange(12)) for _ in range(14))
    texts = ", ".join(f'"{" ".join(words)}"' for words in documents)
    options = ", ".join(chance.sample(OPTIONS, chance.randrange(5)))
    return (
        f"library(tm); k <- {chance.choice(['Corpus', 'VCorpus'])}(VectorSource(c({texts})))\n"
        f"m <- DocumentTermMatrix(k, list({options})); as.matrix(m); inspect(m)\n"
        "findAssocs(m, Terms(m)[1], 0.25); removeSparseTerms(m, 0.8)"
    )


def test_matrices_under_any_options():
    trials = judged(map(matrix_program, range(25)))
    assert [str(trial) for trial in trials if trial.verdict is not Verdict.EQUAL] == []
    assert not any(trial.r.error for trial in trials)


@pytest.mark.skipif(not version("snowballstemmer").startswith("2."), reason="needs Snowball 2")
def test_the_stems_of_other_languages():
    answers = run_r(
        "for (language in SnowballC::getStemLanguages()) {\n"
        '  load(system.file("words", paste0(language, ".RData"), package = "SnowballC"))\n'
        "  words <- dat$word[seq(1, 1000, 5)]\n"
        "  value(language, list(words, SnowballC::wordStem(words, language)))\n"
        "}"
    )
    for language in answers.names:
        words, stems = answers.value(language)
        assert list(wordStem(words, language)) == list(stems), language


def test_english_stems():
    pieces = [*"aeiouyybcdlnstwx'", *ENDINGS.split()]
    chance = random.Random(1)
    made = ["".join(chance.choices(pieces, k=chance.randint(1, 5))) for _ in range(20_000)]
    answers = run_r(
        'load(system.file("words", "english.RData", package = "SnowballC"))\n'
        'words <- c(dat$word, made); value("words", words)\n'
        'value("stems", SnowballC::wordStem(words, "english"))',
        made=np.array(made, dtype=object),
    )
    assert list(wordStem(answers.value("words"), "english")) == list(answers.value("stems"))
