"""Encodings. Text is always Unicode here, so only R keeps a mark of one on each string."""

import re

from rstyle.base.kinds import is_character
from rstyle.base.missing import anyNA
from rstyle.base.text import changed_texts, one_text
from rstyle.declarations import Atomic, declare
from rstyle.runtime.arguments import shown
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.cells import character_cells
from rstyle.values.convert import text_cells
from rstyle.values.lists import stored
from rstyle.values.results import like_without_names
from rstyle.values.scalars import NA_character_


@declare("base", lacks=("mark", "toRaw"))
def iconv(x: object, from_: str = "", to: str = "", sub: object = NA_character_) -> Atomic:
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
    stand_in = "" if manner == "IGNORE" else None if anyNA(sub) else one_text(sub, "sub")
    if manner not in ("", "IGNORE") or stand_in in ("Unicode", "c99"):
        raise NotImplementedError(f"iconv() cannot spell characters as {manner or stand_in!r} does")
    source, target = from_ or "utf-8", name or "utf-8"

    def fits(text: str) -> bool:
        return text.encode(target, "ignore").decode(target) == text

    def fitted(found: re.Match[str]) -> str:
        if fits(found[0]):
            return found[0]
        misfits = found[0].encode(source, "surrogateescape")
        return "".join(f"<{byte:02x}>" if stand_in == "byte" else str(stand_in) for byte in misfits)

    def converted(text: str) -> str | None:
        read = text.encode().decode(source, "surrogateescape")
        return None if stand_in is None and not fits(read) else re.sub("[^\0-\x7f]", fitted, read)

    return changed_texts(x, converted)


@declare("base")
def Encoding(x: object) -> Atomic:
    """The encoding of each text in `x`: "UTF-8", or "unknown" for plain ASCII, as in R.

    Examples:
        >>> Encoding(c("tree", "svm"))
        [1] "unknown" "unknown"
    """
    are_plain = _are_ascii(x)
    if not all(are_plain):
        differs_from_r('R says "unknown" of text that it read without being told its encoding')
    marks = ["unknown" if is_plain else "UTF-8" for is_plain in are_plain]
    return like_without_names(x, character_cells(marks))


@declare("base", "Encoding<-")
def set_Encoding(x: object, value: object) -> Atomic:
    """A copy of the text `x`, for R's `Encoding(x) <- value`, where `value` names its encoding.

    Examples:
        >>> set_Encoding("café", "UTF-8")
        'café'
    """
    if not all(_are_ascii(x)) and {"latin1", "bytes"} & set(text_cells(value).values):
        differs_from_r("R reads this text's bytes anew; give the encoding where it is read instead")
    return stored(x)


def _are_ascii(x: object) -> list[bool]:
    if not is_character(x):
        raise TypeError(f"x must be text, not {shown(x)}; see as_character()")
    return [text is None or text.isascii() for text in text_cells(x).values]
