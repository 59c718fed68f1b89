"""A tree's arrays as plain data: a column for each field, so the kernels' records may change."""

from typing import Any

import numpy as np

from rstyle.kernels.records import Records
from rstyle.models.trees.engine.tree import Tree
from rstyle.models.trees.kernels.records import NODE, SPLIT
from rstyle.runtime.saving import State


def tree_state(tree: Tree) -> State:
    """Plain data, for a saved model."""
    return tree._asdict() | {"nodes": columns_of(tree.nodes), "splits": columns_of(tree.splits)}


def tree_from(state: State) -> Tree:
    """The tree that `tree_state` described. Copies, since joblib may map the file read-only."""
    return Tree(
        nodes=records_from(state["nodes"], NODE),
        splits=records_from(state["splits"], SPLIT),
        directions=np.array(state["directions"]),
        class_weights=np.array(state["class_weights"]),
        where=np.array(state["where"]),
    )


def columns_of(records: Records) -> State:
    """An array for each field."""
    return {name: records[name].copy() for name in records.dtype.names or ()}


def records_from(columns: State, dtype: np.dtype[Any]) -> Records:
    """Records with these fields, and zeros in any others."""
    records = np.zeros(len(next(iter(columns.values()))), dtype)
    for name, values in columns.items():
        records[name] = values
    return records
