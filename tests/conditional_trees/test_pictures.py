"""The words of a picture are those of R's, and its charts show the leaves' rows."""

import numpy as np
import pytest

import rstyle as r
from rstyle.graphics.pages import collect_pictures
from rstyle.graphics.trees.drawing import tree_on
from rstyle.library import partykit
from rstyle.runtime import limits
from tests.graphics.pictures import assert_clear, words

IRIS = r.data("iris")
GREY = (0.3, 0.3, 0.3, 1)


@pytest.fixture(autouse=True)
def _pictures_are_closed():
    with collect_pictures():
        yield


def marks(ax):
    return [label for label in tree_on(ax).scene.labels if not label.text]


def test_the_simple_picture_of_party():
    ax = r.plot(r.ctree("Species ~ .", IRIS, maxdepth=2), type="simple")
    assert words(ax) == [
        "1", "Petal.Length\np < 0.001", "≤ 1.9", "> 1.9", "2", "n = 50\ny = (1, 0, 0)",
        "3", "Petal.Width\np < 0.001", "≤ 1.7", "> 1.7", "4", "n = 54\ny = (0, 0.907, 0.093)",
        "5", "n = 46\ny = (0, 0.022, 0.978)",
    ]  # fmt: skip
    assert_clear(ax)


def test_the_simple_picture_of_partykit():
    ax = r.plot(partykit.ctree("Ozone ~ .", r.data("airquality")), type="simple")
    assert {"Wind\np = 0.002", "55.600\n(n = 14, err = NA)"} <= set(words(ax))


def test_stacked_bars_are_as_high_as_the_shares():
    ax = r.plot(r.as_party(r.rpart("Kyphosis ~ .", r.data("kyphosis"), maxdepth=1)))
    assert {"Start", "≥ 8.5", "< 8.5", "Node 3 (n = 19)", "present"} <= set(words(ax))
    frame = max(mark.height for mark in marks(ax))
    dark = [mark.height for mark in marks(ax) if np.allclose(mark.look.fill, GREY)]
    assert np.divide(dark[1:], frame) == pytest.approx([6 / 62, 11 / 19])  # The first is the key.


def test_a_box_spans_the_hinges_of_its_leaf():
    fit = r.ctree("Petal.Length ~ Species", IRIS, maxdepth=1)
    ax = r.plot(fit, terminal_panel=r.node_boxplot, tp_args={"fill": "red", "id": False})
    wide, narrow = (mark.height for mark in marks(ax) if mark.look.fill == (1, 0, 0, 1))
    assert wide / narrow == pytest.approx((5.55 - 4.35) / (1.6 - 1.4))
    assert {"{versicolor, virginica}", "setosa", "n = 50"} <= set(words(ax))


def test_the_inner_panel_and_the_font_can_be_chosen():
    fit = r.ctree("Species ~ .", IRIS, stump=True)
    plain = r.node_inner(fit, id=False, pval=False)
    label = r.plot(fit, type="simple", inner_panel=plain, gp=r.gpar(fontsize=7)).texts[0]
    assert (label.get_text(), label.get_fontsize()) == ("Petal.Length", pytest.approx(7))


def test_a_tree_with_too_many_leaves_is_drawn_to_a_depth(monkeypatch):
    monkeypatch.setattr(limits, "PICTURE_LEAVES", limits.Limit(2, "leaves"))
    with pytest.warns(UserWarning, match="Drawn to depth 1 of 3"):
        assert "Node 3 (n = 100) …" in words(r.plot(r.ctree("Species ~ .", IRIS)))


def test_a_panel_must_suit_the_response():
    with pytest.raises(ValueError, match="node_barplot or node_terminal"):
        r.plot(r.ctree("Species ~ .", IRIS), terminal_panel=r.node_boxplot)


@pytest.mark.parametrize("panel", [r.node_hist, r.node_density])
def test_a_leafs_profile_is_widest_where_its_responses_are(panel):
    y = np.r_[np.linspace(0, 1, 30), np.linspace(99, 100, 30)]
    ax = r.plot(r.ctree("y ~ x", r.data_frame(x=y > 50, y=y)), terminal_panel=panel(None, fill=1))
    bars = [mark for mark in marks(ax) if mark.look.fill == (0, 0, 0, 1)]
    middle = np.mean([bar.x for bar in bars])
    left = max((bar for bar in bars if bar.x < middle), key=lambda bar: bar.width)
    right = max((bar for bar in bars if bar.x > middle), key=lambda bar: bar.width)
    assert left.y - right.y > 5  # These are depths: the small responses lie far lower.
