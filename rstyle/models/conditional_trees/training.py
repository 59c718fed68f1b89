"""caret's method "ctree", which is party's."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar

from numpy.typing import ArrayLike

from rstyle.base.sequences import seq
from rstyle.evaluation.training.methods import FORMULA, Grid, Method, Sample
from rstyle.evaluation.training.predictors import Predictors
from rstyle.models.conditional_trees.control import rules_of
from rstyle.models.conditional_trees.party.fit import ctree, ctree_control
from rstyle.models.conditional_trees.party.model import BinaryTree
from rstyle.runtime.arguments import one_number
from rstyle.values.convert import numbers_of


class ConditionalTree(Method, name="ctree"):
    LABEL = "Conditional Inference Tree"
    FUNCTION = ctree
    PARAMETERS: ClassVar = {"mincriterion": "1 - P-Value Threshold"}
    TAKES_WEIGHTS = True

    def grid(self, sample: Sample, length: int, prepared: Predictors) -> Mapping[str, ArrayLike]:
        return {"mincriterion": numbers_of(seq(0.99, 0.01, length_out=length))}

    def complexity(self, grid: Grid) -> list[Any]:
        return [-grid["mincriterion"]]

    def fit(self, sample: Sample, **candidate: Any) -> BinaryTree:
        rules = rules_of(self.options.get("controls"), {}, ctree, ctree_control)
        least = one_number(candidate["mincriterion"], "mincriterion", at_least=0)
        options: dict[str, Any] = self.options | {"controls": replace(rules, mincriterion=least)}
        return ctree(FORMULA, sample.data, weights=sample.weights, **options)
