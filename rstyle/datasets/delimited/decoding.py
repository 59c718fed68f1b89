"""A reader's input as text with plain line ends."""

from collections.abc import Iterable

from rstyle.datasets.files import File, codec_of, content_of, name_of
from rstyle.runtime.warnings import warn


def text_of(
    file: File | None, text: str | Iterable[str] | None, encoding: str, skip_nul: bool
) -> str:
    """The text of `file`, or else `text` itself, which may be a vector of lines."""
    if file is not None and text is None:
        content = content_of(file)
        whole = content if isinstance(content, str) else _decoded(content, encoding, name_of(file))
    elif file is None and isinstance(text, Iterable):
        whole = str(text) if isinstance(text, str) else "\n".join(map(str, text))
    else:
        raise TypeError("give either file, a path, or text, the table itself as a string")
    if "\r" in whole:
        whole = whole.replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in whole and not skip_nul:
        if "\0" in whole.partition("\n")[0]:
            raise ValueError(
                "the first line has NUL characters: pass fileEncoding='UTF-16' for Excel's Unicode "
                "text, or skipNul=True to drop them. A workbook must first be saved as CSV"
            )
        warn("the NUL characters in the text are dropped: pass skipNul=True to say so")
    return whole.replace("\0", "").removeprefix("\ufeff")


def _decoded(content: bytes, encoding: str, name: str) -> str:
    text = content.decode(codec_of(encoding), errors="backslashreplace")
    if "\\" in text and text.count("\\") > content.count(b"\\"):
        warn(
            f"{name} has bytes that are not {encoding or 'UTF-8'}, shown here like \\xfc: pass "
            "its fileEncoding=, such as 'windows-1252' for Excel in Western Europe or America"
        )
    return text
