"""The stack of a depth-first growth, and the complexities that it works out on the way back up."""

from rstyle.kernels.records import Record, Records
from rstyle.runtime.jit import subroutine


@subroutine
def close_leaf(nodes: Records, stack: Records, state: Record, alpha: float) -> bool:
    """Finish the node in hand as a leaf, and each ancestor that this completes.

    Returns whether a right child is waiting, which is then the node in hand.
    """
    leaf = nodes[stack[state.depth].node]
    leaf.complexity = alpha
    state.rows_settled += leaf.rows
    risk, splits = leaf.risk, 0  # What the finished branch reports to its parent.
    while state.depth > 0:
        frame = stack[state.depth - 1]
        node, left = nodes[frame.node], nodes[frame.node + 1]
        if node.right == 0:
            node.right = state.node_count
            frame.left_risk, frame.left_splits = risk, splits
            child = stack[state.depth]
            gain = max((node.risk - risk) / (splits + 1), node.risk - left.risk)
            child.cap = min(frame.cap, gain) - alpha
            child.start, child.stop = child.stop, frame.right_stop
            child.held_start, child.held_stop = child.held_stop, frame.right_held_stop
            return True

        # A child that would be pruned before this node counts as a leaf: the weaker one first.
        right, left_risk, left_splits = nodes[node.right], frame.left_risk, frame.left_splits
        left_turn = left.complexity < right.complexity
        for _ in range(2):
            gain = (node.risk - (left_risk + risk)) / (left_splits + splits + 1)
            if left_turn and gain > left.complexity:
                left_risk, left_splits = left.risk, 0
            elif not left_turn and gain > right.complexity:
                risk, splits = right.risk, 0
            else:
                break
            left_turn = not left_turn
        risk, splits = left_risk + risk, left_splits + splits + 1
        node.complexity = (node.risk - risk) / splits
        if node.complexity <= alpha:
            risk, splits = node.risk, 0
        state.depth -= 1

    for at in range(1, state.node_count):
        nodes[at].complexity = min(nodes[at].complexity, nodes[nodes[at].parent].complexity)
    return False
