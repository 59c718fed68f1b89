"""Bad input, limits, and the parts of the search that small data does not reach."""

import itertools

import numpy as np
import pandas as pd
import pytest
from scipy.stats import chi2

import rstyle as r
from rstyle.library import party, partykit
from rstyle.models.conditional_trees.engine import selection
from rstyle.models.conditional_trees.engine.cutting import shell_order
from rstyle.models.conditional_trees.kernels.association import TEST
from rstyle.models.conditional_trees.kernels.criteria import find_criteria

IRIS, AIR = r.data("iris"), r.data("airquality")
BOTH = pytest.mark.parametrize("package", [party, partykit], ids=["party", "partykit"])


@BOTH
@pytest.mark.parametrize(
    ("formula", "d", "options", "message"),
    [
        ("Temp + Wind ~ Day", AIR, {}, "takes one response"),
        ("Temp ~ .", AIR.assign(Wind=np.inf), {}, "'Wind' is infinite"),
        ("Temp ~ .", AIR.assign(Temp=np.nan), {}, "response is missing"),
        ("Temp ~ .", AIR, {"weights": -AIR["Day"]}, "not negative"),
        ("Temp ~ .", AIR, {"teststat": "max"}, "teststat='max' is not supported"),
        ("Temp ~ .", AIR, {"testtype": "MonteCarlo"}, "not supported"),
        ("Temp ~ .", AIR, {"minsplit": -1}, "minsplit must be at least 0"),
        ("Temp ~ .", AIR, {"maxsurrogate": 1}, "no surrogate splits"),
    ],
)
def test_a_mistake_is_named(package, formula, d, options, message):
    with pytest.raises(ValueError, match=message):
        package.ctree(formula, d, **options)


@BOTH
def test_a_new_row_that_needs_a_surrogate_is_refused(package):
    fit = package.ctree("Species ~ .", IRIS, maxsurrogate=1)
    with pytest.raises(ValueError, match="no surrogate splits"):
        r.predict(fit, IRIS.assign(**{"Petal.Length": np.nan}))


@pytest.mark.parametrize(
    ("mistake", "error", "message"),
    [
        (lambda: r.ctree("Temp ~ .", AIR, weights="Wind"), ValueError, "whole numbers"),
        (
            lambda: r.ctree("Temp ~ .", AIR, controls=partykit.ctree_control()),
            TypeError,
            "not partykit's",
        ),
        (lambda: r.nodes(r.ctree("Species ~ .", IRIS), 8), ValueError, "no node 8"),
        (lambda: r.where(partykit.ctree("Species ~ .", IRIS)), TypeError, "party's ctree"),
        (lambda: r.width(r.ctree("Species ~ .", IRIS)), TypeError, "partykit's ctree"),
        (
            lambda: r.as_party(r.rpart("Temp ~ .", AIR, usesurrogate=0, xval=0)),
            ValueError,
            "in a leaf",
        ),
        (lambda: r.as_party(r.ctree("Species ~ .", IRIS)), TypeError, "a tree from rpart"),
        (
            lambda: r.predict(partykit.ctree("Temp ~ Wind", AIR), type="prob"),
            ValueError,
            "regression",
        ),
    ],
)
def test_a_mistake_with_one_package_is_named(mistake, error, message):
    with pytest.raises(error, match=message):
        mistake()


def test_settings_beside_a_control_are_ignored_with_a_warning():
    with pytest.warns(UserWarning, match="overrides maxdepth="):
        fit = partykit.ctree("Species ~ .", IRIS, control=partykit.ctree_control(), maxdepth=1)
    assert r.depth(fit) == 3


@BOTH
@pytest.mark.parametrize(
    "d", [IRIS[:1], IRIS[:50], IRIS.assign(**dict.fromkeys(IRIS.columns[:4], np.nan))]
)
def test_data_with_nothing_to_learn_gives_a_root(package, d):
    fit = package.ctree("Species ~ .", d, minsplit=0, minbucket=0, mincriterion=0)
    assert set(r.predict(fit, IRIS, type="node")) == {1}


def many_levels(count):
    rng = np.random.default_rng(1)
    codes = np.arange(10 * count) % count
    y = rng.normal(size=count)[codes] + rng.normal(size=len(codes))
    return pd.DataFrame({"g": pd.Categorical(codes), "y": y})


def test_partykit_refuses_too_many_subsets():
    with pytest.raises(ValueError, match="'g' has 31 levels, over the limit"):
        partykit.ctree("y ~ g", many_levels(31))


def test_the_best_subset_of_many_levels_divides_them_by_their_means():
    d = many_levels(16)
    leaves = r.predict(partykit.ctree("y ~ g", d, stump=True), d, type="node").to_numpy()
    means = d.groupby("g", observed=True)["y"].transform("mean")
    cuts = np.unique(means)[:-1]
    fits = [d["y"].groupby(means > cut).transform("mean").var() for cut in cuts]
    assert len(set(zip(leaves, means > cuts[np.argmax(fits)], strict=True))) == 2


def test_threads_change_nothing(monkeypatch):
    serial = str(r.ctree("Species ~ .", IRIS))
    monkeypatch.setattr(selection, "_THREADED_CELLS", 100)
    assert str(r.ctree("Species ~ .", IRIS)) == serial


def test_p_values_are_those_of_chi_squared():
    pairs = list(itertools.product([0.5, 7, 90, 1200, 3000], [1, 2, 5, 40, 1001]))
    tests = np.zeros(len(pairs), TEST)
    tests["statistic"], tests["freedom"] = np.transpose(pairs)
    find_criteria(tests, 0.0, 1, True)
    expected = chi2.sf(tests["statistic"], tests["freedom"])
    np.testing.assert_allclose(-np.expm1(tests["criterion"]), expected, rtol=1e-10, atol=1e-300)


@pytest.mark.parametrize(("count", "size"), [(8, 8), (9, 4), (120, 120), (400, 30), (2000, 300)])
def test_a_node_is_ordered_as_by_sorting_all_the_data(count, size):
    rng = np.random.default_rng(count)
    rows, ranks = np.sort(rng.choice(count, size, replace=False)), rng.integers(1, 5, size)
    keys, items = np.zeros(count), np.arange(count)
    keys[rows] = ranks
    gaps = [1, 4, 13, 40, 121, 364]
    for gap in gaps[np.searchsorted(gaps, count // 9, "right") :: -1]:
        for chain in (items[start::gap] for start in range(gap)):
            chain[:] = chain[keys[chain].argsort(kind="stable")]
    assert rows[shell_order(ranks, rows, count)].tolist() == items[-size:].tolist()
