import pytest

from rstyle import data, naiveBayes, predict


def test_a_warning_points_at_the_users_line_even_through_a_generic():
    fit = naiveBayes("Sex ~ as.factor(Bwt)", data("cats"))
    with pytest.warns(UserWarning, match="has not seen") as warned:
        predict(fit, {"Bwt": 99})
    assert [warning.filename for warning in warned] == [__file__]
