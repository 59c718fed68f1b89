"""Word clouds have R's words, sizes and colours, in places of their own."""

from functools import partial

import pytest
from matplotlib.colors import to_hex

from oracle import recorded
from rstyle import c, cbind, comparison_cloud, sample, set_seed, stopwords, wordcloud
from rstyle.graphics.pages import collect_pictures
from rstyle.texts import clouds

R = recorded(__file__, "clouds")
COUNTS = cbind(A=c(a=9, b=1, c=3, d=0, e=5, f=2), B=c(1, 8, 3, 4, 0, 2), C=c(0, 2, 9, 1, 1, 2))
CLOUDS = {
    "comparison_cloud": partial(comparison_cloud, COUNTS, max_words=5),
    "wordcloud": partial(
        wordcloud,
        c(*"abcdefghi"),
        c(3, 5, 3, 9, 3, 5, 3, 1, 3),
        max_words=6,
        colors=c("red", "blue"),
    ),
}


def cloud_of(*args, draw=wordcloud, **kwargs):
    with collect_pictures() as pictures:
        draw(*args, **kwargs)
    return {patch.get_label(): patch for patch in pictures[0].axes[0].patches}


def test_a_cloud_has_its_words_colours():
    cloud = cloud_of(c("win", "$1$", "rare"), c(9, 3, 1), colors=c("blue", "green", "red"))
    colours = {word: patch.get_facecolor()[:3] for word, patch in cloud.items()}
    assert colours == {"win": (1, 0, 0), "$1$": (0, 0, 1)}


def test_the_commonest_word_is_in_the_middle_and_none_overlap():
    words = list(stopwords())[:40]
    cloud = cloud_of(c(*words), c(*range(3, 43)), random_order=False)
    boxes = [cloud[word].get_path().get_extents() for word in words]
    assert boxes[-1].contains(*(sum(cloud[words[-1]].axes.get_xlim()) / 2,) * 2)
    assert all(box.count_overlaps(boxes) == 1 for box in boxes)


def test_a_word_that_does_not_fit_is_named():
    with pytest.warns(UserWarning, match="could not be fit"):
        assert list(cloud_of(c("w" * 40, "win"), c(9, 9))) == ["win"]


@pytest.mark.parametrize("is_random", [False, True])
@pytest.mark.parametrize("name", CLOUDS)
def test_a_cloud_has_rs_words_and_draws(name, is_random, monkeypatch):
    drawn = []
    monkeypatch.setattr(clouds, "draw_words", lambda axes, words: drawn.extend(words))
    set_seed(1)
    CLOUDS[name](random_order=is_random, rot_per=0.5)
    ours = [
        f"{word.text} {word.size:.10g} {to_hex(word.colour).upper()} {90 * word.is_upright}"
        for word in drawn
        if not word.is_title
    ]
    expected = R.text(f"{name} {str(is_random).upper()}").splitlines()
    assert [*ours, str(int(sample(1000, 1)))] == [line.strip() for line in expected]


def test_each_document_has_a_side_with_its_title_outermost():
    cloud = cloud_of(COUNTS.rloc[:, 1:2], draw=comparison_cloud)
    middle = sum(cloud["A"].axes.get_ylim()) / 2
    heights = {w: x.get_path().get_extents().intervaly.mean() - middle for w, x in cloud.items()}
    assert heights["A"] > heights["e"] > 0 > heights["d"] > heights["B"]


@pytest.mark.parametrize(
    ("counts", "message"),
    [
        (cbind(A=c(1, 2), B=c(2, 1)), "names for its rows"),
        (cbind(A=c(a=1, b=2), B=0), "some words in each column"),
        (cbind(A=c(a=1, b=2), B=c(2, 4)), "the same rates"),
    ],
)
def test_what_cannot_be_compared_is_named(counts, message):
    with pytest.raises(ValueError, match=message):
        comparison_cloud(counts)
