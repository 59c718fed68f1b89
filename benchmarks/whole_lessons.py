"""``python -m benchmarks.whole_lessons``: translated lessons beside `Rscript`, with their start."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.cases.lessons import SCRIPTS
from benchmarks.report import duration, ratio
from oracle import have_r
from rstyle.lessons.translation import translate

LESSONS = [
    "pruning_lab",
    "svm_lab",
    "random_forests",
    "cross_validation",
    "tuning",
    "styles_from_scratch",
]
_RUNS = 3


def _seconds(command: list[str], folder: str) -> float:
    """The median wall time, after a first run that may compile."""
    settings = {"PYTHONPATH": str(Path(__file__).parents[1]), "PYTHONDONTWRITEBYTECODE": ""}
    environment, times = os.environ | settings | {"MPLBACKEND": "Agg"}, []
    for _ in range(1 + _RUNS):
        start = time.perf_counter()
        subprocess.run(command, cwd=folder, env=environment, capture_output=True, check=True)
        times.append(time.perf_counter() - start)
    return statistics.median(times[1:])


def _line(lesson: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        script = Path(shutil.copy(SCRIPTS / f"{lesson}.R", folder))
        translation = script.with_suffix(".py")
        translation.write_text(translate(script.read_text("utf-8")).text, "utf-8")
        ours = _seconds([sys.executable, translation.name], folder)
        against_r = ratio(_seconds(["Rscript", script.name], folder) / ours) if have_r() else ""
    return f"| {lesson} | {duration(ours)} | {against_r} |"


def report() -> str:
    """A Markdown table."""
    return "\n".join(["| lesson | rstyle | against R |", "|---|--:|--:|", *map(_line, LESSONS)])


if __name__ == "__main__":
    print(report())
