"""R's `legend`."""

from typing import Any

from rstyle.declarations import declare
from rstyle.graphics import pages
from rstyle.graphics.colours import colour_of, colours_of
from rstyle.graphics.coordinates import points_of
from rstyle.graphics.frames import add_legend, swatches
from rstyle.graphics.looks import FONT_SIZE
from rstyle.graphics.pages import Axes
from rstyle.graphics.parameters import numbers_of, pass_over, recycled, text_of, texts_of
from rstyle.graphics.results import WithoutNumbers
from rstyle.graphics.symbols import Pen
from rstyle.runtime.arguments import match_arg, one_integer, one_number

_CORNERS = {
    "bottomright": "lower right",
    "bottom": "lower center",
    "bottomleft": "lower left",
    "left": "center left",
    "topleft": "upper left",
    "top": "upper center",
    "topright": "upper right",
    "right": "center right",
    "center": "center",
}


@declare("graphics", visible=False, picture="adds")
def legend(
    x: object,
    y: object = None,
    legend: object = None,
    fill: object = None,
    col: object = 1,
    *,
    lty: object = None,
    lwd: object = None,
    pch: object = None,
    bty: str = "o",
    pt_bg: object = 0,
    cex: float = 1,
    pt_cex: object = None,
    ncol: int = 1,
    horiz: bool = False,
    title: object = "",
    text_col: object = None,
    bg: object = None,
    inset: object = 0,
    ax: Axes | None = None,
    **graphical: Any,
) -> WithoutNumbers:
    """Add a legend to the current picture.

    Args:
        x: A place such as ``"topright"`` or ``"bottom"``, or the x of the top left corner.
        y: The y of that corner.
        legend: The text of each entry.
        fill: The colour of a box beside each entry.
        col: The colour of each entry's line and symbol.
        lty: The type of each entry's line.
        lwd: Its width.
        pch: Each entry's symbol.
        bty: ``"n"`` for no frame.
        pt_bg: The fill of symbols 21 to 25.
        cex: The size of the text.
        pt_cex: The size of the symbols.
        ncol: The number of columns.
        horiz: Put all entries in one row.
        title: A heading.
        text_col: The colour of each entry's text.
        bg: The colour behind the entries.
        inset: How far inside a place such as ``"topright"`` to move it, as a share of the picture
            across and up. Below 0 it moves out.
        ax: The Axes to add to, in place of the current picture.
        **graphical: R's graphical parameters; see `par`.

    Examples:
        >>> ax = plot([1, 4, 9], type="l")
        >>> ax = legend("topleft", c("squares", "cubes"), lty=c(1, 2))
        >>> [entry.get_text() for entry in ax.get_legend().get_texts()]
        ['squares', 'cubes']
    """
    pass_over(_legend, graphical, r"trace|[xy]just|seg_len|merge|(box|text|title|pt|[xy])_\w+")
    ax = pages.current_axes(ax, "legend")
    if legend is None and isinstance(x, str):
        legend = y
    if legend is None:
        raise TypeError("legend() needs legend=, the text of its entries")
    names = texts_of(legend, "legend")
    size = one_number(cex, "cex", above=0)
    if isinstance(pch, str):  # As in R, one text holds a symbol for each entry.
        pch = list(pch)
    # As in R, either of `lty` and `lwd` asks for lines.
    lty = int(lwd is not None) if lty is None else lty
    pen = Pen(
        "o", col, pch, size if pt_cex is None else pt_cex, lty, 1 if lwd is None else lwd, pt_bg
    )
    keys = pen.keys(len(names))
    if fill is not None:
        boxes = swatches(colours_of(fill, "fill", len(names)))
        keys = [(box, *key) for box, key in zip(boxes, keys, strict=True)]
    add_legend(
        ax,
        keys,
        names,
        text_of(title, "title"),
        fontsize=FONT_SIZE * size,
        frameon=bty != "n",
        ncols=max(len(names), 1) if horiz else one_integer(ncol, "ncol", at_least=1),
        labelcolor=None if text_col is None else colours_of(text_col, "text_col").tolist(),
        facecolor=None if bg is None else colour_of(bg, "bg"),
        **_placement(ax, x, y, inset),
    )
    return WithoutNumbers().on(ax)


_legend = legend  # Inside it, the argument of the same name hides the function.


def _placement(ax: Axes, x: object, y: object, inset: object) -> dict[str, Any]:
    if isinstance(x, str):
        across, up = recycled(numbers_of(inset, "inset"), 2, "inset")
        room = across, up, 1 - 2 * across, 1 - 2 * up
        return {"loc": _CORNERS[match_arg(x, list(_CORNERS), "x")], "bbox_to_anchor": room}
    across, up = points_of("legend", x, y)  # Two points are opposite corners.
    anchor = {"bbox_to_anchor": (across.min(), up.max()), "bbox_transform": ax.transData}
    return {"loc": "upper left", "borderaxespad": 0, **anchor}
