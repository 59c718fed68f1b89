"""The values of R's strings and quoted names."""

import re
import sys

_ESCAPE = re.compile(
    r"""\\(?: (?P<octal>[0-7]{1,3}) | x(?P<byte>[0-9a-fA-F]{1,2})
            | [uU]\{(?P<braced>[0-9a-fA-F]{1,8})\} | u(?P<short>[0-9a-fA-F]{1,4})
            | U(?P<long>[0-9a-fA-F]{1,8}) | (?P<letter>.) )""",
    flags=re.VERBOSE | re.DOTALL,
)
_LETTERS = dict(zip("abfnrtv\\'\"` \n", "\a\b\f\n\r\t\v\\'\"` \n", strict=True))


def unquoted(spelling: str) -> str:
    """What a string, a raw string or a name stands for. A ValueError names a bad escape."""
    if spelling[-1] not in "\"'`":
        return spelling
    if spelling[0] in "rR":
        return spelling[2:-1].strip("-")[1:-1]
    return _ESCAPE.sub(_character, spelling[1:-1])


def _character(escape: re.Match[str]) -> str:
    form = str(escape.lastgroup)
    if form != "letter":
        code = int(escape[form], 8 if form == "octal" else 16)
        if 0 < code <= sys.maxunicode:
            return chr(code)
    elif escape[form] in _LETTERS:
        return _LETTERS[escape[form]]
    raise ValueError(f"{escape[0]} is not an escape that R knows")
