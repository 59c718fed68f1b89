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
    labels = [f"c{number:02}" for number in range(1, classes + 1)]
    if classes:
        frame["y"] = pd.Categorical(pd.qcut(response, classes, labels), labels, ordered=False)
    else:
        frame["y"] = np.round(50 + 10 * response, 2)
    return frame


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
