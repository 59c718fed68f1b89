"""What `aggregate` refuses. The lesson styles_exploring.R compares its results with R's."""

import pytest

from rstyle import aggregate, data, mean, rrange


@pytest.mark.parametrize(
    ("formula", "function", "message"),
    [
        ("mpg ~ cly", mean, "no column 'cly'"),
        ("log(mpg) ~ cyl", mean, "a formula of column names"),
        ("mpg ~ cyl * am", mean, "a formula of column names"),
        ("mpg ~ cyl", rrange, "one value for each group"),
    ],
)
def test_refuses(formula, function, message):
    with pytest.raises(ValueError, match=message):
        aggregate(formula, data("mtcars"), function)


def test_groups_must_fit_the_rows():
    with pytest.raises(ValueError, match="a value for each of the rows"):
        aggregate([1, 2, 3], [[1, 2]], mean)
