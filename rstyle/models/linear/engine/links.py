"""The links between a mean and the linear predictor. Like R's, they keep a mean off its bounds."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from rstyle.models.linear.engine.logarithms import exp, log
from rstyle.values.numerics.householder import Floats

Function = Callable[[Floats], Any]

EPSILON = float(np.finfo(np.float64).eps)
_LARGEST_LOGIT = 30


@dataclass(frozen=True)
class Link:
    """A link, its inverse, and the slope of that inverse, all on arrays."""

    name: str
    predictor: Function
    mean: Function
    slope: Function
    allows: Callable[[Floats], Any] = lambda _: True


def _logit_mean(eta: Floats) -> Floats:
    odds: Floats = exp(eta)
    if (far := np.abs(eta) > _LARGEST_LOGIT).any():
        odds[far] = np.where(eta[far] < 0, EPSILON, 1 / EPSILON)
    odds /= 1 + odds
    return odds


def _logit_slope(eta: Floats) -> Floats:
    odds = exp(eta)
    slope: Floats = odds / (1 + odds) ** 2
    slope[np.abs(eta) > _LARGEST_LOGIT] = EPSILON
    return slope


def _probit(mu: Floats) -> Any:
    from scipy.special import ndtri

    return ndtri(mu)


def _probit_mean(eta: Floats) -> Any:
    from scipy.special import ndtr, ndtri

    return ndtr(np.clip(eta, ndtri(EPSILON), -ndtri(EPSILON)))


def _off_zero(values: Floats) -> Any:
    return np.maximum(values, EPSILON)


def _off_bounds(shares: Floats) -> Any:
    return np.clip(shares, EPSILON, 1 - EPSILON)


def _exp(eta: Floats) -> Any:
    return _off_zero(exp(eta))


LINKS = {
    link.name: link
    for link in (
        Link("identity", np.copy, np.copy, np.ones_like),
        Link("log", log, _exp, _exp),
        Link("logit", lambda mu: log(mu / (1 - mu)), _logit_mean, _logit_slope),
        Link(
            "probit",
            _probit,
            _probit_mean,
            lambda eta: _off_zero(exp(-eta * eta / 2) / math.sqrt(2 * math.pi)),
        ),
        Link(
            "cauchit",
            lambda mu: np.tan(math.pi * (mu - 0.5)),
            lambda eta: _off_bounds(np.arctan2(1, -eta) / math.pi),
            lambda eta: _off_zero(1 / (math.pi * (1 + eta * eta))),
        ),
        Link(
            "cloglog",
            lambda mu: log(-log(1 - mu)),
            lambda eta: _off_bounds(-np.expm1(-exp(eta))),
            lambda eta: _off_zero(exp(eta - exp(eta))),
        ),
        Link("sqrt", np.sqrt, np.square, lambda eta: 2 * eta, lambda eta: (eta > 0).all()),
        Link("inverse", np.reciprocal, np.reciprocal, lambda eta: -1 / eta**2, np.all),
        Link(
            "1/mu^2",
            lambda mu: 1 / mu**2,
            lambda eta: 1 / np.sqrt(eta),
            lambda eta: -1 / (2 * eta**1.5),
            lambda eta: (eta > 0).all(),
        ),
    )
}
