"""The bytes behind a reader's `file` argument."""

import bz2
import gzip
import lzma
import os
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import IO, TypeAlias

from rstyle.runtime.arguments import did_you_mean, shown

File: TypeAlias = str | os.PathLike[str] | IO[str] | IO[bytes]

_DECOMPRESSORS: dict[str, Callable[[bytes], bytes]] = {
    ".gz": gzip.decompress,
    ".bz2": bz2.decompress,
    ".xz": lzma.decompress,
}


def name_of(file: File) -> str:
    """What to call the file in a message."""
    name = os.fspath(file) if isinstance(file, str | os.PathLike) else getattr(file, "name", None)
    return repr(name) if isinstance(name, str) else "the input"


def content_of(file: File) -> bytes | str:
    """All of a path, a web address or an open file. Only a file open as text gives text."""
    if hasattr(file, "read"):
        return file.read()
    if not isinstance(file, str | os.PathLike):
        raise TypeError(f"file must be a path, a URL or an open file, not {shown(file)}")
    name = os.fspath(file)
    content = downloaded(name) if name.startswith(("http://", "https://")) else _stored(name)
    suffix = Path(name).suffix.lower()
    try:
        return _DECOMPRESSORS[suffix](content) if suffix in _DECOMPRESSORS else content
    except (OSError, EOFError, ValueError, lzma.LZMAError, zlib.error) as error:
        raise ValueError(f"{name!r} is not an intact {suffix} file: {error}") from None


def _stored(name: str) -> bytes:
    if "\n" in name:
        raise ValueError(f"file must be a path, not {shown(name)}; pass a table itself as text=")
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
