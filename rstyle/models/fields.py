"""The summary of a model that has none of its own."""

import re
from collections.abc import Mapping

from rstyle.display.summaries.frames import list_summary
from rstyle.values.arrays import Table
from rstyle.values.records import Record

_QUOTED = re.compile(r"""(["'`])(?:\\.|(?!\1)[^\\])*\1""")
_CODE = {"formula": "formula", "terms": "terms", "call": "-none-"}  # With each one's class.


def fields_summary(model: Record, classes: Mapping[str, str] | None = None) -> Table:
    """R's description of a model as a list. `classes` are those of fields that have one in R."""
    fields = {name: model.field(name) for name in model.field_names()}
    for name in fields.keys() & _CODE:
        # A formula's length counts the ~ and its two sides.
        fields[name] = [None] * (_length(fields[name]) if name == "call" else 3)
    table = list_summary(fields)
    for at, name in enumerate(fields):
        if name in _CODE:
            table[at, 1], table[at, 2] = _CODE[name], "call"
        elif classes and name in classes:
            table[at, 1] = classes[name]
    return table


def _length(call: str) -> int:
    """The function and its arguments."""
    # Commas are counted, as a call may hold Python that R's parser cannot read, such as d[:3].
    bare, depth, length = _QUOTED.sub("", call), 0, 1 + (not call.endswith("()"))
    for character in bare:
        depth += (character in "([{") - (character in ")]}")
        length += character == "," and depth == 1
    return length
