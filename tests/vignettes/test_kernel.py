"""What a student sees in Jupyter, from a real kernel."""

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from vignettes.build import run

pytestmark = pytest.mark.slow

SETUP = """
from rstyle import *
iris = data("iris")
tree, machine = rpart("Species ~ .", iris), svm("Species ~ .", iris)
"""
VALUES = [
    "tree",
    "machine",
    'naiveBayes("Species ~ .", iris)',
    "summary(tree)",
    "summary(machine)",
    "summary(iris)",
    "summary(iris.Species)",
    "table(iris.Species, fitted(machine))",
    "confusionMatrix(fitted(machine), iris.Species)",
    "matrix(seq(1, 6), 2)",
    'factor(c("a", "b"))',
]
PICTURES = [
    "prp(tree)",
    "rpart_plot(tree)",
    "plot(tree); text(tree)",
    "plotcp(tree)",
    'plot(machine, iris, "Petal.Width ~ Petal.Length")',
    "plot(seq(1, 3)); abline(0, 1)",
    "barplot(c(1, 2))",
    "hist(iris.rloc[:, 1])",
    "par(mfrow=c(1, 2)); plotcp(tree); prp(tree)",
]
LARGE = "seq(1, 1_000_000)"
WITH_BAR = """
import rstyle.runtime.progress
rstyle.runtime.progress.QUIET_SECONDS = 0
with rstyle.runtime.progress.Progress("growing", 4) as progress:
    progress.advance()
    assert "growing:  25%" in str(progress._bar)
"""


@pytest.fixture(scope="module")
def outputs():
    """What each cell shows, by its code."""
    codes = [SETUP, *VALUES, *(f"rprint({code})" for code in VALUES), LARGE, *PICTURES, "pass"]
    codes.append(WITH_BAR)
    notebook = new_notebook(cells=[new_code_cell(code) for code in codes])
    run(notebook)
    return {cell.source: cell.outputs for cell in notebook.cells}


@pytest.mark.parametrize("code", VALUES)
def test_a_bare_value_shows_rs_text_and_nothing_else(outputs, code):
    (bare,), (printed,) = outputs[code], outputs[f"rprint({code})"]
    assert bare.data == {"text/plain": printed.text.removesuffix("\n")}


@pytest.mark.parametrize("code", PICTURES)
def test_a_picture_shows_once(outputs, code):
    assert sum("image/png" in output.get("data", {}) for output in outputs[code]) == 1


def test_no_picture_or_progress_bar_strays_into_other_cells(outputs):
    assert outputs[SETUP] == outputs["pass"] == outputs[WITH_BAR] == []


def test_a_large_result_is_cut_at_max_print(outputs):
    *_, last_values, note = outputs[LARGE][0].data["text/plain"].split("\n")
    assert last_values.endswith(" 99999")
    assert note == """ [ reached 'max' / getOption("max.print") -- omitted 900001 entries ]"""
