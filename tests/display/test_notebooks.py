"""What a student sees in a notebook's cells."""

import re

import nbclient
import nbformat
import pandas as pd
import pytest

from rstyle import data, ksvm, randomForest, rpart, rpart_plot, svm, text
from rstyle import plot as rplot
from tests.models.examples import differs_from_r

CELLS = {
    "start": 'from rstyle import *\niris = data("iris")\nfit = rpart("Species ~ .", iris)',
    "invisible": "printcp(fit)",
    "kept": "table = printcp(fit)\ntable",
    "mistake": 'def grow():\n    return svm("Species ~ .", iris, kernel="rbf")\ngrow()',
    "bracket": 'iris.rloc[:, "Specie"]',
    "own": "sapply(c(1, 2), lambda x: int('one'))",
    "tab": (
        "from IPython.core.completer import provisionalcompleter\n"
        "with provisionalcompleter():\n"
        "    print(*[c.text for c in get_ipython().Completer.completions('fit.c', 5)])"
    ),
    "dates": (
        "import pandas as pd\n"
        'days = pd.DataFrame({"day": pd.date_range("2024-01-01", periods=60), "y": range(60)})\n'
        'rpart("y ~ day", days, maxdepth=1)'
    ),
}


@pytest.fixture(scope="module")
def outputs():
    cells = list(map(nbformat.v4.new_code_cell, CELLS.values()))
    nbclient.NotebookClient(nbformat.v4.new_notebook(cells=cells), allow_errors=True).execute()
    return {name: cell.outputs for name, cell in zip(CELLS, cells, strict=True)}


def traceback_of(outputs):
    return re.sub(r"\x1b\[[\d;]*m", "", "\n".join(outputs[-1].traceback))


@pytest.mark.slow
def test_a_notebook_shows_what_rs_console_would(outputs):
    assert {each.output_type for each in outputs["invisible"]} == {"stream"}
    assert outputs["kept"][-1].output_type == "execute_result"
    for cell, line in [("mistake", "return svm("), ("bracket", "iris.rloc[")]:
        assert line in traceback_of(outputs[cell])
        assert ".py" not in traceback_of(outputs[cell])
    assert "int('one')" in traceback_of(outputs["own"])
    assert outputs["tab"][0].text.split() == ["call", "control", "cptable", "csplit"]
    assert "day< 2024-01-31" in outputs["dates"][0].data["text/plain"]


@differs_from_r
@pytest.mark.parametrize(
    ("step", "first_upper"), [("D", "2024-01-31"), ("2h", "2024-01-03 11:00:00")]
)
def test_a_picture_shows_a_date_and_print_shows_rs_days(step, first_upper):
    days = pd.date_range("2024-01-01", periods=60, freq=step)
    fit = rpart("y ~ day", pd.DataFrame({"day": days, "y": ["a"] * 30 + ["b"] * 30}))
    assert "2024" not in str(fit)
    assert f"day < {first_upper}" in [each.get_text() for each in rpart_plot(fit).texts]
    axes = rplot(fit)
    text(fit)
    assert f"day< {first_upper}" in [each.get_text() for each in axes.texts]


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        (lambda d: svm("Species ~ .", d, kernel="rbf"), "did you mean 'radial'"),
        (lambda d: ksvm("Species ~ .", d, kernel="linear"), "did you mean 'vanilladot'"),
        (lambda d: rpart("Species ~ .", d, random_state=1), r"call set_seed\(1\)"),
        (lambda d: randomForest("Species ~ .", d, n_estimators=1), "did you mean 'ntree'"),
        (lambda d: rpart("Species ~ .", d).predict(d), r"write predict\(model, newdata\)"),
    ],
)
def test_a_habit_from_scikit_learn_is_answered_with_rstyles_way(mistake, advice):
    with pytest.raises((TypeError, ValueError, AttributeError), match=advice):
        mistake(data("iris"))
