"""R's text for a forest, and for its progress."""

import math
from collections.abc import Callable

import numpy as np

from rstyle.formatting.numbers import format_number
from rstyle.kernels.records import Floats
from rstyle.models.forests.engine.problem import Problem
from rstyle.models.forests.outcomes import Outcome, spread_of
from rstyle.models.predictions import Classes
from rstyle.runtime.writing import write_lines
from rstyle.values.numerics.rounding import round_values

_LABEL_WIDTH = 36


def forest_text(
    call: str | None,
    classes: Classes | None,
    mtry: int,
    out_of_bag: Outcome,
    tested: Outcome | None,
) -> str:
    """What printing a forest shows."""
    lines = [] if call is None else ["", "Call:", f" {call.replace(chr(10), ' ')} "]
    lines += [
        _line("Type of random forest", "classification" if classes else "regression"),
        _line("Number of trees", format_number(len(out_of_bag.errors))),
        _line("No. of variables tried at each split", str(mtry)),
        "",
    ]
    for outcome in (out_of_bag, tested):
        if outcome is None or outcome.truths is None:
            continue
        error, is_test = outcome.errors[-1, 0], outcome is tested
        if classes:
            label = "Test set error rate" if is_test else "OOB estimate of  error rate"
            lines += [_line(label, percentage(error) + "%").removeprefix(" "), "Confusion matrix:"]
            lines.append(str(outcome.confusion(classes)))
        else:
            label = "Test set MSE" if is_test else "Mean of squared residuals"
            lines.append(_line(label, _two_places(error) if is_test else format_number(error))[1:])
            lines.append(_line("% Var explained", percentage(outcome.rsq().values[-1]))[1:])
    return "\n".join(lines)


def percentage(share: float) -> str:
    """A share in hundredths, to two places."""
    return _two_places(100 * share)


def _two_places(number: float) -> str:
    return format_number(round_values(np.array([number]), 2)[0])


def _line(label: str, text: str) -> str:
    return f"{label:>{_LABEL_WIDTH}}: {text}"


def tracer(problem: Problem, every: int, has_ytest: bool) -> Callable[[int, Floats], None]:
    """Print the heading of `do_trace`, and return what prints the lines of a batch of trees."""
    has_test = problem.tested > 0
    parts = [1, 0] if has_test and has_ytest else [1]
    spreads = [spread_of(y) if len(y) else 0 for y in np.split(problem.y, [problem.tested])]
    if every <= problem.ntree and problem.classes:
        numbers = "".join(f"{k + 1:7}" for k in range(problem.classes))
        write_lines(f"ntree      OOB{numbers}" + (f"|    Test{numbers}" if len(parts) > 1 else ""))
    elif every <= problem.ntree:
        write_lines("     |      Out-of-bag   |" + "       Test set    |" * has_test)
        write_lines("Tree |" + "      MSE  %Var(y) |" * (1 + has_test))

    def report(first: int, errors: Floats) -> None:
        for tree in range(first + 1, first + len(errors) + 1):
            latest = errors[tree - first - 1]
            if tree % every:
                continue
            if problem.classes:
                rates = ("".join(_in_c(100 * e, "6.2f") + "%" for e in latest[at]) for at in parts)
                write_lines(f"{tree:5}: {'| '.join(rates)}")
                continue
            with np.errstate(all="ignore"):
                pairs = [(latest[at, 0], 100 * latest[at, 0] / spreads[at]) for at in parts]
            write_lines(
                f"{tree:4} |"
                + "".join(f" {_in_c(a, '8.4g')} {_in_c(b, '8.2f')} |" for a, b in pairs)
            )

    return report


def _in_c(number: float, layout: str) -> str:
    """As C prints it, where 0 / 0 has a sign."""
    return "-nan".rjust(int(layout[0])) if math.isnan(number) else format(number, layout)
