"""Small charts that stand at a tree's leaves.

Every bar, whisker and tick is a label without text, so a chart is placed and scaled like any block.
"""

import itertools
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from rstyle.formatting.numbers import format_each
from rstyle.graphics.colours import BLACK, Colour
from rstyle.graphics.trees.blocks import Block, Label, Look, measured

_HEIGHT = 8.5
_WIDTH = 5.0
_LEAST_BAR = 0.7
_TICK = 0.3
_DOT = 0.36
_LINE = Look(edge=BLACK)
_FIGURES = Look(size=0.8)


class Scale(NamedTuple):
    """A chart's vertical axis."""

    low: float
    high: float
    ticks: Sequence[float]

    def depth_of(self, value: float) -> float:
        """How far below the chart's top a value lies."""
        return _HEIGHT * (self.high - value) / (self.high - self.low)


def bars(title: str, shares: Sequence[float], fills: Sequence[Colour], *, beside: bool) -> Block:
    """A bar for each share, side by side, or stacked with the first on top."""
    scale = Scale(0, 1.08 if beside else 1, (0, 0.2, 0.4, 0.6, 0.8, 1))
    width = max(_WIDTH, _LEAST_BAR * len(shares) * beside)
    step, top, marks = width / (len(shares) + 0.2), 1.0, []
    for position, (share, fill) in enumerate(zip(shares, fills, strict=True)):
        look = _LINE._replace(fill=fill)
        if beside:
            middle = (position - (len(shares) - 1) / 2) * step
            marks.append(_span(scale, 0, share, 0.8 * step, look).moved(middle, 0))
        else:
            marks.append(_span(scale, top - share, top, width, look))
            top -= share
    return _framed(title, marks, scale, width)


def box(title: str, statistics: Mapping[str, Any], scale: Scale, fill: Colour) -> Block:
    """Tukey's box, from the result of `box_statistics`."""
    low, high, median = statistics["whislo"], statistics["whishi"], statistics["med"]
    if np.isnan(median):
        return _framed(title, [], scale, _WIDTH)
    # Outliers that would be drawn on top of each other are drawn once.
    outliers = sorted({round(scale.depth_of(value), 1) for value in statistics["fliers"]})
    marks = [
        _span(scale, low, high, 0, _LINE),
        *(_span(scale, end, end, _WIDTH / 4, _LINE) for end in (low, high)),
        _span(scale, statistics["q1"], statistics["q3"], _WIDTH / 2, _LINE._replace(fill=fill)),
        _span(scale, median, median, _WIDTH / 2, _LINE._replace(fill=BLACK))._replace(height=0.1),
        *(Label("", _LINE._replace(rounding=_DOT), _DOT, _DOT, y=y) for y in outliers),
    ]
    return _framed(title, marks, scale, _WIDTH)


def profile(
    title: str, edges: Sequence[float], shares: Sequence[float], scale: Scale, fill: Colour
) -> Block:
    """A bar from the left between each two edges, whose length is its share of the width."""
    marks = [
        _span(scale, low, high, share * _WIDTH, Look(fill=fill)).moved((share - 1) * _WIDTH / 2, 0)
        for (low, high), share in zip(itertools.pairwise(edges), shares, strict=True)
        if share > 0
    ]
    return _framed(title, marks, scale, _WIDTH)


def _span(scale: Scale, low: float, high: float, width: float, look: Look) -> Label:
    bottom, top = scale.depth_of(low), scale.depth_of(high)
    return Label("", look, width, bottom - top, y=(top + bottom) / 2)


def _framed(title: str, marks: list[Label], scale: Scale, width: float) -> Block:
    heading = measured(title, Look(size=0.9), wrap=False)
    parts = [*marks, _span(scale, scale.low, scale.high, width, _LINE)]
    for tick, text in zip(scale.ticks, format_each(np.array(scale.ticks, float)), strict=True):
        figure, y = measured(text, _FIGURES), scale.depth_of(tick)
        parts.append(Label("", _LINE, _TICK, 0, -(width + _TICK) / 2, y))
        parts.append(figure.moved(-(width + figure.width) / 2 - _TICK, y))
    # The frame and its figures are centred together, and start clear of the heading.
    shift = -(min(part.x - part.width / 2 for part in parts) + width / 2) / 2
    top = heading.height - min(part.y - part.height / 2 for part in parts)
    labels = (heading.moved(0, heading.height / 2), *(part.moved(shift, top) for part in parts))
    height = max(label.y + label.height / 2 for label in labels)
    return Block(labels, height, reach=max(heading.width / 2, width / 2 + shift))
