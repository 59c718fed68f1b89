"""Awkward data sets and arguments, from a seed."""

import numpy as np
import pandas as pd

from tests.trees.comparing import case

WORDS = [
    "ant",
    "Bee",
    "cat fish",
    "dog",
    "Eel",
    "fox",
    "gnu",
    "hen 2",
    "ibis",
    "Jay",
    "kiwi",
    "lark",
]


def column(rng, rows):
    """A predictor of a random type, and the number behind it."""
    signal = rng.normal(size=rows)
    levels = rng.integers(2, 9) if rng.random() < 0.9 else 12
    codes = np.digitize(signal, np.sort(rng.normal(size=levels - 1)))
    match rng.integers(9):
        case 0 | 1:
            values = signal * 10.0 ** rng.integers(-3, 6)
        case 2:
            values = signal.round(1)
        case 3:
            values = pd.array(codes - 2, "Int64")
        case 4:
            values = pd.Categorical.from_codes(rng.permutation(levels)[codes], WORDS[:levels])
        case 5:
            values = pd.Categorical.from_codes(codes, WORDS[:levels], ordered=True)
        case 6:
            values = np.array(WORDS, object)[codes]
        case 7:
            values = pd.array(signal > 0.3, "boolean")
        case _:
            values = np.maximum(signal, 0).round(2)
    return pd.Series(values), signal


def with_gaps(rng, frame, share):
    """The frame with some cells missing, in about half of its columns."""
    rates = share * (rng.random(frame.shape[1]) < 0.6)
    return frame.mask(rng.random(frame.shape) < rates)


def generated_frame(rng, rows, classes):
    columns, signals = zip(*(column(rng, rows) for _ in range(rng.integers(1, 8))), strict=True)
    frame = pd.DataFrame({f"x{at}": values for at, values in enumerate(columns)})
    if rng.random() < 0.2:
        frame["twin"] = frame["x0"]
    score = rng.normal(size=len(signals)) @ np.array(signals) + rng.normal(size=rows)
    if classes:
        codes = np.digitize(score, np.quantile(score, np.sort(rng.uniform(0.1, 0.9, classes - 1))))
        codes[:classes] = np.arange(classes)
        y = pd.Categorical.from_codes(rng.permutation(classes)[codes], WORDS[:classes])
    else:
        y = (score + rng.choice([0, 100])).round(rng.choice([0, 1, 12]))
    return frame.assign(y=y)


def generated_arguments(rng, frame, classes):
    rows = len(frame)
    arguments = {"cp": 0, "minsplit": 6} if rng.random() < 0.5 else {}
    choices = {
        "weights": [
            rng.integers(1, 4, rows),
            np.r_[np.ones(10), rng.integers(0, 3, rows - 10)],
            rng.uniform(1, 3, rows),
            1 + rng.lognormal(0, 3, rows),
        ],
        "cost": [rng.uniform(0.5, 2, frame.shape[1] - 1)],
        "minbucket": [1, 3, 10],
        "maxcompete": [0, 1, 2, 9],
        "maxsurrogate": [0, 2, 1, 9],
        "surrogatestyle": [1],
        "maxdepth": [1, 3],
        "xval": [0, 1, 3, 25, rng.permutation(rows) % 4 + 1],
        "cp": [0.001, 0.05, -1],
    }
    for name, values in choices.items():
        if rng.random() < (0.35 if name == "weights" else 0.12):
            arguments[name] = values[rng.integers(len(values))]
    if rng.random() < 0.08:  # R's cross-validation is wrong with these.
        arguments |= {"usesurrogate": int(rng.integers(2)), "xval": 0}
    if classes:
        parms = {"split": "information" if rng.random() < 0.3 else "gini"}
        if rng.random() < 0.2:
            parms["prior"] = (1 + rng.multinomial(32 - classes, np.ones(classes) / classes)) / 32
        if rng.random() < 0.2:
            loss = rng.integers(1, 5, (classes, classes)) * (1 - np.eye(classes))
            parms["loss"] = loss if np.array_equal(arguments.get("xval"), 0) else loss + loss.T
        arguments["parms"] = parms
    return arguments


def generated_case(seed, rows=None):
    rng = np.random.default_rng(seed)
    rows = rows or int(rng.choice([25, 60, 150, 400]))
    classes = int(rng.choice([0, 0, 0, 2, 2, 3, 4, 6]))
    whole = generated_frame(rng, rows, classes)
    frame = with_gaps(rng, whole, rng.choice([0, 0, 0.05, 0.3]))
    frame.iloc[:12] = whole.iloc[:12]  # Every class keeps a row.
    newdata = with_gaps(rng, frame.dropna(subset="y").iloc[:40], 0.3).reset_index(drop=True)
    return case("y ~ .", frame, seed, newdata, **generated_arguments(rng, frame, classes))
