"""The working folder, and the names of files."""

import atexit
import functools
import glob
import os
import re
import secrets
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from rstyle.base.combine import c
from rstyle.base.ordering import sort
from rstyle.base.patterns import grepl
from rstyle.base.sequences import character
from rstyle.base.text import paste
from rstyle.declarations import Atomic, declare
from rstyle.values.arrays import Vector
from rstyle.values.cells import Array, character_cells
from rstyle.values.convert import size_of, text_cells
from rstyle.values.results import like_without_names


@declare("base")
def getwd() -> str:
    """The folder that files' names start from.

    Examples:
        >>> dir_exists(getwd())
        [1] TRUE
    """
    return Path.cwd().as_posix()


@declare("base", visible=False)
def setwd(dir: str) -> str:
    """Make `dir` the folder that files' names start from, and return the one before.

    Examples:
        >>> before = setwd(".")
    """
    before = getwd()
    os.chdir(Path(dir).expanduser())
    return before


@declare("base")
def file_path(*parts: object, fsep: str = "/") -> Atomic:
    """The `parts` joined into paths, with `fsep` between them.

    Examples:
        >>> file_path("data", c("train.csv", "test.csv"))
        [1] "data/train.csv" "data/test.csv"
    """
    return paste(*parts, sep=fsep) if all(map(size_of, parts)) else character(0)


@declare("base")
def basename(path: object) -> Atomic:
    """The last part of each `path`.

    Examples:
        >>> basename("data/train.csv")
        'train.csv'
    """
    return _of_each(path, lambda text: os.path.basename(text.rstrip("/")))  # noqa: PTH119


@declare("base")
def dirname(path: object) -> Atomic:
    """Each `path` without its last part.

    Examples:
        >>> dirname(c("data/train.csv", "train.csv"))
        [1] "data" "."
    """

    def folder(text: str) -> str:
        # pathlib would tidy the path, which R leaves as it is written.
        return text and (os.path.dirname(re.sub("(?<=.)/+$", "", text)) or ".")  # noqa: PTH120

    return _of_each(path, folder)


@declare("base")
def file_exists(*paths: object) -> Vector:
    """Whether there is a file or a folder at each of the `paths`.

    Examples:
        >>> file_exists("no such file")
        [1] FALSE
    """
    return _is_each(paths, os.path.exists)


@declare("base")
def dir_exists(paths: object) -> Vector:
    """Whether there is a folder at each of the `paths`.

    Examples:
        >>> dir_exists(".")
        [1] TRUE
    """
    return _is_each([paths], os.path.isdir)


@declare("base")
def file_remove(*paths: object) -> Vector:
    """Delete the file at each of the `paths`, and say whether there was one.

    Examples:
        >>> file_remove(getfixture("tmp_path") / "none.csv")
        [1] FALSE
    """

    def removed(path: str) -> bool:
        if is_file := Path(path).is_file():
            Path(path).unlink()
        return is_file

    return _is_each(paths, removed)


@declare("base", visible=False, lacks=("recursive", "force", "expand"))
def unlink(x: object) -> None:
    """Delete the files at the paths `x`, which may have wildcards. Folders stay.

    Examples:
        >>> unlink(getfixture("tmp_path") / "*.csv")
    """
    for pattern in filter(None, _texts(x)):
        file_remove(*glob.glob(_expanded(pattern)))  # noqa: PTH207 (Path takes no whole pattern.)


@declare("base", visible=False)
def dir_create(path: str, showWarnings: bool = True, recursive: bool = False) -> bool:
    """Make the folder `path`, and with `recursive` those above it. Say whether it is new.

    R's `showWarnings` has no effect: a folder that is already there never gives a warning.

    Examples:
        >>> dir_create(getfixture("tmp_path") / "results")
        True
    """
    folder = Path(path).expanduser()
    is_new = not folder.exists()
    folder.mkdir(parents=recursive, exist_ok=True)
    return is_new


@declare("base")
def list_files(
    path: str = ".",
    pattern: str | None = None,
    *,
    full_names: bool = False,
    recursive: bool = False,
) -> Vector:
    """The names in a folder, in order, except those that start with a dot.

    Args:
        path: The folder.
        pattern: A regular expression that a name must match.
        full_names: Put `path` before each name.
        recursive: List the files of the folders inside, in place of those folders.

    Examples:
        >>> list_files(getfixture("tmp_path"), "csv$")
        character(0)
    """
    folder = Path(path).expanduser()
    found = (
        (each for each in folder.rglob("*") if each.is_file()) if recursive else folder.glob("*")
    )
    inner = [each.relative_to(folder) for each in found]
    # R reads the star of "*.csv" as if nothing stood there.
    names = [
        f"{path}/" * full_names + each.as_posix()
        for each in inner
        if not any(part.startswith(".") for part in each.parts)
        and (pattern is None or grepl(pattern.removeprefix("*"), each.name))
    ]
    return Vector(sort(Vector.of(character_cells(names))))


@declare("base")
def tempdir() -> str:
    """A folder of this process's own for temporary files.

    Examples:
        >>> dir_exists(tempdir())
        [1] TRUE
    """
    return _temporary_folder().name


@declare("base")
def tempfile(pattern: str = "file", tmpdir: str | None = None, fileext: str = "") -> Atomic:
    """A path that is free: `pattern`, random digits and `fileext`, in `tmpdir` or `tempdir()`.

    Examples:
        >>> from rstyle.library.base import tempfile
        >>> tempfile(fileext=".csv").endswith(".csv")
        True
    """
    return paste(tmpdir or tempdir(), "/", pattern, secrets.token_hex(8), fileext, sep="")


@functools.cache
def _temporary_folder() -> TemporaryDirectory[str]:
    """As in R, it is removed when the process ends."""
    folder = TemporaryDirectory(prefix="rstyle")
    atexit.register(folder.cleanup)
    return folder


def _of_each(path: object, function: Callable[[str], str]) -> Atomic:
    cells = character_cells([text and function(_expanded(text)) for text in _texts(path)])
    return like_without_names("" if isinstance(path, Path) else path, cells)


def _is_each(given: Iterable[object], test: Callable[[str], bool]) -> Vector:
    texts = _texts(*given)
    return Vector(np.array([bool(text) and test(_expanded(text)) for text in texts], dtype=bool))


def _texts(*paths: object) -> Array:
    return text_cells(c(*(str(x) if isinstance(x, Path) else x for x in paths)), "path").values


def _expanded(text: str) -> str:
    return os.path.expanduser(text)  # noqa: PTH111
