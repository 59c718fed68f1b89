"""The shortcuts that make the solver and the predictor fast never change an answer."""

import math
import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numba import njit
from numpy.testing import assert_allclose, assert_array_equal

from rstyle import attr, predict, set_seed, svm
from rstyle.kernels.lanes import WIDTH, load, store
from rstyle.models.support_vectors.engine.prediction import apply
from rstyle.models.support_vectors.kernels.functions import (
    QUICK_ERROR,
    RADIAL,
    SIGMOID,
    KernelFunction,
    quick_values,
)
from rstyle.models.support_vectors.kernels.rows import subtract_rows
from rstyle.models.support_vectors.settings import KERNELS, TYPES
from rstyle.models.support_vectors.solver import driver, foresight
from rstyle.models.support_vectors.solver.matrix import kernel_rows, measure_points
from tests.processes import run_python
from tests.support_vectors.generated import random_frame


@njit
def apply_quickly(function, values):
    for first in range(0, len(values), WIDTH):
        store(values, first, quick_values(function, load(values, first)))
    return values


def model_state(model):
    return [model.index, model.coefs, model.rho, model.fitted, model.decision_values]


def assert_same_bits(first, second):
    for ours, theirs in zip(model_state(first), model_state(second), strict=True):
        assert_array_equal(ours, theirs)


def test_the_quick_functions_are_within_their_stated_error():
    x = np.concatenate([np.linspace(0, 110, 2**15), np.geomspace(1e-300, 1e300, 2**10)])
    exact = np.array([math.exp(-value) for value in x])
    quick = apply_quickly(KernelFunction(RADIAL, 0, 1.0, 0.0), x.copy())
    assert_allclose(quick, exact, rtol=QUICK_ERROR / 2, atol=1e-60)
    x = np.concatenate([x, -x])
    quick = apply_quickly(KernelFunction(SIGMOID, 0, 1.0, 0.0), x.copy())
    assert_allclose(quick, list(map(math.tanh, x)), rtol=0, atol=QUICK_ERROR / 50)


def test_values_on_the_edge_between_two_floats_are_rounded_as_libm_rounds_them():
    singles = np.linspace(0.1, 0.9, 64 * WIDTH - 1, dtype=np.float32)
    edges = (singles.astype(float) + np.nextafter(singles, np.float32(1))) / 2
    x = np.append(np.arctanh(edges), 1.0)
    points = measure_points(KernelFunction(SIGMOID, 0, 1.0, 0.0), x[:, None])
    row = np.zeros(len(x))
    rows = kernel_rows(points, np.arange(len(x)), cache_bytes=0)
    subtract_rows(rows, np.array([len(x) - 1]), np.array([-1.0]), row)
    assert_array_equal(row, np.float32(list(map(math.tanh, x))))


@pytest.mark.parametrize("type_", TYPES)
def test_cache_size_and_threads_change_nothing(type_, monkeypatch):
    frame = random_frame(np.random.default_rng(3), 1500, 0 if "regression" in type_ else 3)
    arguments = {"type": type_, "cost": 20, "nu": 0.15, "cross": 3}
    models = []
    for threads, cachesize in [("1", 40), ("3", 0.001)]:
        monkeypatch.setenv("RSTYLE_THREADS", threads)
        set_seed(1)
        models.append(svm("y ~ .", frame, cachesize=cachesize, **arguments))
    assert_same_bits(*models)
    assert models[0].fit.validation == models[1].fit.validation


@pytest.mark.parametrize("cachesize", [40, 0.5])
def test_rows_computed_ahead_on_threads_change_nothing(cachesize, monkeypatch):
    x = np.random.default_rng(6).normal(size=(1200, 80))
    y = x[:, 0] * x[:, 1]
    monkeypatch.setenv("RSTYLE_THREADS", "3")
    monkeypatch.setattr(foresight, "_LEAST_WORK_FOR_THREADS", 0)
    ahead = svm(x, y, cachesize=cachesize)
    monkeypatch.setattr(foresight, "_FEWEST_CELLS", math.inf)
    assert_same_bits(ahead, svm(x, y))


@pytest.mark.parametrize("scale", [True, False])
@pytest.mark.parametrize("kernel", KERNELS)
def test_shortcuts_in_predicting_agree_with_exact_sums(kernel, scale):
    frame = random_frame(np.random.default_rng(5), 1800, 4)
    model = svm("y ~ .", frame, kernel=kernel, scale=scale, gamma=0.05)
    x = model.fit.scaling.predictors(model.design.matrix(model.schema.encode(frame)[0]))
    exact = apply(model.fit.machine, x, exact=True, keep_decisions=True)
    assert_array_equal(model.fitted.cat.codes, exact.values)
    largest_value = (x * x).sum(axis=1).max() if kernel == "linear" else 1
    rounding = 1e-15 * np.abs(np.ravel(model.coefs)).sum() * largest_value
    assert_allclose(model.decision_values.T, exact.decisions, rtol=0, atol=rounding)


def test_far_from_the_origin_distances_do_not_cancel():
    x = np.random.default_rng(0).normal(size=(400, 2)) + 1e6
    model = svm(x, np.sin(3 * x[:, 0]), scale=False)
    distances = ((x[:, None] - model.SV.to_numpy()) ** 2).sum(axis=2)
    expected = np.exp(-distances / 2) @ np.ravel(model.coefs) - np.ravel(model.rho)
    assert_allclose(model.fitted, expected, rtol=0, atol=1e-12)


@pytest.mark.parametrize("kernel", ["linear", "radial", "sigmoid"])
def test_a_decision_value_near_zero_is_exact(kernel):
    half = np.random.default_rng(1).normal(size=(400, 3)) + 0.1
    model = svm(np.vstack([half, -half]), ["a"] * 400 + ["b"] * 400, kernel=kernel, scale=False)

    def exact_at(share):
        x = np.full((1, 3), share)
        return apply(model.fit.machine, x, exact=True, keep_decisions=True).decisions.item()

    low, high = -0.5, 0.5
    for _ in range(80):
        middle = (low + high) / 2
        low, high = (low, middle) if exact_at(middle) * exact_at(high) > 0 else (middle, high)
    predicted = predict(model, np.full((1, 3), low), decision_values=True)
    assert abs(exact_at(low)) < 1e-12
    assert attr(predicted, "decision.values").iloc[0, 0] == exact_at(low)


def test_the_limit_on_steps_warns_and_keeps_the_model(monkeypatch):
    monkeypatch.setattr(driver, "_LEAST_STEP_LIMIT", 0)
    frame = random_frame(np.random.default_rng(2), 200, 2)
    with pytest.warns(UserWarning, match="limit on iterations"):
        model = svm("y ~ .", frame, kernel="linear", cost=1e6)
    assert abs(np.sum(model.coefs)) < 1e-3
    assert np.isfinite(model.decision_values).all(axis=None)


def test_a_saved_model_holds_no_rows_but_its_support_vectors():
    generator = np.random.default_rng(8)
    frame = random_frame(generator, 3000, 2).assign(mark=generator.random(3000))
    model = svm("y ~ .", frame, scale=False)
    saved = pickle.dumps(model)
    other_marks = np.setdiff1d(frame.mark, model.SV.mark)
    assert len(other_marks) > 100
    assert not any(mark.tobytes() in saved for mark in other_marks)
    assert_same_bits(pickle.loads(saved), model)


def test_changing_a_field_leaves_the_model_alone():
    frame = random_frame(np.random.default_rng(4), 60, 0)
    model, twin = svm("y ~ .", frame), svm("y ~ .", frame)
    for field in (model.SV, model.fitted, model.decision_values, predict(model)):
        field.iloc[0] = 99.0
    for field in (model.rho, model.coefs):
        field.rloc[1] = 99.0
    assert_same_bits(model, twin)
    assert_array_equal(predict(model, frame), predict(twin, frame))


@pytest.mark.slow
def test_memory_is_the_data_and_the_caches():
    x = np.random.default_rng(0).normal(size=(30_000, 4))
    y = pd.Categorical(x[:, 0] + x[:, 1] ** 2 > 1)
    svm(x[:100], y[:100])
    tracemalloc.start()
    svm(x, y, cachesize=10)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 45e6


DIGEST_OF_MANY_FITS = """
import hashlib
import numpy as np
from rstyle import predict, set_seed, svm

x = np.random.default_rng(0).random((700, 70)).round(3)
y, digest = x[:, 0] * x[:, 1] + x[:, 2], hashlib.sha256()
set_seed(1)
for kernel in ("linear", "polynomial", "radial", "sigmoid"):
    regression = svm(x, y, kernel=kernel, type="nu-regression")
    classifier = svm(x, (3 * y).astype(int).astype(str), kernel=kernel, probability=True)
    outputs = [regression.fitted, classifier.coefs, predict(classifier, x, type="raw")]
    for output in outputs:
        digest.update(np.ascontiguousarray(output).tobytes())
print(digest.hexdigest())
"""


@pytest.mark.slow
def test_any_vector_width_gives_the_same_bits():
    assert run_python(DIGEST_OF_MANY_FITS, NUMBA_CPU_NAME="generic") == run_python(
        DIGEST_OF_MANY_FITS
    )
