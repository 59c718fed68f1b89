"""``python -m oracle.record [SCRIPT.R ...]`` saves R's answers beside their scripts."""

import sys
from pathlib import Path

from oracle.session import output_of

TESTS = Path(__file__).parent.parent / "tests"


def scripts() -> list[Path]:
    """Every script for the reference R.

    A name that starts with _ is only for `source()`, and a script in a subfolder needs another R.
    """
    return sorted(TESTS.glob("**/recorded/[!_]*.R"))


def answers_of(script: Path) -> str:
    """What the script prints, with its own folder in the R variable `here`."""
    return output_of(script.read_text(encoding="utf-8"), {"here": str(script.resolve().parent)})


if __name__ == "__main__":
    for path in [Path(name) for name in sys.argv[1:]] or scripts():
        path.with_suffix(".txt").write_text(answers_of(path), encoding="utf-8", newline="\n")
        print("recorded", path)
