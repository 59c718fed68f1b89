"""The training rows on their discriminants, and one variable's distribution in each group."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.declarations import declare
from rstyle.formatting.abbreviation import abbreviate
from rstyle.graphics import pages, pairs
from rstyle.graphics.colours import as_colour, class_colour, colours_of
from rstyle.graphics.frames import add_legend_beside, fix_limits, set_titles, swatches
from rstyle.graphics.generics import plot_method
from rstyle.graphics.histograms import round_edges
from rstyle.graphics.lettering import literal
from rstyle.graphics.pages import Axes
from rstyle.graphics.parameters import Floats, numbers_of, pass_over
from rstyle.models.discriminants.model import Lda
from rstyle.models.discriminants.prediction import scores_of
from rstyle.runtime import limits
from rstyle.runtime.arguments import match_arg, one_integer, one_number
from rstyle.values.columns import as_column
from rstyle.values.labels import numbered_labels

_MOST_LABELS = 1000  # More rows are drawn as points: their labels would only hide each other.
_CURVE_POINTS = 200


@plot_method.register(Lda)
@declare("MASS", visible=False, picture="starts")
def plot_lda(
    x: Lda,
    *,
    cex: float = 0.7,
    dimen: int | None = None,
    abbrev: int = 0,
    xlab: object = "LD1",
    ylab: object = "LD2",
    type: str = "histogram",
    col: object = None,
    main: object = None,
    xlim: object = None,
    ylim: object = None,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """`plot` of an `lda`: its training rows on the discriminants.

    One discriminant gives `ldahist`, two give each row's class at its place, and more give `pairs`.

    Args:
        x: The model.
        cex: The size of the labels.
        dimen: The most discriminants to draw.
        abbrev: The length to shorten the labels to, or 0.
        type: For one discriminant, as in `ldahist`.
        col: The colour of each row; by default one for each class. For one discriminant, the bars'.
        main: The title. `xlab`, `ylab`, `xlim`, `ylim` and `ax` are as in `plot`.
        **graphical: R's cosmetic arguments, passed over with a warning.

    Examples:
        >>> ax = plot(lda("Species ~ .", data("iris")))
        >>> ax.get_xlabel(), ax.texts[0].get_text()
        ('LD1', 'setosa')
    """
    pass_over(plot_lda, graphical, "pch|panel")
    rows, codes = x.training_rows("plot")
    # R centres this picture on the plain mean of the groups' means, whatever the priors.
    scores, _ = scores_of(x, rows.x, np.full(len(x.groups), 1 / len(x.groups)), dimen)
    length = one_integer(abbrev, "abbrev", at_least=0)
    labels = abbreviate(x.groups, length) if length else list(x.groups)
    if scores.shape[1] == 1:
        groups = pd.Categorical.from_codes(codes, labels)
        return ldahist(scores, groups, xlim=xlim, type=type, col=col, main=main, ax=ax)

    inks = np.array([class_colour(code) for code in range(len(labels))])
    colours = inks[codes] if col is None else colours_of(col, count=len(codes))
    size = one_number(cex, "cex", above=0)
    if scores.shape[1] > 2:
        table = pd.DataFrame(scores, columns=numbered_labels(scores.shape[1], "LD"))
        ax = pairs(table, col=_names_of(colours), cex=size, main=main, ax=ax)
    else:
        ax = pages.new_axes(ax)
        _draw_plane(ax, scores, [labels[code] for code in codes], colours, size)
        fix_limits(ax, xlim, ylim)
        set_titles(ax, main, xlab, ylab)
    if not ax.texts:
        firsts = np.unique(codes, return_index=True)[1]
        add_legend_beside(ax, swatches(colours[firsts]), labels)
    return ax


def _names_of(colours: Floats) -> NDArray[Any]:
    from matplotlib.colors import to_hex

    distinct, codes = np.unique(colours, axis=0, return_inverse=True)
    return np.array([to_hex(as_colour(each), keep_alpha=True) for each in distinct])[codes.ravel()]


def _draw_plane(ax: Axes, at: Floats, labels: Sequence[str], colours: Floats, size: float) -> None:
    if len(at) > _MOST_LABELS:
        ax.scatter(at[:, 0], at[:, 1], s=(6 * size) ** 2, c=colours, linewidths=0)
    else:
        look: dict[str, Any] = {"ha": "center", "va": "center", "size": 11 * size}
        for (across, up), label, colour in zip(at, labels, colours, strict=True):
            ax.text(across, up, label, color=as_colour(colour), **look, **literal(label))
    # Equal scales, on a square that leaves room for the outermost labels.
    middle, reach = (at.max(axis=0) + at.min(axis=0)) / 2, 0.54 * np.ptp(at, axis=0).max()
    ax.update_datalim([middle - reach, middle + reach])
    ax.set_aspect(1)


@declare("MASS", visible=False, picture="starts")
def ldahist(
    data: object,
    g: object,
    nbins: int = 25,
    *,
    xlim: object = None,
    type: str = "histogram",
    col: object = None,
    main: object = None,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """Draw a variable's distribution in each group, one above the other and on the same scales.

    Args:
        data: The numbers, such as a discriminant. Missing ones are left out.
        g: The group of each.
        nbins: About how many bars to cover the whole range with.
        type: "histogram", "density" for a smooth curve, or "both".
        col: The colour of the bars; by default one for each group.
        main: The title. `xlim` and `ax` are as in `plot`.
        **graphical: R's cosmetic arguments, passed over with a warning.

    Returns:
        The Axes whose ``child_axes`` are the panels.

    Examples:
        >>> iris = data("iris")
        >>> scores = predict(lda("Species ~ .", iris)).r.x
        >>> ldahist(scores.rloc[:, 1], iris.Species).child_axes[0].get_xlabel()
        'group setosa'
    """
    pass_over(ldahist, graphical, "xlab|ymax|width|sep|h|x0|breaks")
    kind = match_arg(type, ("histogram", "density", "both"), "type")
    values, groups = numbers_of(data, "data"), as_column(g, "g").as_factor()
    if len(values) != len(groups):
        raise ValueError(f"g must have a group for each of the {len(values)} values of data")
    known = np.isfinite(values) & ~groups.missing()
    values, codes = values[known], groups.values[known]
    if not len(present := np.unique(codes)):
        raise ValueError("ldahist() needs at least one finite number in data")
    limits.PICTURE_PANELS.check(len(present), "g")
    limits.PICTURE_BARS.check(len(present) * (bars := one_integer(nbins, "nbins", at_least=1)), "g")
    edges = round_edges(values.min(), values.max(), bars)

    ax = pages.new_axes(ax)
    ax.set_axis_off()
    height = 1 / len(present)
    gap = min(0.6 / (ax.bbox.height / ax.figure.dpi), height / 2)  # For the labels of an axis.
    panels = []
    for at, code in enumerate(present):
        panel = ax.inset_axes((0, 1 - (at + 1) * height + gap, 1, height - gap))
        fill = class_colour(at) if col is None else as_colour(colours_of(col, count=at + 1)[-1])
        _draw_distribution(panel, values[codes == code], edges, kind, fill)
        fix_limits(panel, edges[[0, -1]] if xlim is None else xlim)
        set_titles(panel, xlab=f"group {groups.levels[code]}")
        panels.append(panel)
    top = max(panel.get_ylim()[1] for panel in panels)
    for panel in panels:
        panel.set_ylim(0, top)
    set_titles(ax, main)
    return ax


def _draw_distribution(ax: Axes, values: Floats, edges: Floats, kind: str, fill: Any) -> None:
    ax.spines[["top", "right"]].set_visible(False)
    if kind != "density":
        heights, _ = np.histogram(values.clip(*edges[[0, -1]]), edges, density=True)
        look: dict[str, Any] = {"color": fill, "edgecolor": "black", "linewidth": 0.8}
        ax.bar(edges[:-1], heights, np.diff(edges), align="edge", **look)
    if kind != "histogram" and np.ptp(values):
        from scipy.stats import gaussian_kde

        grid = np.linspace(edges[0], edges[-1], _CURVE_POINTS)
        ax.plot(grid, gaussian_kde(values)(grid), color="black", linewidth=1.2)
