"""Each line of Python in recorded/values.R prints what the line of R beside it printed."""

import pytest

from oracle import recorded
from rstyle import NA, Integer, c, data, data_frame, factor, matrix, r_text, rclass, rlist, seq
from tests.phrases import evaluated

ANSWERS = recorded(__file__, "values")


def variables():
    return {
        **{name: data(name) for name in ("iris", "airquality")},
        "x": c(a=1, b=2),
        "l": rlist(**{"a": 1, "long.name": c("u", "v"), "inner": rlist(n=Integer(3))}),
        "d": data_frame(x=seq(1, 2), g=factor(c("u", "v")), s=c("p", NA), row_names=c("ra", "sb")),
        "m": matrix(seq(1, 4), 2, dimnames=[c("a", "b"), None]),
        "f": factor(c(p="a", q="b")),
    }


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("line", ANSWERS.names)
def test_prints_as_in_r(line):
    result = evaluated(line, variables())
    assert f"{r_text(result)}\n{c(rclass(result))[0]}\n" == ANSWERS.text(line)
