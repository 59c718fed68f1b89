"""Random draws. numpy's are not R's, and show only what the draw itself costs."""

from collections.abc import Iterator

import numpy as np

from benchmarks.harness import Case, Group
from benchmarks.inputs import SEED
from rstyle import rbinom, rnorm, runif, sample


def groups() -> Iterator[Group]:
    yield _group(150)
    yield _group(1_000_000)


def _group(n: int) -> Group:
    peer = np.random.default_rng(SEED)
    weights, some = peer.random(n), min(n // 2, 500)
    shares = weights / weights.sum()
    cases = [
        Case("sample", lambda: sample(n), "sample(n)", {"numpy": lambda: peer.permutation(n)}),
        Case(
            "sample, replace",
            lambda: sample(n, replace=True),
            "sample(n, replace = TRUE)",
            {"numpy": lambda: peer.choice(n, n)},
        ),
        Case(
            "sample of 2, prob",
            lambda: sample(2, n, True, [0.7, 0.3]),
            "sample(2, n, TRUE, c(0.7, 0.3))",
            {"numpy": lambda: peer.choice(2, n, p=[0.7, 0.3])},
        ),
        Case(
            "sample, replace, prob",
            lambda: sample(n, n, True, weights),
            "sample(n, n, TRUE, weights)",
            {"numpy": lambda: peer.choice(n, n, p=shares)},
        ),
        Case(
            f"sample {some}, prob",
            lambda: sample(n, some, prob=weights),
            "sample(n, some, prob = weights)",
        ),
        Case("runif", lambda: runif(n), "runif(n)", {"numpy": lambda: peer.random(n)}),
        Case("rnorm", lambda: rnorm(n), "rnorm(n)", {"numpy": lambda: peer.normal(size=n)}),
        Case("rbinom, 1 trial", lambda: rbinom(n, 1, 0.3), "rbinom(n, 1, 0.3)"),
        Case("rbinom, 500 trials", lambda: rbinom(n, 500, 0.3), "rbinom(n, 500, 0.3)"),
    ]
    return Group(f"{n:,}", cases, {"n": n, "some": some, "weights": weights})
