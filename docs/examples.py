"""Runs the manual's examples. ``python -m docs.examples [PAGE ...]`` draws their pictures again."""

import contextlib
import doctest
import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from PIL import Image

import rstyle
from rstyle.graphics.pages import collect_pictures

DOCS = Path(__file__).parent
# A block of Python, and the file of the picture that follows it, if one does.
EXAMPLE = re.compile(
    r"^```(?:python|pycon)\n(?P<code>.*?)^```$(?:\n\n!\[[^]]*\]\(gallery/(?P<picture>.*?)\))?",
    re.DOTALL | re.MULTILINE,
)
_MOST_PIXELS_ACROSS = 1000
_DOTS_PER_INCH = 80


def run_examples(page: Path) -> Iterator[tuple[str, Figure]]:
    """Run a page's blocks, which share their variables, and give each picture that it shows.

    They run in a temporary folder, and a block with prompts must print what it shows.
    """
    text = page.read_text(encoding="utf-8")
    variables = {name: getattr(rstyle, name) for name in rstyle.__all__}
    variables |= {"np": np, "pd": pd, "__name__": "__main__"}
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        for block in EXAMPLE.finditer(text):
            line = text.count("\n", 0, block.start("code"))
            run = _check_session if block["code"].startswith(">>>") else _run_script
            with collect_pictures() as figures:
                run(block["code"], variables, page, line)
            if block["picture"]:
                [figure] = figures
                yield block["picture"], figure


def _check_session(code: str, variables: dict[str, Any], page: Path, line: int) -> None:
    # To doctest, a blank line would end an output. The reader should see it as R prints it.
    code = re.sub(r"(?m)^\n", "<BLANKLINE>\n", code)
    test = doctest.DocTestParser().get_doctest(code, {}, page.name, str(page), line)
    test.globs = variables
    flags = doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS
    if doctest.DocTestRunner(verbose=False, optionflags=flags).run(test, clear_globs=False).failed:
        raise AssertionError(f"the example at {page}:{line} does not print what it shows")


def _run_script(code: str, variables: dict[str, Any], page: Path, line: int) -> None:
    # From a file, since headings and `Call:` lines come from the source text.
    script = Path(f"{page.stem}_line_{line}.py").absolute()
    script.write_text(code, encoding="utf-8")
    exec(compile(code, script, "exec"), variables)


def save_small(figure: Figure, path: Path) -> None:
    """Save a picture in few colours, and not much wider than a page of the manual."""
    figure.savefig(path, dpi=min(_DOTS_PER_INCH, _MOST_PIXELS_ACROSS / figure.get_figwidth()))
    with Image.open(path) as picture:
        small = picture.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE)
    small.save(path, optimize=True)


if __name__ == "__main__":
    for page in map(Path, sys.argv[1:] or DOCS.glob("*.md")):
        for name, figure in run_examples(page):
            save_small(figure, DOCS / "gallery" / name)
