"""The fields that many of R's models have, and the summary of a model that has none of its own."""

import re
from collections.abc import Mapping

from rstyle.display.summaries.frames import list_summary
from rstyle.formulas.schema import Schema
from rstyle.models.model import Call
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.arrays import Table
from rstyle.values.records import Record

_QUOTED = re.compile(r"""(["'`])(?:\\.|(?!\1)[^\\])*\1""")


class Terms(Call):
    """A model's formula, with its terms written out."""

    r_classes = ("terms", "formula")  # type: ignore[assignment]

    def to_text(self, digits: int | None = None) -> str:
        differs_from_r("R prints a model's terms with their attributes, and not only the formula")
        return str(self)


def terms_field(schema: Schema, intercept: bool = True) -> Terms | None:
    """R's `terms`, which only a model fitted by a formula has."""
    if schema.matching != "name" or schema.response is None:
        return None
    labels = (":".join(schema.predictors[at].label for at in term) for term in schema.terms)
    return Terms(f"{schema.response.label} ~ {' + '.join(labels)}{'' if intercept else ' - 1'}")


def fields_summary(model: Record, classes: Mapping[str, str] | None = None) -> Table:
    """R's description of a model as a list. `classes` are those of fields that have one in R."""
    fields = {name: model.field(name) for name in model.field_names()}
    calls = {name: value for name, value in fields.items() if isinstance(value, Call)}
    table = list_summary(fields | {name: [None] * _length(call) for name, call in calls.items()})
    for at, name in enumerate(fields):
        if name in calls:
            table[at, 1] = "terms" if isinstance(calls[name], Terms) else "-none-"
            table[at, 2] = "call"
        elif classes and name in classes:
            table[at, 1] = classes[name]
    return table


def _length(call: Call) -> int:
    """The function or operator, and its arguments."""
    if isinstance(call, Terms):
        return 3
    # Commas are counted, as a call may hold Python that R's parser cannot read, such as d[:3].
    bare, depth, length = _QUOTED.sub("", call), 0, 1 + (not call.endswith("()"))
    for character in bare:
        depth += (character in "([{") - (character in ")]}")
        length += character == "," and depth == 1
    return length
