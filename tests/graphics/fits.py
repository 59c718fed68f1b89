"""The trees of recorded/wording.R, and generated ones of any size."""

import functools

import numpy as np
import pandas as pd

from rstyle import data, rpart, snip_rpart


def _cars():
    cars = data("mtcars")
    return cars.assign(heavy=cars.wt > 3.3, tiny=cars.qsec / 1e5, huge=cars.disp * 1e4)


_FITS = {
    "iris": lambda: rpart("Species ~ .", data("iris")),
    "two_of_three": lambda: rpart("Species ~ .", data("iris").head(100)),
    "kyphosis": lambda: rpart("Kyphosis ~ .", data("kyphosis")),
    "priors": lambda: rpart("Kyphosis ~ .", data("kyphosis"), parms={"prior": [0.5, 0.5]}),
    "glass": lambda: rpart("Type ~ .", data("Glass")),
    "votes": lambda: rpart("Class ~ .", data("HouseVotes84"), cp=0.001),
    "prices": lambda: rpart("Price ~ .", data("cu.summary")),
    "reliability": lambda: rpart("Reliability ~ .", data("cu.summary")),
    "ozone": lambda: rpart("log(Ozone) ~ .", data("airquality")),
    "cars": lambda: rpart("mpg ~ heavy + am + vs + tiny + huge + gear", _cars(), minsplit=4),
    "root": lambda: rpart("Species ~ .", data("iris"), cp=1),
}


@functools.cache
def fit_named(name):
    return _FITS[name]()


def awkward_frame(rows, classes, seed):
    """Noise under long, Turkish and mathtext-like names, with a factor of many levels."""
    generator = np.random.default_rng(seed)
    towns = [f"İlçe_{number} Şğı" for number in range(40 if classes < 3 else 8)]
    kinds = [f"sınıf ${number}_x$ çok uzun bir ad" for number in range(classes)]
    return pd.DataFrame(
        {
            "y": generator.choice(kinds, rows) if classes else generator.normal(size=rows) * 1e5,
            "Öğrencinin yaşadığı ilçe": generator.choice(towns, rows),
            "price in $ per $_unit": generator.normal(size=rows),
            "a_very_long_name_" * 4: generator.integers(0, 1000, rows),
            "x": generator.random(rows),
        }
    )


@functools.cache
def tree_with(leaves, classes=3, seed=0):
    """A tree on `awkward_frame` with exactly that many leaves."""
    frame = awkward_frame(10 * leaves + 20, classes, seed)
    fit = rpart("y ~ .", frame, cp=-1, minsplit=4, xval=0)
    forks = fit.frame[fit.frame["var"] != "<leaf>"].sort_index()
    return snip_rpart(
        fit, forks.sort_values("n", ascending=False, kind="stable").index[leaves - 1 :]
    )
