"""What `summary` shows of a tree: its table, its importances, and each node's splits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from rstyle.formatting.numbers import format_number, format_numbers
from rstyle.formatting.printable import Printable
from rstyle.formatting.text import pad_all
from rstyle.formatting.undefined import with_undefined
from rstyle.formatting.vectors import vector_text
from rstyle.kernels.records import LEFT, NOWHERE, RIGHT, Floats
from rstyle.models.trees.model import Rpart
from rstyle.models.trees.printouts.outline import rows_line
from rstyle.models.trees.printouts.table import table_text
from rstyle.models.trees.splits import Split, describe_splits
from rstyle.values.numerics import sums
from rstyle.values.numerics.rounding import round_values, signif_values

_LETTERS = {LEFT: "L", NOWHERE: "-", RIGHT: "R"}
_ALIGNED_WIDTH = 25  # A node's splits are lined up only if all are shorter than this.


@dataclass(frozen=True, repr=False)
class RpartSummary(Printable):
    """The result of `summary` on a tree. Nodes below one of complexity `cp` are left out."""

    tree: Rpart
    cp: float
    digits: int

    def __str__(self) -> str:
        tree = self.tree
        lines = [] if tree.call is None else ["Call:", tree.call]
        lines += [f"  {rows_line(tree.rows)}", "", table_text(tree, self.digits)]
        if tree.importance:
            values = np.array(list(tree.importance.values()))
            shares = round_values(100 * values / sums.total(values))
            names = list(tree.importance)[: np.count_nonzero(shares > 0)]
            lines += ["", "Variable importance", vector_text(shares[: len(names)], names)]
        return "\n".join([*lines, *self._node_lines(), ""])

    def _node_lines(self) -> Iterator[str]:
        tree, digits = self.tree, self.digits
        nodes = tree.tree.nodes
        complexities = nodes["complexity"]
        shown = complexities[nodes["parent"]] > self.cp
        shown[0] = True
        order = [at for at in nodes["number"].argsort().tolist() if shown[at]]
        values = _class_values(tree, order, digits) if tree.classes else _means(tree, order, digits)
        splits = _SplitTexts(tree, digits)
        rounded = signif_values(complexities, digits).tolist()
        number, rows, right, first, competitors, surrogates = (
            nodes[name].tolist()
            for name in ("number", "rows", "right", "first_split", "competitors", "surrogates")
        )
        for at, value in zip(order, values, strict=True):
            heading = f"\nNode number {number[at]}: {rows[at]} observations"
            if not right[at] or complexities[at] < self.cp:
                yield f"{heading}\n{value}"
                continue
            yield f"{heading},    complexity param={format_number(rounded[at])}\n{value}"
            if not complexities[at] > self.cp:
                continue
            left_rows, right_rows = rows[at + 1], rows[right[at]]
            sons = f"  left son={2 * number[at]} ({left_rows} obs)"
            sons += f" right son={2 * number[at] + 1} ({right_rows} obs)"
            if stay := rows[at] - left_rows - right_rows:
                sons += (
                    f", {stay} observation remains"
                    if stay == 1
                    else f", {stay} observations remain"
                )
            yield sons
            end = first[at] + 1 + competitors[at]
            yield from splits.primaries(slice(first[at], end), rows[at])
            if surrogates[at]:
                yield from splits.surrogates(slice(end, end + surrogates[at]))


class _SplitTexts:
    """The lines of a node's splits. Numbers are formatted together within each group."""

    def __init__(self, tree: Rpart, digits: int) -> None:
        records = tree.tree.splits
        self._names = [tree.schema.names[at] for at in records["variable"].tolist()]
        self._counts = records["count"].tolist()
        self._improves = signif_values(records["improve"], digits)
        self._agreements = round_values(records["improve"], 3)
        self._adjusted = round_values(records["adjusted"], 3)

        splits = describe_splits(tree.tree, records, tree.schema)
        numeric = np.array([split.cut is not None for split in splits], dtype=bool)
        distinct, which = np.unique(
            signif_values(records["cut"][numeric], digits), return_inverse=True
        )
        cuts = pad_all([format_number(cut) for cut in distinct.tolist()])
        positions = iter(which.tolist())
        self._rules = [
            _level_rule(split) if split.cut is None else _cut_rule(split, cuts[next(positions)])
            for split in splits
        ]

    def primaries(self, part: slice, rows: int) -> Iterator[str]:
        yield "  Primary splits:"
        improves = format_numbers(self._improves[part])
        for start, improve, count in zip(
            self._starts(part), improves, self._counts[part], strict=True
        ):
            yield f"{start} improve={improve}, ({rows - count} missing)"

    def surrogates(self, part: slice) -> Iterator[str]:
        yield "  Surrogate splits:"
        figures = format_numbers(self._agreements[part]), format_numbers(self._adjusted[part])
        for start, agree, adj, count in zip(
            self._starts(part), *figures, self._counts[part], strict=True
        ):
            yield f"{start} agree={agree}, adj={adj}, ({count} split)"

    def _starts(self, part: slice) -> list[str]:
        rules = self._rules[part]
        if max(map(len, rules)) < _ALIGNED_WIDTH:
            rules = pad_all(rules)
        return [
            f"      {name} {rule}"
            for name, rule in zip(pad_all(self._names[part]), rules, strict=True)
        ]


def _level_rule(split: Split) -> str:
    return f"splits as  {''.join(map(_LETTERS.__getitem__, split.sides))},"


def _cut_rule(split: Split, cut: str) -> str:
    return f"< {cut} to the {'left, ' if split.lower_goes_left else 'right,'}"


def _means(tree: Rpart, order: Sequence[int], digits: int) -> list[str]:
    nodes = tree.tree.nodes[order]
    errors = nodes["risk"] / nodes["weight"]
    return [
        f"  mean={mean:.{digits}g}, MSE={error:.{digits}g} "
        for mean, error in zip(nodes["value"].tolist(), errors.tolist(), strict=True)
    ]


def _class_values(tree: Rpart, order: Sequence[int], digits: int) -> list[str]:
    nodes, levels = tree.tree.nodes, tree.ylevels or ()
    shares = tree.yval2[order, -1]
    with np.errstate(divide="ignore", invalid="ignore"):
        losses = with_undefined(nodes["risk"][order] / (nodes["weight"][0] * shares))
    columns = (
        pad_all([levels[int(code)] for code in nodes["value"][order].tolist()]),
        losses.tolist(),
        shares.tolist(),
        _rows(tree.class_counts[order], "%5g"),
        _rows(tree.class_probabilities[order], "%5.3f"),
    )
    return [
        f"  predicted class={name}  expected loss={loss:.{digits}g}  P(node) ={share:.{digits}g}\n"
        f"    class counts: {counts}\n   probabilities: {probabilities} "
        for name, loss, share, counts, probabilities in zip(*columns, strict=True)
    ]


def _rows(matrix: Floats, template: str) -> list[str]:
    line = " ".join([template] * matrix.shape[1])
    return [line % tuple(row) for row in matrix.tolist()]
