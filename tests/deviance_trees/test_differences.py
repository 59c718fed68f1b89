"""Where `tree` leaves R on purpose, its errors, and its pictures."""

import pickle

import numpy as np
import pytest

import rstyle as r
from rstyle import DiffersFromRWarning

IRIS = r.data("iris")


def species_tree():
    return r.tree("Species ~ .", IRIS)


def test_text_is_a_factor():
    with pytest.warns(DiffersFromRWarning, match="makes it all NA"):
        fit = r.tree("Petal.Length ~ Species", IRIS.astype({"Species": str}))
    assert str(fit) == str(r.tree("Petal.Length ~ Species", IRIS))


def test_new_levels_are_matched_by_label():
    fit = r.tree("Petal.Length ~ Species", IRIS)
    reordered = IRIS.assign(
        Species=IRIS.Species.cat.reorder_categories(r.levels(IRIS.Species)[::-1])
    )
    with pytest.warns(DiffersFromRWarning, match="matched by its labels"):
        assert r.predict(fit, reordered).equals(r.predict(fit, IRIS))


def test_levels_past_the_26th_are_routed():
    rows = r.data_frame(g=r.factor(r.rep(r.seq(1, 30), 5)), y=r.rep(r.seq(1, 30) > 15, 5) * 2.5)
    with pytest.warns(DiffersFromRWarning, match="after the 26th"):
        assert r.predict(r.tree("y ~ g", rows), rows).tolist() == rows["y"].tolist()


@pytest.mark.parametrize("formula", ["Species ~ .", "Petal.Length ~ Sepal.Length + Sepal.Width"])
def test_a_whole_weight_counts_as_so_many_rows(formula):
    weights, loose = np.arange(150) % 3 + 1, {"mincut": 1, "minsize": 2, "mindev": 0.03}
    with pytest.warns(DiffersFromRWarning, match="weights differ"):
        weighted = r.tree(formula, IRIS, weights=weights, **loose)
    assert str(weighted) == str(r.tree(formula, IRIS.iloc[np.arange(150).repeat(weights)], **loose))


def test_a_fold_may_be_only_a_root():
    rows = IRIS.iloc[44:56]
    errors = r.cv_tree(r.tree("Species ~ .", rows), np.arange(12) % 2, r.prune_misclass)["dev"]
    assert errors.tolist() == [6, 6]


def test_threads_change_nothing(monkeypatch):
    rows, texts = IRIS.iloc[np.arange(30_000) % 150], []
    for threads in ("1", "3"):
        monkeypatch.setenv("RSTYLE_THREADS", threads)
        fit = r.tree("Sepal.Width ~ .", rows)
        texts.append(f"{fit}{r.cv_tree(fit, np.arange(30_000) % 7)}")
    assert texts[0] == texts[1]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: r.tree("Ozone ~ .", r.data("airquality"), na_action=r.na_pass), "missing values"),
        (lambda: r.tree("Petal.Width ~ .", IRIS, split="gini"), "needs a response of classes"),
        (lambda: r.tree("Species ~ .", IRIS, mincut=10, minsize=5), "half of minsize"),
        (lambda: r.tree("Species ~ .", IRIS, control=r.rpart_control()), "from tree_control"),
        (lambda: r.prune_tree(r.rpart("Species ~ .", IRIS)), r"needs a model from tree\(\)"),
        (lambda: r.prune_misclass(r.tree("Petal.Width ~ .", IRIS)), "classification tree"),
        (lambda: r.prune_tree(r.tree("Species ~ .", IRIS.iloc[:50])), "only a root"),
        (lambda: r.cv_tree(species_tree(), rand=[1, 2]), "each of the tree's 150 rows"),
        (lambda: r.cv_tree(species_tree(), FUN=r.prune), "FUN must be"),
        (lambda: r.cv_tree(pickle.loads(pickle.dumps(species_tree()))), "model=True"),
    ],
)
def test_a_mistake_is_named(mistake, message):
    with pytest.raises((TypeError, ValueError), match=message):
        mistake()


@pytest.mark.parametrize(
    ("options", "labels"),
    [
        ({}, ["Species:a", "1.462", "Species:b", "4.260", "5.552"]),
        ({"pretty": 0, "label": "n"}, ["Species: setosa", "50", "Species: versicolor", "50", "50"]),
    ],
)
def test_the_labels_of_a_picture(options, labels):
    fit = r.tree("Petal.Length ~ Species", IRIS)
    r.plot(fit)
    assert [label.get_text() for label in r.text(fit, **options).texts] == labels


def test_a_sequence_is_drawn_by_size():
    sequence = r.prune_misclass(species_tree())
    [line] = r.plot(sequence).lines
    assert line.get_xydata().tolist() == [[6, 4], [4, 4], [3, 6], [2, 50], [1, 100]]
