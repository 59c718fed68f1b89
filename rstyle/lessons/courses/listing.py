"""The files of a course, and the names that they get in its translation."""

import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from rstyle.lessons.documents import Lesson, is_document, read_lesson

_UNSEEN = (".", "__pycache__")
# What R's tools keep in a project.
_TOOLS = ("renv", "packrat", "rsconnect", "_freeze", "_site", "_book")
# What knitting leaves beside a document. It shows R, and may show solutions.
_KNITTED = (".html", ".nb.html", ".pdf", ".docx", ".md", ".tex", "_files", "_cache")
# Python looks for modules beside a script first, so a lesson of such a name would break the rest.
_LIBRARIES = "rstyle numpy pandas scipy numba formulaic matplotlib plotnine joblib regex yaml tqdm"
_MODULES = {*sys.stdlib_module_names, *_LIBRARIES.split()}


@dataclass(frozen=True)
class Course:
    """A folder's files, by their paths within it.

    Attributes:
        lessons: Each script and document, or why it cannot be read.
        children: The documents that others take in.
        others: The data, and whatever else is to be copied.
        passed_over: What belongs to R's tools, or was knitted.
        unreadable: The folders that cannot be listed, and why.
    """

    folder: Path
    lessons: dict[Path, Lesson | str]
    children: list[Path]
    others: list[Path]
    passed_over: list[Path]
    unreadable: dict[Path, str]

    def translated_names(self) -> dict[Path, Path]:
        """For each script its Python, and for each document its notebook. No two files clash."""
        taken = {str(path).casefold() for path in self.others}  # As on Windows and macOS.
        names = {}
        for path in sorted(self.lessons, key=is_document):
            stem = path.stem
            while True:
                chosen = [path.with_name(f"{stem}.py")]
                if is_document(path):
                    chosen = [notebook := path.with_name(f"{stem}.ipynb"), side_file_of(notebook)]
                keys = {str(each).casefold() for each in chosen}
                if taken.isdisjoint(keys) and (is_document(path) or stem not in _MODULES):
                    break
                stem += f"_{path.suffix[1:]}"
            taken |= keys
            names[path] = chosen[0]
        return names


def side_file_of(notebook: Path) -> Path:
    """Where a notebook's hidden code goes."""
    return notebook.with_name(f"{notebook.stem}_hidden.py")


def explained(error: Exception) -> str:
    """Why a file failed, in words for its owner."""
    if isinstance(error, OSError):
        return f"{error.filename or 'output'}: {error.strerror}"
    return str(error) if isinstance(error, ValueError) else f"rstyle failed: {error!r}"


def read_course(folder: Path, encoding: str, output: Path | None) -> Course:
    """The course in `folder`, without the folder for the `output`, which may lie inside it."""
    course = Course(folder, {}, [], [], [], {})
    for path in _files(course, Path(), [output.resolve()] if output else []):
        if is_document(path) or path.suffix.lower() == ".r":
            try:
                course.lessons[path] = read_lesson(folder / path, encoding, folder)
            except Exception as error:  # One bad file must not stop the others.
                course.lessons[path] = explained(error)
        else:
            course.others.append(path)
    read = (lesson for lesson in course.lessons.values() if isinstance(lesson, Lesson))
    children = {child.resolve() for lesson in read for child in lesson.children}
    course.children.extend(path for path in course.lessons if (folder / path).resolve() in children)
    for path in course.children:
        del course.lessons[path]
    if not course.lessons:
        raise ValueError(f"{folder} has no .R, .Rmd or .qmd file")
    return course


def _files(course: Course, inner: Path, closed: list[Path]) -> Iterator[Path]:
    """Links are followed, except to a folder on the way here, or above one."""
    here = course.folder / inner
    try:
        entries = sorted(entry for entry in here.iterdir() if not entry.name.startswith(_UNSEEN))
    except OSError as error:
        course.unreadable[inner] = explained(error)
        return
    closed = [*closed, here.resolve()]
    knitted = {entry.stem + end for entry in entries if is_document(entry) for end in _KNITTED}
    for entry in entries:
        if entry.name in (*_TOOLS, *knitted, "renv.lock") or entry.suffix == ".Rproj":
            course.passed_over.append(inner / entry.name)
        elif not os.path.isdir(entry):  # noqa: PTH112  Path's raises where access is denied.
            yield inner / entry.name
        elif not any(_covers(entry, folder) for folder in closed):
            yield from _files(course, inner / entry.name, closed)


def _covers(entry: Path, folder: Path) -> bool:
    real = entry.resolve()
    return real == folder or (entry.is_symlink() and folder.is_relative_to(real))
