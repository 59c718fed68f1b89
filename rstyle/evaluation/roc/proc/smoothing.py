"""The binormal ROC curve: a straight line between the normal quantiles of the two rates."""

import functools
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from rstyle.declarations import declare
from rstyle.evaluation.metrics.outcomes import Outcomes
from rstyle.evaluation.roc.proc.curve import Roc, Span
from rstyle.language.calls import call_text
from rstyle.runtime.arguments import match_arg, one_integer, shown
from rstyle.runtime.limits import TABLE_CELLS


@dataclass(eq=False, repr=False)
class SmoothRoc(Roc):
    """A smoothed curve. It has `sensitivities`, `specificities` and `auc`, but no thresholds."""

    FIELDS = ("sensitivities", "specificities", "percent", "direction", "call", "auc")
    r_classes = ("smooth.roc",)
    smoothing = "binormal"

    points: int = 512

    @functools.cached_property
    def _line(self) -> tuple[float, float]:
        """The slope and the intercept of the specificity's quantile against the sensitivity's."""
        from scipy.special import ndtri

        ranking = self.ranking
        rates = ndtri([ranking.tp / ranking.positives, 1 - ranking.fp / ranking.negatives])
        across, up = rates[:, np.isfinite(rates).all(axis=0)]
        if min(len(np.unique(across)), len(np.unique(up))) < 2:
            raise ValueError("the curve has too few points away from its edges to be smoothed")
        slope, intercept = np.polyfit(across, up, 1)
        return slope, intercept

    def _share(self, span: Span | None) -> float:
        from scipy.special import ndtr

        slope, intercept = self._line
        return super()._share(span) if span else float(ndtr(intercept / np.hypot(1, slope)))

    @functools.cached_property
    def outcomes(self) -> Outcomes:
        """The counts that the line predicts, at evenly spaced sensitivities."""
        from scipy.special import ndtr, ndtri

        (slope, intercept), ranking = self._line, self.ranking
        found = np.linspace(1, 0, self.points)
        cleared = ndtr(intercept + slope * ndtri(found))
        tp, tn = np.r_[1, found, 0] * ranking.positives, np.r_[0, cleared, 1] * ranking.negatives
        return Outcomes(tp, ranking.negatives - tn, ranking.positives - tp, tn)


def smoothed(curve: Roc, points: int = 512) -> SmoothRoc:
    """The smooth curve, with the same part of its area."""
    shared = {each.name: getattr(curve, each.name) for each in fields(Roc) if each.name != "ci"}
    result = SmoothRoc(**shared, points=points)
    result.auc = None if curve.auc is None else result.area(curve.auc.span)
    return result


@declare("pROC", quotes=True)
def smooth(roc: Any, method: str = "binormal", n: int = 512) -> Roc:
    """Smooth a ROC curve, on the assumption that some rescaling makes both classes normal.

    Args:
        roc: A result of `roc`.
        method: Only "binormal".
        n: How many points of the curve to compute.

    Examples:
        >>> from rstyle.library import pROC
        >>> pROC.smooth(roc("outcome ~ s100b", data("aSAH"), quiet=True)).auc
        Area under the curve: 0.74
    """
    if not isinstance(roc, Roc):
        raise TypeError(f"roc must come from roc(), not {shown(roc)}")
    match_arg(method, ["binormal"], "method")
    TABLE_CELLS.check(points := one_integer(n, "n", at_least=2), "the curve")
    result = smoothed(roc, points)
    result.call = call_text("smooth", ("roc", "method", "n"), r_function="smooth.roc") or "smooth()"
    return result
