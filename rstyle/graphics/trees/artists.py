"""The matplotlib artists of a tree. Importing this module imports matplotlib."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.path import Path

from rstyle.graphics.lettering import QuickText, literal
from rstyle.graphics.trees.blocks import Label, Look
from rstyle.graphics.trees.layout import Scene

_LINE_WIDTH = 0.075  # Of the font size.
_SHADOW = 0.22

# A box with rounded corners: the corner that each point belongs to, and the way in from it.
_CORNERS = np.repeat([(1, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)], [3, 3, 3, 3, 1], axis=0)
_INWARDS = np.array([(1, 0), (0, 0), (0, 1), (0, 1), (0, 0), (1, 0)] * 2 + [(1, 0)]) * -_CORNERS
_STEPS = [Path.MOVETO, *[Path.CURVE3, Path.CURVE3, Path.LINETO] * 4]


class TreeArtists(Artist):
    """Owns the artists of a tree, and keeps its text and lines in scale when the axes resize."""

    zorder = -1  # Drawn before them.
    source: object = None  # What it takes to draw the tree again with other labels.

    def __init__(self, ax: Axes, scene: Scene, pen: dict[str, Any]) -> None:
        super().__init__()
        self.scene = scene
        self._ax, self._font = ax, 0.0
        self._weight = pen["linewidth"] * _LINE_WIDTH
        self._branches = LineCollection(scene.branches, zorder=1, **pen)
        self._boxes = _boxes(scene.labels)
        self._texts = [(_text(label), label.look.size) for label in scene.labels if label.text]
        self._parts = [self._branches, self._boxes, *(text for text, _ in self._texts)]
        for part in [self, *self._parts]:
            part.set_clip_on(False)
            part.set_in_layout(False)
            ax.add_artist(part)
        self._rescale()

    def draw(self, renderer: RendererBase) -> None:
        self._rescale()

    def erase(self) -> None:
        """Take the tree off its axes."""
        for part in [self, *self._parts]:
            part.remove()

    def _rescale(self) -> None:
        font = self._ax.bbox.width * 72 / self._ax.figure.dpi / self.scene.width
        if not np.isclose(font, self._font):
            self._font = font
            self._branches.set_linewidth(font * self._weight)
            self._boxes.set_linewidth(font * _LINE_WIDTH)
            for text, size in self._texts:
                text.set_fontsize(max(font * size, 1))


def _text(label: Label) -> QuickText:
    look = label.look
    font: dict[str, Any] = {"weight": look.weight, "style": look.style, **literal(label.text)}
    return QuickText(label.x, label.y, label.text, color=look.ink, ha="center", va="center", **font)


def _boxes(labels: list[Label]) -> PathCollection:
    boxes = [label for label in labels if label.look.fill[3] or label.look.edge[3]]
    shadows = [
        label.moved(_SHADOW, _SHADOW)._replace(look=Look(fill=shadow, rounding=label.look.rounding))
        for label in boxes
        if (shadow := label.look.shadow)[3]
    ]
    drawn = shadows + boxes
    return PathCollection(
        [_box(label) for label in drawn],
        facecolors=[label.look.fill for label in drawn],
        edgecolors=[label.look.edge for label in drawn],
        zorder=2,
    )


def _box(label: Label) -> Path:
    half = np.array([label.width, label.height]) / 2
    radius = min(label.look.rounding, *half)
    return Path(_CORNERS * half + _INWARDS * radius + (label.x, label.y), _STEPS)
