"""caret's method "svmLinear2"."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from numpy.typing import ArrayLike

from rstyle.evaluation.training.methods import Candidate, Guess, Method, Sample, doubling_costs
from rstyle.evaluation.training.predictors import Predictors
from rstyle.formulas.frames import frame_of_arrays
from rstyle.models.support_vectors.engine.fitting import fit_machines
from rstyle.models.support_vectors.engine.prediction import apply
from rstyle.models.support_vectors.fit import svm
from rstyle.models.support_vectors.model import SupportVectorMachine
from rstyle.models.support_vectors.preparing import TrainingSet


class LinearMachine(Method, name="svmLinear2"):
    LABEL = "Support Vector Machines with Linear Kernel"
    FUNCTION = svm
    PARAMETERS: ClassVar = {"cost": "Cost"}
    MENDS_ROW_NAMES = NEEDS_CLASS_PROBS = True

    def call(self, sample: Sample, **candidate: Any) -> tuple[str, dict[str, str]]:
        arguments = {"x": "as.matrix(x)", "y": "y", "kernel": '"linear"', "cost": "param$cost"}
        return "svm.default", arguments | (
            {"probability": "classProbs"} if sample.has_classes else {}
        )

    def grid(self, sample: Sample, length: int, prepared: Predictors) -> Mapping[str, ArrayLike]:
        return {"cost": doubling_costs(length)}

    def fit(self, sample: Sample, **candidate: Any) -> SupportVectorMachine:
        options: dict[str, Any] = {"probability": self.class_probs} | self.options
        return svm(sample.x.frame, sample.y, kernel="linear", **candidate, **options)

    def guesses(
        self, sample: Sample, held_out: Predictors, candidates: list[Candidate]
    ) -> Iterator[Guess]:
        if self.class_probs or self.options or not (sample.x.is_plain and held_out.is_plain):
            yield from super().guesses(sample, held_out, candidates)
            return
        data = TrainingSet.of(frame_of_arrays(sample.x.frame, sample.y))
        variants = [data.settings(kernel="linear", **candidate) for candidate in candidates]
        rows = data.scaled()
        data.warn_of_constants(rows.scaling)
        x = rows.scaling.predictors(held_out.values)
        for machine, _ in fit_machines(rows, variants):
            yield Guess(rows.scaling.to_units(apply(machine, x).values))
