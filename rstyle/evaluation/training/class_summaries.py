"""Further summary functions for classes, for `trainControl(summaryFunction=)`."""

from typing import Any, cast

import numpy as np

from rstyle.declarations import declare
from rstyle.evaluation.confusion.matrix import confusionMatrix
from rstyle.evaluation.confusion.result import ConfusionMatrix
from rstyle.evaluation.metrics.caret import resample_scores
from rstyle.evaluation.metrics.errors import cross_entropy
from rstyle.evaluation.metrics.mlmetrics import AUC, PRAUC
from rstyle.evaluation.pairs import ClassPairs
from rstyle.evaluation.training.predictors import Floats
from rstyle.evaluation.training.summaries import chances_of, class_pairs, named_scores
from rstyle.formulas.sources import source_of_table
from rstyle.values.arrays import Table, Vector
from rstyle.values.cells import Cells

_SURELY = 1e-15  # No probability counts as nearer to 0 or 1.
_RATES = (
    *("F1", "Sensitivity", "Specificity", "Pos Pred Value", "Neg Pred Value", "Precision"),
    *("Recall", "Detection Rate", "Balanced Accuracy"),
)


@declare("caret")
def prSummary(data: Any, lev: Any = None, model: Any = None) -> Vector:
    """The area under the curve of precision against recall, both of those, and their F measure.

    Args:
        data: A frame like that of `twoClassSummary`.
        lev: The two classes, of which the first is the event. By default the levels of `obs`.
        model: Not used.

    Examples:
        >>> d = data_frame(obs=c("a", "a", "b"), pred=c("a", "b", "b"), a=c(0.9, 0.4, 0.1))
        >>> prSummary(d, c("a", "b"))
              AUC Precision    Recall         F
        0.5000000 1.0000000 0.5000000 0.6666667
    """
    source = source_of_table(data, "data")
    pairs = class_pairs(source, lev)
    if len(pairs.levels) != 2:
        raise ValueError(f"prSummary needs 2 classes, not {len(pairs.levels)}")
    area = PRAUC(chances_of(source, pairs.levels[:1])[:, 0], pairs.trues == 0)
    rates = _rates(pairs)
    return named_scores(
        {"AUC": area, "Precision": rates["Precision"], "Recall": rates["Recall"], "F": rates["F1"]}
    )


@declare("caret")
def mnLogLoss(data: Any, lev: Any = None, model: Any = None) -> Vector:
    """The mean cross-entropy of the predicted probabilities.

    Args:
        data: A frame with `obs`, `pred`, and each class's probability under its name.
        lev: The classes. By default the levels of `obs`.
        model: Not used.

    Examples:
        >>> mnLogLoss(data_frame(obs=c("a", "b"), pred=c("a", "a"), a=0.5, b=0.5))
          logLoss
        0.6931472
    """
    source = source_of_table(data, "data")
    pairs = class_pairs(source, lev)
    return named_scores({"logLoss": _log_loss(pairs, chances_of(source, pairs.levels))})


@declare("caret")
def multiClassSummary(data: Any, lev: Any = None, model: Any = None) -> Vector:
    """Accuracy, Kappa, and the mean over the classes of the rates of `confusionMatrix`.

    With probabilities, it starts with the log loss and the mean areas under both kinds of curve.

    Args:
        data: A frame with `obs` and `pred`, and perhaps each class's probability under its name.
        lev: The classes. By default the levels of `obs`.
        model: Not used.

    Examples:
        >>> multiClassSummary(data_frame(obs=c("a", "b", "c"), pred=c("a", "b", "c"))).rloc[1:3]
        Accuracy    Kappa  Mean_F1
               1        1        1
    """
    source, scores = source_of_table(data, "data"), {}
    pairs = class_pairs(source, lev)
    if all(level in source for level in pairs.levels):
        chances = chances_of(source, pairs.levels)
        scores["logLoss"] = _log_loss(pairs, chances)
        against_rest = [(column, pairs.trues == at) for at, column in enumerate(chances.T)]
        for name, area in (("AUC", AUC), ("prAUC", PRAUC)):
            areas = [area(x, is_own) for x, is_own in against_rest if 0 < is_own.mean() < 1]
            scores[name] = float(np.mean(areas)) if areas else np.nan
    scores |= resample_scores(source.column("obs", True), source.column("pred", True))
    rates, prefix = _rates(pairs), "Mean_" * (len(pairs.levels) > 2)
    return named_scores(scores | {prefix + name.replace(" ", "_"): rates[name] for name in _RATES})


def _log_loss(pairs: ClassPairs, chances: Floats) -> float:
    known = ~(pairs.missing() | np.isnan(chances).any(axis=1))
    return cross_entropy(np.clip(chances[known, pairs.trues[known]], _SURELY, 1 - _SURELY))


def _rates(pairs: ClassPairs) -> dict[str, float]:
    """The first class's rates or, of more than two classes, their means."""
    counts = Table.of(Cells(pairs.counts().T, "integer"), (pairs.levels, pairs.levels))
    rates = cast(ConfusionMatrix, confusionMatrix(counts)).byClass
    return dict(zip(rates.dimnames[-1] or (), np.atleast_2d(rates.values).mean(0), strict=True))
