"""R's `abbreviate`, for the levels and names in labels."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence


def abbreviate(texts: Sequence[str], minlength: int) -> list[str]:
    """Shorten texts to `minlength` letters, or to as many more as keep different ones apart."""
    short: dict[str, str] = {}
    clashing = list(dict.fromkeys(texts))
    longest = max(map(len, clashing), default=0)
    while clashing:
        short |= {text: _shortened(text, minlength) for text in clashing}
        uses = Counter(short.values())
        clashing = [text for text in short if uses[short[text]] > 1 and minlength < longest]
        minlength += 1
    return [short[text] for text in texts]


def _is_vowel(letter: str) -> bool:
    return unicodedata.normalize("NFD", letter)[0] in "aeiouø"


# What goes first, and whether only at the end of a word. A word's first letter always stays.
_PASSES: tuple[tuple[Callable[[str], bool], bool], ...] = (
    (_is_vowel, True),
    (_is_vowel, False),
    (str.islower, True),
    (str.islower, False),
    (lambda letter: True, False),
)


def _shortened(text: str, length: int) -> str:
    letters = list(text.strip())
    spaces = sum(map(str.isspace, letters))
    for goes, at_end_only in _PASSES:
        for at in range(len(letters) - 1, 0, -1):
            if len(letters) - spaces <= length:
                break
            inside = not (letters[at].isspace() or letters[at - 1].isspace())
            at_end = at == len(letters) - 1 or letters[at + 1].isspace()
            if inside and goes(letters[at]) and (at_end or not at_end_only):
                del letters[at]
    short = "".join(letters)
    return "".join(short.split()) if len(short) > length else short
