"""What needs no R: the search against a plain one, the differences from R, and the errors."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest

from rstyle import (
    DiffersFromRWarning,
    attr,
    c,
    centralImputation,
    centralValue,
    data,
    factor,
    kNN,
    knn,
    knn3,
    knn_cv,
    knnImputation,
    knnreg,
    manyNAs,
    predict,
    runif,
    sample,
    set_seed,
)
from rstyle.models.neighbours.engine import Search

IRIS = data("iris")
X, Y = IRIS.iloc[:, :4], IRIS["Species"]


@pytest.mark.parametrize(
    "distort",
    [
        lambda x: x,
        lambda x: x + 1e12,
        lambda x: x * [1e8, 1, 1e-8],
        lambda x: x * 1e140,
        lambda x: x * 1e-140,
        lambda x: x + 1e6 * (x[:, :1] > 0),
        lambda x: np.vstack([x[:-1], x[-1] * 1e60]),
        lambda x: np.vstack([x[0] * 1e30, x[1:]]),
    ],
)
def test_the_screen_loses_no_neighbour(distort):
    x = distort(np.random.default_rng(1).normal(size=(451, 3)))
    train, queries = x[:401], x[401:]
    distances = ((queries[:, np.newaxis] - train) ** 2).sum(axis=2)
    [voters] = Search(train, queries, 4).batches()
    starts = voters.counts[:, 0].cumsum() - voters.counts[:, 0]
    nearest = voters.rows[starts[:, np.newaxis] + np.arange(4)]
    assert nearest.tolist() == distances.argsort(axis=1, kind="stable")[:, :4].tolist()


def test_batches_and_threads_change_nothing(monkeypatch):
    def outcome():
        set_seed(1)
        return knn_cv(X.iloc[:, :2], Y, k=4, use_all=False).tolist(), runif(1).tolist()

    whole = outcome()
    monkeypatch.setattr("rstyle.models.neighbours.engine._PAIRS_PER_JOB", 1)
    monkeypatch.setenv("RSTYLE_THREADS", "3")
    assert outcome() == whole


def test_memory_does_not_grow_with_the_pairs_of_rows():
    x, classes = np.random.default_rng(1).normal(size=(6000, 2)), np.arange(6000) % 2
    knn(x[:20], x[:20], classes[:20])
    tracemalloc.start()
    knn(x, x, classes, k=5)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < len(x) ** 2 / 4


def test_any_number_of_rows_may_tie_or_vote():
    classes = ["a"] * 900 + ["b"] * 2100
    tied = knn(np.zeros((3000, 1)), [0], classes, prob=True)
    many = knn(np.arange(3000), [0], classes, k=1000, prob=True)
    assert (tied.item(), attr(tied, "prob").tolist()) == ("b", [0.7])
    assert (many.item(), attr(many, "prob").tolist()) == ("a", [0.9])


def test_predictions_keep_the_index_and_the_users_labels():
    test = X.iloc[[100, 0]].set_axis(["p", "q"])
    assert knn(X, test, Y.cat.codes * 10).to_dict() == {"p": 20, "q": 0}
    assert kNN("Species ~ .", IRIS, test).to_dict() == {"p": "virginica", "q": "setosa"}
    assert knn(X, X.iloc[100], Y).tolist() == ["virginica"]
    assert knn(X, X.iloc[:0], Y).tolist() == []


def test_columns_are_matched_by_name():
    for classify in (lambda x: knn(X, x, Y), lambda x: predict(knn3(X, Y), x, "class")):
        with pytest.warns(DiffersFromRWarning, match="matched by name"):
            assert classify(X.iloc[[0, 100], ::-1]).tolist() == ["setosa", "virginica"]


def test_an_incomplete_row_is_predicted_as_missing():
    newdata = IRIS.iloc[:2].assign(**{"Petal.Width": [np.nan, 0.2]})
    assert predict(knn3("Species ~ .", IRIS), newdata, "class").isna().tolist() == [True, False]
    assert predict(knnreg("Sepal.Length ~ .", IRIS), newdata).isna().tolist() == [True, False]


def test_knn3_takes_unused_levels_and_numbers_as_classes():
    shares = predict(knn3("Species ~ .", IRIS.iloc[50:]), IRIS.iloc[[0]])
    assert shares.to_numpy().tolist() == [[0, 1, 0]]
    cars = data("mtcars")
    with pytest.warns(DiffersFromRWarning, match="made a factor"):
        fit = knn3("am ~ wt", cars, k=1)
    assert predict(fit, cars.iloc[[2, 14]], "class").tolist() == [1, 0]


def test_a_constant_column_changes_no_neighbour():
    air, test = data("airquality"), IRIS.iloc[::9]
    assert knnImputation(air.assign(one=1.0)).drop(columns="one").equals(knnImputation(air))
    with_one = kNN("Species ~ .", IRIS.assign(one=1), test.assign(one=2))
    assert with_one.tolist() == test["Species"].tolist()


def test_the_heaviest_level_wins_though_others_are_absent():
    values = factor(c("b", "c", "c"), levels=c("a", "b", "c"))
    with pytest.warns(DiffersFromRWarning, match="heaviest level"):
        assert centralValue(values, c(1, 1, 1)) == "c"


def test_distant_neighbours_keep_their_weights():
    d = pd.DataFrame({"x": [0, 1000, -1000, 9000], "y": [np.nan, 1, 3, 50]})
    with pytest.warns(DiffersFromRWarning, match="underflow"):
        assert knnImputation(d, k=3, scale=False)["y"].tolist() == [2, 1, 3, 50]


@pytest.mark.parametrize("fill", [centralImputation, lambda d: knnImputation(d, 3, meth="median")])
def test_filling_in_keeps_dtypes_and_the_callers_data(fill):
    whole = pd.DataFrame(
        {
            "count": pd.array([2, 1, 2, 7], "Int64"),
            "word": pd.array(list("babb"), "string"),
            "level": pd.Categorical([5, 5, 9, 5], ordered=True),
            "flag": pd.array([True, False, True, True], "boolean"),
            "day": pd.to_datetime(["2024-01-02", "2024-01-02", "2024-01-09", "2024-01-02"]),
            "x": [1.0, 2, 3, 4],
        },
        index=list("wxxz"),
    )
    holed = whole.copy()
    holed.iloc[0, :5] = None
    untouched = holed.copy()
    pd.testing.assert_frame_equal(fill(holed), whole.astype({"count": "int64"}))
    pd.testing.assert_frame_equal(holed, untouched)


@pytest.mark.algae
def test_the_algae_figures_of_dmwr():
    algae = data("algae")
    assert manyNAs(algae).tolist() == [62, 199]
    a = algae.rloc[-manyNAs(algae), :]
    cells = [(28, "PO4"), (48, "mxPH"), (55, "Cl"), (55, "Chla")]
    for filled, figures in [
        (centralImputation(a), [104, 8.06, 32.73, 5.475]),
        (knnImputation(a), [15.3573268, 7.7924683, 6.0810902, 4.2182012]),
        (knnImputation(a, meth="median"), [14.3, 7.75, 5.65, 0.55]),
    ]:
        assert [filled.loc[cell] for cell in cells] == pytest.approx(figures, abs=5e-8)
    test = knnImputation(data("test.algae"), distData=knnImputation(a).iloc[:, :11])
    assert test["Cl"].mean() == pytest.approx(39.6478204, abs=5e-8)


def test_the_iris_figures_of_dmwr():
    set_seed(1)
    i = sample(150, 100)
    guess = kNN("Species ~ .", IRIS.rloc[i, :], IRIS.rloc[-i, :], k=4)
    assert np.mean(guess != IRIS.rloc[-i, "Species"]) == 0.02
    assert runif(1).tolist() == pytest.approx([0.840507], abs=5e-7)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: knn(IRIS, IRIS, Y), "'Species' of train holds text"),
        (lambda: knn(X, X.iloc[:, :3], Y), "test has 3 columns"),
        (lambda: knn(X, X, Y[:9]), "cl has 9 values"),
        (lambda: knn(X, X, Y.mask(Y.index == 4)), "cl is missing for row 4"),
        (lambda: knn(X, X.mask(X > 7.8), Y), "'Sepal.Length' is missing in row 132 of test"),
        (lambda: knn(X * np.inf, X, Y), "infinite or too large in row 1 of train"),
        (lambda: knn(X, X, Y, k=0), "k must be at least 1"),
        (lambda: knn(X, X, Y, k=c(1, 3)), "k must be one number"),
        (lambda: knn_cv(X[:1], Y[:1]), "no training rows"),
        (lambda: knnreg(X, Y), "response of knnreg must be numeric"),
        (lambda: knn3(X), "needs a formula and data"),
        (lambda: predict(knn3(X, Y)), "newdata is missing"),
        (lambda: kNN("Species ~ .", IRIS, X.iloc[:, 1:]), "test has no column 'Sepal.Length'"),
        (lambda: kNN("Species ~ .", IRIS, IRIS, stand_stats=[X.mean()]), "two vectors"),
        (lambda: knnImputation(data("airquality")[:6]), "4 complete rows"),
        (lambda: knnImputation(data("airquality").replace(7.4, np.inf)), "'Wind' is infinite"),
        (lambda: manyNAs([1, None]), "must be a DataFrame"),
    ],
)
def test_a_mistake_is_named(mistake, message):
    with pytest.raises((TypeError, ValueError), match=message):
        mistake()
