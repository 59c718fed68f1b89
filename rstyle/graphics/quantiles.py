"""Pictures of how normal some numbers are."""

from typing import Any

import numpy as np

from rstyle.declarations import declare
from rstyle.graphics import pages
from rstyle.graphics.pages import Axes
from rstyle.graphics.parameters import Floats, numbers_of, pass_over
from rstyle.graphics.scatter import plot_default
from rstyle.graphics.symbols import Pen

_QUARTILES = np.array([0.25, 0.75])


@declare("stats", visible=False, picture="starts", lacks=("plot.it", "datax"))
def qqnorm(
    y: object,
    *,
    main: object = "Normal Q-Q Plot",
    xlab: object = "Theoretical Quantiles",
    ylab: object = "Sample Quantiles",
    **options: Any,
) -> Axes:
    """Draw numbers against the normal quantiles of their ranks. Normal ones lie on a line.

    Args:
        y: The numbers, such as residuals.
        main: As in `plot`, like `xlab` and `ylab`.
        **options: Other arguments of `plot_default`.

    Examples:
        >>> qqnorm(c(3, 1, 2)).get_title()
        'Normal Q-Q Plot'
    """
    values = numbers_of(y, "y")
    return plot_default(normal_scores(values), values, main=main, xlab=xlab, ylab=ylab, **options)


@declare("stats", visible=False, picture="adds", lacks=("datax", "distribution", "probs"))
def qqline(
    y: object,
    *,
    col: object = 1,
    lty: object = 1,
    lwd: object = 1,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """Add the line through the first and third quartiles to the picture of `qqnorm`.

    Args:
        y: The same numbers.
        col: As in `plot`, like `lty`, `lwd` and `ax`.
        **graphical: R's cosmetic arguments, passed over with a warning.

    Examples:
        >>> ax = qqnorm(c(3, 1, 2))
        >>> len(qqline(c(3, 1, 2)).lines)
        1
    """
    pass_over(qqline, graphical)
    ax = pages.current_axes(ax, "qqline")
    draw_quartile_line(ax, numbers_of(y, "y"), Pen("l", col, lty=lty, lwd=lwd))
    return ax


def normal_scores(values: Floats, is_folded: bool = False) -> Floats:
    """The normal quantile of each value's rank, or if `is_folded` that of the normal's size."""
    ranks, count = values.argsort(kind="stable").argsort() + 1, np.count_nonzero(~np.isnan(values))
    shift = 3 / 8 if count <= 10 else 1 / 2  # As in R's ppoints.
    shares = np.where(np.isnan(values), np.nan, (ranks - shift) / (count + 1 - 2 * shift))
    return _quantiles(shares, is_folded)


def draw_quartile_line(ax: Axes, values: Floats, pen: Pen, is_folded: bool = False) -> None:
    if len(known := values[~np.isnan(values)]):
        x, y = _quantiles(_QUARTILES, is_folded), np.quantile(known, _QUARTILES)
        ends = np.array(ax.get_xlim())
        ax.plot(
            ends, np.polyval(np.polyfit(x, y, 1), ends), scalex=False, scaley=False, **pen.line()
        )


def _quantiles(shares: Floats, is_folded: bool) -> Floats:
    from scipy.special import ndtri

    return np.asarray(ndtri((1 + shares) / 2 if is_folded else shares))
