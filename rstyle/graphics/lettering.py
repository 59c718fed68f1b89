"""Chooses fonts for the user's text, and measures it."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.font_manager import FontProperties

Face = tuple[tuple[str, ...], str, str]  # The families, the weight and the style.


def literal(text: str = "") -> dict[str, Any]:
    """Properties under which matplotlib shows the user's text as it is, with no mathtext."""
    return {"parse_math": False, "usetex": False, "family": list(_families(text))}


def line_width(line: str, weight: str, style: str) -> float:
    """The width of a line of text, in units of the font size."""
    face = (_families(line), weight, style)
    return sum(advance(character, face) for character in line)


def font_of(face: Face) -> FontProperties:
    """The face at size 1."""
    from matplotlib.font_manager import FontProperties

    properties: dict[str, Any] = dict(zip(("family", "weight", "style"), face, strict=True))
    return FontProperties(size=1, **properties)


@functools.lru_cache(maxsize=8192)
def advance(character: str, face: Face) -> float:
    """How far a character moves the pen, in units of the font size."""
    from matplotlib.textpath import text_to_path

    # The bars turn the extent of the ink, which is what matplotlib reports, into the advance.
    measure = functools.partial(text_to_path.get_text_width_height_descent, prop=font_of(face))
    return float(measure(f"|{character}|", ismath=False)[0] - measure("||", ismath=False)[0])


def _families(text: str) -> tuple[str, ...]:
    """The usual font, and installed ones for the characters that it lacks, such as Chinese."""
    from matplotlib import rcParams

    usual = tuple(rcParams["font.family"])
    if text.isascii():
        return usual
    others = (_family_with(character, usual) for character in text if not character.isascii())
    return (*usual, *dict.fromkeys(filter(None, others)))


@functools.lru_cache(maxsize=8192)
def _family_with(character: str, usual: tuple[str, ...]) -> str | None:
    from matplotlib import font_manager

    usual_file = font_manager.findfont(font_manager.FontProperties(family=usual))
    if ord(character) in _characters(usual_file):
        return None
    fonts = font_manager.fontManager.ttflist
    # "Last Resort" has a placeholder for every character.
    regular = (font for font in fonts if font.weight == 400 and "Last Resort" not in font.name)
    return next((font.name for font in regular if ord(character) in _characters(font.fname)), None)


@functools.lru_cache(maxsize=64)
def _characters(font_file: str) -> frozenset[int]:
    from matplotlib import font_manager

    return frozenset(font_manager.get_font(font_file).get_charmap())
