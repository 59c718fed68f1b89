import pytest

from oracle import run_r
from rstyle.language.deparsing import source_of
from rstyle.language.parser import parse_formula
from rstyle.language.tree import variable

SPELLINGS = {
    r'"caf\u00e9"': "café",
    r'"\u{e9}\U{1F600}"': "é😀",
    r'"\xc3\xa9\303\251é"': "ééé",
    r'"\ud83d\ude00"': "😀",
    r'"\x41\101"': "AA",
    r"'it\'s'": "it's",
    r'"\a\t\\n"': "\a\t\\n",
}


@pytest.mark.parametrize(("spelling", "text"), SPELLINGS.items())
def test_text_in_a_formula_has_all_of_rs_escapes(spelling, text):
    assert parse_formula(spelling).value == text
    assert parse_formula(source_of(variable(text))).name == text


def test_an_unknown_escape_is_refused():
    with pytest.raises(ValueError, match=r"\\q is not an escape"):
        parse_formula(r"y ~ `a\qb`")


@pytest.mark.live_r
def test_r_reads_the_spellings_alike():
    answers = run_r('value("texts", sapply(spellings, str2lang))', spellings=list(SPELLINGS))
    assert answers.value("texts").tolist() == list(SPELLINGS.values())
