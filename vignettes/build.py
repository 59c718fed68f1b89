"""Makes each notebook from its R Markdown source, and runs it: ``python -m vignettes.build``.

An R chunk becomes two cells: the R as it stands, and its translation. A Python chunk, for what
only rstyle has, becomes a cell as it is.
"""

import argparse
import base64
import io
import os
import sys
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image

from rstyle.lessons.documents import read_lesson
from rstyle.lessons.notebooks import cell_code

FOLDER = Path(__file__).parent
SOURCES = sorted(FOLDER.glob("sources/*.Rmd"))

_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
_PICTURE_COLOURS = 64
_HOW_TO_READ = (
    "*A cell under R code is its translation, and both print the text below it. `.rloc[]` is R's "
    "bracket and `.r` its `$`; the imported `print`, `sum` and `round` are R's too.*"
)


def notebook_path(source: Path) -> Path:
    return FOLDER / f"{source.stem}.ipynb"


def notebook_of(source: Path) -> NotebookNode:
    """The lesson's cells, not yet run."""
    cells = [cell for cell in _cells(source) if cell.source]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    return new_notebook(cells=cells, metadata={"kernelspec": _KERNEL})


def run(notebook: NotebookNode) -> None:
    """Fill in the outputs, from a new kernel, with nothing that varies from run to run."""
    client = NotebookClient(
        notebook,
        record_timing=False,
        coalesce_streams=True,
        resources={"metadata": {"path": FOLDER}},
    )
    client.execute(env=_environment())
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            _tidy(output)


def _cells(source: Path) -> Iterator[NotebookNode]:
    lesson = read_lesson(source, "utf-8")
    translation = lesson.translation()
    if translation.problems:
        raise ValueError(f"{source.name} has R that was not translated: {translation.problems}")
    opening = [new_code_cell(translation.header.strip())]
    if any(step.is_code for step in translation.steps):
        opening.insert(0, new_markdown_cell(_HOW_TO_READ))
    for cell in lesson.cells:
        text = lesson.text_in(cell.lines).strip()
        if cell.kind == "code":
            yield new_markdown_cell(f"```r\n{text}\n```")
            yield new_code_cell(cell_code(translation, cell).strip())
        elif cell.kind == "listing":
            yield new_code_cell(lesson.text_in(cell.lines[1:-1]).strip())
        elif opening:  # The imports follow the introduction, which ends at the first section.
            introduction, mark, rest = text.partition("\n## ")
            yield new_markdown_cell(introduction.strip())
            yield from opening
            yield new_markdown_cell((mark + rest).strip())
            opening = []
        else:
            yield new_markdown_cell(text)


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
    for source in parser.parse_args().sources:
        notebook = notebook_of(source)
        run(notebook)
        nbformat.write(notebook, notebook_path(source))
        print(notebook_path(source).name)


if __name__ == "__main__":
    main()
