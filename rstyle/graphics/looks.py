"""R's general graphical parameters, such as ``las`` and ``bty``, applied to a picture's frame."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from rstyle.graphics.colours import as_colour, colour_of, colours_of
from rstyle.graphics.parameters import PAR_DEFAULTS, numbers_of, recycled
from rstyle.runtime.arguments import match_arg, one_flag, one_integer, one_number, shown

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FONT_SIZE = 10
SIDES = ("bottom", "left", "top", "right")  # R numbers them from 1.
# Each box has the shape of its character.
_BOXES = {
    "o": "bltr",
    "l": "bl",
    "7": "tr",
    "c": "blt",
    "[": "blt",
    "]": "btr",
    "u": "blr",
    "n": "",
}


def dress(ax: Axes, settings: Mapping[str, Any]) -> None:
    """Give new axes their scales, ticks and box. Where nothing is set, matplotlib's style stays."""
    set_scales(ax, settings.get("log", ""), settings.get("asp"))
    has_axes = one_flag(settings.get("axes", True), "axes")
    is_framed = one_flag(settings.get("frame_plot", settings.get("frame", has_axes)), "frame_plot")
    has_own_box = not is_framed or _is_set("bty", settings)
    if has_own_box:
        show_box(ax, settings["bty"] if is_framed else "n")
    for axis, side in ((ax.xaxis, "bottom"), (ax.yaxis, "left")):
        axis.set_tick_params("both", **tick_look(side, settings))
        if not has_axes or settings["xaxt" if axis is ax.xaxis else "yaxt"] == "n":
            axis.set_tick_params("both", **{side: False, f"label{side}": False})
        elif has_own_box:
            ax.spines[side].set_visible(True)
    if settings["pty"] == "s":
        ax.set_box_aspect(1)


def set_scales(ax: Axes, log: object, asp: object) -> None:
    """Make the axes that `log` names logarithmic, and a unit of y `asp` times one of x."""
    if not isinstance(log, str) or log not in ("", "x", "y", "xy", "yx"):
        raise ValueError(f"log must be '', 'x', 'y' or 'xy', not {shown(log)}")
    ax.set(**{f"{axis}scale": "log" for axis in log})
    if asp is not None and (ratios := numbers_of(asp, "asp")[:1]) > 0:  # NA leaves it free.
        ax.set_aspect(ratios[0])


def show_box(ax: Axes, bty: object) -> list[str]:
    """Show only the sides that a type of box has, and give their names."""
    initials = _BOXES[match_arg(str(bty).lower(), list(_BOXES), "bty")]
    for side in SIDES:
        ax.spines[side].set_visible(side[0] in initials)
    return [side for side in SIDES if side[0] in initials]


def tick_look(side: str, settings: Mapping[str, Any]) -> dict[str, Any]:
    """matplotlib's `tick_params` for a side. Numbers up the side stay level, to be read at ease."""
    text = text_look("axis", settings)
    look = {f"label{name}": text[name] for name in ("size", "color") if name in text}
    if one_integer(settings["las"], "las", at_least=0, at_most=3) > 1 and side in SIDES[::2]:
        look["labelrotation"] = 90
    return look


def text_look(part: str, settings: Mapping[str, Any]) -> dict[str, Any]:
    """The face of the text of a part, "main", "lab" or "axis", and any size and colour."""
    look = face_of(settings[f"font_{part}"])
    if _is_set(cex := f"cex_{part}", settings):
        look["size"] = FONT_SIZE * one_number(settings[cex], cex, at_least=0)
    if _is_set(col := f"col_{part}", settings):
        look["color"] = colour_of(settings[col], col)
    return look


def text_looks(cex: object, col: object, font: object, count: int) -> list[dict[str, Any]]:
    """The size, colour and face of each of several texts, for which these are recycled."""
    sizes = recycled(numbers_of(cex, "cex"), count, "cex") * FONT_SIZE
    faces = map(face_of, recycled(numbers_of(font, "font"), count, "font"))
    each = zip(sizes, colours_of(col, count=count), faces, strict=True)
    return [{"size": size, "color": as_colour(ink), **face} for size, ink, face in each]


def alignment(adj: object) -> tuple[str, str]:
    """matplotlib's nearest names for R's shares of a text's width and height."""
    shares = [*([] if adj is None else numbers_of(adj, "adj")), 0.5, 0.5]
    across, up = (int(share > 0.25) + int(share > 0.75) for share in shares[:2])
    return ("left", "center", "right")[across], ("bottom", "center", "top")[up]


def face_of(font: object) -> dict[str, Any]:
    """R's fonts: 1 plain, 2 bold, 3 italic and 4 both."""
    is_italic, is_bold = divmod((one_integer(font, "font", at_least=1) - 1) % 4, 2)
    return {"weight": "bold" if is_bold else "normal", "style": "italic" if is_italic else "normal"}


def _is_set(name: str, settings: Mapping[str, Any]) -> bool:
    return settings[name] is not PAR_DEFAULTS[name]
