"""``rstyle compile``."""

import pytest

from rstyle.lessons.cli import main
from rstyle.models.model import MODELS
from tests.processes import run_python

LESSON = """
from numba.core import event
from rstyle import *
with event.install_recorder("numba:compile") as compilations:
    cars = data("Cars93").rloc[sample(93, 80), c("Origin", "Price", "Type", "Weight")]
    for model in rpart, naiveBayes, svm, ksvm, randomForest, tree, ctree, knn3:
        predict(model("Origin ~ .", cars), cars)
    for model in rpart, svm, randomForest, tree, ctree, lm:
        predict(model("Price ~ .", cars), cars)
print({each.data["dispatcher"].py_func.__name__ for _, each in compilations.buffer})
"""


@pytest.mark.slow
def test_after_it_a_lesson_compiles_nothing(capsys):
    assert main(["compile"]) == 0
    assert set(MODELS) <= set(capsys.readouterr().out.splitlines())
    assert run_python(LESSON) == "set()\n"
