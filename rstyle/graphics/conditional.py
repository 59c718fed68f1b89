"""How one variable's distribution, or its trend, changes with another."""

from typing import Any

import numpy as np

from rstyle.declarations import declare
from rstyle.graphics import pages
from rstyle.graphics.additions import lines
from rstyle.graphics.bars import named_matrix
from rstyle.graphics.colours import colours_of
from rstyle.graphics.coordinates import as_points, variables_of
from rstyle.graphics.densities import density
from rstyle.graphics.frames import add_legend_beside, name_ticks, set_titles, swatches
from rstyle.graphics.pages import Axes
from rstyle.graphics.palettes.ranges import gray_colors
from rstyle.graphics.parameters import numbers_of, pass_over
from rstyle.graphics.scatter import plot_default
from rstyle.graphics.smoothing import lowess


@declare("stats", visible=False, picture="starts", quotes=True, ignores=("lpars",))
def scatter_smooth(x: object, y: object = None, span: float = 2 / 3, **options: Any) -> Axes:
    """`plot` the points `x`, `y` with these `options`, and their `lowess` curve of that `span`.

    Examples:
        >>> cars = data("mtcars")
        >>> scatter_smooth(cars.wt, cars.mpg, xlab="weight").get_xlabel()
        'weight'
    """
    across, up = as_points(variables_of("scatter_smooth", x, y, None))
    xs, ys = across.numbers(), up.numbers()
    ax = plot_default(xs, ys, **{"xlab": across.name, "ylab": up.name, **options})
    known = np.isfinite(xs + ys)
    return lines(lowess(xs[known], ys[known], span), ax=ax)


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
    ax = pages.axes_for("cdplot", ax, False)
    ax.stackplot(whole.x.values, masses / masses.sum(axis=0).clip(1e-300), colors=fills)
    ax.margins(0)
    add_legend_beside(ax, swatches(fills[::-1]), [classes.levels[k] for k in present[::-1]])
    set_titles(ax, None, across.name, up.name)
    set_titles(ax, main, xlab, ylab)
    return ax


@declare("graphics", visible=False, picture="starts", ignores=("conf.level", "space"))
def fourfoldplot(
    x: Any,
    color: object = ("#99CCFF", "#6699CC"),
    *,
    margin: object = (1, 2),
    main: object = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw a table `x` of 2 by 2 as quarters of a circle, without R's rings of confidence.

    Args:
        color: The colours of the smaller diagonal, and of the larger.
        margin: The areas are shares of the rows for 1, of the columns for 2, or of both.
        main: The title. `ax` is as in `plot_default`.

    Examples:
        >>> len(fourfoldplot(table(data("mtcars")[["vs", "am"]])).patches)
        4
    """
    from matplotlib.patches import Wedge

    counts, rows, columns = named_matrix(x, "x")
    if counts.shape != (2, 2):
        raise ValueError(f"x must be a table of 2 by 2, not of shape {counts.shape}")
    ways, fills = numbers_of(margin, "margin"), colours_of(color, "color", 2)
    diagonals = np.sqrt(counts * counts[::-1, ::-1])  # Equal margins leave only the odds ratio.
    sizes = diagonals if len(ways) > 1 else counts
    shares = sizes / sizes.sum(axis=int(ways[0] == 1), keepdims=True).clip(1e-300)
    ax = pages.axes_for("fourfoldplot", ax, False)
    for (row, column), start in zip(np.ndindex(2, 2), (90, 0, 180, 270), strict=True):
        fill = fills[int(diagonals[row, column] >= diagonals.max())]
        ax.add_patch(
            Wedge((0, 0), shares[row, column] ** 0.5, start, start + 90, fc=fill, ec="black")
        )
        ax.text(1.8 * column - 0.9, 0.9 - 1.8 * row, f"{counts[row, column]:g}", ha="center")
    ax.set(xlim=(-1.05, 1.05), ylim=(-1.05, 1.05), aspect=1)
    name_ticks(ax.xaxis, [-0.5, 0.5][: len(columns)], columns)
    name_ticks(ax.yaxis, [0.5, -0.5][: len(rows)], rows)
    set_titles(ax, main, *(getattr(x, "headings", None) or ("", ""))[::-1])
    return ax
