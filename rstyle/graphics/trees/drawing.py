"""Fits a tree to its axes and draws it. Importing this module imports matplotlib."""

from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.path import Path

from rstyle.graphics import pages
from rstyle.graphics.lettering import QuickText, literal
from rstyle.graphics.trees.blocks import Label, Look
from rstyle.graphics.trees.layout import Diagram, Layout, Scene
from rstyle.runtime.arguments import one_number
from rstyle.runtime.warnings import warn

# Font sizes, in points.
_R_FONT = 12  # What cex=1 means.
_LARGEST_FONT = 14
_SMALLEST_FONT = 8  # Below this, the figure grows if it may.
_ILLEGIBLE_FONT = 3.5
_LARGEST_PAGE_INCHES = 100
_TITLE_POINTS = 24
_LINE_WIDTH = 0.075  # Of the font size.
_SHADOW = 0.22

# A box with rounded corners: the corner that each point belongs to, and the way in from it.
_CORNERS = np.repeat([(1, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)], [3, 3, 3, 3, 1], axis=0)
_INWARDS = np.array([(1, 0), (0, 0), (0, 1), (0, 1), (0, 0), (1, 0)] * 2 + [(1, 0)]) * -_CORNERS
_STEPS = [Path.MOVETO, *[Path.CURVE3, Path.CURVE3, Path.LINETO] * 4]


class Sizing(NamedTuple):
    """R's arguments about the size of the text."""

    cex: float | None = None
    tweak: float = 1.0

    @classmethod
    def of(cls, cex: float | None, tweak: float = 1) -> "Sizing":
        """The sizing, from arguments that are yet to be checked."""
        size = None if cex is None else one_number(cex, "cex", above=0)
        return cls(size, one_number(tweak, "tweak", above=0))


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
        font = _points(self._ax)[0] / self.scene.width
        if not np.isclose(font, self._font):
            self._font = font
            self._branches.set_linewidth(font * self._weight)
            self._boxes.set_linewidth(font * _LINE_WIDTH)
            for text, size in self._texts:
                text.set_fontsize(max(font * size, 1))


def draw_tree(ax: Axes, diagram: Diagram, sizing: Sizing, pen: dict[str, Any]) -> TreeArtists:
    """Lay a tree out for the size of the axes, growing our own figure if need be, and draw it."""
    if earlier := tree_on(ax):
        earlier.erase()
    ax.set_axis_off()
    layout = _best_layout(diagram, _room(ax))
    fitting = _fitting_font(layout, _room(ax))
    automatic = min(max(fitting, _SMALLEST_FONT), _LARGEST_FONT)
    wanted = (automatic if sizing.cex is None else sizing.cex * _R_FONT) * sizing.tweak
    if wanted > fitting and pages.active_device().may_resize(ax):
        _grow(ax, layout.width * wanted, layout.height * wanted)
    width, height = _room(ax)
    font = min(wanted, _fitting_font(layout, (width, height)))
    if font < min(wanted, _ILLEGIBLE_FONT):
        needed = np.ceil(np.array([layout.width, layout.height]) * _SMALLEST_FONT / 72)
        warn(
            f"the tree's labels fit only at {font:.1f} points: prune it, or give it "
            f"{needed[0]:.0f} x {needed[1]:.0f} inches"
        )
    scene = layout.scene(width / font, height / font)
    ax.set(xlim=(0, scene.width), ylim=(scene.height, 0), aspect="equal")
    ax.apply_aspect()
    return TreeArtists(ax, scene, pen)


def tree_on(ax: Axes) -> TreeArtists | None:
    """The tree that the axes show, if any."""
    return next((artist for artist in ax.artists if isinstance(artist, TreeArtists)), None)


def _points(ax: Axes) -> tuple[float, float]:
    return ax.bbox.width * 72 / ax.figure.dpi, ax.bbox.height * 72 / ax.figure.dpi


def _room(ax: Axes) -> tuple[float, float]:
    """The points that the tree can count on, once a title has taken its share."""
    pixels = np.multiply(ax.get_position(original=True).size, ax.figure.bbox.size)
    width, height = pixels * 72 / ax.figure.dpi
    return width, max(height - _TITLE_POINTS * bool(ax.get_title()), height / 2)


def _fitting_font(layout: Layout, room: tuple[float, float]) -> float:
    return min(room[0] / layout.width, room[1] / layout.height)


def _best_layout(diagram: Diagram, room: tuple[float, float]) -> Layout:
    level = Layout(diagram)
    if not diagram.shape.fallen_leaves or _fitting_font(level, room) >= _SMALLEST_FONT:
        return level
    staggered = Layout(diagram, staggered=True)
    worth_it = _fitting_font(staggered, room) > 1.2 * _fitting_font(level, room)
    return staggered if worth_it else level


def _grow(ax: Axes, width: float, height: float) -> None:
    # Some height to spare keeps the branches of a wide tree from lying flat.
    height = max(height, min(width / 3.5, 1.4 * height))
    page = pages.active_device().page
    assert page is not None
    inches = page.get_size_inches() * np.maximum(np.divide((width, height), _room(ax)), 1)
    page.set_size_inches(*np.minimum(inches, _LARGEST_PAGE_INCHES))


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
