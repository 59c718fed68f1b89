"""Fits a tree to its axes and draws it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from rstyle.graphics import pages
from rstyle.graphics.trees.layout import Diagram, Layout
from rstyle.runtime.arguments import one_number
from rstyle.runtime.warnings import warn

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from rstyle.graphics.trees.artists import TreeArtists

# Font sizes, in points.
_R_FONT = 12  # What cex=1 means.
_LARGEST_FONT = 14
_SMALLEST_FONT = 8  # Below this, the figure grows if it may.
_ILLEGIBLE_FONT = 3.5
_LARGEST_PAGE_INCHES = 100
_TITLE_POINTS = 24


class Sizing(NamedTuple):
    """R's arguments about the size of the text."""

    cex: float | None = None
    tweak: float = 1.0

    @classmethod
    def of(cls, cex: float | None, tweak: float = 1) -> Sizing:
        """The sizing, from arguments that are yet to be checked."""
        size = None if cex is None else one_number(cex, "cex", above=0)
        return cls(size, one_number(tweak, "tweak", above=0))


def draw_tree(ax: Axes, diagram: Diagram, sizing: Sizing, pen: dict[str, Any]) -> TreeArtists:
    """Lay a tree out for the size of the axes, growing our own figure if need be, and draw it."""
    from rstyle.graphics.trees.artists import TreeArtists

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
    from rstyle.graphics.trees.artists import TreeArtists

    return next((artist for artist in ax.artists if isinstance(artist, TreeArtists)), None)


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
