"""Trees are drawn so that no label meets another, a branch or the edge."""

import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot

from rstyle import c, fancyRpartPlot, par, plot, png, prp, rpart, rpart_plot, text, title
from rstyle.graphics.trees.drawing import tree_on
from tests.graphics.fits import fit_named, tree_with
from tests.graphics.pictures import assert_clear, words


def place(ax, label):
    return next(one.get_position() for one in ax.texts if one.get_text().startswith(label))


@pytest.mark.parametrize("fallen", [False, True])
@pytest.mark.parametrize("kind", range(6))
def test_every_type_is_clear(kind, fallen):
    options = {"type": kind, "fallen_leaves": fallen, "extra": 101}
    assert_clear(prp(fit_named("prices"), faclen=0, nn=True, yesno=2, **options))
    assert_clear(prp(fit_named("glass"), under=True, uniform=False, **options))


@pytest.mark.parametrize(
    ("leaves", "classes"), [(1, 3), (2, 0), (3, 2), (7, 12), (20, 2), (30, 0), (60, 3)]
)
def test_any_size_with_awkward_names_is_clear_and_legible(leaves, classes):
    fit = tree_with(leaves, classes)
    assert (fit.frame["var"] == "<leaf>").sum() == leaves
    ax = rpart_plot(fit, main="Başlık $x$")
    assert_clear(ax)
    assert min(label.get_fontsize() for label in ax.texts) > 5.5


@pytest.mark.parametrize("seed", range(40))
def test_random_arguments_are_clear(seed):
    generator = np.random.default_rng(seed)
    flags = ("under", "fallen_leaves", "nn", "ni", "uniform", "xflip", "clip_right_labs")
    options = dict(zip(flags, generator.random(len(flags)) < 0.5, strict=True))
    fit = tree_with(int(generator.integers(2, 16)), int(generator.choice([0, 2, 4])), seed)
    branch = generator.choice([0, 0.2, 0.5, 0.8, 1])
    assert_clear(prp(fit, seed % 6, "auto", yesno=seed % 3, branch=branch, **options))


@pytest.mark.parametrize("branch", [0, 0.6, 1])
@pytest.mark.parametrize("options", [{}, {"all": True, "use_n": True}, {"fancy": True}])
def test_plot_and_text_are_clear(options, branch):
    fit = tree_with(12, 2)
    plot(fit, branch=branch)
    assert_clear(text(fit, pretty=0, **options))


def test_the_rattle_preset_is_clear():
    ax = fancyRpartPlot(fit_named("reliability"), sub="A caption")
    assert_clear(ax)
    assert {"1", "A caption", "better (unused)"} <= set(words(ax))


def test_a_larger_tree_grows_its_figure():
    small, large = (rpart_plot(tree_with(leaves)).figure for leaves in (2, 30))
    assert large.get_figwidth() > 2 * small.get_figwidth()


def test_a_tree_in_a_panel_grows_the_page_and_its_neighbour_stays_clear():
    par(mfrow=c(1, 2))
    for ax in [prp(fit_named("iris"), extra=101), prp(tree_with(25), extra=101)]:
        assert_clear(ax)


def test_the_users_figure_keeps_its_size():
    figure, (_, right) = pyplot.subplots(1, 2, figsize=(9, 4))
    assert rpart_plot(fit_named("prices"), ax=right) is right
    assert figure.get_size_inches().tolist() == [9, 4]
    assert_clear(right)


def test_labels_follow_a_later_change_of_size():
    ax = rpart_plot(fit_named("kyphosis"))
    title("Added later")
    ax.figure.set_size_inches(4, 6)
    assert_clear(ax)


def test_too_little_room_says_how_much_would_do(tmp_path):
    png(tmp_path / "small.png")
    with pytest.warns(UserWarning, match=r"fit only at .* points: prune it, or give it \d+ x"):
        rpart_plot(tree_with(60))


def test_past_the_limit_a_tree_is_drawn_to_the_depth_that_fits():
    frame = pd.DataFrame({"x": np.arange(512), "y": np.arange(512.0)})
    fit = rpart("y ~ x", frame, cp=0, minsplit=2, xval=0)
    with pytest.warns(UserWarning, match="Drawn to depth 6 of 9: the tree has 512 leaves"):
        ax = prp(fit)
    assert words(ax).count("…") == 64
    assert "Drawn to depth 6 of 9: the tree has 512 leaves" in words(ax)
    assert_clear(ax)


@pytest.mark.parametrize(
    ("options", "setosa_is_left", "yes_is_left"),
    [({}, True, True), ({"xflip": True}, False, False), ({"left": False}, True, False)],
)
def test_yes_stands_on_the_side_where_the_condition_holds(options, setosa_is_left, yes_is_left):
    ax = prp(fit_named("iris"), **options)
    assert (place(ax, "setosa")[0] < place(ax, "virginic")[0]) == setosa_is_left
    assert (place(ax, "yes")[0] < place(ax, "no")[0]) == yes_is_left


def test_a_branchs_label_stands_over_its_node():
    ax = prp(fit_named("iris"), type=3)
    assert place(ax, ">= 1.8")[0] == place(ax, "virginic")[0]
    assert place(ax, ">= 1.8")[1] < place(ax, "virginic")[1]


def test_fallen_leaves_are_level():
    ax = rpart_plot(fit_named("iris"))
    assert place(ax, "setosa\n1.00")[1] == place(ax, "virginica\n")[1]


def test_branches_are_as_long_as_their_gain():
    heights = np.unique(
        [y for branch in tree_on(plot(fit_named("iris"))).scene.branches for _, y in branch]
    )
    first, second = np.diff(heights)
    assert first / second == pytest.approx(50 / 44)


def test_cex_and_tweak_set_the_font():
    assert prp(fit_named("iris"), cex=0.75).texts[1].get_fontsize() == pytest.approx(9)
    assert prp(fit_named("iris"), cex=2, tweak=2).texts[1].get_fontsize() == pytest.approx(48)
