"""adabag's `boosting` and `bagging`, and their cross-validation."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

import numpy as np

from rstyle.declarations import declare
from rstyle.formulas.frames import model_frame
from rstyle.formulas.terms import formula_text
from rstyle.language.calls import call_text
from rstyle.models.ensembles.adabag import voting
from rstyle.models.ensembles.adabag.model import Bagging, Boosting, Committee
from rstyle.models.ensembles.adabag.rounds import Rounds, bag, boost
from rstyle.models.ensembles.growing import Training
from rstyle.models.trees.control import merged_control
from rstyle.runtime.arguments import match_arg, one_flag, one_integer, positional_names
from rstyle.runtime.progress import Progress
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.cells import Cells
from rstyle.values.lists import List, list_of

Fitted = TypeVar("Fitted", bound=Committee)
Method = Callable[[Training], Rounds]


@declare("adabag", random=True, quotes=True, ignores_others=True)
def boosting(
    formula: str,
    data: object,
    boos: bool = True,
    mfinal: int = 100,
    coeflearn: str = "Breiman",
    control: Mapping[str, Any] | None = None,
) -> Boosting:
    """Classify with AdaBoost: each tree attends to the rows that the earlier ones got wrong.

    Args:
        formula: Such as ``"Species ~ ."``. The response holds classes.
        data: A DataFrame. Predictors may have missing values.
        boos: Whether each tree takes a sample drawn by the rows' weights. If False it takes all
            the rows, with their weights.
        mfinal: The number of trees.
        coeflearn: The vote of a tree with weighted error e. ``"Freund"`` is log((1 - e) / e),
            ``"Breiman"`` is half of that, and ``"Zhu"`` adds to it log(classes - 1).
        control: A result of `rpart_control`, for every tree.

    Examples:
        >>> iris = data("iris")
        >>> set_seed(1)
        >>> fit = boosting("Species ~ .", iris, mfinal=10)
        >>> rprint(predict(fit, iris).r.error)
        [1] 0
    """
    training, method = _boosting(formula, data, boos, mfinal, coeflearn, control)
    call = call_text("boosting", positional_names(boosting))
    return _model(Boosting, formula, training, method(training), call)


@declare("adabag", random=True, quotes=True, ignores_others=True)
def bagging(
    formula: str,
    data: object,
    mfinal: int = 100,
    control: Mapping[str, Any] | None = None,
    par: bool = False,
) -> Bagging:
    """Classify by the majority of trees that are grown on bootstrap samples.

    Args:
        formula: Such as ``"Species ~ ."``. The response holds classes.
        data: A DataFrame, which may have missing values.
        mfinal: The number of trees.
        control: A result of `rpart_control`, for every tree.
        par: It changes nothing: the trees are always grown in parallel, from the one seed.

    Examples:
        >>> from rstyle.library.adabag import bagging
        >>> set_seed(1)
        >>> rprint(bagging("Species ~ .", data("iris"), mfinal=10).importance)
        Petal.Length  Petal.Width Sepal.Length  Sepal.Width
            71.09239     28.90761      0.00000      0.00000
    """
    training, method = _bagging(formula, data, mfinal, control, par)
    call = call_text("bagging", positional_names(bagging))
    return _model(Bagging, formula, training, method(training), call)


@declare("adabag", random=True, visible=False)
def boosting_cv(
    formula: str,
    data: object,
    v: int = 10,
    boos: bool = True,
    mfinal: int = 100,
    coeflearn: str = "Breiman",
    control: Mapping[str, Any] | None = None,
    par: bool = False,
) -> List:
    """Cross-validate `boosting`. The folds are not random: each holds every `v`-th row.

    Args:
        formula: As in `boosting`, like `data`, `boos`, `mfinal`, `coeflearn` and `control`.
        v: The number of folds.
        par: It changes nothing.

    Returns:
        A list of each row's held-out `class`, the `confusion` matrix and the `error`.

    Examples:
        >>> set_seed(1)
        >>> rprint(boosting_cv("Species ~ .", data("iris"), v=3, mfinal=5).r.error)
        [1] 0.05333333
    """
    _note_par(par)
    return _cross_validated(*_boosting(formula, data, boos, mfinal, coeflearn, control), v)


@declare("adabag", random=True, visible=False)
def bagging_cv(
    formula: str,
    data: object,
    v: int = 10,
    mfinal: int = 100,
    control: Mapping[str, Any] | None = None,
    par: bool = False,
) -> List:
    """Cross-validate adabag's `bagging`, as `boosting_cv` does `boosting`.

    Args:
        formula: As in `bagging`, like `data`, `mfinal`, `control` and `par`.
        v: The number of folds.

    Examples:
        >>> set_seed(1)
        >>> rprint(bagging_cv("Species ~ .", data("iris"), v=3, mfinal=5).r.error)
        [1] 0.06
    """
    return _cross_validated(*_bagging(formula, data, mfinal, control, par), v)


def _boosting(
    formula: str, data: object, boos: object, mfinal: object, coeflearn: object, control: object
) -> tuple[Training, Method]:
    count, resamples = one_integer(mfinal, "mfinal", at_least=1), one_flag(boos, "boos")
    rule = match_arg(coeflearn, ("Breiman", "Freund", "Zhu"), "coeflearn")
    training = _training(formula, data, count, control)
    if np.isnan(training.problem.y).any():
        raise ValueError("the response has missing values, which boosting cannot judge: drop them")
    if not (resamples or training.usable.all()):
        differs_from_r("a row lacks every predictor: R then judges the later rows out of step")
    return training, partial(boost, mfinal=count, boos=resamples, coeflearn=rule)


def _bagging(
    formula: str, data: object, mfinal: object, control: object, par: object
) -> tuple[Training, Method]:
    count = one_integer(mfinal, "mfinal", at_least=1)
    _note_par(par)
    return _training(formula, data, count, control), partial(bag, mfinal=count)


def _note_par(par: object) -> None:
    if one_flag(par, "par"):
        differs_from_r("par=True gives the results of par=False, where R's ignore the seed")


def _training(formula: str, data: object, trees: int, control: object) -> Training:
    frame = model_frame(formula, data, na_action="na_pass")
    assert frame.response is not None
    values = frame.response.values
    if frame.response.kind == "double" and (values % 1 > 0).any():
        raise TypeError(
            "adabag only classifies, and the response holds fractions: for regression use "
            "ipred's bagging, or randomForest"
        )
    training = Training.of(frame, merged_control(control), trees, classify=True)
    if np.nanmin(training.problem.y) == np.nanmax(training.problem.y):
        raise ValueError("the response has only one class")
    return training


def _model(
    kind: type[Fitted], formula: str, training: Training, rounds: Rounds, call: str | None
) -> Fitted:
    assert training.classes is not None
    return kind(
        call=call,
        schema=training.schema,
        classes=training.classes,
        formula_text=formula_text(formula),
        members=rounds.trees,
        tree_weights=rounds.weights,
        bags=None if rounds.bags is None else np.array(rounds.bags, np.uint32),
        training_votes=voting.total_votes(rounds.trees, rounds.weights, training.columns),
        sizes=voting.class_sizes(training.problem.y, training.classes),
        index=training.index,
    )


def _cross_validated(training: Training, method: Method, v: object) -> List:
    classes, folds = training.classes, one_integer(v, "v", at_least=2, at_most=len(training))
    assert classes is not None
    groups, predicted = np.arange(len(training)) % folds, np.empty(len(training), np.int64)
    with Progress("folds", folds) as progress:
        for fold in range(folds):
            others = training.take(np.flatnonzero(groups != fold))
            trees, weights, _ = method(others)
            votes = voting.total_votes(trees, weights, [x[fold::folds] for x in training.columns])
            sizes = voting.class_sizes(others.problem.y, classes)
            predicted[fold::folds] = voting.winners(votes, sizes)
            progress.advance()
    codes = np.nan_to_num(training.problem.y, nan=-1).astype(np.int32)
    observed = Cells(codes, "factor", classes.levels, classes.ordered, classes.categories)
    return list_of(voting.judgement(predicted, classes, training.index, observed))
