"""Measured labels, and the stacks of them that stand at a node.

Lengths are in units of the font size, and y grows downwards.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from rstyle.graphics.colours import BLACK, CLEAR, Colour
from rstyle.graphics.lettering import line_width

# A line is broken after its last comma that keeps it short, or else its last space.
_LINE = re.compile(r".{1,40}$|.{1,36},|.{1,34} +|.{1,34}")
GREY: Colour = (0.35, 0.35, 0.35, 1)
_FLANK_GAP = 0.25
_CLEARANCE = 0.08


class Look(NamedTuple):
    """How a label is drawn."""

    size: float = 1.0
    weight: str = "normal"
    style: str = "normal"
    ink: Colour = BLACK
    fill: Colour = CLEAR
    edge: Colour = CLEAR
    shadow: Colour = CLEAR
    rounding: float = 0.0
    padding: tuple[float, float] = (0.2, 0.12)


class Label(NamedTuple):
    """Text in a box, which may be invisible, centred on a point."""

    text: str
    look: Look
    width: float
    height: float
    x: float = 0.0
    y: float = 0.0

    def moved(self, across: float, down: float) -> "Label":
        return self._replace(x=self.x + across, y=self.y + down)


@dataclass(frozen=True)
class Block:
    """Labels that move together. Their x is from the block's axis, and their y from its top.

    Attributes:
        fork: The height at which square branches leave.
        fork_reach: How far the labels at that height reach from the axis.
        lower_reach: The same for those and all below them, which a branch must pass.
        foot_reach: The same for the lowest labels, from under which slanted branches leave.
    """

    labels: tuple[Label, ...] = ()
    height: float = 0.0
    reach: float = 0.0
    fork: float = 0.0
    fork_reach: float = 0.0
    lower_reach: float = 0.0
    foot_reach: float = 0.0


# Labels side by side. An empty row takes no room, and can be the place of the fork.
Row: TypeAlias = Sequence[Label]


def line_height(text: str) -> float:
    """The height of each of a text's lines, with room for accents if it may have any."""
    return 1.2 if text.isascii() else 1.38


def measured(text: str, look: Look, *, wrap: bool = True) -> Label:
    """A label of the size that its text needs, with long lines broken."""
    lines = text.split("\n")
    if wrap:
        lines = [part for line in lines for part in _LINE.findall(line) or [""]]
    width = max(line_width(line, look.weight, look.style) for line in lines)
    across, down = look.padding
    height = len(lines) * line_height(text)
    return Label(
        "\n".join(lines), look, (width + 2 * across) * look.size, (height + 2 * down) * look.size
    )


def flanked(middle: Label, left: Label, right: Label) -> Row:
    """A label on the axis, with one on either side."""
    width = max(left.width, right.width)
    away = (middle.width + width) / 2 + _FLANK_GAP
    return [left._replace(x=-away, width=width), middle, right._replace(x=away, width=width)]


def stacked(rows: Sequence[Row], fork_row: int = -1) -> Block:
    """Rows one under another."""
    if not rows:
        return Block()
    labels: list[Label] = []
    top, middles, reaches = 0.0, [], []
    for row in rows:
        height = max((label.height for label in row), default=0)
        labels += [label.moved(0, top + height / 2) for label in row]
        middles.append(top + height / 2)
        reaches.append(max((abs(label.x) + label.width / 2 for label in row), default=0))
        top += height + _CLEARANCE
    return Block(
        labels=tuple(labels),
        height=top - _CLEARANCE,
        reach=max(reaches),
        fork=middles[fork_row],
        fork_reach=reaches[fork_row],
        lower_reach=max(reaches[fork_row:]),
        foot_reach=reaches[-1],
    )


def flowed(groups: Sequence[Row], width: float) -> list[Row]:
    """Groups of labels, such as a legend's entries, set in centred rows no wider than `width`."""
    rows: list[list[Label]] = [[]]
    ends = [0.0]
    for group in groups:
        if rows[-1] and ends[-1] + 1 + sum(label.width for label in group) > width:
            rows.append([])
            ends.append(0.0)
        ends[-1] += 1.0 if rows[-1] else 0.0
        for label in group:
            rows[-1].append(label._replace(x=ends[-1] + label.width / 2))
            ends[-1] += label.width + _CLEARANCE
    centred = zip(rows, ends, strict=True)
    return [[label.moved(-end / 2, 0) for label in row] for row, end in centred if row]


def cut_mark(is_cut: bool) -> list[Row]:
    """A row that shows that the tree goes on below a node, if it does."""
    return [[measured("…", Look(weight="bold"))]] if is_cut else []


def notes(texts: Sequence[str]) -> list[Row]:
    """A row for each of the texts that is not empty."""
    return [
        [measured(text, Look(0.9, style="italic", ink=GREY), wrap=False)] for text in texts if text
    ]
