"""What each function prints against R's recorded text, trailing spaces and all."""

import string

import numpy as np
import pandas as pd
import pytest

from oracle import recorded
from rstyle import (
    NA,
    as_matrix,
    c,
    cat,
    data,
    factor,
    formatC,
    head,
    matrix,
    na_omit,
    noquote,
    rformat,
    rprint,
    rstr,
    scale,
    seq,
    sprintf,
    summary,
    table,
    writeLines,
)
from rstyle.values.marks import mark_matrix, mark_names, set_attributes
from rstyle.values.scalars import Integer

R = recorded(__file__, "printouts")

iris, mtcars = data("iris"), data("mtcars")
mixed = pd.DataFrame(
    {
        "d": pd.to_datetime(["2020-01-01", "2020-01-04", "2020-01-11", None]),
        "p": pd.Timestamp("2020-01-01 10:00") + pd.to_timedelta([0, 3, 1000, None], unit="s"),
        "l": [True, False, None, True],
        "s": ["a", "b", None, "c"],
        "f": pd.Categorical(["a", "bbb", None, "a"]),
        "o": pd.Categorical([1, 2, 3, 4], ordered=True),
        "n": [1.5, None, 1000, 2],
        "i": pd.array([1, 2, None, 100000]),
    },
    index=pd.RangeIndex(1, 5),
)
nested = {"a": 1.0, "b c": [Integer(1), "x", []], "none": None, "frame": iris.head(2)}
counts = table(true=iris.Species, wide=iris["Sepal.Width"] > 3)
probabilities = mark_matrix(pd.DataFrame({"a": [0.9, 0.25], "b": [0.1, 0.75]}, index=[3, 7]))
predicted = mark_names(pd.Series(["a", "b"], index=[3, 7], dtype="category"))
set_attributes(predicted, {"probabilities": probabilities})

# These return a value for rprint, and the next ones print by themselves.
VALUES = {
    "double": lambda: 1e5,
    "integer": lambda: Integer(100000),
    "logical": lambda: np.True_,
    "text": lambda: "a",
    "NA": lambda: NA,
    "NULL": lambda: None,
    "noquote": lambda: noquote(["a"]),
    "range": lambda: range(1, 31),
    "array": lambda: np.array([[1.5, 3], [2, 4]]),
    "column": lambda: head(mtcars.mpg),
    "factor column": lambda: head(iris.Species),
    "dates": lambda: mixed.d,
    "one date": lambda: mixed.d[1],
    "times with a zone": lambda: mixed.p.dt.tz_localize("UTC"),
    "scaled": lambda: scale(matrix(seq(1, 6), 3)),
    "omitted from a vector": lambda: na_omit(c(1, NA, 3)),
    "omitted from a frame": lambda: na_omit(mixed[["n", "i"]]),
    "durations": lambda: mixed.d - mixed.d[1],
    "one duration": lambda: mixed.d[2] - mixed.d[1],
    "attributes": lambda: predicted,
    "matrix without row names": lambda: mark_matrix(probabilities.copy(), row_names=False),
    "frame": lambda: mixed,
    "repeated rows": lambda: iris.loc[[3, 3, 7, 3]],
    "no rows": lambda: iris.iloc[:0],
    "no columns": pd.DataFrame,
    "list": lambda: nested,
    "summary numbers": lambda: summary(iris["Sepal.Length"]),
    "summary missing": lambda: summary(mixed.n),
    "summary near zero": lambda: summary([-0.3, 0.1, 0.2]),
    "summary infinite": lambda: summary(c(-np.inf, 1, np.inf)),
    "summary empty": lambda: summary(np.empty(0)),
    "summary all missing": lambda: summary(np.array([np.nan])),
    "summary rounded": lambda: summary(c(1234.5, 98765.4), digits=2),
    "summary subset": lambda: summary(c(np.pi, 1, 2)).rloc[c("Mean", "Max.")],
    "summary factor": lambda: summary(mixed.f),
    "summary maxsum": lambda: summary(factor(c(seq(1, 10), 3, 3, NA)), maxsum=4),
    "summary logical": lambda: summary(mixed.l),
    "summary text": lambda: summary(mixed.s),
    "summary dates": lambda: summary(mixed.d),
    "summary times": lambda: summary(mixed.p),
    "summary NULL": lambda: summary(None),
    "summary iris": lambda: summary(iris),
    "summary frame": lambda: summary(mixed),
    "summary frame digits": lambda: summary(mtcars.iloc[:, :3], digits=2),
    "summary no rows": lambda: summary(mixed.iloc[:0, 4:7]),
    "summary matrix": lambda: summary(matrix(seq(1, 6), 3)),
    "summary table": lambda: summary(counts),
    "summary one-way table": lambda: summary(table(iris.Species)),
    "summary empty level": lambda: summary(table(factor(seq(1, 2), seq(1, 3)), seq(1, 2))),
    "summary Titanic": lambda: summary(data("Titanic")),
    "summary list": lambda: summary(nested | {"counts": counts, "f": iris.Species}),
    "format names": lambda: rformat(c(a=1, b=10.5), nsmall=2),
    "format whole number": lambda: rformat(5, nsmall=2),
    "format fixed": lambda: rformat(1e-20, scientific=False),
    "format scientific": lambda: rformat(1234.5, scientific=True),
    "format thousands": lambda: rformat(c(1, 1234567.891), big_mark=","),
    "format zeros": lambda: rformat(c(1.5, 2), drop0trailing=True),
    "format matrix": lambda: rformat(probabilities),
    "format frame": lambda: rformat(mixed.drop(columns="p"), nsmall=2),
    "formatC": lambda: formatC(c(1.5, NA, np.inf, 123456.789)),
    "formatC significant": lambda: formatC(c(1.5, 123456.789, 1.2345e-5), digits=3, format="fg"),
    "formatC whole": lambda: formatC(c(2.6, 1234567), format="d", big_mark=","),
    "formatC text": lambda: formatC(c("a", NA), width=-5),
    "sprintf": lambda: sprintf("%d %5s %+5.1f%%", c(1, NA), c("é", NA), c(NA, np.inf)),
    "sprintf positions": lambda: sprintf("%2$s %1$s", 1 / 3, True),
    "sprintf star": lambda: sprintf("%*d", c(5, -3), seq(1, 2)),
    "sprintf templates": lambda: sprintf(c("%x", "%#o", "%.3d"), c(-1, 8, 3)),
    "sprintf empty": lambda: sprintf("%d", np.empty(0)),
}

CALLS = {
    "digits": lambda: rprint(c(a=np.pi, b=100), digits=3),
    "unquoted": lambda: rprint(c("a", NA), quote=False),
    "table digits": lambda: rprint(counts / 150, digits=2),
    "frame digits": lambda: rprint(head(mtcars, 3), digits=2),
    "frame without row names": lambda: rprint(head(iris, 3), row_names=False),
    "frame to the left": lambda: rprint(mixed.iloc[:, 3:7], right=False),
    "summary with more digits": lambda: rprint(summary(c(np.pi, 1, 2)), digits=7),
    "str iris": lambda: rstr(iris),
    "str frame": lambda: rstr(mixed),
    "str one row": lambda: rstr(iris.iloc[:1]),
    "str no rows": lambda: rstr(iris.iloc[:0]),
    "str one column": lambda: rstr(iris.iloc[:, :1]),
    "str list": lambda: rstr(nested),
    "str named": lambda: rstr(c(a=1.5, b=2)),
    "str letters": lambda: rstr(c(*string.ascii_lowercase)),
    "str long text": lambda: rstr("a" * 200),
    "str empty": lambda: rstr(np.empty(0)),
    "str dates": lambda: rstr(mixed.d),
    "str matrix": lambda: rstr(as_matrix(iris.iloc[:, :4])),
    "str table": lambda: rstr(counts),
    "str one-way table": lambda: rstr(table(iris.Species, dnn="")),
    "str attributes": lambda: rstr(predicted),
    "str omitted": lambda: rstr(na_omit(c(a=1, b=NA, c=NA))),
    "str all missing": lambda: rstr([NA, pd.array([None], "Int64"), np.array([np.nan])]),
    "str cut": lambda: rstr(mtcars, vec_len=2, list_len=3),
    "cat": lambda: cat(1, "a", None, NA, True, 1 / 3, 1e5, factor(c("b", "a")), "\n"),
    "cat separators": lambda: cat(seq(1, 5), np.empty(0), sep=c(",", "\n")),
    "cat matrix": lambda: cat(counts, probabilities),
    "cat fill": lambda: cat(seq(1, 30), fill=20),
    "writeLines": lambda: writeLines(c("a", NA), sep="|"),
}


@pytest.mark.parametrize("name", VALUES)
def test_value(name, capsys):
    rprint(VALUES[name]())
    assert capsys.readouterr().out == R.text(name)


@pytest.mark.parametrize("name", CALLS)
def test_call(name, capsys):
    assert CALLS[name]() is None
    assert capsys.readouterr().out == R.text(name)


@pytest.mark.parametrize("name", [name for name in VALUES if name.startswith("summary")])
def test_a_summary_prints_by_itself(name):
    result = VALUES[name]()
    assert f"{result}\n" == f"{result!r}\n" == R.text(name)


def test_every_recording_is_used():
    assert sorted(R.names) == sorted([*VALUES, *CALLS])
