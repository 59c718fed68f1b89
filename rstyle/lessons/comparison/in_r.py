"""Runs a lesson with Rscript."""

import os
import re
import secrets
import shutil
import subprocess
import tempfile
from pathlib import Path

from rstyle.lessons.comparison.results import Outcome

_DRIVER = Path(__file__).with_name("driver.R")
_MACOS_FOLDERS = ["/Library/Frameworks/R.framework/Resources/bin", "/opt/homebrew/bin"]


def find_rscript() -> str | None:
    """Rscript on the PATH, or else the newest from R's installers, which may not put it there."""
    on_windows = [
        folder
        for variable, inside in (("PROGRAMFILES", "R"), ("LOCALAPPDATA", "Programs/R"))
        if variable in os.environ
        for folder in Path(os.environ[variable], inside).glob("R-*/bin")
    ]
    on_windows.sort(key=lambda folder: [-int(n) for n in re.findall(r"\d+", folder.parent.name)])
    folders = os.pathsep.join([*map(str, on_windows), *_MACOS_FOLDERS])
    return shutil.which("Rscript") or shutil.which("Rscript", path=folders)


def required_rscript() -> str:
    """The same, or a ValueError that says what to do without it."""
    if (rscript := find_rscript()) is None:
        raise ValueError(
            "there is no Rscript on the PATH or in R's usual folders: install R, or save what R "
            "prints for the lesson (Rscript lesson.R > lesson.txt) and pass --r-output lesson.txt"
        )
    return rscript


def run_in_r(code: str, folder: Path, start: Path) -> list[Outcome]:
    """Run `code` in `folder`. A statement that fails does not stop those after it.

    R starts in `start`, whose .Rprofile may say where a project's packages are.
    """
    rscript = required_rscript()
    marker = secrets.token_hex()
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "lesson.R").write_text(code, encoding="utf-8")
        finished = subprocess.run(
            [rscript, "--no-save", "--no-restore", _DRIVER, scratch, marker, folder],
            cwd=start,
            stdin=subprocess.DEVNULL,
            capture_output=True,
        )
        pictures = {path.name: path.read_bytes() for path in Path(scratch).glob("*.png")}
    # Read as bytes, because a progress bar's carriage returns end no line.
    output, errors = (
        each.decode("utf-8", "replace").replace("\r\n", "\n")
        for each in (finished.stdout, finished.stderr)
    )
    if finished.returncode:
        raise ValueError(f"R could not run the lesson:\n{errors.strip()}")
    return _outcomes(output.split(marker), code.split("\n"), pictures)


def _outcomes(pieces: list[str], lines: list[str], files: dict[str, bytes]) -> list[Outcome]:
    """One outcome for each statement, or for those that share a line."""
    outcomes: list[Outcome] = []
    last_line = 0
    for output, report in zip(pieces[::2], pieces[1::2], strict=False):
        start, end, names, error = report.split(" ", 3)
        earlier = outcomes.pop() if int(start) == last_line else Outcome(line=int(start))
        last_line = int(end)
        code = "\n".join(lines[earlier.line - 1 : last_line])
        errors = earlier.errors + ((error,) if error else ())
        pictures = (*earlier.pictures, *(files[name] for name in names.split(",") if name))
        output = earlier.output + output
        outcomes.append(Outcome(code, earlier.line, output, errors, pictures=pictures))
    return outcomes
