"""caret's methods "svmLinear", "svmRadial" and "svmPoly"."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from rstyle.evaluation.training.methods import (
    Candidate,
    Grid,
    Guess,
    Method,
    Sample,
    doubling_costs,
)
from rstyle.evaluation.training.predictors import Predictors
from rstyle.models.generics import predict
from rstyle.models.kernel_machines.fit import ksvm
from rstyle.models.kernel_machines.kernel import Kernel, polydot, rbfdot, vanilladot
from rstyle.models.kernel_machines.model import KernelMachine
from rstyle.models.kernel_machines.outputs import values_of
from rstyle.models.kernel_machines.widths import sigest
from rstyle.models.outcomes import class_chances
from rstyle.models.predictions import row_series
from rstyle.models.support_vectors.engine.fitting import fit_machines
from rstyle.models.support_vectors.preparing import Scaled
from rstyle.runtime.arguments import one_number


class _Machine(Method):
    FUNCTION = ksvm
    NEEDS_CLASS_PROBS = True

    def kernel(self, **candidate: Any) -> Kernel:
        raise NotImplementedError

    def fit(self, sample: Sample, **candidate: Any) -> KernelMachine:
        options: dict[str, Any] = {"prob_model": self.class_probs} | self.options
        kernel = self.kernel(**candidate)
        return ksvm(sample.x.frame, sample.y, kernel=kernel, C=candidate["C"], **options)

    def guesses(
        self, sample: Sample, held_out: Predictors, candidates: list[Candidate]
    ) -> Iterator[Guess]:
        if self.class_probs or self.options or not (sample.x.is_plain and held_out.is_plain):
            yield from super().guesses(sample, held_out, candidates)
            return
        # The first fit scales the rows for the others, which share the work on their kernels.
        first = replace(self, options={"fit": False}).fit(sample, **candidates[0])
        rows = Scaled(first.scales.predictors(sample.x.values), first.response, first.scales)
        variants = [
            first.settings._replace(
                cost=one_number(each["C"], "C", above=0), **self.kernel(**each).as_settings()
            )
            for each in candidates[1:]
        ]
        others = fit_machines(rows, variants, like_kernlab=True)
        x = first.scales.predictors(held_out.values)
        for machine in (first.machine, *(each.machine for each in others)):
            yield Guess(first.scales.to_units(values_of(machine, x)))

    def predict(self, model: KernelMachine, x: Predictors) -> Any:
        if model.classes is None or model.probability is None:
            return predict(model, x.frame)
        chances = np.asarray(class_chances(model, x.frame))
        codes = np.where(np.isnan(chances[:, 0]), -1, chances.argmax(axis=1))
        return model.classes.predictions(codes, x.index, named=False)


class Linear(_Machine, name="svmLinear"):
    LABEL = "Support Vector Machines with Linear Kernel"
    PARAMETERS: ClassVar = {"C": "Cost"}

    def grid(self, sample: Sample, length: int, prepared: Predictors) -> Mapping[str, ArrayLike]:
        return {"C": 1.0}

    def kernel(self, **candidate: Any) -> Kernel:
        return vanilladot()

    def predict(self, model: KernelMachine, x: Predictors) -> Any:
        predicted = super().predict(model, x)
        return predicted if model.classes else row_series(np.ravel(predicted), x.index)


class Radial(_Machine, name="svmRadial"):
    LABEL = "Support Vector Machines with Radial Basis Function Kernel"
    PARAMETERS: ClassVar = {"sigma": "Sigma", "C": "Cost"}

    def grid(self, sample: Sample, length: int, prepared: Predictors) -> Mapping[str, ArrayLike]:
        low, _, high = sigest(prepared.frame)
        return {"sigma": (low + high) / 2, "C": doubling_costs(length)}

    def complexity(self, grid: Grid) -> list[Any]:
        return [grid["C"], -grid["sigma"]]

    def kernel(self, **candidate: Any) -> Kernel:
        return rbfdot(candidate["sigma"])


class Polynomial(_Machine, name="svmPoly"):
    LABEL = "Support Vector Machines with Polynomial Kernel"
    PARAMETERS: ClassVar = {"degree": "Polynomial Degree", "scale": "Scale", "C": "Cost"}

    def grid(self, sample: Sample, length: int, prepared: Predictors) -> Mapping[str, ArrayLike]:
        degrees, scales = np.arange(1, 4)[:length], 10.0 ** np.arange(-3, length - 3)
        combinations = np.meshgrid(doubling_costs(length), scales, degrees, indexing="ij")
        return dict(zip(self.PARAMETERS, map(np.ravel, combinations[::-1]), strict=True))

    def complexity(self, grid: Grid) -> list[Any]:
        return [grid["degree"], grid["C"], grid["scale"]]

    def kernel(self, **candidate: Any) -> Kernel:
        return polydot(candidate["degree"], candidate["scale"])
