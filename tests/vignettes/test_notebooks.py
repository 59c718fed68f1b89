"""The committed notebooks follow from their sources, and still print what they show."""

import copy
import itertools
import re

import nbformat
import pytest

from oracle.session import output_of
from rstyle.lessons.documents import read_lesson
from vignettes.build import FOLDER, SOURCES, notebook_of, notebook_path, run

each_lesson = pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.stem)
IN_R = [source for source in SOURCES if "```{r}" in source.read_text(encoding="utf-8")]
STALE = "run `make vignettes`, and check that the prose still fits the figures"


def committed(source):
    return nbformat.read(notebook_path(source), as_version=4)


def shown(cell):
    """The text of each output, in which a picture is ``<Figure>``."""
    return [output.get("text") or output.data["text/plain"] for output in cell.get("outputs", [])]


def test_each_notebook_has_a_source():
    assert sorted(FOLDER.glob("*.ipynb")) == [notebook_path(source) for source in SOURCES]


@each_lesson
def test_the_cells_are_those_of_the_source(source):
    def cells(notebook):
        return [(cell.cell_type, cell.source) for cell in notebook.cells]

    assert cells(committed(source)) == cells(notebook_of(source)), STALE


@each_lesson
def test_nothing_of_the_machine_or_the_moment_is_kept(source):
    notebook = committed(source)
    for cell in notebook.cells:
        assert not cell.metadata
        assert all(output.get("name") != "stderr" for output in cell.get("outputs", []))
        for text in shown(cell):
            assert not re.search(r"\r|<Axes| at 0x|(?<![\w)])/\w+/|\d\d:\d\d", text)


@pytest.mark.slow
@each_lesson
def test_a_new_run_shows_the_same(source):
    before = committed(source)
    after = copy.deepcopy(before)
    run(after)
    assert list(map(shown, after.cells)) == list(map(shown, before.cells)), STALE


@pytest.mark.live_r
@pytest.mark.parametrize("source", IN_R, ids=lambda source: source.stem)
def test_r_prints_the_text_below_each_translated_cell(source):
    cells = committed(source).cells
    pairs = [
        (above.source.removeprefix("```r\n").removesuffix("\n```"), cell)
        for above, cell in itertools.pairwise(cells)
        if above.source.startswith("```r\n")
    ]
    assert len(pairs) == [cell.kind for cell in read_lesson(source, "utf-8").cells].count("code")
    printed = output_of('\ncat("\\f")\n'.join(code for code, _ in pairs), {}).split("\f")
    ours = ["".join(text for text in shown(cell) if text != "<Figure>") for _, cell in pairs]
    assert ours == printed


@pytest.mark.live_r
@pytest.mark.parametrize("script", sorted(FOLDER.glob("course/*.R")), ids=lambda path: path.stem)
def test_the_saved_transcripts_are_rs(script):
    assert output_of(script.read_text(), {}) == script.with_suffix(".txt").read_text()
