"""R's text of a tree: its splits' labels, and its outline."""

import string

import numpy as np

from rstyle.formatting.abbreviation import abbreviate
from rstyle.formatting.numbers import format_numbers, number_text
from rstyle.formulas.schema import Schema
from rstyle.kernels.records import LEFT, RIGHT, Floats
from rstyle.language.calls import CALL_CUTOFF
from rstyle.models.deviance_trees.engine.sequence import probabilities
from rstyle.models.predictions import Classes
from rstyle.models.trees.engine.tree import Tree
from rstyle.values.numerics.rounding import round_values, signif_values

_LETTERS = string.ascii_lowercase + string.digits


def split_labels(tree: Tree, schema: Schema, pretty: int | None) -> list[tuple[str, str]]:
    """The two conditions of each split, without its variable's name.

    With `pretty` None they are those of R's `frame`, where levels are letters. With 0 levels are
    written in full, and with more they are abbreviated to that length.
    """
    labels = []
    for variable, cut, offset in tree.primaries()[["variable", "cut", "offset"]].tolist():
        levels = schema.predictors[variable].levels
        if not levels:
            labels.append((f"<{cut:g}", f">{cut:g}"))
            continue
        sides = tree.directions[offset : offset + len(levels)]
        names = _LETTERS if pretty is None else abbreviate(levels, pretty) if pretty else levels
        start, comma = (":", "") if pretty is None else (": ", ",")
        left, right = (
            start + comma.join(names[at] for at in np.flatnonzero(sides == side))
            for side in (LEFT, RIGHT)
        )
        labels.append((left, right))
    return labels


def branch_labels(tree: Tree, schema: Schema, pretty: int | None) -> list[str]:
    """The condition that leads into each node."""
    labels = ["root"] * len(tree.nodes)
    forks, variables = np.flatnonzero(tree.is_split()), tree.primaries()["variable"]
    for at, variable, sides in zip(
        forks, variables, split_labels(tree, schema, pretty), strict=True
    ):
        for child, side in zip((at + 1, tree.nodes["right"][at]), sides, strict=True):
            spaced = side if side[0] == ":" else f" {side[0]} {side[1:]}"
            labels[child] = schema.names[variable] + spaced
    return labels


def rounded_texts(values: Floats, digits: int) -> list[str]:
    """Numbers rounded to so many significant digits, in a common notation."""
    return format_numbers(signif_values(values, digits))


def value_texts(tree: Tree, classes: Classes | None, digits: int) -> list[str]:
    """Each node's class, or its mean."""
    values = tree.nodes["value"]
    if classes is None:
        return rounded_texts(values, digits)
    return [classes.levels[code] for code in values.astype(np.int64).tolist()]


def probability_texts(tree: Tree, digits: int) -> list[list[str]]:
    """Each node's probabilities, in a notation that is common to all."""
    shares = probabilities(tree)
    texts: list[list[str]] = np.reshape(
        format_numbers(shares.ravel(), digits), shares.shape
    ).tolist()
    return texts


def outline_text(tree: Tree, schema: Schema, classes: Classes | None, digits: int) -> str:
    """A line for each node, indented by its depth."""
    nodes, values = tree.nodes, value_texts(tree, classes, digits)
    if classes:
        shares = probability_texts(tree, digits)
        values = [f"{x} ( {' '.join(each)} )" for x, each in zip(values, shares, strict=True)]
    numbers = nodes["number"].tolist()
    width = len(str(max(numbers)))
    columns = (
        [f"{'  ' * (number.bit_length() - 1)}{number:>{width}})" for number in numbers],
        branch_labels(tree, schema, 0),
        map(number_text, round_values(nodes["weight"], 2).tolist()),
        rounded_texts(nodes["risk"], digits),
        values,
        np.where(tree.is_split(), " ", "*").tolist(),
    )
    heading = "node), split, n, deviance, yval" + (", (yprob)" if classes else "")
    lines = map(" ".join, zip(*columns, strict=True))
    return "\n".join([heading, "      * denotes terminal node", "", *lines])


def snip_call(name: str, numbers: list[int]) -> str:
    """The call that R records in a pruned tree. It breaks a long line after any of the integers."""
    start = f"snip.tree(tree = {name}, nodes = "
    if len(numbers) == 1:
        return f"{start}{numbers[0]}L)"
    if set(np.diff(numbers).tolist()) in ({1}, {-1}):
        return f"{start}{numbers[0]}:{numbers[-1]})"
    lines = [f"{start}c("]
    for count, number in enumerate(numbers, 1):
        lines[-1] += f"{number}L, " if count < len(numbers) else f"{number}L"
        if len(lines[-1].encode()) > CALL_CUTOFF:
            lines.append("")
    return "\n".join(lines) + "))"
