"""`tune_control`: how `tune` resamples and scores."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rstyle.base import mean, sd
from rstyle.declarations import declare
from rstyle.runtime.arguments import (
    checked_function,
    match_arg,
    one_flag,
    one_integer,
    one_number,
)
from rstyle.values.records import Record

Function = Callable[..., Any]


@dataclass(frozen=True)
class TuneControl(Record):
    """The checked arguments of `tune_control`."""

    FIELDS = (
        "random", "nrepeat", "repeat.aggregate", "sampling", "sampling.aggregate",
        "sampling.dispersion", "cross", "fix", "nboot", "boot.size", "best.model", "performances",
        "error.fun",
    )  # fmt: skip
    r_classes = ("tune.control",)

    random: int
    nrepeat: int
    repeat_aggregate: Function
    sampling: str
    sampling_aggregate: Function
    sampling_dispersion: Function
    cross: int
    fix: float
    nboot: int
    boot_size: float
    best_model: bool
    performances: bool
    error_fun: Function | None


@declare("e1071")
def tune_control(
    random: int = False,
    nrepeat: int = 1,
    repeat_aggregate: Function = mean,
    sampling: str = "cross",
    sampling_aggregate: Function = mean,
    sampling_dispersion: Function = sd,
    cross: int = 10,
    fix: float = 2 / 3,
    nboot: int = 10,
    boot_size: float = 9 / 10,
    best_model: bool = True,
    performances: bool = True,
    error_fun: Function | None = None,
) -> TuneControl:
    """The settings of `tune`, for its `tunecontrol` argument.

    Args:
        random: Try only so many points of the grid, drawn at random.
        nrepeat: How often to repeat each fit, for models that are themselves random.
        repeat_aggregate: Combines the errors of those repeats.
        sampling: "cross" for cross-validation, "fix" for one split, or "bootstrap".
        sampling_aggregate: Combines the errors of the splits.
        sampling_dispersion: Measures their spread.
        cross: The number of folds. As many as there are rows is leave-one-out.
        fix: The share of rows to train on in one split.
        nboot: The number of bootstrap samples.
        boot_size: Their size, as a share of the rows.
        best_model: Whether to fit the best candidate to all the rows.
        performances: Whether to keep the error of every candidate.
        error_fun: What to minimise: a function of the true values and the predictions, both
            Series. By default the error rate for classes, and the mean squared error for numbers.

    Examples:
        >>> tune_control(sampling="boot", nboot=25).sampling
        'bootstrap'
    """
    return TuneControl(
        one_integer(random, "random", at_least=0),
        one_integer(nrepeat, "nrepeat", at_least=1),
        checked_function(repeat_aggregate, "repeat_aggregate"),
        match_arg(sampling, ("cross", "fix", "bootstrap"), "sampling"),
        checked_function(sampling_aggregate, "sampling_aggregate"),
        checked_function(sampling_dispersion, "sampling_dispersion"),
        one_integer(cross, "cross", at_least=2),
        one_number(fix, "fix", above=0, at_most=1),
        one_integer(nboot, "nboot", at_least=1),
        one_number(boot_size, "boot_size", above=0),
        one_flag(best_model, "best_model"),
        one_flag(performances, "performances"),
        None
        if error_fun is None
        else checked_function(error_fun, "error_fun", "the true values", "the predictions"),
    )
