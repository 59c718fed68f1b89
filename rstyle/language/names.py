"""Which names R can write without backticks."""

import re

_RESERVED = frozenset(
    [
        *("if", "else", "repeat", "while", "function", "for", "in", "next", "break", "TRUE"),
        *("FALSE", "NULL", "Inf", "NaN", "NA", "NA_integer_", "NA_real_", "NA_character_"),
        "NA_complex_",
    ]
)
_VALID_START = re.compile(r"[^\W\d_]|\.(?!\d)")
_INVALID_CHARACTER = re.compile(r"[^\w.]")


def valid_name(name: str) -> str:
    """The nearest such name, as R's `make.names` gives it: `name` itself if it is one."""
    name = _INVALID_CHARACTER.sub(".", name if _VALID_START.match(name) else f"X{name}")
    return f"{name}." if name in _RESERVED else name
