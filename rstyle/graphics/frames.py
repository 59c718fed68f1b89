"""What surrounds a picture: titles, limits, scales, named ticks and the legend's box."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.graphics import pages
from rstyle.graphics.lettering import literal
from rstyle.graphics.looks import text_look
from rstyle.graphics.parameters import numbers_of, text_of
from rstyle.language.calls import argument_text
from rstyle.runtime.arguments import shown

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis
    from matplotlib.legend import Legend

_MARGIN = 0.04  # R's, beyond the data or the given limits.
_CHARACTERS_PER_INCH = 10.5
_LABEL_INCHES, _LEGEND_INCHES = 0.8, 1.4
_MOST_LEGEND_SHARE = 0.6


def set_titles(
    ax: Axes, main: object = None, xlab: object = None, ylab: object = None, sub: object = None
) -> None:
    """Write those of the titles that are given. A vector gives a line for each value."""
    settings = pages.settings()
    if not settings["ann"]:
        return
    given = {"main": main, "xlab": xlab, "ylab": ylab, "sub": sub}
    texts = {key: text_of(text, key) for key, text in given.items() if text is not None}
    if "sub" in texts:
        texts["xlab"] = f"{texts.get('xlab', ax.get_xlabel())}\n{texts['sub']}"
    if "main" in texts:
        # matplotlib's own wrapping would read the text as mathtext.
        width = int(_CHARACTERS_PER_INCH * max(inches_across(ax), 3))
        lines = (textwrap.fill(line, width) for line in texts["main"].split("\n"))
        ax.set_title("\n".join(lines), **text_look("main", settings), **literal(texts["main"]))
    for key, write in (("xlab", ax.set_xlabel), ("ylab", ax.set_ylabel)):
        if key in texts:
            write(texts[key], **text_look("lab", settings), **literal(texts[key]))
    if any(texts.values()):
        pages.make_room(ax)


def outer_text(ax: Axes, side: str, text: str, look: dict[str, Any]) -> None:
    """Write along a side of the whole page."""
    page = ax.figure
    write = {"top": page.suptitle, "bottom": page.supxlabel}.get(side, page.supylabel)
    write(text, **look, **literal(text), **({"x": 0.98} if side == "right" else {}))
    pages.make_room(ax)


def fix_limits(ax: Axes, xlim: object = None, ylim: object = None, exact: bool = False) -> None:
    """Settle the limits on what is drawn so far: as in R, later additions do not move them.

    They get a margin, unless they are `exact` or ``xaxs`` or ``yaxs`` is ``"i"``.
    """
    styles = pages.settings()
    across, up = (0 if exact or styles[name] == "i" else _MARGIN for name in ("xaxs", "yaxs"))
    ax.margins(across, up)
    ax.autoscale_view()
    ax.set_xlim(ax.get_xlim() if xlim is None else _widened(ax.xaxis, xlim, "xlim", across))
    ax.set_ylim(ax.get_ylim() if ylim is None else _widened(ax.yaxis, ylim, "ylim", up))


def inches_across(ax: Axes) -> float:
    """About how wide the axes will be, once their labels and a legend have taken some room."""
    taken = _LABEL_INCHES + (_LEGEND_INCHES if ax.get_legend() else 0)
    return max(ax.bbox.width / ax.figure.dpi - taken, 1)


def name_ticks(axis: Axis, positions: Sequence[float], names: Sequence[str]) -> None:
    """Put names along an axis, slanted if they would run into each other."""
    longest = max((len(one + other) / 2 for one, other in pairwise(names)), default=0)
    room = _CHARACTERS_PER_INCH * inches_across(axis.axes)
    crowded = axis is axis.axes.xaxis and (longest + 1) * len(names) > room
    slant: dict[str, Any] = {}
    if crowded and pages.settings()["las"] < 2:  # From 2 they are upright already.
        slant = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"}
    axis.set_ticks(positions, names, **literal("".join(names)), **slant)


def add_legend(
    ax: Axes,
    keys: Sequence[Artist | tuple[Artist, ...]],
    names: Sequence[str],
    title: str = "",
    **placement: Any,
) -> Legend:
    """Add a legend of the user's text, keeping any that the picture already has."""
    if earlier := ax.get_legend():
        ax.add_artist(earlier)
    # matplotlib drops a name that starts with an underscore, so the names go in afterwards.
    box = ax.legend(keys, ["name"] * len(names), title=title or None, **placement)
    for label, name in zip([box.get_title(), *box.get_texts()], [title, *names], strict=True):
        label.set(text=name, **literal(name))
    return box


def add_legend_beside(
    ax: Axes, keys: Sequence[Artist | tuple[Artist, ...]], names: Sequence[str]
) -> None:
    """Add a legend to the right of the picture, where it hides no data."""
    box = add_legend(ax, keys, names, loc="upper left", bbox_to_anchor=(1.01, 1), frameon=False)
    if ax.figure.figure.get_layout_engine() is not None:
        return
    # Nothing lays out the user's figure, so the axes give up the room, as for a colour bar.
    share = min((box.get_window_extent().x1 - ax.bbox.x1) / ax.bbox.width, _MOST_LEGEND_SHARE)
    ax.set_position(ax.get_position().shrunk(1 - share, 1))
    ax.set_in_layout(True)


def swatches(fills: Iterable[Any]) -> list[Artist]:
    """A legend's boxes of colour."""
    from matplotlib.patches import Patch

    return [Patch(facecolor=tuple(fill), edgecolor="black", linewidth=0.8) for fill in fills]


def typed_as(function: str, name: str, value: object) -> str:
    """What to call the argument x or y on an axis: as it was typed, or else by its own name."""
    own = getattr(value, "name", None)
    return argument_text(function, ("x", "y"), name) or (name if own is None else str(own))


def _widened(axis: Axis, limits: object, name: str, share: float) -> tuple[float, float]:
    ends = numbers_of(limits, name)
    lowest = 0 if axis.get_scale() == "log" else -np.inf
    if len(ends) != 2 or not (np.isfinite(ends) & (ends > lowest)).all():
        raise ValueError(
            f"{name} must be two finite numbers (above 0 on a log scale), not {shown(limits)}"
        )
    scale = axis.get_transform()
    start, end = scale.transform(ends)
    margin = share * (end - start) if end != start else 0.5
    first, last = scale.inverted().transform(np.array([start - margin, end + margin]))
    return first, last
