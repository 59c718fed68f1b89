"""ggplot2's code runs as plotnine's, and its pictures go to rstyle's devices."""

import numpy as np
import pytest

from oracle import recorded
from rstyle import data, dev_off, ggsave, grid_arrange, png, rprint, runif, set_seed
from rstyle.graphics.pages import collect_pictures
from rstyle.lessons.translation import translate
from rstyle.runtime.warnings import DiffersFromRWarning

plotnine = pytest.importorskip("plotnine")
# plotnine's own notices, and those of the libraries under it.
pytestmark = pytest.mark.filterwarnings("ignore")
ANSWERS = recorded(__file__, "ggplots")


def variables_of(source):
    translation, variables = translate(f"library(ggplot2)\n{source}"), {}
    assert not translation.problems
    exec(translation.text.replace("show_pictures()", ""), variables)
    return variables


def built(source):
    """The picture `p`, with its layers worked out but not drawn."""
    from rstyle.graphics.ggplots.preparing import as_in_ggplot2

    plot = as_in_ggplot2(variables_of(source)["p"])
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
            "scale_y_continuous(labels=percent)",
        ),
        ("stat_summary()", 'stat_summary(fun_data="mean_se")'),
        ("geom_bar(stat = 'summary', fun = 'mean')", 'geom_bar(stat="summary", fun_y=mean)'),
        ("arrow(length = unit(2.54, 'cm'))", "arrow(length=1.0)"),
        ("element_text(margin = margin(1, b = 9))", 'element_text(margin={"t": 1.0, "b": 9.0})'),
        ("theme(plot.margin = unit(c(0, 7, 0, 0), 'mm'))", "theme(plot_margin=0.039)"),
        ("theme(legend.position = c(1, 0.5))", "theme(legend_position=(1, 0.5))"),
        ("labs(fill = 'red', x = NULL)", 'labs(fill="red", x=" ")'),
        ("ggtitle(label = 3)", 'ggtitle(title="3")'),
        ("geom_text(fontface = 'italic')", 'geom_text(fontstyle="italic")'),
        ("element_text(size = rel(2))", "element_text(size=22.0)"),
        ("scale_fill_viridis_d(option = 'A')", 'scale_fill_cmap_d(cmap_name="magma")'),
        ("scale_alpha(guide = FALSE, limit = c(0, 1))", "scale_alpha(guide=None, limits=[0, 1])"),
        ("facet_wrap(a.b ~ cut(x, 2) + .)", 'facet_wrap(["a.b", "cut(x, 2)"])'),
        ("geom_line(size = 1, lwd = 2)", 'geom_line(**not_drawn("lwd"), size=1)'),
        ("geom_bar(bins = 9)", 'geom_bar(**not_drawn("bins"))'),
        ("qplot(a, size = I(3), bins = 5)", 'qplot("a", size="I(3)", bins=5, geom="histogram")'),
    ],
)
def test_the_translation_is_plotnines_code(r, python):
    assert translate(f"p <- {r}").steps[-1].python == f"p = {python}"


def test_every_offered_name_is_plotnines():
    from rstyle.lessons.translation.ggplot2 import FUNCTIONS

    assert {each.function.__name__ for each in FUNCTIONS} <= set(plotnine.__all__)


def test_expressions_follow_r():
    plot = built("k <- 2; p <- ggplot(airquality, aes(Solar.R / k, Ozone > 40)) + geom_point()")
    points, air = plot.layers[0].data, data("airquality")
    np.testing.assert_array_equal(points["x"].dropna(), air["Solar.R"].dropna().to_numpy(float) / 2)
    assert points["y"].value_counts()[1] == (air["Ozone"] <= 40).sum()  # NA is not FALSE.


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


@pytest.mark.parametrize("line", ANSWERS.names)
def test_the_last_layer_has_rs_numbers_and_the_axes_its_titles(line):
    expected = ANSWERS.value(line)
    plot = built(line.partition(" | ")[2])
    is_flipped = isinstance(plot.coordinates, plotnine.coord_flip)
    across = str.maketrans("xy", "yx") if is_flipped else {}
    for name, values in expected["columns"].items():
        ours = plot.layers[-1].data[name[0].translate(across) + name[1:]]
        np.testing.assert_allclose(np.unique(ours.dropna().astype(float).round(7)), values)
    assert {name: getattr(plot.labels, name.translate(across)) for name in expected["titles"]} == {
        name: np.ravel(title)[0] for name, title in expected["titles"].items()
    }
    assert runif(1)[0] == np.ravel(expected["next"])[0]


@pytest.mark.parametrize(
    "part",
    [
        "aes(colour = hp) + scale_colour_continuous(low = 'red', space = 'Lab', guide = 'none')",
        "aes(colour = hp) + guides(colour = guide_colorbar(barwidth = 7, title.position = 'top'))",
        "scale_y_continuous(expand = expansion(c(0, 0.1)), sec.axis = sec_axis(~ . * 2))",
        "scale_x_continuous(breaks = scales::pretty_breaks(3), position = 'top')",
        "theme(plot.margin = unit(rep(1, 4), 'cm'), text = element_text(family = 'Absent'))",
        "geom_vline(xintercept = 2:3, linetype = 1:2, colour = c(a = 'red', b = 'blue'))",
        "geom_point(shape = 'triangle', colour = alpha('red', 0.3), fill = I('red'))",
        "geom_raster(aes(cyl, am, fill = factor(vs)))",
        "geom_text(aes(label = am), check_overlap = TRUE, vjust = 'inward', fontface = 2)",
    ],
)
def test_these_are_drawn(part, caplog):
    with collect_pictures() as pages:
        variables_of(f"ggplot(mtcars, aes(wt, mpg)) + {part} + geom_point()")
    assert len(pages) == 1
    assert not caplog.records


def test_what_is_not_drawn_is_told():
    with pytest.warns(UserWarning, match="plotnine does not draw strip.position="):
        variables_of("facet <- facet_wrap(~am, strip.position = 'bottom')")
    with pytest.warns(DiffersFromRWarning, match="gam"):
        built("p <- ggplot(mtcars, aes(wt, mpg)) + geom_smooth(method = 'gam')")


def test_a_factor_in_rs_own_text_stays_one():
    plot = built(
        "p <- ggplot(mtcars, aes_string('wt', 'mpg', colour = 'as.factor(cyl)')) +\n"
        "  geom_point() + facet_wrap(~ cut(hp, c(0, 99, 400)))"
    )
    assert list(plot.scales.get_scales("color").get_labels()) == ["4", "6", "8"]
    assert plot.layout.layout["cut(hp, c(0, 99, 400))"].tolist() == ["(0,99]", "(99,400]"]


def test_panels_have_the_titles_of_a_labeller():
    plot = built(
        "p <- ggplot(mtcars, aes(wt, mpg)) + geom_point() +\n"
        "  facet_grid(am ~ (hp > 99), labeller = labeller(am = c('0' = 'auto')))"
    )
    assert plot.layout.layout["(hp > 99)"].tolist() == ["FALSE", "TRUE"] * 2
    assert list(map(plot.facet.labeller.variable_maps["am"], "01")) == ["auto", "1"]


@pytest.mark.parametrize(("axes", "theta"), [("'', n", "y"), ("n, ''", "x")])
def test_a_stacked_bar_in_polar_coordinates_is_a_pie(axes, theta):
    source = (
        f"ggplot(data.frame(n = c(1, 3), k = c('b', 'a')), aes({axes}, fill = k)) + geom_col() +\n"
        f"  scale_fill_manual(values = c('red', 'blue'), guide = 'none') + coord_polar('{theta}')"
    )
    with collect_pictures() as pages:
        variables_of(source)
    image = pages[0].axes[0].images[0].get_array()[..., :3]
    red, blue = (np.argwhere((image == ink).all(axis=2)) for ink in ((1, 0, 0), (0, 0, 1)))
    assert round(len(red) / len(blue), 1) == 3
    assert (np.sign(blue.mean(axis=0) - red.mean(axis=0)) == (-1, 1)).all()  # Up and to the right.


def test_arrangements_nest_and_are_saved(tmp_path):
    source = f"""library(gridExtra); p <- qplot(wt, data = mtcars)
    grid.arrange(arrangeGrob(p, p), p, widths = c(3, 1), top = grid::textGrob("all"))
    ggsave("two", arrangeGrob(p, p), "pdf", "{tmp_path.as_posix()}")"""
    with collect_pictures() as pages:
        variables_of(source)
    sizes = [tuple(panel.get_position().size.round(2)) for panel in pages[0].axes]
    assert sizes == [(0.75, 0.47), (0.75, 0.47), (0.25, 0.94)]
    assert [text.get_text() for text in pages[0].texts] == ["all"]
    assert (tmp_path / "two").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("ggplot(iris) + geom_sf()", "geom_sf() is not in rstyle"),
        ("f <- function(v) ggplot(iris, aes({{ v }}))", "the tidyverse's {{ }} is not in rstyle"),
    ],
)
def test_what_cannot_be_drawn_is_refused_by_name(source, reason):
    assert [problem.reason for problem in translate(source).problems] == [reason]


def test_the_last_plot_is_the_one_that_was_last_made_or_drawn():
    made = variables_of(
        """first <- ggplot(iris, aes(Species)) + geom_bar(); print(first)
        second <- first + ggtitle("a"); layer <- geom_point(); after_making <- last_plot()
        print(first); after_drawing <- last_plot()"""
    )
    assert made["after_making"].labels.title == "a"
    assert made["after_drawing"].labels.title is None


def test_a_list_of_parts_is_added_part_by_part():
    made = variables_of(
        """bare <- ggplot(cars, aes(speed, dist))
        parts <- list(geom_point(), NULL, list(geom_line())); p <- bare + parts"""
    )
    assert [len(made[name].layers) for name in ("bare", "p")] == [0, 2]


def test_an_argument_that_changes_only_carets_looks_is_dropped():
    text = translate("library(caret)\nggplot(iris, highlight = TRUE)").text
    assert "print(ggplot(iris))  # R ignores ggplot()'s highlight=" in text
