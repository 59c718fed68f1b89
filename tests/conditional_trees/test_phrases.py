"""Lines of Python print what R prints, unless they warn that R errs."""

import warnings

import numpy as np
import pandas as pd
import pytest

import rstyle as r
from oracle import recorded
from rstyle.library import partykit
from tests.lessons.running import output_of
from tests.models.examples import differs_from_r
from tests.phrases import evaluated

ANSWERS = recorded(__file__, "phrases")
IRIS, MTCARS = r.data("iris"), r.data("mtcars")
TINY = IRIS.assign(x=IRIS["Petal.Length"] * 1e-7)
GAPS = IRIS.assign(Species=IRIS["Species"][1:])


@pytest.fixture(scope="module")
def variables():
    return {
        "partykit": partykit,
        "iris": IRIS,
        "mtcars": MTCARS,
        "fit": r.ctree("Species ~ .", IRIS),
        "cars": r.ctree("mpg ~ wt + hp", MTCARS),
        "kit": partykit.ctree("Species ~ .", IRIS),
        "few": IRIS.iloc[[0, 59, 119]],
        "graded": IRIS.assign(grade=pd.cut(IRIS["Petal.Length"], 3, labels=["S", "M", "L"])),
        "tied": r.data_frame(x=[*range(1, 41), np.nan], y=[0.0] * 20 + [20] * 20 + [5]),
        "tiny": TINY,
        "gaps": GAPS,
    }


@pytest.mark.parametrize("line", ANSWERS.names)
def test_a_line_warns_if_and_only_if_it_differs(line, variables):
    with warnings.catch_warnings(record=True, action="always") as given:
        printed = r.r_text(evaluated(line, variables)) + "\n"
    if any(each.category is r.DiffersFromRWarning for each in given):
        assert printed != ANSWERS.text(line)
    else:
        assert printed == ANSWERS.text(line)


def test_a_translation_calls_the_ctree_of_the_last_package_loaded():
    fit = "ctree(Species ~ ., iris, control = ctree_control(stump = TRUE))"
    printed = output_of(
        f"library(party)\nclass({fit})[1]\nlibrary(partykit)\nclass({fit})[1]\n"
        "class(party::ctree(Species ~ ., iris))[1]"
    )
    assert printed == '[1] "BinaryTree"\n[1] "constparty"\n[1] "BinaryTree"\n'


@differs_from_r
def test_a_removed_predictor_is_not_used():
    assert str(r.ctree("mpg ~ wt + hp - wt", MTCARS)) == str(r.ctree("mpg ~ hp", MTCARS))


@differs_from_r
@pytest.mark.parametrize("ctree", [r.ctree, partykit.ctree])
@pytest.mark.parametrize("formula", ["Species ~ {}", "{} ~ Species"])
def test_units_do_not_change_the_tree(ctree, formula):
    small, plain = (ctree(formula.format(name), TINY) for name in ("x", "Petal.Length"))
    assert r.predict(small, type="node").tolist() == r.predict(plain, type="node").tolist()


@differs_from_r
def test_rows_without_weight_are_no_leaf():
    fit = r.ctree("mpg ~ wt", MTCARS, weights=[0, 2] * 16)
    assert f"with {str(fit).count('*')} terminal nodes" in str(fit)


@differs_from_r
def test_equal_weights_leave_the_error_alone():
    fit = partykit.ctree("Species ~ .", IRIS, weights=[0.9] * 150, maxdepth=2)
    assert "versicolor (w = 48.6, err = 9.3%)" in str(fit)  # 5 of 54.


@differs_from_r
def test_probabilities_total_1_though_a_class_is_missing():
    chances = r.predict(partykit.ctree("Species ~ .", GAPS), IRIS[:1], type="prob")
    assert chances.to_numpy().tolist() == [[1, 0, 0]]
