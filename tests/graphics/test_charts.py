"""Base R's pictures of data."""

import numpy as np
import pandas as pd
import pytest

from oracle import recorded
from rstyle import (
    NA,
    abline,
    barplot,
    boxplot,
    c,
    data,
    hist,
    legend,
    lines,
    matrix,
    naiveBayes,
    pairs,
    par,
    plot,
    points,
    seq,
    table,
    text,
)
from rstyle.graphics.boxes import box_statistics
from rstyle.graphics.colours import colour_of, colours_of
from tests.graphics.pictures import legend_names, tick_names, words

ANSWERS = recorded(__file__, "charts")
HISTOGRAMS = {
    "default": {},
    "twenty": {"breaks": 20},
    "three": {"breaks": 3},
    "left": {"right": False},
}


def dots(ax):
    return np.concatenate([each.get_offsets() for each in ax.collections]).tolist()


def heights(ax):
    return [bar.get_height() for bar in ax.patches]


@pytest.mark.parametrize("kind", HISTOGRAMS)
@pytest.mark.parametrize("name", ANSWERS.names)
def test_histograms_have_rs_bars(name, kind):
    answer = ANSWERS.value(name)
    ax = hist(answer["x"], **HISTOGRAMS[kind])
    assert heights(ax) == answer[kind]["counts"].tolist()
    assert [bar.get_x() for bar in ax.patches] == pytest.approx(answer[kind]["breaks"][:-1])


def test_densities():
    answer = ANSWERS.value("mpg")
    assert heights(hist(answer["x"], freq=False)) == pytest.approx(answer["default"]["density"])
    assert hist(answer["x"], c(10, 15, 40)).get_ylabel() == "Density"


@pytest.mark.parametrize("name", ANSWERS.names)
def test_boxes_have_rs_hinges(name):
    answer = ANSWERS.value(name)
    box = box_statistics(answer["x"].astype(float))
    five = [box[part] for part in ("whislo", "q1", "med", "q3", "whishi")]
    assert five == pytest.approx(answer["box"]["stats"], rel=1e-14)
    assert box["fliers"].tolist() == sorted(answer["box"]["out"])


def test_every_form_of_x_and_y_gives_the_same_points():
    frame = pd.DataFrame({"a": [1, 2, 3], "b": [4, 6, 5]}, index=[7, 7, 2])
    forms = [
        ([1, 2, 3], frame.b),
        (frame.b,),
        (frame,),
        (matrix(c(1, 2, 3, 4, 6, 5), 3),),
        ("b ~ a", frame),
        ("~ a + b", frame),
    ]
    for form in forms:
        assert dots(plot(*form)) == [[1, 4], [2, 6], [3, 5]]


def test_axes_are_named_as_in_r():
    cars = data("mtcars")
    x = matrix(seq(1, 6), 3)
    pictures = [
        plot(cars.wt, cars["mpg"] ** 2),
        plot(x),
        plot(cars.wt),
        plot("log(mpg) ~ wt", cars),
    ]
    assert [(ax.get_xlabel(), ax.get_ylabel()) for ax in pictures] == [
        ("cars$wt", "cars$mpg^2"),
        ("x[,1]", "x[,2]"),
        ("Index", "cars$wt"),
        ("wt", "log(mpg)"),
    ]


def test_colours_and_symbols_are_recycled_and_stay_with_their_rows():
    frame = pd.DataFrame({"x": [1, 2, 3, 4], "y": [1, None, 3, 4]})
    ax = plot("y ~ x", frame, col=c("red", "blue", "gold"), pch=c(1, 1, 1, 19))
    hollow, solid = ax.collections
    assert hollow.get_edgecolor().tolist() == colours_of(c("red", "gold")).tolist()
    assert solid.get_facecolor().tolist() == colours_of("red").tolist()


@pytest.mark.parametrize(
    ("name", "expected"),
    [("green", (0, 255, 0)), ("gray", (190,) * 3), ("grey80", (204,) * 3), ("red3", (205, 0, 0)),
     ("Dark Blue", (0, 0, 139)), ("#FF8000", (255, 128, 0)), (9, (0, 0, 0))],
)  # fmt: skip
def test_colour_names_are_rs(name, expected):
    assert tuple(round(255 * channel) for channel in colour_of(name)[:3]) == expected


def test_a_factor_or_a_text_column_colours_by_level():
    species = data("iris").Species
    by_number = colours_of(species.cat.codes + 1)
    assert (colours_of(species) == by_number).all()
    assert (colours_of(species.astype(str)) == by_number).all()
    assert colours_of(c(0, NA))[:, 3].tolist() == [0, 0]


def test_additions_do_not_move_the_limits():
    ax = plot([0, 10], [0, 1], type="n", ylim=c(0, 100))
    points(50, 500), lines([-9, 99], [0, 0]), abline(h=1000, v=-5), abline(0, 1000)
    assert ax.get_xlim() == pytest.approx((-0.4, 10.4))
    assert ax.get_ylim() == pytest.approx((-4, 104))


@pytest.mark.parametrize("given", [{"a": 1, "b": 2}, {"a": c(1, 2)}, {"coef": [1, 2]}])
def test_a_sloped_line(given):
    plot([0, 10], [0, 30])
    x, y = abline(**given).lines[0].get_data()
    assert y == pytest.approx(1 + 2 * np.array(x))


def test_text_recycles_and_skips_missing_points():
    plot([1, 2, 3])
    assert words(text(c(1, NA, 3), 2, c("a", "b"))) == ["a", "a"]


def test_two_legends_both_stay():
    plot([1, 2])
    first = legend("topleft", c("a", "b"), fill=c(2, 3)).get_legend()
    ax = legend(1.5, 1.5, legend=c(0.5, 10), lty=c(1, 2), pch=c(NA, 8))
    assert first in ax.artists
    assert legend_names(ax) == ["0.5", "10"]
    ax.figure.canvas.draw()


def test_factors_give_bars_boxes_and_shares():
    cars = data("cu.summary")
    assert heights(plot(cars.Type)) == cars.Type.value_counts(sort=False).tolist()
    assert tick_names(plot("Price ~ Type", cars).xaxis) == cars.Type.cat.categories.tolist()
    tiles = plot(cars.Type, cars.Reliability).collections[0].get_paths()
    areas = np.array([tile.get_extents().size.prod() for tile in tiles])
    counts = pd.crosstab(cars.Type, cars.Reliability, dropna=False).iloc[:, :5].to_numpy().ravel()
    assert areas / areas.sum() == pytest.approx(counts / counts.sum())


def test_bars_stand_where_rs_do():
    counts = table(c("a", "a", "b"), c("u", "v", "v"))
    stacked, beside = barplot(counts, legend_text=True), barplot(counts, beside=True)
    assert stacked.get_xticks() == pytest.approx([0.7, 1.9])
    assert [bar.get_y() for bar in stacked.patches] == [0, 0, 1, 1]
    assert legend_names(stacked) == ["a", "b"]
    assert sorted(bar.get_center()[0] for bar in beside.patches) == [1.5, 2.5, 4.5, 5.5]


@pytest.mark.parametrize("legend_text", [False, True])
def test_names_under_bars_slant_when_they_would_meet(legend_text):
    cars = data("cu.summary")
    par(mfrow=c(1, 2))
    ax = barplot(table(cars.Reliability, cars.Type), legend_text=legend_text)
    assert (ax.get_xticklabels()[0].get_rotation() > 0) == legend_text


def test_boxes_by_two_factors_in_rs_order():
    ax = boxplot("mpg ~ am + vs", data=data("mtcars"))
    assert tick_names(ax.xaxis) == ["0.0", "1.0", "0.1", "1.1"]
    assert ax.get_xlabel() == "am : vs"


@pytest.mark.slow
def test_pairs_takes_a_textbooks_frame():
    assert len(pairs(data("Boston").head(5)).child_axes) == 14**2


def test_pairs_puts_each_column_against_each():
    frame = pd.DataFrame({"a": [1], "b": [2], "c": [3]})
    panels = pairs(frame).child_axes
    assert [words(panel) for panel in panels[::4]] == [["a"], ["b"], ["c"]]
    assert dots(panels[6]) == [[3, 1]]
    assert len(plot(frame).child_axes) == 9
    assert len(plot(frame, type="l").child_axes[1].lines) == 1


def test_dates_label_their_axis():
    ax = plot(pd.date_range("2020-01-01", "2026-01-01", freq="YS"), seq(1, 7), type="l")
    ax.figure.canvas.draw()
    assert "2023" in tick_names(ax.xaxis)


def test_a_cosmetic_argument_warns():
    with pytest.warns(UserWarning, match=r"plot\(\) does not draw family=, tck=; ignored"):
        plot([1, 2], family="serif", tck=0.5, xpd=True, las=1)


def test_an_unknown_argument_warns_with_a_hint():
    with pytest.warns(UserWarning, match="does not draw color=; ignored; did you mean 'col'"):
        plot([1, 2], color="red")


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: plot([1, 2], [1, 2, 3]), ValueError, "one length, not 2 and 3"),
        (lambda: plot([1], col="rde"), ValueError, "col must be a colour.* not 'rde'"),
        (lambda: plot([1], col=(0.1, 0.2, 0.3)), ValueError, "col must be a colour.* not '0.1'"),
        (
            lambda: plot(naiveBayes("Species ~ .", data("iris"))),
            TypeError,
            "no picture of a NaiveBayes",
        ),
        (lambda: plot([1], pch=-1), ValueError, "pch must be 0 to 25"),
        (lambda: plot([1], type="l", lty="wavy"), ValueError, "lty must be 0 to 6"),
        (lambda: plot([1], type="z"), ValueError, "type must be one of"),
        (lambda: plot([1], xlim=1), ValueError, "xlim must be two finite numbers"),
        (lambda: plot(data("Sonar")), ValueError, "61 columns .* choose fewer columns"),
        (lambda: hist(data("iris").Species), TypeError, "is a factor"),
        (lambda: hist([1, 9], c(0, 5)), ValueError, "breaks must cover x"),
        (lambda: hist([1, 9], 1e9), ValueError, "over the limit"),
        (lambda: barplot([1, 2], names_arg="a"), ValueError, "names_arg must have 2 names"),
    ],
)
def test_mistakes_are_named(call, error, message):
    with pytest.raises(error, match=message):
        call()
