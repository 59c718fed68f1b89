"""The stream's behaviour in a Python process, and its refusals."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy.special import ndtri

from rstyle import RNGkind, c, data, rbinom, rnorm, runif, sample, set_seed
from rstyle.streams.generator import SealedStreamError, as_uniforms, sealed
from rstyle.streams.kernels.normal import to_normal_quantiles


def test_the_sampler_lasts_until_it_is_changed():
    set_seed(1, sample_kind="Rounding")
    set_seed(1)
    assert sample(10).tolist() == [3, 4, 5, 7, 2, 8, 9, 6, 10, 1]
    assert RNGkind(sample_kind="Rejection")[2] == "Rounding"


def test_no_seed_is_a_fresh_start():
    starts = set()
    for _ in range(3):
        set_seed(None)
        starts.add(runif(1)[0])
    assert len(starts) == 3


def test_threads_share_out_whole_calls():
    set_seed(1)
    in_turn = {tuple(sample(2000)) for _ in range(100)}
    set_seed(1)
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: tuple(sample(2000)), range(100))) == in_turn


def test_a_sealed_thread_cannot_move_the_stream():
    set_seed(1)
    with sealed(), pytest.raises(SealedStreamError):
        runif(1)
    assert sample(10, 3).tolist() == [9, 4, 7]


def test_a_shuffled_column_stays_shuffled_when_assigned():
    iris = data("iris")
    set_seed(1)
    iris["shuffled"] = sample(iris.Species)
    assert (iris.shuffled != iris.Species).sum() > 50


def test_a_list_of_vectors_gives_a_list():
    set_seed(1)
    assert sample([[n, n] for n in range(1, 11)], 2) == [[9, 9], [4, 4]]


def test_weights_are_left_as_they_were():
    weights = np.array([1.0, 3.0, 2.0])
    sample(3, prob=weights)
    assert weights.tolist() == [1, 3, 2]


def test_uniforms_never_reach_0_or_1():
    low, high = as_uniforms(np.array([0, 2**32 - 1]))
    assert 0 < low < high < 1


def test_normal_quantiles_in_tails_that_draws_hardly_reach():
    values = np.array([1e-18, 1e-12, 1e-3, 0.5, 1 - 1e-12])
    expected = ndtri(values)
    to_normal_quantiles(values)
    np.testing.assert_allclose(values, expected, rtol=1e-14)


@pytest.mark.parametrize(
    "draw",
    [lambda: runif(2, 0, c(1, -1)), lambda: rnorm(2, 0, c(1, -1)), lambda: rbinom(2, 3, c(1, 2))],
)
def test_an_impossible_parameter_gives_na_with_a_warning(draw):
    with pytest.warns(UserWarning, match="NAs produced"):
        assert np.isnan(draw().values).tolist() == [False, True]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sample(3, 4), "size 4 from 3 values without replace=True"),
        (lambda: sample([], 1, replace=True), "from no values"),
        (lambda: sample(3, -1), "size must be at least 0"),
        (lambda: sample(3, prob=c(1, 1)), "prob must have 3 weights"),
        (lambda: sample(2, prob=c(1, -1)), "prob must be finite and not negative"),
        (lambda: sample(3, 2, prob=c(1, 0, 0)), "1 positive weights, and this sample needs 2"),
        (lambda: sample(2, prob=c(1e308, 1e308)), "too large to add up"),
        (lambda: sample(1e12), "give a smaller size"),
        (lambda: sample(1e17, 1), "the population has"),
        (lambda: sample(3, rep=True), "did you mean 'replace'"),
        (lambda: rnorm(1e12), "over the limit"),
        (lambda: runif(2, "a"), "min must be numeric"),
        (lambda: set_seed("a"), "seed must be one number"),
        (lambda: set_seed(2**31), "seed must be at least"),
        (lambda: set_seed(1, kind="Knuth-TAOCP"), "kind must be one of"),
    ],
)
def test_errors_name_the_cause(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()


@pytest.mark.parametrize("items", [2, 101, 150])
def test_a_long_weighted_sample_is_the_short_ones_joined(items):
    weights = np.arange(1, items + 1)
    set_seed(1)
    whole = sample(items, 70_000, True, weights)
    set_seed(1)
    parts = [sample(items, 10_000, True, weights) for _ in range(7)]
    assert np.array_equal(whole, np.concatenate(parts))
