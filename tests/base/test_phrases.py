"""Each line of Python in recorded/phrases.R prints what the line of R beside it printed."""

import numpy as np
import pandas as pd
import pytest

from oracle import recorded
from rstyle import Factor, RArray, as_vector, c, data, length, matrix, rclass, seq, table
from rstyle.display import r_text
from tests.phrases import evaluated

ANSWERS = recorded(__file__, "phrases")


def variables():
    mtcars = data("mtcars")
    return {
        **{name: data(name) for name in ("iris", "mtcars", "airquality", "Titanic")},
        "v": c(3, 1, 2.5),
        "w": c("a", "b", "a"),
        "m": matrix(seq(1, 6), 2),
        "cm": table(cyl=mtcars["cyl"], gear=mtcars["gear"]),
    }


def types_of(result):
    if isinstance(result, pd.DataFrame):
        return [c(rclass(column))[0] for _, column in result.items()]
    if isinstance(result, RArray | Factor | pd.Series | np.ndarray) and length(result) > 1:
        return [c(rclass(result))[0], rclass(as_vector(result))]
    return []


@pytest.mark.parametrize("line", ANSWERS.names)
def test_prints_as_in_r(line):
    result = evaluated(line, variables())
    assert "\n".join([r_text(result), *types_of(result)]).rstrip("\n") == ANSWERS.text(line).rstrip(
        "\n"
    )
