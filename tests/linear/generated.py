"""Random data and formulas: any scale, factors, gaps, and columns that are nearly alike."""

import numpy as np
import pandas as pd

TERMS = [
    *("a", "b", "c", "g", "h", "flag", "a:g", "a * b", "g * h", "g / b", "poly(c, 2)"),
    *("I(a^2)", "log(size)", "alike", "total", "year + I(year^2)", "offset(c / 9)"),
]
FAMILIES = [None, None, None, "binomial", "binomial", "poisson", "gaussian", "quasipoisson"]


def problem(seed, rows=None):
    """The `data`, `formula`, `weights` and `family` (None for lm) of one fit."""
    generator = np.random.default_rng(seed)
    rows = rows or int(generator.choice([25, 60, 200]))
    family = generator.choice(FAMILIES)
    a, b, c, noise = generator.normal(size=(4, rows))
    g, h = generator.integers(3, size=(2, rows))
    signal = 0.8 * a - 0.4 * b + 0.3 * g
    scale = lambda: 10.0 ** generator.integers(-4, 6)  # noqa: E731
    if family == "binomial":
        y = pd.Categorical.from_codes((signal + 2 * noise > 0).astype(int), ["no", "yes"])
    elif family and "poisson" in family:
        y = generator.poisson(np.exp(1 + signal / 2))
    else:
        y = (signal + noise * generator.choice([0.01, 1, 5])) * scale()
    data = pd.DataFrame(
        {
            "y": y,
            "a": a * scale(),
            "b": np.where(generator.random(rows) < generator.choice([0, 0.1]), np.nan, b * scale()),
            "c": c,
            "g": pd.Categorical.from_codes(g, ["u", "v", "w", "unused"]),
            "h": pd.Categorical.from_codes(h, ["low", "mid", "high"], ordered=True),
            "flag": generator.random(rows) < 0.4,
            "size": np.exp(generator.normal(size=rows)),
            "year": generator.integers(1990, 2020, rows),
            "alike": a + generator.normal(size=rows) * generator.choice([1e-2, 1e-4, 1e-6]),
            "total": a + 2 * c,
        },
        index=pd.RangeIndex(1, rows + 1),
    )
    chosen = generator.choice(TERMS, generator.integers(1, 6), replace=False)
    formula = "y ~ " + " + ".join(chosen) + generator.choice(["", " - 1"], p=[0.85, 0.15])
    weights = generator.integers(1, 5, rows).astype(float) if generator.random() < 0.3 else None
    return {"data": data, "formula": formula, "weights": weights, "family": family and str(family)}
