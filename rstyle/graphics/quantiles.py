"""Pictures of how the quantiles of some numbers compare with normal ones, or with others."""

from typing import Any

import numpy as np

from rstyle.base.ordering import sort
from rstyle.declarations import declare
from rstyle.graphics import pages
from rstyle.graphics.frames import typed_as
from rstyle.graphics.pages import Axes
from rstyle.graphics.parameters import Floats, numbers_of, pass_over
from rstyle.graphics.results import DrawnList
from rstyle.graphics.scatter import plot_default
from rstyle.graphics.symbols import Pen
from rstyle.runtime.arguments import one_flag
from rstyle.values.arrays import Vector
from rstyle.values.convert import as_array

_QUARTILES = np.array([0.25, 0.75])


@declare("stats", visible=False, picture="starts")
def qqnorm(
    y: object,
    *,
    main: object = "Normal Q-Q Plot",
    xlab: object = "Theoretical Quantiles",
    ylab: object = "Sample Quantiles",
    plot_it: bool = True,
    datax: bool = False,
    **options: Any,
) -> DrawnList:
    """Draw numbers against the normal quantiles of their ranks. Normal ones lie on a line.

    Args:
        y: The numbers, such as residuals.
        main: As in `plot`, like `xlab` and `ylab`.
        plot_it: Whether to draw anything.
        datax: Put the numbers on the x axis.
        **options: Other arguments of `plot_default`.

    Returns:
        R's list of the ``x`` and ``y`` of the points. It has the attributes of the Axes too.

    Examples:
        >>> qqnorm(c(3, 1, 2)).get_title()
        'Normal Q-Q Plot'
    """
    order = -1 if one_flag(datax, "datax") else 1
    across, up = (Vector(normal_scores(numbers_of(y, "y"))), as_array(y))[::order]
    xlab, ylab = (xlab, ylab)[::order]
    return _drawn(across, up, plot_it, main=main, xlab=xlab, ylab=ylab, **options)


@declare("stats", visible=False, picture="starts", quotes=True, lacks=("conf.level",))
def qqplot(x: object, y: object, plot_it: bool = True, **options: Any) -> DrawnList:
    """Draw the quantiles of two samples against each other. Those of one shape lie on a line.

    Args:
        x: One sample.
        y: The other. The larger is thinned to the size of the smaller.
        plot_it: Whether to draw anything.
        **options: Other arguments of `plot_default`.

    Returns:
        The same as `qqnorm`.

    Examples:
        >>> qqplot(seq(1, 5), c(3, 1, 2)).r.x
        [1] 1 3 5
    """
    samples = [sort(as_array(sample)) for sample in (x, y)]
    count = min(map(len, samples))
    across, up = (
        sample if len(sample) == count else Vector(np.quantile(sample, np.linspace(0, 1, count)))
        for sample in samples
    )
    titles = {"xlab": typed_as("qqplot", "x", x), "ylab": typed_as("qqplot", "y", y)}
    return _drawn(across, up, plot_it, **titles | options)


@declare("stats", visible=False, picture="adds", lacks=("datax", "distribution", "probs"))
def qqline(
    y: object,
    *,
    col: object = None,
    lty: object = None,
    lwd: object = None,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """Add the line through the first and third quartiles to the picture of `qqnorm`.

    Args:
        y: The same numbers.
        col: As in `plot`, like `lty`, `lwd` and `ax`.
        **graphical: R's graphical parameters; see `par`.

    Examples:
        >>> ax = qqnorm(c(3, 1, 2))
        >>> len(qqline(c(3, 1, 2)).lines)
        1
    """
    pass_over(qqline, graphical)
    ax = pages.current_axes(ax, "qqline")
    draw_quartile_line(ax, numbers_of(y, "y"), Pen.of("l", col=col, lty=lty, lwd=lwd))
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


def _drawn(x: object, y: object, plot_it: bool, **options: Any) -> DrawnList:
    points = DrawnList.named(x=x, y=y)
    return points.on(plot_default(x, y, **options)) if one_flag(plot_it, "plot_it") else points


def _quantiles(shares: Floats, is_folded: bool) -> Floats:
    from scipy.special import ndtri

    return np.asarray(ndtri((1 + shares) / 2 if is_folded else shares))
