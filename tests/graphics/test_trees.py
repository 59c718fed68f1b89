"""Trees' colours, complexity pictures, and arguments."""

import numpy as np
import pytest
from matplotlib.figure import Figure

from rstyle import NA, c, data, plot, plotcp, prp, rpart, rpart_plot, rpart_rules, rsq_rpart, text
from rstyle.graphics.colours import colour_of
from rstyle.graphics.trees.drawing import tree_on
from tests.graphics.fits import fit_named
from tests.graphics.pictures import legend_names, tick_names, words


def fills(ax):
    """The fill of each node, by its label."""
    return {one.text: one.look.fill for one in tree_on(ax).scene.labels if one.look.fill[3]}


@pytest.mark.parametrize(("palette", "sign"), [("auto", -1), ("Greens", -1), ("-auto", 1)])
def test_larger_values_are_deeper(palette, sign):
    by_value = fills(prp(fit_named("ozone"), box_palette=palette, digits=4))
    brightness = [sum(by_value[label]) for label in sorted(by_value, key=float)]
    assert (sign * np.diff(brightness) >= 0).all()
    assert brightness[0] != brightness[-1]


def test_two_classes_are_blue_and_orange():
    for label, (red, _, blue, _) in fills(rpart_plot(fit_named("kyphosis"))).items():
        assert (blue > red) == label.startswith("absent")


def test_a_palette_for_each_class():
    by_class = fills(prp(fit_named("iris"), box_palette=["Reds", "Greens", "Blues"]))
    assert [np.argmax(by_class[name][:3]) for name in ("setosa", "versicol", "virginic")] == [
        0,
        1,
        2,
    ]


def test_box_col_goes_by_row_of_the_frame_and_dark_boxes_get_white_text():
    ax = prp(fit_named("iris"), box_col=c("white", "navy", "white", "pink", "gold"))
    assert fills(ax)["setosa"] == colour_of("navy")
    assert {one.get_text(): one.get_color() for one in ax.texts}["setosa"] == (1, 1, 1, 1)


def test_the_legend_can_be_left_out():
    assert "virginica" in words(rpart_plot(fit_named("iris")))
    assert "virginica" not in words(rpart_plot(fit_named("iris"), legend_x=NA))


def test_plotcp_shows_the_cptable():
    fit = fit_named("prices")
    error, spread = fit.cptable["xerror"].to_numpy(), fit.cptable["xstd"].to_numpy()
    ax = plotcp(fit)
    assert tick_names(ax.xaxis) == ["Inf", "0.19", "0.11", "0.074", "0.026", "0.01", "0.01"]
    assert tick_names(ax.child_axes[0].xaxis) == list("1234567")
    assert ax.lines[0].get_ydata().tolist() == error.tolist()
    assert ax.lines[1].get_ydata()[0] == error.min() + spread[error.argmin()]
    assert plotcp(fit, upper="splits").child_axes[0].get_xlabel() == "number of splits"


def test_rsq_rpart_prints_and_draws_two_pictures(capsys):
    fit = fit_named("prices")
    first, second = rsq_rpart(fit)
    assert "Root node error" in capsys.readouterr().out
    assert first.figure is not second.figure
    assert first.lines[0].get_ydata().tolist() == (1 - fit.cptable["rel error"]).tolist()
    assert legend_names(first) == ["Apparent", "X Relative"]
    with pytest.warns(UserWarning, match="meant for regression"):
        rsq_rpart(fit_named("iris"))


def test_rsq_rpart_draws_the_r_square_alone_on_one_axes():
    ax = Figure().subplots()
    assert rsq_rpart(fit_named("prices"), ax=ax) is ax
    assert ax.get_ylabel() == "R-square"


def test_text_twice_replaces_the_labels():
    plot(fit_named("iris"))
    text(fit_named("iris"))
    assert len(words(text(fit_named("iris"), use_n=True))) == 5


def test_text_needs_the_same_tree_plotted():
    plot(fit_named("iris"))
    with pytest.raises(ValueError, match=r"call plot\(\) on it first"):
        text(fit_named("kyphosis"))


def test_cosmetic_and_misspelt_arguments_warn():
    with pytest.warns(UserWarning, match=r"prp\(\) does not draw split_font=, Margin="):
        prp(fit_named("iris"), split_font=1, Margin=0.1)
    with pytest.warns(UserWarning, match="fallen_leafs=; ignored; did you mean 'fallen_leaves'"):
        rpart_plot(fit_named("iris"), fallen_leafs=False)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: prp(data("iris")), TypeError, r"prp\(\) needs a tree"),
        (
            lambda: prp(fit_named("iris"), type=6),
            ValueError,
            "type must be at least 0 and at most 5",
        ),
        (lambda: prp(fit_named("iris"), extra=12), ValueError, "extra must be 'auto', 0 to 11"),
        (lambda: prp(fit_named("ozone"), extra=104), ValueError, "regression tree takes 0, 1"),
        (lambda: prp(fit_named("iris"), box_palette="Bleus"), ValueError, "box_palette .* 'Bleus'"),
        (lambda: prp(fit_named("iris"), ax="left"), TypeError, "ax must be one matplotlib Axes"),
        (lambda: plotcp(rpart("mpg ~ .", data("mtcars"), xval=0)), ValueError, "xval=10"),
        (lambda: rpart_rules(fit_named("iris"), style="long"), ValueError, "style must be one of"),
    ],
)
def test_mistakes_are_named(call, error, message):
    with pytest.raises(error, match=message):
        call()
