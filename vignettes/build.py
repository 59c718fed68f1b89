"""Makes the notebooks from their R Markdown sources, and runs them: ``python -m vignettes.build``.

A lesson has two editions. In one, each R chunk is replaced by its translation. The other also
shows the R above that, and keeps the quoted paragraphs that start with "In R". A Python chunk,
for what only rstyle has, becomes a cell as it is. A source without R chunks has one edition.
"""

import argparse
import base64
import copy
import io
import os
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image

from rstyle.lessons.documents import read_lesson
from rstyle.lessons.notebooks import cell_code, first_cell_code

FOLDER = Path(__file__).parent
SOURCES = sorted(FOLDER.glob("sources/*.Rmd"))
DATA_FILES = sorted(FOLDER.glob("sources/*.csv"))
PYTHON_EDITION, R_EDITION = FOLDER / "python", FOLDER / "python-and-r"

_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
_PICTURE_COLOURS = 32
_ABOUT_R = {"tags": ["r"]}
_REMARK_ON_R = re.compile(r"(^> In R\b.*(?:\n> .*)*)", re.MULTILINE)
_HOW_TO_READ = (
    "*In the code, `d.r.x` is the column or field `x` of `d`, and `c(1, 2)` is a vector. The "
    "bracket `d.rloc[rows, columns]` picks by name, by condition or by position. Positions count "
    "from 1, `1:3` includes 3, and a negative position leaves that one out.*"
)
_HOW_TO_READ_R = (
    "*Each piece of R stands above its Python, and both print the text below them. `.r` is R's "
    "`$`, and `.rloc[]` its bracket. What is imported from `rstyle.library.base` is R's too.*"
)


def notebook_of(source: Path) -> NotebookNode:
    """The cells of both editions, not yet run."""
    cells = [cell for cell in _cells(source) if cell.source]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    return new_notebook(cells=cells, metadata={"kernelspec": _KERNEL})


def editions(source: Path, notebook: NotebookNode) -> dict[Path, NotebookNode]:
    """The notebooks to hand out, by their paths. The first has all the cells."""
    name = f"{source.stem}.ipynb"
    without_r = copy.deepcopy(notebook)
    without_r.cells = [cell for cell in without_r.cells if cell.metadata != _ABOUT_R]
    if without_r == notebook:
        return {FOLDER / name: notebook}
    return {R_EDITION / name: notebook, PYTHON_EDITION / name: without_r}


def run(notebook: NotebookNode, folder: Path = FOLDER) -> None:
    """Fill in the outputs, from a new kernel in `folder`, with nothing that varies between runs."""
    client = NotebookClient(
        notebook,
        record_timing=False,
        coalesce_streams=True,
        resources={"metadata": {"path": folder}},
    )
    client.execute(env=_environment())
    notebook.metadata.language_info = {"name": "python"}
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        # A progress bar, which shows only if the work is slow, leaves an empty output.
        cell.outputs = [output for output in cell.outputs if output.get("data") != {}]
        for output in cell.outputs:
            _tidy(output)


def _cells(source: Path) -> Iterator[NotebookNode]:
    lesson = read_lesson(source, "utf-8")
    translation = lesson.translation()
    if translation.problems:
        raise ValueError(f"{source.name} has R that was not translated: {translation.problems}")
    for cell in lesson.cells:
        text = lesson.text_in(cell.lines).strip()
        if cell.kind == "listing":
            yield new_code_cell(lesson.text_in(cell.lines[1:-1]).strip())
        elif cell.kind == "markdown":
            for place, part in enumerate(_REMARK_ON_R.split(text)):
                yield _about_r(part) if place % 2 else new_markdown_cell(part.strip())
        elif text.startswith("library("):  # The chunk that loads packages stands for the imports.
            yield new_markdown_cell(_HOW_TO_READ)
            yield _about_r(_HOW_TO_READ_R)
            yield _about_r(f"```r\n{text}\n```")
            yield new_code_cell(first_cell_code(translation).strip())
        else:
            yield _about_r(f"```r\n{text}\n```")
            yield new_code_cell(cell_code(translation, cell).strip())


def _about_r(markdown: str) -> NotebookNode:
    return new_markdown_cell(markdown, metadata=_ABOUT_R)


def _environment() -> dict[str, str]:
    """The kernel draws inline, and it and its ``!python`` use this interpreter and checkout."""
    inherited = {name: value for name, value in os.environ.items() if name != "MPLBACKEND"}
    return inherited | {
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
        "PYTHONPATH": str(FOLDER.parent),
    }


def _tidy(output: NotebookNode) -> None:
    if output.output_type == "stream":
        output.text = output.text.replace("\r\n", "\n")  # A shell command writes to a terminal.
    elif picture := output.get("data", {}).get("image/png"):
        output.data = {"image/png": _compressed(picture), "text/plain": "<Figure>"}


def _compressed(picture: str) -> str:
    image = Image.open(io.BytesIO(base64.b64decode(picture))).convert("RGB")
    smaller = io.BytesIO()
    image.quantize(_PICTURE_COLOURS, Image.Quantize.MAXCOVERAGE).save(smaller, "png", optimize=True)
    return base64.b64encode(smaller.getvalue()).decode()


def main() -> None:
    parser = argparse.ArgumentParser(description="Build and run the notebook lessons.")
    parser.add_argument("sources", nargs="*", type=Path, default=SOURCES, help="default: all")
    for folder in (PYTHON_EDITION, R_EDITION):
        folder.mkdir(exist_ok=True)
        for file in DATA_FILES:
            shutil.copy(file, folder)
    for source in parser.parse_args().sources:
        notebook = notebook_of(source)
        run(notebook, next(iter(editions(source, notebook))).parent)
        for path, edition in editions(source, notebook).items():
            nbformat.write(edition, path)
            print(path.relative_to(FOLDER))


if __name__ == "__main__":
    main()
