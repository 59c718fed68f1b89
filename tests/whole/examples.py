"""A small frame with a column of each type, and the three models, for tests that span them."""

import numpy as np
import pandas as pd

from rstyle import naiveBayes, predict, rpart, set_seed, svm

MODELS = {
    "rpart": lambda formula, data: rpart(formula, data, cp=0, minsplit=6),
    "naiveBayes": lambda formula, data: naiveBayes(formula, data, laplace=1),
    "svm": lambda formula, data: svm(formula, data, probability=True),
}


def plain_frame(rows=90):
    generator = np.random.default_rng(8)
    group = generator.integers(3, size=rows)
    noisy = lambda scale: group + generator.normal(scale=scale, size=rows)  # noqa: E731
    return pd.DataFrame(
        {
            "y": pd.Categorical.from_codes(group, ["high", "low", "mid"]),
            "number": np.where(generator.random(rows) < 0.1, np.nan, np.round(noisy(1) * 4) / 4),
            "count": np.round(noisy(1) * 3).astype(np.int64),
            "flag": noisy(1) > 1,
            "word": pd.Categorical.from_codes(np.clip(noisy(1), 0, 2).astype(int), ["a", "B", "ç"]),
            "day": pd.Timestamp("2024-03-01") + pd.to_timedelta(np.round(noisy(1) * 9), unit="D"),
        }
    )


def fitted_model(model, data, formula="y ~ ."):
    set_seed(1)
    return MODELS[model](formula, data)


def probabilities(fit, data):
    return predict(fit, data, type="prob").to_numpy()
