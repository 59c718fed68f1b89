"""What `printcp` shows: the complexity table, with the variables used and the root's error."""

import numpy as np

from rstyle.formatting.cells import UNQUOTED, Style
from rstyle.formatting.matrices import matrix_text
from rstyle.formatting.numbers import format_number
from rstyle.formatting.vectors import vector_text
from rstyle.models.trees.fields import TABLE_COLUMNS
from rstyle.models.trees.model import Rpart
from rstyle.models.trees.printouts.outline import rows_line
from rstyle.values.collation import sorted_text
from rstyle.values.labels import numbered_labels


def table_text(tree: Rpart, digits: int) -> str:
    """The complexity table alone."""
    table = tree.fit.table
    rows, columns = table.shape
    style = Style(digits=digits)
    return matrix_text(table, numbered_labels(rows), TABLE_COLUMNS[:columns], style=style)


def printcp_text(tree: Rpart, digits: int) -> str:
    """All that `printcp` prints."""
    used = sorted_text([tree.schema.names[at] for at in set(tree.tree.primaries()["variable"])])
    root = tree.tree.nodes[0]
    risk, mean = (format_number(x, digits) for x in (root["risk"], root["risk"] / root["rows"]))
    return "\n".join(
        [
            "",
            "Regression tree:" if tree.classes is None else "Classification tree:",
            *([] if tree.call is None else [tree.call, ""]),
            "Variables actually used in tree construction:",
            vector_text(np.array(used, dtype=object if used else str), style=UNQUOTED),
            "",
            f"Root node error: {risk}/{root['rows']} = {mean}",
            "",
            rows_line(tree.rows),
            "",
            table_text(tree, digits),
        ]
    )
