"""The bytes behind a reader's `file` argument."""

import importlib
import io
import lzma
import os
import re
import sys
import zlib
from pathlib import Path
from typing import IO, TypeAlias

from rstyle.runtime.arguments import did_you_mean, shown
from rstyle.runtime.limits import UNPACKED_BYTES

File: TypeAlias = str | os.PathLike[str] | IO[str] | IO[bytes]

_ZSTD = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
# R's names for the kinds of compression, with Python's module for each and how its files start.
COMPRESSIONS = {
    "gzip": ("gzip", rb"\x1f\x8b"),
    "bzip2": ("bz2", rb"BZh[1-9](1AY&SY|\x17rE8P)"),
    "xz": ("lzma", rb"\xfd7zXZ"),
    "zstd": (_ZSTD, rb"\(\xb5/\xfd"),
}
_CHUNK_BYTES, _UNMEASURED_BYTES = 1 << 20, 1 << 27
# R's names for encodings that Python calls otherwise.
_CODECS = {"UTF-8-BOM": "utf-8", "UCS-2LE": "utf-16-le", "UCS-2BE": "utf-16-be", "UCS-2": "utf-16"}


def name_of(file: File) -> str:
    """What to call the file in a message."""
    name = os.fspath(file) if isinstance(file, str | os.PathLike) else getattr(file, "name", None)
    return repr(name) if isinstance(name, str) else "the input"


def content_of(file: File) -> bytes | str:
    """All of a path, a web address or an open file. Only a file open as text gives text."""
    if hasattr(file, "read"):
        content = file.read()
    elif not isinstance(file, str | os.PathLike):
        raise TypeError(f"file must be a path, a URL or an open file, not {shown(file)}")
    elif (name := os.fspath(file)).startswith(("http://", "https://", "ftp://")):
        content = downloaded(name)
    else:
        content = _stored(name)
    return content if isinstance(content, str) else unpacked(content, name_of(file))


def unpacked(content: bytes, name: str) -> bytes:
    """As in R, a file's first bytes say how it is compressed, whatever it is called."""
    kind = next((k for k, (_, start) in COMPRESSIONS.items() if re.match(start, content)), None)
    if kind is None:
        return content
    module, chunks, size = importlib.import_module(COMPRESSIONS[kind][0]), [], 0
    damage = getattr(module, "ZstdError", OSError)
    # A file that swells unusually is first only measured, so that a refusal takes little memory.
    most_kept = max(_UNMEASURED_BYTES, 10 * len(content))
    try:
        with module.open(io.BytesIO(content)) as stream:
            while chunk := stream.read(_CHUNK_BYTES):
                size += len(chunk)
                UNPACKED_BYTES.check(size, name, f"decompress it with {kind} first")
                chunks += [chunk] if size <= most_kept else []
        return b"".join(chunks) if size <= most_kept else bytes(module.decompress(content))
    except (damage, EOFError, lzma.LZMAError, zlib.error) as error:
        raise ValueError(f"{name} is not an intact file, by {kind}'s check: {error}") from None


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


def _stored(name: str) -> bytes:
    if "\n" in name:
        raise ValueError(f"file must be a path, not {shown(name)}; pass a table itself as text=")
    if name.startswith("file://"):
        from urllib.request import url2pathname

        name = url2pathname(name.removeprefix("file://"))
    path = Path(name).expanduser()
    try:
        return path.read_bytes()
    except FileNotFoundError:
        neighbours = [neighbour.name for neighbour in path.parent.glob("*")]
        cause = f"{path.absolute().parent} has no such file{did_you_mean(path.name, neighbours)}"
    except OSError as error:
        cause = str(error.strerror).lower()
    raise ValueError(f"cannot open file {name!r}: {cause}")


def downloaded(url: str, timeout_seconds: float = 60) -> bytes:
    """The content at a web address."""
    import http.client
    import urllib.error
    import urllib.request

    try:
        with urllib.request.urlopen(url, timeout=timeout_seconds) as response:
            return bytes(response.read())
    except (OSError, http.client.HTTPException) as error:
        if isinstance(error, urllib.error.HTTPError):
            error.close()
        raise ValueError(f"cannot download file {url!r}: {error}") from None
