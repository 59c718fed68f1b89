"""Generated tables like those that people have: rounded, whole, skewed and tied columns."""

import os

import numpy as np
import pandas as pd

# Set BENCHMARK_SEED to time on data that nothing was tuned on.
SEED = int(os.environ.get("BENCHMARK_SEED", "1"))


def realistic_frame(
    rows: int, columns: int = 20, *, classes: int = 3, factors: int = 0, missing: float = 0
) -> pd.DataFrame:
    """Predictors x1, x2, ... and a noisy response y, which is a number if `classes` is 0.

    The last `factors` predictors are factors of 3 to 8 levels, and a share `missing` of all the
    predictors' cells is missing.
    """
    generator = np.random.default_rng([SEED, rows, columns])
    shared = generator.normal(size=(rows, 1))
    latent = generator.normal(size=(rows, columns)) + 0.4 * shared
    frame = pd.DataFrame(
        {
            f"x{at + 1}": _factor(values, at) if at >= columns - factors else _measured(values, at)
            for at, values in enumerate(latent.T)
        },
        index=pd.RangeIndex(1, rows + 1),
    )
    if missing:
        frame = frame.mask(generator.random(frame.shape) < missing)
    strengths = generator.permutation(0.75 ** np.arange(columns)) * generator.choice(
        [-1, 1], columns
    )
    signal = latent @ strengths + 0.5 * latent[:, 0] * latent[:, -1] + np.sin(2 * latent[:, 1])
    response = signal + generator.normal(scale=0.6, size=rows)
    frame["y"] = _classes(response, classes) if classes else np.round(50 + 10 * response, 2)
    return frame


def shaped_frame(
    rows: int, columns: int = 16, *, classes: int = 0, stepped: bool = False, whole: int = 4
) -> pd.DataFrame:
    """Independent predictors, and a response that is a smooth function of them or has steps.

    The last `whole` predictors are whole numbers of 2 to 1,000 values, and the rest have no ties.
    A smooth response is the harder one for a tree: many cuts come close to the best.
    """
    generator = np.random.default_rng([SEED, rows, columns, whole])
    x = generator.normal(size=(columns, rows))
    frame = pd.DataFrame(
        {f"x{at + 1}": values for at, values in enumerate(x)}, index=pd.RangeIndex(1, rows + 1)
    )
    for at, name in enumerate(frame.columns[columns - whole :]):
        frame[name] = pd.qcut(frame[name], (100, 10, 1000, 2, 40)[at % 5], labels=False)
    terms = np.sign(x - generator.normal(scale=0.5, size=(columns, 1))) if stepped else x
    strengths = generator.permutation(0.85 ** np.arange(columns))
    response = strengths @ terms + 0.5 * terms[0] * terms[-1] + generator.normal(size=rows)
    return frame.assign(y=_classes(response, classes) if classes else response)


def _classes(response: np.ndarray, count: int) -> pd.Categorical:
    labels = [f"c{number:02}" for number in range(1, count + 1)]
    return pd.Categorical(pd.qcut(response, count, labels), labels, ordered=False)


def _measured(values: np.ndarray, position: int) -> np.ndarray:
    match position % 5:
        case 0:
            return np.round(20 + 4 * values, 1)
        case 1:
            return np.round(40 + 12 * values).astype(np.int64)
        case 2:
            return np.round(np.exp(4 + 0.7 * values), 2)
        case 3:
            return np.clip(np.round(3 + 1.2 * values), 1, 5).astype(np.int64)
    return values


def _factor(values: np.ndarray, position: int) -> pd.Categorical:
    labels = list("abcdefgh"[: 3 + position % 6])
    return pd.Categorical(pd.cut(values, len(labels), labels=labels), labels, ordered=False)
