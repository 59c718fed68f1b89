"""The one way in which rstyle writes a user's file: whole, or not at all."""

import contextlib
import os
import stat
import sys
from pathlib import Path
from typing import IO, TypeAlias

from rstyle.runtime.arguments import shown
from rstyle.runtime.screen import tolerate_any_character

FileName: TypeAlias = str | os.PathLike[str]
Destination: TypeAlias = FileName | IO[str]

# Where `sink` sends what is meant for the screen, with the latest last. "" is the screen itself.
DIVERSIONS: list[tuple[Destination, ...]] = []


def write_text(
    destination: Destination, text: str, *, append: bool = False, encoding: str = "utf-8"
) -> None:
    """Write to a path, to a file that is open for text, or to the screen if `destination` is ""."""
    for each in DIVERSIONS[-1] if destination == "" and DIVERSIONS else [destination]:
        _write_to(each, text, append or destination == "", encoding)


def write_lines(*lines: str) -> None:
    """Print lines that R prints. Python's `print` would pass a `sink` by."""
    write_text("", "".join(f"{line}\n" for line in lines))


def _write_to(destination: Destination, text: str, append: bool, encoding: str) -> None:
    if destination == "":
        tolerate_any_character()
        sys.stdout.write(text)
    elif hasattr(destination, "write"):
        destination.write(text)
    else:
        write_file(destination, text.encode(encoding), append=append)


def write_file(name: FileName, content: bytes, *, append: bool = False) -> None:
    """Replace a file, or add to it. After a failure, such as a full disk, it is as it was."""
    if not isinstance(name, str | os.PathLike):
        raise TypeError(f"the destination must be a path or an open file, not {shown(name)}")
    path = Path(name).expanduser()
    try:
        old = path.stat() if path.exists() else None
        if old is None:
            _replace(path, content, None)
        elif descriptor := _standard_stream(old):
            sys.stdout.flush()
            with open(descriptor, "wb", closefd=False) as stream:
                stream.write(content)
        elif not stat.S_ISREG(old.st_mode):  # A device or a pipe cannot be replaced.
            path.write_bytes(content)
        elif append:
            _append(path, content, old.st_size)
        else:
            path.open("ab").close()  # Renaming alone would not respect a file that is read-only.
            _replace(path, content, stat.S_IMODE(old.st_mode))
    except OSError as error:
        raise ValueError(f"cannot write file {os.fspath(name)!r}: {error.strerror}") from error


def _standard_stream(file: os.stat_result) -> int | None:
    """The descriptor behind a name such as /dev/stdout, which a shell may have sent to a file."""
    for descriptor in (1, 2):
        with contextlib.suppress(OSError):
            if os.path.samestat(file, os.fstat(descriptor)):
                return descriptor
    return None


def _append(path: Path, content: bytes, size: int) -> None:
    try:
        with path.open("ab") as file:
            file.write(content)
    except BaseException:
        os.truncate(path, size)
        raise


def _replace(path: Path, content: bytes, mode: int | None) -> None:
    target = Path(os.path.realpath(path)) if path.is_symlink() else path
    draft = target.with_name(f".rstyle-{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if mode is not None:
                draft.chmod(mode)
            file.write(content)
        draft.replace(target)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise
