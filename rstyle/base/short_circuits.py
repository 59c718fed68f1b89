"""R's conditions, ``&&`` and ``||``, where Python's would take NA or text for true."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.base.coercion import truths
from rstyle.declarations import OUR_OWN, declare
from rstyle.runtime.arguments import shown
from rstyle.values.convert import flat_cells, has_members, is_categorical
from rstyle.values.scalars import NA, NOT_A_CONDITION


@declare(OUR_OWN)
def as_condition(x: object) -> bool:
    """The truth of `x` for `if`. It refuses text and lists, which Python would take for true.

    Examples:
        >>> as_condition(c(True, False).rloc[2])
        False
    """
    if (truth := _one_truth(x)) is None:
        raise ValueError(NOT_A_CONDITION)
    return truth


@declare(OUR_OWN)
def and_(x: object, y: Callable[[], object]) -> Any:
    """R's ``x && y``. It calls `y`, a function without arguments, if `x` is True or NA.

    Examples:
        >>> and_(NA, lambda: 1 > 2)
        False
    """
    return _decided_by(False, x, y)


@declare(OUR_OWN)
def or_(x: object, y: Callable[[], object]) -> Any:
    """R's ``x || y``. It calls `y`, a function without arguments, if `x` is False or NA.

    Examples:
        >>> or_(NA, lambda: 1 < 2)
        True
    """
    return _decided_by(True, x, y)


def _decided_by(decisive: bool, x: object, y: Callable[[], object]) -> Any:
    if (first := _one_truth(x)) is decisive or (second := _one_truth(y())) is decisive:
        return decisive
    return NA if first is None or second is None else not decisive


def _one_truth(x: Any) -> bool | None:
    """True, False, or None for NA."""
    if isinstance(x, int):
        return bool(x)
    cells = flat_cells(x)
    if len(cells) != 1 or cells.kind in ("character", "factor") or has_members(x):
        # R reads a factor's code, and text such as "TRUE", so `tryCatch` must not take this error.
        is_read = (
            len(cells) == 1
            and not has_members(x)
            and (is_categorical(x) or not truths(x).missing()[0])
        )
        error = NotImplementedError if is_read else ValueError
        raise error(f"a condition must be one truth value, not {shown(x)}; see as_logical()")
    return None if np.isnan(cells.values[0]) else bool(cells.values[0])
