"""Text as a terminal shows it: its width, its padding and R's escapes."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import Literal

Justify = Literal["left", "right", "centre"]

_ESCAPES = dict(zip("\\\a\b\f\n\r\t\v", (f"\\{letter}" for letter in "\\abfnrtv"), strict=True))
_UNPRINTABLE_CATEGORIES = {"Cc", "Cn", "Cs", "Zl", "Zp"}
_ZERO_WIDTH_CATEGORIES = {"Cc", "Cf", "Me", "Mn"}
# The readers write a byte that is no text as \xfc, which R prints with a single backslash.
_UNDECODED_BYTE = re.compile(r"\\(\\x[89a-f][0-9a-f])")


def display_width(text: str) -> int:
    """Count the columns that text takes: two for a Chinese character, none for an accent."""
    return len(text) if text.isascii() else sum(map(_character_width, text))


def widest(texts: Sequence[str]) -> int:
    """Find the greatest display width, or 0 if there is no text."""
    return max(map(len if "".join(texts).isascii() else display_width, texts), default=0)


def pad(text: str, width: int, justify: Justify = "left") -> str:
    """Fill text with spaces up to a display width."""
    spaces = width - display_width(text)
    before = {"left": 0, "right": spaces, "centre": spaces // 2}[justify]
    return " " * before + text + " " * (spaces - before)


def pad_all(texts: Sequence[str], width: int = 0, justify: Justify = "left") -> list[str]:
    """Fill texts with spaces to a common display width of at least `width`."""
    width = max(width, widest(texts))
    if justify == "centre" or not "".join(texts).isascii():
        return [pad(text, width, justify) for text in texts]
    fill = str.ljust if justify == "left" else str.rjust
    return [fill(text, width) for text in texts]


def escape(text: str, quote: bool = False) -> str:
    """Write text as R prints it, with backslash escapes and, if asked, in double quotes."""
    if not _is_plain(text):
        text = _UNDECODED_BYTE.sub(r"\1", "".join(map(_escape_character, text)))
    return '"' + text.replace('"', '\\"') + '"' if quote else text


def escape_all(texts: Sequence[str | None], quote: bool = False, na: str = "<NA>") -> list[str]:
    """Escape each text, and write `na` for None."""
    if not quote and _is_plain("".join(filter(None, texts))):
        return [na if text is None else text for text in texts]
    return [na if text is None else escape(text, quote) for text in texts]


def counted(count: int, noun: str) -> str:
    """Write "1 row" or "2 rows"."""
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _is_plain(text: str) -> bool:
    return text.isprintable() and "\\" not in text


@cache
def _character_width(character: str) -> int:
    if unicodedata.category(character) in _ZERO_WIDTH_CATEGORIES:
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def _escape_character(character: str) -> str:
    if character in _ESCAPES:
        return _ESCAPES[character]
    if unicodedata.category(character) not in _UNPRINTABLE_CATEGORIES:
        return character
    code = ord(character)
    if character.isascii():
        return f"\\{code:03o}"
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{{{code:06x}}}"
