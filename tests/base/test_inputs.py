"""The data that people really have, and their mistakes."""

import pickle

import numpy as np
import pandas as pd
import pytest

import rstyle as r
from rstyle import NA, c, matrix, seq, table
from rstyle.display import r_text

NUMBERS = [3, 1, None, 3]
TEXTS = ["b", "é", None, "b"]
ON_ANY_VECTOR = [
    *(r.c, r.as_character, r.as_factor, r.as_vector, r.is_na, r.rev, r.sort, r.order, r.rank),
    *(r.unique, r.duplicated, r.paste, r.head, r.length, r.complete_cases, r.rclass),
    lambda x: table(x, dnn="", useNA="ifany"),
    lambda x: r.rep(x, 2),
    lambda x: r.isin(x, c(3, "b")),
    lambda x: r.rmax(x, na_rm=True),
    lambda x: r.data_frame(a=x),
    lambda x: r.rbind(r.data_frame(a=x), r.data_frame(a=x)),
]
ON_NUMBERS = [
    *(r.as_numeric, r.sqrt, r.cumsum, r.diff, r.mean, r.which_max, r.scale, r.dnorm),
    lambda x: r.sd(x, na_rm=True),
    lambda x: r.quantile(x, na_rm=True),
    lambda x: r.cut(x, 2),
    lambda x: x * c(1, 2),
]


def awkward(values, dtype):
    return pd.Series(values, dtype=dtype, index=["z", "z", "a", "b"], name=0)


@pytest.mark.parametrize("dtype", ["Int8", "UInt64", "int32[pyarrow]", object])
@pytest.mark.parametrize("function", ON_ANY_VECTOR + ON_NUMBERS)
def test_any_column_of_integers_gives_the_plain_result(function, dtype):
    plain = r.as_integer(c(NUMBERS))
    assert r_text(function(awkward(NUMBERS, dtype))) == r_text(function(plain))


@pytest.mark.parametrize("dtype", [object, "string", "string[pyarrow]"])
@pytest.mark.parametrize("function", ON_ANY_VECTOR)
def test_any_column_of_text_gives_the_plain_result(function, dtype):
    assert r_text(function(awkward(TEXTS, dtype))) == r_text(function(c(TEXTS)))


def test_dates_stay_dates():
    days = pd.Series(pd.to_datetime(["2021-03-01", "2020-01-02"]))
    assert list(r.sort(days)) == list(r.rev(days)) == list(r.rrange(days)) == sorted(days)
    assert list(c(days, days)) == list(r.rep(days, 2)) == [*days, *days]
    assert table(days).names == ("2020-01-02", "2021-03-01")
    assert r.paste0("on ", days).tolist() == ["on 2021-03-01", "on 2020-01-02"]
    assert r.rbind(r.data_frame(day=days), r.data_frame(day=days))["day"].dtype.kind == "M"


def test_a_frame_with_r_attributes_is_still_plain_pandas(tmp_path):
    complete = r.na_omit(pd.DataFrame({"a": [1, np.nan, 3]}))
    assert r.attr(pickle.loads(pickle.dumps(complete)), "na.action").tolist() == [2]
    assert r.attr(complete["a"], "na.action") is r.attr(complete.rloc[-1], "na.action") is None
    complete.to_parquet(tmp_path / "complete.parquet")
    assert r_text(pd.read_parquet(tmp_path / "complete.parquet")) == r_text(complete)


def test_tail_keeps_the_row_numbers_of_a_frame_that_is_a_matrix():
    numbers = r.cbind(a=seq(1, 12), b=0.5)
    assert r_text(r.tail(numbers.to_pandas(), 4)) == r_text(r.tail(numbers, 4))


def test_a_list_with_names_lends_them_to_results():
    folds = r.rlist(Fold1=c(1, 3), Fold2=c(2))
    assert r.sapply(folds, r.length).names == tuple(r.names(folds)) == ("Fold1", "Fold2")
    assert r.unlist(folds).names == ("Fold11", "Fold12", "Fold2")


def test_table_pairs_series_by_position():
    counts = table(pd.Series(["a", "b"], index=[0, 1]), pd.Series(["a", "b"], index=[1, 0]))
    assert counts.tolist() == [[1, 0], [0, 1]]


def test_headings_need_source_and_nothing_else_does():
    classes = c("a", "b")
    blind = eval("table(classes, classes)")
    assert (table(classes, classes).headings, blind.headings) == (("classes", "classes"), ("", ""))
    assert table(*[classes]).headings == ("",)
    assert blind.tolist() == [[1, 0], [0, 1]]


def test_numbers_find_their_level_however_they_are_written():
    assert r.factor(pd.Series([100000, 1]), levels=c(1, 100000)).notna().all()


@pytest.mark.parametrize(
    "change",
    [
        lambda d: r.set_colnames(d, c("p", "q")),
        lambda d: r.set_rownames(d, c("p", "q")),
        r.as_data_frame,
        r.data_frame,
        r.cbind,
        r.rbind,
        r.head,
        r.na_omit,
        r.droplevels,
        r.as_matrix,
        r.t,
        r.sqrt,
    ],
)
def test_results_change_without_their_source(change):
    frame = pd.DataFrame({"a": [1.0, 2.0], "b": [3.0, 4.0]})
    result = change(frame)
    result.rloc[1, 1] = 0.0
    assert frame.to_numpy().tolist() == [[1, 3], [2, 4]]


MIXED = pd.DataFrame({"x": [1.0, 2.0], "Species": ["u", "v"]})


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: r.IQR(c("a")), TypeError, "x must be numeric"),
        (lambda: r.sd(r.factor(c(1, 2))), TypeError, "not text or a factor"),
        (lambda: r.mean(c(1), narm=True), TypeError, "did you mean 'na_rm'"),
        (lambda: r.cor(MIXED), TypeError, "column 'Species'"),
        (lambda: r.scale(MIXED), TypeError, "column 'Species'"),
        (lambda: r.log(MIXED), TypeError, "column 'Species'"),
        (lambda: r.cor(c(1, 2), c(1, 2, 3)), ValueError, "not 2 and 3"),
        (lambda: r.quantile(c(1, NA)), ValueError, "na_rm=True"),
        (lambda: r.quantile(c(1), 50), ValueError, "between 0 and 1"),
        (lambda: seq(1, 5, by=-1), ValueError, "does not lead from 1 to 5"),
        (lambda: seq(1, 5, length=3), TypeError, "did you mean 'length_out'"),
        (lambda: r.rep(c(1, 2), c(1, 2, 3)), ValueError, "times must be"),
        (lambda: table(c(1, 2), c(1, 2, 3)), ValueError, "same length, not 2 and 3"),
        (lambda: table(c(1), usena="ifany"), TypeError, "did you mean 'useNA'"),
        (lambda: table(c(1), useNA="yes"), ValueError, "useNA must be one of"),
        (lambda: r.prop_table(table(c(1)), 2), ValueError, "margin cannot be 2"),
        (lambda: matrix(0, 2, 2) + matrix(0, 2, 3), ValueError, "2 x 2 and 2 x 3"),
        (lambda: matrix(0, 2, 3) @ matrix(0, 2, 3), ValueError, "non-conformable"),
        (lambda: r.solve(matrix(0, 2, 2)), ValueError, "singular"),
        (lambda: r.data_frame(a=c(1, 2), b=c(1, 2, 3)), ValueError, "'a' has 2 values, for 3"),
        (lambda: r.data_frame(a=1, stringsasfactors=True), TypeError, "'stringsAsFactors'"),
        (lambda: r.rbind(MIXED, r.data_frame(x=1, y=2)), ValueError, "'y'"),
        (lambda: r.factor(c(1, 2, 3), labels=c("a", "b")), ValueError, "1 or 3 values"),
        (lambda: r.relevel(r.factor(c("yes")), "Yes"), ValueError, "did you mean 'yes'"),
        (lambda: r.cut(c(1), c(0, 1, 1)), ValueError, "different numbers"),
        (lambda: r.set_colnames(MIXED, c("a")), ValueError, "must have 2 values, not 1"),
        (lambda: r.names(object()), TypeError, "must be a vector"),
        (lambda: r.which(c(1, 2)), TypeError, "True and False"),
        (lambda: r.subset(MIXED, "x > 1"), TypeError, "must be a condition"),
        (lambda: r.sort(MIXED), TypeError, "order"),
        (lambda: r.apply(matrix(0, 2, 2), 1, 2), TypeError, "FUN must be a function"),
        (lambda: r.grepl("(", "a"), ValueError, "no regular expression"),
        (lambda: table(id=np.arange(1e4), x=np.arange(1e4)), ValueError, "limit.*'id' has 10,000"),
        (lambda: r.expand_grid(*[seq(1, 1000)] * 4), ValueError, "over the limit"),
        (lambda: seq(1, 1e12), ValueError, "over the limit"),
        (lambda: r.rep(0, 1e12), ValueError, "over the limit"),
        (lambda: matrix(0, 1e6, 1e6), ValueError, "over the limit"),
    ],
)
def test_mistakes_are_named(call, error, message):
    with pytest.raises(error, match=message):
        call()


@pytest.mark.parametrize(
    ("call", "message", "text"),
    [
        (lambda: r.as_numeric(c("1", "?")), "'\\?' is not a number", "[1]  1 NA"),
        (lambda: r.sqrt(c(-1, NA)), "NaNs produced", "[1] NaN  NA"),
        (lambda: r.cor(c(1, 1), c(1, 2)), "standard deviation is zero", "[1] NA"),
        (lambda: r.rmax(r.numeric(0)), "no non-missing arguments", "[1] -Inf"),
        (lambda: r.mean(r.factor(c(1, 2))), "not numeric or logical", "[1] NA"),
        (lambda: r.nrow(c(1, 2)), r"see length\(\)", "NULL"),
        (lambda: c(matrix(seq(1, 3), 2, 2)), "do not fit evenly", "[1] 1 2 3 1"),
    ],
)
def test_r_warnings_come_with_r_results(call, message, text):
    with pytest.warns(UserWarning, match=message):
        assert r_text(call()) == text
