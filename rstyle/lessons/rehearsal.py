"""``rstyle compile``: runs every model once, so that no later script waits for the compiler."""

import inspect
import itertools
import multiprocessing
import warnings
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import Any

import numpy as np
import pandas as pd

from rstyle import base, datasets, streams
from rstyle.models.model import MODELS, fitting_functions
from rstyle.models.outcomes import class_chances, outcomes
from rstyle.runtime.jobs import thread_count

_ROWS = 3000  # Enough for the routes that small inputs skip.
_LONG = 50_000  # Shorter vectors are handled without a kernel.
_SHARED = "random numbers and arithmetic"


def compile_everything() -> Iterator[str]:
    """Fill the cache, and name each part as it is done.

    numba compiles one function at a time in a process, so the parts go to processes of their own.
    """
    parts = [*MODELS, _SHARED]
    with ProcessPoolExecutor(thread_count(), multiprocessing.get_context("spawn")) as pool:
        yield from pool.map(rehearse, parts)


def rehearse(part: str) -> str:
    """Run one kind of model, or the shared functions, on each kind of input."""
    with warnings.catch_warnings(action="ignore"):
        if part == _SHARED:
            _rehearse_shared()
        else:
            _rehearse_model(part)
    return part


def _rehearse_model(kind: str) -> None:
    function, needed = fitting_functions()[kind], MODELS[kind].PROBABILITY_ARGUMENT
    arguments: dict[str, Any] = {needed: True} if needed else {}
    if "importance" in inspect.signature(function).parameters:
        arguments["importance"] = True
    data = _frame()
    for response, other in itertools.product(("classes", "numbers"), ("count", "word")):
        try:
            model = function(f"{response} ~ number + {other}", data=data, **arguments)
        except TypeError:  # The model takes only the other kind of response.
            continue
        outcomes(model, data)
        if model.classes:
            class_chances(model, data)


def _frame() -> pd.DataFrame:
    group = np.arange(_ROWS) % 3
    noisy = group + np.random.default_rng(0).normal(size=(3, _ROWS))
    words = pd.qcut(noisy[2], 3, labels=["a", "b", "c"]).as_unordered()
    columns = {"number": noisy[0], "count": noisy[1].round(), "word": words}
    return pd.DataFrame({"classes": pd.Categorical(group), "numbers": group * 1.0, **columns})


def _rehearse_shared() -> None:
    weights = streams.runif(_LONG)
    streams.sample(_LONG, 10)
    streams.sample(_LONG, 10, prob=weights)
    streams.sample(_LONG, 10, replace=True, prob=weights)
    streams.rbinom(_LONG, 100, 0.5)
    streams.rpois(_LONG, 20)
    numbers = base.exp(streams.rnorm(_LONG))
    for summarise in base.mean, base.sd, base.cumsum:
        summarise(numbers)
    table = base.matrix(numbers, ncol=10)
    base.cor(base.scale(table))
    datasets.read_csv(text=base.as_data_frame(table).to_csv(index=False))
