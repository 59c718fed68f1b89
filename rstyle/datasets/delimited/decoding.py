"""A reader's input as text with plain line ends."""

from collections.abc import Iterable

from rstyle.datasets.files import File, content_of, name_of
from rstyle.runtime.arguments import shown

# R's names for encodings that Python calls otherwise.
_CODECS = {"UTF-8-BOM": "utf-8", "UCS-2LE": "utf-16-le", "UCS-2BE": "utf-16-be", "UCS-2": "utf-16"}


def text_of(
    file: File | None, text: str | Iterable[str] | None, encoding: str, skip_nul: bool
) -> str:
    """The text of `file`, or else `text` itself, which may be a vector of lines."""
    if file is not None and text is None:
        content = content_of(file)
        whole = content if isinstance(content, str) else _decoded(content, encoding, name_of(file))
    elif file is None and isinstance(text, Iterable):
        whole = text if isinstance(text, str) else "\n".join(map(str, text))
    else:
        raise TypeError("give either file, a path, or text, the table itself as a string")
    if "\0" in whole:
        if not skip_nul:
            raise ValueError(
                "the text has NUL characters: if the file is UTF-16, pass fileEncoding='UTF-16LE'; "
                "to drop stray ones, pass skipNul=True"
            )
        whole = whole.replace("\0", "")
    if "\r" in whole:
        whole = whole.replace("\r\n", "\n").replace("\r", "\n")
    return whole.removeprefix("\ufeff")


def codec_of(encoding: object) -> str:
    """Python's name for the value of `fileEncoding`."""
    codec = _CODECS.get(str(encoding).upper(), str(encoding)) or "utf-8"
    try:
        "a".encode(codec)
    except (LookupError, ValueError):
        raise ValueError(
            f"fileEncoding must be an encoding such as 'UTF-8' or 'latin1', not {shown(encoding)}"
        ) from None
    return codec


def _decoded(content: bytes, encoding: str, name: str) -> str:
    try:
        return content.decode(codec_of(encoding))
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise ValueError(
            f"{name} is not {error.encoding} text (line {line}). Pass its encoding: "
            "fileEncoding='windows-1252' for a CSV file from Excel in Western Europe or America, "
            "'UTF-16' for Excel's Unicode text. A workbook must first be saved as CSV"
        ) from None
