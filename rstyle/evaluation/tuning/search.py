"""The fits that a search needs, and the order in which R would make them."""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rstyle.base import mean
from rstyle.evaluation.tuning.cases import Cases
from rstyle.evaluation.tuning.control import TuneControl
from rstyle.evaluation.tuning.grid import Candidate
from rstyle.evaluation.tuning.resampling import Split
from rstyle.evaluation.tuning.scoring import Judge, as_error
from rstyle.runtime.arguments import picked
from rstyle.values.arrays import Vector

# One error for each of `Search.trials`, or None where the split has no row to judge by.
Errors = list[float | None]


@dataclass(frozen=True, eq=False)
class Search:
    """Candidates to fit to splits of the cases.

    Attributes:
        validation: The user's own cases to judge by, in place of each split's held-out rows.
        candidates: The arguments that vary.
        fixed: The arguments that all fits share.
    """

    cases: Cases
    validation: Cases | None
    splits: list[Split]
    candidates: list[Candidate]
    fixed: dict[str, Any]
    control: TuneControl

    def trials(self) -> Iterator[tuple[int, int]]:
        """Each fit's candidate and split, in R's order, which is that of its random draws."""
        counts = len(self.candidates), len(self.splits), self.control.nrepeat
        return ((candidate, at) for candidate, at, _ in itertools.product(*map(range, counts)))

    def sets_only(self, varying: set[str], shared: set[str]) -> bool:
        """Whether all the candidates' arguments are `varying`, and the fixed ones of either set."""
        return set(self.candidates[0]) <= varying and set(self.fixed) <= varying | shared

    def fixed_among(self, *names: str) -> dict[str, Any]:
        """Those of the fixed arguments that have these names."""
        return picked(self.fixed, names)

    @cached_property
    def judges(self) -> list[Judge]:
        """The judge of each split."""
        error_fun = self.control.error_fun
        if self.validation is None:
            return [Judge(self.cases, split.held_out, error_fun) for split in self.splits]
        judge = Judge(self.validation, np.arange(len(self.validation)), error_fun)
        return [judge] * len(self.splits)

    def aggregated(self, errors: Errors) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Each candidate's error and dispersion, over the splits that had rows to judge by."""
        repeats = defaultdict(list)
        for trial, error in zip(self.trials(), errors, strict=True):
            if error is not None:
                repeats[trial].append(error)
        by_split: list[list[float]] = [[] for _ in self.candidates]
        for (candidate, _), repeated in repeats.items():
            by_split[candidate].append(self._combined("repeat_aggregate", repeated))
        totals, dispersions = (
            np.array([self._combined(name, each) if each else np.nan for each in by_split])
            for name in ("sampling_aggregate", "sampling_dispersion")
        )
        if np.isnan(totals).all():
            raise ValueError(
                "no candidate has an error to compare: every held-out row has a missing value, "
                "or error_fun gave NA"
            )
        return totals, dispersions

    def _combined(self, aggregate: str, errors: list[float]) -> float:
        function = getattr(self.control, aggregate)
        if len(errors) == 1 and function is mean:
            return errors[0]
        return as_error(function(Vector(np.array(errors))), f"the result of {aggregate}")
