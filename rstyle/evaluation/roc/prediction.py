"""`prediction`: scores and true classes, counted at each cutoff."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.base.factors import used_levels
from rstyle.declarations import declare
from rstyle.evaluation.metrics.outcomes import Floats, Outcomes
from rstyle.evaluation.pairs import paired_columns, refuse_missing
from rstyle.evaluation.roc.cutoffs import Ranking
from rstyle.formatting.printable import Printable
from rstyle.runtime.arguments import shown
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.arrays import Vector
from rstyle.values.cells import TEXT_KINDS, Cells
from rstyle.values.collation import sorted_text
from rstyle.values.convert import is_scalar, names_of
from rstyle.values.factor import Factor
from rstyle.values.labels import Labels, labels_of, taken_labels
from rstyle.values.lists import List
from rstyle.values.records import Slotted
from rstyle.values.scalars import Integer


@dataclass(frozen=True, eq=False)
class Run:
    """One test set."""

    scores: Floats
    names: Labels
    is_positive: NDArray[np.bool_]
    classes: tuple[str, ...]
    ranking: Ranking

    @functools.cached_property
    def outcomes(self) -> Outcomes:
        """The counts at each cutoff."""
        return self.ranking.outcomes()

    def named_cutoffs(self) -> Vector:
        """The cutoffs. If the scores have names, each has that of the last case at it."""
        if self.names is None:
            return Vector(self.ranking.cutoffs)
        last_cases = np.flatnonzero(~pd.Index(self.scores).duplicated(keep="last"))
        names = taken_labels(self.names, last_cases[np.argsort(-self.scores[last_cases])])
        return Vector.of(Cells(self.ranking.cutoffs, "double"), (("", *(names or ())),))


def _by_run(part: Callable[[Run], object]) -> Any:
    def field(prediction: "Prediction") -> List:
        return List.of(map(part, prediction.runs))

    return property(field)


@dataclass(frozen=True, eq=False, repr=False)
class Prediction(Slotted, Printable):
    """What `prediction` returns. Each of ROCR's fields is a list, with an item for each run."""

    R_PACKAGE = "ROCR"
    HAS_EVERY_SLOT = True
    FIELDS = (
        "predictions", "labels", "cutoffs", "fp", "tp", "tn", "fn", "n.pos", "n.neg", "n.pos.pred",
        "n.neg.pred",
    )  # fmt: skip
    r_classes = ("prediction",)

    runs: list[Run]

    predictions = _by_run(lambda run: Vector(run.scores, run.names))
    labels = _by_run(lambda run: Factor.of(Cells(run.is_positive * 1, "factor", run.classes, True)))
    cutoffs = _by_run(Run.named_cutoffs)
    fp = _by_run(lambda run: Vector(run.outcomes.fp))
    tp = _by_run(lambda run: Vector(run.outcomes.tp))
    tn = _by_run(lambda run: Vector(run.outcomes.tn))
    fn = _by_run(lambda run: Vector(run.outcomes.fn))
    n_pos = _by_run(lambda run: Integer(run.ranking.positives))
    n_neg = _by_run(lambda run: Integer(run.ranking.negatives))
    n_pos_pred = _by_run(lambda run: Vector(run.outcomes.tp + run.outcomes.fp))
    n_neg_pred = _by_run(lambda run: Vector(run.outcomes.tn + run.outcomes.fn))

    def __str__(self) -> str:
        sizes = {len(run.scores) for run in self.runs}
        if len(self.runs) == 1:
            return f"A prediction instance\n  with {sizes.pop()} data points"
        lengths = "equal" if len(sizes) == 1 else "different"
        runs = f"{len(self.runs)} cross validation runs ({lengths} lengths)"
        return f"A prediction instance\n  with {runs}"


@declare("ROCR")
def prediction(predictions: Any, labels: Any, label_ordering: Any = None) -> Prediction:
    """Pair a classifier's scores with the true classes, for `performance` to judge.

    Args:
        predictions: A number for each case, which is higher for the positive class. Several runs,
            as of a cross-validation, are the columns of a table or the items of a list.
        labels: The true classes, in the same form. There must be two. The positive one is the
            *later* in an ordered factor, or else in sorted order: 1, True, "yes".
        label_ordering: The negative and the positive class, to overrule that.

    Examples:
        >>> prediction(c(0.1, 0.4, 0.8), c(0, 1, 1)).cutoffs[0]
        [1] Inf 0.8 0.4 0.1
    """
    score_runs, label_runs = _runs_of(predictions), _runs_of(labels)
    if len(score_runs) != len(label_runs):
        raise ValueError(
            f"predictions has {len(score_runs)} columns and labels has {len(label_runs)}; of class "
            "probabilities, pass only the positive class's column, such as p.rloc[:, 2]"
        )
    ordering = labels_of(label_ordering, 2, "label_ordering")
    runs = [_run(*pair, ordering) for pair in zip(score_runs, label_runs, strict=True)]
    if len(classes := {run.classes for run in runs}) > 1:
        raise ValueError(f"labels must have the same classes in every run, not {sorted(classes)}")
    return Prediction(runs)


def _runs_of(given: Any) -> list[object]:
    if isinstance(given, pd.DataFrame):
        return [column for _, column in given.items()]
    if getattr(given, "ndim", 1) == 2:
        return list(np.asarray(given).T)
    if isinstance(given, dict | List):
        given = list(given.values())
    if isinstance(given, list | tuple) and given and not is_scalar(given[0]):
        return list(given)
    return [given]


def _run(predictions: object, labels: object, ordering: tuple[str, ...] | None) -> Run:
    names = ("predictions", "labels")
    columns = paired_columns(predictions, labels, names)
    if columns[0].kind in TEXT_KINDS:
        raise TypeError(
            "predictions must be scores, not classes: use the positive class's probability, "
            "or as_numeric() of the classes"
        )
    for column, name in zip(columns, names, strict=True):
        refuse_missing(column, name)
    scores, factor = columns[0].values.copy(), columns[1].as_factor()
    if np.isinf(scores).any():
        message = "infinite scores rank first or last here; ROCR leaves their cases out"
        differs_from_r(message)
    classes = _two_classes(factor, ordering, by_text=columns[1].kind == "factor")
    is_positive = factor.values == factor.levels.index(classes[1])
    return Run(scores, names_of(predictions), is_positive, classes, Ranking.of(scores, is_positive))


def _two_classes(factor: Cells, ordering: tuple[str, ...] | None, by_text: bool) -> tuple[str, ...]:
    """The negative class and the positive one."""
    present = used_levels(factor)
    if len(present) != 2:
        raise ValueError(f"labels must have exactly 2 classes, not {shown(present)}")
    if ordering is not None and set(ordering) != set(present):
        raise ValueError(f"label_ordering must be {present} in some order, not {list(ordering)}")
    # ROCR sorts the text of an unordered factor's levels, whatever their own order.
    return ordering or tuple(sorted_text(present) if by_text and not factor.ordered else present)
