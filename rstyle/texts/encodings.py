"""Lessons' ways to rid text of the characters that an encoding lacks."""

import re

from rstyle.base.text import changed_texts
from rstyle.datasets.files import codec_of
from rstyle.declarations import Atomic, declare
from rstyle.texts.documents import lines_of

_BEYOND_ASCII = re.compile("[^\0-\x7f]")


@declare("base")
def iconv(x: object, from_: str = "", to: str = "", sub: object = None) -> Atomic:
    """Text with only the characters that an encoding has.

    Args:
        x: The text.
        from_: The encoding in which its bytes are read. They are those of UTF-8, the default.
        to: The encoding that it must fit, such as "ASCII".
        sub: What replaces each byte that does not fit, or "byte" for its number. By default the
            whole text becomes NA.

    Examples:
        >>> iconv("win £5", "UTF-8", "ASCII", sub="")
        'win 5'
    """
    name, _, manner = to.upper().partition("//")
    (stand_in,) = ("",) if manner == "IGNORE" else lines_of(sub) or (None,)
    if manner not in ("", "IGNORE") or stand_in in ("Unicode", "c99"):
        raise NotImplementedError(f"iconv() cannot spell characters as {manner or stand_in!r} does")
    source, target = codec_of(from_), codec_of(name)

    def fits(text: str) -> bool:
        return text.encode(target, "ignore").decode(target) == text

    def fitted(found: re.Match[str]) -> str:
        if fits(found[0]):
            return found[0]
        misfits = found[0].encode(source, "surrogateescape")
        return "".join(f"<{byte:02x}>" if stand_in == "byte" else str(stand_in) for byte in misfits)

    def converted(text: str) -> str | None:
        read = text.encode().decode(source, "surrogateescape")
        return None if stand_in is None and not fits(read) else _BEYOND_ASCII.sub(fitted, read)

    return changed_texts(x, converted)


@declare("base")
def enc2utf8(x: object) -> Atomic:
    """Text as it is, since Python's has no other encoding.

    Args:
        x: The text.

    Examples:
        >>> enc2utf8("café")
        'café'
    """
    return changed_texts(x, str)
