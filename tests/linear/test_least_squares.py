"""The routes for large problems agree with the decomposition that rounds as R's does."""

import numpy as np
import pytest

from rstyle.models.linear.engine.least_squares import solve, weighted
from rstyle.values.numerics.householder import Householder

LAST_COLUMNS = {
    "well-conditioned": lambda x, noise: noise,
    "far from zero": lambda x, noise: 1e5 + noise,
    "nearly dependent": lambda x, noise: x[:, 1] + 1e-5 * noise,
    "nearly constant": lambda x, noise: 1e9 + noise,
    "dependent": lambda x, noise: x[:, 1] - x[:, 2],
    "zero": lambda x, noise: 0 * noise,
}


@pytest.mark.parametrize("last", LAST_COLUMNS)
@pytest.mark.parametrize("has_weights", [False, True])
@pytest.mark.parametrize("first", [1, 2])
def test_a_reduced_problem_has_the_same_solution(last, has_weights, first):
    generator = np.random.default_rng(1)
    x = np.asfortranarray(generator.normal(size=(10_000, 5)))
    x[:, 0], x[:, 3] = first, LAST_COLUMNS[last](x, x[:, 3])
    y = x[:, 1] + generator.normal(size=len(x))
    roots = generator.random(len(x)) if has_weights else None
    reduced, whole = solve(x, y, roots, rounds_as_r=False), solve(x, y, roots)
    assert reduced.pivot.tolist() == Householder(weighted(x, roots)).pivot.tolist()
    assert reduced.rank == whole.rank
    np.testing.assert_allclose(reduced.coefficients, whole.coefficients, rtol=1e-8)
    np.testing.assert_allclose(reduced.covariance.diagonal(), whole.covariance.diagonal(), 1e-8)
    assert reduced.unexplained == pytest.approx(whole.unexplained, rel=1e-10)
