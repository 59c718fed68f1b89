# ruff: noqa: E721, F821
import pandas as pd
import pytest

from oracle import recorded
from rstyle import (
    as_matrix,
    attach,
    c,
    cbind,
    data,
    detach,
    head,
    length,
    mean,
    nrow,
    pi,
    r_text,
    rmax,
    rpart,
    sapply,
    seq,
    subset,
    table,
    tapply,
    transform,
    with_,
)

R = recorded(__file__, "columns")
iris, air, cars = data("iris"), head(data("airquality"), 8), data("mtcars")
k, Wind = 7.5, 100

CASES = {
    "a variable and columns": lambda: subset(
        iris, lambda: (Sepal_Length > k) & (Species == "virginica")
    ),
    "NA is not TRUE": lambda: subset(
        air, lambda: (Ozone > 20) & (Wind < 14), select=lambda: c(Temp, Ozone)
    ),
    "a range of columns": lambda: subset(air, lambda: Day < 3, select=lambda: seq(Solar_R, Temp)),
    "all but some columns": lambda: subset(
        air, lambda: Day < 3, select=lambda: -c(Ozone, seq(Temp, Month))
    ),
    "a matrix's columns": lambda: subset(as_matrix(head(cars, 2)), select=lambda: seq(hp, wt)),
    "with": lambda: with_(cars, lambda: tapply(mpg, cyl, mean)),
    "a table's headings": lambda: with_(cars, lambda: table(cyl, am)),
    "R's names in headings": lambda: with_(iris, lambda: head(cbind(Sepal_Width, Petal_Width), 1)),
    "R's names in a call": lambda: (
        rpart("Species ~ .", iris, subset=lambda: Sepal_Width > 3, xval=0).call
    ),
    "a function within": lambda: with_(
        cars, lambda: sapply(c(4, 6), lambda n: mean(mpg.rloc[cyl == n]))
    ),
    "one within another": lambda: with_(
        cars, lambda: nrow(subset(iris, lambda: Sepal_Length > rmax(wt)))
    ),
    "a list": lambda: with_({"a.b": seq(1, 3), "k": 2}, lambda: a_b * k),
    "transform": lambda: transform(
        air, Solar_R=None, Temp=lambda: Temp - 32, hot=lambda: Temp > 70, one=1
    ),
    "weights and subset": lambda: rpart(
        "mpg ~ hp", cars, weights=lambda: wt, subset=lambda: gear < k - 3, xval=0
    ),
}


@pytest.mark.parametrize("name", R.names)
def test_prints_as_in_r(name):
    assert r_text(CASES[name]()).rstrip() == R.text(name).rstrip()


def test_a_column_hides_a_local_variable_and_leaves_it_alone():
    x, y = 1, 10
    assert list(with_(pd.DataFrame({"x": [2, 3]}), lambda: x * y)) == [20, 30]
    assert x == 1
    assert with_({"x": 2}, lambda y=y: x * y) == 20


def test_a_function_keeps_its_name_and_the_column_takes_an_underscore():
    d = pd.DataFrame({"length": [2, 3], "type": ["a", "b"], "class": [1, 0]})
    assert with_(d, lambda: length(length_) + mean(class_)) == 2.5
    assert nrow(subset(d, lambda: type_ == "a")) == 1
    with pytest.raises(TypeError, match="write type_ for the column"):
        subset(d, lambda: (type == "a") | (class_ == 0))


def test_two_columns_with_one_spelling_are_both_found():
    assert with_({"a.b": 1, "a_b": 2}, lambda: (a_b, a_b_)) == (2, 1)


def test_a_global_that_is_assigned_among_columns_is_assigned():
    def count():
        global counted
        counted = length(mpg)

    with_(cars, count)
    assert globals().pop("counted") == 32


def test_the_data_is_never_changed():
    d = pd.DataFrame({"x": [1.0, 2.0]})

    def overwrite():
        x.rloc[1] = 0

    with_(d, overwrite)
    transform(d, x=0)
    attach(d)
    overwrite()
    detach(d)
    assert d["x"].tolist() == [1, 2]


def identities():
    return {name: id(value) for name, value in globals().items() if not name.startswith("__")}


def test_attached_columns_hide_earlier_ones_and_constants_but_not_variables():
    before = identities()
    first = pd.DataFrame({"a.b": [1], "u": [1], "k": [1], "pi": [1], "length": [1]})
    second = pd.DataFrame({"a.b": [2], "v": [2]})
    attach(first)
    attach(second)
    assert list(c(a_b, u, v, k, pi, length(length_))) == [2, 1, 2, 7.5, 1, 1]
    first = head(first)
    detach(first)
    assert (list(a_b), "u" in globals()) == ([2], False)
    globals()["v"] = "mine"
    detach()
    assert globals().pop("v") == "mine"
    assert identities() == before


def test_only_what_is_attached_can_be_detached():
    detach("package:MASS", unload=True)
    with pytest.raises(ValueError, match="iris is not attached"):
        detach(iris)
