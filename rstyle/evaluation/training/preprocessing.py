"""`preProcess`: learns transformations from some rows."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.base.correlation import cor
from rstyle.base.statistics import median
from rstyle.declarations import declare
from rstyle.evaluation.splits.strata import Rows
from rstyle.evaluation.training.constants import Variety
from rstyle.evaluation.training.methods import Sample
from rstyle.evaluation.training.powers import POWERS
from rstyle.evaluation.training.predictors import Floats, Predictors
from rstyle.evaluation.training.redundancy import findCorrelation
from rstyle.evaluation.training.transformations import FILTERS, PreProcess, Recipe
from rstyle.runtime.arguments import match_arg, one_integer, one_number, shown
from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.convert import numbers_of, text_cells
from rstyle.values.numerics import sums

_STEPS = ("center", "scale", "range", "medianImpute", "pca", *FILTERS, *POWERS)
_FEWEST_COMPONENTS = 2


@declare("caret")
def preProcess(
    x: Any,
    method: Any = ("center", "scale"),
    thresh: float = 0.95,
    pcaComp: int | None = None,
    *,
    freqCut: float = 95 / 5,
    uniqueCut: float = 10,
    rangeBounds: Any = (0, 1),
    cutoff: float = 0.9,
) -> PreProcess:
    """Learn transformations of the numeric columns. `predict` applies them to any rows.

    Args:
        x: A DataFrame or a matrix.
        method: Any of "center", "scale", "range", "medianImpute", "pca", "BoxCox" and
            "YeoJohnson"; "zv" removes constant columns, "nzv" those that are nearly so, and "corr"
            those that `findCorrelation` names. Their order does not matter.
        thresh: The share of the variance that the principal components must keep.
        pcaComp: Their number, in place of `thresh`.
        freqCut: A nearly constant column's commonest value is over so many times as common as
            its next.
        uniqueCut: And its distinct values are at most this percentage of its rows.
        rangeBounds: What "range" makes of the least and the greatest value.
        cutoff: The greatest correlation that "corr" leaves.

    Examples:
        >>> cats = data("cats")
        >>> rprint(head(predict(preProcess(cats, "range"), cats), 2))
          Sex Bwt        Hwt
        1   F   0 0.04929577
        2   F   0 0.07746479
    """
    recipe = recipe_of(method, thresh, pcaComp, freqCut, uniqueCut, rangeBounds, cutoff)
    return learn(recipe, Predictors.of_table(x))


def recipe_of(
    method: object,
    thresh: float = 0.95,
    pcaComp: int | None = None,
    freqCut: float = 95 / 5,
    uniqueCut: float = 10,
    rangeBounds: Any = (0, 1),
    cutoff: float = 0.9,
) -> Recipe:
    """The checked arguments of `preProcess`."""
    names = text_cells(method, "the preprocessing").values
    steps = tuple(dict.fromkeys(match_arg(name, _STEPS, "a preprocessing") for name in names))
    if "range" in steps and {"center", "scale", "pca"} & set(steps):
        raise ValueError('"range" cannot be combined with "center", "scale" or "pca"')
    bounds = numbers_of(rangeBounds, "rangeBounds").tolist()
    if len(bounds) != 2 or not -np.inf < bounds[0] < bounds[1] < np.inf:
        raise ValueError(f"rangeBounds must be a lower and an upper end, not {shown(bounds)}")
    return Recipe(
        steps,
        one_number(thresh, "thresh", above=0, at_most=1),
        None if pcaComp is None else one_integer(pcaComp, "pcaComp", at_least=1),
        one_number(freqCut, "freqCut"),
        one_number(uniqueCut, "uniqueCut"),
        (bounds[0], bounds[1]),
        one_number(cutoff, "cutoff"),
    )


def learn(recipe: Recipe, x: Predictors) -> PreProcess:
    """The transformations for these rows."""
    roles = [
        "ignore" if not is_number else "remove" if _removes(recipe, column) else "use"
        for column, is_number in zip(x.values.T, x.are_numbers, strict=True)
    ]
    if "corr" in recipe.steps:
        for at in _correlated(recipe, x, np.flatnonzero(np.array(roles) == "use")):
            roles[at] = "remove"
    steps = PreProcess(recipe, x.names, roles, int((~np.isnan(x.values).any(axis=1)).sum()))
    values, names = x.values[:, steps.used], steps.named("use")
    if not names:
        return steps
    if np.isinf(values).any():
        raise ValueError(f"{names[np.isinf(values).any(axis=0).argmax()]!r} has infinite values")
    # Each step is learnt from what the earlier ones give.
    learnt, wanted = steps.learnt, set(steps.order)
    for step in filter(wanted.__contains__, POWERS):
        learnt[step] = np.array(list(map(POWERS[step].power_for, steps.transformed(values).T)))
    if "center" in wanted:
        learnt["mean"] = _by_column(sums.mean, steps.transformed(values))
    if "scale" in wanted:
        spread = np.sqrt(_by_column(sums.variance, steps.transformed(values)))
        _warn_of_constants("These variables have zero variances", names, ~(spread > 0))
        learnt["std"] = np.where(spread > 0, spread, 1)
    if "range" in wanted:
        raised = steps.transformed(values)
        least, most = learnt["ranges"] = np.array([np.fmin.reduce(raised), np.fmax.reduce(raised)])
        _warn_of_constants("No variation for", names, ~(most > least))
    values = steps.transformed(values)
    if "medianImpute" in wanted:
        learnt["median"] = np.array([median(column, na_rm=True) for column in values.T])
    if "pca" in wanted:
        learnt["rotation"] = _rotation(recipe, values)
    return steps


def prepared_by(recipe: Recipe | None, sample: Sample) -> tuple[PreProcess | None, Sample]:
    """The transformations for a sample, if there is a recipe, and the sample after them."""
    if recipe is None:
        return None, sample
    steps = learn(recipe, sample.x)
    return steps, sample.with_x(steps.applied(sample.x))


def _removes(recipe: Recipe, column: Floats) -> bool:
    if not set(FILTERS) & set(recipe.steps):
        return False
    variety = Variety.of(column, recipe.frequency_cut, recipe.unique_cut)
    return variety.nzv if "nzv" in recipe.steps else variety.zeroVar


def _correlated(recipe: Recipe, x: Predictors, among: Rows) -> Rows:
    """Those of some columns that "corr" removes."""
    if len(among) < 2:
        return among[:0]
    correlations = cor(x.values[:, among], use="pairwise.complete.obs")
    return np.asarray(among[findCorrelation(correlations, recipe.correlation_cut).values - 1])


def _rotation(recipe: Recipe, values: Floats) -> Floats:
    """Column by principal component, from the complete rows."""
    values = values[~np.isnan(values).any(axis=1)]
    spread = np.sqrt(sums.variance(values))
    if values.shape[1] < _FEWEST_COMPONENTS or not (spread > 0).all():
        raise ValueError('"pca" needs 2 numeric columns or more, and all must vary: add "zv"')
    scaled = (values - sums.plain_mean(values)) / spread
    _, roots, axes = np.linalg.svd(scaled, full_matrices=False)
    shares = np.cumsum(roots**2) / np.sum(roots**2)
    needed = max(_FEWEST_COMPONENTS, 1 + int(np.count_nonzero(shares <= recipe.thresh)))
    return np.asarray(axes[: recipe.components or needed].T)


def _by_column(statistic: Callable[[Floats], Any], values: Floats) -> Floats:
    """Each column's statistic, without its missing values."""
    if not np.isnan(values).any():
        return np.asarray(statistic(values))
    return np.array([statistic(column[~np.isnan(column)]) for column in values.T])


def _warn_of_constants(problem: str, names: list[str], is_constant: Any) -> None:
    if is_constant.any():
        warn(f"{problem}: {', '.join(np.array(names)[is_constant])}", RWarning)
