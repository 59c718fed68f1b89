"""``python -m benchmarks.start``: how long a first script takes, compiling and ever after."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BASELINE = "import pandas, numba, formulaic"
SCRIPT = """
from rstyle import *
set_seed(1)
iris = data("iris")
train = sample(nrow(iris), 100)
for model in rpart, naiveBayes, svm:
    fit = model("Species ~ .", iris.rloc[train, ])
    print(table(predict(fit, iris.rloc[-train, ], type="class"), iris.Species.rloc[-train]))
"""


def seconds(code: str, scratch: Path) -> float:
    """The wall time of a new interpreter that runs `code` from a file, as a student's would."""
    (scratch / "script.py").write_text(code, encoding="utf-8")
    settings = {
        "NUMBA_CACHE_DIR": str(scratch),
        "PYTHONPATH": str(Path(__file__).parent.parent),
        "PYTHONDONTWRITEBYTECODE": "",
    }
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, scratch / "script.py"],
        env=os.environ | settings,
        stdout=subprocess.DEVNULL,
        check=True,
    )
    return time.perf_counter() - start


def report() -> str:
    """A Markdown table of both times, in units of the baseline's."""
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        seconds("import rstyle", scratch)  # Writes the bytecode, as installing does.
        first = seconds(SCRIPT, scratch)
        pairs = [(seconds(BASELINE, scratch), seconds(SCRIPT, scratch)) for _ in range(7)]
    unit, later = map(statistics.median, zip(*pairs, strict=True))
    runs = {f"T: `{BASELINE}`": unit, "the first run, which compiles": first, "later runs": later}
    rows = [f"| {name} | {took:.2f} s | {took / unit:.1f} T |" for name, took in runs.items()]
    return "\n".join(["| run | time | in units of T |", "|---|--:|--:|", *rows])


if __name__ == "__main__":
    print(report())
