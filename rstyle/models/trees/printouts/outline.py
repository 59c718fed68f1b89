"""What `print` shows of a tree: a line for each node, indented by its depth."""

from collections.abc import Sequence

from numpy.typing import ArrayLike

from rstyle.formatting.numbers import format_numbers
from rstyle.formatting.text import counted
from rstyle.kernels.records import Floats, Records
from rstyle.models.rows import TrainingRows
from rstyle.models.trees.printouts.labels import branch_labels
from rstyle.models.trees.splits import Split
from rstyle.values.numerics.rounding import signif_values

_FEW_CLASSES = 4  # With more, probabilities get two digits each.


def outline_text(
    nodes: Records,
    splits: list[Split | None],
    training: TrainingRows,
    classes: tuple[Sequence[str], Floats] | None,
    minlength: int,
    spaces: int,
    digits: int,
    nsmall: int,
) -> str:
    """The outline, with the options of R's `print`. `classes` has their names and probabilities."""
    if classes is None:
        heading, values = "deviance, yval", significant_texts(nodes["value"], digits)
    else:
        heading = "loss, yval, (yprob)"
        values = _class_values(nodes, *classes, digits, nsmall)
    columns = (
        nodes["number"].tolist(),
        format_numbers(nodes["number"].astype(float)),
        branch_labels(nodes, splits, digits, minlength),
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
    head = [
        rows_line(training),
        "",
        f"node), split, n, {heading}",
        "      * denotes terminal node",
        "",
    ]
    return "\n".join(head + lines)


def rows_line(rows: TrainingRows) -> str:
    """How many rows the tree was grown from, and how many were dropped."""
    kept, dropped = len(rows.index), len(rows.omitted)
    if dropped:
        return f"n={kept} ({counted(dropped, 'observation')} deleted due to missingness)"
    return f"n= {kept} "


def significant_texts(values: ArrayLike, digits: int) -> list[str]:
    """R's ``format(signif(values, digits))``."""
    return format_numbers(signif_values(values, digits))


def _class_values(
    nodes: Records, levels: Sequence[str], probabilities: Floats, digits: int, nsmall: int
) -> list[str]:
    count = probabilities.shape[1]
    if count <= _FEW_CLASSES:
        cells = format_numbers(probabilities, digits, nsmall)
    else:
        cells = [f"{value:.2g}" for value in probabilities.ravel().tolist()]
    return [
        f"{levels[int(code)]} ({' '.join(cells[at * count : (at + 1) * count])})"
        for at, code in enumerate(nodes["value"].tolist())
    ]
