"""The pictures that check a linear model's assumptions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from rstyle.declarations import declare
from rstyle.graphics import pages
from rstyle.graphics.additions import text_default
from rstyle.graphics.frames import add_legend, fix_limits, name_ticks, set_titles
from rstyle.graphics.generics import plot_method
from rstyle.graphics.pages import Axes
from rstyle.graphics.parameters import Floats, numbers_of, pass_over, texts_of
from rstyle.graphics.quantiles import draw_quartile_line, normal_scores
from rstyle.graphics.smoothing import smooth
from rstyle.graphics.symbols import Pen
from rstyle.models.linear.generalised import Glm
from rstyle.models.linear.influence import Influence
from rstyle.models.linear.model import Lm, require_linear, row_labels
from rstyle.runtime.arguments import one_flag, one_integer
from rstyle.runtime.warnings import RWarning, warn

_GUIDE = Pen("l", "gray50", lty=3)
_CONTOURS, _CONTOUR_PEN = (0.5, 1), Pen("l", "gray62", lty=2)
_ROOM_FOR_LABELS = 0.08


@declare("stats", visible=False, picture="starts")
@plot_method.register(Lm)
def plot_lm(
    x: Lm,
    which: object = (1, 2, 3, 5),
    *,
    main: object = None,
    id_n: int = 3,
    labels_id: object = None,
    add_smooth: bool = True,
    ask: object = None,
    col: object = 1,
    pch: object = 1,
    cex: object = 1,
    ax: Axes | Sequence[Axes] | None = None,
    **graphical: Any,
) -> Axes:
    """`plot` of a linear model: four pictures of its residuals, for ``par(mfrow=c(2, 2))``.

    Args:
        x: A model from `lm` or `glm`.
        which: Any of 1, residuals against fitted values; 2, their normal quantiles; 3, their size
            against fitted values; 4, Cook's distances; 5, residuals against leverage; and 6,
            Cook's distance against leverage.
        main: A title above each picture's own.
        id_n: How many of the most extreme rows to label.
        labels_id: A label for each row, in place of its name.
        add_smooth: Whether to draw a `lowess` curve.
        ask: Accepted for R's sake. Nothing waits between pictures.
        col: As in `plot`, like `pch` and `cex`.
        ax: An Axes for each picture, in place of new ones.
        **graphical: R's cosmetic arguments, passed over with a warning.

    Returns:
        The Axes of the last picture.

    Examples:
        >>> plot(lm("mpg ~ wt", data("mtcars")), which=1).get_title()
        'Residuals vs Fitted'
    """
    pass_over(plot_lm, graphical, r"(sub_)?caption|cex_(id|caption)|cook_\w+|extend_ylim_f|panel")
    model, chosen = require_linear(x, "plot_lm"), sorted(set(numbers_of(which, "which").tolist()))
    if not chosen or not set(chosen) <= _PICTURES.keys():
        raise ValueError("'which' must be in 1:6")
    places = [None] * len(chosen) if ax is None else np.ravel(np.asarray(ax, object)).tolist()
    if len(places) != len(chosen):
        raise ValueError(f"ax must have an Axes for each of the {len(chosen)} pictures")
    labels = (
        row_labels(model.observations) if labels_id is None else texts_of(labels_id, "labels_id")
    )
    if len(labels) != len(model.observations):
        raise ValueError(f"labels_id must have a label for each of {len(model.observations)} rows")
    count = 0 if id_n is None else one_integer(id_n, "id_n", at_least=0)
    pen, is_smoothed = Pen("p", col, pch, cex), one_flag(add_smooth, "add_smooth")
    rows = _Rows(model, Influence(model), labels, count, pen, is_smoothed)
    if max(chosen) > 1 and (fixed := np.flatnonzero(rows.influence.leverages == 1) + 1).size:
        listed = ", ".join(map(str, fixed))
        warn(f"not plotting observations with leverage one:\n  {listed}", RWarning)
    for number, place in zip(chosen, places, strict=True):
        caption, draw = _PICTURES[int(number)]
        if draw is _leverage and rows.factors and np.ptp(rows.influence.leverages) < 1e-10:
            caption, draw = "Constant Leverage:\nResiduals vs Factor Levels", _by_level
        draw(axes := pages.new_axes(place), rows)
        set_titles(axes, [*([] if main is None else texts_of(main, "main")), caption])
    return axes


@dataclass(frozen=True)
class _Rows:
    """The training rows, and how to draw them."""

    model: Lm
    influence: Influence
    labels: Sequence[str]
    labelled: int
    pen: Pen
    is_smoothed: bool

    @property
    def factors(self) -> list[int]:
        """The positions of the factors among the predictors."""
        return [at for at, each in enumerate(self.model.schema.predictors) if each.levels]

    def worded(self, for_lm: str, for_glm: str) -> str:
        return for_glm if isinstance(self.model, Glm) else for_lm

    def against_fit(self, ax: Axes, y: Floats, name: str) -> None:
        model = self.model
        self.scatter(ax, model.row_predictors if isinstance(model, Glm) else model.row_means, y, y)
        set_titles(ax, xlab=self.worded("Fitted values", "Predicted values"), ylab=name)

    def scatter(
        self, ax: Axes, x: Floats, y: Floats, extremity: Floats, *, has_curve: bool = True
    ) -> None:
        y = np.where(self.model.is_counted, y, np.nan)
        self.pen.draw(ax, x, y)
        if not (shown := np.isfinite(x + y)).any():
            return
        if has_curve and self.is_smoothed:
            rounds = 0 if isinstance(self.model, Glm) else 3
            Pen("l", "red").draw(ax, *smooth(x[shown], y[shown], rounds))
        low, high = min(y[shown].min(), 0), y[shown].max()
        room = _ROOM_FOR_LABELS * (high - low)
        fix_limits(ax, ylim=(low - room * (low < 0), high + room))
        extreme = np.flatnonzero(shown)[(-np.abs(extremity[shown])).argsort(kind="stable")]
        for row in extreme[: self.labelled]:
            side = 2 if x[row] > np.mean(ax.get_xlim()) else 4
            text_default(x[row], y[row], self.labels[row], pos=side, cex=0.75, ax=ax)


def _residuals(ax: Axes, rows: _Rows) -> None:
    is_glm = isinstance(rows.model, Glm)
    values = rows.influence.residuals("pearson") if is_glm else rows.model.row_residuals
    rows.against_fit(ax, values, rows.worded("Residuals", "Pearson Residuals"))
    ax.axhline(0, **_GUIDE.line())


def _quantiles(ax: Axes, rows: _Rows) -> None:
    values = np.where(rows.model.is_counted, rows.influence.standardised(), np.nan)
    is_folded = isinstance(rows.model, Glm)  # Only the sizes of its residuals are near normal.
    values = np.abs(values) if is_folded else values
    rows.scatter(ax, normal_scores(values, is_folded), values, values, has_curve=False)
    draw_quartile_line(ax, values, _GUIDE, is_folded)
    name = rows.worded("Standardized residuals", "|Std. Deviance resid.|")
    set_titles(ax, xlab="Theoretical Quantiles", ylab=name)


def _spread(ax: Axes, rows: _Rows) -> None:
    sizes = np.sqrt(np.abs(rows.influence.standardised("pearson")))
    rows.against_fit(ax, sizes, f"√|{_standardised_name(rows)}|")


def _distances(ax: Axes, rows: _Rows) -> None:
    distances = rows.influence.cooks_distances()
    numbers = np.arange(1.0, len(distances) + 1)
    spikes = replace(rows, pen=replace(rows.pen, type="h"))
    spikes.scatter(ax, numbers, distances, distances, has_curve=False)
    set_titles(ax, xlab="Obs. number", ylab="Cook's distance")


def _leverage(ax: Axes, rows: _Rows) -> None:
    influence = rows.influence
    ax.update_datalim([(0, 0)])
    residuals = influence.standardised("pearson")
    rows.scatter(ax, influence.leverages, residuals, influence.cooks_distances())
    ax.axhline(0, **_GUIDE.line())
    ax.axvline(0, **_GUIDE.line())
    leverages = np.linspace(0, min(ax.get_xlim()[1], 1), 101)[1:]
    for level in _CONTOURS:
        heights = np.sqrt(level * rows.model.solution.rank * (1 - leverages) / leverages)
        for side in (-1, 1):
            _CONTOUR_PEN.draw(ax, leverages, side * heights)
    key = _CONTOUR_PEN.keys(1)[0][:1]
    add_legend(ax, key, ["Cook's distance 0.5, 1"], loc="lower left", frameon=False, fontsize=8)
    set_titles(ax, xlab="Leverage", ylab=_standardised_name(rows))


def _by_level(ax: Axes, rows: _Rows) -> None:
    """Each level of the first factor has a place, which the other factors' levels divide."""
    model, width = rows.model, 1.0
    places, variables = np.zeros(len(model.observations)), model.schema.predictors
    for at in rows.factors:
        count = len(variables[at].levels)
        width /= count
        places += width * (model.observations.predictors[at] + 0.5 - count / 2)
    residuals, first = rows.influence.standardised("pearson"), variables[rows.factors[0]]
    rows.scatter(ax, places, residuals, residuals)
    ax.axhline(0, **_GUIDE.line())
    ax.set_xlim(-0.5, 0.5)
    middles = np.linspace(-0.5, 0.5, 2 * len(first.levels) + 1)[1::2]
    name_ticks(ax.xaxis, middles.tolist(), first.levels)
    set_titles(ax, xlab=f"Factor Level Combinations: {first.name}", ylab=_standardised_name(rows))


def _distance_by_leverage(ax: Axes, rows: _Rows) -> None:
    leverages, distances = rows.influence.leverages, rows.influence.cooks_distances()
    ax.update_datalim([(0, 0)])
    with np.errstate(divide="ignore"):
        rows.scatter(ax, leverages / (1 - leverages), distances, distances)
    set_titles(ax, xlab="Leverage / (1 - Leverage)", ylab="Cook's distance")


def _standardised_name(rows: _Rows) -> str:
    return rows.worded("Standardized residuals", "Std. Pearson resid.")


_PICTURES = {
    1: ("Residuals vs Fitted", _residuals),
    2: ("Q-Q Residuals", _quantiles),
    3: ("Scale-Location", _spread),
    4: ("Cook's distance", _distances),
    5: ("Residuals vs Leverage", _leverage),
    6: ("Cook's dist vs Leverage", _distance_by_leverage),
}
