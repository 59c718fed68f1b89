"""The data of a test of one or two samples, from vectors or from a formula."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from rstyle.base.factors import used_levels
from rstyle.evaluation.metrics.errors import Floats
from rstyle.graphics.coordinates import Variable, formula_variables, is_formula
from rstyle.language.calls import typed_arguments
from rstyle.runtime.arguments import one_flag, shown
from rstyle.values.convert import numbers_of

# What the tests that take a formula are in R.
WITH_FORMULA: dict[str, Any] = {
    "quotes": True,
    "among_columns": ("subset",),
    "ignores_others": True,
}


class Samples(NamedTuple):
    """One or two samples without missing values. Of pairs, `x` holds the differences.

    Attributes:
        name: The data as they were typed.
        groups: The two levels, if a formula split one variable by another.
    """

    x: Floats
    y: Floats | None
    name: str
    is_paired: bool = False
    groups: tuple[str, ...] = ()


def samples_of(function: str, arguments: Mapping[str, Any]) -> Samples:
    """The samples in the `arguments` of `t_test` or `wilcox_test`."""
    is_paired = one_flag(arguments["paired"], "paired")
    if variables := variables_in(arguments):
        if is_paired:
            raise ValueError("a formula cannot pair its rows: pass the two vectors as x and y")
        if len(variables) > 2 or not has_response(arguments):
            raise ValueError('the formula must be like "y ~ group", or "y ~ 1" for one sample')
        return _split(variables)
    x = numbers_of(arguments["x"], "x")
    if arguments["y"] is None:
        if is_paired:
            raise TypeError("paired=True needs y")
        return Samples(_known(x), None, typed_names(function)[0])
    y, name = numbers_of(arguments["y"], "y"), " and ".join(typed_names(function))
    if not is_paired:
        return Samples(_known(x), _known(y), name)
    x, y = complete_pairs(x, y)
    return Samples(x - y, None, name, is_paired=True)


def variables_in(arguments: Mapping[str, Any]) -> list[Variable]:
    """The variables of the formula, which is `formula` or `x`; none if there is no formula."""
    x, y, data, subset = (arguments[name] for name in ("x", "y", "data", "subset"))
    if arguments["formula"] is not None:
        x, y = arguments["formula"], x
    if is_formula(x):
        return formula_variables(x, y if data is None else data, subset)
    if x is None:
        raise TypeError("x must be a vector of numbers or a formula, not NULL")
    if subset is not None:
        raise TypeError("subset goes with a formula: take the parts of x and y with .rloc")
    return []


def has_response(arguments: Mapping[str, Any]) -> bool:
    """Whether that formula has a left side."""
    return not str(arguments["formula"] or arguments["x"]).lstrip().startswith("~")


def typed_names(function: str) -> tuple[str, str]:
    """The arguments x and y of the running function, as they were typed."""
    typed = typed_arguments(function, ("x", "y"))
    return typed.get("x", "x"), typed.get("y", "y")


def complete_pairs(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """The pairs in which neither number is missing."""
    if len(x) != len(y):
        raise ValueError(f"x and y must have the same length, not {len(x)} and {len(y)}")
    missing = np.isnan(x) | np.isnan(y)
    return (x[~missing], y[~missing]) if np.count_nonzero(missing) else (x, y)


def _known(values: Floats) -> Floats:
    missing = np.isnan(values)
    return values[~missing] if np.count_nonzero(missing) else values


def _split(variables: list[Variable]) -> Samples:
    response, *groups = variables
    values = response.column.floats(response.name)
    if not groups:
        return Samples(_known(values), None, response.name)
    [group] = groups
    factor = group.column.as_factor()
    if len(levels := used_levels(factor)) != 2:
        raise ValueError(f"{group.name} must have exactly 2 levels, not {shown(levels)}")
    x, y = (_known(values[factor.values == factor.levels.index(level)]) for level in levels)
    return Samples(x, y, f"{response.name} by {group.name}", groups=tuple(levels))
