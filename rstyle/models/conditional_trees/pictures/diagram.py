"""A conditional tree's nodes as the blocks that `graphics.trees` lays out."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rstyle.formatting.numbers import format_number, number_text
from rstyle.graphics.boxes import box_statistics
from rstyle.graphics.colours import BLACK, Colour, as_colour, colour_of, colours_of
from rstyle.graphics.densities import density
from rstyle.graphics.histograms import round_edges
from rstyle.graphics.parameters import Floats
from rstyle.graphics.trees import charts
from rstyle.graphics.trees.blocks import Block, Label, Look, Row, cut_mark, measured, notes, stacked
from rstyle.graphics.trees.layout import Diagram, Joint, Shape
from rstyle.graphics.trees.nodes import drawable_depth
from rstyle.models.conditional_trees.party.model import BinaryTree
from rstyle.models.conditional_trees.partykit.model import Party
from rstyle.models.conditional_trees.partykit.printouts import outcome_of, outcome_texts
from rstyle.models.conditional_trees.pictures.panels import Panel
from rstyle.models.conditional_trees.splits import Condition, conditions_of
from rstyle.values.numerics.rounding import round_values

_SIGNS = {"<=": "≤ ", ">": "> ", "<": "< ", ">=": "≥ ", "in": ""}
_BARS, _SLICES = 12, 64
_MOST_REPEATS = 1_000_000  # Of the rows in one box plot, which shows each as often as its weight.


@dataclass(frozen=True)
class Illustrator:
    """The blocks of each node."""

    fit: BinaryTree | Party
    inner: Panel
    terminal: Panel

    def diagram(self, *, fallen_leaves: bool) -> Diagram:
        nodes = self.fit.partition.tree.nodes
        forks = (1 << depth for depth in nodes["depth"][nodes["right"] > 0].tolist())
        deepest, note = drawable_depth(forks, "Lower maxdepth")
        root = self._joint(0, Block(), math.inf if deepest is None else deepest)
        return Diagram(root, Shape(0, fallen_leaves=fallen_leaves), self._legend(), notes([note]))

    def _joint(self, node: int, entry: Block, levels_left: float) -> Joint:
        tree = self.fit.partition.tree
        right = int(tree.nodes["right"][node])
        if not (right and levels_left):
            return Joint(self._leaf(node, is_cut=bool(right)), entry)
        conditions = conditions_of(tree, node, self.fit.schema)
        children = tuple(
            self._joint(
                child, stacked([[measured(self._branch(condition), Look())]]), levels_left - 1
            )
            for child, condition in zip((node + 1, right), conditions, strict=True)
        )
        text = conditions[0].variable.name + self._p_value(node)
        oval = Look(
            fill=colour_of(self.inner.fill, "fill"), edge=BLACK, rounding=2, padding=(0.8, 0.3)
        )
        return Joint(
            stacked([*self._badge(node, self.inner), [measured(text, oval)]]), entry, children
        )

    def _number(self, node: int) -> int:
        return node + (self.fit.first if isinstance(self.fit, Party) else 1)

    def _badge(self, node: int, panel: Panel) -> list[Row]:
        look = Look(size=0.8, edge=BLACK, padding=(0.3, 0.05))
        return [[measured(str(self._number(node)), look)]] if panel.id else []

    def _branch(self, condition: Condition) -> str:
        cut = condition.cut  # Three decimals, as in R, unless they would lose its digits.
        value = ", ".join(condition.levels) or (
            _rounded(cut, 3) if abs(cut) >= 0.01 else format_number(cut, 3)
        )
        is_set = len(condition.levels) > 1 and isinstance(self.fit, BinaryTree)
        return f"{{{value}}}" if is_set else _SIGNS[condition.relation] + value

    def _p_value(self, node: int) -> str:
        tree = self.fit.partition.tree
        if tree.is_from_rpart or not self.inner.pval:
            return ""
        criterion = tree.split_criterion(node)
        p = -math.expm1(criterion) if isinstance(self.fit, Party) else 1 - criterion
        if p < 0:  # The criterion was the statistic itself.
            return ""
        return "\np < 0.001" if p < 0.001 else f"\np = {_rounded(p, 3)}"

    def _leaf(self, node: int, *, is_cut: bool) -> Block:
        partition, panel = self.fit.partition, self.terminal
        rows = partition.rows_of(node)
        size = f"n = {format_number(partition.weights[rows].sum())}"
        if panel.kind == "text":
            look = Look(fill=colour_of(panel.fill, "fill"), edge=BLACK, padding=(0.5, 0.3))
            label = measured(self._summary(node, size), look)
            return stacked([*self._badge(node, panel), [label], *cut_mark(is_cut)])
        title = (f"Node {self._number(node)} ({size})" if panel.id else size) + " …" * is_cut
        if panel.kind == "bars":
            shares = np.nan_to_num(partition.values_of(node)).tolist()
            return charts.bars(title, shares, self._fills, beside=self._is_beside)
        weights = partition.weights[rows]
        weights = weights * min(1, _MOST_REPEATS / max(weights.sum(), 1))
        repeats = np.maximum(np.rint(weights), weights > 0).astype(np.int64)
        values, fill = partition.y[rows].repeat(repeats), colour_of(panel.fill, "fill")
        if panel.kind == "box":
            return charts.box(title, box_statistics(values), self._scale, fill)
        return charts.profile(title, *self._profile(values[~np.isnan(values)]), self._scale, fill)

    def _profile(self, values: Floats) -> tuple[list[float], list[float]]:
        """The edges of a histogram's bars or a density's slices, and their relative heights."""
        low, high = self._scale.low, self._scale.high
        if self.terminal.kind == "density" and len(values) > 1:
            edges = np.linspace(low, high, _SLICES + 1)
            middles = (edges[:-1] + edges[1:]) / 2
            heights = density(values, n=_SLICES, from_=middles[0], to=middles[-1]).y.values
        else:
            heights, edges = np.histogram(values, _BARS, (low, high))
        return edges.tolist(), (0.95 * heights / (heights.max() or 1)).tolist()

    def _summary(self, node: int, size: str) -> str:
        fit, digits = self.fit, self.terminal.digits
        if isinstance(fit, Party):
            return "\n".join(outcome_texts(outcome_of(fit.partition, node), fit.levels, digits))
        values = ", ".join(_rounded(value, digits) for value in fit.partition.values_of(node))
        return f"{size}\ny = ({values})" if fit.classes else f"{size}\ny = {values}"

    @cached_property
    def _is_beside(self) -> bool:
        return (
            self.fit.partition.classes > 2 if self.terminal.beside is None else self.terminal.beside
        )

    @cached_property
    def _fills(self) -> list[Colour]:
        """A colour for each class. In a stack the last class is lowest, and has the first."""
        count = self.fit.partition.classes
        greys = np.linspace(0.3**2.2, 0.9**2.2, count) ** (1 / 2.2)  # R's gray.colors.
        fills: list[Colour] = [(grey, grey, grey, 1) for grey in greys.tolist()]
        if self.terminal.fill is not None:
            fills = list(map(as_colour, colours_of(self.terminal.fill, "fill", count)))
        return fills if self._is_beside else fills[::-1]

    @cached_property
    def _scale(self) -> charts.Scale:
        y = self.fit.partition.y
        low, high = float(np.nanmin(y)), float(np.nanmax(y))
        margin = 0.1 * (high - low) or 1
        low, high = low - margin, high + margin
        return charts.Scale(
            low, high, [at for at in round_edges(low, high, 5) if low <= at <= high]
        )

    def _legend(self) -> list[Row]:
        if self.terminal.kind != "bars" or not self.fit.classes:
            return []
        return [
            [Label("", Look(fill=fill, edge=BLACK), 0.9, 0.9), measured(level, Look())]
            for level, fill in zip(self.fit.classes.levels, self._fills, strict=True)
        ]


def _rounded(x: float, digits: int) -> str:
    return number_text(float(round_values(x, digits)))
