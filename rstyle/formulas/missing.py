"""R's `na.action`s: which rows with missing values a model leaves out."""

from collections.abc import Sequence
from typing import Literal, TypeAlias, TypeVar, cast, get_args

import numpy as np
from numpy.typing import NDArray

from rstyle.base import na_omit
from rstyle.declarations import Alike, declare
from rstyle.formulas.sources import source_of_table
from rstyle.runtime.arguments import shown
from rstyle.values.cells import Cells

NaAction: TypeAlias = Literal["na_omit", "na_exclude", "na_fail", "na_pass", "na_rpart"]
Data = TypeVar("Data")


@declare("stats", returns=("object",))
def na_pass(object: Data) -> Data:
    """The `na_action` that keeps every row.

    Called directly, it returns `object` as it is.

    Examples:
        >>> votes = data("HouseVotes84")
        >>> nrow(na_pass(votes))
        435
    """
    return object


@declare("stats")
def na_exclude(object: object) -> Alike:
    """The `na_action` that drops rows as `na_omit` does, but gives them NA in fitted values.

    Called directly, it drops those of the frame `object`.

    Examples:
        >>> fit = svm("Ozone ~ Wind", data("airquality"), na_action=na_exclude)
        >>> length(fitted(fit)), nrow(na_exclude(data("airquality")))
        (153, 111)
    """
    return na_omit(object)


@declare("stats", returns=("object",))
def na_fail(object: Data) -> Data:
    """The `na_action` that raises if any value is missing.

    Called directly, it checks the frame `object`, and returns it.

    Examples:
        >>> na_fail(data("airquality"))
        Traceback (most recent call last):
        ValueError: 'Ozone' has missing values, which na_fail refuses; na_omit drops their rows
    """
    source = source_of_table(object, "object")
    rows_to_drop("na_fail", None, [(name, source.column(name)) for name in source.names], None)
    return object


def na_action_named(na_action: object) -> NaAction:
    """Which action a user means by a function such as `na_omit`, or by its name in R or here."""
    name = na_action if isinstance(na_action, str) else getattr(na_action, "__name__", "")
    name = "na_pass" if na_action is None else name.replace(".", "_")
    if name not in get_args(NaAction):
        choices = ", ".join(get_args(NaAction))
        raise ValueError(f"na_action must be one of {choices}, not {shown(na_action)}")
    return cast(NaAction, name)


def rows_to_drop(
    action: NaAction,
    response: tuple[str, Cells] | None,
    others: Sequence[tuple[str, Cells]],
    weights: Cells | None,
) -> NDArray[np.bool_] | None:
    """A mask of the rows that `action` leaves out, or None if it keeps them all."""
    if action == "na_pass":
        return None
    if weights is not None:
        others = [*others, ("weights", weights)]
    if action == "na_rpart":
        dropped = _all_missing([column for _, column in others])
        others = []
    else:
        dropped = np.False_
    for name, column in [response, *others] if response else others:
        missing = column.missing()
        if action == "na_fail" and missing.any():
            raise ValueError(
                f"{name!r} has missing values, which na_fail refuses; na_omit drops their rows"
            )
        dropped = dropped | missing
    return cast(NDArray[np.bool_], dropped) if dropped.any() else None


def _all_missing(columns: Sequence[Cells]) -> NDArray[np.bool_] | np.bool_:
    missing: NDArray[np.bool_] | np.bool_ = np.bool_(bool(columns))
    for column in columns:
        missing = missing & column.missing()
        if not missing.any():
            break
    return missing
