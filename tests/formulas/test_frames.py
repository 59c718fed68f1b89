import numpy as np
import pandas as pd
import pyarrow
import pytest
import scipy.sparse

from rstyle import as_formula, c, matrix, na_fail, na_omit, na_pass
from rstyle.formulas.design import Design
from rstyle.formulas.frames import frame_of_arrays, model_frame
from rstyle.formulas.schema import Schema

NAN = np.nan
DATA = pd.DataFrame(
    {
        "y": [1.0, 2, NAN, 4, 5],
        "a": [1.0, NAN, 3, NAN, 5],
        "s": ["p", "only here", "q", None, "q"],
        "f": pd.Categorical(["1", "2", "1", None, "1"], ["1", "2", "100000"]),
    },
    index=list("vwxyz"),
)


@pytest.mark.parametrize(
    ("na_action", "kept"),
    [(na_omit, "vz"), ("na.omit", "vz"), ("na_rpart", "vwz"), (na_pass, "vwxyz")],
)
def test_na_actions(na_action, kept):
    frame = model_frame("y ~ .", DATA, na_action=na_action)
    assert "".join(frame.index) == kept
    assert len(frame.omitted) == 5 - len(kept)


def test_a_removed_variable_still_drops_its_rows_as_in_r_but_is_not_needed_again():
    frame = model_frame("y ~ . - a", DATA)
    assert "".join(frame.index) == "vz"
    assert len(frame.schema.encode(DATA.drop(columns="a").iloc[[0]])[0]) == 2


def test_text_loses_the_levels_of_dropped_rows_and_a_factor_does_not():
    _, text, factor = model_frame("y ~ .", DATA).predictors
    assert (text.levels, factor.levels) == (("p", "q"), ("1", "2", "100000"))


@pytest.mark.parametrize(
    ("subset", "kept"),
    [
        (c(5, 1, 1), "zvv"),
        (-c(1, 2), "xyz"),
        (["x", "v"], "xv"),
        (DATA["a"] > 1, "xz"),
        (DATA["a"].astype("Float64") > 1, "xz"),
    ],
)
def test_subset(subset, kept):
    frame = model_frame("y ~ a", DATA, subset=subset, weights=[0, 1, 2, 3, 4], na_action=na_pass)
    assert "".join(frame.index) == kept
    assert frame.weights.tolist() == ["vwxyz".index(row) for row in kept]


@pytest.mark.parametrize(
    "name",
    ["1", "Intercept", "log(a)", ".", "a`b\\", "", "İl adı", "TRUE", "__import__('os').abort()", 7],
)
def test_any_column_name_is_only_a_name(name):
    data = pd.DataFrame({"y": [1, 2], "a": [1, np.e], name: [5, 6]})
    frame = model_frame("y ~ . + log(a) - a", data)
    assert [column.values.tolist() for column in frame.predictors] == [[5, 6], [0, 1]]
    assert len(set(frame.schema.names)) == 2
    reopened = Schema.from_state(frame.schema.to_state())
    assert reopened == frame.schema
    assert reopened.encode(data.iloc[:, ::-1])[0][0].tolist() == [5, 6]


def test_new_data_is_scaled_as_the_training_data_was():
    schema = model_frame("y ~ scale(x)", {"y": 0, "x": [0.1, 0.2, 0.3]}).schema
    (scaled,), _ = Schema.from_state(schema.to_state()).encode({"x": 0.5})
    assert scaled.tolist() == [pytest.approx(3, abs=1e-14)]


@pytest.mark.parametrize(
    "values",
    [
        [100000, 1],
        [1e5, 1.0],
        ["100000", "1"],
        pd.Categorical(["100000", "1"], ["x", "100000", "1"]),
    ],
)
def test_levels_are_matched_by_label(values):
    assert model_frame("y ~ f", DATA).schema.encode({"f": values})[0][0].tolist() == [2, 0]


def test_an_unseen_level_raises_or_counts_as_missing():
    schema = model_frame("y ~ f", DATA).schema
    with pytest.raises(ValueError, match=r"'f' of newdata has levels .* not seen, \['3'\]"):
        schema.encode({"f": [3, 2]})
    with pytest.warns(UserWarning, match="count as missing"):
        assert schema.encode({"f": [3, 2]}, "skip")[0][0].tolist() == [-1, 1]


def test_a_row_taken_as_a_series_is_one_row():
    columns, index = model_frame("y ~ .", DATA).schema.encode(DATA.iloc[4])
    assert (np.ravel(columns).tolist(), index.tolist()) == ([5, 1, 0], ["z"])


def test_a_matrix_without_names_is_matched_by_position():
    named = frame_of_arrays(pd.DataFrame({"p": [1, 2], "q": [3, 4]}), ["a", "b"]).schema
    unnamed = frame_of_arrays(matrix(c(1, 2, 3, 4), 2), ["a", "b"]).schema
    swapped = pd.DataFrame({"q": [8], "p": [9]})
    assert np.ravel(named.encode(swapped)[0]).tolist() == [9, 8]
    assert np.ravel(named.encode(np.array([[8, 9]]))[0]).tolist() == [8, 9]
    assert np.ravel(unnamed.encode(swapped)[0]).tolist() == [8, 9]
    with pytest.raises(ValueError, match="3 columns where the model has 2"):
        unnamed.encode(np.ones((1, 3)))


def test_the_response_on_the_right_is_dropped_every_time():
    for _ in range(2):
        with pytest.warns(UserWarning, match="response also stands on the right"):
            assert model_frame("y ~ y + a", DATA).schema.names == ("a",)


def test_a_formula_prints_as_in_r():
    assert str(as_formula("y~a+log( b )")) == "y ~ a + log(b)"
    assert model_frame(as_formula("y~a"), DATA).schema.names == ("a",)


@pytest.mark.parametrize(
    ("formula", "options", "message"),
    [
        ("y ~ . - nope", {}, "data has no column 'nope'"),
        ("Y ~ .", {}, "no column 'Y'; did you mean 'y'"),
        ("y", {}, "needs one ~"),
        ("y ~ a ~ s", {}, "needs one ~"),
        ("~ a", {}, "needs a response"),
        ("y ~ 1", {}, "no predictor"),
        ("y ~ a +", {}, "ends too early"),
        ("y ~ log(a", {}, r"'\)' is missing"),
        ("y ~ my column", {}, "unexpected 'column' at character 8.*backticks"),
        ("y ~ a, s", {}, r"Join columns with \+"),
        ("y ~ a %% 2", {}, r"goes inside I\(\)"),
        ("y ~ d$a", {}, "no column 'd'"),
        ("y ~ I(a * (rank == 1))", {}, "no column 'rank'"),
        ("y ~ I(a <- 1)", {}, "unexpected '<-'"),
        ("cbind(y, a) ~ s", {}, "must be one column"),
        ("y ~ 2", {}, "backticks"),
        ("y ~ lgo(a)", {}, "no function 'lgo'"),
        ("y ~ system('ls')", {}, "no function 'system'"),
        ("y ~ log(s)", {}, r"in 'log\(s\)'.*numeric"),
        ("y ~ I(s + 1)", {}, "non-numeric argument"),
        ("y ~ mean(a)", {}, "has 1 values, but data has 5 rows"),
        ("y ~ a", {"weights": [1, 2]}, "weights has 2 values"),
        ("y ~ a", {"weights": "s"}, "weights must be numbers"),
        ("y ~ a", {"subset": [-1, 1]}, "subset: cannot mix"),
        ("y ~ a", {"subset": [False]}, "subset selects no rows"),
        ("y ~ a", {"subset": [2, 4]}, "no rows of data are left.*'a' is missing in 2"),
        ("y ~ a", {"na_action": na_fail}, "'y' has missing values"),
        ("y ~ a", {"na_action": "drop"}, "na_action must be one of"),
    ],
)
def test_mistakes_are_named(formula, options, message):
    with pytest.raises((ValueError, TypeError, IndexError), match=message):
        model_frame(formula, DATA, **options)


@pytest.mark.parametrize(
    ("newdata", "message"),
    [
        ({"b": [1]}, "newdata has no column 'a'"),
        ({"a": ["1,5"]}, r"column 'a' of newdata holds text \(such as '1,5'\).*fitted on numbers"),
        ({"a": pd.to_datetime(["2020-01-01"])}, "holds dates"),
        (pd.DataFrame([[1, 2]], columns=["a", "a"]), "more than one column named 'a'"),
        (scipy.sparse.eye(2), r"convert it first, with \.toarray\(\)"),
        (pyarrow.table({"a": [1]}), r"convert it first, with \.to_pandas\(\)"),
        ("file.csv", "newdata must be a DataFrame"),
    ],
)
def test_bad_newdata_is_named(newdata, message):
    with pytest.raises((ValueError, TypeError), match=message):
        model_frame("y ~ a", DATA).schema.encode(newdata)


def test_a_missing_factor_makes_its_design_columns_missing():
    schema = model_frame("y ~ a + f", DATA).schema
    row = Design(schema).matrix(schema.encode({"a": 1.0, "f": [None]})[0])
    np.testing.assert_array_equal(row, [[1, NAN, NAN, NAN]])


def test_a_computed_flag_of_scale_is_no_number():
    frame = model_frame("y ~ scale(x, center = 1 < 2, scale = 1 > 2)", {"y": 0, "x": [1, 2, 6]})
    assert frame.predictors[0].values.tolist() == [-2, -1, 3]
