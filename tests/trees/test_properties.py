"""What must hold of any tree."""

import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.inputs import realistic_frame
from rstyle import (
    data,
    predict,
    prune,
    residuals,
    rpart,
    set_seed,
    snip_rpart,
    summary,
    xpred_rpart,
)
from tests.models.examples import differs_from_r
from tests.processes import run_python
from tests.trees.generating import generated_frame, with_gaps

seeds = st.integers(0, 10**6)
class_counts = st.sampled_from([0, 2, 3])


def gappy_frame(seed, classes, rows=80):
    rng = np.random.default_rng(seed)
    frame = generated_frame(rng, rows, classes)
    return with_gaps(rng, frame.drop(columns="y"), 0.1).assign(y=frame["y"])


def grown(frame, **options):
    return rpart("y ~ .", frame, method="anova" if frame["y"].dtype == float else None, **options)


@given(seeds, class_counts)
def test_weights_of_three_equal_tripled_rows(seed, classes):
    """Large nodes, because in small ones splits tie, and rounding picks among them."""
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.normal(size=(300, 3)), columns=list("abc"))
    score = frame["a"] - frame["b"] + rng.normal(size=300)
    frame["y"] = pd.qcut(score, classes) if classes else score
    limits = {"maxdepth": 2, "xval": 0, "cp": 0.0123}
    weighted = grown(frame, weights=np.full(300, 3), minbucket=10, **limits)
    tripled = grown(pd.concat([frame] * 3), minbucket=30, **limits)
    assert (3 * weighted.frame["n"]).equals(tripled.frame["n"])
    np.testing.assert_allclose(weighted.cptable, tripled.cptable, rtol=1e-12)
    np.testing.assert_allclose(predict(weighted, frame), predict(tripled, frame), atol=1e-12)


@given(seeds, class_counts)
def test_the_order_of_newdatas_columns_and_levels_changes_nothing(seed, classes):
    frame = gappy_frame(seed, classes)
    fit = grown(frame, cp=0, xval=0)
    other = frame.iloc[:, ::-1].drop(columns="y").assign(extra=1)
    for name in other.select_dtypes("category"):
        other[name] = other[name].cat.reorder_categories(other[name].cat.categories[::-1])
    assert predict(fit, other).equals(predict(fit, frame))


@given(seeds, class_counts)
def test_renaming_the_predictors_changes_nothing(seed, classes):
    frame = gappy_frame(seed, classes)
    renamed = frame.rename(columns=lambda name: name if name == "y" else f"ö `{name}` + 1")
    fits = grown(frame, cp=0, xval=0), grown(renamed, cp=0, xval=0)
    assert predict(fits[0], frame).equals(predict(fits[1], renamed))


@given(seeds, class_counts, st.floats(0, 0.3))
def test_pruning_leaves_a_tree_of_the_table(seed, classes, cp):
    pruned = prune(grown(gappy_frame(seed, classes), cp=0, minsplit=6, xval=0), cp)
    frame, last = pruned.frame, pruned.cptable.iloc[-1]
    leaves = frame[frame["var"] == "<leaf>"]
    assert len(leaves) == last["nsplit"] + 1
    assert leaves["dev"].sum() / frame["dev"].iloc[0] == pytest.approx(last["rel error"])


@given(seeds, class_counts)
def test_a_saved_tree_prints_and_predicts_the_same(seed, classes):
    frame = gappy_frame(seed, classes)
    whole = grown(frame, cp=0)
    for fit in whole, prune(whole, 0.05), snip_rpart(whole, 1):
        loaded = pickle.loads(pickle.dumps(fit))
        assert str(summary(loaded)) == str(summary(fit))
        assert predict(loaded, frame).equals(predict(fit, frame))
        assert residuals(loaded).equals(residuals(fit))


def test_a_saved_tree_holds_the_predictors_only_if_asked():
    frame = realistic_frame(2000, classes=0)
    secret = frame["x5"].to_numpy()[:3].tobytes()
    assert secret not in pickle.dumps(rpart("y ~ .", frame))
    assert secret in pickle.dumps(rpart("y ~ .", frame, model=True))
    assert frame["y"].to_numpy()[:3].tobytes() not in pickle.dumps(rpart("y ~ .", frame, y=False))


def test_xpred_needs_the_data_that_the_tree_was_grown_from():
    cars = data("cu.summary")
    fit, kept = rpart("Mileage ~ .", cars), rpart("Mileage ~ .", cars, model=True)
    results = []
    for tree in fit, pickle.loads(pickle.dumps(kept)):
        set_seed(1)
        results.append(xpred_rpart(tree))
    assert results[0].equals(results[1])
    with pytest.raises(ValueError, match="model=True"):
        xpred_rpart(pickle.loads(pickle.dumps(fit)))
    cars.index = cars.index[::-1]
    with pytest.raises(ValueError, match="rows have changed"):
        xpred_rpart(fit)


@differs_from_r
def test_xpred_gives_what_each_folds_own_tree_predicts():
    kyphosis, folds = data("kyphosis"), np.arange(81) % 3 + 1
    fit = rpart("Kyphosis ~ .", kyphosis, cp=0)
    everything = np.asarray(xpred_rpart(fit, folds, cp=[0, 1], return_all=True))
    for fold in 1, 2, 3:
        tree = rpart("Kyphosis ~ .", kyphosis[folds != fold], cp=0)
        for column, subtree in enumerate([tree, snip_rpart(tree, 1)]):
            expected = predict(subtree, kyphosis[folds == fold], type="matrix").iloc[:, :3]
            np.testing.assert_array_equal(everything[folds == fold, column, :3], expected)


def test_the_data_and_the_tree_do_not_share_memory():
    frame, weights = realistic_frame(300, 5, classes=0), np.ones(300)
    before = frame.copy()
    fit = rpart("y ~ .", frame, weights, model=True)
    assert frame.equals(before)
    text, errors = str(summary(fit)), residuals(fit)
    frame.iloc[:, :] = 0
    weights[:] = 0
    fit.frame.iloc[:, 1:] = 0
    fit.cptable.iloc[:, :] = 0
    predictions = predict(fit)
    predictions.iloc[:] = 0
    assert str(summary(fit)) == text
    assert residuals(fit).equals(errors)
    np.testing.assert_array_equal(fit.model["x1"], before["x1"])


def test_many_rows_are_predicted_as_few_are():
    frame = realistic_frame(60_000, 6, factors=2, missing=0.1)
    fit = rpart("y ~ .", frame.iloc[:3000], cp=0, xval=0)
    parts = [predict(fit, frame.iloc[start : start + 5000]) for start in range(0, 60_000, 5000)]
    assert predict(fit, frame).equals(pd.concat(parts))
    assert predict(fit, frame.iloc[:0]).shape == (0, 3)


@pytest.mark.slow
def test_a_million_rows_fit_in_four_times_their_memory_on_any_number_of_threads():
    code = """
import tracemalloc
from benchmarks.inputs import realistic_frame
from tests.models.examples import differs_from_r
from rstyle import rpart

frame = realistic_frame(1_000_000)
rpart("y ~ .", frame.iloc[:100])
tracemalloc.start()
rpart("y ~ .", frame, maxdepth=2)
print(tracemalloc.get_traced_memory()[1] / frame.memory_usage().sum())
"""
    assert float(run_python(code, RSTYLE_THREADS="16")) < 4
