"""Pictures of ColorBrewer's palettes."""

from rstyle.declarations import declare
from rstyle.graphics import pages
from rstyle.graphics.colours import colour_table
from rstyle.graphics.pages import Axes
from rstyle.graphics.palettes.named import brewer_pal


@declare("RColorBrewer", visible=False, picture="starts")
def display_brewer_all(*, ax: Axes | None = None) -> Axes:
    """Draw all the colours of every ColorBrewer palette, in `ax` or a new picture.

    Examples:
        >>> len(display_brewer_all().get_yticks())
        35
    """
    # Each palette's sizes are listed from the smallest up, so the largest remains.
    rows = {row["name"]: row["colours"].split() for row in colour_table("brewer")}
    return _draw(rows, pages.new_axes(ax))


@declare("RColorBrewer", visible=False, picture="starts")
def display_brewer_pal(n: int, name: str, *, ax: Axes | None = None) -> Axes:
    """Draw `n` colours of the ColorBrewer palette of that `name`, in `ax` or a new picture.

    Examples:
        >>> len(display_brewer_pal(4, "Set1").patches)
        4
    """
    rows = {str(name): list(brewer_pal(n, name).values)}
    return _draw(rows, pages.new_axes(ax))


def _draw(rows: dict[str, list[str]], ax: Axes) -> Axes:
    for name, colours in rows.items():
        ax.barh(name, 1, left=range(len(colours)), color=colours)
    ax.set(xticks=[], frame_on=False, ymargin=0)
    ax.tick_params(length=0, labelsize="x-small")
    return ax
