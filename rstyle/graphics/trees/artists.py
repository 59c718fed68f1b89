"""The matplotlib artists of a tree. Importing this module imports matplotlib."""

import functools
import re
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.colors import to_rgba
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

from rstyle.graphics.lettering import Face, advance, font_of, literal
from rstyle.graphics.parameters import Floats
from rstyle.graphics.trees.blocks import Label, Look, line_height
from rstyle.graphics.trees.layout import Scene

_LINE_WIDTH = 0.075  # Of the font size.
_SHADOW = 0.22
_BASELINE = 0.35  # Below the middle of the line.
# Combining marks, and whatever follows Greek and Cyrillic in Unicode, bar punctuation.
_NEEDS_SHAPING = re.compile("[^\n -\u02ff\u0370-\u0482\u2010-\u2027]")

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


class QuickText(Text):
    """Centred text that a bitmap gets from cached outlines, several times faster.

    matplotlib shapes and renders every line afresh, which is nearly all the time of a tree.
    SVG and PDF get matplotlib's own text, as do scripts whose letters join or reorder.
    """

    def draw(self, renderer: RendererBase) -> None:
        if not (isinstance(renderer, RendererAgg) and self._is_plain()):
            super().draw(renderer)
            return
        face = (tuple(self.get_fontfamily()), str(self.get_fontweight()), self.get_fontstyle())
        size = renderer.points_to_pixels(float(self.get_fontsize()))
        centre = self.get_transform().transform(self.get_position())
        context = renderer.new_gc()
        context.set_linewidth(0)
        context.set_snap(False)
        placement = Affine2D().scale(size).translate(*centre)
        ink = to_rgba(self.get_color(), self.get_alpha())
        renderer.draw_path(context, _outline(self.get_text(), face), placement, ink)
        self.stale = False

    def _is_plain(self) -> bool:
        text = self.get_text()
        return (
            self.get_visible()
            and bool(text.strip())
            and not _NEEDS_SHAPING.search(text)
            and self.get_horizontalalignment() == self.get_verticalalignment() == "center"
            and not (self.get_rotation() or self.get_bbox_patch() or self.get_path_effects())
        )


def _outline(text: str, face: Face) -> Path:
    lines = text.split("\n")
    vertices, codes = [], []
    for row, line in enumerate(lines):
        y = ((len(lines) - 1) / 2 - row) * line_height(text) - _BASELINE
        x = -sum(advance(character, face) for character in line) / 2
        for character in line:
            points, steps = _glyph(character, face)
            vertices.append(np.add(points, (x, y)))
            codes.append(steps)
            x += advance(character, face)
    return Path(np.concatenate(vertices), np.concatenate(codes))


@functools.lru_cache(maxsize=8192)
def _glyph(character: str, face: Face) -> tuple[Floats, Any]:
    points, steps = text_to_path.get_text_path(font_of(face), character)
    scaled = np.reshape(points, (-1, 2)) / text_to_path.FONT_SCALE
    return scaled, np.array(steps, dtype=Path.code_type)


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
