"""An ensemble as the list that it is in R."""

from rstyle.display.summaries.frames import list_summary
from rstyle.language.parser import parse_formula
from rstyle.models.model import Model
from rstyle.values.arrays import Table
from rstyle.values.lists import List

_CODE = {"formula": "formula", "terms": "terms", "call": "-none-"}  # With each one's class.


def fields_list(model: Model) -> List:
    """The model's fields."""
    return List.of(map(model.field, names := model.field_names()), names)


def fields_summary(model: Model) -> Table:
    """The summary that R gives of any list."""
    # A formula's length counts the ~ and its sides, and a call's the function and its arguments.
    arguments = getattr(parse_formula(model.call), "arguments", ()) if model.call else ()
    lengths = {"formula": 3, "terms": 3, "call": 1 + len(arguments)}
    names = model.field_names()
    table = list_summary(
        {name: [None] * lengths[name] if name in _CODE else model.field(name) for name in names}
    )
    for at, name in enumerate(names):
        if name in _CODE:
            table[at, 1], table[at, 2] = _CODE[name], "call"
    return table
