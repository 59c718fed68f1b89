"""Bars and boxes that lie on their sides, which plotnine draws only upright and then flipped."""

import copy
import re
from typing import Any

import plotnine

from rstyle.graphics.ggplots.extensions import Polar
from rstyle.graphics.ggplots.mappings import layer_values

# These count or smooth along one axis, and find the other themselves.
_OF_ONE_AXIS = (plotnine.stat_count, plotnine.stat_bin, plotnine.stat_density, plotnine.stat_ecdf)
_OF_GROUPS = (plotnine.stat_boxplot, plotnine.stat_ydensity, plotnine.stat_summary)
_RANGES = (
    *(plotnine.geom_crossbar, plotnine.geom_errorbar),
    *(plotnine.geom_linerange, plotnine.geom_pointrange),
)
_POSITION = re.compile(r"([xy])(min|max|end|intercept)?(_final)?")
_ACROSS = {plotnine.geom_hline: plotnine.geom_vline, plotnine.geom_vline: plotnine.geom_hline}
_ACROSS[plotnine.geom_errorbarh] = plotnine.geom_errorbar


def lies_sideways(layer: Any, plot: Any) -> bool:
    """Whether ggplot2 would turn a layer, going by which axis has the numbers."""
    mapped = {*layer.mapping, *(plot.mapping if layer.inherit_aes else ())}
    is_bar = isinstance(layer.geom, plotnine.geom_bar)
    if not (is_bar or isinstance(layer.stat, _OF_ONE_AXIS + _OF_GROUPS)):
        return isinstance(layer.geom, _RANGES) and "xmin" in mapped and "ymin" not in mapped
    x, y = (layer_values(layer, plot, axis) for axis in "xy")
    if isinstance(layer.stat, _OF_ONE_AXIS):
        return x.empty and not y.empty
    return x.dtype.kind in "fiu" and not x.empty and (y.empty or y.dtype.kind in "Ob")


def stand_up_and_flip(plot: Any) -> None:
    """Exchange x and y throughout a picture, and flip it, so that each shows where it did."""
    plot.mapping = plotnine.aes(**_exchanged(plot.mapping))
    plot.labels.x, plot.labels.y = plot.labels.y, plot.labels.x
    for scale in plot.scales:
        scale.aesthetics = list(_exchanged(dict.fromkeys(scale.aesthetics)))
    for layer in plot.layers:
        _exchange_in_layer(layer)
    if isinstance(old := plot.coordinates, Polar):  # It has no flipped form, but a choice of axis.
        old.theta = "y" if old.theta == "x" else "x"
        return
    kind = plotnine.coord_cartesian if isinstance(old, plotnine.coord_flip) else plotnine.coord_flip
    plot.coordinates = kind(old.limits.y, old.limits.x, old.expand)


def _exchange_in_layer(layer: Any) -> None:
    layer.mapping = plotnine.aes(**_exchanged(layer.mapping))
    if kind := _ACROSS.get(type(layer.geom)):
        settings = layer.geom.aes_params
        layer.geom = kind()
        layer.geom.aes_params = settings
    layer.geom.aes_params = _exchanged(layer.geom.aes_params)
    position = layer.position = copy.copy(layer.position)
    if isinstance(position, plotnine.position_nudge):
        position.params = _exchanged(position.params)
    elif isinstance(position, plotnine.position_jitter):
        amounts = position.params
        position.params = amounts | {"width": amounts["height"], "height": amounts["width"]}


def _exchanged(by_aesthetic: Any) -> dict[str, Any]:
    def other(name: str) -> str:
        found = _POSITION.fullmatch(name)
        return ("y" if found[1] == "x" else "x") + name[1:] if found else name

    return {other(name): value for name, value in by_aesthetic.items()}
