"""Writes the translation of a lesson, or of a course, without losing any file of the user's."""

import filecmp
import shutil
import sys
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from rstyle.lessons.comparison.terminal import harmless
from rstyle.lessons.courses.listing import Course, explained, read_course, side_file_of
from rstyle.lessons.courses.tables import missing_names, table_text
from rstyle.lessons.documents import Lesson, Report
from rstyle.lessons.notebooks import notebook_of
from rstyle.lessons.translation import REFUSAL
from rstyle.runtime.writing import write_text

_LONGEST_LIST = 20  # Of the lessons that came through whole.


@dataclass(frozen=True)
class Written:
    """How many statements a lesson has, how many came through, and what is left to do."""

    statements: int
    translated: int
    problems: list[Report]


class Kept(ValueError):
    """A file is in the way. People finish a translation by hand, which a rerun must not undo."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} exists and may hold your edits: pass --force to replace it")


def tell(message: str) -> None:
    """Write a line to standard error."""
    print("\n".join(map(harmless, message.split("\n"))), file=sys.stderr)


def list_problems(problems: Iterable[Report]) -> None:
    """Tell each, in the form that editors link to its line."""
    for problem in problems:
        tell(f"{problem.file}:{problem.line}: not translated: {problem.reason}")


def translate_lesson(lesson: Lesson, output: Path | None, *, force: bool) -> Written:
    """Write a script, a notebook with its side file, or without an `output` to the screen."""
    translation = lesson.translation()
    if output is None:
        print(translation.text, end="")
    elif output.suffix == ".ipynb":
        side_file = side_file_of(output)
        notebook = notebook_of(lesson, translation, side_file.name)
        hidden = {side_file: notebook.hidden} if notebook.hidden else {}
        _write_all(hidden | {output: notebook.text}, force)
        for file, line, remark in notebook.remarks:
            tell(f"{file}:{line}: {remark}")
        if hidden:
            tell(f"{output} runs the code that knitr hides from {side_file}: hand out both")
    else:
        _write_all({output: translation.text}, force)
    list_problems(problems := lesson.reports(translation.problems))
    steps = [step for step in translation.steps if step.is_code]
    return Written(len(steps), sum(REFUSAL not in step.python for step in steps), problems)


def translate_course(folder: Path, output: Path, encoding: str, *, force: bool) -> bool:
    """Translate and copy all that `folder` has, print a table, and tell whether nothing is left."""
    if folder.resolve().is_relative_to(output.resolve()):
        raise ValueError(f"{output} holds the course itself: name a folder of its own for --output")
    course = read_course(folder, encoding, output)
    output.mkdir(parents=True, exist_ok=True)
    names = course.translated_names()
    rows, problems, whole = [], [], []
    for path, lesson in course.lessons.items():
        result = _attempt(lesson, output / names[path], force)
        if isinstance(result, str):
            rows.append([path, result, ""])
            continue
        problems += result.problems
        share = f"{result.translated} of {result.statements}"
        if result.translated == result.statements and result.problems:
            share += ", see above"
        rows.append([path, share, names[path]])
        whole += [] if result.problems else [rows[-1]]
    if len(whole) > _LONGEST_LIST:
        rows = [row for row in rows if row not in whole]
    for reason in course.unreadable.values():
        tell(f"rstyle: {reason}")
    copied = sum(_copy(folder / path, output / path, force) for path in course.others)
    parts = [
        table_text(["Lesson", "Statements translated", "Written as"], rows),
        missing_names(problems),
        _summary(course, len(whole), copied),
    ]
    print("\n\n".join(filter(None, parts)))
    is_whole = len(whole) == len(course.lessons) and copied == len(course.others)
    return is_whole and not course.unreadable


def _attempt(lesson: Lesson | str, output: Path, force: bool) -> Written | str:
    """What was written, or in a word or two why nothing was."""
    try:
        if isinstance(lesson, str):
            raise ValueError(lesson)
        output.parent.mkdir(parents=True, exist_ok=True)
        return translate_lesson(lesson, output, force=force)
    except Exception as error:  # One bad file must not stop the others.
        tell(f"rstyle: {explained(error)}")
        return "kept your file" if isinstance(error, Kept) else "failed, see above"


def _write_all(texts: dict[Path, str], force: bool) -> None:
    """A notebook and its side file belong together, so if one is in the way neither is written."""
    for path, text in texts.items():
        if not force and path.exists() and path.read_bytes() != text.encode():
            raise Kept(path)
    for path, text in texts.items():
        write_text(path, text)


def _copy(source: Path, target: Path, force: bool) -> bool:
    """Whether `target` is now a copy. It is replaced whole or not at all, and never via a link."""
    try:
        if not source.is_file():
            raise ValueError(f"{source} is not copied: it is a broken link, a pipe or a device")
        if target.exists() and filecmp.cmp(source, target, shallow=False):
            return True
        if not force and (target.exists() or target.is_symlink()):
            raise Kept(target)
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".rstyle-", dir=target.parent) as scratch:
            Path(shutil.copy2(source, scratch)).replace(target)
    except (OSError, ValueError) as error:
        tell(f"rstyle: {explained(error)}")
        return False
    return True


def _summary(course: Course, whole: int, copied: int) -> str:
    lines = [
        f"Lessons that came through whole: {whole} of {len(course.lessons)}. "
        f"Other files copied: {copied} of {len(course.others)}."
    ]
    left_out = {
        "Part of other documents, and not written apart": course.children,
        "Not copied, since R's tools made them": course.passed_over,
    }
    lines += [f"{why}: {', '.join(map(str, paths))}." for why, paths in left_out.items() if paths]
    return "\n".join(map(harmless, lines))
