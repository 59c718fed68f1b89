import pytest

from rstyle import data, naiveBayes, predict


def test_a_warning_points_at_the_users_line_even_through_a_generic():
    fit = naiveBayes("factor(Bwt > 3) ~ Sex", data("cats"))
    with pytest.warns(UserWarning, match="has not seen") as warned:
        predict(fit, {"Sex": "X"})
    assert [warning.filename for warning in warned] == [__file__]
