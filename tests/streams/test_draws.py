"""The same seed gives R's draws, and leaves the stream where R does."""

import numpy as np
import pytest

from oracle import recorded, run_r
from rstyle import c, data, head, matrix, rbinom, rep, rnorm, runif, sample, seq, set_seed
from rstyle.display import r_text

DRAWS = {
    "permutation": lambda: sample(30),
    "part": lambda: sample(150, 20),
    "fractions": lambda: sample(10.9, 4.9),
    "replaced": lambda: sample(6, 25, replace=True),
    "two_pieces": lambda: sample(70000, 10),
    "hashed": lambda: sample(2e7, 10),
    "huge": lambda: sample(1e15, 5),
    "values": lambda: sample(c(0.5, 7, -2)),
    "nothing": lambda: sample(5, 0),
    "weighted": lambda: sample(2, 25, replace=True, prob=c(0.7, 0.3)),
    "tied": lambda: sample(12, 25, replace=True, prob=rep(c(1, 2, 2), 4)),
    "tied_without": lambda: sample(12, prob=rep(c(1, 2, 2), 4)),
    "alias": lambda: sample(300, 25, replace=True, prob=rep(c(1, 2, 5), 100)),
    "runif": lambda: runif(5, -1, 3),
    "runif_recycled": lambda: runif(6, c(0, 2), 2),
    "rnorm": lambda: rnorm(25),
    "rnorm_recycled": lambda: rnorm(6, seq(1, 3), c(0, 2)),
    "rbinom": lambda: rbinom(25, 10, 0.7),
    "rbinom_large": lambda: rbinom(25, 500, 0.3),
    "rbinom_recycled": lambda: rbinom(12, c(0, 5, 200), c(0.5, 1)),
}
KINDS = ["Rejection", "Rounding"]


def with_next_uniform(draws):
    return np.append(draws, runif(1))


@pytest.mark.parametrize("name", DRAWS)
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", [1, -77])
def test_recorded_draws(name, kind, seed):
    set_seed(seed, sample_kind=kind)
    expected = recorded(__file__, "draws").value(f"{name} {kind} {seed}")
    np.testing.assert_array_equal(with_next_uniform(DRAWS[name]()), expected)


def test_samples_keep_their_type():
    iris = data("iris")
    set_seed(3)
    samples = {
        "text": sample(c("a", "b", "c")),
        "named": sample(c(a=1, b=2, c=3)),
        "logical": sample(c(True, False), 5, replace=True),
        "factor": sample(iris.Species, 4),
        "column": sample(iris["Sepal.Length"], 4),
        "frame": sample(head(iris, 2), 3),
        "matrix": sample(matrix(seq(1, 6), 2)),
        "below one": sample(0.5),
    }
    for name, drawn in samples.items():
        assert r_text(drawn) + "\n" == recorded(__file__, "draws").text(name)


def generated_samples():
    generator = np.random.default_rng(0)
    edges = [1, 2, 3, 200, 201, 2**15, 2**15 + 1, 2**16, 2**16 + 1, 10**7 + 1, 2**31, 2**32 + 1]
    for n in [*edges, *generator.integers(1, 600, 60).tolist()]:
        for replace in (False, True):
            size = int(generator.integers(0, min(n, 70_000) + 1))
            yield {"x": float(n), "size": size, "replace": replace, "prob": None}
            if n < 1000:
                tied = generator.integers(1, 4, n).astype(float)
                skewed = generator.exponential(size=n) ** 3
                for prob in (tied, skewed, np.ones(n)):
                    yield {"x": float(n), "size": size, "replace": replace, "prob": prob}


@pytest.mark.live_r
@pytest.mark.parametrize("kind", KINDS)
def test_generated_samples(kind):
    cases = list(generated_samples())
    answers = run_r(
        """for (i in seq_along(cases)) {
          suppressWarnings(set.seed(i, sample.kind = kind))
          value(i, c(do.call(sample, cases[[i]]), runif(1)))
        }""",
        cases=cases,
        kind=kind,
    )
    for seed, case in enumerate(cases, start=1):
        set_seed(seed, sample_kind=kind)
        np.testing.assert_array_equal(with_next_uniform(sample(**case)), answers.value(str(seed)))


@pytest.mark.live_r
def test_a_million_draws_have_every_bit_of_rs():
    set_seed(5)
    sizes, chances = np.array([1, 10, 59, 60, 1000, 5000, 1e7]), np.array([0.5, 0.1, 0.83])
    ours = {"normal": rnorm(10**6, 3, 7), "binomial": rbinom(10**6, sizes, chances)}
    ours |= {"uniform": runif(10**6, -2, 9), "permutation": sample(10**6)}
    answers = run_r(
        """set.seed(5)
        n <- 1e6
        theirs <- list(rnorm(n, 3, 7), rbinom(n, sizes, chances), runif(n, -2, 9), sample(n))
        value("unequal", mapply(function(a, b) sum(a != b), ours, theirs))""",
        ours={name: draws.values for name, draws in ours.items()},
        sizes=sizes,
        chances=chances,
    )
    assert answers.value("unequal").tolist() == [0, 0, 0, 0]
