"""Searches for a forest's settings: by the error out of bag, or by `tune`."""

import math
from typing import Any

import numpy as np

from rstyle.declarations import declare
from rstyle.evaluation.tuning.result import Tuning
from rstyle.evaluation.tuning.tune import tune_ranges, with_call
from rstyle.formatting.numbers import format_number
from rstyle.formatting.undefined import with_undefined
from rstyle.formulas.frames import frame_of_arrays
from rstyle.graphics.scatter import plot_default
from rstyle.language.calls import CALL_CUTOFF
from rstyle.language.deparsing import deparse
from rstyle.language.from_python import argument_in_r, call_in_r
from rstyle.language.parser import parse_formula
from rstyle.language.source import call_of
from rstyle.models.forests.fit import randomForest
from rstyle.models.forests.model import RandomForest
from rstyle.models.forests.outcomes import matrix_of
from rstyle.models.forests.preparing import default_mtry
from rstyle.models.forests.printouts import percentage
from rstyle.runtime.arguments import one_flag, one_integer, one_number
from rstyle.runtime.writing import write_lines
from rstyle.values.arrays import Matrix

_BEST_CALL = "randomForest(x = x, y = y, mtry = res[which.min(res[, 2]), 1])"


@declare(
    "randomForest",
    random=True,
    picture="starts",
    forwards=lambda: [randomForest],
    ignores_others=True,
    quotes=True,
)
def tuneRF(
    x: object,
    y: object,
    mtryStart: int | None = None,
    ntreeTry: int = 50,
    stepFactor: float = 2,
    improve: float = 0.05,
    trace: bool = True,
    plot: bool = True,
    doBest: bool = False,
    **options: Any,
) -> Matrix | RandomForest:
    """Search for the best `mtry`, downwards and then upwards, while the error out of bag falls.

    Args:
        x: The predictors, as a DataFrame or a matrix.
        y: The response.
        mtryStart: Where to start: by default at `randomForest`'s own `mtry`.
        ntreeTry: The number of trees in each forest that is tried.
        stepFactor: What each step multiplies or divides `mtry` by.
        improve: The share of the error that a step must remove for the search to go on.
        trace: Whether to print each forest's error.
        plot: Whether to draw the errors.
        doBest: Whether to return a forest with the best `mtry`, and not the errors.
        **options: Other arguments of `randomForest`.

    Examples:
        >>> iris = data("iris")
        >>> set_seed(1)
        >>> tuneRF(iris.iloc[:, :4], iris.Species, trace=False, plot=False)
        -0.3333333 0.05
        -0.1666667 0.05
              mtry   OOBError
        1.OOB    1 0.05333333
        2.OOB    2 0.04000000
        4.OOB    4 0.04666667
    """
    step, least = (
        one_number(stepFactor, "stepFactor", above=0),
        one_number(improve, "improve", at_least=0),
    )
    frame, traces = frame_of_arrays(x, y, na_action="na_pass"), one_flag(trace, "trace")
    variables = len(frame.predictors)
    classifies = frame.response is not None and frame.response.kind == "factor"
    start = default_mtry(variables, classifies=classifies)
    start = start if mtryStart is None else one_integer(mtryStart, "mtryStart", at_least=1)
    errors: dict[int, float] = {}

    def try_out(mtry: int, gap: str) -> float:
        forest = randomForest(x, y, mtry=mtry, ntree=ntreeTry, keep_forest=False, **options)
        errors[mtry] = error = float(forest.out_of_bag.errors[-1, 0])
        if traces:
            text = percentage(error) + "%" if classifies else format_number(error)
            write_lines(f"mtry = {mtry} {gap}OOB error = {text} ")
        return error

    reference = try_out(start, " ")
    for direction in ("left", "right"):
        if traces:
            write_lines(f"Searching {direction} ...")
        mtry, gain = start, least
        while gain >= least:
            if direction == "left":
                moved = max(math.ceil(mtry / step), 1)
            else:
                moved = min(math.floor(mtry * step), variables)
            if moved == mtry:
                break
            mtry, error = moved, try_out(moved, "\t")
            with np.errstate(all="ignore"):
                gain = float(with_undefined(1 - np.float64(error) / reference))
            write_lines(f"{format_number(gain)} {format_number(least)} ")
            reference = error if gain > least else reference

    table = np.array(sorted(errors.items()))
    if one_flag(plot, "plot"):
        ax = plot_default(
            table[:, 0], table[:, 1], type="o", log="x", xlab="mtry", ylab="OOB Error"
        )
        ax.set_xticks(table[:, 0], map(str, sorted(errors)))
        ax.minorticks_off()
    if one_flag(doBest, "doBest"):
        best = randomForest(x, y, mtry=table[table[:, 1].argmin(), 0], **options)
        return best.called(_best_call(options))
    labels = tuple(f"{mtry}.OOB" if classifies else str(mtry) for mtry in sorted(errors))
    return matrix_of(table, labels, ("mtry", "OOBError"))


def _best_call(options: dict[str, Any]) -> str:
    """R's text for the call that grew the best forest, with the user's other arguments."""
    call, own = call_of("tuneRF"), parse_formula(_BEST_CALL)
    typed = [each for each in (call.keywords if call else ()) if each.arg in options]
    arguments = [*getattr(own, "arguments", ()), *(argument_in_r(k.arg, k.value) for k in typed)]
    return deparse(call_in_r("randomForest", arguments), CALL_CUTOFF)


@declare("e1071", random=True, quotes=True)
def tune_randomForest(
    x: Any,
    y: Any = None,
    data: Any = None,
    nodesize: Any = None,
    mtry: Any = None,
    ntree: Any = None,
    **options: Any,
) -> Tuning:
    """`tune` for `randomForest`, with the values to try of each parameter as an argument.

    Args:
        x: A formula, or the predictors.
        y: After predictors, the response.
        data: The formula's data.
        nodesize: This, `mtry` and `ntree` are those of `randomForest`, each with one value or more.
        **options: Other arguments of `tune`, such as `tunecontrol`, or of `randomForest`.

    Examples:
        >>> set_seed(1)
        >>> tuned = tune_randomForest("Species ~ .", data=data("iris"), mtry=c(1, 2), ntree=11)
        >>> rprint(tuned.best_parameters)
          mtry ntree
        2    2    11
    """
    ranges = {"nodesize": nodesize, "mtry": mtry, "ntree": ntree}
    result = tune_ranges(randomForest, x, y, data, ranges, options)
    return with_call(result, tune_randomForest, "best.randomForest")
