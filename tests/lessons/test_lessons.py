"""Each R file in scripts/ is translated and run, and must print what R printed."""

import functools
import re

import pytest

from oracle import recorded
from rstyle.lessons.comparison.in_python import run_in_python
from rstyle.lessons.translation import translate
from tests.lessons.running import SCRIPTS, output_of

NAMES = sorted(path.stem for path in SCRIPTS.glob("*.R"))
# These crowd several branches on to one line, which Python cannot.
TERSE = {name for name in NAMES if name.startswith(("language", "styles"))}


def source_of(name):
    return (SCRIPTS / f"{name}.R").read_text(encoding="utf-8")


@functools.cache
def printed(name):
    return output_of(source_of(name))


@pytest.mark.parametrize("name", [name for name in NAMES if name != "lecture_algae"])
def test_prints_what_r_printed(name):
    assert printed(name) == recorded(__file__, "lessons").text(name)


@pytest.mark.algae
def test_the_algae_example_has_the_slides_figures():
    assert printed("lecture_algae") == recorded(__file__, "algae").text("lecture_algae")
    assert printed("lecture_algae") == "[1] 12.27911\n[1] 0.512407\n"


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("lecture_trees_and_svm", "12 15 35 37 40 43 setosa"),
        ("lecture_trees_and_svm", "setosa 8 0 0 versicolor 0 10 1 virginica 0 0 11 [1] 0.03333333"),
        ("lecture_trees_and_svm", "setosa 24 0 0 versicolor 0 14 0 virginica 0 1 11"),
        ("lecture_trees_and_svm", "setosa 24 0 0 versicolor 0 15 3 virginica 0 0 8"),
        ("lecture_predictive_modelling", "c1 2 1 1 c2 3 0 0 c3 0 1 2 [1] 0.6"),
        ("lecture_predictive_modelling", "obsC3 -4 -3 12 [1] 28 [1] 493.991 [1] 22.22591"),
        ("lecture_predictive_modelling", "[1] 0.5916071 [1] 0.65633 [1] 0.290773 [1] 0.6745381"),
        ("lecture_predictive_modelling", "202 0.2 0.2666667 0.4666667 0.00000000 0.06666667"),
        ("lecture_predictive_modelling", "7 0 0 0 0 0 13 [1] 7.142857"),
    ],
)
def test_the_lectures_have_the_slides_figures(name, figures):
    assert figures in " ".join(printed(name).split())


@pytest.mark.parametrize("name", sorted(set(NAMES) - TERSE))
def test_has_one_line_for_each_of_rs(name):
    source = source_of(name)
    lines = source.split("\n")
    for step in translate(source).steps:
        in_r = [lines[number - 1] for number in step.lines]
        # Python has no line for a closing brace. The function that it closed is applied on a line.
        expected = [line for line in in_r if not re.fullmatch(r"\s*}", line)]
        assert len(step.python.split("\n")) == len(expected), step.python


@pytest.mark.parametrize("name", NAMES)
def test_keeps_every_comment_in_order(name):
    source = source_of(name)
    rest = translate(source).text
    for comment in re.findall(r"#.*", source):
        _, found, rest = rest.partition(comment)
        assert found, comment


@pytest.mark.parametrize("name", NAMES)
def test_calls_functions_by_their_names_in_r(name):
    assert not re.search(
        r"\b(compare|divide|rsum|rround|rprint)\(", translate(source_of(name)).text
    )


@pytest.mark.parametrize(
    "path", sorted(SCRIPTS.with_name("released").iterdir()), ids=lambda p: p.stem
)
def test_a_translation_by_the_first_release_still_prints_what_r_printed(path):
    expected = recorded(__file__, "lessons").text(path.stem)
    if path.stem == "language":  # It wrote 100000L as 100000, and x[["b"]] as x.rloc["b"].
        expected = expected.replace("[1] 31\n[1] 100000\n", "[1] 31\n[1] 1e+05\n")
        expected = expected.replace("[1] 2\n  b c.d", "b \n2 \n  b c.d")
    outcomes = run_in_python(path.read_text(encoding="utf-8"), SCRIPTS)
    assert [outcome.errors for outcome in outcomes if outcome.errors] == []
    assert "".join(outcome.output for outcome in outcomes) == expected
