"""Pictures of a whole table of numbers: a line for each row or group, or a colour for each cell."""

from typing import Any

import numpy as np

from rstyle.base.coercion import as_matrix, data_matrix
from rstyle.base.groups import tapply
from rstyle.base.statistics import mean
from rstyle.declarations import declare
from rstyle.graphics.bars import named_matrix
from rstyle.graphics.curves import matplot
from rstyle.graphics.frames import name_ticks
from rstyle.graphics.legends import legend as add_legend
from rstyle.graphics.pages import Axes
from rstyle.graphics.surfaces import image
from rstyle.language.calls import typed_arguments
from rstyle.runtime.arguments import match_arg
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.lists import List


@declare("MASS", visible=False, picture="starts")
def parcoord(x: object, col: object = 1, lty: object = 1, **options: Any) -> Axes:
    """Draw a line for each row of `x` across its columns, each scaled to its own range.

    Args:
        col: The colour of each line, and `lty` its type.
        **options: As in `matplot`.

    Examples:
        >>> parcoord(data("iris").iloc[::30, :4]).get_xticklabels()[0].get_text()
        'Sepal.Length'
    """
    values, _, names = named_matrix(data_matrix(x), "x")
    low, high = np.nanmin(values, axis=0), np.nanmax(values, axis=0)
    shares = (values - low) / np.where(high > low, high - low, 1)
    ax = matplot(shares.T, type="l", col=col, lty=lty, **{"xlab": "", "ylab": "", **options})
    return _with_names(ax, names)


@declare("stats", visible=False, picture="starts", quotes=True)
def interaction_plot(
    x_factor: object,
    trace_factor: object,
    response: object,
    fun: Any = mean,
    type: str = "l",
    legend: bool = True,
    trace_label: object = None,
    **options: Any,
) -> Axes:
    """Draw the mean `response` at each level of `x_factor`, in a line for each of `trace_factor`.

    Args:
        fun: Another summary than the mean.
        type: As in `matplot`, like the `options`.
        legend: Whether to name the lines, under the title `trace_label`.

    Examples:
        >>> teeth = data("ToothGrowth")
        >>> len(interaction_plot(teeth.dose, teeth.supp, teeth.len).get_xticks())
        3
    """
    typed = typed_arguments("interaction_plot", ("x_factor", "trace_factor", "response"))
    cells = tapply(response, List([x_factor, trace_factor]), fun)
    values, levels, traces = named_matrix(cells, "the summaries")
    look: dict[str, Any] = {"col": 1, "lty": range(len(traces), 0, -1)}
    titles: dict[str, Any] = {"xlab": typed.get("x_factor", ""), "ylab": typed.get("response", "")}
    ax = matplot(values, type=type, **look | titles | options)
    if legend:
        title = typed.get("trace_factor", "") if trace_label is None else trace_label
        look = {name: options.get(name, usual) for name, usual in look.items()}
        add_legend("topleft", legend=traces, title=title, bty="n", ax=ax, **look)
    return _with_names(ax, levels)


@declare("stats", visible=False, picture="starts")
def heatmap(
    x: object,
    Rowv: object = None,
    Colv: object = None,
    *,
    symm: bool = False,
    scale: str | None = None,
    **options: Any,
) -> Axes:
    """Draw each cell of the matrix `x` in a colour, with the rows and columns in their own order.

    Args:
        Rowv: NA, like `Colv`. Without that R orders them by clustering, and rstyle warns.
        symm: Whether `x` is symmetric, and so by default not scaled.
        scale: Standardise each "row", which is the default, each "column", or "none".
        **options: As in `image`.

    Examples:
        >>> len(heatmap(cor(data("mtcars")), NA, NA).get_yticks())
        11
    """
    if Rowv is None or (Colv is None and not symm):
        differs_from_r("the rows and columns keep their order, where R's are clustered")
    values, rows, columns = named_matrix(as_matrix(x), "x")
    way = match_arg(scale or ("none" if symm else "row"), ["column", "row", "none"], "scale")
    if way != "none":
        along: dict[str, Any] = {"axis": int(way == "row"), "keepdims": True}
        values = (values - np.nanmean(values, **along)) / np.nanstd(values, ddof=1, **along)
    across, up = (np.arange(1, size + 1) for size in values.T.shape)
    ax = image(across, up, values.T, **{"xlab": "", "ylab": "", **options})
    name_ticks(ax.yaxis, range(1, len(rows) + 1), rows)
    return _with_names(ax, columns)


def _with_names(ax: Axes, names: list[str]) -> Axes:
    name_ticks(ax.xaxis, range(1, len(names) + 1), names)
    return ax
