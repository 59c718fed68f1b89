"""What the two packages' `ctree_control` share."""

import functools
import inspect
from collections.abc import Callable, Mapping
from typing import Any

from rstyle.models.conditional_trees.engine.problem import Rules
from rstyle.runtime.arguments import match_arg, refuse_argument, shown
from rstyle.runtime.warnings import warn

_TEST_TYPES = ("Bonferroni", "MonteCarlo", "Univariate", "Teststatistic")


def checked_testtype(testtype: object) -> str:
    """The way in which a statistic becomes a criterion."""
    chosen = match_arg(testtype, _TEST_TYPES, "testtype")
    if chosen == "MonteCarlo":
        raise ValueError(
            'testtype="MonteCarlo" is not supported: ctree has "Bonferroni", "Univariate" and '
            '"Teststatistic"'
        )
    return chosen


def require_quadratic(statistic: object, name: str) -> None:
    """Refuse the other form of a test statistic."""
    if match_arg(statistic, ("quadratic", "maximum"), name) != "quadratic":
        raise ValueError(
            f"{name}={shown(statistic)} is not supported: ctree has the quadratic form"
        )


def rules_of(
    control: object,
    settings: Mapping[str, Any],
    fitter: Callable[..., object],
    maker: Callable[..., Rules],
) -> Rules:
    """The `control`, if there is one, and otherwise what a `ctree_control` makes of `settings`."""
    for name in settings:
        if name not in _keywords(maker):
            refuse_argument("ctree", name, _keywords(fitter)[:-1] + _keywords(maker))
    rules = maker(**settings)
    if control is None:
        return rules
    if not (isinstance(control, Rules) and control.package == rules.package):
        given = f"{control.package}'s" if isinstance(control, Rules) else shown(control)
        raise TypeError(
            f"{rules.package}'s ctree needs a result of its own ctree_control(), not {given}"
        )
    if settings:
        names = " and ".join(f"{name}=" for name in settings)
        warn(f"ctree_control() overrides {names}: give every setting in one place")
    return control


@functools.cache
def _keywords(function: Callable[..., object]) -> tuple[str, ...]:
    return tuple(inspect.signature(function).parameters)
