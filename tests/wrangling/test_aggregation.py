import pytest

from oracle import recorded
from rstyle import aggregate, data, mean, na_pass, r_text, rrange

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
        ("mpg ~ cyl", rrange, "one value for each group"),
    ],
)
def test_refuses(formula, function, message):
    with pytest.raises(ValueError, match=message):
        aggregate(formula, data("mtcars"), function)


def test_groups_must_fit_the_rows():
    with pytest.raises(ValueError, match="a value for each of the rows"):
        aggregate([1, 2, 3], [[1, 2]], mean)
