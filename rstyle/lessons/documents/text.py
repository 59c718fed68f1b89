"""A file's text, in the encoding that the user names."""

import re
from pathlib import Path
from typing import NamedTuple

from rstyle.language import tree
from rstyle.language.parser import RSyntaxError, parse

_CONTROLS = re.compile(r"[\x80-\x9f]")  # What Latin-1 makes of Windows' "€" and curly quotes.


class Line(NamedTuple):
    """A line without its end, and where it stands, counted from 1.

    Attributes:
        is_hidden: knitr does not show it.
        typed: What R is given instead, where a sourced script is written out.
        unread: Why the script that it sources is not written out.
        doubts: Why its translation may not do what it does.
    """

    text: str
    file: Path
    number: int
    is_hidden: bool = False
    typed: str | None = None
    unread: str | None = None
    doubts: tuple[str, ...] = ()

    @property
    def for_r(self) -> str:
        """The text that R runs."""
        return self.text if self.typed is None else self.typed


def parsed(code: list[Line]) -> tree.Script:
    """The lines as R code. The ValueError for a mistake names its file and its line there."""
    source = "\n".join(line.text for line in code)
    try:
        return parse(source)
    except RSyntaxError as error:
        line = code[source.count("\n", 0, error.offset)]
        column = error.offset - source.rfind("\n", 0, error.offset)
        place = f"{line.file}, line {line.number}, column {column}"
        raise ValueError(f"{place}: {error.reason}") from None


def read_lines(path: Path, encoding: str) -> list[Line]:
    """The lines of a lesson, or of a file that it takes in."""
    texts = read_text(path, encoding).removesuffix("\n").split("\n")
    return [Line(text, path, number) for number, text in enumerate(texts, 1)]


def read_text(path: Path, encoding: str, option: str | None = "--encoding") -> str:
    """A file's text, or an error that says what to pass as `option`, if there is one."""
    content = path.read_bytes()
    try:
        text = content.decode(encoding).removeprefix("\ufeff")
        if not _is_garbled(text, content):
            return re.sub(r"\r\n?", "\n", text)
    except UnicodeError:
        pass
    if option is None:
        advice = "save it as UTF-8"
    elif b"\0" in content:
        advice = f"pass {option} utf-16 if it was saved as Unicode, or save it as UTF-8"
    elif _is_utf8(content):
        advice = f"pass {option} utf-8"
    else:
        advice = (
            f"pass {option} cp1252 if Windows saved it in a Western European language, "
            "or else name the code page of its language, such as cp1250 or cp1254"
        )
    raise ValueError(f"{path} is not {encoding} text: {advice}")


def _is_garbled(text: str, content: bytes) -> bool:
    """Most encodings accept any bytes, so a wrong one shows only in what comes out."""
    if "\0" in text:
        return True
    if b"\0" not in content and _is_utf8(content):  # Other text is hardly ever valid as UTF-8.
        return text != content.decode("utf-8-sig")
    # Where single bytes are read in pairs, not even a space or a line end is left.
    return bool(_CONTROLS.search(text) or (text and not any(map(str.isascii, text))))


def _is_utf8(content: bytes) -> bool:
    return content.decode(errors="ignore").encode() == content
