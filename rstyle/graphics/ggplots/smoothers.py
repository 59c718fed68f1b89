"""The curves of `geom_smooth` and the ranges of `stat_summary`, as R computes them."""

import functools
import importlib.util
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from plotnine.stats import smoothers

from rstyle.declarations import DECLARATIONS
from rstyle.runtime.warnings import differs_from_r

_MANY_ROWS = 1000


def use_rs_smoother(params: dict[str, Any]) -> None:
    """Replace plotnine's method, whose formulas are not R's, in a layer's parameters."""
    method, formula = params["method"], params["formula"] or "y ~ x"
    if method == "gam":
        differs_from_r("the curve is that of loess, where R's is that of gam")
    if method in ("lm", "glm"):
        params.update(method=functools.partial(_model_curve, method, formula), formula=None)
    elif method in (None, "auto", "loess", "gam"):
        params.update(method=_local_regression, formula=None)


def mean_se(values: pd.Series, mult: float = 1) -> pd.DataFrame:
    """The mean, and `mult` standard errors to each side. plotnine's variance divides by n."""
    mean, reach = values.mean(), mult * values.sem()
    return pd.DataFrame({"y": [mean], "ymin": mean - reach, "ymax": mean + reach})


def _model_curve(
    method: str, formula: str, data: pd.DataFrame, xseq: Any, params: dict[str, Any]
) -> pd.DataFrame:
    """The predictions of rstyle's `lm` or `glm`, in their band of confidence."""
    from scipy import stats

    weights = data["weight"].to_numpy() if "weight" in data else None
    rows = pd.DataFrame({name: data[name].to_numpy(float) for name in "xy"})
    fit = _declared(method)(formula, data=rows, weights=weights, **params["method_args"])
    found = _declared("predict")(fit, pd.DataFrame({"x": xseq}), se_fit=True)
    centre, error = (np.asarray(found.r[name], float) for name in ("fit", "se.fit"))
    spread = stats.t(float(found.r.df)) if method == "lm" else stats.norm
    reach = error * spread.ppf((1 + params["level"]) / 2)
    curves = {"y": centre} | (
        {"ymin": centre - reach, "ymax": centre + reach} if params["se"] else {}
    )
    unlinked = fit.r.family.r.linkinv if method == "glm" else np.asarray
    return pd.DataFrame({"x": xseq} | {name: np.asarray(unlinked(y)) for name, y in curves.items()})


def _declared(name: str) -> Callable[..., Any]:
    """One of R's functions for models, whose package `graphics` may not import."""
    return next(d.function for d in DECLARATIONS if d.package == "stats" and name in d.r_names)


def _local_regression(data: pd.DataFrame, xseq: Any, params: dict[str, Any]) -> Any:
    """plotnine's own choice for many rows is a straight line, and its loess needs scikit-misc."""
    if len(data) < _MANY_ROWS and importlib.util.find_spec("skmisc"):
        return smoothers.loess(data, xseq, params)
    options = {"it": 0, "delta": np.ptp(data["x"]) / 100}  # Not robust, and fitted at 100 places.
    return smoothers.lowess(data, xseq, params | {"method_args": options})
