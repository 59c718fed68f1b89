"""The scores of one resample's predictions."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.declarations import declare
from rstyle.evaluation.metrics.caret import postResample, resample_scores
from rstyle.evaluation.pairs import ClassPairs, positions_in
from rstyle.evaluation.splits.strata import Rows
from rstyle.evaluation.training.methods import response_array
from rstyle.evaluation.training.predictors import Floats
from rstyle.formulas.sources import Source, source_of_table, vector_of
from rstyle.runtime.arguments import shown
from rstyle.values.arrays import Vector
from rstyle.values.cells import Cells, recoded
from rstyle.values.convert import names_of, numbers_of
from rstyle.values.labels import numbered_index
from rstyle.values.numerics import sums


class Predicted(NamedTuple):
    """Held-out rows with their predictions, as in the columns of a trained model's `pred`.

    Attributes:
        rows: Their positions from 0 in the training data.
        probabilities: Row by class, if they were asked for.
    """

    pred: Cells
    obs: Cells
    rows: Rows
    weights: Floats | None = None
    probabilities: Floats | None = None

    def columns(self, *, probabilities_last: bool = False) -> dict[str, Any]:
        """The columns of a frame, under caret's names."""
        first = {"pred": response_array(self.pred), "obs": response_array(self.obs)}
        if self.weights is not None:
            first["weights"] = self.weights
        rows, classes = {"rowIndex": self.rows + 1}, {}
        if self.probabilities is not None:
            classes = dict(zip(self.obs.levels, self.probabilities.T, strict=True))
        return first | (rows | classes if probabilities_last else classes | rows)


def joined(parts: list[Predicted]) -> Predicted:
    """The parts end to end."""

    def end_to_end(fields: tuple[Any, ...]) -> Any:
        if isinstance(first := fields[0], Cells):
            return first.with_values(np.concatenate([each.values for each in fields]))
        return None if first is None else np.concatenate(fields)

    return Predicted._make(map(end_to_end, zip(*parts, strict=True)))


@declare("caret")
def defaultSummary(data: Any, lev: Any = None, model: Any = None) -> Vector:
    """Accuracy and Kappa, or RMSE, Rsquared and MAE: `postResample` of a frame's two columns.

    Args:
        data: A frame with the predictions as `pred`, and the true values as `obs`.
        lev: Not used.
        model: Not used.

    Examples:
        >>> defaultSummary(data_frame(pred=c(1, 2, 4), obs=c(1, 2, 3)))
             RMSE  Rsquared       MAE
        0.5773503 0.9642857 0.3333333
    """
    source = source_of_table(data, "data")
    return postResample(*(vector_of(source.column(name, True)) for name in ("pred", "obs")))


@declare("caret")
def twoClassSummary(data: Any, lev: Any = None, model: Any = None) -> Vector:
    """The area under the ROC curve, the sensitivity and the specificity.

    Args:
        data: A frame with the predicted classes as `pred`, the true ones as `obs`, and the
            probability of the first class under that class's name.
        lev: The two classes, of which the first is the event. By default the levels of `obs`.
        model: Not used.

    Examples:
        >>> d = data_frame(obs=c("a", "a", "b"), pred=c("a", "b", "b"), a=c(0.9, 0.4, 0.1))
        >>> twoClassSummary(d, c("a", "b"))
         ROC Sens Spec
         1.0  0.5  1.0
    """
    source = source_of_table(data, "data")
    pairs = class_pairs(source, lev)
    return named_scores(_two_class_scores(pairs, chances_of(source, pairs.levels[:1])[:, 0]))


def class_pairs(source: Source, lev: Any) -> ClassPairs:
    """The true and the predicted classes, in the order of `lev`."""
    pairs = ClassPairs.of(source.column("obs"), source.column("pred"), ("obs", "pred"))
    levels = pairs.levels if lev is None else tuple(map(str, lev))
    if sorted(levels) != sorted(pairs.levels):
        raise ValueError(f"lev must be the classes {shown(pairs.levels)}, not {shown(levels)}")
    places = positions_in(levels, pairs.levels)
    return ClassPairs(levels, recoded(pairs.trues, places), recoded(pairs.preds, places))


def chances_of(source: Source, levels: tuple[str, ...]) -> Floats:
    """A column of probabilities for each of the classes."""
    if absent := [level for level in levels if level not in source]:
        raise ValueError(
            f"data needs the probabilities of {absent[0]!r}: set classProbs=True in trainControl"
        )
    return np.column_stack([source.column(level).floats(level) for level in levels])


def named_scores(scores: dict[str, float]) -> Vector:
    """What a summary function returns."""
    return Vector(np.array(list(scores.values())), list(scores))


def _two_class_scores(pairs: ClassPairs, chances: Floats) -> dict[str, float]:
    if len(pairs.levels) != 2:
        raise ValueError(f"twoClassSummary needs 2 classes, not {len(pairs.levels)}")
    counts, known = pairs.counts(), ~np.isnan(chances) & (pairs.trues >= 0)
    sens, spec = (counts[at, at] / n if (n := counts[at].sum()) else np.nan for at in (0, 1))
    return {"ROC": _roc_area(chances[known], pairs.trues[known] == 0), "Sens": sens, "Spec": spec}


def _roc_area(chances: Floats, is_event: NDArray[np.bool_]) -> float:
    """By the trapezoid rule, whose rounding decides between candidates with the same area."""
    if is_event.all() or not is_event.any():
        return np.nan
    distinct, ranks = np.unique(chances, return_inverse=True)
    events, others = (
        np.bincount(ranks[rows], None, len(distinct)) for rows in (is_event, ~is_event)
    )
    found = np.append(events[::-1].cumsum()[::-1], 0) / events.sum()
    cleared = np.append(0, others.cumsum()) / others.sum()
    return float(sums.total(-np.diff(found) * (cleared[1:] + cleared[:-1]) / 2))


def scores_of(predicted: Predicted, function: Callable[..., Any], method: str) -> dict[str, float]:
    """What a summary function says of the predictions. Ours need no frame to be built."""
    pred, obs = predicted.pred, predicted.obs
    if function is defaultSummary:
        return {name: np.nan if x != x else x for name, x in resample_scores(obs, pred).items()}
    if function is twoClassSummary:
        if predicted.probabilities is None:
            raise ValueError("twoClassSummary needs classes, and classProbs=True in trainControl")
        pairs = ClassPairs(obs.levels, obs.values, pred.values)
        return _two_class_scores(pairs, predicted.probabilities[:, 0])
    frame = pd.DataFrame(predicted.columns(), numbered_index(len(pred)))
    result = function(frame, Vector(obs.levels) if obs.levels else None, method)
    if isinstance(result, dict):
        result = Vector(numbers_of(list(result.values())), list(result))
    if not all(names := names_of(result) or [""]):
        raise TypeError(f"summaryFunction must give a named vector of scores, not {shown(result)}")
    return dict(zip(names, numbers_of(result, "the scores").tolist(), strict=True))
