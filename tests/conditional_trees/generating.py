"""Data sets and settings, from a seed."""

import numpy as np
import pandas as pd

from tests.trees.generating import WORDS, with_gaps


def column(rng, rows):
    """A predictor of a type that both packages take, and the number behind it."""
    signal, levels = rng.normal(size=rows), rng.integers(2, 9)
    codes = np.digitize(signal, np.linspace(-1, 1, levels + 1)[1:-1] * 1.5)
    kinds = [
        signal * 10.0 ** rng.integers(-1, 4),
        signal.round(1),
        codes - 2,
        np.maximum(signal, 0).round(2),
        pd.Categorical.from_codes(rng.permutation(levels)[codes], WORDS[:levels]),
        pd.Categorical.from_codes(codes, WORDS[:levels], ordered=True),
    ]
    return pd.Series(kinds[rng.choice([0, 1, 2, 3, 4, 4, 5])]), signal


def generated_case(package, seed):
    """The arguments of `assert_same`, after the name."""
    rng = np.random.default_rng(seed)
    rows, count = int(rng.choice([80, 200, 500])), rng.integers(1, 7)
    columns, signals = zip(*(column(rng, rows + 40) for _ in range(count)), strict=True)
    frame = pd.DataFrame({f"x{at}": values for at, values in enumerate(columns)})
    frame = with_gaps(rng, frame, rng.choice([0, 0.1]))
    score = rng.normal(size=count) @ np.array(signals) + rng.normal(size=len(frame))
    frame["y"] = score * 10.0 ** rng.integers(3)
    if classes := int(rng.choice([0, 0, 2, 2, 3, 5])):
        codes = pd.qcut(score, classes, labels=False)
        frame["y"] = pd.Categorical.from_codes(codes, WORDS[:classes], rng.random() < 0.15)
    d, new = frame[:rows].copy(), frame[rows:].reset_index(drop=True)
    for name in d.select_dtypes("category"):
        new[name] = new[name].where(new[name].isin(d[name].dropna()))
    if package == "partykit" and rng.random() < 0.1:
        d["y"] = d["y"].mask(rng.random(rows) < 0.1)
    weights = rng.integers(rng.integers(2), 4, rows) if rng.random() < 0.25 else None
    if package != "party" and weights is not None and rng.random() < 0.3:
        weights = weights * rng.uniform(0.5, 1.5, rows)
    return package, "y ~ .", d, new, weights, {} if package == "rpart" else _settings(rng, package)


def _settings(rng, package):
    choices = {
        "mincriterion": [0.5, 0.8, 0.99],
        "minsplit": [10, 40],
        "minbucket": [3, 15],
        "maxdepth": [2, 3],
        "mtry": [1, 2, 4],
        "testtype": ["Univariate", "Teststatistic"],
        "stump": [False, False, True],
    }
    if package == "partykit":
        choices |= {"majority": [True], "minprob": [0.1], "splittry": [1, 3]}
    return {name: rng.choice(each).item() for name, each in choices.items() if rng.random() < 0.15}
