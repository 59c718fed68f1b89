"""Writing many numbers with one % template, sooner than a loop in Python does."""

import numpy as np
from numpy.typing import NDArray

# Below this, the product with a power of ten is accurate enough to tell which way it rounds.
_LARGEST_SCALED = 1e15
_PRODUCT_ERROR = 4e-16
_MOST_DECIMALS = 15
_FEW = 1000


def fill_template(template: str, values: list[float]) -> list[str]:
    """Apply a % template to each value, in one call: twice as fast as a loop."""
    return ((template + "\n") * len(values) % tuple(values)).splitlines()


def fixed_texts(values: NDArray[np.float64], decimals: int, width: int = 0) -> list[str]:
    """Each finite value as C's ``%{width}.{decimals}f`` writes it, by array arithmetic."""
    template = f"%{width or ''}.{decimals}f"
    if len(values) <= _FEW or decimals > _MOST_DECIMALS:
        return fill_template(template, values.tolist())
    scaled = np.minimum(np.abs(values), _LARGEST_SCALED) * 10.0**decimals
    rounded = np.rint(scaled)
    is_clear = (np.abs(scaled - rounded) < 0.5 - scaled * _PRODUCT_ERROR) & (
        scaled < _LARGEST_SCALED
    )
    units = np.where(is_clear, rounded, 0).astype(np.int64)
    texts = _written(units, np.signbit(values), decimals, width)
    for position in np.flatnonzero(~is_clear).tolist():
        texts[position] = template % values[position]
    return texts


def _written(
    units: NDArray[np.int64], is_negative: NDArray[np.bool_], decimals: int, width: int
) -> list[str]:
    """Counts of the last decimal place as text, from a matrix with a row for each character."""
    places = max(len(str(units.max())), decimals + 1)
    characters = np.full((places + 1, len(units)), ord(" "), dtype=np.uint8)
    sign = np.where(is_negative, ord("-"), ord(" ")).astype(np.uint8)
    for place, row in enumerate(characters[::-1]):
        higher = units // 10
        row[:] = units - 10 * higher + ord("0")
        if place > decimals:  # The first place without a digit takes the sign.
            is_past = units == 0
            row[:] = np.where(is_past, sign, row)
            sign = np.where(is_past, np.uint8(ord(" ")), sign)
        units = higher
    if decimals:
        characters = np.insert(characters, len(characters) - decimals, ord("."), axis=0)
    spaced = np.insert(characters, 0, ord(" "), axis=0)
    texts = spaced.T.tobytes().decode().split()
    return [text.rjust(width) for text in texts] if width else texts
