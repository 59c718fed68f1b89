"""R's order of text, which decides the order of levels, the positive class and tied votes.

R collates by the Unicode algorithm (``_c 10 9 a A b B``), not by code point.
"""

import functools
import re
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

# The Unicode table takes longer to load than a lesson's models take to fit. For printable ASCII it
# comes down to this alphabet, with case only breaking ties, lower first.
_ASCII_ORDER = " _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$0123456789abcdefghijklmnopqrstuvwxyz"
_ASCII_RANKS = str.maketrans(_ASCII_ORDER, "".join(map(chr, range(len(_ASCII_ORDER)))))
_PRINTABLE_ASCII = re.compile("[ -~]*")


def text_order(texts: Sequence[str]) -> NDArray[np.intp]:
    """The positions (from 0) that put `texts` in R's order; equal texts keep theirs."""
    key = _ascii_key if _PRINTABLE_ASCII.fullmatch("".join(texts)) else _unicode_key()
    keys = [key(text) for text in texts]
    return np.array(sorted(range(len(keys)), key=keys.__getitem__), dtype=np.intp)


def sorted_text(texts: Sequence[str]) -> list[str]:
    """`texts` in R's order."""
    return [texts[position] for position in text_order(texts)]


def _ascii_key(text: str) -> tuple[object, ...]:
    return text.lower().translate(_ASCII_RANKS), text.swapcase()


@functools.cache
def _unicode_key() -> Callable[[str], tuple[object, ...]]:
    from pyuca import Collator

    key: Callable[[str], tuple[object, ...]] = Collator().sort_key
    return key
