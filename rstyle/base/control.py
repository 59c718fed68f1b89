"""Choosing what to evaluate. An argument that R evaluates late is a function without arguments."""

from typing import Any, cast

from rstyle.base.functions import is_delayed
from rstyle.base.tags import Named, tagged_arguments
from rstyle.declarations import OUR_OWN, declare
from rstyle.runtime import arguments
from rstyle.runtime.arguments import shown
from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.convert import flat_cells, is_categorical
from rstyle.values.protocols import r_value

# The value that `invisible` gave last, alone in a list, until `visible` or `autoprint` empties it.
hidden_result: list[object] = []


@declare("base", lazy=("branches", "named"), returns=("branches", "named"))
def switch(EXPR: object, /, *branches: object, **named: object) -> Any:
    """The branch that `EXPR` chooses, by name or by position from 1; or None.

    `branches` are given by position, and those that are `named` by keyword. A branch that is a
    function without arguments is called when it is chosen, and `...` falls through to the next. For
    a name, the branch without a keyword is the default.

    Examples:
        >>> switch("b", "other", a=..., b=..., c=lambda: "early")
        'early'
    """
    tagged = tagged_arguments(branches, named)
    chosen = flat_cells(EXPR, "EXPR", factor_codes=True)
    if EXPR is None or len(chosen) != 1:
        raise ValueError(f"EXPR must be one name or position, not {shown(EXPR)}")
    if is_categorical(EXPR):
        warn("EXPR is a factor, so its code chooses the branch; see as_character()", RWarning)
    key = chosen.values[0]
    if chosen.kind != "character":
        if 1 <= key < len(tagged) + 1 and tagged[int(key) - 1][1] is ...:
            raise ValueError("a branch that is chosen by position cannot fall through")
        return forced(tagged[int(key) - 1][1]) if 1 <= key < len(tagged) + 1 else invisible()
    tags = [tag for tag, _ in tagged]
    if tags.count("") > 1:
        raise TypeError("switch() by name takes only one branch without a keyword, the default")
    matches = (tags.index(tag) for tag in ("NA" if key is None else key, "") if tag in tags)
    following = (branch for _, branch in tagged[next(matches, len(tags)) :] if branch is not ...)
    return forced(next(following, lambda: invisible()))


@declare(OUR_OWN)
def case_of(EXPR: object, *labels: str) -> str | None:
    """The one of `labels` that `switch` would choose for `EXPR`, for Python's `match`, or None.

    Examples:
        >>> case_of("b", "a", "b"), case_of(1, "a", "b")
        ('b', 'a')
    """
    return cast(str | None, switch(EXPR, *(Named({label: label}) for label in labels), None))


@declare("base", visible=False, returns=("x",))
def invisible(x: object = None) -> Any:
    """`x` itself. In R it keeps a function's result from being printed.

    Examples:
        >>> invisible("done")
        'done'
    """
    hidden_result[:] = [r_value(x)]
    return hidden_result[0]


@declare("base")
def match_arg(arg: object, choices: object) -> str:
    """The one of `choices` that `arg` is or abbreviates; the first, if `arg` is all of them.

    Examples:
        >>> match_arg("med", c("mean", "median"))
        'median'
    """
    options = flat_cells(choices, "choices").values.tolist()
    is_default = arg is None or flat_cells(arg).values.tolist() == options
    return str(options[0]) if is_default else arguments.match_arg(arg, options, "arg")


def forced(argument: Any) -> Any:
    """The value of a lazy argument: the result of a function that has no parameters, or itself."""
    return argument() if is_delayed(argument) else argument
