import pandas as pd
import pytest

from oracle import recorded
from rstyle import (
    DiffersFromRWarning,
    aggregate,
    c,
    data,
    mean,
    na_pass,
    r_text,
    rlist,
    rmax,
    rrange,
    sd,
    unique,
    xtabs,
)

R = recorded(__file__, "aggregation")
cars, air, least = data("mtcars").rloc[:, [1, 2, 4, 9]], data("airquality"), 100


@pytest.mark.parametrize("formula", [name for name in R.names if "~" in name])
def test_a_formula_means_what_it_does_in_r(formula):
    assert r_text(aggregate(formula, cars, mean)).rstrip() == R.text(formula).rstrip()


def test_rows_are_chosen_as_in_r():
    hot = aggregate("Ozone ~ Month", mean, data=air, subset=lambda: Temp > 80)  # noqa: F821
    assert r_text(hot).rstrip() == R.text("subset").rstrip()
    whole = aggregate("Solar.R ~ Month", air, mean, na_action=na_pass)
    assert r_text(whole).rstrip() == R.text("na.pass").rstrip()


@pytest.mark.parametrize(
    ("formula", "function", "message"),
    [
        ("mpg ~ cly", mean, "no column 'cly'"),
        ("~ cyl", mean, "left of the ~"),
        ("mpg ~ cyl", unique, "equally many values for each group"),
    ],
)
def test_refuses(formula, function, message):
    with pytest.raises(ValueError, match=message):
        aggregate(formula, data("mtcars"), function)


def test_groups_must_fit_the_rows():
    with pytest.raises(ValueError, match="a value for each of the rows"):
        aggregate([1, 2, 3], [[1, 2]], mean)


@pytest.mark.parametrize(
    ("name", "function"), [("range", rrange), ("named", lambda x: c(m=mean(x), s=sd(x)))]
)
def test_several_values_get_a_column_each(name, function):
    with pytest.warns(DiffersFromRWarning, match="as a matrix"):
        spread = aggregate("cbind(mpg, hp) ~ am", cars, function)
    assert r_text(spread).rstrip() == R.text(name).rstrip()


def test_only_some_groups_have_names():
    groups = rlist(cars.r.am, b=cars.r.cyl)
    assert r_text(aggregate(cars.r.mpg, groups, mean)).rstrip() == R.text("partly named").rstrip()


def test_dates_stay_dates():
    days = pd.DataFrame(
        {"day": pd.to_datetime(["2020-01-02", "2020-01-01"] * 2), "g": [1, 1, 2, 2]}
    )
    for name, result in {
        "of dates": aggregate("day ~ g", days, rmax),
        "by dates": aggregate("g ~ day", days, rmax),
        "dates in a list": aggregate(days, [days.r.day], rmax),
        "counts of dates": xtabs("~ day", days),
    }.items():
        assert r_text(result).rstrip() == R.text(name).rstrip()
