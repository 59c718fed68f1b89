"""Puts plotnine's pictures on a device's page or in a file, alone or several together."""

import io
import logging
import math
import sys
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from rstyle.declarations import declare
from rstyle.display.printing import PICTURES_BY_LIBRARY
from rstyle.graphics import pages
from rstyle.graphics.files import bitmap_inches, content_of, destination
from rstyle.graphics.lettering import literal
from rstyle.graphics.looks import SIDES
from rstyle.graphics.parameters import text_of
from rstyle.runtime.arguments import one_integer, one_number, shown
from rstyle.runtime.writing import FileName, write_file
from rstyle.values.convert import members_of
from rstyle.values.lists import List
from rstyle.values.protocols import Value

_LEAST_DPI = 200
_TITLE_SHARE = 0.06  # Of an arrangement's height or width.

_latest: list[Any] = []


@dataclass(frozen=True)
class Arrangement:
    """Pictures, or other arrangements, in the panels of a grid; and any title on each side."""

    parts: tuple[Any, ...]
    grid: pages.Grid
    titles: dict[str, str]


@declare("gridExtra", ignores=("newpage", "padding", "respect", "clip"))
def arrangeGrob(
    *plots: Any,
    grobs: object = None,
    layout_matrix: object = None,
    nrow: int | None = None,
    ncol: int | None = None,
    widths: object = None,
    heights: object = None,
    top: object = None,
    bottom: object = None,
    left: object = None,
    right: object = None,
) -> Arrangement:
    """Arrange several of plotnine's pictures row by row, for `grid_arrange` or `ggsave`.

    Args:
        *plots: The pictures, or other arrangements.
        grobs: More of them, as a list.
        layout_matrix: The number of the picture that covers each cell, as in `layout`.
        nrow: The number of rows.
        ncol: The number of columns. By default the grid is about square.
        widths: The relative width of each column, and `heights` the height of each row.
        top: A title above them all. `bottom`, `left` and `right` are alike.

    Examples:
        >>> from plotnine import ggplot
        >>> len(arrangeGrob(ggplot(), ggplot(), ncol=2).parts)
        2
    """
    plots += tuple(() if grobs is None else members_of(grobs))
    if not plots or not all(is_ggplot(each) or isinstance(each, Arrangement) for each in plots):
        raise TypeError(f"only pictures from ggplot() can be arranged, not {shown(plots)}")
    if layout_matrix is None:
        columns, rows = ncol or _count(widths), nrow or _count(heights)
        layout_matrix = pages.Grid.even(_shape_for(len(plots), rows, columns)).numbers
    grid = pages.Grid.of(np.nan_to_num(np.asarray(layout_matrix, float)), widths, heights)
    if grid.numbers.max() < len(plots):
        raise ValueError(f"{len(plots)} pictures do not fit in {grid.numbers.max():.0f} panels")
    given = zip(SIDES, (bottom, left, top, right), strict=True)
    return Arrangement(plots, grid, {side: text_of(x, side) for side, x in given if x is not None})


@declare(
    "gridExtra", visible=False, picture="starts", forwards=lambda: [arrangeGrob], ignores=("clip",)
)
def grid_arrange(*plots: Any, grobs: object = None, **options: Any) -> None:
    """Draw the `plots` and the list `grobs` on one page, with the `options` of `arrangeGrob`.

    Examples:
        >>> from plotnine import aes, geom_bar, ggplot
        >>> bars = ggplot(data("iris"), aes("Species")) + geom_bar()
        >>> grid_arrange(bars, bars, ncol=2)
    """
    _draw(arrangeGrob(*plots, grobs=grobs, **options), pages.active_device().whole_page())


@declare("grid", ignores_others=True)
def textGrob(label: object) -> str:
    """The text `label`, as a title for `grid_arrange`.

    Examples:
        >>> textGrob("Two models")
        'Two models'
    """
    return text_of(label, "label")


@declare("ggplot2", visible=False, ignores=("limitsize", "bg"))
def ggsave(
    filename: FileName,
    plot: Any = None,
    device: str | None = None,
    path: FileName | None = None,
    scale: float = 1,
    width: float = 7,
    height: float = 7,
    units: str = "in",
    dpi: float = 300,
) -> None:
    """Write one of plotnine's pictures, or an arrangement of them, to a file.

    Args:
        filename: The file.
        plot: The picture; by default `last_plot()`.
        device: The format, such as ``"png"``; by default the ending of the file's name.
        path: The file's folder.
        scale: A factor for the picture's size.
        width: Its width.
        height: Its height.
        units: Their unit: ``"in"``, ``"cm"``, ``"mm"`` or ``"px"``.
        dpi: The pixels in an inch.

    Examples:
        >>> from plotnine import aes, geom_bar, ggplot
        >>> path = getfixture("tmp_path") / "bars.svg"
        >>> ggsave(path, ggplot(data("iris"), aes("Species")) + geom_bar())
        >>> path.exists()
        True
    """
    plot = last_plot() if plot is None else plot
    file = destination(filename if path is None else f"{path}/{filename}")
    format = device or file.suffix[1:].lower()
    dpi, scale = one_number(dpi, "dpi", above=0), one_number(scale, "scale", above=0)
    inches = bitmap_inches(width * scale, height * scale, units, dpi)
    if is_ggplot(plot):
        write_file(file, _rendered(plot, inches, dpi, format))
    elif isinstance(plot, Arrangement):
        _draw(plot, page := pages.windowless_page(inches, dpi))
        write_file(file, content_of(page, format, dpi))
    else:
        raise TypeError("ggsave() needs a picture from ggplot(): pass it as plot=")


@declare("ggplot2", "last_plot", for_python=True)
def last_plot() -> Any:
    """The picture of plotnine's that was last drawn or given to `set_last_plot`, if any.

    Examples:
        >>> from plotnine import ggplot
        >>> rprint(blank := ggplot())
        >>> last_plot() is blank
        True
    """
    return next(iter(_latest), None)


@declare("ggplot2", "set_last_plot", for_python=True, visible=False, returns=("value",))
def set_last_plot(value: Any) -> Any:
    """`value`, which becomes the `last_plot` if it is a picture.

    Examples:
        >>> from plotnine import ggplot
        >>> set_last_plot(ggplot()) is last_plot()
        True
    """
    if is_ggplot(value):
        _latest[:] = [value]
    return value


def is_ggplot(x: object) -> bool:
    """Whether `x` is one of plotnine's pictures. Asking does not import plotnine."""
    return isinstance(x, getattr(sys.modules.get("plotnine"), "ggplot", ()))


def draw_ggplot(x: Any) -> pages.Axes:
    """Draw a picture on a page of its own, as printing it does in R."""
    if not is_ggplot(x):
        raise TypeError(f"this {type(x).__name__} is only a part: add it to a ggplot() to draw it")
    _draw(x, page := pages.active_device().whole_page())
    return pages.unannounced(page.axes[0])


def _count(sizes: object) -> int | None:
    return None if sizes is None else len(members_of(sizes))


def _shape_for(count: int, nrow: int | None, ncol: int | None) -> tuple[int, int]:
    rows = nrow and one_integer(nrow, "nrow", at_least=1)
    default = math.ceil(count / rows) if rows else round(math.sqrt(count))
    columns = default if ncol is None else one_integer(ncol, "ncol", at_least=1)
    return rows or math.ceil(count / columns), columns


def _draw(part: Any, page: Any, room: Any = None) -> None:
    """Fill a box on the page. plotnine makes figures of its own, so each goes there as an image."""
    from matplotlib.image import imread
    from matplotlib.transforms import Bbox, BboxTransformTo

    room = room or Bbox.unit()
    if isinstance(part, Arrangement):
        within = BboxTransformTo(_inside_titles(part.titles, page, room)) + BboxTransformTo(room)
        panels = replace(part.grid, gap=0).panels_on(page)
        for each, panel in zip(part.parts, panels, strict=False):
            _draw(each, page, panel.get_position(page).transformed(within))
        return
    image = _rendered(part, page.get_size_inches() * room.size, max(page.dpi, _LEAST_DPI), "png")
    panel = page.add_axes(room.bounds)
    panel.imshow(imread(io.BytesIO(image)), aspect="auto")
    panel.set_axis_off()
    set_last_plot(part)


def _inside_titles(titles: dict[str, str], page: Any, room: Any) -> Any:
    """Write the titles along the sides of a box, and give the share of it that they leave."""
    from matplotlib.transforms import Bbox

    near, far = _TITLE_SHARE / 2, 1 - _TITLE_SHARE / 2
    centres = {"bottom": (0.5, near), "left": (near, 0.5), "top": (0.5, far), "right": (far, 0.5)}
    for side, text in titles.items():
        look = {"ha": "center", "va": "center", "rotation": 90 * (side in ("left", "right"))}
        page.text(*room.p0 + room.size * centres[side], text, size=12, **look, **literal(text))
    bottom, left, top, right = (_TITLE_SHARE * (side in titles) for side in SIDES)
    return Bbox.from_extents(left, bottom, 1 - right, 1 - top)


def _rendered(plot: Any, inches: tuple[float, float], dpi: float, format: str) -> bytes:
    from matplotlib import rc_context

    from rstyle.graphics.ggplots.preparing import as_in_ggplot2

    file, fonts = io.BytesIO(), logging.getLogger("matplotlib.font_manager")
    with rc_context({"text.parse_math": False}), ExitStack() as stack:  # A $ is no formula.
        # A font that is not installed would be reported for every label, where R says nothing.
        stack.callback(fonts.setLevel, fonts.level)
        fonts.setLevel(logging.ERROR)
        prepared = as_in_ggplot2(plot)
        prepared.save(file, format, None, *inches, dpi=dpi, limitsize=False, verbose=False)
    return file.getvalue()


def _added_to(parts: List, left: Any) -> Any:
    """``picture + parts``. plotnine asks the right side to change its copy of the picture."""
    if not is_ggplot(left):
        return Value.__radd__(parts, left)
    for part in parts:
        left += part
    return left


PICTURES_BY_LIBRARY["plotnine"] = draw_ggplot
List.__radd__ = _added_to
