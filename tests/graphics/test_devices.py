"""Pages, panels and files."""

import gc
import re
import textwrap
import weakref
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib import image, pyplot

from rstyle import c, dev_off, jpeg, legend, lines, par, pdf, plot, png, prp, rpart_plot, svg, text
from rstyle.graphics.pages import collect_pictures
from tests.graphics.fits import fit_named, tree_with
from tests.processes import run_python


def corners(count):
    axes = [plot([1, 2]) for _ in range(count)]
    return axes, [(ax.get_position().x0 > 0.4, ax.get_position().y0 < 0.4) for ax in axes]


def test_each_picture_is_a_new_pyplot_figure_and_additions_go_to_the_last():
    first, second = plot([1, 2]), prp(fit_named("iris"))
    assert [pyplot.figure(n) for n in pyplot.get_fignums()] == [first.figure, second.figure]
    assert lines([1, 2]) is second


def test_mfrow_fills_by_row_and_then_turns_the_page():
    par(mfrow=c(2, 2))
    axes, places = corners(5)
    assert places == [(False, False), (True, False), (False, True), (True, True), (False, False)]
    assert [ax.figure is axes[0].figure for ax in axes] == [True] * 4 + [False]


def test_mfcol_fills_by_column():
    par(mfcol=c(2, 2))
    assert corners(2)[1] == [(False, False), (False, True)]


def test_a_closed_page_is_not_drawn_on_again():
    par(mfrow=c(1, 2))
    first = plot([1, 2])
    pyplot.close("all")
    pyplot.figure()  # Takes the closed one's number.
    with pytest.raises(ValueError, match=r"lines\(\) adds to a picture, and none is open"):
        lines([1, 2])
    assert plot([1, 2]).figure is not first.figure


def test_fifty_pictures_neither_warn_nor_pile_up():
    own = pyplot.figure()
    first = weakref.ref(prp(fit_named("iris")).figure)
    for _ in range(50):
        prp(fit_named("iris"))
    gc.collect()
    assert first() is None
    assert len(pyplot.get_fignums()) == 17
    assert pyplot.fignum_exists(own.number)


def test_collecting_gives_every_page_and_leaves_no_trace():
    par(mfrow=c(1, 2))
    with collect_pictures() as pages:
        drawn = [prp(fit_named("iris")).figure for _ in range(25)]
    assert pages == drawn
    assert not pyplot.get_fignums()
    assert list(par("mfrow")) == [1, 2]


@pytest.mark.parametrize("device", [png, jpeg])
def test_a_bitmap_has_its_size_and_a_file_for_each_page(device, tmp_path):
    device(tmp_path / f"100% page%02d.{device.__name__}", 400, 300)
    plot([1, 2]), prp(fit_named("iris"))
    assert str(dev_off()).split() == ["null", "device", "1"]
    files = sorted(tmp_path.iterdir())
    assert [file.stem for file in files] == ["100% page01", "100% page02"]
    assert [image.imread(file).shape[:2] for file in files] == [(300, 400)] * 2
    assert not pyplot.get_fignums()


def test_a_pdf_has_all_pages(tmp_path):
    pdf(tmp_path / "book.pdf")
    plot([1, 2]), rpart_plot(tree_with(3)), plot([2, 1])
    dev_off()
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "book.pdf").read_bytes())) == 3


def test_settings_belong_to_their_device():
    par(mfrow=c(1, 2))
    pdf(None)
    assert list(par(mfrow=c(3, 3))["mfrow"]) == [1, 1]
    assert str(dev_off()).split() == ["pdf", "2"]
    assert list(par("mfrow")) == [1, 2]


def test_users_text_is_never_mathtext(tmp_path):
    hostile = r"_a $\frac{$ <b>&"
    with pyplot.rc_context({"svg.fonttype": "none"}):
        svg(tmp_path / "text.svg", 12, 7)
        par(mfrow=c(1, 2))
        plot([hostile, "b"], [1, 2], main=hostile, xlab=hostile, ylab=hostile)
        legend("top", hostile, title=hostile)
        text(1, 1, hostile)
        prp(fit_named("iris"), yes_text=hostile)
        dev_off()
    texts = [element.text for element in ElementTree.parse(tmp_path / "text.svg").iter()]
    assert texts.count(hostile) == 8


def test_outlines_land_where_matplotlibs_own_text_would():
    from matplotlib.text import Text

    def ink(ax):
        ax.figure.canvas.draw()
        return 255.0 - np.asarray(ax.figure.canvas.buffer_rgba())[..., 0]

    ax = prp(fit_named("iris"), extra=101, border_col=0, branch_col=0)
    quick = ink(ax)
    for label in ax.texts:
        label.__class__ = Text
    usual = ink(ax)
    assert quick.sum() == pytest.approx(usual.sum(), rel=0.15)
    for axis in (0, 1):
        ours, theirs = (np.flatnonzero(each.any(axis=axis))[[0, -1]] for each in (quick, usual))
        assert ours == pytest.approx(theirs, abs=4)


def test_characters_outside_the_usual_font_come_from_another():
    ax = prp(fit_named("iris"), suffix=" ⌚")
    ax.figure.canvas.draw()  # A missing glyph would warn.
    assert len(ax.texts[-1].get_fontfamily()) == 2


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: par(mfrow=3), "mfrow must be the numbers of rows and columns"),
        (lambda: par(mfrow=c(1000, 1000)), "over the limit of 625"),
        (lambda: png("no/such/folder.png"), "there is no folder"),
        (lambda: png(units="in", res=300), "over the limit .* are units= right"),
        (dev_off, "no device to close"),
    ],
)
def test_mistakes_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.slow
def test_matplotlib_loads_on_first_use_and_an_unclosed_file_is_written(tmp_path):
    code = f"""
        import sys
        from rstyle import *
        print("matplotlib" in sys.modules)
        png({str(tmp_path / "left open.png")!r})
        plot([1, 2])
    """
    assert run_python(textwrap.dedent(code)).strip() == "False"
    assert (tmp_path / "left open.png").stat().st_size


@pytest.mark.slow
def test_a_notebook_shows_every_picture_once(monkeypatch):
    nbclient, nbformat = pytest.importorskip("nbclient"), pytest.importorskip("nbformat")
    monkeypatch.delenv("MPLBACKEND")
    cells = [
        "from rstyle import *\nfor n in range(22): plot([1, n])",
        "par(mfrow=c(1, 2)); plot([1, 2]); plot([2, 1]); abline(h=1.5);",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    nbclient.NotebookClient(notebook).execute()
    shown = [
        ["image/png" in out.get("data", {}) for out in cell.outputs] for cell in notebook.cells
    ]
    assert shown == [[True] * 22, [True]]
