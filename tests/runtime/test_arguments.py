import numpy as np
import pandas as pd
import pytest

from rstyle import data, rpart
from rstyle.runtime.arguments import (
    match_arg,
    one_flag,
    one_integer,
    one_number,
    suggests_arguments,
)


@suggests_arguments
def fit(newdata, *, cost=1, kernel="radial", minsplit=20, replace=False):
    return cost


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ("C", "cost"),
        ("kernal", "kernel"),
        ("data", "newdata"),
        ("min_split", "minsplit"),
        ("rep", "replace"),
    ],
)
def test_an_unknown_argument_suggests_the_right_one(given, meant):
    with pytest.raises(
        TypeError, match=rf"fit\(\) has no argument '{given}'; did you mean '{meant}'"
    ):
        fit(0, **{given: 1})


def test_with_nothing_near_the_arguments_are_listed():
    with pytest.raises(TypeError, match="it takes newdata, cost, kernel"):
        fit(0, verbosity=1)


def test_choices_may_be_abbreviated():
    choices = ["polynomial", "prob", "class"]
    assert match_arg("poly", choices, "type") == "polynomial"
    assert match_arg(["raw"], choices, "type", {"raw": "prob"}) == "prob"
    with pytest.raises(
        ValueError, match="type must be one of 'polynomial', 'prob', 'class', not 'p'"
    ):
        match_arg("p", choices, "type")


@pytest.mark.parametrize(
    "value", [2, np.float32(2), [2], np.array([[2]]), pd.Series([2], dtype="Int64")]
)
def test_a_vector_of_length_one_is_a_number(value):
    assert (one_number(value, "x"), one_integer(value, "x")) == (2.0, 2)


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ([1, 10], r"cost must be one number, not \[1, 10\]"),
        ("1", "cost must be one number, not '1'"),
        (np.nan, "cost must be a finite number"),
        (0, "cost must be above 0 and at most 5, not 0"),
    ],
)
def test_a_bad_number_is_named(value, message):
    with pytest.raises((TypeError, ValueError), match=message):
        one_number(value, "cost", above=0, at_most=5)


def test_a_value_that_prints_on_many_lines_is_named_by_its_type():
    with pytest.raises(TypeError, match=r"not an object of type Rpart$"):
        one_number(rpart("Species ~ .", data("iris")), "cp")


def test_text_is_no_flag():
    assert one_flag(np.True_, "scale") is True
    with pytest.raises(TypeError, match="scale must be True or False, not 'FALSE'"):
        one_flag("FALSE", "scale")
