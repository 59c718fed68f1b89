"""The ``rstyle`` command."""

import argparse
import io
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from rstyle.lessons.comparison import compare, page_text, terminal_text
from rstyle.lessons.demo import run_demo
from rstyle.lessons.documents import Report, notebook_text, read_lesson, read_text
from rstyle.runtime.writing import write_text

DONE, INCOMPLETE, FAILED = 0, 1, 2


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    options = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Python reads its source as UTF-8, so `> lesson.py` must write that in any locale.
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        status: int = options.run(options)
    except OSError as error:
        print(f"rstyle: {error.filename or 'output'}: {error.strerror}", file=sys.stderr)
        return FAILED
    except ValueError as error:
        print(f"rstyle: {error}", file=sys.stderr)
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
        added.add_argument("lesson", type=_path, help="an .R, .Rmd or .qmd file")
        added.add_argument("-o", "--output", type=_path, metavar="FILE", help=output)
        added.add_argument(
            "--encoding", type=_encoding, default="utf-8", help="of R's files (default: UTF-8)"
        )
        return added

    translating = command(
        "translate",
        "write an R lesson in Python",
        "some lines were not translated",
        "a .py or .ipynb file (default: standard output)",
    )
    translating.add_argument("-f", "--force", action="store_true", help="replace an existing file")
    translating.set_defaults(run=_translate)

    comparing = command(
        "compare",
        "run a lesson in R and in Python, and show what each prints",
        "the outputs differ or there are none",
        "an .html page, with both sets of pictures (default: the terminal)",
    )
    comparing.add_argument("python", type=_path, nargs="?", help="default: the lesson, translated")
    comparing.add_argument(
        "--r-output", type=_path, metavar="FILE", help="what R printed, instead of running R"
    )
    comparing.add_argument(
        "--r-output-encoding", type=_encoding, metavar="ENCODING", help="default: as --encoding"
    )
    comparing.set_defaults(run=_compare)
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


def _translate(options: argparse.Namespace) -> int:
    output = _checked_output(options.output, ".py", ".ipynb")
    lesson = read_lesson(options.lesson, options.encoding)
    translation = lesson.translation()
    if output is None:
        print(translation.text, end="")
    else:
        text = notebook_text(lesson, translation) if output.suffix == ".ipynb" else translation.text
        # People finish a translation by hand, and a second run must not undo that.
        if output.exists() and not options.force and output.read_bytes() != text.encode():
            raise ValueError(f"{output} exists and may hold your edits: pass --force to replace it")
        write_text(output, text)
    _list_problems(lesson.reports(translation.problems))
    return INCOMPLETE if translation.problems else DONE


def _compare(options: argparse.Namespace) -> int:
    output = _checked_output(options.output, ".html", ".htm")
    lesson = read_lesson(options.lesson, options.encoding)
    transcript_encoding = options.r_output_encoding or options.encoding
    comparison = compare(
        lesson,
        options.lesson.resolve().parent,
        python=options.python and read_text(options.python, "utf-8", option=None),
        transcript=options.r_output
        and read_text(options.r_output, transcript_encoding, "--r-output-encoding"),
    )
    if output is None:
        width = shutil.get_terminal_size(fallback=(165, 24)).columns
        print(terminal_text(comparison, width, colour=sys.stdout.isatty()))
    else:
        write_text(output, page_text(comparison, options.lesson.name))
        print(f"{comparison.verdict} See {output}.")
    for folder in comparison.partly_copied:
        note = "the lesson ran with the files that it names in full, and only some of the others"
        print(f"rstyle: {folder} is large: {note}", file=sys.stderr)
    _list_problems(comparison.problems)
    return DONE if comparison.agrees else INCOMPLETE


def _checked_output(path: Path | None, *suffixes: str) -> Path | None:
    if path is not None and path.suffix not in suffixes:
        raise ValueError(f"--output must end in {' or '.join(suffixes)}, not {path.name!r}")
    return path


def _list_problems(problems: Sequence[Report]) -> None:
    for problem in problems:
        print(f"{problem.file}:{problem.line}: not translated: {problem.reason}", file=sys.stderr)
