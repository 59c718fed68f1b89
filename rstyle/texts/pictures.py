"""The layout of a word cloud."""

from collections.abc import Iterable

import numpy as np

from rstyle.graphics.pages import Axes
from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.cells import Array

_SIDE = 300  # The picture is a square grid with this many cells along each side.
_CELLS_PER_SCALE = 7  # The height of R's text of size 1, on a picture of the default size.


def draw_words(axes: Axes, words: Iterable[tuple[str, float, bool, Array]]) -> None:
    """Put each word, of a size, upright or not and in a colour, as near the middle as it fits."""
    from matplotlib.patches import PathPatch
    from matplotlib.textpath import TextPath
    from matplotlib.transforms import Affine2D

    is_taken = np.zeros((_SIDE, _SIDE), dtype=bool)
    for word, size, is_upright, colour in words:
        if not word.strip():
            continue
        outline = TextPath((0, 0), word.replace("$", r"\$"), size * _CELLS_PER_SCALE)
        turned = Affine2D().rotate_deg(90 * is_upright).transform_path(outline)
        points = np.asarray(turned.vertices)[turned.codes != turned.CLOSEPOLY]
        margin = 0.1 * size * _CELLS_PER_SCALE
        corner = points.min(axis=0) - margin
        width, height = np.ceil(points.max(axis=0) + margin - corner).astype(int)
        if (place := _free_place(is_taken, width, height)) is None:
            warn(f"{word} could not be fit on page. It will not be plotted.", RWarning)
            continue
        is_taken[place[0] : place[0] + width, place[1] : place[1] + height] = True
        placed = Affine2D().translate(*(place - corner)).transform_path(turned)
        axes.add_artist(PathPatch(placed, facecolor=colour, linewidth=0, label=word))
    axes.set(xlim=(0, _SIDE), ylim=(0, _SIDE), aspect="equal")
    axes.set_axis_off()


def _free_place(is_taken: Array, width: int, height: int) -> Array | None:
    """The corner of the free box of that size that is nearest the middle, if there is one."""
    if max(width, height) > _SIDE:
        return None
    # From the running totals, four terms give the number of taken cells in any box.
    totals = np.pad(is_taken.cumsum(0, np.int32).cumsum(1), ((1, 0), (1, 0)))
    strips = totals[width:] - totals[:-width]
    is_free = strips[:, height:] == strips[:, :-height]
    across, up = (np.arange(count) - (count - 1) / 2 for count in is_free.shape)
    distances = np.where(is_free, np.add.outer(across**2, up**2), np.inf)
    return np.array(np.unravel_index(distances.argmin(), is_free.shape)) if is_free.any() else None
