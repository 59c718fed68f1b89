"""Nested lists of unequal lengths get our message, and not numpy's."""

import pytest

from rstyle import naiveBayes, rpart_control, runif, svm

RAGGED = [[1], [1, 2]]


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("x", lambda: svm(RAGGED, [1, 2])),
        ("x", lambda: naiveBayes(RAGGED, ["a", "b"])),
        ("xval", lambda: rpart_control(xval=RAGGED)),
        ("n", lambda: runif(RAGGED)),
    ],
)
def test_the_argument_is_named(name, call):
    with pytest.raises(ValueError, match=f"^{name} must not hold lists of unequal lengths"):
        call()
