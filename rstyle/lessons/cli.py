"""The ``rstyle`` command."""

import argparse
import io
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from rstyle.lessons.comparison import terminal_text
from rstyle.lessons.courses.comparing import Request, compare_course, compare_lesson, list_remarks
from rstyle.lessons.courses.listing import explained
from rstyle.lessons.courses.translating import tell, translate_course, translate_lesson
from rstyle.lessons.demo import run_demo
from rstyle.lessons.documents import read_lesson
from rstyle.lessons.rehearsal import compile_everything

DONE, INCOMPLETE, FAILED = 0, 1, 2


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    options = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Python reads its source as UTF-8, so `> lesson.py` must write that in any locale.
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        status: int = options.run(options)
    except (OSError, ValueError) as error:
        tell(f"rstyle: {explained(error)}")
        return FAILED
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="rstyle",
        description="R's predictive modelling in Python. Without a command, runs a demo on iris.",
    )
    parser.set_defaults(run=_demo)
    commands = parser.add_subparsers(title="commands")

    def command(name: str, purpose: str, status: str, output: str) -> argparse.ArgumentParser:
        epilog = f"The exit status is 1 if {status}, and 2 if the command could not run."
        added = commands.add_parser(name, help=purpose, description=purpose, epilog=epilog)
        added.add_argument("lesson", type=_path, help="an .R, .Rmd or .qmd file, or a folder")
        added.add_argument("-o", "--output", type=_path, metavar="PATH", help=output)
        added.add_argument("-f", "--force", action="store_true", help="replace existing files")
        added.add_argument(
            "--encoding", type=_encoding, default="utf-8", help="of R's files (default: UTF-8)"
        )
        return added

    translating = command(
        "translate",
        "write an R lesson, or a course, in Python",
        "some lines were not translated",
        "a .py or .ipynb file (default: standard output), or a folder for a folder",
    )
    translating.set_defaults(run=_translate)

    comparing = command(
        "compare",
        "run a lesson in R and in Python, and show what each prints",
        "the outputs differ or there are none",
        "an .html page with the pictures (default: the terminal), or a folder for a folder",
    )
    comparing.add_argument("python", type=_path, nargs="?", help="default: the lesson, translated")
    comparing.add_argument(
        "--r-output", type=_path, metavar="PATH", help="what R printed, instead of running R"
    )
    comparing.add_argument(
        "--r-output-encoding", type=_encoding, metavar="ENCODING", help="default: as --encoding"
    )
    comparing.set_defaults(run=_compare)

    purpose = "compile every model now, so that no script waits for that later"
    commands.add_parser("compile", help=purpose, description=purpose).set_defaults(run=_compile)
    return parser


def _path(name: str) -> Path:
    """Windows' shells leave ``~`` as it is."""
    return Path(name).expanduser()


def _encoding(name: str) -> str:
    try:
        "".encode(name)
    except LookupError:
        raise argparse.ArgumentTypeError(f"{name!r} is not an encoding") from None
    return name


def _demo(options: argparse.Namespace) -> int:
    run_demo(Path("iris-tree.png"))
    return DONE


def _compile(options: argparse.Namespace) -> int:
    for part in compile_everything():
        print(part, flush=True)
    return DONE


def _translate(options: argparse.Namespace) -> int:
    if options.lesson.is_dir():
        if (output := _checked_folder(options.output)) is None:
            raise ValueError(f"{options.lesson} is a folder: name another with --output")
        is_whole = translate_course(options.lesson, output, options.encoding, force=options.force)
    else:
        lesson = read_lesson(options.lesson, options.encoding)
        output = _checked_file(options.output, ".py", ".ipynb")
        is_whole = not translate_lesson(lesson, output, force=options.force).problems
    return DONE if is_whole else INCOMPLETE


def _compare(options: argparse.Namespace) -> int:
    encoding = options.r_output_encoding or options.encoding
    request = Request(options.python, options.r_output, encoding, options.output, options.force)
    if options.lesson.is_dir():
        _checked_folder(options.output)
        return DONE if compare_course(options.lesson, options.encoding, request) else INCOMPLETE
    lesson = read_lesson(options.lesson, options.encoding)
    output = _checked_file(options.output, ".html", ".htm")
    comparison = compare_lesson(lesson, options.lesson.name, request)
    if output is None:
        width = shutil.get_terminal_size(fallback=(165, 24)).columns
        print(terminal_text(comparison, width, colour=sys.stdout.isatty()))
    else:
        print(f"{comparison.verdict} See {output}.")
    list_remarks(comparison)
    return DONE if comparison.agrees else INCOMPLETE


def _checked_file(path: Path | None, *suffixes: str) -> Path | None:
    if path is not None and path.suffix not in suffixes:
        raise ValueError(f"--output must end in {' or '.join(suffixes)}, not {path.name!r}")
    return path


def _checked_folder(path: Path | None) -> Path | None:
    if path is not None and (path.is_file() or path.suffix in (".py", ".ipynb", ".html", ".htm")):
        raise ValueError(f"for a folder, --output must be a folder too, not {path.name!r}")
    return path
