"""`names` and `attr` look into results as they do into R's lists."""

import pytest

from oracle import recorded
from rstyle import attr, confusionMatrix, data, naiveBayes, names, rpart, svm, tune
from rstyle.display import r_text

iris = data("iris")
RESULTS = {
    "tune": lambda: tune(svm, "Species ~ .", data=iris),
    "naiveBayes": lambda: naiveBayes("Species ~ .", iris),
    "confusionMatrix": lambda: confusionMatrix(iris.Species, iris.Species, "setosa"),
    "rpart": lambda: rpart("Species ~ .", iris),
    "svm": lambda: svm("Species ~ .", iris, cross=2, probability=True),
    "svm regression": lambda: svm("mpg ~ .", data("mtcars"), cross=2),
}
INTERNAL_TO_R = {"dots", "sparse", "terms", "functions", "na.action", "xlevels"}


@pytest.mark.parametrize("name", RESULTS)
def test_names_are_those_of_r(name):
    result = RESULTS[name]()
    expected = [
        field
        for field in recorded(__file__, "fields").value(name)
        if field not in INTERNAL_TO_R and getattr(result, field.replace(".", "_")) is not None
    ]
    assert names(result).tolist() == expected


def test_a_trees_levels_are_attributes():
    answers = recorded(__file__, "fields")
    assert r_text(attr(RESULTS["rpart"](), "ylevels")) + "\n" == answers.text("ylevels")
    tree = rpart("Price ~ .", data("cu.summary"))
    assert r_text(attr(tree, "xlevels")) + "\n" == answers.text("xlevels")
    assert attr(tree, "ylevels") is None
