"""The controls of a fit: their defaults, their checks, and the folds that `xval` asks for."""

import inspect
from collections.abc import Mapping
from typing import Any

import numpy as np

from rstyle.declarations import declare
from rstyle.kernels.records import Integers
from rstyle.models.trees.engine.problem import Control
from rstyle.runtime.arguments import (
    one_integer,
    one_number,
    refuse_argument,
    shape_of,
    shown,
)
from rstyle.runtime.warnings import differs_from_r, warn
from rstyle.streams.sampling import permutation
from rstyle.values.columns import as_column
from rstyle.values.lists import List, list_of, plain_list

CONTROL_NAMES = (
    "minsplit", "minbucket", "cp", "maxcompete", "maxsurrogate", "usesurrogate", "xval",
    "surrogatestyle", "maxdepth",
)  # fmt: skip
DEEPEST = 30  # So that R's node numbers fit its integers.


@declare("rpart", ignores_others=True)
def rpart_control(
    minsplit: float | None = None,
    minbucket: float | None = None,
    cp: float = 0.01,
    maxcompete: int = 4,
    maxsurrogate: int = 5,
    usesurrogate: int = 2,
    xval: object = 10,
    surrogatestyle: int = 0,
    maxdepth: int = 30,
) -> List:
    """The settings of `rpart`, for its `control` argument.

    Args:
        minsplit: The fewest rows in a node that is split: 20, or three times `minbucket`.
        minbucket: The fewest rows in a leaf: a third of `minsplit`, rounded.
        cp: The least share of the root's error that a split must remove.
        maxcompete: How many runner-up splits to report at each node.
        maxsurrogate: How many surrogate splits to keep at each node.
        usesurrogate: What a row does if it lacks the split's variable. 0: it stays in the node.
            1: it follows the surrogates. 2: failing those, it follows the majority.
        xval: The number of cross-validation folds (0 for none), or each row's fold number.
        surrogatestyle: 0 rates a surrogate on all the rows that the split routes, and 1 on those
            that have the surrogate's variable.
        maxdepth: The greatest depth of a node, from 1 to 30. The root's is 0.

    Examples:
        >>> rpart_control(minsplit=6)["minbucket"]
        2
    """
    return list_of(_checked(locals()))


_DEFAULTS = {name: p.default for name, p in inspect.signature(rpart_control).parameters.items()}


def _checked(given: Mapping[str, Any]) -> dict[str, Any]:
    """The settings as plain numbers, with the default of each that is not given."""
    setting = (_DEFAULTS | dict(given)).get
    minsplit, minbucket = setting("minsplit"), setting("minbucket")
    if minbucket is not None:
        minbucket = _size(minbucket, "minbucket")
    if minsplit is not None:
        minsplit = _size(minsplit, "minsplit")
    else:
        minsplit = 20 if minbucket is None else 3 * minbucket
    return {
        "minsplit": minsplit,
        "minbucket": round(minsplit / 3) if minbucket is None else minbucket,
        "cp": one_number(setting("cp"), "cp"),
        "maxcompete": one_integer(setting("maxcompete"), "maxcompete", at_least=0),
        "maxsurrogate": one_integer(setting("maxsurrogate"), "maxsurrogate", at_least=0),
        "usesurrogate": one_integer(setting("usesurrogate"), "usesurrogate", at_least=0, at_most=2),
        "surrogatestyle": one_integer(
            setting("surrogatestyle"), "surrogatestyle", at_least=0, at_most=1
        ),
        "maxdepth": one_integer(setting("maxdepth"), "maxdepth", at_least=1, at_most=DEEPEST),
        "xval": checked_xval(setting("xval")),
    }


def merged_control(control: object = None, **keywords: object) -> dict[str, Any]:
    """The settings from `control` if there is one, and otherwise from the `keywords`."""
    given: dict[str, Any] = {name: x for name, x in keywords.items() if x is not None}
    if control is None:
        return _checked(given)
    if not isinstance(control := plain_list(control), Mapping):
        raise TypeError(
            f"control must come from rpart_control(), or be a dict, not {shown(control)}"
        )
    for name in control:
        if name not in CONTROL_NAMES:
            refuse_argument("rpart_control", str(name), CONTROL_NAMES)
    settings = _checked(control)
    ignored = [name for name, value in given.items() if not np.array_equal(value, settings[name])]
    if ignored:
        names = " and ".join(f"{name}=" for name in ignored)
        warn(f"control= overrides {names}, as in R: give every setting in one place")
    return settings


def engine_control(settings: Mapping[str, Any]) -> Control:
    """What the engine needs of a result of `rpart_control`."""
    return Control(*[settings[name] for name in Control._fields])


def draw_folds(xval: int, rows: int) -> Integers | None:
    """Deal the rows into `xval` folds, numbered from 0, with R's draws from the random stream."""
    if xval == 0:
        return None
    order = permutation(rows)
    return order % xval if xval > 1 and rows > 1 else None


def folds_of(xval: Any, rows: int, omitted: Integers) -> Integers | None:
    """Each kept row's fold, from 0, for a checked `xval`. None if there are not two folds.

    Args:
        xval: A count, or fold numbers for the rows kept or for the rows given.
        rows: The number of rows kept.
        omitted: The positions of the others among those given.
    """
    if isinstance(xval, int):
        return draw_folds(xval, rows)
    if len(xval) == rows + len(omitted):
        xval = np.delete(xval, omitted)
    if len(xval) != rows:
        raise ValueError(
            f"xval must be a number of folds, or a fold number for each of the {rows} rows, "
            f"not {len(xval)} numbers"
        )
    numbers, groups = np.unique(xval, return_inverse=True)
    if 1 < len(numbers) < numbers[-1]:
        differs_from_r("xval's fold numbers have gaps: each is a fold, where R skips the highest")
    return groups if len(numbers) > 1 else None


def _size(value: object, name: str) -> float:
    size = one_number(value, name, at_least=0)
    return int(size) if size.is_integer() else size


def checked_xval(xval: Any) -> int | Integers:
    """A number of folds, or each row's fold number."""
    if isinstance(xval, int) or shape_of(xval, "xval") in ((), (1,), (1, 1)):
        return one_integer(xval, "xval", at_least=0, at_most=np.iinfo(np.int32).max)
    column = as_column(xval, "xval")
    numbers = column.values
    if column.kind not in ("integer", "double") or not np.all(
        np.isfinite(numbers) & (numbers >= 1) & (numbers == np.floor(numbers))
    ):
        raise ValueError(f"xval's fold numbers must be whole numbers from 1, not {shown(xval)}")
    return numbers.astype(np.int64)
