"""Fits every candidate to every resample, on any workers, with the same results on each."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.evaluation.pairs import ClassPairs
from rstyle.evaluation.training.methods import Candidate, Guess, Method, Sample
from rstyle.evaluation.training.predictors import Predictors
from rstyle.evaluation.training.preprocessing import prepared_by
from rstyle.evaluation.training.schemes import Resample
from rstyle.evaluation.training.summaries import Predicted, scores_of
from rstyle.evaluation.training.transformations import Recipe
from rstyle.evaluation.workers import run_first, run_tasks
from rstyle.runtime.progress import Progress
from rstyle.runtime.warnings import deferred, warn
from rstyle.streams.generator import held, side_stream
from rstyle.values.cells import Cells


class Outcome(NamedTuple):
    """What came of one candidate in one resample. Whatever nobody will read is None.

    Attributes:
        counts: True class by predicted class.
        failure: Why there is no model, if its rows did not allow one.
    """

    scores: dict[str, float] | None
    counts: NDArray[np.int64] | None
    predicted: Predicted | None
    failure: str | None


@dataclass(frozen=True, eq=False)
class Trials:
    """All that a worker needs.

    Attributes:
        candidates: In the order of their fits.
        summary: What scores a resample, or None if only the pooled predictions are scored.
        sampling: How each fit evens out its classes, if it does.
    """

    method: Method
    sample: Sample
    recipe: Recipe | None
    candidates: list[Candidate]
    summary: Callable[..., Any] | None
    keeps_predictions: bool
    sampling: str | None

    @property
    def fits(self) -> int:
        """How many fits, each with a seed, R makes in a resample."""
        return 1 if self.method.FITS_ONCE else len(self.candidates)

    def run(
        self, resamples: list[Resample], seeds: list[list[int]], parallel: bool
    ) -> list[list[Outcome]]:
        """The outcomes by resample and candidate. Each fit has a seed, so any order will do."""
        with held() as stream:
            rounding = stream.rounding
        tasks = [
            partial(_resampled, self, *each, rounding)
            for each in zip(resamples, seeds, strict=True)
        ]
        with Progress("train", len(tasks)) as progress, deferred() as warnings:
            outcomes = []
            for task in tasks[: 1 if parallel else None]:
                first, is_slow = run_first(task, progress, self.fits)
                outcomes.append(first)
            is_large = self.sample.x.values.size >= self.method.CELLS_WORTH_A_THREAD
            outcomes += run_tasks(tasks[len(outcomes) :], progress, threaded=is_slow and is_large)
        for warning in dict.fromkeys(warnings):
            warn(*warning)
        return outcomes


def _resampled(
    trials: Trials, resample: Resample, seeds: list[int], rounding: bool
) -> list[Outcome]:
    method, candidates, rows = trials.method, trials.candidates, resample.held_out
    training, judged = trials.sample.take(resample.training), trials.sample.take(rows)
    obs = judged.response

    def prepared(sample: Sample) -> tuple[Sample, Predictors]:
        steps, sample = prepared_by(trials.recipe, sample)
        return sample, judged.x if steps is None else steps.applied(judged.x)

    shared = None if trials.sampling else prepared(training)

    def guesses_of(some: list[Candidate]) -> Iterator[Guess]:
        """Each fit draws its balanced rows in its own turn, under its own seed."""
        for group in [some] if shared or method.FITS_ONCE else ([each] for each in some):
            own = shared or prepared(training.balanced(str(trials.sampling)))
            yield from method.guesses(*own, group)

    def outcome(guess: Guess, failure: str | None = None) -> Outcome:
        pred = obs.with_values(guess.values)
        predicted = Predicted(pred, obs, rows, judged.weights, guess.probabilities)
        if trials.summary is None:
            return Outcome(None, None, predicted, failure)
        return Outcome(
            scores_of(predicted, trials.summary, method.NAME),
            ClassPairs(obs.levels, obs.values, pred.values).counts() if obs.levels else None,
            predicted if trials.keeps_predictions else None,
            failure,
        )

    if not len(rows):
        return [outcome(_no_guess(method, obs))] * len(candidates)
    outcomes, guesses = [], guesses_of(candidates)
    for at in range(len(candidates)):
        with side_stream(seeds[0 if method.FITS_ONCE else at], rounding):
            try:
                guess, failure = next(guesses), None
            except ValueError as error:  # Such as a column that is constant in these rows alone.
                guess, failure = _no_guess(method, obs), str(error)
                guesses = guesses_of(candidates[at + 1 :])
            outcomes.append(outcome(guess, failure))
    return outcomes


def _no_guess(method: Method, obs: Cells) -> Guess:
    values = np.full(len(obs), -1 if obs.levels else np.nan, obs.values.dtype)
    chances = np.full((len(obs), len(obs.levels)), np.nan) if method.class_probs else None
    return Guess(values, chances)
