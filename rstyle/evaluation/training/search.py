"""From the candidates and the resamples to a winner."""

from dataclasses import dataclass, fields, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from rstyle.evaluation.training.control import Control
from rstyle.evaluation.training.grid import candidates, size_of, taken
from rstyle.evaluation.training.methods import Candidate, Grid, Method, Sample
from rstyle.evaluation.training.schemes import Resample, draw_seeds, waste_draws
from rstyle.evaluation.training.scores import Scores
from rstyle.evaluation.training.summaries import Predicted, joined, scores_of
from rstyle.evaluation.training.transformations import Recipe
from rstyle.evaluation.training.trials import Outcome, Trials
from rstyle.runtime.limits import RESAMPLED_ROWS, TUNING_FITS
from rstyle.runtime.saving import State
from rstyle.runtime.warnings import RWarning, warn
from rstyle.streams.generator import set_seed
from rstyle.values.cells import Cells


@dataclass(frozen=True, eq=False)
class Found:
    """What the resampling found.

    Attributes:
        metric: The score that decided.
        winner: The chosen candidate's position in the grid of `scores`.
        counts: Its held-out rows, by true and predicted class.
        predicted: If they were kept, all predictions, by resample and then candidate.
    """

    scores: Scores
    metric: str
    maximize: bool
    winner: int
    counts: NDArray[np.int64] | None = None
    predicted: Predicted | None = None

    @property
    def best(self) -> Candidate:
        """The winner's parameters."""
        grid = self.scores.grid
        return {name: grid[name][self.winner].item() for name in self.scores.parameters}

    def to_state(self) -> State:
        scores = {each.name: getattr(self.scores, each.name) for each in fields(Scores)}
        predicted = self.predicted and [getattr(x, "values", x) for x in self.predicted]
        return vars(self) | {"scores": scores, "predicted": predicted}

    @classmethod
    def from_state(cls, state: State, response: Cells) -> Self:
        """`response` has the type of the true and the predicted values."""
        if predicted := state["predicted"]:
            predicted = Predicted._make([*map(response.with_values, predicted[:2]), *predicted[2:]])
        rebuilt: State = {"scores": Scores(**state["scores"]), "predicted": predicted}
        return cls(**state | rebuilt)


def search(
    method: Method,
    sample: Sample,
    recipe: Recipe | None,
    grid: Grid,
    resamples: list[Resample],
    control: Control,
    metric: str,
    maximize: bool,
) -> Found:
    """Score the candidates and choose one. The stream is left as the final fit must find it."""
    if not resamples:
        waste_draws(sample, method.class_probs)
        return Found(_no_scores(method, sample, grid, control), metric, maximize, 0)
    if method.FITS_ONCE:
        grid = taken(grid, method.fitting_order(grid))
    pools, saves = control["method"] == "LOOCV", control["savePredictions"] != "none"
    summary = control["summaryFunction"]
    trials = Trials(
        method,
        sample,
        recipe,
        candidates(grid),
        None if pools else summary,
        saves,
        control["sampling"],
    )
    TUNING_FITS.check(len(resamples) * size_of(grid), "the search", "use fewer candidates")
    if saves:
        cells = size_of(grid) * sum(len(each.held_out) for each in resamples)
        RESAMPLED_ROWS.check(cells, "the table of predictions", "leave out savePredictions")
    seeds, last_seed = draw_seeds(control["seeds"], len(resamples), trials.fits)
    outcomes = trials.run(resamples, seeds, control["allowParallel"])
    _report_failures(outcomes, resamples)

    table = [[outcome.scores for outcome in row] for row in outcomes]
    if pools:
        grid = {name: grid[name] for name in method.PARAMETERS}
        by_candidate = map(_pooled, zip(*outcomes, strict=True))
        table = [[scores_of(predicted, summary, method.NAME) for predicted in by_candidate]]
    scores = _scores(method, grid, table, pools)
    metric = _usable_metric(scores, metric)
    winner = scores.winner(metric, maximize, control["selectionFunction"], method.complexity(grid))
    counts = [each for row in outcomes if (each := row[winner].counts) is not None]
    predicted = _pooled([outcome for row in outcomes for outcome in row]) if saves else None
    total = np.sum(counts, axis=0) if counts else None
    set_seed(last_seed)
    return Found(scores, metric, maximize, winner, total, predicted)


def _pooled(outcomes: Any) -> Predicted:
    return joined([outcome.predicted for outcome in outcomes])


def _scores(method: Method, grid: Grid, table: list[list[Any]], pools: bool) -> Scores:
    metrics = tuple(table[0][0])
    if any(tuple(scores) != metrics for row in table for scores in row):
        raise ValueError("summaryFunction must give the same scores every time")
    values = np.array([[list(scores.values()) for scores in row] for row in table], np.float64)
    return Scores(grid, tuple(method.PARAMETERS), metrics, values, pools)


def _no_scores(method: Method, sample: Sample, grid: Grid, control: Control) -> Scores:
    """No resample's scores, under the names that the summary function gives to perfect ones."""
    y = sample.response
    sure = np.eye(len(y.levels))[y.values] if method.class_probs else None
    perfect = Predicted(y, y, np.arange(len(y)), sample.weights, sure)
    table = [[scores_of(perfect, control["summaryFunction"], method.NAME)]]
    scores = _scores(method, grid, table, pools=False)
    return replace(scores, values=scores.values[:0])


def _report_failures(outcomes: list[list[Outcome]], resamples: list[Resample]) -> None:
    failures = [
        (resample.name, outcome.failure)
        for resample, row in zip(resamples, outcomes, strict=True)
        for outcome in row
        if outcome.failure is not None
    ]
    fits = sum(map(len, outcomes))
    if len(failures) == fits:
        raise ValueError(f"the model could not be fitted to any resample: {failures[0][1]}")
    if failures:
        name, reason = failures[0]
        warn(
            f"{len(failures)} of {fits} fits failed, and do not count. In {name}: {reason}",
            RWarning,
        )


def _usable_metric(scores: Scores, metric: str) -> str:
    if metric not in scores.metrics:
        first = scores.metrics[0]
        warn(
            f'The metric "{metric}" was not in the result set. {first} will be used instead.',
            RWarning,
        )
        metric = first
    if np.isnan(scores.means[:, scores.metrics.index(metric)]).all():
        raise ValueError(f"no candidate has a score to compare: {metric} is NA in every resample")
    if np.isnan(scores.values).any() and not scores.are_pooled:
        warn("There were missing values in resampled performance measures.", RWarning)
    return metric
