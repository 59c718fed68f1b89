"""What a picture holds, and checks of a tree's geometry that need no pixels."""

import itertools

import numpy as np
from matplotlib.path import Path
from matplotlib.transforms import Bbox

from rstyle.graphics.trees.drawing import tree_on


def words(ax):
    """The text of each label, as it stands."""
    return [label.get_text() for label in ax.texts]


def tick_names(axis):
    return [label.get_text() for label in axis.get_ticklabels()]


def legend_names(ax):
    return [label.get_text() for label in ax.get_legend().get_texts()]


def same_words(ours, theirs):
    """Whether two lists hold the same labels, apart from where lines break and their margins."""

    def plain(labels):
        return sorted("".join(label.split()) for label in labels)

    return plain(ours) == plain(theirs)


def assert_clear(ax):
    """No label meets another or a branch, and all are inside the axes and the figure.

    The text is measured by matplotlib, independently of the layout's own measure.
    """
    ax.figure.draw_without_rendering()
    scene = tree_on(ax).scene
    boxes = [
        Bbox.from_bounds(one.x - one.width / 2, one.y - one.height / 2, one.width, one.height)
        for one in scene.labels
    ]
    room = Bbox.from_bounds(0, 0, scene.width, scene.height)
    assert all(_within(box, room) for box in boxes)
    assert not _overlapping(boxes)
    for branch, box in itertools.product(map(Path, scene.branches), boxes):
        assert not branch.intersects_bbox(box.padded(-0.02), filled=False)

    texts = [label.get_window_extent() for label in ax.texts]
    assert all(_within(text, ax.bbox) and _within(text, ax.figure.bbox) for text in texts)
    assert not _overlapping(texts)


def _within(inner, outer):
    return (inner.min >= outer.min).all() and (inner.max <= outer.max).all()


def _overlapping(boxes):
    corners = np.reshape([box.extents for box in boxes], (-1, 2, 2))
    meet = (corners[:, None, 0] < corners[None, :, 1]).all(axis=2)
    return np.argwhere(np.triu(meet & meet.T, 1)).tolist()
