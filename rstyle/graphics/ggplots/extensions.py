"""Stats and a coordinate system of ggplot2's, written to plotnine's interfaces."""

from dataclasses import replace
from typing import Any, ClassVar

import contourpy
import numpy as np
import pandas as pd
import plotnine
from plotnine.scales.scale_discrete import scale_discrete
from plotnine.stats.stat import stat

from rstyle.graphics.histograms import round_edges
from rstyle.graphics.lettering import literal

BINS, _LEVELS = 30, 10
_SLACK = 1e-10  # Of the range.
_RIM, _NAMES, _EDGE = 1.0, 1.12, 1.25  # Distances from the centre of a polar panel.


class Bins(plotnine.stat_bin):  # type: ignore[misc]
    """A histogram with ggplot2's bars: 30 by default, and the first centred on the least value."""

    params: dict[str, Any]

    def setup_params(self, data: pd.DataFrame) -> None:
        if all(self.params[name] is None for name in ("bins", "binwidth", "breaks")):
            self.params["bins"] = BINS
        super().setup_params(data)

    def compute_group(self, data: pd.DataFrame, scales: Any) -> pd.DataFrame:
        given = self.params
        # A value that is on an edge but for rounding counts as on it.
        x, inwards = data["x"], -1 if given["closed"] == "right" else 1
        data = data.assign(x=(x + inwards * _SLACK * np.ptp(x)).clip(x.min(), x.max()))
        if all(given[name] is None for name in ("binwidth", "breaks", "boundary", "center")):
            self.params = given | {"center": scales.x.dimension()[0]}
        counts, self.params = super().compute_group(data, scales), given
        return counts


class Contours(stat):  # type: ignore[misc]
    """The lines along which z, on a grid of x and y, has each of some levels."""

    REQUIRED_AES: ClassVar = {"x", "y", "z"}
    CREATES: ClassVar = {"level"}
    DEFAULT_PARAMS: ClassVar = {"geom": "path", "position": "identity", "na_rm": False}
    DEFAULT_PARAMS |= dict.fromkeys(["bins", "binwidth", "breaks"])

    def setup_params(self, data: pd.DataFrame) -> None:
        low, high, params = data["z"].min(), data["z"].max(), self.params
        if params["breaks"] is not None:
            return
        step = params["binwidth"]
        if bins := params["bins"]:
            # R widens the range to round ends, and takes the longer step if it gives enough bands.
            unit = float(f"{high - low:.0e}") / 10
            low, high = _multiples(unit, low, high)[[0, -1]]
            step = (high - low) / max(bins - 1, 1)
            step = step if len(_multiples(step, low, high)) > bins else (high - low) / bins
        params["breaks"] = _multiples(step, low, high) if step else round_edges(low, high, _LEVELS)

    def compute_group(self, data: pd.DataFrame, scales: Any) -> pd.DataFrame:
        grid = data.pivot_table("z", "y", "x", "last")
        if min(grid.shape) < 2:
            return pd.DataFrame()
        tracer = contourpy.contour_generator(grid.columns, grid.index, grid.to_numpy(float))
        levels = np.atleast_1d(self.params["breaks"])
        lines: list[Any] = [(level, line) for level in levels for line in tracer.lines(level)]
        group = data["group"].iloc[0]
        pieces = [
            pd.DataFrame(line, columns=["x", "y"]).assign(level=level, group=f"{group}-{number}")
            for number, (level, line) in enumerate(lines)
        ]
        return pd.concat(pieces, ignore_index=True) if pieces else pd.DataFrame()


class Polar(plotnine.coord_cartesian):  # type: ignore[misc]
    """One axis bent into a circle, and the other along its radius."""

    is_linear = False

    def __init__(self, theta: str, start: float, direction: float) -> None:
        super().__init__()
        self.theta, self.start, self.direction = theta, start, direction
        self.panels: list[Any] = []

    def aspect(self, panel_params: Any) -> float:
        return 1

    def setup_panel_params(self, scale_x: Any, scale_y: Any) -> Any:
        """A square without ticks, which carries the views of the data's own axes."""
        views = super().setup_panel_params(scale_x, scale_y)
        for axis, scale in (("x", scale_x), ("y", scale_y)):
            is_ring = axis == self.theta and isinstance(scale, scale_discrete)
            ends = (0.5, len(scale.final_limits) + 0.5) if is_ring else scale.dimension((0,) * 4)
            getattr(views, axis).range = ends
        blank = {"range": (-_EDGE, _EDGE), "breaks": [], "minor_breaks": [], "labels": []}
        square = replace(views, x=replace(views.x, **blank), y=replace(views.y, **blank))
        square.unbent = views
        self.panels = [*self.panels, views]
        return square

    def backtransform_range(self, panel_params: Any) -> Any:
        return super().backtransform_range(panel_params.unbent)

    def distance(self, x: Any, y: Any, panel_params: Any) -> Any:
        """The share of a turn from each point to the next, by which lines are cut into arcs."""
        view = getattr(panel_params.unbent, self.theta)
        return np.abs(np.diff(_shares(x if self.theta == "x" else y, view))) * 2 + 0.01

    def transform(self, data: pd.DataFrame, panel_params: Any, munch: bool = False) -> pd.DataFrame:
        data = self.munch(data, panel_params) if munch else data
        views, radial = panel_params.unbent, "y" if self.theta == "x" else "x"
        radius = _RIM * _shares(data[radial], getattr(views, radial))
        x, y = self._directions(data[self.theta], views) * radius
        return data.assign(x=x, y=y)

    def draw(self, figure: Any) -> None:
        """Write the labels of the bent axis around each panel."""
        for ax, views in zip(figure.axes, self.panels, strict=False):
            view = getattr(views, self.theta)
            places = self._directions(view.breaks, views).T * _NAMES
            for place, label in zip(places, view.labels, strict=True):
                ax.text(*place, label, ha="center", va="center", size=9, **literal(label))

    def _directions(self, values: Any, views: Any) -> Any:
        turns = _shares(values, getattr(views, self.theta))
        angles = self.direction * (self.start + 2 * np.pi * turns)  # Clockwise from the top.
        return np.array([np.sin(angles), np.cos(angles)])


def _multiples(step: float, low: float, high: float) -> Any:
    """Those that cover a range."""
    return np.arange(np.floor(low / step), np.ceil(high / step) + 1) * step


def _shares(values: Any, view: Any) -> Any:
    low, high = view.range
    return np.clip((np.asarray(values, float) - low) / (high - low or 1), 0, 1)
