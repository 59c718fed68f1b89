"""Random frames with every kind of predictor, and a response y."""

import numpy as np
import pandas as pd


def random_frame(seed, *, rows=None, kinds="nriflcz"):
    """Each class has rows enough, and two values of each numeric column."""
    generator = np.random.default_rng(seed)
    classes = generator.integers(2, 6)
    rows = rows or int(generator.choice([4, 8, 30])) * classes
    y = np.arange(rows) % classes
    y[2 * classes :] = generator.choice(
        [y[2 * classes :], generator.integers(classes, size=rows - 2 * classes)]
    )
    frame = pd.DataFrame()
    for number, kind in enumerate(generator.choice(list(kinds), generator.integers(1, 8))):
        column = pd.Series(_column(kind, y, generator))
        missing = generator.random(rows) < generator.choice([0, 0.2])
        missing[: 2 * classes] = False
        frame[f"{kind}{number}"] = column.mask(missing)
    frame["y"] = pd.Categorical.from_codes(y, list("pQrSt")[:classes])
    return frame.sample(frac=1, random_state=seed, ignore_index=True)


def _column(kind, y, generator):
    signal = generator.normal(size=len(y)) + generator.normal(size=y.max() + 1)[y]
    match kind:
        case "n":
            return signal * 10.0 ** generator.integers(-6, 7)
        case "r":
            return np.round(signal + generator.choice([0, 1000]), generator.integers(1, 4))
        case "i":
            return pd.array(np.round(3 * signal), "Int64")
        case "f":
            levels = list("abcde")[: generator.integers(2, 6)]
            return pd.Categorical.from_codes(np.floor(signal).astype(int) % len(levels), levels)
        case "l":
            return pd.array(signal > 0, "boolean")
        case "c":  # Constant within one class.
            return np.where(y == 0, 0.1, np.round(signal, 1))
    return np.round(signal - signal.mean(), 1)
