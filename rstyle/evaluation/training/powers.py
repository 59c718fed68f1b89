"""Box and Cox's powers, and Yeo and Johnson's, which bring a column closer to normal."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rstyle.evaluation.training.predictors import Floats

_FEWEST_DISTINCT = 3
# R's own steps, whose last bits put -0.2 within the fudge and 0.2 beyond it.
_BOX_COX_POWERS = -2 + np.arange(41) * 0.1
_FUDGE = 0.2  # A power this near to 0 or to 1 counts as that.
_LIMIT, _NEGLIGIBLE, _TOLERANCE = 3, 0.001, 1e-4


class Family(NamedTuple):
    """A family of transformations.

    Attributes:
        best: The power that suits a column's known values, or NaN if none does.
        raised: The values after the transformation with some power.
    """

    title: str
    best: Callable[[Floats], float]
    raised: Callable[[Floats, float], Floats]

    def power_for(self, column: Floats) -> float:
        known = column[~np.isnan(column)]
        return self.best(known) if len(np.unique(known)) >= _FEWEST_DISTINCT else np.nan

    def applied(self, values: Floats, powers: Floats) -> Floats:
        """Each column after its own transformation, if it has one."""
        pairs = zip(values.T, powers.tolist(), strict=True)
        return np.array([x if np.isnan(power) else self.raised(x, power) for x, power in pairs]).T


def _power(x: Floats, power: float, logs_within: float) -> Floats:
    with np.errstate(all="ignore"):  # New rows may not be positive.
        return np.asarray(np.log(x) if abs(power) < logs_within else (x**power - 1) / power)


def _box_cox(x: Floats, power: float) -> Floats:
    return x if abs(power - 1) < _FUDGE else _power(x, power, _FUDGE)


def _best_box_cox(x: Floats) -> float:
    """The likeliest power leaves the least variance, once the geometric mean is 1."""
    if x.min() <= 0:
        return np.nan
    scaled = x / np.exp(np.log(x).mean())
    variances = [_power(scaled, power, _NEGLIGIBLE).var() for power in _BOX_COX_POWERS]
    return float(_BOX_COX_POWERS[np.argmin(variances)])


def _yeo_johnson(x: Floats, power: float) -> Floats:
    above, below = (_power(np.abs(x) + 1, each, _NEGLIGIBLE) for each in (power, 2 - power))
    return np.where(x >= 0, above, -below)


def _best_yeo_johnson(x: Floats) -> float:
    from scipy.optimize import fminbound

    stretch = np.sum(np.sign(x) * np.log1p(np.abs(x)))

    def misfit(power: float) -> float:
        return float(len(x) / 2 * np.log(_yeo_johnson(x, power).var()) - (power - 1) * stretch)

    power = float(fminbound(misfit, -_LIMIT, _LIMIT, xtol=_TOLERANCE))
    return power if _LIMIT - abs(power) > _NEGLIGIBLE else np.nan


POWERS = {
    "BoxCox": Family("Box-Cox transformation", _best_box_cox, _box_cox),
    "YeoJohnson": Family("Yeo-Johnson transformation", _best_yeo_johnson, _yeo_johnson),
}
