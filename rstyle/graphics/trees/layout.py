"""Places a tree's blocks so that no label meets another, a branch, or the edge.

Heights are settled first. Then each pair of subtrees is pushed together until their outlines
nearly touch. Spare room is used by moving the blocks apart, which cannot make an overlap.
Lengths are in units of the font size, and y grows downwards.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

import numpy as np

from rstyle.graphics.parameters import Floats
from rstyle.graphics.trees.blocks import Block, Label, Row, flowed, stacked
from rstyle.runtime.arguments import one_flag, one_number

Point: TypeAlias = tuple[float, float]

_GAP = 0.55  # Between neighbours.
_DROP = 1.3  # The least height of a branch.
_STUB = 0.5  # Between a branch's label and the node that it leads to.
_MARGIN = 0.6
_MOST_STRETCH = (2.6, 2.0)
_UNEVEN_HEIGHT = 0.9  # Of the gains along the longest path, over the height with even levels.
_LEAST_UNEVEN_HEIGHT = 12.0
_FOOTER_WIDTH = 26.0


@dataclass(frozen=True, eq=False)
class Joint:
    """A node to place.

    Attributes:
        body: Its own labels.
        entry: The label of the branch that leads to it.
        children: The left and the right one, or none.
        gain: The length of its branches, in any unit, when levels are not even.
    """

    body: Block
    entry: Block = field(default_factory=Block)
    children: tuple[Joint, ...] = ()
    gain: float = 0.0


class Shape(NamedTuple):
    """R's arguments about the form of a tree."""

    branch: float = 1.0
    uniform: bool = True
    fallen_leaves: bool = False
    minbranch: float = 0.3

    @classmethod
    def of(cls, branch: float, uniform: bool, fallen_leaves: bool, minbranch: float = 0.3) -> Shape:
        """The shape, from arguments that are yet to be checked."""
        return cls(
            one_number(branch, "branch", at_least=0, at_most=1),
            one_flag(uniform, "uniform"),
            fallen_leaves,
            one_number(minbranch, "minbranch", at_least=0),
        )


class Diagram(NamedTuple):
    """A tree, with the entries of its legend and notes to go under it."""

    root: Joint
    shape: Shape
    legend: Sequence[Row] = ()
    notes: Sequence[Row] = ()


class Scene(NamedTuple):
    """All that is to be drawn, in a rectangle whose top left corner is the origin."""

    width: float
    height: float
    labels: list[Label]
    branches: list[list[Point]]


class Layout:
    """The tightest arrangement of a diagram, which `scene` spreads over a larger room."""

    def __init__(self, diagram: Diagram, *, staggered: bool = False) -> None:
        """With `staggered`, every other fallen leaf drops lower, which about halves the width."""
        self._shape = diagram.shape
        self._joints = list(_preorder(diagram.root))
        self._entry_y, self._body_y = _heights(diagram.root, diagram.shape)
        if diagram.shape.fallen_leaves:
            self._let_leaves_fall(staggered)
        self._x = self._across(diagram.root)

        x, top = (np.array([at[joint] for joint in self._joints]) for at in (self._x, self._body_y))
        reach = np.array([max(joint.body.reach, joint.entry.reach) for joint in self._joints])
        self._columns = x, reach
        self._rows = top, np.array([joint.body.height for joint in self._joints])
        tree_width = (x + reach).max() - (x - reach).min()
        rows = [*flowed(diagram.legend, max(tree_width, _FOOTER_WIDTH)), *diagram.notes]
        self._footer = stacked(rows)
        self._footer_room = self._footer.height + _DROP / 2 if rows else 0
        self.width = float(max(tree_width, 2 * self._footer.reach) + 2 * _MARGIN)
        self.height = float((top + self._rows[1]).max() + self._footer_room + 2 * _MARGIN)

    def scene(self, width: float, height: float) -> Scene:
        """The tree spread over, and centred in, a room at least as large as it needs."""
        (x, reach), (top, tall) = self._columns, self._rows
        spans, ends = np.subtract.outer(x, x), np.add.outer(reach, reach)
        wider = _stretch(spans, ends, width - 2 * _MARGIN, _MOST_STRETCH[0])
        taller = _stretch(top, tall, height - 2 * _MARGIN - self._footer_room, _MOST_STRETCH[1])
        left = (width - (x * wider + reach).max() - (x * wider - reach).min()) / 2
        bottom = (top * taller + tall).max() + self._footer_room
        above = (height - bottom) / 2

        def at(joint: Joint, heights: dict[Joint, float]) -> Point:
            return left + self._x[joint] * wider, above + heights[joint] * taller

        footer_top = above + bottom - self._footer.height
        labels = [label.moved(width / 2, footer_top) for label in self._footer.labels]
        branches = []
        for joint in self._joints:
            labels += [label.moved(*at(joint, self._body_y)) for label in joint.body.labels]
            for child in joint.children:
                entry, body = at(child, self._entry_y), at(child, self._body_y)
                labels += [label.moved(*entry) for label in child.entry.labels]
                branches.append([*self._leaving(joint, at(joint, self._body_y), entry[0]), entry])
                if child.entry.labels:  # The branch goes on below its label.
                    branches.append([(entry[0], entry[1] + child.entry.height)])
                branches[-1].append(body)
        return Scene(width, height, labels, branches)

    def _let_leaves_fall(self, staggered: bool) -> None:
        leaves = [joint for joint in self._joints if not joint.children]
        floor = max(self._body_y[leaf] for leaf in leaves)
        step = max(leaf.body.height for leaf in leaves) + _GAP if staggered else 0
        for position, leaf in enumerate(leaves):
            self._body_y[leaf] = floor + step * (position % 2)

    def _has_shoulders(self, joint: Joint) -> bool:
        return self._shape.branch >= 0.5 or not joint.body.lower_reach

    def _leaving(self, joint: Joint, top: Point, child_x: float) -> list[Point]:
        """The start of a branch: a shoulder if there is room, or else a point under the node."""
        body, (x, y) = joint.body, top
        side, out = np.sign(child_x - x), abs(child_x - x) * self._shape.branch
        if not self._has_shoulders(joint):
            out = min(out, 0.7 * body.foot_reach)
        elif out >= body.lower_reach:
            return [(x + side * body.fork_reach, y + body.fork), (x + side * out, y + body.fork)]
        return [(x + side * out, y + body.height)]

    def _across(self, root: Joint) -> dict[Joint, float]:
        offsets = {root: 0.0}  # From the parent.
        self._outline(root, offsets)
        for joint in self._joints:
            for child in joint.children:
                offsets[child] += offsets[joint]
        return offsets

    def _outline(self, joint: Joint, offsets: dict[Joint, float]) -> Floats:
        """The left, right, top and bottom of all that a subtree occupies, about its own axis."""
        blocks = ((joint.body, self._body_y[joint]), (joint.entry, self._entry_y[joint]))
        own = np.array([(-part.reach, part.reach, y, y + part.height) for part, y in blocks])
        if not joint.children:
            return own
        body, top = joint.body, self._body_y[joint]
        # A branch keeps others out from where it may start, however the tree is stretched.
        level = self._has_shoulders(joint) or not self._shape.uniform
        start = top if level else top + body.height
        left, right = (
            np.vstack([self._outline(child, offsets), (0, 0, start, self._body_y[child])])
            for child in joint.children
        )
        half = max(_separation(left, right), 2 * _DROP) / 2
        if self._has_shoulders(joint) and body.lower_reach > body.fork_reach == 0:
            half = max(half, (body.lower_reach + _GAP / 2) / self._shape.branch)
        offsets.update(zip(joint.children, (-half, half), strict=True))
        shift = np.array([half, half, 0, 0])
        return np.vstack([own, left - shift, right + shift])


def _preorder(joint: Joint) -> Iterator[Joint]:
    yield joint
    for child in joint.children:
        yield from _preorder(child)


def _separation(left: Floats, right: Floats) -> float:
    """The least distance between the axes of two outlines that keeps one left of the other."""
    abreast = np.less.outer(left[:, 2], right[:, 3] + _GAP / 2)
    abreast &= np.greater.outer(left[:, 3] + _GAP / 2, right[:, 2])
    return float(np.subtract.outer(left[:, 1], right[:, 0])[abreast].max() + _GAP)


def _stretch(spans: Floats, ends: Floats, room: float, most: float) -> float:
    """The largest factor on the spans with which each, with its ends, still fits the room."""
    apart = spans > 1e-9
    return max(1.0, float(((room - ends[apart]) / spans[apart]).min(initial=most)))


def _heights(root: Joint, shape: Shape) -> tuple[dict[Joint, float], dict[Joint, float]]:
    """The top of each node's entry and of its body."""
    even = _descend(root, lambda joint, row: max(one.body.height for one in row) + _DROP)
    forks = [joint for joint in _preorder(root) if joint.children]
    if shape.uniform or not any(joint.gain > 0 for joint in forks):
        return even
    least = shape.minbranch * float(np.mean([max(joint.gain, 0) for joint in forks]))

    def longest(joint: Joint) -> float:
        return max(joint.gain, least) + max(map(longest, joint.children)) if joint.children else 0

    unit = max(_UNEVEN_HEIGHT * max(even[1].values()), _LEAST_UNEVEN_HEIGHT) / longest(root)
    return _descend(
        root, lambda joint, row: max(max(joint.gain, least) * unit, joint.body.height + _DROP)
    )


def _descend(
    root: Joint, drop: Callable[[Joint, list[Joint]], float]
) -> tuple[dict[Joint, float], dict[Joint, float]]:
    """Go down level by level. `drop` is given a node and all that fork at its level."""
    entry_y, body_y = {root: 0.0}, {root: 0.0}
    row = [root]
    while forks := [joint for joint in row if joint.children]:
        row = [child for joint in forks for child in joint.children]
        entry = max(child.entry.height for child in row)
        for joint in forks:
            for child in joint.children:
                entry_y[child] = body_y[joint] + drop(joint, forks)
                body_y[child] = entry_y[child] + (entry + _STUB if entry else 0)
    return entry_y, body_y
