"""The labels and types of what a model says of each row."""

import numpy as np

from rstyle import c, data, names, predict, rownames, rpart, tail, typeof

iris = data("iris")
repeated = iris.rloc[c(3, 3, 60), :]


def test_a_part_of_a_prediction_keeps_the_numbers_of_repeated_rows():
    fit = rpart("Species ~ .", iris)
    classes, chances = predict(fit, repeated, type="class"), predict(fit, repeated)
    assert list(names(classes.rloc[2])) == ["3.1"]
    for part in (classes.rloc[-1], tail(classes, 2), chances.rloc[-1, 1]):
        assert list(names(part)) == ["3.1", "60"]
    assert list(rownames(chances.rloc[-1, :])) == ["3.1", "60"]
    assert list(rownames(chances.rloc[c(1, 1), :])) == ["3", "3"]
    assert list(classes.index) == [3, 3, 60]


def test_a_trees_positions_can_index_numpy():
    fit = rpart("Species ~ .", iris)
    assert set(fit.frame["var"].to_numpy()[fit.where - 1]) == {"<leaf>"}
    assert list(np.array(fit.ylevels)[fit.y - 1]) == list(iris["Species"])
    assert typeof(fit.r.where - 1) == "double"
