import numpy as np
import pytest

from oracle import run_r
from rstyle import NA, c, max_col, rbind, runif, set_seed


def test_first_and_last_of_equal_values():
    rows = rbind(c(1, 2, 2), c(3, NA, 1))
    assert (str(max_col(rows, "first")), str(max_col(rows, "last"))) == ("[1]  2 NA", "[1]  3 NA")


@pytest.mark.live_r
def test_random_ties_use_up_the_draws_that_r_does():
    generator = np.random.default_rng(1)
    rows = generator.choice([0, 0.5, 1, 1 + 6e-6, 1 + 12e-6, -2, np.inf, -np.inf], (500, 5))
    rows[::17, 2] = np.nan
    answers = run_r('set.seed(1); value("all", c(max.col(m), runif(1)))', m=rows)
    set_seed(1)
    np.testing.assert_array_equal(c(max_col(rows), runif(1)), answers.value("all"))
