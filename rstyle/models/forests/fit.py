"""`randomForest`: from a formula, or from `x` and `y`."""

from dataclasses import replace as changed
from typing import Any

import numpy as np
import pandas as pd

from rstyle.declarations import declare
from rstyle.formulas.frames import ModelFrame, frame_of_arrays, model_frame
from rstyle.formulas.missing import na_fail
from rstyle.formulas.schema import Variable
from rstyle.kernels.records import Floats
from rstyle.language.calls import call_text
from rstyle.language.tree import variable
from rstyle.models.arguments import formula_and_data
from rstyle.models.forests import preparing
from rstyle.models.forests.engine.growth import grow_forest
from rstyle.models.forests.engine.problem import Problem
from rstyle.models.forests.imputation import is_roughfix, roughly_filled
from rstyle.models.forests.model import RandomForest
from rstyle.models.forests.outcomes import Outcome, importances_of, outcomes_of
from rstyle.models.forests.predictors import Predictors
from rstyle.models.forests.printouts import tracer
from rstyle.models.predictions import Classes
from rstyle.models.rows import TrainingRows
from rstyle.runtime.arguments import one_flag, one_integer, positional_names
from rstyle.runtime.limits import FOREST_CELLS, FOREST_TREES
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.cells import Cells
from rstyle.values.columns import as_column
from rstyle.values.convert import names_of
from rstyle.values.marks import has_names
from rstyle.values.numerics import sums

_FORMULA_ORDER = ("formula", "data", "...", "subset", "na_action")


@declare("randomForest", random=True, among_columns=("subset",), ignores_others=True, quotes=True)
def randomForest(
    x: Any = None,
    y: Any = None,
    xtest: object = None,
    ytest: object = None,
    ntree: int = 500,
    mtry: float | None = None,
    weights: object = None,
    replace: bool = True,
    classwt: object = None,
    cutoff: object = None,
    strata: object = None,
    sampsize: object = None,
    nodesize: int | None = None,
    maxnodes: int | None = None,
    importance: bool = False,
    localImp: bool = False,
    nPerm: int = 1,
    proximity: bool = False,
    oob_prox: bool = True,
    norm_votes: bool = True,
    do_trace: int = False,
    keep_forest: bool | None = None,
    corr_bias: bool = False,
    keep_inbag: bool = False,
    *,
    formula: str | None = None,
    data: object = None,
    subset: object = None,
    na_action: object = na_fail,
) -> RandomForest:
    """Grow a random forest: many trees, each on a sample of the rows, which vote or are averaged.

    A factor or text response is classified, and a numeric one regressed.

    Args:
        x: A formula such as ``"y ~ ."``, or the predictors as a DataFrame or a matrix.
        y: After a formula, its data. After predictors, the response.
        xtest: The predictors of test rows, which are predicted as the trees grow.
        ytest: Their responses.
        ntree: The number of trees.
        mtry: How many predictors each node tries: by default the square root of their number, or
            in regression a third.
        weights: Each row's chance of being drawn.
        replace: Whether a tree may draw a row more than once.
        classwt: The classes' priors.
        cutoff: What each class's share of the votes is divided by, before the largest wins.
        strata: The groups of rows that a vector `sampsize` draws from; by default the classes.
        sampsize: How many rows a tree draws, in all or from each stratum. By default it is their
            number, or without replacement 63.2% of it.
        nodesize: A node of at most so many rows is a leaf: by default 1, or in regression 5.
        maxnodes: The most leaves that a tree may have.
        importance: Whether to measure each predictor's importance by shuffling it.
        localImp: Whether to measure that for each row too.
        nPerm: How often a regression tree shuffles each predictor.
        proximity: Whether to find how often each two rows share a leaf.
        oob_prox: Whether that counts only the trees that drew neither.
        norm_votes: Whether `votes` holds shares, and not counts.
        do_trace: Print the errors after every so many trees.
        keep_forest: Whether to keep the trees, which `predict` needs. By default they are kept
            unless there is an `xtest`.
        corr_bias: R's experimental correction of bias, which must be False.
        keep_inbag: Whether to keep how often each tree drew each row.
        formula: The formula, given by name.
        data: Its DataFrame.
        subset: The rows to use, as `.rloc` takes them.
        na_action: What to do about missing values. By default they are refused; `na_omit` drops
            their rows, and `na_roughfix` fills them in.

    Examples:
        >>> set_seed(1)
        >>> randomForest("Species ~ .", data("iris")).confusion
                   setosa versicolor virginica class.error
        setosa         50          0         0        0.00
        versicolor      0         47         3        0.06
        virginica       0          4        46        0.08
    """
    if one_flag(corr_bias, "corr_bias"):
        raise ValueError("corr_bias=True, which R calls experimental, is not supported")
    FOREST_TREES.check(ntree := one_integer(ntree, "ntree", at_least=1), "the forest")
    frame, call = _frame_and_call(x, y, formula, data, subset, na_action)
    has_formula = frame.schema.matching == "name"
    response, predictors = preparing.checked_response(frame), Predictors.of(frame)
    frame.warn_of_identifiers()
    classes = Classes.of(response) if response.kind == "factor" else None
    rows, truths = predictors.matrix([each.values for each in frame.predictors]), response.values
    if classes and (rows == rows[0]).all():
        raise ValueError("every predictor is constant, so no tree can tell the classes apart")
    indexes = [(frame.index, has_formula or _has_row_names(x))]
    if xtest is not None:
        test_rows, test_truths, index = _test_set(xtest, ytest, predictors, response)
        rows, truths = np.concatenate([test_rows, rows]), np.concatenate([test_truths, truths])
        indexes.append((index, _has_row_names(xtest)))

    centre = 0.0 if classes else float(sums.mean(response.values))
    sample = preparing.sample_of(response, sampsize, strata, weights, replace)
    measures_rows = one_flag(localImp, "localImp")
    shuffles = 0
    if measures_rows or one_flag(importance, "importance"):
        shuffles = 1 if classes else max(one_integer(nPerm, "nPerm"), 1)
    keeps_trees = xtest is None if keep_forest is None else one_flag(keep_forest, "keep_forest")
    keeps_inbag = one_flag(keep_inbag, "keep_inbag")
    finds_proximity = one_flag(proximity, "proximity")
    settings = (mtry, nodesize, maxnodes, shuffles)
    problem = Problem(
        x=rows,
        y=np.nan_to_num(truths - centre),
        tested=len(rows) - len(frame),
        levels=predictors.levels,
        units=preparing.class_units(response, classwt) if classes else np.empty(0),
        cutoff=preparing.cutoff_of(cutoff, classes.levels) if classes else np.empty(0),
        ntree=ntree,
        rules=preparing.rules_of(rows.shape[1], bool(classes), sample, *settings),
        sample=sample,
        measures_rows=measures_rows,
        keeps_trees=keeps_trees or finds_proximity,
        keeps_inbag=keeps_inbag or finds_proximity,
    )
    _check_size(problem, finds_proximity)
    every = one_integer(do_trace, "do_trace", at_least=0)
    growth = grow_forest(problem, tracer(problem, every, ytest is not None) if every else None)
    proximities = one_flag(oob_prox, "oob_prox") if finds_proximity else None
    out_of_bag, *tested = outcomes_of(problem, growth, truths, centre, indexes, proximities)
    if tested and not classes:
        _warn_of_denominators(tested[0], len(frame))
    if growth.trees:
        growth.trees.values[:] += centre
    return RandomForest(
        call=call,
        schema=frame.schema,
        classes=classes,
        levels=predictors.levels,
        trees=growth.trees if keeps_trees else None,
        rows=TrainingRows.of(frame),
        out_of_bag=out_of_bag,
        tested=tested[0] if tested else None,
        importances=importances_of(problem, growth),
        draws=growth.inbag if keeps_inbag else None,
        mtry=problem.rules.mtry,
        units=problem.units,
        cutoff=problem.cutoff,
        norm_votes=one_flag(norm_votes, "norm_votes"),
        has_named_y=has_formula or names_of(y) is not None,
    )


def _frame_and_call(
    x: Any, y: Any, formula: Any, data: Any, subset: Any, na_action: Any
) -> tuple[ModelFrame, str | None]:
    fills, names = is_roughfix(na_action), positional_names(randomForest)
    action = "na_pass" if fills else na_action
    if given := formula_and_data("randomForest", x, y, formula, data, needs_y=False):
        frame = model_frame(*given, subset=subset, na_action=action)
        positional = ("formula", "data", *names[2:])[formula is not None :]
        call = call_text("randomForest", positional, _FORMULA_ORDER)
    elif y is None:
        raise TypeError("randomForest() needs y: forests without a response are not supported")
    elif subset is not None:
        raise TypeError("subset goes with a formula: with x and y, pass only the rows to use")
    else:
        frame, call = frame_of_arrays(x, y, na_action=action), call_text("randomForest", names)
    assert frame.response is not None
    if fills:
        response, *columns = map(roughly_filled, [frame.response, *frame.predictors])
        frame = changed(frame, response=response, predictors=columns)
    if frame.na_action in ("na_pass", "na_rpart"):
        frame.refuse_missing("use na_omit or na_roughfix", in_predictors=True)
    frame.refuse_infinities(in_predictors=True)
    return frame, call


def _test_set(
    xtest: object, ytest: object, predictors: Predictors, response: Cells
) -> tuple[Floats, Floats, pd.Index]:
    """The test rows' predictors, their responses or else NaN, and their index."""
    x, index = predictors.read(xtest)
    if not len(x) or not np.isfinite(x).all():
        raise ValueError("xtest must have rows, and no missing or infinite values")
    given, names = predictors.schema.source_of(xtest).names, predictors.schema.names
    if given != names and len(given) == len(names):
        differs_from_r("the columns of xtest are found by name, where R takes them by position")
    if ytest is None:
        return x, np.full(len(x), np.nan), index
    column = as_column(ytest, "ytest")
    if len(column) != len(x) or column.missing().any():
        raise ValueError(f"ytest must have a value for each of the {len(x)} rows of xtest")
    reader = Variable("ytest", variable("ytest"), response.kind, response.levels)
    return x, reader.encode(column, "the test set").astype(np.float64), index


def _has_row_names(x: object) -> bool:
    return has_names(x) if isinstance(x, pd.DataFrame) else bool(getattr(x, "rownames", None))


def _check_size(problem: Problem, finds_proximity: bool) -> None:
    rows, width = len(problem.x), problem.classes + 1
    FOREST_CELLS.check(width * max(rows, problem.ntree), "the table of votes or of errors")
    if finds_proximity:
        FOREST_CELLS.check(rows * rows, "the matrix of proximities", "use fewer rows")
    if problem.keeps_inbag:
        FOREST_CELLS.check(rows * problem.ntree, "the matrix of samples", "use fewer trees")


def _warn_of_denominators(tested: Outcome, training_rows: int) -> None:
    if tested.truths is not None and len(tested.truths) != training_rows:
        differs_from_r(
            "the test set's % Var explained (rsq) takes the variance over the number of test "
            "rows, where R uses the number of training rows"
        )
    if tested.proximity is not None:
        differs_from_r(
            "the test set's proximities are shares of the trees; R divides by ntree twice"
        )
