"""R's search path. Python has none, so columns are put among the caller's globals."""

import builtins
from dataclasses import dataclass, field
from typing import Any

from rstyle import base
from rstyle.base.functions import is_callable
from rstyle.declarations import declare
from rstyle.formulas.among_columns import columns_of, in_place_of, spellings_of
from rstyle.language.calls import argument_texts
from rstyle.language.source import COLUMN_NAMES
from rstyle.runtime.arguments import shown
from rstyle.runtime.warnings import users_frame

_PATH = "__attached__"  # The global that lists what is attached, from first to last.
_ABSENT = object()


@dataclass(eq=False)
class _Attached:
    """A frame's columns, as they were when it was attached."""

    name: str
    identity: int
    columns: dict[str, Any]
    placed: dict[str, tuple[Any, Any]] = field(default_factory=dict)  # Each over what it hides.

    def place(self, variables: dict[str, Any], earlier: list["_Attached"]) -> None:
        for spelling, name in spellings_of(self.columns).items():
            hidden = variables.get(spelling, _ABSENT)
            # The user's own variables come before a column; R's constants come after it.
            may_hide = [getattr(base, spelling, _ABSENT), _ABSENT]
            may_hide += [each.placed[spelling][0] for each in earlier if spelling in each.placed]
            if is_callable(hidden) or any(hidden is each for each in may_hide):
                outer = variables.get(spelling, getattr(builtins, spelling, None))
                variables[spelling] = in_place_of(outer, spelling, lambda: self.columns[name])  # noqa: B023
                self.placed[spelling] = variables[spelling], hidden

    def withdraw(self, variables: dict[str, Any]) -> None:
        """Take the columns away again, but for those that the user has since assigned."""
        while self.placed:
            spelling, (placed, hidden) = self.placed.popitem()
            if variables.get(spelling) is placed:
                variables[spelling] = hidden
                if hidden is _ABSENT:
                    del variables[spelling]


@declare("base", visible=False)
def attach(what: object, warn_conflicts: bool = True) -> None:
    """Make copies of the columns of a frame, or of the items of a list, global variables.

    They hide the columns that were attached before, but none of your own variables or functions.

    Args:
        what: A data frame or a list.
        warn_conflicts: Accepted as in R. Hidden names are never reported.

    Examples:
        >>> attach(data("iris"))
        >>> rprint(mean(Sepal_Length))
        [1] 5.843333
        >>> detach()
    """
    columns = {name: column() for name, column in columns_of(what).items()}
    if not columns:
        raise TypeError(f"what must be a data frame or a list with names, not {shown(what)}")
    variables = users_frame().f_globals
    path = variables.setdefault(_PATH, [])
    attached = _Attached(argument_texts("attach", 1)[0], id(what), columns)
    attached.place(variables, path)
    path.append(attached)
    _note_names(variables, path)


@declare("base", visible=False)
def detach(name: object = None, unload: bool = False) -> None:
    """Undo `attach`.

    Args:
        name: The frame, or the name of its variable. By default the last that was attached.
        unload: Accepted as in R, for a package such as ``"package:MASS"``, which is left alone.

    Examples:
        >>> cars = data("mtcars")
        >>> attach(cars)
        >>> detach(cars)
    """
    text = str(name) if isinstance(name, str) else argument_texts("detach", 1)[0]
    if text.startswith("package:"):
        return
    variables = users_frame().f_globals
    path = variables.get(_PATH, [])
    found = [each for each in path if name is None or (text and each.name == text)]
    found = found or [each for each in path if each.identity == id(name)]
    if not found:
        raise ValueError(f"{text or 'such a frame'} is not attached")
    for each in reversed(path):
        each.withdraw(variables)
    path.remove(found[-1])
    for position, each in enumerate(path):
        each.place(variables, path[:position])
    _note_names(variables, path)


def _note_names(variables: dict[str, Any], path: list[_Attached]) -> None:
    """Let headings and labels show the attached columns' own names."""
    spellings = (item for each in path for item in spellings_of(each.columns).items())
    variables[COLUMN_NAMES] = dict(spellings)
