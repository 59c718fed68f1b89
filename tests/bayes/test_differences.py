"""Where naive Bayes gives another answer than R's on purpose, or an error that names the cause."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pandas.testing import assert_frame_equal

from rstyle import DiffersFromRWarning, data, na_fail, naiveBayes, predict, table
from tests.models.examples import differs_from_r

APART = pd.DataFrame({"x": [-1.0, 0, 1, 9, 10, 11], "y": list("aaabbb")})


@pytest.fixture
def d():
    return pd.DataFrame(
        {"x": np.arange(1.0, 41), "g": list("uvwu") * 10, "y": ["a"] * 20 + ["b"] * 20}
    )


def raw(model, newdata, **options):
    return predict(model, newdata, type="raw", **options)


def test_a_density_that_underflows_does_not_favour_the_distant_class():
    model, far = naiveBayes("y ~ x", APART), {"x": [39.0, 5.5]}
    with pytest.warns(DiffersFromRWarning, match=r"in 1 row, .*'x'.*eps=0"):
        assert predict(model, far).tolist() == ["b", "b"]
    with pytest.warns(DiffersFromRWarning):
        assert_allclose(raw(model, far).iloc[0], [np.exp(-(39**2 - 29**2) / 2), 1])
    assert predict(model, far, eps=0).tolist() == ["a", "b"]


def test_far_from_every_class_the_nearest_wins():
    with pytest.warns(DiffersFromRWarning):
        assert predict(naiveBayes("y ~ x", APART), {"x": [-1e6, 1e6]}).tolist() == ["a", "b"]


def test_no_warning_where_an_underflow_changes_nothing():
    assert predict(naiveBayes("y ~ x", APART), {"x": [-1e6]}).tolist() == ["a"]


def test_the_floor_stays_for_a_class_in_which_the_column_is_constant():
    model = naiveBayes("y ~ x", APART.assign(x=[0.1, 0.1, 0.1, 9, 10, 11]))
    assert model.tables["x"][0, 1] == 0
    density = np.exp(-0.5) / np.sqrt(2 * np.pi)
    assert_allclose(raw(model, {"x": [9]}).iloc[0, 0], 0.001 / (0.001 + density))


@differs_from_r
def test_text_is_smoothed_as_a_factor_is(d):
    assert_allclose(naiveBayes("y ~ g", d, laplace=1).tables["g"], [[11 / 23, 6 / 23, 6 / 23]] * 2)


@differs_from_r
def test_an_unused_class_has_probability_zero():
    iris = data("iris")[:100]
    iris["Species"] = iris.Species.cat.reorder_categories(["virginica", "setosa", "versicolor"])
    iris["long"] = iris["Sepal.Length"] > 6
    model = naiveBayes("Species ~ .", iris)
    assert (raw(model, iris).virginica == 0).all()
    assert_allclose(raw(model, iris).sum(axis=1), 1)
    assert (predict(model, iris) == iris.Species).all()


def test_one_class(d):
    assert raw(naiveBayes("y ~ .", d[:20]), d).a.tolist() == [1] * 40


@differs_from_r
def test_numbers_given_for_a_factors_labels(d):
    d["g"] = pd.Categorical(np.where(d.x < 18, "30", "4"))
    model = naiveBayes("y ~ g", d)
    assert_frame_equal(raw(model, d.assign(g=d.g.astype(int))), raw(model, d))


@differs_from_r
def test_a_function_in_the_formula_is_evaluated_on_newdata(d):
    logs = d.assign(x=np.log(d.x))
    assert_allclose(raw(naiveBayes("y ~ log(x)", d), d), raw(naiveBayes("y ~ x", logs), logs))


def test_a_removed_column_is_not_needed(d):
    assert_frame_equal(raw(naiveBayes("y ~ . - g", d), d[["x"]]), raw(naiveBayes("y ~ x", d), d))


@differs_from_r
def test_a_date_is_a_number_in_one_unit(d):
    dated = d.assign(x=pd.to_datetime(d.x, unit="D"))
    in_seconds = dated.astype({"x": "datetime64[s]"})
    assert_allclose(raw(naiveBayes("y ~ x", dated), in_seconds), raw(naiveBayes("y ~ x", d), d))


def test_prob_is_a_synonym_of_raw(d):
    model = naiveBayes("y ~ .", d)
    assert_frame_equal(predict(model, d, type="prob"), raw(model, d))


def test_an_unseen_level_is_skipped_with_a_warning(d):
    with pytest.warns(UserWarning, match="'g' of newdata has levels that the model has not seen"):
        skipped = raw(naiveBayes("y ~ .", d), d.assign(g="new"))
    assert_frame_equal(skipped, raw(naiveBayes("y ~ x", d), d))


@pytest.mark.parametrize("empty", [np.nan, None, pd.NA])
def test_a_column_without_any_value_is_harmless(d, empty):
    padded = d.assign(X=empty)
    assert_frame_equal(raw(naiveBayes("y ~ .", padded), padded), raw(naiveBayes("y ~ .", d), d))


@pytest.mark.parametrize("response", [[0, 1], [False, True], ["no", "yes"], [-1.0, 1.0]])
def test_predictions_compare_equal_to_the_response(d, response):
    d["y"] = np.repeat(response, 20)
    d.index = [f"row {at // 2}" for at in range(40)]
    assert (predict(naiveBayes("y ~ .", d), d) == d.y).all()


def test_no_rows_to_predict(d):
    model = naiveBayes("y ~ .", d)
    assert raw(model, d[:0]).shape == (0, 2)
    assert predict(model, d[:0]).tolist() == []


def test_threshold_zero_keeps_impossible_classes_impossible(d):
    model = naiveBayes("y ~ g", d.assign(g=d.y))
    assert_array_equal(raw(model, {"g": ["a"]}, threshold=0), [[1, 0]])


def test_predictions_follow_changed_priors(d):
    model = naiveBayes("y ~ g", d)
    model.apriori[:] = [0.75, 0.25]
    assert_allclose(raw(model, d[:1]), [[0.75, 0.25]])
    model.apriori = [1, 2, 3]
    with pytest.raises(ValueError, match="apriori must have a count or share for each class"):
        predict(model, d)


FIT_MISTAKES = [
    (lambda d: naiveBayes("y ~ .", d, alpha=1), TypeError, "did you mean 'laplace'"),
    (lambda d: naiveBayes("y ~ .", d, laplace=-1), ValueError, "laplace must be at least 0"),
    (lambda d: naiveBayes("y ~ .", d[:21]), ValueError, "class 'b' has 1 value of 'x'"),
    (lambda d: naiveBayes("y ~ .", d.assign(x=d.x[:20])), ValueError, "'b' has 0 values of 'x'"),
    (lambda d: naiveBayes("y ~ .", d[:0]), ValueError, "no rows"),
    (lambda d: naiveBayes("y ~ .", d.assign(y=None)), ValueError, "missing in every row"),
    (lambda d: naiveBayes("y ~ log(x - 1)", d), ValueError, "infinite in row 0"),
    (lambda d: naiveBayes("y ~ .", d.assign(y=np.inf)), ValueError, "'y' is infinite"),
    (lambda d: naiveBayes("y ~ .", d.assign(x=d.x * 1e200)), ValueError, "'x' are too large"),
    (lambda d: naiveBayes("y ~ x * g", d), ValueError, "no interaction such as x:g"),
    (lambda d: naiveBayes("y ~ .", d.assign(x=None), na_action=na_fail), ValueError, "'x' has"),
    (lambda d: naiveBayes("y ~ ."), TypeError, "data is missing"),
    (lambda d: naiveBayes(d), TypeError, "the predictors and the response"),
    (lambda d: naiveBayes("y ~ .", d, data=d), TypeError, "not both"),
    (lambda d: naiveBayes(d[["x"]], d.y[:5]), ValueError, "y has 5 values, but x has 40 rows"),
    (lambda d: naiveBayes("y ~ .", table(d.y, d.g)), ValueError, "dimensions lack names"),
    (lambda d: naiveBayes("y ~ .", table(y=d.y, g=d.g) - 9), ValueError, "table of counts"),
    (lambda d: naiveBayes("y ~ I(g)", table(y=d.y, g=d.g)), ValueError, "only name dimensions"),
    (lambda d: naiveBayes("y ~ .", table(y=d.y, g=d.g), subset=1), TypeError, "subset picks rows"),
]


@pytest.mark.parametrize(("mistake", "error", "message"), FIT_MISTAKES)
def test_a_mistake_in_fitting(d, mistake, error, message):
    with pytest.raises(error, match=message):
        mistake(d)


PREDICTION_MISTAKES = [
    (lambda m, d: predict(m), TypeError, "newdata is missing"),
    (lambda m, d: predict(m, data=d), TypeError, "did you mean 'newdata'"),
    (lambda m, d: predict(m, d, type="response"), ValueError, "one of 'class', 'raw'"),
    (lambda m, d: predict(m, d, threshold=-1), ValueError, "threshold must be at least 0"),
    (lambda m, d: predict(m, d, eps=6, threshold=0), ValueError, "threshold must be above 0"),
    (lambda m, d: predict(m, d.astype({"x": str})), TypeError, "'x' of newdata holds text"),
    (lambda m, d: predict(m, d.replace(3.0, -np.inf)), ValueError, "'x' is infinite in row 2"),
]


@pytest.mark.parametrize(("mistake", "error", "message"), PREDICTION_MISTAKES)
def test_a_mistake_in_predicting(d, mistake, error, message):
    with pytest.raises(error, match=message):
        mistake(naiveBayes("y ~ .", d), d)


def test_a_class_that_never_saw_a_factor_is_ruled_out_where_that_has_a_value(d):
    holes = d.assign(g=d.g[:20])
    model = naiveBayes("y ~ .", holes)
    with pytest.warns(DiffersFromRWarning, match=r"class 'b' had no value of 'g'.*laplace=1"):
        assert_array_equal(raw(model, d), [[1, 0]] * 40)
    assert_allclose(raw(model, holes[20:]), raw(naiveBayes("y ~ x", d), d[20:]))


def test_where_every_class_lacks_a_factor_the_rest_of_the_row_decides(d):
    model = naiveBayes("y ~ .", d.assign(g=["u"] * 20 + [None] * 20, h=[None] * 20 + ["u"] * 20))
    with pytest.warns(UserWarning, match="had no value"):
        assert predict(model, d.assign(g="u", h="u")).tolist() == d.y.tolist()


def test_a_column_that_newdata_lacks_is_left_out(d):
    with pytest.warns(UserWarning, match=r"newdata lacks \['x'\].*did you mean 'X'"):
        chances = raw(naiveBayes("y ~ .", d[5:]), d.rename(columns={"x": "X"}))
    assert_allclose(chances, raw(naiveBayes("y ~ g", d[5:]), d))
