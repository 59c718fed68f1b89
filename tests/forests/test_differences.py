"""Where R's forest errs, the answer is the right one, and a warning says so."""

import warnings

import numpy as np
import pandas as pd
import pytest

import rstyle as r
from oracle import recorded
from tests.models.examples import differs_from_r

NUMBERS = np.arange(1, 31)
D = r.data_frame(x=NUMBERS % 7, text=list("bdf") * 10, y=np.tile([10, 20, 40], 10) + NUMBERS / 10)
D = D.assign(row=NUMBERS, group=pd.Categorical(D.text), rank=pd.Categorical(D.text, ordered=True))


def forest(formula, **options):
    r.set_seed(1)
    return r.randomForest(formula, D, ntree=5, **options)


def relevelled(levels):
    return D.assign(group=D.group.cat.reorder_categories(list(levels)))[:3]


NEW_ROWS = {
    "all the texts": ("y ~ text", D[:3]),
    "the first texts": ("y ~ text", D[:2]),
    "the last texts": ("y ~ text", D[1:3]),
    "fewer ordered levels": ("y ~ rank", r.droplevels(D[1:3])),
    "two levels exchanged": ("y ~ group", relevelled("fdb")),
    "levels rotated": ("y ~ group", relevelled("dfb")),
}
CASES = {
    name: lambda formula=formula, rows=rows: r.predict(forest(formula), rows)
    for name, (formula, rows) in NEW_ROWS.items()
} | {
    "as many test rows": lambda: forest("y ~ x", xtest=D, ytest=D.y).test["rsq"],
    "fewer test rows": lambda: forest("y ~ x", xtest=D[:4], ytest=D.y[:4]).test["rsq"],
    "every row drawn": lambda: r.importance(
        forest("y ~ x", replace=False, sampsize=30, importance=True)
    ),
    "test columns exchanged": lambda: forest("y ~ x + row", xtest=D[["row", "x"]][20:23]).test[0],
    "test proximity": lambda: forest("y ~ x", xtest=D[:2], proximity=True).test["proximity"],
}


@pytest.mark.parametrize("name", CASES)
def test_the_warning_is_given_if_and_only_if_the_printout_differs(name):
    with warnings.catch_warnings(record=True, action="always") as given:
        printed = r.r_text(CASES[name]()) + "\n"
    differs = printed != recorded(__file__, "differences").text(name)
    assert any(each.category is r.DiffersFromRWarning for each in given) == differs


@differs_from_r
@pytest.mark.parametrize("name", NEW_ROWS)
def test_labels_are_matched(name):
    formula, rows = NEW_ROWS[name]
    assert CASES[name]().tolist() == r.predict(forest(formula), D)[rows.index].tolist()


@differs_from_r
def test_unseen_text_counts_as_the_known_text_before_it():
    fit = forest("y ~ text")
    predicted = r.predict(fit, pd.DataFrame({"text": ["a", "c", "e", "z", None]}))
    np.testing.assert_array_equal(predicted, [*r.predict(fit, D).iloc[[0, 0, 1, 2]], np.nan])


@differs_from_r
def test_the_test_set_has_its_own_denominators():
    test = forest("y ~ x", xtest=D[:4], ytest=D.y[:4], proximity=True).test
    np.testing.assert_allclose(test["rsq"], 1 - test["mse"].values / np.var(D.y[:4].to_numpy()))
    np.testing.assert_array_equal(test["proximity"].values[:, 4:].diagonal(), 1)


def test_predict_breaks_ties_alike_every_time_and_leaves_the_stream_alone():
    r.set_seed(1)
    fit = r.randomForest("group ~ x", D, ntree=2)
    r.set_seed(2)
    first, second, draw = r.predict(fit, D), r.predict(fit, D), r.runif(1).tolist()
    r.set_seed(2)
    assert (r.predict(fit, D, type="prob").to_numpy() == 0.5).any()
    assert (first.tolist(), draw) == (second.tolist(), r.runif(1).tolist())


def test_roughfix_fills_text_and_factors_too_and_changes_only_its_copy():
    d = pd.DataFrame({"text": ["b", "a", None, "b"], "count": [1, None, 2, 9]})
    d["group"] = pd.Categorical(["u", "t", None, None])
    filled = r.na_roughfix(d)
    assert filled.to_numpy().T.tolist() == [list("babb"), [1, 2, 2, 9], list("uttt")]
    assert (filled.group.dtype, d.isna().to_numpy().sum()) == (d.group.dtype, 4)
    assert r.na_roughfix(r.factor(["a", None, "b", "b"])).tolist() == list("abbb")
    assert r.na_roughfix(r.cbind([1, None, 2], [4, 6, None])).values.tolist() == [
        [1, 4],
        [1.5, 6],
        [2, 5],
    ]
