"""Which names R can write without backticks, and how Python spells R's names."""

import functools
import keyword
import re
import unicodedata

KEYWORDS = frozenset(["if", "else", "repeat", "while", "function", "for", "in", "next", "break"])
CONSTANTS = frozenset(
    [
        *("TRUE", "FALSE", "NULL", "Inf", "NaN"),
        *("NA", "NA_integer_", "NA_real_", "NA_character_", "NA_complex_"),
    ]
)
_VALID_START = re.compile(r"[^\W\d_]|\.(?!\d)")
_NOT_A_LETTER = re.compile(r"[^\w.]")


def valid_name(name: str) -> str:
    """The nearest such name, as R's `make.names` gives it: `name` itself if it is one."""
    name = _NOT_A_LETTER.sub(_mark_or_dot, name if _VALID_START.match(name) else f"X{name}")
    return f"{name}." if name in KEYWORDS or name in CONSTANTS else name


def _mark_or_dot(character: re.Match[str]) -> str:
    # The vowels of scripts such as Devanagari are marks, which \w does not match.
    is_mark = unicodedata.category(character[0]).startswith("M")
    return character[0] if is_mark and not unicodedata.combining(character[0]) else "."


@functools.lru_cache(maxsize=4096)
def python_name(name: str) -> str:
    """R's name as Python's: ``svm.fit`` is ``svm_fit``, and ``class`` is ``class_``."""
    # Python itself reads names in this normal form.
    letters = unicodedata.normalize("NFKC", name)
    spelling = "".join(letter if f"_{letter}".isidentifier() else "_" for letter in letters)
    if not spelling.isidentifier():
        spelling = f"_{spelling}"
    return f"{spelling}_" if keyword.iskeyword(spelling) else spelling
