"""The text of a trained model, and of its fits."""

import re

import numpy as np

from rstyle.evaluation.training.grid import size_of, sorted_by, taken, value_texts
from rstyle.evaluation.training.methods import NO_PARAMETER, Method
from rstyle.evaluation.training.predictors import Predictors
from rstyle.evaluation.training.schemes import Resample
from rstyle.evaluation.training.search import Found
from rstyle.evaluation.training.transformations import PreProcess
from rstyle.formatting.cells import UNQUOTED
from rstyle.formatting.matrices import matrix_text
from rstyle.formatting.settings import settings
from rstyle.models.predictions import Classes
from rstyle.runtime.writing import write_text

_SIZES_SHOWN = 6
_RULES = {"oneSE": " the one SE rule.", "tolerance": " a tolerance rule."}


def data_lines(original: Predictors | None, classes: Classes | None) -> list[str]:
    """The size of the data, if they were kept."""
    if original is None:
        return []
    counts = [len(original), len(original.names) - 1, len(classes.levels) if classes else 0]
    rows, columns, levels = value_texts(counts)
    # R judges the plural by the padded text, which it compares as text.
    lines = [f"{rows} samples", f"{columns} predictor{'s' * (columns > '1')}"]
    if classes is not None:
        labels = ", ".join(f"'{level}'" for level in classes.levels)
        lines.append(f"{levels} classes: {labels} ")
    return [*lines, ""]


def preprocessing_line(steps: PreProcess | None) -> str:
    if steps is None:
        return "No pre-processing"
    counted = steps.columns_by_step().items()
    parts = [f"{steps.words(step)} ({len(names)})" for step, names in counted if names]
    return wrapped(f"Pre-processing: {', '.join(parts) or ' (None)'}") + " "


def sampling_lines(sampling: str | None, steps: PreProcess | None) -> list[str]:
    """With caret's own spelling."""
    when = "" if steps is None else " prior to pre-processing"
    return [f"Addtional sampling using {sampling}-sampling{when}\n"] if sampling else []


def resampling_lines(
    found: Found, resamples: list[Resample], rule: str, digits: int | None
) -> list[str]:
    """The sizes of the resamples, the table of scores, and the choice."""
    scores = found.scores
    sizes = [str(len(each.training)) for each in resamples[:_SIZES_SHOWN]]
    sizes += ["..."] * (len(resamples) > _SIZES_SHOWN - 1)
    varying = {name: values for name, values in scores.grid.items() if len(set(values)) > 1}
    columns = varying | dict(zip(scores.metrics, scores.means.T, strict=True))
    lines = [
        f"Summary of sample sizes: {', '.join(sizes)} ",
        f"Resampling results{' across tuning parameters' * bool(varying)}:\n",
        _table(taken(columns, sorted_by(list(scores.grid.values()))), digits),
        "",
    ]
    best = {name: value_texts([value], digits)[0] for name, value in found.best.items()}
    constant = [
        f"Tuning parameter '{name}' was held constant at a value of {best[name]}"
        for name in scores.grid
        if name not in varying and name != NO_PARAMETER
    ]
    if constant:
        lines.append(wrapped("\n".join(constant)))
    if varying:
        how = _RULES.get(rule, f"the {'largest' if found.maximize else 'smallest'} value.")
        *others, last = (f"{name} = {text}" for name, text in best.items())
        chosen = (
            f"s used for the model were {', '.join(others)} and"
            if others
            else " used for the model was"
        )
        lines.append(wrapped(f"{found.metric} was used to select the optimal model using {how}"))
        lines.append(wrapped(f"The final value{chosen} {last}."))
    return lines


def _table(columns: dict[str, np.ndarray], digits: int | None) -> str:
    """The columns two spaces apart, under names that are aligned to the left."""
    cells = [[f" {text}" for text in value_texts(values, digits)] for values in columns.values()]
    names = [f" {name}" for name in columns]
    return matrix_text(np.array(cells, object).T, [""] * len(cells[0]), names, style=UNQUOTED)


def wrapped(text: str) -> str:
    """caret breaks long text at the last space but one that fits, and keeps that space."""
    lines = []
    while len(text) > settings.width:
        spaces = [match.start() for match in re.finditer(r"\s", text[: settings.width])]
        if len(spaces) < 2 or not spaces[-2]:
            break
        lines.append(text[: spaces[-2]])
        text = text[spaces[-2] :]
    return "\n".join([*lines, text])


def announce_fits(found: Found, resamples: list[Resample], method: Method) -> None:
    """What `verboseIter` prints. It comes after the fits, which may run in any order."""
    grid = found.scores.grid
    fitted = taken(grid, np.arange(1 if method.FITS_ONCE else size_of(grid)))
    columns = [[f"{name}={x}" for x in value_texts(values, 4)] for name, values in fitted.items()]
    lines = [
        f"{sign} {resample.name}: {', '.join(candidate)} "
        for resample in resamples
        for candidate in zip(*columns, strict=True)
        for sign in "+-"
    ]
    lines += ["Aggregating results"] * bool(resamples)
    lines += ["Selecting tuning parameters"] * (size_of(grid) > 1)
    best = ", ".join(f"{name} = {value_texts([x], 3)[0]}" for name, x in found.best.items())
    had_no_choice = NO_PARAMETER in grid or (size_of(grid) == 1 and resamples)
    lines.append(f"Fitting {'final model' if had_no_choice else best} on full training set")
    write_text("", "\n".join(lines) + "\n")
