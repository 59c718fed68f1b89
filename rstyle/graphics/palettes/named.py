"""Palettes that have names: ColorBrewer's, those of `hcl.colors`, and the numbered colours."""

import re
from collections.abc import Iterable, Mapping

import numpy as np

from rstyle.declarations import declare
from rstyle.graphics.colours import (
    DEFAULT_PALETTE,
    colour_table,
    colours_of,
    hex_codes,
    named_colours,
    numbered_colours,
)
from rstyle.graphics.palettes.ranges import count_of, in_order
from rstyle.graphics.palettes.spaces import hcl
from rstyle.graphics.parameters import Floats, texts_of
from rstyle.runtime.arguments import did_you_mean, match_arg, one_integer
from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.arrays import Vector

_PALETTES = {
    "default": " ".join(DEFAULT_PALETTE),
    "R4": " ".join(DEFAULT_PALETTE),
    "R3": "black red green3 blue cyan magenta yellow gray",
    "Okabe-Ito": "black #E69F00 #56B4E9 #009E73 #F0E442 #0072B2 #D55E00 #CC79A7 gray60",
}
_FEWEST_BREWED = 3


@declare("grDevices", "colors", "colours", pure=True)
def colors() -> Vector:
    """The names of R's 657 colours.

    Examples:
        >>> head(colors(), 3)
        [1] "white"        "aliceblue"    "antiquewhite"
    """
    return Vector(list(named_colours()))


@declare("grDevices", visible=False, visible_if=lambda call: not call.arguments)
def palette(value: object = None) -> Vector:
    """The colours that ``col=1``, ``col=2`` and so on stand for.

    Args:
        value: New ones, or one of ``"default"``, ``"R3"``, ``"R4"`` and ``"Okabe-Ito"``, which is
            safe for the colour-blind.

    Returns:
        The colours before the call.

    Examples:
        >>> head(palette(), 3)
        [1] "black"   "#DF536B" "#61D04F"
    """
    before = Vector(list(numbered_colours()))
    if len(given := texts_of(value, "value")) == 1:
        given = _PALETTES[_matched(given[0], _PALETTES, "value")].split()
    if given:
        names = {f"{code}FF": name for name, code in reversed(named_colours().items())}
        names["#FFFFFF00"] = "transparent"
        codes = texts_of(hex_codes(colours_of(given, "value")), "value")
        numbered_colours()[:] = [names.get(code, code.removesuffix("FF")) for code in codes]
    return before


@declare("RColorBrewer", pure=True)
def brewer_pal(n: int, name: str) -> Vector:
    """One of Cynthia Brewer's ColorBrewer palettes.

    Args:
        n: The number of colours: from 3 to the most that the palette has, which is 8 to 12.
        name: The palette, such as ``"Dark2"``, ``"Blues"`` or ``"RdYlGn"``.

    Examples:
        >>> brewer_pal(3, "Dark2")
        [1] "#1B9E77" "#D95F02" "#7570B3"
    """
    rows = colour_table("brewer")
    name = match_arg(name, list(dict.fromkeys(row["name"] for row in rows)), "name")
    sizes = [row["colours"].split() for row in rows if row["name"] == name]
    wanted, most = one_integer(n, "n"), len(sizes[-1])
    count = min(max(wanted, _FEWEST_BREWED), most)
    if count != wanted:
        warn(f"{name} has {_FEWEST_BREWED} to {most} colours, so here are {count}", RWarning)
    return Vector(sizes[count - _FEWEST_BREWED])


@declare("grDevices", pure=True)
def hcl_colors(
    n: int, palette: str = "viridis", alpha: object = None, rev: bool = False, fixup: bool = True
) -> Vector:
    """Colours along a path of hue, chroma and luminance.

    Args:
        n: How many.
        palette: The path's name in R, such as ``"Dark 3"``, ``"YlOrRd"`` or ``"Blue-Red 3"``.
        alpha: Their opacity, from 0 to 1.
        rev: Reverse their order.
        fixup: As in `hcl`.

    Examples:
        >>> hcl_colors(3)
        [1] "#4B0055" "#009B95" "#FDE333"
    """
    rows = {row["name"]: row for row in (*colour_table("hcl-two-armed"), *colour_table("hcl"))}
    row = rows[_matched(palette, rows, "palette")]
    ends = {key: float(text) for key, text in list(row.items())[2:] if text}
    count = count_of(n)
    if row["type"] == "Qualitative":
        once_around = ends["h1"] + 360 * (count - 1) / max(count, 1)
        hues = np.linspace(ends["h1"], ends.get("h2", once_around), count)
        path = np.column_stack(np.broadcast_arrays(hues, ends["c1"], ends["l1"]))
    elif row["type"] == "Sequential":
        path = _arm(np.linspace(1, 0, count), ends)
    else:
        places = np.linspace(1, -1, count) if count != 1 else np.zeros(1)
        first, second = _two_arms(ends)
        path = np.concatenate([_arm(places[places > 0], first), _arm(-places[places <= 0], second)])
    hue, chroma, luminance = path.T
    return in_order(hcl(hue, chroma, luminance, alpha, fixup), rev)


def _matched(given: object, names: Iterable[str], argument: str) -> str:
    """The name that is meant, whatever its case and punctuation, and even if it is cut short."""
    plain = {re.sub(r"[\W_]", "", name).lower(): name for name in names}
    wanted = re.sub(r"[\W_]", "", text := "".join(texts_of(given, argument))).lower()
    found = [wanted] if wanted in plain else [key for key in plain if key.startswith(wanted)]
    if len(found) != 1:
        raise ValueError(f"there is no palette {text!r}{did_you_mean(text, plain.values())}")
    return plain[found[0]]


def _arm(places: Floats, ends: Mapping[str, float]) -> Floats:
    """Hue, chroma and luminance from the end 2, at place 0, to the end 1, at place 1."""
    h1, c1, l1, p1 = (ends[key] for key in ("h1", "c1", "l1", "p1"))
    h2, c2, l2, p2 = ends.get("h2", h1), ends.get("c2", 0), ends["l2"], ends.get("p2", p1)
    chroma = c2 - (c2 - c1) * places**p1
    if (peak := ends.get("cmax")) is not None and peak not in (c1, c2):
        turn = 1 / (1 + abs(peak - c1) / abs(peak - c2))
        chroma = np.interp(places**p1, [0, turn, 1], [c2, peak, c1])
    return np.column_stack([h2 - (h2 - h1) * places, chroma, l2 - (l2 - l1) * places**p2])


def _two_arms(ends: dict[str, float]) -> tuple[dict[str, float], dict[str, float]]:
    """The halves of a diverging palette, each from the middle outwards."""
    if "h3" not in ends:
        return ends | {"h2": ends["h1"], "c2": 0}, ends | {"h1": ends["h2"], "c2": 0}
    ends = {"p2": ends["p1"]} | ends
    renamed = {"h1": "h3", "c1": "c3", "l1": "l3", "p1": "p3", "p2": "p4", "cmax": "cmax2"}
    first = ends | ({"cmax": ends["cmax1"]} if "cmax1" in ends else {})
    return first, ends | {key: ends[own] for key, own in renamed.items() if own in ends}
