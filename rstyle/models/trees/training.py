"""caret's methods "rpart" and "rpart2", and its measure of a tree's importances."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rstyle.base.sequences import seq
from rstyle.display import cat
from rstyle.evaluation.splits.strata import Rows
from rstyle.evaluation.training.importance import importance_method, overall
from rstyle.evaluation.training.methods import FORMULA, Candidate, Grid, Guess, Method, Sample
from rstyle.evaluation.training.predictors import Floats, Predictors
from rstyle.formulas.schema import Schema
from rstyle.models.descent import find_leaves
from rstyle.models.trees.control import (
    CONTROL_NAMES,
    DEEPEST,
    draw_folds,
    engine_control,
    merged_control,
)
from rstyle.models.trees.engine.fitting import CP, NSPLIT, Fit, fit_tree, prune_fit
from rstyle.models.trees.engine.presorting import presort
from rstyle.models.trees.engine.problem import Parms, Problem
from rstyle.models.trees.fit import rpart
from rstyle.models.trees.model import Rpart
from rstyle.models.trees.pruning import prune
from rstyle.runtime.arguments import one_flag
from rstyle.runtime.limits import TREE_CLASSES
from rstyle.runtime.warnings import warn
from rstyle.values.collation import sorted_text
from rstyle.values.convert import numbers_of
from rstyle.values.numerics import sums

# The full tree behind a default grid. The final tree is most often that one, pruned.
_pilots: WeakKeyDictionary[Sample, Rpart] = WeakKeyDictionary()


class _Tree(Method):
    LABEL = "CART"
    FUNCTION = rpart
    TAKES_WEIGHTS = FITS_ONCE = MENDS_ROW_NAMES = True

    def call(self, sample: Sample, **candidate: Any) -> tuple[str, dict[str, str]]:
        return "rpart", {"formula": FORMULA}

    def _settings(self, **controls: Any) -> dict[str, Any]:
        if ignored := [name for name in self.options if name in CONTROL_NAMES]:
            warn(f"train() ignores {ignored[0]}=, as in R: give it in control=rpart_control(...)")
        return merged_control(self.options.get("control")) | controls | {"xval": 0}

    @property
    def _other_options(self) -> dict[str, Any]:
        return {n: x for n, x in self.options.items() if n not in (*CONTROL_NAMES, "control")}

    def _grown(self, sample: Sample, **controls: Any) -> Rpart:
        settings = self._settings(**controls)
        return rpart(FORMULA, sample.data, sample.weights, control=settings, **self._other_options)

    def pruning_cps(self, fit: Fit, others: list[Candidate]) -> Iterable[float]:
        """Where the first candidate's tree is pruned for each of the others."""
        raise NotImplementedError

    def guesses(
        self, sample: Sample, held_out: Predictors, candidates: list[Candidate]
    ) -> Iterator[Guess]:
        first, *others = candidates
        controls = first | only_what_routes(sample.x, held_out)
        if self.class_probs or self._other_options or not _are_plain(sample, held_out):
            tree = self._grown(sample, **controls)
            for fit in self._with_prunings(tree.fit, others):
                yield self.guess(tree.cut_to(fit), held_out, sample.response.levels)
            return
        control = engine_control(merged_control(self._settings(**controls)))
        grown, columns = fit_tree(presort(_problem_of(sample)), control), held_out.values.T
        for fit in self._with_prunings(grown, others):
            leaves = find_leaves(fit.tree, columns.__getitem__, len(columns), len(held_out), 0)
            yield Guess(fit.tree.nodes["value"][leaves].astype(sample.response.values.dtype))

    def _with_prunings(self, fit: Fit, others: list[Candidate]) -> list[Fit]:
        return [fit, *(prune_fit(fit, cp) for cp in self.pruning_cps(fit, others))]


def _are_plain(sample: Sample, held_out: Predictors) -> bool:
    """Whether `rpart` would find nothing in these rows to convert, to drop or to refuse."""
    has_few_classes = len(sample.response.levels) <= TREE_CLASSES.most
    return has_few_classes and sample.weights is None and sample.x.is_plain and held_out.is_plain


def _problem_of(sample: Sample) -> Problem:
    """Plain rows as the engine takes them, without the copies that a model frame makes."""
    x, y = sample.x.values.T, sample.response.values.astype(np.float64)
    levels, ordered, costs = np.zeros(len(x), np.int64), np.zeros(len(x), bool), np.ones(len(x))
    return Problem(x, levels, ordered, costs, y, None, Parms() if sample.has_classes else None)


def only_what_routes(*rows: Predictors) -> dict[str, Any]:
    """Controls that leave out the splits which none of these rows will follow."""
    is_complete = all(x.is_plain for x in rows)
    return {"maxcompete": 0} | ({"maxsurrogate": 0} if is_complete else {})


def _pilot_table(sample: Sample) -> Floats:
    """The complexity table of a full tree. R cross-validates it, and reads none of the errors."""
    pilot = _pilots[sample] = rpart(FORMULA, sample.data, cp=0, xval=0)
    draw_folds(merged_control()["xval"], len(pilot.rows.index))
    return pilot.fit.table


class Pruned(_Tree, name="rpart"):
    PARAMETERS: ClassVar = {"cp": "Complexity Parameter"}

    def grid(self, sample: Sample, length: int, prepared: Predictors) -> Mapping[str, ArrayLike]:
        cps = _pilot_table(sample)[:, CP]
        if len(cps) < length:
            cps = numbers_of(seq(cps.min(), cps.max(), length_out=length))
        return {"cp": cps[:length]}

    def complexity(self, grid: Grid) -> list[Any]:
        return [-grid["cp"]]

    def fitting_order(self, grid: Grid) -> Rows:
        return grid["cp"].argsort()

    def fit(self, sample: Sample, **candidate: Any) -> Rpart:
        is_pilot = sample in _pilots and not self.options and sample.weights is None
        return prune(_pilots[sample] if is_pilot else self._grown(sample, cp=0), **candidate)

    def pruning_cps(self, fit: Fit, others: list[Candidate]) -> Iterable[float]:
        return (candidate["cp"] for candidate in others)


class Shallow(_Tree, name="rpart2"):
    PARAMETERS: ClassVar = {"maxdepth": "Max Tree Depth"}

    def grid(self, sample: Sample, length: int, prepared: Predictors) -> Mapping[str, ArrayLike]:
        splits = _pilot_table(sample)[:, NSPLIT]
        depths = splits[(splits >= 1) & (splits <= DEEPEST)]
        if not len(depths):
            raise ValueError("no split improves on the root, so there is no depth to try")
        if len(depths) < length:
            cat(
                f"note: only {len(depths)} possible values of the max tree depth from the initial "
                f"fit.\n Truncating the grid to {len(depths)} .\n\n"
            )
        return {"maxdepth": depths[:length]}

    def fitting_order(self, grid: Grid) -> Rows:
        return grid["maxdepth"].argsort()[::-1]

    def fit(self, sample: Sample, **candidate: Any) -> Rpart:
        return self._grown(sample, **candidate)

    def pruning_cps(self, fit: Fit, others: list[Candidate]) -> Iterable[float]:
        """R reads each depth as a number of splits, and prunes to about that many."""
        splits, cps = fit.table[:, NSPLIT], fit.table[:, CP]
        depths = [candidate["maxdepth"] for candidate in others]
        return list(np.interp(depths, splits, cps, right=0.99 * cps.min()))


def improvements(tree: Rpart, surrogates: bool = False, competes: bool = True) -> dict[str, float]:
    """By name, each variable's total `improve` in the primary splits, and in those asked for."""
    splits = tree.tree.splits
    is_counted = np.where(splits["adjusted"] == 0, competes, surrogates)
    is_counted[tree.tree.nodes["first_split"][tree.tree.is_split()]] = True
    splits = splits[is_counted]
    names = np.array(tree.schema.names)[splits["variable"]]
    return {
        name: sums.total(splits["improve"][names == name])
        for name in sorted_text(list(set(names.tolist())))
    }


def unused_variables(schema: Schema, used: Mapping[str, float]) -> dict[str, float]:
    """The other predictors, with 0. R counts among them any name that needs backticks."""
    return {each.label: 0.0 for each in schema.predictors if each.label not in used}


@importance_method.register
def _importance(tree: Rpart, surrogates: bool = False, competes: bool = True) -> pd.DataFrame:
    used = improvements(tree, one_flag(surrogates, "surrogates"), one_flag(competes, "competes"))
    return overall(used | unused_variables(tree.schema, used))
