"""The values of R's numbers, strings and quoted names."""

import re
import sys

from rstyle.formatting.numerals import read_number

_ESCAPE = re.compile(
    r"""\\(?: (?P<octal>[0-7]{1,3}) | x(?P<byte>[0-9a-fA-F]{1,2})
            | [uU]\{(?P<braced>[0-9a-fA-F]{1,8})\} | u(?P<short>[0-9a-fA-F]{1,4})
            | U(?P<long>[0-9a-fA-F]{1,8}) | (?P<letter>.) )""",
    flags=re.VERBOSE | re.DOTALL,
)
_LETTERS = dict(zip("abfnrtv\\'\"` \n", "\a\b\f\n\r\t\v\\'\"` \n", strict=True))
_BYTE_FORMS = frozenset(["octal", "byte"])
_LARGEST_INTEGER = 2**31 - 1


def number_of(spelling: str) -> int | float | complex:
    """What a number stands for. An int is R's ``2L``; R takes ``1.5L`` as a double."""
    number = read_number(spelling.rstrip("Li"))
    if spelling.endswith("L") and number.is_integer() and number <= _LARGEST_INTEGER:
        return int(number)
    return complex(0, number) if spelling.endswith("i") else number


def unquoted(spelling: str) -> str:
    """What a string, a raw string or a quoted name stands for. A ValueError names a bad escape."""
    if spelling[0] in "rR":
        return spelling[2:-1].strip("-")[1:-1]
    forms = {escape.lastgroup for escape in _ESCAPE.finditer(spelling)} - {"letter"}
    text = _ESCAPE.sub(_character, spelling[1:-1])
    if not forms:
        return text
    if forms <= _BYTE_FORMS:
        # Bytes join into characters of UTF-8. One that does not is kept as Python keeps it.
        return text.encode(errors="surrogateescape").decode(errors="surrogateescape")
    if forms & _BYTE_FORMS:
        raise ValueError(r"R takes no \u escape in a string that has a \x or octal one")
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")


def _character(escape: re.Match[str]) -> str:
    form = str(escape.lastgroup)
    if form != "letter":
        code = int(escape[form], 8 if form == "octal" else 16)
        if form in _BYTE_FORMS and 0 < code <= 0xFF:
            return bytes([code]).decode(errors="surrogateescape")
        if form not in _BYTE_FORMS and 0 < code <= sys.maxunicode:
            return chr(code)
    elif escape[form] in _LETTERS:
        return _LETTERS[escape[form]]
    raise ValueError(f"{escape[0]} is not an escape that R knows")
