"""party's text for a tree."""

from rstyle.formatting.numbers import format_number, number_text
from rstyle.formulas.schema import Schema
from rstyle.models.conditional_trees.partition import Partition
from rstyle.models.conditional_trees.splits import Condition, conditions_of
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.numerics.rounding import round_values


def tree_text(partition: Partition, schema: Schema) -> str:
    """The heading and the outline."""
    assert schema.response is not None
    if not partition.weights.all():
        differs_from_r("R counts the rows of weight 0 as one more terminal node")
    inputs = "Inputs" if len(schema.names) > 1 else "Input"
    return (
        f"\n\t Conditional inference tree with {len(partition.tree.leaves())} terminal nodes\n\n"
        f"Response:  {schema.response.name} \n{inputs}:  {', '.join(schema.names)} \n"
        f"Number of observations:  {len(partition.y)} \n\n{outline_text(partition, schema, 0)}"
    )


def outline_text(partition: Partition, schema: Schema, top: int) -> str:
    """The lines of a node and of all below it."""
    tree = partition.tree
    rights, depths = tree.nodes["right"].tolist(), tree.nodes["depth"].tolist()
    statistics = round_values(tree.statistics.max(axis=1), 3)
    lines: list[str] = []
    before: dict[int, str] = {}  # The line that leads to each right child.
    for node in range(top, tree.end_of(top)):
        start = f"{'  ' * (depths[node] - depths[top])}{node + 1})"
        if node in before:
            lines.append(before[node])
        if not rights[node]:
            lines.append(f"{start}*  weights = {format_number(partition.leaf_weights[node])} ")
            continue
        left, right = map(_condition_text, conditions_of(tree, node, schema))
        criterion = round_values(tree.split_criterion(node), 3)
        lines.append(
            f"{start} {left}; criterion = {number_text(float(criterion))}, "
            f"statistic = {number_text(statistics[node])}"
        )
        before[rights[node]] = f"{start} {right}"
    return "\n".join(lines)


def _condition_text(condition: Condition) -> str:
    name, levels = condition.variable.name, ", ".join(condition.levels)
    if condition.relation == "in":
        return f"{name} == {{{levels}}}"
    return f"{name} {condition.relation} {levels or format_number(condition.cut)}"
