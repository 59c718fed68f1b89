"""Changes a picture before it is drawn, where plotnine would not do what ggplot2 does."""

import copy
from typing import Any

import numpy as np
import plotnine
from plotnine.scales.scales import Scales

from rstyle.graphics.ggplots.extensions import BINS, Bins, Contours, Polar
from rstyle.graphics.ggplots.mappings import follow_r_in_mappings, layer_values
from rstyle.graphics.ggplots.results import add_own_parts
from rstyle.graphics.ggplots.sideways import lies_sideways, stand_up_and_flip
from rstyle.graphics.ggplots.smoothers import mean_se, use_rs_smoother
from rstyle.streams.sampling import without_replacement
from rstyle.values.cells import LARGEST_R_INTEGER

_CURVE_COLOUR = "#3366FF"


def as_in_ggplot2(plot: Any) -> Any:
    """A copy of a picture with ggplot2's rules and defaults. Making it takes R's random draws."""
    plot = copy.deepcopy(plot)
    add_own_parts(plot)
    follow_r_in_mappings(plot)
    if any(lies_sideways(layer, plot) for layer in plot.layers):
        stand_up_and_flip(plot)
    plot.scales = _ScalesWithBlueGradient(plot.scales)
    for layer in plot.layers:
        _seed_jitter(layer.position)
        _compute_as_r_does(layer, plot)
        _look_as_in_r(layer)
    _look_up_strip_labels(plot.facet.labeller)
    if isinstance(plot.coordinates, Polar) and not plot.theme.T.is_blank("axis_text_x"):
        plot.watermarks.append(plot.coordinates)  # plotnine's one way to draw on a finished figure.
    return plot


def _seed_jitter(position: Any) -> None:
    """Without a seed of its own, R's jitter draws one from the random stream."""
    if "jitter" in type(position).__name__ and position.params["random_state"] is None:
        seed = without_replacement(LARGEST_R_INTEGER, 1)
        position.params["random_state"] = np.random.RandomState(seed)


def _compute_as_r_does(layer: Any, plot: Any) -> None:
    if type(layer.stat) is plotnine.stat_bin:
        # A translated `qplot` asks for a histogram of a factor too, which R draws as bars.
        is_counted = layer_values(layer, plot, "x").dtype.kind in "Ob"
        layer.stat = plotnine.stat_count() if is_counted else Bins(**layer.stat.params)
    elif isinstance(layer.stat, plotnine.stat_bindot):
        layer.stat.params["bins"] = layer.stat.params["bins"] or BINS
        if layer.stat.params["binaxis"] == "y":  # plotnine would put the counts in place of y.
            layer.stat.DEFAULT_AES = plotnine.aes()
    elif isinstance(layer.stat, plotnine.stat_smooth):
        use_rs_smoother(layer.stat.params)
    elif layer.stat.params.get("fun_data") == "mean_se":
        layer.stat.params["fun_data"] = mean_se


def _look_as_in_r(layer: Any) -> None:
    geom = layer.geom
    if isinstance(geom, plotnine.geom_smooth) or isinstance(layer.stat, Contours):
        geom.DEFAULT_AES = geom.DEFAULT_AES | {"color": _CURVE_COLOUR}
    elif isinstance(geom, plotnine.geom_raster):  # Its legend fails without a tile's edge.
        geom.DEFAULT_AES = plotnine.geom_tile.DEFAULT_AES | geom.DEFAULT_AES
    for name, values in geom.aes_params.items():
        # plotnine takes a value for each row, but not by name, nor line types in a list.
        if isinstance(values, list | dict):
            geom.aes_params[name] = tuple(values.values() if isinstance(values, dict) else values)


def _look_up_strip_labels(labeller: Any) -> None:
    """For a variable, R's `labeller` takes a table of titles, and plotnine's a function."""
    for name, titles in labeller.variable_maps.items():
        if isinstance(titles, dict):
            labeller.variable_maps[name] = lambda value, titles=titles: titles.get(value, value)


class _ScalesWithBlueGradient(Scales):  # type: ignore[misc]
    """plotnine's default for numbers ends in yellow, on which a lesson's white labels vanish."""

    def add_defaults(self, data: Any, aesthetics: Any) -> None:
        for name in {"color", "fill"}.intersection(aesthetics):
            if self.get_scales(name) is None and data[name].dtype.kind in "fiu":
                self.append(getattr(plotnine, f"scale_{name}_gradient")())
        super().add_defaults(data, aesthetics)
