"""R's two dialects of regular expression, written for the `regex` library."""

import functools
import re
from typing import Any

_POSIX_TOKEN = re.compile(r"\\.|\[\^?\]?(?:\[:\w+:\]|[^\]])*\]|\(\?<?[=!]|[*+?}]\?|\$", re.DOTALL)
_PERL_TOKEN = re.compile(r"\\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]])*\]", re.DOTALL)
_POSIX_SPELLINGS = {"$": r"\Z", r"\<": r"\m", r"\>": r"\M"}
_ONLY_IN_PERL = ("(?=", "(?!", "(?<=", "(?<!", r"\p", r"\P")
_LAZY_REPEATS = frozenset(["*?", "+?", "??", "}?"])
_PERL_CLASS = re.compile(r"\\[wWdDsSbB]")
_POSIX_CLASS = re.compile(r"\[:\w+:\]")


@functools.lru_cache(maxsize=256)
def compiled(pattern: str, *, ignore_case: bool, perl: bool, fixed: bool) -> Any:
    """`pattern` as plain text, as Perl's expression, or by default as POSIX's extended one."""
    import regex

    flags = regex.IGNORECASE if ignore_case and not fixed else 0
    if fixed:
        expression = regex.escape(pattern)
    elif perl:
        expression = _PERL_TOKEN.sub(_from_perl, pattern)
    else:
        expression = _POSIX_TOKEN.sub(_from_posix, pattern)
        # POSIX takes the longest match, but a lazy repeat asks for a short one. With a single
        # repeat and no alternatives the first match is the longest, and is found far sooner.
        is_lazy = not _LAZY_REPEATS.isdisjoint(_POSIX_TOKEN.findall(pattern))
        has_choices = "|" in pattern or sum(map(pattern.count, "*+?{")) > 1
        flags |= regex.DOTALL | (regex.POSIX if has_choices and not is_lazy else 0)
    try:
        return regex.compile(expression, flags)
    except regex.error as error:
        raise ValueError(f"pattern {pattern!r} is no regular expression: {error}") from None


def _from_posix(found: re.Match[str]) -> str:
    token = found[0]
    if token in _ONLY_IN_PERL:
        raise ValueError(f"pattern {found.string!r} needs perl=True for its {token}")
    if token.startswith("["):  # Between POSIX's brackets, a backslash stands for itself.
        return token.replace("\\", "\\\\")
    return _POSIX_SPELLINGS.get(token, token)


def _from_perl(found: re.Match[str]) -> str:
    r"""In R's Perl dialect, classes such as `\w` hold only ASCII, unlike `\p{L}`."""
    token = _POSIX_CLASS.sub(_ascii_members, found[0])
    return f"(?a:{token})" if _PERL_CLASS.search(token) and r"\p" not in token else token


def _ascii_members(posix_class: re.Match[str]) -> str:
    members = compiled(f"[{posix_class[0]}]", ignore_case=False, perl=False, fixed=False)
    return "".join(rf"\x{code:02x}" for code in range(128) if members.match(chr(code)))
