"""What holds for any data."""

import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from pandas.testing import assert_series_equal

from rstyle import predict, set_seed, summary, svm
from rstyle.formulas.frames import model_frame
from rstyle.models.support_vectors.engine.fitting import predict_held_out
from rstyle.models.support_vectors.preparing import TrainingSet
from rstyle.models.support_vectors.settings import KERNELS
from tests.models.examples import differs_from_r
from tests.support_vectors.comparison import assert_as_in_r, case_of, outcomes_in_r
from tests.support_vectors.generated import random_frame

kernels = st.sampled_from(KERNELS)
costs = st.floats(0.05, 20)


def frames(classes=(0, 2, 3, 4)):
    generators = st.integers(0, 2**32).map(np.random.default_rng)
    return st.builds(random_frame, generators, st.integers(30, 120), st.sampled_from(classes))


@given(frames(classes=[2]), kernels, costs)
def test_the_solution_is_optimal_within_the_tolerance(frame, kernel, cost):
    model = svm("y ~ .", frame, kernel=kernel, cost=cost)
    signs = np.where(frame.y == frame.y[0], 1, -1)
    alpha = np.zeros(len(frame))
    alpha[np.asarray(model.index) - 1] = np.ravel(model.coefs)
    assert abs(alpha.sum()) < 1e-9
    alpha *= signs
    margins = signs * np.ravel(model.decision_values)
    assert ((alpha >= 0) & (alpha <= cost)).all()
    slack = 2 * model.settings.tolerance  # The solver sees the kernel in single precision.
    assert (margins[alpha < cost] > 1 - slack).all()
    assert (margins[alpha > 0] < 1 + slack).all()


@given(frames(classes=[0]), st.floats(0.05, 0.95))
def test_nu_bounds_the_share_of_support_vectors(frame, nu):
    coefs = np.ravel(svm("~ .", frame, nu=nu).coefs)
    assert (coefs == 1).sum() <= nu * len(frame) <= len(coefs)


@given(frames(), kernels, st.randoms())
def test_a_prediction_depends_only_on_its_own_row(frame, kernel, random):
    model = svm("y ~ .", frame, kernel=kernel)
    rows = random.sample(range(len(frame)), 7)
    columns = random.sample(list(frame), frame.shape[1])
    assert_series_equal(
        predict(model, frame.iloc[rows][columns]),
        model.fitted.iloc[rows],
        check_exact=True,
        check_series_type=False,
    )


@given(frames(), kernels)
def test_scaling_makes_units_irrelevant(frame, kernel):
    rescaled = frame.assign(x0=frame.x0 * 1024)
    assert_array_equal(
        svm("y ~ .", frame, kernel=kernel).coefs, svm("y ~ .", rescaled, kernel=kernel).coefs
    )


@given(frames(classes=[2, 3]), costs)
def test_equal_class_weights_multiply_the_cost(frame, cost):
    weights = dict.fromkeys(frame.y.cat.categories, 3)
    weighted = svm("y ~ .", frame, cost=cost, class_weights=weights)
    assert_array_equal(weighted.coefs, svm("y ~ .", frame, cost=3 * cost).coefs)


@given(frames(classes=[2, 3, 4]), kernels)
@differs_from_r
def test_probabilities_sum_to_one(frame, kernel):
    set_seed(1)
    table = predict(svm("y ~ .", frame, kernel=kernel, probability=True), frame, type="raw")
    assert (table > 0).all(axis=None)
    assert_allclose(table.sum(axis=1), 1)


@given(frames(), kernels)
@differs_from_r
def test_a_saved_model_prints_and_predicts_the_same(frame, kernel):
    set_seed(1)
    model = svm("y ~ .", frame, kernel=kernel, probability=True, cross=2)
    loaded = pickle.loads(pickle.dumps(model))
    assert str(summary(loaded)) == str(summary(model))
    for newdata in (frame, None):
        assert_series_equal(
            predict(loaded, newdata, probability=True),
            predict(model, newdata, probability=True),
            check_exact=True,
        )


@given(frames(), st.lists(st.tuples(kernels, costs), min_size=1, max_size=4))
def test_fits_that_share_kernel_rows_equal_separate_fits(frame, grid):
    training = TrainingSet.of(model_frame("y ~ .", frame))
    rows = np.arange(len(frame))[::-1]
    variants = [training.settings(kernel=kernel, cost=cost) for kernel, cost in grid]
    together = predict_held_out(training, rows[3:], rows[:3], variants)
    for (kernel, cost), values in zip(grid, together, strict=True):
        model = svm("y ~ .", frame.iloc[rows[3:]], kernel=kernel, cost=cost)
        alone = predict(model, frame.iloc[rows[:3]])
        assert_array_equal(values, alone.cat.codes if model.classes else alone)


@pytest.mark.live_r
@settings(max_examples=4)
@given(st.lists(st.tuples(frames(), kernels, costs), min_size=10, max_size=10))
def test_generated_frames_give_the_support_vectors_of_r(fits):
    cases = [case_of("y ~ .", frame, kernel=kernel, cost=cost) for frame, kernel, cost in fits]
    for case, outcome in zip(cases, outcomes_in_r(cases), strict=True):
        assert_as_in_r(case, outcome)
