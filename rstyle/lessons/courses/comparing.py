"""Compares a lesson from its files, or each lesson of a course."""

from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from html import escape
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from rstyle.lessons.comparison import compare, page_text
from rstyle.lessons.comparison.in_r import required_rscript
from rstyle.lessons.comparison.page import counts_markup, framed, is_our_page
from rstyle.lessons.comparison.results import Comparison, Status
from rstyle.lessons.courses.listing import explained, read_course
from rstyle.lessons.courses.tables import missing_names, table_text
from rstyle.lessons.courses.translating import list_problems, tell
from rstyle.lessons.documents import Lesson, Report, read_text
from rstyle.runtime.writing import write_text

_HEADINGS = [status.value.capitalize() for status in Status]


@dataclass(frozen=True)
class Request:
    """What `compare` is given besides the R: files for a lesson, and folders for a course.

    Attributes:
        python: The Python side, in place of a fresh translation.
        transcript: What R printed, in place of running it.
        transcript_encoding: The encoding of that.
        page: Where to write the comparison.
        force: Whether that may replace a file that `compare` did not write.
    """

    python: Path | None
    transcript: Path | None
    transcript_encoding: str
    page: Path | None
    force: bool


class _Result(NamedTuple):
    counts: dict[Status, int]
    agrees: bool
    problems: list[Report]


def compare_lesson(lesson: Lesson, title: str, request: Request) -> Comparison:
    """Run both sides, and write the page if one is asked for."""
    _check_free(request.page, request.force)
    python, transcript, encoding = request.python, request.transcript, request.transcript_encoding
    comparison = compare(
        lesson,
        python=read_text(python, "utf-8", option=None) if python else None,
        transcript=read_text(transcript, encoding, "--r-output-encoding") if transcript else None,
    )
    if request.page:
        write_text(request.page, page_text(comparison, title))
    return comparison


def list_remarks(comparison: Comparison) -> None:
    """Tell what the comparison itself does not show."""
    for folder in comparison.partly_copied:
        note = "the lesson ran with the files that it names in full, and only some of the others"
        tell(f"rstyle: {folder} is large: {note}")
    list_problems(comparison.problems)


def compare_course(folder: Path, encoding: str, request: Request) -> bool:
    """Compare each lesson, print a table, and tell whether all agree."""
    for given in filter(None, [request.python, request.transcript]):
        if not given.is_dir():
            raise ValueError(f"{given} must be a folder, as {folder} is")
    if not request.transcript:
        required_rscript()
    index = request.page and request.page / "index.html"
    _check_free(index, request.force)
    course = read_course(folder, encoding, request.page)
    names = course.translated_names()
    results: dict[Path, _Result | str] = {}
    for number, (path, lesson) in enumerate(course.lessons.items(), 1):
        tell(f"Comparing {path} ({number} of {len(names)})")
        results[path] = _attempt(lesson, path, _own_request(request, path, names[path]))
    results |= course.unreadable
    done = [result for result in results.values() if isinstance(result, _Result)]
    totals = {status: sum(result.counts[status] for result in done) for status in Status}
    rows = [
        [path, *(result.counts.values() if isinstance(result, _Result) else ["failed", "", "", ""])]
        for path, result in results.items()
    ]
    table = table_text(["Lesson", *_HEADINGS], [*rows, ["All", *totals.values()]])
    print("\n\n".join(filter(None, [table, missing_names(p for r in done for p in r.problems)])))
    if index:
        index.parent.mkdir(parents=True, exist_ok=True)
        write_text(index, framed(folder.resolve().name, _index(results, totals)))
        print(f"\nSee {index}.")
    # A script that only defines functions has nothing to compare, and that is no fault here.
    judged = [result for result in done if any(result.counts.values())]
    return len(done) == len(results) and bool(judged) and all(each.agrees for each in judged)


def _check_free(page: Path | None, force: bool) -> None:
    """The knitted ``lesson.html`` is easily named by mistake."""
    if page and not force and page.is_file() and page.stat().st_size and not is_our_page(page):
        raise ValueError(f"{page} exists and is no comparison: pass --force to replace it")


def _own_request(request: Request, path: Path, translated: Path) -> Request:
    """The files for one lesson. One that has no script in the Python folder is translated."""
    python = request.python and request.python / translated
    transcript = request.transcript and request.transcript / path.with_suffix(".txt")
    if transcript and not transcript.exists() and transcript.with_suffix(".Rout").exists():
        transcript = transcript.with_suffix(".Rout")
    return replace(
        request,
        python=python if python and python.suffix == ".py" and python.exists() else None,
        transcript=transcript,
        page=request.page and request.page / _page_name(path),
    )


def _page_name(lesson: Path) -> str:
    return f"{lesson.as_posix()}.html"


def _attempt(lesson: Lesson | str, path: Path, request: Request) -> _Result | str:
    """Like R, Python starts afresh for each lesson, which thus cannot change or stop the next."""
    try:
        if isinstance(lesson, str):
            raise ValueError(lesson)
        if request.page:
            request.page.parent.mkdir(parents=True, exist_ok=True)
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            return process.submit(_result, lesson, path.as_posix(), request).result()
    except Exception as error:  # One bad file must not stop the others.
        tell(f"rstyle: {explained(error)}")
        return explained(error)


def _result(lesson: Lesson, title: str, request: Request) -> _Result:
    list_remarks(comparison := compare_lesson(lesson, title, request))
    return _Result(comparison.counts, comparison.agrees, comparison.problems)


def _index(results: dict[Path, _Result | str], totals: dict[Status, int]) -> str:
    rows = [f"<tr>{''.join(f'<th>{heading}</th>' for heading in ['Lesson', *_HEADINGS])}</tr>"]
    for path, result in results.items():
        name = escape(path.as_posix())
        if isinstance(result, str):
            cells = f'<td>{name}</td><td colspan="4">{escape(result)}</td>'
        else:
            link = f'<td><a href="./{quote(_page_name(path))}">{name}</a></td>'
            cells = link + "".join(f"<td>{count}</td>" for count in result.counts.values())
        rows.append(f"<tr>{cells}</tr>")
    return f'{counts_markup(totals, {})}\n<table class="lessons">\n{"".join(rows)}\n</table>'
