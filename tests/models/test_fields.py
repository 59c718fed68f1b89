"""The fields of results are R's values, which `.r`, `names` and `attr` find as R does."""

import pytest

import rstyle as r
from oracle import recorded
from rstyle import attr, c, confusionMatrix, data, naiveBayes, names, rpart, svm, tune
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


@pytest.mark.parametrize("name", RESULTS)
def test_names_are_those_of_r(name):
    assert names(RESULTS[name]()).tolist() == list(recorded(__file__, "fields").value(name))


def test_a_trees_levels_are_attributes():
    answers = recorded(__file__, "fields")
    assert r_text(attr(RESULTS["rpart"](), "ylevels")) + "\n" == answers.text("ylevels")
    tree = rpart("Price ~ .", data("cu.summary"))
    assert r_text(attr(tree, "xlevels")) + "\n" == answers.text("xlevels")
    assert attr(tree, "ylevels") is None


mtcars = data("mtcars")
tree = rpart("Species ~ .", iris)
machine = svm("Species ~ .", iris)
bayes = naiveBayes("Species ~ .", iris)
scores = r.prediction(mtcars.mpg, mtcars.am)


def changed_priors():
    other = r.copy_of(bayes)
    other.r.apriori.rloc[2] = 5000
    other.r.tables.r.Petal_Width.rloc[2, 2] = 1
    return r.lapply(r.rlist(bayes, other), r.predict, iris.rloc[134,], type="raw")


PRINTOUTS = {
    "repeated rows": lambda: r.predict(r.rpart("mpg ~ wt", mtcars), mtcars.rloc[c(5, 5),]),
    "repeated rows' probabilities": lambda: r.predict(tree, iris.rloc[c(1, 51, 1),]),
    "repeated rows in svm": lambda: r.names(r.predict(machine, iris.rloc[c(1, 1),])),
    "yval2": lambda: tree.r.frame.r.yval2,
    "yval2 of leaves": lambda: tree.frame.rloc[tree.frame.r.var == "<leaf>",].r.yval2.rloc[:, 5],
    "call": lambda: tree.r.call,
    "control": lambda: tree.control,
    "parms": lambda: tree.parms,
    "scales": lambda: machine.x_scale,
    "arithmetic on fields": lambda: c(
        machine.cost / 0, (machine.tot_nSV - machine.tot_nSV) / 0, -machine.rho
    ),
    "a field of a summary": lambda: r.summary(machine).r.tot_nSV,
    "tables": lambda: bayes.tables.rloc[1],
    "changed priors": lambda: changed_priors(),
    "classes": lambda: r.lapply(r.rlist(tree, machine, bayes, tree.call), r.rclass),
    "terms of lda": lambda: attr(
        r.terms(r.lda("am ~ poly(hp, 2) * wt + log(mpg)", mtcars)), "term.labels"
    ),
    "terms of a forest": lambda: attr(
        r.randomForest("Species ~ .", iris, ntree=1).r.terms, "term.labels"
    ),
    "auc": lambda: r.performance(scores, "auc").y_values,
    "slot as attribute": lambda: r.attr(scores, "n.pos"),
}


@pytest.mark.parametrize("name", PRINTOUTS)
def test_a_part_prints_as_in_r(name):
    assert r_text(PRINTOUTS[name]()) + "\n" == recorded(__file__, "fields").text(name)


def test_a_missing_prediction_makes_the_accuracy_missing():
    test = r.copy_of(iris)
    test.rloc[1, 1] = r.NA
    with pytest.warns(r.DiffersFromRWarning):
        predicted = r.predict(machine, test)
    assert r_text(r.mean(predicted == test.Species)) == "[1] NA"
    assert r.mean(test.Species == predicted, na_rm=True) == 145 / 149


def test_a_field_that_the_model_would_not_follow_cannot_be_assigned():
    with pytest.raises(AttributeError, match="rho cannot be assigned"):
        machine.r.rho.rloc[1] = 0
