"""What base R's further pictures draw, and the parameters that all pictures share."""

import copy

import numpy as np
import pandas as pd
import pytest

import rstyle as r
from rstyle import NA, c, data, dnorm, par, plot
from rstyle.graphics.colours import colour_of, colours_of
from rstyle.graphics.pages import active_device
from rstyle.lessons.translation import translate
from tests.graphics.pictures import tick_names
from tests.graphics.test_charts import dots

FRAME = pd.DataFrame(
    {"x": [1, 2, 3, 4], "y": [5, 6, 7, 9], "ink": ["red", "blue", "gold", "tan"]},
    index=[7, 7, 0, 2],
)


def areas(ax):
    return np.array([tile.get_extents().size.prod() for tile in ax.collections[0].get_paths()])


def pixel(ax, x, y):
    ax.figure.canvas.draw()
    across, up = ax.transData.transform((x, y)).astype(int)
    return tuple(np.asarray(ax.figure.canvas.buffer_rgba())[-up, across] / 255)


@pytest.mark.parametrize("draw", [plot, r.points, r.lines])
def test_a_subset_takes_its_rows_colours_along(draw):
    plot([1], type="n")
    ax = draw("y ~ x", FRAME, type="p", subset=lambda: x > 2, col=lambda: ink)  # noqa: F821
    assert dots(ax) == [[3, 7], [4, 9]]
    assert (ax.collections[0].get_edgecolor() == colours_of(c("gold", "tan"))).all()


@pytest.mark.parametrize(
    "draw",
    [
        lambda **given: r.hist(FRAME.x, **given),
        lambda **given: r.contour(data("volcano"), drawlabels=False, **given),
        lambda **given: plot(r.lm("y ~ x", FRAME), which=1, **given),
        lambda **given: r.plotcp(r.rpart("Kyphosis ~ .", data("kyphosis")), **given),
    ],
)
def test_any_picture_takes_the_general_parameters(draw):
    par(col_lab="red", mar=c(4, 4, 1, 1))
    ax = draw(las=2, cex_axis=0.5, yaxt="n", bty="l", mgp=c(2, 1, 0))
    label = ax.get_xticklabels()[0]
    assert (label.get_rotation(), label.get_fontsize()) == (90, 5)
    assert not ax.get_yticklabels()
    assert not ax.spines["right"].get_visible()
    assert not ax.get_xlabel() or ax.xaxis.label.get_color() == colour_of("red")
    assert plot([1]).get_xticklabels()[0].get_rotation() == 0


def test_matplotlibs_style_stays_where_nothing_is_set():
    from matplotlib import rc_context

    with rc_context({"axes.spines.top": False, "xtick.labelsize": 20, "axes.labelcolor": "red"}):
        ax = plot([1, 2])
        assert not ax.spines["top"].get_visible()
        assert (ax.get_xticklabels()[0].get_fontsize(), ax.xaxis.label.get_color()) == (20, "red")


def test_a_first_panel_goes_under_its_own_picture():
    earlier = plot([1, 2])
    ax = plot([1, 2], panel_first=lambda: r.abline(h=1))
    assert not earlier.lines
    assert ax.lines[0].get_zorder() < ax.collections[0].get_zorder()


def test_plot_by_a_factor_takes_boxplots_arguments():
    ax = plot("Sepal.Width ~ Species", data("iris"), horizontal=True, names=c("a", "b", "c"))
    assert (ax.get_xlabel(), tick_names(ax.yaxis)) == ("Sepal.Width", ["a", "b", "c"])


def test_par_gives_defaults_and_lays_a_picture_over_the_last():
    par(lwd=5, col="blue")
    first = plot([1, 2], type="l")
    assert first.lines[0].get_color() == colour_of("blue")
    par(new=True)
    assert plot([50, 10]).get_subplotspec() == first.get_subplotspec()
    assert plot([1]).figure is not first.figure


def test_a_panel_of_a_layout_covers_its_cells():
    r.layout(r.matrix(c(2, 2, 1, 0), 2))
    places = [plot([1]).get_subplotspec().get_topmost_subplotspec() for _ in range(2)]
    assert [(len(each.rowspan), each.colspan[0]) for each in places] == [(1, 1), (2, 0)]


def test_a_decision_boundary_is_painted_under_its_points():
    steps = r.seq(0, 1, length_out=550)
    cells = r.expand_grid(steps, steps)
    is_above = cells.iloc[:, 1] > cells.iloc[:, 0]
    ax = plot(c(0, 1), c(0, 1), type="n")
    r.contour(steps, steps, r.matrix(r.as_numeric(is_above), 550), levels=0.5, add=True)
    r.points(cells, pch=".", col=r.ifelse(is_above, "springgreen3", "tomato"))
    r.points(0.7, 0.2, pch=21, bg="blue", cex=3)
    (boundary,) = ax.collections[0].get_paths()
    assert np.abs(np.diff(boundary.vertices[boundary.codes != 79])).max() < 0.01
    assert len(ax.lines) == 2  # One artist for each colour is what makes it quick.
    seen = [pixel(ax, 0.2, 0.8), pixel(ax, 0.8, 0.5), pixel(ax, 0.7, 0.2)]
    assert seen == [colour_of(name) for name in ("springgreen3", "tomato", "blue")]


def test_an_image_has_a_column_for_each_row_of_z():
    z = r.matrix(c(1, 2, 3, NA), 2)
    ax = r.image(c(1, 2), c(0, 1, 4), z, col=c("red", "gold", "blue"))
    seen = [pixel(ax, 1, 0.5), pixel(ax, 2, 0.5), pixel(ax, 1, 3), pixel(ax, 2, 3)]
    assert seen == [colour_of(name) for name in ("red", "gold", "blue", "white")]


def test_tiles_have_the_areas_of_their_counts():
    counts = np.asarray(data("HairEyeColor"))
    shares = areas(r.mosaicplot(data("HairEyeColor")))
    assert shares / shares.sum() == pytest.approx(counts.ravel() / counts.sum())
    shares = areas(r.mosaicplot("~ Sex + Hair", data("HairEyeColor")))
    assert shares / shares.sum() == pytest.approx(counts.sum(axis=1).T.ravel() / counts.sum())


def test_a_dot_chart_puts_its_first_group_on_top():
    ax = r.dotchart(r.matrix(c(1, 2, 3, 4), 2, dimnames=r.rlist(c("a", "b"), c("u", "v"))))
    assert ax.collections[1].get_offsets().tolist() == [[1, 5], [2, 6], [3, 1], [4, 2]]
    assert dict(zip(ax.get_yticks(), tick_names(ax.yaxis), strict=True))[7] == "u"


def test_each_column_has_its_own_line():
    ax = r.matplot(c(1, 2), r.cbind(c(3, 4), c(5, 7)), type="l", col=c("red", "blue"))
    assert [line.get_ydata().tolist() for line in ax.lines] == [[3, 4], [5, 7]]
    assert [line.get_color() for line in ax.lines] == [colour_of("red"), colour_of("blue")]


def test_a_curve_is_named_by_its_expression():
    assert r.curve(lambda x: x**2 + 1).get_ylabel() == "x^2 + 1"
    assert r.curve(dnorm).get_ylabel() == "dnorm(x)"


def test_shapes_and_margins_leave_the_limits_alone():
    ax = plot([1, 2])
    before = ax.viewLim.bounds
    r.polygon(c(0, 9, 9, NA, 1, 2, 2), c(0, 0, 9, NA, 1, 1, 2)), r.rect(-5, -5, 5, 5)
    r.segments(0, 0, 9, 9), r.arrows(0, 0, 9, 9, angle=90, code=3), r.rug(c(1.5, 50))
    r.axis(1, c(1, 2, 30), c("$a$", "b", "far")), r.axis(4), r.grid(), r.mtext("$", at=40)
    ax.figure.canvas.draw()
    assert ax.viewLim.bounds == before
    assert len(ax.collections[1].get_paths()) == 2
    assert tick_names(ax.xaxis) == ["$a$", "b"]


def test_a_pictures_numbers_stand_in_for_its_axes():
    for result in (r.hist(FRAME.x), r.barplot(FRAME.x), r.boxplot(FRAME.x)):
        assert r.lines([1, 2], ax=result) is result.figure.axes[0]
        assert str(copy.copy(result)) == str(result)


def test_a_copy_has_its_devices_size_and_leaves_the_original(tmp_path):
    from matplotlib.image import imread

    page = plot([1, 2]).figure
    size = page.get_size_inches().tolist()
    r.dev_copy(r.png, file=tmp_path / "copy.png", width=300, height=200)
    r.dev_off()
    assert imread(tmp_path / "copy.png").shape[:2] == (200, 300)
    assert page.get_size_inches().tolist() == size
    assert r.lines([1, 2]).figure is page


def test_postscript_keeps_every_page(tmp_path):
    r.postscript(tmp_path / "two.ps")
    r.plot_new(), r.plot_new(), r.dev_off()
    assert (tmp_path / "two.ps").read_bytes().count(b"\nshowpage") == 2


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: r.contour(c(1, 2, 3), c(1, 2), r.diag(2)), "z has 2 rows, but x has 3"),
        (lambda: r.image(c(2, 1), c(1, 2), r.diag(2)), "x must increase"),
        (lambda: r.contour(r.diag(2), nlevels=1e9), "over the limit"),
        (lambda: r.curve(lambda x: 1), "a value for each x"),
        (lambda: r.pie(c(1, -1)), "finite numbers from 0"),
        (lambda: r.layout(c(1, 3)), "without a gap"),
        (lambda: r.stem(c(1, 2), scale=1e6), "lower the scale"),
        (lambda: r.hcl_colors(3, "viridus"), "did you mean 'Viridis'"),
        (lambda: par("mfrw"), "no parameter 'mfrw'"),
    ],
)
def test_mistakes_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.slow
def test_a_notebook_shows_pictures_and_no_text_with_them(monkeypatch):
    nbformat, nbclient = pytest.importorskip("nbformat"), pytest.importorskip("nbclient")
    monkeypatch.delenv("MPLBACKEND", raising=False)
    pictures = [
        "from rstyle import *\nplot([1, 2])",
        "hist([1, 2])",
        "def draw():\n    return plot([1, 2])\ndraw()",
        "par(mfrow=c(1, 2))\nrsq_rpart(rpart('mpg ~ wt', data('mtcars')))",
        "par(mfrow=c(1, 2))\nbarplot([1, 2])\nboxplot([1, 2])\npar(mfrow=c(1, 1))",
        "get_ipython().ast_node_interactivity = 'all'\nh = hist([1, 2])",
        "plot([1, 2])\nabline(h=1)\nNone",
    ]
    cells = list(map(nbformat.v4.new_code_cell, [*pictures, "h", "hist([1, 2], plot=False)"]))
    notebook = nbclient.execute(nbformat.v4.new_notebook(cells=cells))
    *drawn, named, computed = (cell.outputs for cell in notebook.cells)
    kinds = [[each.output_type for each in outputs if "text" not in each] for outputs in drawn]
    assert kinds == [["display_data"]] * len(pictures)
    assert named[0].data["text/plain"] == computed[0].data["text/plain"]
    assert named[0].data["text/plain"].startswith("$breaks")


def drawn_by(source):
    """The current Axes after a translated script."""
    translation = translate(source)
    assert not translation.problems
    exec(translation.text.replace("show_pictures()", ""), {})
    return active_device().current


@pytest.mark.parametrize(
    ("main", "title"),
    [
        ("bquote(R^2 == .(round(k / 3, 2)) ~ lambda)", "R² = 0.67 λ"),
        ("substitute(paste(k, ' is ', v), list(v = k + 1))", "k is 3"),
        ("expression(frac(1, 2) <= -infinity)", "1/2 ≤ -∞"),
        ("list('Mine', cex = 2, col = 'red')", "Mine"),
        ("NULL", ""),
    ],
)
def test_titles_in_rs_other_forms(main, title):
    assert drawn_by(f"k <- 2; hist(1:9, main = {main})").get_title() == title


def test_the_usual_panel_of_correlations_writes_in_the_middle_of_each():
    ax = drawn_by("""
    panel.cor <- function(x, y, ...) {
      usr <- par("usr"); on.exit(par(usr))
      par(usr = c(0, 1, 0, 1))
      txt <- format(cor(x, y), digits = 2)
      text(0.5, 0.5, txt, cex = 0.5 / strwidth(txt))
    }
    suppressWarnings(pairs(mtcars[c("mpg", "wt")], panel = panel.smooth, upper.panel = panel.cor))
    """)
    ax.figure.canvas.draw()
    _, lower, upper, _ = ax.child_axes
    (label,) = upper.child_axes[0].texts
    box = label.get_window_extent().transformed(upper.transAxes.inverted())
    assert label.get_text() == "-0.87"
    assert (round(box.intervalx.mean(), 1), round(box.width, 1)) == (0.5, 0.5)
    assert (len(upper.collections), len(lower.collections), len(lower.lines)) == (0, 1, 1)


def test_symbols_start_a_picture_and_the_largest_is_as_wide_as_asked():
    (circles,) = r.symbols(c(1, 2), c(1, 2), c(1, 4), inches=0.5).collections
    assert circles.get_widths().tolist() == [0.25, 1]


@pytest.mark.filterwarnings("ignore:.*does not draw")
def test_cosmetic_arguments_do_not_stop_a_script():
    drawn_by("""
    image(volcano, useRaster = TRUE); grid(equilogs = FALSE); rug(0.5, quiet = TRUE)
    heatmap(cor(mtcars), NA, NA, margins = c(5, 5)); par(fig = c(0, 1, 0, 1)); pie(1, edges = 9)
    """)


@pytest.mark.parametrize(("device", "start"), [(r.bmp, b"BM"), (r.tiff, b"II")])
def test_other_bitmaps(device, start, tmp_path):
    device(tmp_path / "picture")
    plot([1, 2])
    r.dev_off()
    assert (tmp_path / "picture").read_bytes().startswith(start)


@pytest.mark.parametrize("pch", "+|-")
def test_a_thin_character_shows_as_a_symbol(pch):
    figure = plot([1, 2, 3], pch=pch, axes=False, ann=False).figure
    figure.canvas.draw()
    assert np.asarray(figure.canvas.buffer_rgba()).min() < 200


@pytest.mark.filterwarnings("ignore:unimplemented pch")
def test_rs_looser_ways_to_write_arguments():
    ax = drawn_by("""
    plot(formula = mpg ~ wt, data = mtcars, type = "line"); points(3, 20, pch = 26)
    text(2:3, 20, label = c("a", "b"), font = 1:2); mtext(c("c", "d"), 1:2, cex = 1:2)
    legend(list(x = 4, y = 30), legend = 1:2, pch = "+o")
    """)
    assert (len(ax.lines), len(ax.collections)) == (1, 0)
    looks = [(each.get_text(), each.get_weight(), each.get_size()) for each in ax.texts]
    assert looks[1:] == [("b", "bold", 10), ("c", "normal", 10), ("d", "normal", 20)]


def test_stacked_bars_have_the_greys_that_a_lessons_legend_names():
    fills = [bar.get_facecolor() for bar in r.barplot(r.matrix(c(1, 2, 3))).patches]
    np.testing.assert_allclose(fills, colours_of(r.gray_colors(3)))
