"""Measures and draws text. Importing this module imports matplotlib."""

import functools
import re
from typing import Any

import numpy as np
from matplotlib import font_manager, rcParams
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

from rstyle.graphics.parameters import Floats
from rstyle.graphics.trees.blocks import line_height

_BASELINE = 0.35  # Below the middle of the line.
# Combining marks, and whatever follows Greek and Cyrillic in Unicode, bar punctuation.
_NEEDS_SHAPING = re.compile("[^\n -\u02ff\u0370-\u0482\u2010-\u2027]")
_Face = tuple[tuple[str, ...], str, str]


def literal(text: str = "") -> dict[str, Any]:
    """Properties under which matplotlib shows the user's text as it is, with no mathtext."""
    return {"parse_math": False, "usetex": False, "family": list(_families(text))}


def line_width(line: str, weight: str, style: str) -> float:
    """The width of a line of text, in units of the font size."""
    face = (_families(line), weight, style)
    return sum(_advance(character, face) for character in line)


class QuickText(Text):
    """Centred text that a bitmap gets from cached outlines, several times faster.

    matplotlib shapes and renders every line afresh, which is nearly all the time of a tree.
    SVG and PDF get matplotlib's own text, as do scripts whose letters join or reorder.
    """

    def draw(self, renderer: RendererBase) -> None:
        if not (isinstance(renderer, RendererAgg) and self._is_plain()):
            super().draw(renderer)
            return
        face = (tuple(self.get_fontfamily()), str(self.get_fontweight()), self.get_fontstyle())
        size = renderer.points_to_pixels(float(self.get_fontsize()))
        centre = self.get_transform().transform(self.get_position())
        context = renderer.new_gc()
        context.set_linewidth(0)
        context.set_snap(False)
        placement = Affine2D().scale(size).translate(*centre)
        ink = to_rgba(self.get_color(), self.get_alpha())
        renderer.draw_path(context, _outline(self.get_text(), face), placement, ink)
        self.stale = False

    def _is_plain(self) -> bool:
        text = self.get_text()
        return (
            self.get_visible()
            and bool(text.strip())
            and not _NEEDS_SHAPING.search(text)
            and self.get_horizontalalignment() == self.get_verticalalignment() == "center"
            and not (self.get_rotation() or self.get_bbox_patch() or self.get_path_effects())
        )


def _outline(text: str, face: _Face) -> Path:
    lines = text.split("\n")
    vertices, codes = [], []
    for row, line in enumerate(lines):
        y = ((len(lines) - 1) / 2 - row) * line_height(text) - _BASELINE
        x = -sum(_advance(character, face) for character in line) / 2
        for character in line:
            points, steps = _glyph(character, face)
            vertices.append(np.add(points, (x, y)))
            codes.append(steps)
            x += _advance(character, face)
    return Path(np.concatenate(vertices), np.concatenate(codes))


def _font(face: _Face) -> FontProperties:
    properties: dict[str, Any] = dict(zip(("family", "weight", "style"), face, strict=True))
    return FontProperties(size=1, **properties)


@functools.lru_cache(maxsize=8192)
def _advance(character: str, face: _Face) -> float:
    # The bars turn the extent of the ink, which is what matplotlib reports, into the advance.
    measure = functools.partial(text_to_path.get_text_width_height_descent, prop=_font(face))
    return float(measure(f"|{character}|", ismath=False)[0] - measure("||", ismath=False)[0])


@functools.lru_cache(maxsize=8192)
def _glyph(character: str, face: _Face) -> tuple[Floats, Any]:
    points, steps = text_to_path.get_text_path(_font(face), character)
    scaled = np.reshape(points, (-1, 2)) / text_to_path.FONT_SCALE
    return scaled, np.array(steps, dtype=Path.code_type)


def _families(text: str) -> tuple[str, ...]:
    """The usual font, and installed ones for the characters that it lacks, such as Chinese."""
    usual = tuple(rcParams["font.family"])
    if text.isascii():
        return usual
    others = (_family_with(character, usual) for character in text if not character.isascii())
    return (*usual, *dict.fromkeys(filter(None, others)))


@functools.lru_cache(maxsize=8192)
def _family_with(character: str, usual: tuple[str, ...]) -> str | None:
    if ord(character) in _characters(font_manager.findfont(FontProperties(family=usual))):
        return None
    fonts = font_manager.fontManager.ttflist
    # "Last Resort" has a placeholder for every character.
    regular = (font for font in fonts if font.weight == 400 and "Last Resort" not in font.name)
    return next((font.name for font in regular if ord(character) in _characters(font.fname)), None)


@functools.lru_cache(maxsize=64)
def _characters(font_file: str) -> frozenset[int]:
    return frozenset(font_manager.get_font(font_file).get_charmap())
