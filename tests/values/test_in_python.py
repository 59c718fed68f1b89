"""Single values, lists, positions and predictions, as Python and pandas meet them."""

import json
import math
import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rstyle import (
    NA,
    NULL,
    Inf,
    Integer,
    NaN,
    as_r,
    c,
    copy_of,
    data,
    factor,
    identical,
    is_logical,
    lapply,
    mean,
    nrow,
    paste,
    predict,
    r_text,
    rlist,
    rpart,
    sample,
    seq,
    set_seed,
    split,
    which,
    which_min,
)
from rstyle.values.operators import operate

IRIS = data("iris")
OPERATORS = {
    "add": np.add, "sub": np.subtract, "mul": np.multiply, "truediv": np.divide, "pow": np.power,
    "floordiv": np.floor_divide, "mod": np.remainder, "lt": np.less, "eq": np.equal,
    "and": np.bitwise_and, "or": np.bitwise_or,
}  # fmt: skip
NUMBERS = st.one_of(
    st.sampled_from([0, 1, -1, 2, 0.5, True, False, Inf, -Inf, NaN, NA, 2**53, 1e308]),
    st.integers(-(2**31) + 1, 2**31 - 1).map(Integer),
    st.integers(-(10**10), 10**10),
    st.floats(-1e3, 1e3),
)


class TestSingleValues:
    @pytest.mark.filterwarnings("ignore:NAs produced by integer overflow")
    @pytest.mark.parametrize("name", OPERATORS)
    @given(x=NUMBERS, y=NUMBERS)
    def test_the_quick_operators_agree_with_those_of_vectors(self, name, x, y):
        quick = getattr(as_r(x), f"__{name}__")(y)
        assert identical(c(quick), operate(OPERATORS[name], [c(x), c(y)]))

    def test_python_takes_them_for_its_own(self):
        rows, average, label = nrow(IRIS), mean(c(1, 2)), paste("a", "b")
        assert json.dumps([rows, average, label]) == '[150, 1.5, "a b"]'
        assert (len(range(rows - 1)), f"{average:.2f}", label + "c") == (149, "1.50", "a bc")
        assert ("-" * nrow(IRIS.head(2)), {"a b": 1}[label]) == ("--", 1)
        assert label not in (None, "c")

    @pytest.mark.parametrize("missing", [NA, mean(c(1, NA)), mean(c(1, NA)) > 1, as_r(0) / 0])
    def test_a_missing_one_is_no_condition_but_pandas_knows_it(self, missing):
        with pytest.raises(ValueError, match="cannot be NA"):
            bool(missing)
        assert pd.isna(missing)
        assert math.isnan(missing)
        assert pd.Series([1.0, missing]).isna().tolist() == [False, True]

    def test_they_are_pickled_as_pythons_own(self):
        restored = pickle.loads(pickle.dumps([nrow(IRIS), mean(c(1)), paste("a"), nrow(IRIS) > 1]))
        assert list(map(type, restored)) == [int, float, str, bool]

    @pytest.mark.parametrize("x", [mean(c(1)), NULL])
    def test_assignment_into_them_says_how_to_start_a_vector(self, x):
        with pytest.raises(TypeError, match=r"x = c\(x\)"):
            x.rloc[2] = 1


class TestPositions:
    @pytest.mark.parametrize(
        "misuse",
        [
            lambda i: IRIS.iloc[-i],
            lambda i: IRIS.iloc[i, :2],
            lambda i: IRIS["Species"].iloc[i],
            lambda i: IRIS.reset_index()["Species"][i],
            lambda i: IRIS.iloc[sample(seq(1, 100), 150, replace=True)],
            lambda i: IRIS.iloc[which(IRIS.r.Species == "setosa")],
            lambda i: IRIS.iloc[which_min(IRIS.r[1])],
            lambda i: seq(1, 150)[i.rloc[1:5]],
            lambda i: c(0.1, 1, 10)[which_min(c(3, 1, 2))],
            lambda i: rlist(1, 2, 3)[which_min(c(3, 1, 2))],
        ],
    )
    def test_pythons_brackets_refuse_them(self, misuse):
        set_seed(7)
        with pytest.raises(TypeError, match=r"use \.rloc"):
            misuse(sample(149, 100))

    def test_what_is_right_still_works(self):
        set_seed(7)
        i = sample(150)
        assert IRIS.iloc[i - 1].index.tolist() == IRIS.loc[i].index.tolist() == i.tolist()
        assert IRIS.assign(order=i)["order"].tolist() == i.tolist()


class TestLists:
    def test_python_reads_them_as_a_sequence_and_by_name(self):
        parts = split(seq(1, 4), c("a", "b"))
        assert [part.tolist() for part in parts] == [[1, 3], [2, 4]]
        assert (parts.keys(), len(parts), "a" in parts, parts.get("z")) == (["a", "b"], 2, 1, None)
        assert parts[-1] is parts["b"] is dict(parts)["b"]

    def test_they_equal_the_plain_list_or_dict(self):
        assert lapply(c(1, 2), lambda x: x * 2) == [2, 4]
        assert rlist(a=1) == {"a": 1}
        assert rlist(a=1) != {"a": 2}

    def test_pandas_never_takes_named_members_for_rows(self):
        columns = lapply(IRIS.rloc[1:2], lambda x: x * 2)
        assert pd.DataFrame(dict(columns)).shape == (150, 2)
        assert np.array(rlist(c(1, 2), c(3, 4))).tolist() == [[1, 2], [3, 4]]
        with pytest.raises(TypeError, match=r"dict\(x\)"):
            pd.DataFrame(columns)

    def test_a_member_does_not_follow_its_variable(self):
        frame, vector = IRIS.head(2).copy(), c(1, 2)
        members = rlist(frame, vector)
        frame.rloc[1, 1] = vector.rloc[1] = 0.0
        assert (members.r[1].rloc[1, 1], members.r[2].rloc[1]) == (5.1, 1)


class TestPandasKeepsItsRules:
    def test_a_factor_that_becomes_a_column_compares_as_one(self):
        f = factor(c("a", NA))
        frame = pd.DataFrame({"given": f})
        frame["assigned"] = f
        assert (frame["given"] == "a").tolist() == [True, False]
        assert (frame["assigned"] != "a").tolist() == [False, True]
        assert r_text(copy_of(f) == "a") == "[1] TRUE   NA"

    def test_a_comparison_that_becomes_a_column_stays_logical(self):
        frame = pd.DataFrame({"x": [1.0, np.nan]})
        frame["big"] = frame.r.x > 0
        assert is_logical(frame["big"])
        assert r_text(frame.r.big) == "[1] TRUE   NA"
        assert len(frame[frame.r.x > 0]) == 1

    def test_pandas_own_results_align_by_label(self):
        guess = predict(rpart("Species ~ .", IRIS), IRIS, type="class")
        counts = guess.value_counts()
        assert type(counts) is pd.Series
        assert (counts - counts.iloc[::-1]).tolist() == [0, 0, 0]

    def test_probabilities_with_a_further_column_are_a_data_frame(self):
        p = predict(rpart("Species ~ .", IRIS), IRIS.head(1))
        p["truth"] = ["setosa"]
        assert (
            r_text(p)
            == "  setosa versicolor virginica  truth\n1      1          0         0 setosa"
        )


class TestModels:
    fit = rpart("Species ~ .", IRIS)

    def test_fields_are_found_as_r_finds_them(self):
        assert identical(self.fit.r.variable, self.fit.r["variable.importance"])
        assert self.fit.rloc[c("method")].keys() == ["method"]

    def test_a_field_that_rstyle_lacks_is_not_null(self):
        with pytest.raises(AttributeError, match="no field 'leaves'"):
            _ = self.fit.r.leaves

    def test_a_model_is_never_changed(self):
        with pytest.raises(TypeError, match="temporary copy"):
            self.fit.r.cptable.rloc[1, 1] = 0
        with pytest.raises(AttributeError, match="cannot be assigned"):
            self.fit.r.method = "anova"


@pytest.mark.parametrize("divisor", [-1.5, -1.0])
def test_a_remainder_of_zero_has_no_sign(divisor):
    for remainder in (c(3.0, 6.0) % divisor, as_r(3.0) % divisor):
        assert not np.signbit(np.asarray(remainder)).any()
