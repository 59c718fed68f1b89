"""ggplot2's code runs as plotnine's, and its pictures go to rstyle's devices."""

import numpy as np
import pytest

from rstyle import data, dev_off, ggsave, grid_arrange, png, rprint, runif, set_seed
from rstyle.graphics.ggplots import _prepared
from rstyle.graphics.pages import collect_pictures
from rstyle.lessons.translation import translate

plotnine = pytest.importorskip("plotnine")
# plotnine's own notices, and those of the libraries under it.
pytestmark = pytest.mark.filterwarnings("ignore")


def built(source):
    """The last line's picture, with its layers worked out but not drawn."""
    translation, variables = translate(f"library(ggplot2)\n{source}"), {}
    assert not translation.problems
    exec(translation.text.replace("show_pictures()", ""), variables)
    plot = _prepared(variables["p"])
    plot._setup()
    plot._build()
    return plot


@pytest.mark.parametrize(
    ("r", "python"),
    [
        (
            "aes(Sepal.Length, class, col = a.b > 1)",
            'aes("Sepal.Length", "class", color="a_b > 1")',
        ),
        ("aes(y = ..count.., group = 1)", 'aes(y=after_stat("count"), group=1)'),
        ("aes(fill = 'all')", """aes(fill='"all"')"""),
        ("aes_string('a.b', fill = 'red')", 'aes("a.b", fill="red")'),
        ("geom_point(pch = 17, colour = 'green')", 'geom_point(shape="^", color="#00ff00")'),
        ("geom_line(lty = 2, linewidth = 1)", 'geom_line(linetype="dashed", size=1)'),
        ("geom_text(vjust = -0.5, na.rm = T)", 'geom_text(va="bottom", na_rm=True)'),
        ("geom_smooth(method = lm, formula = y ~ x)", 'geom_smooth(method="lm", formula="y ~ x")'),
        (
            "scale_fill_manual('Hue', values = c(a = 'red', b.c = 'blue'))",
            'scale_fill_manual(name="Hue", values={"a": "red", "b.c": "blue"})',
        ),
        ("xlim(c(-1, NA))", "xlim([-1, None])"),
        ("geom_hline(yintercept = 1:2)", "geom_hline(yintercept=for_plotnine(seq(1, 2)))"),
        ("facet_wrap(vars(a.b), ncol = 2)", 'facet_wrap(["a.b"], ncol=2)'),
        ("aes(y = ..count.. / sum(..count..))", 'aes(y=after_stat("count / sum(count)"))'),
        ("annotate('text', size = 4)", 'annotate("text", size=11.4)'),
        ("geom_point(shape = 1, size = 4)", 'geom_point(shape="o", size=4, fill="none")'),
        ("scale_shape_manual(values = c(1, 16, 1))", 'scale_shape_manual(values=["o", "s", "o"])'),
        ("scale_shape(solid = FALSE)", "scale_shape(unfilled=True)"),
        ("scale_fill_manual(values = 'red')", 'scale_fill_manual(values=["red"])'),
        ("scale_fill_viridis_c()", "scale_fill_cmap()"),
        (
            "scale_y_continuous(labels = scales::percent)",
            'scale_y_continuous(labels=label_number(scale=100, suffix="%"))',
        ),
        ("stat_summary()", 'stat_summary(fun_data="mean_se")'),
        ("geom_bar(stat = 'summary', fun = 'mean')", 'geom_bar(stat="summary", fun_y=mean)'),
        ("arrow(length = unit(2.54, 'cm'))", "arrow(length=1.0)"),
        ("element_text(margin = margin(1, b = 9))", 'element_text(margin={"t": 1.0, "b": 9.0})'),
        ("theme(plot.margin = unit(c(0, 7, 0, 0), 'mm'))", "theme(plot_margin=0.039)"),
        ("theme(legend.position = c(1, 0.5))", "theme(legend_position=(1, 0.5))"),
        ("labs(fill = 'red', x = NULL)", 'labs(fill="red", x=None)'),
    ],
)
def test_the_translation_is_plotnines_code(r, python):
    assert translate(f"p <- {r}").steps[-1].python == f"p = {python}"


def test_every_offered_name_is_plotnines():
    from rstyle.lessons.translation.ggplot2 import FUNCTIONS

    assert {each.function.__name__ for each in FUNCTIONS} <= set(plotnine.__all__)


def test_expressions_follow_r_and_label_the_axes_in_its_words():
    plot = built("k <- 2; p <- ggplot(airquality, aes(Solar.R / k, Ozone > 40)) + geom_point()")
    points, air = plot.layers[0].data, data("airquality")
    np.testing.assert_array_equal(points["x"].dropna(), air["Solar.R"].dropna().to_numpy(float) / 2)
    assert points["y"].value_counts()[1] == (air["Ozone"] <= 40).sum()  # NA is not FALSE.
    assert (plot.labels.x, plot.labels.y) == ("Solar.R / k", "Ozone > 40")


def test_vectors_stand_in_for_columns():
    plot = built("my.x <- 1:3; p <- ggplot() + geom_line(aes(my.x, iris$Sepal.Width[my.x]))")
    assert plot.layers[0].data[["x", "y"]].to_numpy().tolist() == [[1, 3.5], [2, 3], [3, 3.2]]


def test_a_logical_column_has_rs_labels():
    plot = built(
        "d <- data.frame(x = 1:2, is.on = c(TRUE, FALSE))\n"
        "p <- ggplot(d, aes(x, x, colour = is.on)) + geom_point() +\n"
        "  scale_colour_manual(values = c('FALSE' = 'red', 'TRUE' = 'blue'))"
    )
    assert plot.layers[0].data["color"].tolist() == ["blue", "red"]


def test_texts_are_rs():
    plot = built("p <- ggplot(mtcars[2:3, ], aes(wt, mpg, label = mpg, col = 'a')) + geom_text()")
    assert plot.layers[0].data["label"].tolist() == ["21", "22.8"]
    assert plot.labels.color == "colour"


def test_the_smoother_bends_for_many_rows_too():
    plot = built("x <- -500:500; p <- ggplot(data.frame(x), aes(x, x^2)) + geom_smooth(se = FALSE)")
    heights = plot.layers[0].data["y"].to_numpy()
    assert min(heights[0], heights[-1]) > 5 * heights[len(heights) // 2]


def test_printing_draws_on_the_device_and_takes_rs_draws_for_jitter(tmp_path, capsys):
    iris = data("iris")
    picture = plotnine.ggplot(iris, plotnine.aes("Species", "Sepal.Width")) + plotnine.geom_jitter()
    with collect_pictures() as pages:
        set_seed(1)
        rprint(picture)
        assert f"{runif(1)[0]:.7f}" == "0.5728534"  # As in R.
        png(tmp_path / "two.png")
        grid_arrange(picture, picture, ncol=2)
        dev_off()
    assert [len(page.axes) for page in pages] == [1, 2]
    assert capsys.readouterr().out == ""
    ggsave(tmp_path / "last.svg")
    assert (tmp_path / "two.png").read_bytes().startswith(b"\x89PNG")
    assert b"<svg" in (tmp_path / "last.svg").read_bytes()
    assert iris.equals(data("iris"))


def test_what_plotnine_lacks_is_refused_by_name():
    (problem,) = translate("ggplot(iris) + coord_polar()").problems
    assert problem.reason == "coord_polar() is not in rstyle"
