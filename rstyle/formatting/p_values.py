"""How R writes p-values."""

import math

import numpy as np

from rstyle.formatting.numbers import format_numbers

SMALLEST_P_VALUE = float(np.finfo(float).eps)


def p_value_texts(p_values: list[float], digits: int, eps: float = SMALLEST_P_VALUE) -> list[str]:
    """R's `format.pval`: values of a size share a format, and tiny ones get a bound."""
    texts: dict[float, str] = {}
    visible = [p for p in p_values if p >= eps]
    for alike in ([p for p in visible if p >= 1e-4], [p for p in visible if p < 1e-4]):
        texts.update(zip(alike, format_numbers(alike, digits), strict=True))
    bound = _bound_text(eps, max(1, digits - 2), max(map(len, texts.values()), default=None))
    return ["NA" if math.isnan(p) else texts.get(p, bound) for p in p_values]


def _bound_text(eps: float, digits: int, neighbours_width: int | None) -> str:
    """The bound shrinks towards the width of the p-values beside it."""
    if neighbours_width is not None and digits + 6 > neighbours_width:
        digits = max(1, min(digits, neighbours_width - 7))
    is_tight = digits == 1 and (neighbours_width is None or neighbours_width <= 6)
    return ("<" if is_tight else "< ") + format_numbers([eps], digits)[0]
