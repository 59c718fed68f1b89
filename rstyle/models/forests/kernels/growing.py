"""The steps of growth that class trees and regression trees share."""

from rstyle.kernels.records import Integers, Record, Records
from rstyle.models.forests.kernels.draws import POSITION
from rstyle.models.forests.kernels.records import Batch, Layout
from rstyle.runtime.jit import spliced


@spliced
def plant(nodes: Records, layout: Layout, progress: Record, size: int) -> None:
    """Begin a tree whose root has the first `size` rows of the layout."""
    layout.spans[0, 0], layout.spans[0, 1] = 0, size
    nodes[0].cut, nodes[0].left, nodes[0].variable = 0.0, 0, 0
    progress.node, progress.nodes = 0, 1


@spliced
def add_children(
    nodes: Records, layout: Layout, progress: Record, variable: int, cut: float, lefts: int
) -> None:
    """Split the current node, whose first `lefts` rows go left."""
    parent, child, spans = progress.node, progress.nodes, layout.spans
    nodes[parent].cut, nodes[parent].left, nodes[parent].variable = cut, child, variable
    spans[child, 0], spans[child + 1, 1] = spans[parent, 0], spans[parent, 1]
    spans[child, 1] = spans[child + 1, 0] = spans[parent, 0] + lefts
    for leaf in range(child, child + 2):
        nodes[leaf].cut, nodes[leaf].left, nodes[leaf].variable = 0.0, 0, 0
    progress.nodes += 2


@spliced
def close_tree(batch: Batch, layout: Layout, shuffles: int, twister: Integers) -> None:
    """Finish the current tree, and set aside the draws with which importance will permute."""
    progress, is_used = batch.progress[0], layout.variables
    tree, start = progress.tree, batch.starts[progress.tree]
    if shuffles:
        for at in range(len(twister)):
            batch.twisters[tree, at] = twister[at]
        for variable in range(len(is_used)):
            is_used[variable] = 0
        used = out_of_bag = 0
        for at in range(start, start + progress.nodes):
            node = batch.nodes[at]
            if node.left and not is_used[node.variable]:
                is_used[node.variable] = 1
                used += 1
        for row in range(batch.inbag.shape[1]):
            out_of_bag += batch.inbag[tree, row] == 0
        twister[POSITION] += used * shuffles * out_of_bag
    batch.starts[tree + 1] = start + progress.nodes
    progress.tree, progress.nodes = tree + 1, 0
