"""The functions and operators that a formula may use."""

import functools
from typing import Any

from rstyle import base
from rstyle.base.functions import OPERATORS
from rstyle.declarations import DECLARATIONS, Declaration
from rstyle.runtime.arguments import did_you_mean, one_number
from rstyle.runtime.limits import FORMULA_RANGE


def _range(start: object, stop: object) -> Any:
    first, last = (one_number(end, "each side of :") for end in (start, stop))
    FORMULA_RANGE.check(abs(last - first), "the range")
    return base.seq(first, last)


_OPERATORS = OPERATORS | {":": _range, "%in%": base.isin}


def operated(symbol: str, *operands: Any) -> Any:
    """R's ``-x`` or ``x + y``."""
    if symbol not in _OPERATORS:
        raise ValueError(f"a term has no operator {symbol}")
    # One string would take Python's + and *.
    values = (base.c(x) if isinstance(x, str) else base.as_r(x) for x in operands)
    return _OPERATORS[symbol](*values)


@functools.cache
def pure_functions() -> dict[str, Declaration]:
    """rstyle's functions that have no side effects, by their names in R."""
    declared = [Declaration(lambda x: x, "base", ("I",), pure=True), *DECLARATIONS]
    return {name: each for each in declared if each.pure for name in each.r_names}


def declaration_of(function: object) -> Declaration | None:
    """That of `function`, if it is one of those."""
    return next((each for each in pure_functions().values() if each.function is function), None)


def unknown_function(name: str) -> ValueError:
    """Why a formula cannot call the function of that name."""
    advice = did_you_mean(name, pure_functions()) or (
        ". It may call those of rstyle that only compute, and those that you define yourself"
    )
    return ValueError(f"a formula has no function {name!r}{advice}")
