"""R's text for a model and for its summary."""

from collections.abc import Iterable, Sequence

from rstyle.formatting.numbers import format_number
from rstyle.language.deparsing import deparse
from rstyle.language.parser import parse_formula
from rstyle.models.support_vectors.engine.fitting import Fit
from rstyle.models.support_vectors.engine.resampling import Validation
from rstyle.models.support_vectors.settings import (
    C_CLASSIFICATION,
    CLASSIFICATIONS,
    EPS_REGRESSION,
    NU_CLASSIFICATION,
    NU_REGRESSION,
    ONE_CLASSIFICATION,
    Settings,
)

_CALL_CUTOFF = 64  # e1071 wraps the call at 80% of the line.
# The parameters that R shows for each type. It shows gamma by type, whatever the kernel.
_SHOWN = {
    C_CLASSIFICATION: ("cost", "degree", "coef0"),
    NU_CLASSIFICATION: ("degree", "gamma", "coef0", "nu"),
    ONE_CLASSIFICATION: ("degree", "gamma", "coef0", "nu"),
    EPS_REGRESSION: ("cost", "degree", "gamma", "coef0", "epsilon"),
    NU_REGRESSION: ("cost", "degree", "coef0", "nu"),
}
_ONLY_FOR_KERNELS = {"degree": ("polynomial",), "coef0": ("polynomial", "sigmoid")}


def model_text(call: str | None, settings: Settings, fit: Fit) -> str:
    """What R prints for a model, without the last newline."""
    lines = [] if call is None else ["", "Call:", _rewrapped(call), ""]
    lines += [
        "",
        "Parameters:",
        f"   SVM-Type:  {settings.type} ",
        f" SVM-Kernel:  {settings.kernel} ",
    ]
    for name in _SHOWN[settings.type]:
        if settings.kernel in _ONLY_FOR_KERNELS.get(name, (settings.kernel,)):
            label = name.replace("coef0", "coef.0")
            lines.append(f"{label:>11}:  {format_number(getattr(settings, name))} ")
    if settings.type == EPS_REGRESSION:
        lines += [""] if fit.sigma is None else ["", f"Sigma:  {format_number(fit.sigma)} ", ""]
    return "\n".join([*lines, "", f"Number of Support Vectors:  {len(fit.machine.index)}", ""])


def _rewrapped(call: str) -> str:
    try:
        return deparse(parse_formula(call), _CALL_CUTOFF)
    except ValueError:  # It holds Python that R has no form for.
        return call


def summary_text(call: str | None, settings: Settings, fit: Fit, levels: Sequence[str]) -> str:
    """What R prints for a model's summary, without the last newline."""
    lines = [model_text(call, settings, fit)]
    if settings.type in CLASSIFICATIONS:
        lines += [f" ( {_numbers(fit.machine.counts)} )", "", ""]
        lines += [f"Number of Classes:  {len(fit.machine.classes)} ", ""]
        lines += ["Levels: ", " " + " ".join(levels), ""]
    elif settings.type == ONE_CLASSIFICATION:
        lines += ["", "", "", "Number of Classes: 1", "", ""]
    else:
        lines += ["", ""]
    if fit.validation is not None:
        lines += _validation_lines(fit.validation)
    return "\n".join([*lines, "", ""])


def _validation_lines(scores: Validation) -> list[str]:
    total, correlation = format_number(scores.total), scores.squared_correlation
    if correlation is None:
        totals = [f"Total Accuracy: {total} ", "Single Accuracies:"]
    else:
        totals = [
            f"Total Mean Squared Error: {total} ",
            f"Squared Correlation Coefficient: {format_number(correlation)} ",
            "Mean Squared Errors:",
        ]
    heading = f"{len(scores.by_fold)}-fold cross-validation on training data:"
    return [heading, "", *totals, f" {_numbers(scores.by_fold)} ", ""]


def _numbers(values: Iterable[float]) -> str:
    return " ".join(map(format_number, values))
