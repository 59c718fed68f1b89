"""The layout of a word cloud."""

import cmath
import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from rstyle.graphics.pages import Axes
from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.cells import Array

_SIDE = 300  # The picture is a square grid with this many cells along each side.
_CELLS_PER_SCALE = 7  # The height of R's text of size 1, on a picture of the default size.
_TITLE_RADIUS = 0.45 * _SIDE


class Word(NamedTuple):
    """A word to draw.

    Attributes:
        size: R's `cex`.
        sector: The angles, anticlockwise from the right, between which its centre must lie.
        is_title: Whether it belongs at the rim of its sector, and not in the picture's middle.
    """

    text: str
    size: float
    colour: Array
    is_upright: bool = False
    sector: tuple[float, float] = (0, math.tau)
    is_title: bool = False


def draw_words(axes: Axes, words: Iterable[Word]) -> None:
    """Put each word in turn as near to where it belongs as it fits."""
    from matplotlib.patches import PathPatch
    from matplotlib.textpath import TextPath
    from matplotlib.transforms import Affine2D

    is_taken = np.zeros((_SIDE, _SIDE), dtype=bool)
    for word in words:
        if not word.text.strip():
            continue
        outline = TextPath((0, 0), word.text.replace("$", r"\$"), word.size * _CELLS_PER_SCALE)
        turned = Affine2D().rotate_deg(90 * word.is_upright).transform_path(outline)
        points = np.asarray(turned.vertices)[turned.codes != turned.CLOSEPOLY]
        margin = 0.15 * word.size * _CELLS_PER_SCALE
        corner = points.min(axis=0) - margin
        width, height = np.ceil(points.max(axis=0) + margin - corner).astype(int)
        if (place := _free_place(is_taken, width, height, word)) is None:
            warn(f"{word.text} could not be fit on page. It will not be plotted.", RWarning)
            continue
        is_taken[place[0] : place[0] + width, place[1] : place[1] + height] = True
        placed = Affine2D().translate(*(place - corner)).transform_path(turned)
        axes.add_artist(PathPatch(placed, facecolor=word.colour, linewidth=0, label=word.text))
    axes.set(xlim=(0, _SIDE), ylim=(0, _SIDE), aspect="equal")
    axes.set_axis_off()


def _free_place(is_taken: Array, width: int, height: int, word: Word) -> Array | None:
    """The corner of the free box of that size that is best for the word, if there is one."""
    if max(width, height) > _SIDE:
        return None
    # From the running totals, four terms give the number of taken cells in any box.
    totals = np.pad(is_taken.cumsum(0, np.int32).cumsum(1), ((1, 0), (1, 0)))
    strips = totals[width:] - totals[:-width]
    is_free = strips[:, height:] == strips[:, :-height]
    across, up = (np.arange(count) - (count - 1) / 2 for count in is_free.shape)
    start, end = word.sector
    if end - start < math.tau:
        angles = np.arctan2(up, across[:, None]) % math.tau
        is_free &= (start <= angles) & (angles <= end)
    aim = cmath.rect(_TITLE_RADIUS * word.is_title, (start + end) / 2)
    distances = np.where(
        is_free, np.add.outer((across - aim.real) ** 2, (up - aim.imag) ** 2), np.inf
    )
    return np.array(np.unravel_index(distances.argmin(), is_free.shape)) if is_free.any() else None
