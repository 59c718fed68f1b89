"""`data()` gives R's data sets."""

import hashlib

import numpy as np
import pytest

import rstyle as r
from oracle import recorded
from rstyle import data
from rstyle.lessons.translation import translate
from tests.programs.judging import Answer, trial_of

R = recorded(__file__, "shipped")
SHIPPED = data().query("Package != 'DMwR2'")


def words(*parts):
    texts = (
        word for part in parts if part is not None for word in r.as_character(r.c(part)).tolist()
    )
    return hashlib.md5(
        "|".join("NA" if word is None else word for word in texts).encode()
    ).hexdigest()


def described(x):
    """The same checksum as in shipped.R."""
    if r.is_list(x):
        return words(r.names(x), r.rownames(x), *map(described, r.as_list(x)))
    if r.is_character(x):
        return words(x)
    cells = np.nan_to_num(np.ravel(r.as_numeric(x)).astype("<f8"), nan=-np.inf)
    kind = r.c(r.rclass(x))[0] if r.is_factor(x) or r.inherits(x, "Date") else r.typeof(x)
    checksum = hashlib.md5(cells.tobytes()).hexdigest()
    return words(kind, r.levels(x), r.dim(x), r.unlist(r.dimnames(x)), checksum)


@pytest.mark.parametrize(("package", "name"), SHIPPED[["Package", "Item"]].to_numpy().tolist())
def test_same_types_levels_rows_and_bits_as_in_r(package, name):
    assert described(data(name, package)) == R.text(f"{package} {name}")


@pytest.mark.parametrize(
    ("lesson", "printed"),
    [
        ("library(MASS); library(ISLR2); ncol(Boston)", "13"),
        ("library(ISLR2); library(MASS); ncol(Boston)", "14"),
        ("library(MASS); library(ISLR2); library(MASS); ncol(Boston)", "13"),
        ("library(MASS); n <- ncol(Boston); library(ISLR2); n - ncol(Boston)", "1"),
        ("library(MASS); data(Boston); library(ISLR2); ncol(Boston)", "14"),
        ("library(MASS); Boston$a <- 1; library(ISLR2); ncol(Boston)", "15"),
        ("data(cars); library(caret); nrow(cars)", "50"),
        ("x <- data(iris); x", '"iris"'),
        ("library(MASS); ncol(ISLR2::Boston)", "13"),
        ("library(caret); nrow(cars)", "50"),
        ("library(caret); data(cars); nrow(cars)", "804"),
        ("data(Credit, package = 'ISLR'); ncol(Credit)", "12"),
        ("library(caret); data(BloodBrain); length(logBBB) + ncol(bbbDescr)", "342"),
        ("library(tidyverse); length(mpg)", "11"),
        ("library(ggplot2); with(mtcars, length(mpg))", "32"),
        ("library(ggplot2); n <- length(mpg); attach(mtcars); length(mpg) - n", "21"),
    ],
)
def test_a_lesson_gets_the_set_that_r_would(lesson, printed):
    assert trial_of(lesson, Answer("")).python == Answer(f"[1] {printed}\n")


@pytest.mark.parametrize(
    "lesson", ["library(DAAG); data(spam)", "data(spam, package = 'ElemStatLearn')", "nrow(Auto)"]
)
def test_a_namesake_from_another_package_is_refused(lesson):
    assert len(translate(lesson).problems) == 1


def test_titanic_is_a_four_way_table():
    assert str(data("Titanic")) + "\n" == R.text("Titanic printed")


def test_each_call_gives_a_fresh_copy():
    changed = data("iris")
    changed.iloc[0, 0], changed.iloc[0, 4] = 99, "virginica"
    changed.index.name = changed.columns.name = "changed"
    data("Titanic")[2, 0, 0, 0] = 0
    fresh = data("iris")
    assert fresh.iloc[0].tolist() == [5.1, 3.5, 1.4, 0.2, "setosa"]
    assert fresh.index.name is fresh.columns.name is None
    assert sum(data("Titanic")) == 2201


def test_the_list_can_be_narrowed_to_a_package():
    assert data(package="pROC").Item.tolist() == ["aSAH"]
    assert data("oil").keys() == ["fattyAcids", "oilType"]
    assert data("Glass", package="mlbench").shape == (214, 10)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("glass", "did you mean 'Glass'"),
        ("cu_summary", "did you mean 'cu.summary'"),
        ("irsi", "did you mean 'iris'"),
        ("algea", "did you mean 'algae'"),
        ("../README", "lists them"),
    ],
)
def test_an_unknown_name_suggests_the_nearest(name, message):
    with pytest.raises(ValueError, match=message):
        data(name)


def test_a_frame_in_place_of_its_name():
    with pytest.raises(TypeError, match="name must be a data set's name"):
        data(data("iris"))
