"""A curve from true classes and scores, with pROC's choices of levels and direction."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.display.console import message
from rstyle.evaluation.metrics.outcomes import Floats
from rstyle.evaluation.pairs import paired_columns
from rstyle.evaluation.roc.proc.curve import Given, Roc, Span
from rstyle.formulas.among_columns import among_columns
from rstyle.formulas.frames import subset_rows
from rstyle.formulas.variables import evaluation_of
from rstyle.language.deparsing import deparse
from rstyle.runtime.arguments import match_arg, one_flag, shown
from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.cells import Cells
from rstyle.values.convert import column_of, names_of, numbers_of
from rstyle.values.labels import Labels, labels_of
from rstyle.values.marks import has_names, numbers_repeats

_NAMES = ("response", "predictor")


def from_vectors(response: object, predictor: Any) -> tuple[Given, Given]:
    """The true classes and the scores."""
    if getattr(predictor, "ndim", 1) == 2 and min(predictor.shape) > 1:
        raise TypeError(
            f"predictor must be a vector, not {shown(predictor)}: of class probabilities, "
            "pass only the positive class's column, such as p.rloc[:, 2]"
        )
    classes, scores = paired_columns(response, predictor, _NAMES)
    scores = column_of(predictor) if scores.ordered else scores
    return _own(classes, _names_of(response)), _own(scores, _names_of(predictor))


def from_formula(formula: str, data: object, subset: object) -> dict[str, Given]:
    """The same, under their texts. As in any model frame, the response is named by row."""
    terms, evaluation = evaluation_of(formula, data)
    if terms.response is None or len(terms.predictors) != 1:
        raise ValueError('the formula must have one variable on each side, as in "class ~ score"')
    response, predictor, index = terms.response, terms.predictors[0], evaluation.source.index
    classes, scores = (evaluation.column(x, text_as_factor=False) for x in (response, predictor))
    names = None if evaluation.is_column(predictor) else _names_of(evaluation.value(predictor))
    found = {deparse(response): _own(classes, index), deparse(predictor): _own(scores, names)}
    if (chosen := among_columns(subset, data)) is None:
        return found
    rows = subset_rows(chosen, index)
    return {text: given.in_rows(rows) for text, given in found.items()}


def single_formulas(formula: str, data: object) -> dict[str, str]:
    """A formula for each score in one that has a response, by the score's text."""
    terms, _ = evaluation_of(formula, data)
    scores = map(deparse, terms.predictors)
    return {x: f"{deparse(terms.response)} ~ {x}" for x in scores} if terms.response else {}


def several_from(formula: str, data: object) -> tuple[str, Any, pd.DataFrame]:
    """The response's text and values, and the scores, of a formula that may have several."""
    terms, evaluation = evaluation_of(formula, data)
    if terms.response is None:
        raise ValueError('the formula needs a response, as in "class ~ a + b"')
    scores = {deparse(x): _scores_of(evaluation.column(x, False)) for x in terms.predictors}
    return deparse(terms.response), evaluation.value(terms.response), pd.DataFrame(scores)


def from_classes(controls: object, cases: object) -> tuple[Given, Given]:
    """The same, from the scores of each class."""
    first, second = column_of(controls, "controls"), column_of(cases, "cases")
    if first.levels != second.levels:
        raise ValueError("controls and cases must both be numbers, or have the same levels")
    parts = _scores_of(first), _scores_of(second)
    classes = np.repeat([0.0, 1.0], list(map(len, parts)))
    scores = np.concatenate(parts, dtype=float)
    return Given(Cells(classes, "double")), Given(Cells(scores, "double"))


def _own(column: Cells, names: pd.Index | Labels) -> Given:
    return Given(column.with_values(column.values.copy()), names)


def _names_of(x: Any) -> pd.Index | Labels:
    is_indexed = isinstance(x, pd.Series) and has_names(x) and not numbers_repeats(x)
    return x.index if is_indexed else names_of(x)


def _scores_of(column: Cells) -> Floats:
    """The predictor's numbers. An ordered factor gives its labels if they are numbers."""
    if column.kind == "character" or (column.kind == "factor" and not column.ordered):
        raise TypeError(
            "predictor must be numeric or ordered: use the positive class's probability, "
            "or as_numeric() of the classes"
        )
    if column.kind != "factor":
        return column.values
    try:
        numbers = np.array(column.levels, dtype=np.float64)
    except ValueError:
        numbers = np.zeros(len(column.levels))
    if (np.diff(numbers) <= 0).any():
        warn(
            "Ordered predictor converted to numeric vector. "
            "Threshold values will not correspond to values in predictor.",
            RWarning,
        )
        numbers = np.arange(1.0, len(numbers) + 1)
    return np.asarray(np.append(numbers, np.nan)[column.values])


def two_levels(classes: Cells, levels: object, *, quiet: bool) -> tuple[str, str]:
    """The class of the controls and that of the cases: as given, or else the first two."""
    if levels is not None:
        control, case = labels_of(levels, 2, "levels") or ()
        return control, case
    found = classes.as_factor().levels
    if len(found) < 2:
        raise ValueError(f"response must have two levels, not {shown(list(found))}")
    if len(found) > 2:
        warn(
            "'response' has more than two levels. Consider setting 'levels' explicitly "
            "or using 'multiclass.roc' instead",
            RWarning,
        )
    if not quiet:
        message(f"Setting levels: control = {found[0]}, case = {found[1]}")
    return found[0], found[1]


def curve_of(
    response: Given,
    predictor: Given,
    labels: tuple[str, str],
    direction: object,
    *,
    percent: bool,
    quiet: bool,
) -> Roc:
    """The curve of the rows that have a score and one of the two labels."""
    scores = _scores_of(predictor.column)
    factor, is_known = response.column.as_factor(), ~np.isnan(scores)
    is_control, is_case = (
        is_known
        & (factor.values == factor.levels.index(label) if label in factor.levels else False)
        for label in labels
    )
    if labels[0] == labels[1] or not (is_control.any() and is_case.any()):
        raise ValueError(f"response needs controls and cases with a score, of the classes {labels}")
    rows = is_control | is_case
    if np.isinf(used := scores[rows]).any():
        raise ValueError("predictor has infinite values, between which there is no threshold")
    direction = match_arg(direction, ["auto", "<", ">"], "direction")
    if direction == "auto":
        direction = "<" if _median(scores[is_control]) <= _median(scores[is_case]) else ">"
        if not quiet:
            message(f"Setting direction: controls {direction} cases")
    return Roc(used, is_case[rows], response, predictor, labels, direction, percent, rows)


def span_of(curve: Roc, bounds: object, focus: object, correct: object) -> Span | None:
    """From the arguments `partial_auc`, `partial_auc_focus` and `partial_auc_correct`."""
    ends = sorted(numbers_of(bounds, "partial_auc").tolist()) if bounds is not False else [0]
    if ends == [0]:
        return None
    if len(ends) != 2 or not 0 <= ends[0] < ends[1] <= curve.whole:
        raise ValueError(
            f"partial_auc must be two numbers from 0 to {curve.whole}, not {shown(bounds)}"
        )
    focus = match_arg(focus, ["specificity", "sensitivity"], "partial_auc_focus")
    return Span(ends[0], ends[1], focus, one_flag(correct, "partial_auc_correct"))


def _median(scores: Floats) -> float:
    """numpy's own takes longer than all the rest, on a few hundred scores."""
    middle = [(len(scores) - 1) // 2, len(scores) // 2]
    return float(np.partition(scores, middle)[middle].sum() / 2)
