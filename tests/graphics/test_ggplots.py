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
