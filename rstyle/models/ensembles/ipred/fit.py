"""ipred's `bagging` and `ipredbagg`."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from rstyle.base import na_omit
from rstyle.declarations import declare
from rstyle.formulas.frames import ModelFrame, frame_of_arrays, model_frame
from rstyle.formulas.variables import evaluation_of
from rstyle.kernels.records import Integers
from rstyle.language.calls import call_text
from rstyle.language.deparsing import deparse
from rstyle.models.ensembles.growing import Training
from rstyle.models.ensembles.ipred.model import BaggedTrees
from rstyle.models.ensembles.ipred.prediction import check_out_of_bag, out_of_bag_error
from rstyle.models.responses import warn_of_class_codes
from rstyle.models.trees.control import merged_control
from rstyle.runtime.arguments import one_flag, one_integer, positional_names
from rstyle.runtime.limits import ENSEMBLE_ROWS
from rstyle.runtime.warnings import differs_from_r
from rstyle.streams.sampling import with_replacement, without_replacement

_FACTS: dict[str, Any] = {"random": True, "ignores_others": True, "lacks": ("comb",)}


@declare("ipred", among_columns=("subset",), quotes=True, **_FACTS)
def bagging(
    formula: str,
    data: object = None,
    subset: object = None,
    na_action: object = na_omit,
    *,
    nbagg: int = 25,
    control: Mapping[str, Any] | None = None,
    coob: bool = False,
    ns: int | None = None,
    keepX: bool = True,
) -> BaggedTrees:
    """Grow a tree on each of many bootstrap samples, to vote on classes or to average numbers.

    Args:
        formula: Such as ``"Species ~ ."``. A factor or text response is classified.
        data: A DataFrame.
        subset: The rows to use, as `.rloc` takes them.
        na_action: Which rows with missing values to drop: by default all.
        nbagg: The number of trees. A single one is grown on all the rows.
        control: A result of `rpart_control`. By default classification trees are grown in full,
            and regression trees as `rpart` grows them.
        coob: Whether to estimate the error, `err`, from the rows that each sample left out.
        ns: The rows in a sample. Fewer than the data has are drawn without replacement.
        keepX: Whether to keep the predictors, which predictions out of bag need.

    Examples:
        >>> from rstyle.library.ipred import bagging
        >>> set_seed(1)
        >>> rprint(bagging("Species ~ .", data("iris"), coob=True).err)
        [1] 0.06
    """
    frame = model_frame(formula, data, subset=subset, na_action=na_action)
    if removed := evaluation_of(formula, data)[0].removed:
        differs_from_r(f"the formula leaves out {deparse(removed[0])}, which R's trees use anyway")
    call = call_text("bagging", positional_names(bagging), r_function="bagging.data.frame")
    return bagged(frame, nbagg, control, coob, ns, keepX).called(call)


@declare("ipred", **_FACTS)
def ipredbagg(
    y: object,
    X: object,
    nbagg: int = 25,
    control: Mapping[str, Any] | None = None,
    *,
    coob: bool = False,
    ns: int | None = None,
    keepX: bool = True,
) -> BaggedTrees:
    """ipred's `bagging` without a formula. Rows with missing values are kept.

    Args:
        y: The response.
        X: A DataFrame of predictors.
        nbagg: As in `bagging`, like `control`, `coob`, `ns` and `keepX`.

    Examples:
        >>> iris = data("iris")
        >>> length(ipredbagg(iris.Species, iris.rloc[:, 1:4], nbagg=3).mtrees)
        3
    """
    if y is None:
        raise TypeError("y is missing: the predictors need a response")
    return bagged(frame_of_arrays(X, y, na_action="na_pass"), nbagg, control, coob, ns, keepX)


def bagged(
    frame: ModelFrame, nbagg: object, control: object, coob: object, ns: object, keepX: object
) -> BaggedTrees:
    """The model of a frame, for the unchecked arguments of `bagging`."""
    response, name = frame.response, frame.schema.response and frame.schema.response.name
    assert response is not None
    count = one_integer(nbagg, "nbagg", at_least=1)
    size = len(frame) if ns is None else one_integer(ns, "ns", at_least=1)
    estimates, keeps_x = one_flag(coob, "coob"), one_flag(keepX, "keepX")
    if estimates:
        check_out_of_bag(count, keeps_x)
    classify = response.kind in ("factor", "logical")
    if control is None:
        control = default_control(classify)
    training = Training.of(frame, merged_control(control), count, classify=classify)
    ENSEMBLE_ROWS.check(count * size, "the ensemble", "lower ns")
    if not classify:
        warn_of_class_codes(response, str(name), "make it a factor")

    training.spend_folds()  # R begins with a tree of all the rows, which it throws away.
    bags = [_draw_bag(training, size if count > 1 else None) for _ in range(count)]
    model = BaggedTrees(
        call=None,
        schema=training.schema,
        classes=training.classes,
        trees=training.grow_each(bags),
        bags=np.array(bags, np.uint32),
        truths=training.problem.y,
        columns=[each.values.copy() for each in frame.predictors] if keeps_x else None,
        index=frame.index,
    )
    return replace(model, err=out_of_bag_error(model)) if estimates else model


def default_control(classify: bool) -> dict[str, Any]:
    """The controls of the trees, unless the user gives any. Those for classes are grown in full."""
    return {"minsplit": 2, "cp": 0, "xval": 0} if classify else {"xval": 0}


def _draw_bag(training: Training, size: int | None) -> Integers:
    """A sample of so many rows, or else all of them."""
    rows = len(training)
    if size is None:
        bag = np.arange(rows)
    else:
        bag = without_replacement(rows, size) if size < rows else with_replacement(rows, size)
    training.spend_folds(bag)
    return bag
