"""The pictures of a trained model, of its importances, and of `resamples`."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rstyle.declarations import declare
from rstyle.evaluation.training.comparison import Resamples, chosen
from rstyle.evaluation.training.grid import value_texts
from rstyle.evaluation.training.importance import Importance
from rstyle.evaluation.training.predictors import Floats
from rstyle.evaluation.training.result import Train
from rstyle.graphics import pages
from rstyle.graphics.boxes import box_statistics, draw_boxes
from rstyle.graphics.colours import colour_of
from rstyle.graphics.frames import add_legend, fix_limits, name_ticks, set_titles
from rstyle.graphics.generics import plot_method
from rstyle.graphics.ggplots import own_ggplot
from rstyle.graphics.lettering import literal
from rstyle.graphics.parameters import numbers_of, pass_over
from rstyle.runtime.arguments import match_arg, one_integer, one_number, shown
from rstyle.runtime.limits import PICTURE_BARS, PICTURE_PANELS

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LATTICE = "scales|layout|auto_key|par_settings|type|col|pch|cex|lty|lwd"
_BLUE = 4
_LINE_COLOURS = (_BLUE, 2, 3, 6, 7, 5, 8, 1)  # In R's palette.
_GAP = 0.04  # Between panels, as a share of the picture's width.
_SCHEMES = {
    "boot": "Bootstrap",
    "cv": "Cross-Validation",
    "repeatedcv": "Repeated Cross-Validation",
    "LOOCV": "Leave-One-Out Cross-Validation",
    "LGOCV": "Repeated Train/Test Splits",
}


@plot_method.register(Train)
@declare("caret", visible=False, picture="starts")
def plot_train(
    x: Train,
    plotType: str = "scatter",
    metric: str | None = None,
    *,
    xTrans: Callable[[Any], Any] | None = None,
    main: object = None,
    xlab: object = None,
    ylab: object = None,
    xlim: object = None,
    ylim: object = None,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """`plot` of a result of `train`: a score against a parameter.

    Args:
        x: A model that had several candidates.
        plotType: "scatter" or "line", which are drawn alike.
        metric: The score; by default the one that chose the winner.
        xTrans: A function to apply to the parameter, such as `log10`.
        main: The title. `xlab`, `ylab`, `xlim`, `ylim` and `ax` are as in `plot`.
        **graphical: lattice's cosmetic arguments, passed over with a warning.

    Examples:
        >>> plot(train("Species ~ .", data("iris"), method="rpart")).get_ylabel()
        'Accuracy (Bootstrap)'
    """
    pass_over(plot_train, graphical, _LATTICE)
    match_arg(plotType, ("scatter", "line"), "plotType")
    metric = match_arg(x.metric if metric is None else metric, x.found.scores.metrics, "metric")
    results, labels, (across, *others) = x.results, x.declared.PARAMETERS, _varying(x)
    ax, lines, names = pages.standing_for(pages.new_axes(ax), "lattice"), [], []
    for at, (values, part) in enumerate(results.groupby(others) if others else [((), results)]):
        places = part[across] if xTrans is None else xTrans(part[across])
        colour = colour_of(_LINE_COLOURS[at % len(_LINE_COLOURS)])
        lines += ax.plot(numbers_of(places, across), part[metric], "o-", c=colour, mfc="white")
        names.append(", ".join(value_texts([value], 4)[0] for value in values))
    if others:
        add_legend(ax, lines, names, ", ".join(labels[name] for name in others))
    ax.grid(alpha=0.3)
    fix_limits(ax, xlim, ylim)
    set_titles(ax, None, labels[across], _score_label(x, metric))
    set_titles(ax, main, xlab, ylab)
    return ax


@own_ggplot.register(Train)
def _ggplot_of_train(x: Train) -> Any:
    from plotnine import aes, geom_line, geom_point, ggplot, labs

    results, labels, (across, *others) = x.results, x.declared.PARAMETERS, _varying(x)
    mapping, titles = {"x": across, "y": x.metric}, {"x": labels[across]}
    if others:
        rows = results[others].itertuples(index=False)
        lines = [", ".join(value_texts([value], 4)[0] for value in row) for row in rows]
        results, mapping["color"] = results.assign(line=lines), "line"
        titles["color"] = ", ".join(labels[name] for name in others)
    picture = ggplot(results, aes(**mapping)) + geom_point() + geom_line()
    return picture + labs(y=_score_label(x, x.metric), **titles)


def _varying(x: Train) -> list[str]:
    """The parameters that have several values, from that with the most."""
    counts = {name: x.results[name].nunique() for name in x.declared.PARAMETERS}
    if not (varying := [name for name, count in counts.items() if count > 1]):
        raise ValueError("plot() needs a parameter with more than one value: see tuneGrid")
    return sorted(varying, key=lambda name: -counts[name])


def _score_label(x: Train, metric: str) -> str:
    return f"{metric} ({_SCHEMES[x.settings['method']]})"


@plot_method.register(Importance)
@declare("caret", "plot.varImp.train", visible=False, picture="starts", random=True)
def plot_varImp_train(
    x: Importance,
    top: int | None = None,
    *,
    main: object = None,
    xlab: object = "Importance",
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """`plot` of a result of `varImp`: a needle for each predictor, in a panel for each class.

    Args:
        x: The importances of a trained model.
        top: How many predictors to show; by default all.
        main: The title. `xlab` and `ax` are as in `plot`.
        **graphical: lattice's cosmetic arguments, passed over with a warning.

    Examples:
        >>> plot(varImp(train("Species ~ .", data("iris"), method="rpart")), top=2).get_xlabel()
        'Importance'
    """
    pass_over(plot_varImp_train, graphical, _LATTICE)
    table = x.ranked()
    table = table.head(len(table) if top is None else one_integer(top, "top", at_least=1))[::-1]

    def draw(panel: Axes, column: str) -> None:
        heights = np.arange(1, len(table) + 1)
        panel.hlines(heights, 0, table[column], "black", linewidth=0.8)
        panel.plot(table[column], heights, "o", c=colour_of(_BLUE))
        panel.axvline(0, c="black", linewidth=0.8)

    return _panels(ax, list(table.columns), list(map(str, table.index)), draw, main, xlab, True)


@own_ggplot.register(Importance)
def _ggplot_of_importance(x: Importance) -> Any:
    from plotnine import aes, coord_flip, facet_wrap, geom_col, ggplot

    table = x.ranked()[::-1]
    long = table.reset_index(names="Feature").melt("Feature", None, "Class", "Importance")
    long["Feature"] = pd.Categorical(long["Feature"], table.index)
    picture = ggplot(long, aes("Feature", "Importance")) + geom_col() + coord_flip()
    return picture + facet_wrap("Class") if table.shape[1] > 1 else picture


@declare("lattice", also_in=("caret",), visible=False, picture="starts")
def bwplot(
    x: Resamples,
    *,
    models: object = None,
    metric: object = None,
    main: object = None,
    xlab: object = None,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """A box for each model's scores in its resamples, in a panel for each metric.

    Args:
        x: A result of `resamples`.
        models: Which models to show; by default all.
        metric: Which scores, likewise.
        main: The title. `xlab` and `ax` are as in `plot`.
        **graphical: lattice's cosmetic arguments, passed over with a warning. Each panel has a
            scale of its own, whatever `scales` says.

    Examples:
        >>> fits = [train("Species ~ .", data("iris"), method=x) for x in ("rpart", "svmLinear2")]
        >>> [panel.get_title() for panel in bwplot(resamples(fits)).child_axes]
        ['Accuracy', 'Kappa']
    """
    graphical.pop("scales", None)
    pass_over(bwplot, graphical, _LATTICE)
    names, scores = _compared("bwplot", x, models, metric, np.median)

    def draw(panel: Axes, metric: str) -> None:
        draw_boxes(panel, list(map(box_statistics, scores[metric])), None, horizontal=True)

    return _panels(ax, list(scores), names, draw, main, _or_lone(xlab, list(scores)), False)


@declare("lattice", also_in=("caret",), visible=False, picture="starts")
def dotplot(
    x: Resamples,
    *,
    models: object = None,
    metric: object = None,
    conf_level: float = 0.95,
    main: object = None,
    xlab: object = None,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """Each model's mean score with its confidence interval, in a panel for each metric.

    Args:
        x: A result of `resamples`.
        conf_level: The confidence of the t intervals.
        models: This, `metric`, `main`, `xlab`, `ax` and `graphical` are as in `bwplot`.

    Examples:
        >>> fits = [train("Species ~ .", data("iris"), method=x) for x in ("rpart", "svmLinear2")]
        >>> print(dotplot(resamples(fits), metric="Kappa").get_xlabel())
        Kappa
        Confidence Level: 0.95
    """
    from scipy.special import stdtrit

    graphical.pop("scales", None)
    pass_over(dotplot, graphical, _LATTICE)
    level = one_number(conf_level, "conf_level", above=0, at_most=1)
    names, scores = _compared("dotplot", x, models, metric, np.mean)

    def draw(panel: Axes, metric: str) -> None:
        for height, values in enumerate(scores[metric], 1):
            if (count := len(values)) > 1:
                reach = stdtrit(count - 1, (1 + level) / 2) * values.std(ddof=1) / np.sqrt(count)
                style: dict[str, Any] = {"c": colour_of(_BLUE), "mfc": "white", "capsize": 3}
                panel.errorbar(values.mean(), height, xerr=reach, fmt="o", **style)
        panel.grid(axis="y", alpha=0.3)

    label = _or_lone(xlab, list(scores))
    ax = _panels(ax, list(scores), names, draw, main, label, False)
    set_titles(ax, sub=f"Confidence Level: {level:g}")
    return ax


def _compared(
    function: str, x: object, models: object, metric: object, centre: Callable[[Floats], Any]
) -> tuple[list[str], dict[str, list[Floats]]]:
    """The models from the lowest `centre` up, and by metric each one's known scores."""
    if not isinstance(x, Resamples):
        raise TypeError(f"{function}() draws only a result of resamples, not {shown(x)}")
    metrics = chosen(metric, x.metrics, "metric")
    scores = {
        model: [x.known_scores(model, each) for each in metrics]
        for model in chosen(models, x.models, "models")
    }
    names = sorted(scores, key=lambda model: centre(np.concatenate(scores[model])))
    return names, {each: [scores[x][at] for x in names] for at, each in enumerate(metrics)}


def _or_lone(label: object, metrics: list[str]) -> object:
    return metrics[0] if label is None and len(metrics) == 1 else label


def _panels(
    ax: Axes | None,
    titles: list[str],
    rows: list[str],
    draw: Callable[[Axes, str], None],
    main: object,
    xlab: object,
    share_scale: bool,
) -> Axes:
    """Draw a panel for each title, side by side, with the `rows` at heights 1, 2 and so on."""
    PICTURE_PANELS.check(len(titles), "the picture")
    PICTURE_BARS.check(len(rows), "the picture")
    ax = pages.standing_for(pages.new_axes(ax), "lattice")
    panels, step = [ax], (1 + _GAP) / len(titles)
    if len(titles) > 1:
        ax.set(xticks=[], yticks=[], frame_on=False)
        ax.xaxis.labelpad = 22  # Below the panels' own ticks.
        panels = [ax.inset_axes((at * step, 0, step - _GAP, 1)) for at in range(len(titles))]
    for panel, title in zip(panels, titles, strict=True):
        if share_scale and panel is not panels[0]:
            panel.sharex(panels[0])
        draw(panel, title)
        panel.set_ylim(0.4, len(rows) + 0.6)
        name_ticks(panel.yaxis, range(1, len(rows) + 1), rows)
        panel.tick_params(labelleft=panel is panels[0])
        if panel is not ax:
            panel.set_title(title, size="medium", **literal(title))
    set_titles(ax, main, xlab)
    if main is not None and len(titles) > 1:
        ax.set_title(f"{ax.get_title()}\n", weight="bold")  # Above the panels' own titles.
    return ax
