"""`.rloc` on lists and on models."""

from typing import Any

import numpy as np

from rstyle.values.bracket.replacement import sources
from rstyle.values.bracket.subscripts import Axis, only_subscript, select
from rstyle.values.bracket.target import Bracket
from rstyle.values.convert import is_null, members_of, plain_members
from rstyle.values.lists import List
from rstyle.values.records import Record


class ListBracket(Bracket[List]):
    """R's bracket on a `List`, which gives a list."""

    def __getitem__(self, key: Any) -> List:
        return self._target.take(select(only_subscript(key), list_axis(self._target)).positions)

    def _assign(self, key: Any, value: Any) -> None:
        items = self._target
        members = plain_members(value).values()
        selection = select(only_subscript(key), list_axis(items), "add")
        positions = selection.known(len(members))
        if is_null(value):
            if not any(selection.added):  # As in R, a gap before the position is filled first.
                items.lengthen(selection.added)
            kept = items.take(np.setdiff1d(np.arange(len(items)), positions))
            items.reset(kept.values(), kept.names)
            return
        picks = sources(len(members), len(positions), strict=False)
        items.lengthen(selection.added)
        for position, pick in zip(positions.tolist(), picks.tolist(), strict=True):
            items.put(position, members[pick])


class RecordBracket(Bracket[Record]):
    """R's bracket on a model, which gives a list of its fields."""

    def __getitem__(self, key: Any) -> List:
        names = self._target.field_names()
        chosen = List.of(names, names).rloc[key]
        return List((name and self._target.field(name) for name in chosen), chosen.names)


def list_axis(items: List) -> Axis:
    """A list as what a subscript selects from."""
    return Axis(len(items), "member", lambda: items.names)


def become_list(vector: Any) -> None:
    """Turn a vector or NULL into a list in place, as R does when a list is assigned into it."""
    members = members_of(vector)
    vars(vector).clear()
    vector.__class__ = List
    vector.reset(members.values(), members.names)
