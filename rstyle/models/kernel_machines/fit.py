"""`ksvm`: from the user's arguments to a fitted model."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rstyle.declarations import declare
from rstyle.formulas.frames import ModelFrame
from rstyle.language.calls import call_text
from rstyle.models.arguments import frame_of_arguments
from rstyle.models.kernel_machines.kernel import MAKERS, Kernel
from rstyle.models.kernel_machines.model import TYPES, KernelMachine
from rstyle.models.kernel_machines.outputs import fitted_values
from rstyle.models.kernel_machines.resampling import cross_error, error_width, pair_sigmoids
from rstyle.models.kernel_machines.widths import sigma_range
from rstyle.models.responses import warn_of_class_codes
from rstyle.models.rows import TrainingRows
from rstyle.models.support_vectors.engine.fitting import fit_machines
from rstyle.models.support_vectors.preparing import Scaled, TrainingSet
from rstyle.models.support_vectors.settings import Settings, checked_weights, named_weights
from rstyle.runtime.arguments import match_arg, one_flag, one_integer, one_number, shown
from rstyle.runtime.warnings import differs_from_r
from rstyle.runtime.writing import write_lines
from rstyle.values.cells import label_of
from rstyle.values.lists import list_of


@declare("kernlab", random=True, among_columns=("subset",), ignores_others=True)
def ksvm(
    x: object = None,
    y: object = None,
    scaled: object = True,
    type: str | None = None,
    kernel: str | Kernel = "rbfdot",
    kpar: object = "automatic",
    C: float = 1,
    nu: float = 0.2,
    epsilon: float = 0.1,
    prob_model: bool = False,
    class_weights: object = None,
    cross: int = 0,
    fit: bool = True,
    cache: float = 40,
    tol: float = 0.001,
    shrinking: bool = True,
    *,
    data: object = None,
    subset: object = None,
    na_action: object = "na_omit",
) -> KernelMachine:
    """Fit a support vector machine, as kernlab's `ksvm` does.

    Call it with a formula and data, ``ksvm("y ~ .", d)``, or with predictors and a response,
    ``ksvm(x, y)``.

    Args:
        x: A formula, or the predictors as a DataFrame, matrix or vector.
        y: After a formula, the data. Otherwise the response, which pairs with `x` by position.
        scaled: Whether to standardise the predictors and a numeric response; or a flag for each
            column. The columns of factors are never scaled.
        type: ``"C-svc"``, ``"nu-svc"`` or ``"eps-svr"``. By default the first if the response has
            classes, and otherwise the last.
        kernel: ``"rbfdot"``, ``"polydot"``, ``"vanilladot"``, ``"tanhdot"`` or ``"laplacedot"``,
            or what the function of that name returns.
        kpar: For a kernel given by name, that function's arguments, as in ``dict(sigma=0.1)``.
            By default `sigma` is estimated from random pairs of rows, as in `sigest`.
        C: The price of a row on the wrong side of the margin.
        nu: In nu-svc, the least share of rows to be support vectors.
        epsilon: In eps-svr, the largest error that costs nothing, in scaled units.
        prob_model: Whether to prepare for ``predict(..., type="probabilities")``. In a
            regression, whether to estimate the spread of its errors.
        class_weights: In C-svc, factors on `C` by class, as in ``dict(yes=5)``.
        cross: The number of folds of a cross-validation.
        fit: Whether to predict the training rows, for `fitted` and the training error.
        cache: Megabytes for each cache of kernel values. It never changes the result.
        tol: How near to the optimum the solver stops.
        shrinking: Whether the solver sets aside the rows that seem settled.
        data: The formula's data, by name.
        subset: The rows to use, as R's bracket takes them.
        na_action: What to do with incomplete rows: `na_omit` or `na_fail`.

    Examples:
        >>> set_seed(1)
        >>> fit = ksvm("Species ~ .", data("iris"), C=10, cross=5)
        >>> rprint(c(fit.nSV, fit.cross))
        [1] 49.00  0.04
    """
    frame = frame_of_arguments("ksvm", x, y, None, data, subset=subset, na_action=na_action)
    type = _type_for(frame, type)
    training = TrainingSet.of(frame, TYPES[type], False if scaled is None else scaled)
    rows = training.scaled()
    training.warn_of_constants(rows.scaling, "scaled")
    levels = training.classes.levels if training.classes else ()
    kernel = _kernel_for(kernel, kpar, rows.x)
    settings = Settings(
        TYPES[type],
        **kernel.as_settings(),
        cost=one_number(C, "C", above=0),
        nu=one_number(nu, "nu", above=0, at_most=1),
        class_weights=checked_weights(class_weights, levels) if type == "C-svc" else None,
        cachesize=one_number(cache, "cache", above=0),
        tolerance=one_number(tol, "tol", above=0),
        epsilon=one_number(epsilon, "epsilon", at_least=0),
        shrinking=one_flag(shrinking, "shrinking"),
        cross=one_integer(cross, "cross", at_least=0, at_most=len(rows.y)),
        probability=one_flag(prob_model, "prob_model"),
    ).for_classes(rows.y)
    if settings.cross == 1:
        raise ValueError("cross must be at least 2 folds, or 0 for no cross-validation, not 1")
    if levels:
        _check_classes(rows.y, levels, settings, class_weights)

    (trained,) = fit_machines(rows, [settings], like_kernlab=True)
    return KernelMachine(
        call=call_text("ksvm", ("x", "data" if isinstance(x, str) else "y")),
        schema=training.schema,
        classes=training.classes,
        rows=TrainingRows.of(frame),
        kernelf=kernel,
        settings=settings,
        scales=rows.scaling,
        machine=trained.machine,
        objectives=np.array([decision.objective for decision in trained.decisions]),
        response=rows.y.copy(),
        has_numeric_classes=bool(levels) and _is_numeric(frame),
        predicted=fitted_values(trained, rows.x, rows.y) if one_flag(fit, "fit") else None,
        cross_error=cross_error(rows, settings) if settings.cross else None,
        probability=_probability_model(rows, settings) if settings.probability else None,
    )


def _is_numeric(frame: ModelFrame) -> bool:
    return frame.response is not None and frame.response.kind in ("integer", "double")


def _type_for(frame: ModelFrame, type: object) -> str:
    response, variable = frame.response, frame.schema.response
    if response is None or variable is None:
        raise ValueError("ksvm() needs a response; svm() finds the outliers of one class")
    if type is None and response.kind in ("factor", "character"):
        return "C-svc"
    if type is None:
        advice = "pass type='C-svc' or make it a factor with as_factor"
        warn_of_class_codes(response, variable.name, advice)
        return "eps-svr"
    full_type = match_arg(type, list(TYPES), "type")
    if response.kind == "logical" and full_type != "eps-svr":
        differs_from_r("the classes are FALSE and TRUE, where R predicts 1 and 2")
    return full_type


def _kernel_for(kernel: object, kpar: Any, x: NDArray[np.float64]) -> Kernel:
    if isinstance(kernel, Kernel):
        return kernel
    name = getattr(kernel, "__name__", kernel)  # R takes the function that makes it, too.
    maker = MAKERS[name := match_arg(name, list(MAKERS), "kernel")]
    if not isinstance(kpar, str):
        given = list_of(kpar).items()
        return maker(*(x for tag, x in given if not tag), **{tag: x for tag, x in given if tag})
    match_arg(kpar, ["automatic"], "kpar")
    if name in ("rbfdot", "laplacedot"):
        low, _, high = sigma_range(x)
        return maker((low + high) / 2)
    write_lines(" Setting default kernel parameters  ")
    return maker()


def _check_classes(
    codes: NDArray[Any], levels: tuple[str, ...], settings: Settings, class_weights: object
) -> None:
    """Refuse what cannot be fitted, and warn wherever R mixes up its classes."""
    counts = np.bincount(codes)
    if settings.probability and (counts == 1).any():
        lone = shown([levels[code] for code in (counts == 1).nonzero()[0]])
        raise ValueError(f"prob_model=True needs two rows of each class, and {lone} has one")
    if not counts.all():
        differs_from_r(
            f"the level {levels[counts.argmin()]!r} has no rows, so R gives the classes after it "
            "the labels of others"
        )
    if not isinstance(weights := settings.class_weights, tuple) or isinstance(class_weights, str):
        return
    places = [levels.index(label_of(name)) for name, _ in named_weights(class_weights)]
    in_r = [weights[places[place]] if place < len(places) else None for place in places]
    if in_r != list(weights[: len(counts)]):
        differs_from_r("class_weights go to the classes that they name, and in R to others")
    elif (settings.cross or settings.probability) and list(levels) != sorted(levels):
        differs_from_r(
            "with class_weights and levels that are not in alphabetical order, R mixes up the "
            "classes in cross and prob.model"
        )


def _probability_model(rows: Scaled, settings: Settings) -> NDArray[np.float64]:
    if settings.type != TYPES["eps-svr"]:
        return pair_sigmoids(rows, settings)
    differs_from_r("the Laplace width is the mean size of the errors, and in R of the predictions")
    return np.array(error_width(rows, settings))
