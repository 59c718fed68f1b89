"""The committed notebooks follow from their sources, and still print what they show."""

import copy
import itertools
import re

import nbformat
import pytest

from oracle.session import output_of
from rstyle.lessons.documents import read_lesson
from vignettes.build import (
    DATA_FILES,
    FOLDER,
    PYTHON_EDITION,
    R_EDITION,
    SOURCES,
    editions,
    notebook_of,
    run,
)

IN_R = [source for source in SOURCES if "```{r}" in source.read_text(encoding="utf-8")]
each_lesson = pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.stem)
each_lesson_in_r = pytest.mark.parametrize("source", IN_R, ids=lambda source: source.stem)
STALE = "run `make vignettes`, and check that the prose still fits the figures"
LARGEST_FILE = 100_000


def path_of(source):
    """Where the edition with all the cells is."""
    return (R_EDITION if source in IN_R else FOLDER) / f"{source.stem}.ipynb"


def committed(path):
    return nbformat.read(path, as_version=4)


def shown(cell):
    """The text of each output, in which a picture is ``<Figure>``."""
    outputs = cell.get("outputs", [])
    return [output.get("text") or output.data["text/plain"] + "\n" for output in outputs]


def test_the_stored_notebooks_are_the_editions_of_the_sources():
    expected = {}
    for source in SOURCES:
        expected |= editions(source, committed(path_of(source)))
    stored = [*FOLDER.glob("*.ipynb"), *FOLDER.glob("python*/*.ipynb")]
    assert {path: committed(path) for path in stored} == expected, STALE
    assert max(path.stat().st_size for path in stored) < LARGEST_FILE


def test_each_edition_has_the_data():
    for file, folder in itertools.product(DATA_FILES, [PYTHON_EDITION, R_EDITION]):
        assert (folder / file.name).read_bytes() == file.read_bytes(), STALE


@each_lesson
def test_the_cells_are_those_of_the_source(source):
    def cells(notebook):
        return [(cell.cell_type, cell.source, cell.metadata) for cell in notebook.cells]

    assert cells(committed(path_of(source))) == cells(notebook_of(source)), STALE


@each_lesson_in_r
def test_the_python_edition_has_no_r(source):
    cells = committed(PYTHON_EDITION / path_of(source).name).cells
    text = "\n".join(cell.source for cell in cells).replace("`R`", "")  # Sonar's rocks.
    assert not re.findall(r'```r|<-|library\(|\b(?:TRUE|FALSE)\b|(?<!")\bR\b', text)


@each_lesson
def test_nothing_of_the_machine_or_the_moment_is_kept(source):
    for cell in committed(path_of(source)).cells:
        assert all(output.get("name") != "stderr" for output in cell.get("outputs", []))
        for text in shown(cell):
            assert not re.search(r"\r|<Axes| at 0x|(?<![\w)-])/\w+/|\d\d:\d\d", text)


@pytest.mark.slow
@each_lesson
def test_a_new_run_shows_the_same(source):
    before = committed(path_of(source))
    after = copy.deepcopy(before)
    run(after, path_of(source).parent)
    assert list(map(shown, after.cells)) == list(map(shown, before.cells)), STALE


@pytest.mark.live_r
@each_lesson_in_r
def test_r_prints_the_text_below_each_translated_cell(source):
    pairs = [
        (above.source.removeprefix("```r\n").removesuffix("\n```"), cell)
        for above, cell in itertools.pairwise(committed(path_of(source)).cells)
        if above.source.startswith("```r\n")
    ]
    assert len(pairs) == [cell.kind for cell in read_lesson(source, "utf-8").cells].count("code")
    script = "pdf(NULL); setwd(folder)\n" + '\ncat("\\f")\n'.join(code for code, _ in pairs)
    printed = output_of(script, {"folder": str(R_EDITION)}).split("\f")
    ours = ["".join(text for text in shown(cell) if text != "<Figure>\n") for _, cell in pairs]
    assert ours == printed


@pytest.mark.live_r
@pytest.mark.parametrize("script", sorted(FOLDER.glob("course/*.R")), ids=lambda path: path.stem)
def test_the_saved_transcripts_are_rs(script):
    assert output_of(script.read_text(), {}) == script.with_suffix(".txt").read_text()
