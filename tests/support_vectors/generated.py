"""Generated data and arguments that reach the solver's ties, bounds and shrinking."""

import numpy as np
import pandas as pd

from rstyle.models.support_vectors.settings import CLASSIFICATIONS, KERNELS, REGRESSIONS, TYPES
from tests.support_vectors.comparison import case_of


def random_frame(generator, rows, classes):
    """Predictors and a response y, which is numeric if `classes` is 0."""
    x = generator.normal(size=(rows, generator.integers(1, 9)))
    signal = x[:, 0] + x[:, 0] * x[:, -1] + generator.normal(size=rows) * generator.random()
    style = generator.choice(["plain", "rounded", "whole", "shifted"])
    x = {"plain": x, "rounded": x.round(1), "whole": (2 * x).round(), "shifted": x + 5}[style]
    frame = pd.DataFrame(x).add_prefix("x")
    if generator.random() < 0.3:
        frame["g"] = pd.Categorical(generator.choice(list("uvw"), rows), list("uvw"))
    if not classes:
        return frame.assign(y=signal.round(generator.choice([1, 15])))
    labels = generator.permutation(list("abcdef")[:classes])
    shares = np.sort(generator.uniform(0.2, 0.8, classes - 1))
    codes = np.quantile(signal, shares).searchsorted(signal)
    return frame.assign(y=pd.Categorical(labels[codes]))


def tiny_case(seed):
    """So few rows, at times repeated, that folds lose classes and all sums tie."""
    case = random_case(seed)
    frame = case["data"].drop(columns="g", errors="ignore").iloc[: 3 + seed % 9]
    frame = pd.concat([frame] * (2 if seed % 3 == 0 else 1), ignore_index=True)
    arguments = case["arguments"] | {"cross": 3, "class_weights": None}
    return case | {"data": frame, "newdata": frame, "arguments": arguments}


def random_case(seed, most_rows=300):
    generator = np.random.default_rng(seed)
    type_, kernel = TYPES[seed % 5], KERNELS[seed // 5 % 4]
    classes = generator.integers(2, 6) if type_ in CLASSIFICATIONS else 0
    frame = random_frame(generator, generator.integers(25, most_rows), classes)
    arguments = {
        "type": type_,
        "kernel": kernel,
        "cost": 10 ** generator.uniform(-2, 1.5 if kernel == "polynomial" else 2),
        "gamma": 10 ** generator.uniform(-2, -0.5 if kernel == "polynomial" else 0.7),
        "nu": generator.uniform(0.02, 0.3 if classes > 2 else 0.7),
    }
    sometimes = {
        "degree": generator.choice([1, 2, 4]),
        "coef0": generator.choice([-1, 0.5, 1]),
        "epsilon": generator.choice([0, 0.01, 0.5]),
        "tolerance": generator.choice([1e-4, 0.05]),
        "shrinking": False,
        "cachesize": 0.02,
        "cross": generator.integers(2, 8),
    }
    if kernel != "polynomial":
        sometimes["scale"] = False
    if classes or type_ in REGRESSIONS:
        sometimes["probability"] = True
    if classes:
        sometimes["class_weights"] = "inverse" if seed % 2 else {frame.y[0]: 3.5}
    arguments |= {name: value for name, value in sometimes.items() if generator.random() < 0.25}
    formula = "y ~ ." if classes or type_ in REGRESSIONS else "~ ."
    return case_of(formula, frame.iloc[10:], frame.iloc[:20], seed, **arguments)
