"""A value as knitr writes it within prose."""

import math
from typing import Any

from rstyle.base import as_character, rround
from rstyle.formatting.settings import settings
from rstyle.values.convert import (
    flat_cells,
    has_members,
    is_categorical,
    is_null,
    plain_members,
    text_cells,
)
from rstyle.values.times import is_time

_PLAIN_POWERS = 4  # From 10^4 and 10^-4 on, knitr writes a power of ten.


def inline_text(x: Any) -> str:
    """The items of `x` with commas between them, as Markdown."""
    if is_null(x):
        return ""
    if hasattr(type(x), "_repr_markdown_"):
        return f"{x._repr_markdown_()}\n\n"
    if has_members(x):
        return ", ".join(map(inline_text, plain_members(x)))
    texts = ["NA" if text is None else text for text in text_cells(x).values]
    if not (is_categorical(x) or is_time(x)) and (cells := flat_cells(x)).kind == "double":
        texts = [_number(value, text) for value, text in zip(cells.values, texts, strict=True)]
    return ", ".join(texts)


def _number(value: float, plain: str) -> str:
    if value == 0 or not math.isfinite(value):
        return plain.replace("Inf", "&infin;")
    power = math.floor(math.log10(abs(value)))
    if abs(power) < settings.scipen + _PLAIN_POWERS:
        return _rounded(value)
    factor = _rounded(value / 10.0**power)
    times = factor.removesuffix("1") if factor in ("1", "-1") else f"{factor} &times; "
    return f"{times}10<sup>{power}</sup>"


def _rounded(value: float) -> str:
    return str(as_character(rround(float(value), settings.digits)))
