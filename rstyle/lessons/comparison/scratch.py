"""A copy of a lesson's files to run it in, so that the user's own stay as they are.

The copy repeats the whole path of each file under a temporary folder, so ``../data`` leads where
it should. It holds no links, through which a write could reach an original.
"""

import contextlib
import os
import re
import shutil
import tempfile
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

# What is copied from one folder without being named, for names that the lesson computes.
_SPARE_ENTRIES, _SPARE_BYTES = 1_000, 50_000_000
_PATH_PIECES = 5  # As in file.path("..", "..", "data", "raw", "x.csv").
# A string of R's or of Python's. Comments are matched too, so that their quotes start none.
_STRING = re.compile(
    r"""\#.* | (?P<call> \b(?:setwd|chdir|expanduser|file[._]path)\(\s* )?
    (?P<quote>["']) (?P<text> (?: \\. | (?!(?P=quote)) [^\\\n] )*+ ) (?P=quote)""",
    re.VERBOSE,
)


@dataclass
class Needs:
    """What a lesson in `folder` may read. Folders in `partial` are too large to copy whole."""

    folder: Path
    files: set[Path] = field(default_factory=set)
    folders: set[Path] = field(default_factory=set)
    scripts: set[Path] = field(default_factory=set)
    partial: set[Path] = field(default_factory=set)


@dataclass(frozen=True)
class Scratch:
    """One side's copy, under `root`, of the files of a lesson in `original`."""

    root: Path
    original: Path

    @property
    def folder(self) -> Path:
        """Where the lesson starts."""
        return self.place_of(self.original)

    def place_of(self, path: Path) -> Path:
        """The copy of an absolute path."""
        return self.root / path.relative_to(path.anchor)

    def redirected(self, code: str) -> str:
        """`code`, in which each absolute path to the lesson's folder leads to the copy."""

        def redirect(string: re.Match[str]) -> str:
            path = _absolute_path(string, self.original)
            if path is None:
                return string[0]
            end = "/" * string["text"].endswith(("/", "\\"))
            place = re.sub("""['"]""", r"\\\g<0>", self.place_of(path).as_posix())
            return f"{string['call'] or ''}{string['quote']}{place}{end}{string['quote']}"

        return _STRING.sub(redirect, code)

    def restored(self, text: str) -> str:
        """`text` with the user's paths for the copy's, which differ from side to side."""
        return text.replace(self.root.as_posix(), self.original.drive)


def needs_of(folder: Path, codes: Iterable[str]) -> Needs:
    """The files that the strings of `codes` name, and those in `folder` and in folders so named."""
    needs = Needs(folder)
    names: set[str] = set()
    codes = list(codes)
    while codes:  # A script that the lesson names may name more.
        for string in _STRING.finditer("\n".join(codes)):
            if path := _absolute_path(string, folder):
                names.add(str(path))
            elif string["text"] and not Path(name := _unescaped(string)).anchor:
                names.add(name)
        _add_named(needs, names)
        scripts = {file for file in needs.files if file.suffix in (".R", ".r", ".py")}
        codes = [_script_text(script) for script in scripts - needs.scripts]
        needs.scripts = scripts
    # Names such as ".." lead ever higher, to folders that have nothing to do with the lesson.
    for named in sorted(needs.folders - set(folder.parents[1:])):
        _add_contents(needs, named)
    return needs


@contextlib.contextmanager
def scratch_copy(needs: Needs) -> Iterator[Scratch]:
    """A fresh copy, which is deleted afterwards."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as root:
        scratch = Scratch(Path(root).resolve(), needs.folder)
        for folder in needs.folders | {file.parent for file in needs.files}:
            scratch.place_of(folder).mkdir(parents=True, exist_ok=True)
        for file in needs.files - needs.scripts:
            shutil.copy2(file, scratch.place_of(file))
        for script in needs.scripts:
            code = scratch.redirected(_script_text(script))
            scratch.place_of(script).write_bytes(code.encode(errors="surrogateescape"))
        yield scratch


def _add_named(needs: Needs, names: set[str]) -> None:
    """Try each name in the lesson's folder, and in each folder that other names lead to."""
    bases = seen = {needs.folder}
    for _ in range(_PATH_PIECES):
        paths = {Path(os.path.normpath(base / name)) for base in bases for name in names}
        files = set(filter(_is_readable_file, paths))
        needs.files |= files
        # A path that is not there may be written, or be the start of a computed name.
        folders = set(filter(_is_folder, paths))
        needs.folders |= set(filter(_is_folder, {path.parent for path in paths - files - folders}))
        bases, seen = folders - seen, seen | folders
    needs.folders |= seen


def _add_contents(needs: Needs, top: Path) -> None:
    """Take what is in `top`, nearest first, as far as the allowance goes. Hidden names stay out."""
    entries, size = 0, 0
    pending = deque([top])
    while pending:
        folder = pending.popleft()
        for path in sorted(folder.iterdir()) if os.access(folder, os.R_OK) else []:
            if path.name.startswith(".") or path in needs.files:
                continue
            if (entries := entries + 1) > _SPARE_ENTRIES:
                needs.partial.add(top)
                return
            if _is_folder(path) and not folder.resolve().is_relative_to(path.resolve()):
                needs.folders.add(path)
                if top not in needs.folder.parents:  # From above, take no sibling folders.
                    pending.append(path)
            elif _is_readable_file(path):
                if size + path.stat().st_size > _SPARE_BYTES:
                    needs.partial.add(top)
                else:
                    size += path.stat().st_size
                    needs.files.add(path)


def _absolute_path(string: re.Match[str], folder: Path) -> Path | None:
    """The path in a string, if it is absolute and lies in `folder` or on the way to it."""
    text = _unescaped(string)
    if text == "~" and not string["call"]:  # As in paste(y, "~", x).
        return None
    path = Path(os.path.normpath(os.path.expanduser(text)))  # noqa: PTH111  Path's may raise.
    if not path.is_absolute() or path == path.parent:
        return None
    for start in [*reversed(path.parents), path]:  # A link may lead into the folder, or out.
        if (real := Path(os.path.realpath(start))).is_relative_to(folder):
            return real / path.relative_to(start)
    return real if folder.is_relative_to(real) else None


def _unescaped(string: re.Match[str]) -> str:
    return re.sub(r"""\\([\\'"])""", r"\1", string["text"] or "")


def _script_text(path: Path) -> str:
    return path.read_bytes().decode(errors="surrogateescape")


# Most strings are no paths at all. Unlike Path's methods, these take one of any length.
_is_folder = os.path.isdir


def _is_readable_file(path: Path) -> bool:
    return os.path.isfile(path) and os.access(path, os.R_OK)  # noqa: PTH113
