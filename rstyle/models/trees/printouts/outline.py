"""What `print` shows of a tree: a line for each node, indented by its depth."""

from __future__ import annotations

from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from rstyle.formatting.numbers import format_numbers
from rstyle.formatting.text import counted
from rstyle.models.trees.printouts.labels import branch_labels
from rstyle.values.numerics.rounding import signif_values

if TYPE_CHECKING:
    from rstyle.models.trees.model import Rpart

_FEW_CLASSES = 4  # With more, probabilities get two digits each.


def outline_text(tree: Rpart, minlength: int, spaces: int, digits: int, nsmall: int) -> str:
    """The outline, with the options of R's `print`."""
    nodes = tree.tree.nodes
    if tree.classes is None:
        heading, values = "deviance, yval", significant_texts(nodes["value"], digits)
    else:
        heading = "loss, yval, (yprob)"
        values = _class_values(tree, digits, nsmall)
    columns = (
        nodes["number"].tolist(),
        format_numbers(nodes["number"].astype(float)),
        branch_labels(nodes, tree.primary_splits, digits, minlength),
        nodes["rows"].tolist(),
        significant_texts(nodes["risk"], digits),
        values,
        nodes["right"].tolist(),
    )
    lines = [
        f"{' ' * (spaces * (number.bit_length() - 1))}{shown}) {label} {rows} {risk} {value} "
        f"{' ' if right else '*'}"
        for number, shown, label, rows, risk, value, right in zip(*columns, strict=True)
    ]
    head = [rows_line(tree), "", f"node), split, n, {heading}", "      * denotes terminal node", ""]
    return "\n".join(head + lines)


def rows_line(tree: Rpart) -> str:
    """How many rows the tree was grown from, and how many were dropped."""
    kept, dropped = len(tree.rows.index), len(tree.rows.omitted)
    if dropped:
        return f"n={kept} ({counted(dropped, 'observation')} deleted due to missingness)"
    return f"n= {kept} "


def significant_texts(values: ArrayLike, digits: int) -> list[str]:
    """R's ``format(signif(values, digits))``."""
    return format_numbers(signif_values(values, digits))


def _class_values(tree: Rpart, digits: int, nsmall: int) -> list[str]:
    levels, probabilities = tree.ylevels or (), tree.class_probabilities
    count = probabilities.shape[1]
    if count <= _FEW_CLASSES:
        cells = format_numbers(probabilities, digits, nsmall)
    else:
        cells = [f"{value:.2g}" for value in probabilities.ravel().tolist()]
    return [
        f"{levels[int(code)]} ({' '.join(cells[at * count : (at + 1) * count])})"
        for at, code in enumerate(tree.tree.nodes["value"].tolist())
    ]
