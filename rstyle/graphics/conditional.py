"""`cdplot`: how the shares of a factor's levels change along a number."""

from typing import Any

import numpy as np

from rstyle.declarations import declare
from rstyle.graphics import pages
from rstyle.graphics.colours import colours_of
from rstyle.graphics.coordinates import as_points, variables_of
from rstyle.graphics.densities import density
from rstyle.graphics.frames import add_legend_beside, set_titles, swatches
from rstyle.graphics.pages import Axes
from rstyle.graphics.palettes.ranges import gray_colors
from rstyle.graphics.parameters import pass_over


@declare("graphics", visible=False, picture="starts", quotes=True)
def cdplot(
    x: object,
    y: object = None,
    *,
    data: object = None,
    bw: float | str = "nrd0",
    col: object = None,
    main: object = None,
    xlab: object = None,
    ylab: object = None,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """Draw the smoothed share of each level of a factor, along a number.

    Args:
        x: The numbers, or a formula ``"factor ~ number"``.
        y: The factor, or the data frame of a formula.
        bw: The bandwidth, as in `density`.
        col: The colour of each level, from the bottom, where the last level is.
        main: The title. `data`, `xlab`, `ylab` and `ax` are as in `plot_default`.
        **graphical: R's graphical parameters; see `par`.

    Examples:
        >>> cdplot("Species ~ Petal.Width", data("iris")).get_ylabel()
        'Species'
    """
    pass_over(cdplot, graphical, "border|[xy]axlabels")
    across, up = as_points(variables_of("cdplot", x, y, data))
    numbers, classes = across.numbers(), up.column.as_factor()
    codes = np.where(np.isnan(numbers), -1, classes.values)
    whole = density(numbers[codes >= 0], bw, cut=0)
    grid: dict[str, Any] = {"bw": whole.bw, "from_": whole.x.values[0], "to": whole.x.values[-1]}
    present = np.unique(codes[codes >= 0])[::-1]
    masses = np.array(
        [(codes == k).sum() * density(numbers[codes == k], **grid).y.values for k in present]
    )
    fills = colours_of(gray_colors(len(present)) if col is None else col, count=len(present))
    ax = pages.new_axes(ax)
    ax.stackplot(whole.x.values, masses / masses.sum(axis=0).clip(1e-300), colors=fills)
    ax.margins(0)
    add_legend_beside(ax, swatches(fills[::-1]), [classes.levels[k] for k in present[::-1]])
    set_titles(ax, None, across.name, up.name)
    set_titles(ax, main, xlab, ylab)
    return ax
