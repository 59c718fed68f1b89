"""`roc`, and the functions that take either its result or its arguments."""

import inspect
from typing import Any

import pandas as pd

from rstyle.declarations import declare
from rstyle.evaluation.roc.proc import building
from rstyle.evaluation.roc.proc.curve import Area, Interval, Roc, curve_behind
from rstyle.evaluation.roc.proc.delong import interval_of
from rstyle.evaluation.roc.proc.multiclass import MulticlassRoc
from rstyle.evaluation.roc.proc.pictures import plot_curve
from rstyle.evaluation.roc.proc.smoothing import smoothed
from rstyle.formulas.among_columns import among_columns, columns_of
from rstyle.graphics.coordinates import is_formula
from rstyle.language.calls import call_text, typed_arguments
from rstyle.language.deparsing import deparse
from rstyle.language.parser import parse_formula
from rstyle.runtime.arguments import did_you_mean, match_arg, one_flag, picked, refuse_argument
from rstyle.values.lists import List

_POSITIONAL = ("response", "predictor", "controls", "cases")
_WITH_FRAME = ("data", "response", "predictor")
_R_ORDER = (
    *(*_POSITIONAL, "levels", "percent", "na_rm", "direction", "quiet", "smooth"),
    *("auc", "ci", "plot"),
)


@declare(
    "pROC",
    quotes=True,
    may_draw=True,
    among_columns=("subset",),
    frame_method=_WITH_FRAME,
    forwards=lambda: [plot_curve],
)
def roc(
    response: Any = None,
    predictor: Any = None,
    controls: Any = None,
    cases: Any = None,
    *,
    formula: str | None = None,
    data: Any = None,
    subset: Any = None,
    levels: Any = None,
    percent: bool = False,
    na_rm: bool = True,
    direction: str = "auto",
    quiet: bool = False,
    smooth: bool = False,
    auc: bool = True,
    ci: bool = False,
    plot: bool = False,
    partial_auc: Any = False,
    partial_auc_focus: str = "specificity",
    partial_auc_correct: bool = False,
    conf_level: float = 0.95,
    **picture: Any,
) -> Roc | List:
    """The ROC curve of a classifier's scores, with its area.

    Args:
        response: The true classes, or a formula such as ``"class ~ score"``. With several scores
            in the formula, the result is a list of their curves.
        predictor: A score for each case, or the formula's data.
        controls: In place of those two, the scores of the negative class.
        cases: With `controls`, the scores of the positive class.
        formula: The formula, by name.
        data: Its data. Without a formula, the frame of which `response` and `predictor` name
            columns. It may then come first: ``roc(cars, "am", "mpg")``.
        subset: The rows that it uses.
        levels: The negative and the positive class; by default the first two levels.
        percent: Give rates and areas as percentages.
        na_rm: Leave out rows with a missing value. Otherwise those are an error.
        direction: "<" if the positive class should score higher, and ">" if lower. By default the
            medians decide, so a model that is worse than chance looks better than it.
        quiet: Do not report the choice of levels and direction.
        smooth: Give the curve as `smooth` does.
        auc: Compute the area.
        ci: Compute its confidence interval, by DeLong's method.
        plot: Draw the curve.
        partial_auc: Two rates, between which to take the area.
        partial_auc_focus: Whether those are of "specificity" or "sensitivity".
        partial_auc_correct: Scale a partial area to run from 0.5, for chance, to 1.
        conf_level: The level of the confidence interval.
        **picture: The arguments of `plot_roc`.

    Examples:
        >>> curve = roc("am ~ mpg", data("mtcars"), quiet=True)
        >>> curve.auc
        Area under the curve: 0.83
    """
    arguments, is_quiet = dict(locals()), one_flag(quiet, "quiet")
    first = [each for each in (formula, response, predictor, controls, data) if each is not None]
    has_formula = formula is not None or is_formula(response)
    if subset is not None and not has_formula:
        raise TypeError('subset goes with a formula, such as "class ~ score"')
    if has_formula:
        rows = first[-1] if len(first) > 1 else None
        call = call_text("roc", ("formula", "data"), r_function="roc.formula")
        if len(building.single_formulas(first[0], rows)) > 1:
            return _each_curve(call or "roc()", arguments | {"formula": first[0], "data": rows})
        variables = building.from_formula(first[0], rows, subset)
        names, (classes, scores) = tuple(variables), variables.values()
    elif data is not None or (isinstance(response, pd.DataFrame) and controls is not None):
        frame, *columns = first if data is None else (data, response, predictor)
        names, vectors = zip(*map(_column_in, (frame, frame), _POSITIONAL, columns), strict=True)
        classes, scores = building.from_vectors(*vectors)
        call = call_text("roc", _WITH_FRAME, r_function="roc.data.frame")
    else:
        if response is None and controls is not None and cases is not None:
            names, levels, (classes, scores) = (), (0, 1), building.from_classes(controls, cases)
        else:
            typed = typed_arguments("roc", _POSITIONAL)
            names = tuple(typed.get(name, name) for name in _POSITIONAL[:2])
            classes, scores = building.from_vectors(response, predictor)
        call = call_text("roc", _POSITIONAL, _R_ORDER, r_function="roc.default")
    if not one_flag(na_rm, "na_rm") and any(x.column.missing().any() for x in (classes, scores)):
        raise ValueError("response or predictor has missing values; na_rm=True leaves them out")
    labels = building.two_levels(classes.column, levels, quiet=is_quiet)
    curve = building.curve_of(
        classes, scores, labels, direction, percent=one_flag(percent, "percent"), quiet=is_quiet
    )
    curve.call, curve.names = call or "roc()", (names[0], names[1]) if names else None
    if has_formula:
        curve.response_name, curve.predictor_name = names
    if one_flag(auc, "auc"):
        span = building.span_of(curve, partial_auc, partial_auc_focus, partial_auc_correct)
        curve.auc = curve.area(span)
    if one_flag(smooth, "smooth"):
        curve = smoothed(curve)
        if has_formula:
            curve.names = "(unknown)", "(unknown)"  # As R prints them.
    if one_flag(ci, "ci"):
        curve.ci = interval_of(curve, conf_level)
    if one_flag(plot, "plot"):
        plot_curve(curve, **picture)
    else:
        _refuse_unknown(picture)
    return curve


def _each_curve(call: str, arguments: dict[str, Any]) -> List:
    """The curves of the scores in a formula, each with the call that would give it alone."""
    options = arguments.pop("picture") | arguments | dict.fromkeys(_POSITIONAL)
    whole = deparse(parse_formula(options["formula"]))
    formulas = building.single_formulas(options["formula"], options["data"])
    curves = [_one(roc(**options | {"formula": formula})) for formula in formulas.values()]
    for curve, formula in zip(curves, formulas.values(), strict=True):
        curve.call = call.replace(whole, formula, 1)
    return List(curves, tuple(formulas))


def _one(curves: Roc | List) -> Roc:
    if isinstance(curves, List):
        raise ValueError('the formula must have one score, as in "class ~ score"')
    return curves


@declare("pROC", forwards=lambda: [roc])
def auc(
    response: Any = None,
    predictor: Any = None,
    *,
    partial_auc: Any = False,
    partial_auc_focus: str = "specificity",
    partial_auc_correct: bool = False,
    **options: Any,
) -> Area:
    """The area under a ROC curve: the chance that a positive case outscores a negative one.

    Args:
        response: A result of `roc` or of `multiclass_roc`, or the first argument of `roc`.
        predictor: Its second argument.
        partial_auc: Two rates, between which to take the area.
        partial_auc_focus: Whether those are of "specificity" or "sensitivity".
        partial_auc_correct: Scale a partial area to run from 0.5, for chance, to 1.
        **options: Its other arguments.

    Examples:
        >>> auc(c(0, 0, 1, 1), c(0.1, 0.4, 0.35, 0.8), quiet=True)
        Area under the curve: 0.75
    """
    if isinstance(response, MulticlassRoc) and partial_auc is False:
        return response.auc
    curve = _curve(response, predictor, options)
    return curve.area(building.span_of(curve, partial_auc, partial_auc_focus, partial_auc_correct))


@declare("pROC", "ci.auc", "ci", forwards=lambda: [roc])
def ci_auc(
    response: Any = None,
    predictor: Any = None,
    *,
    conf_level: float = 0.95,
    method: str = "delong",
    of: str = "auc",
    **options: Any,
) -> Interval:
    """The area under a ROC curve, between the two ends of its confidence interval.

    Args:
        response: A result of `roc` or of `auc`, or the first argument of `roc`.
        predictor: Its second argument.
        conf_level: The interval's level.
        method: Only "delong".
        of: Only "auc".
        **options: The other arguments of `roc`.

    Examples:
        >>> ci_auc("am ~ mpg", data("mtcars"), quiet=True)
        95% CI: 0.6783-0.9816 (DeLong)
    """
    match_arg(method, ["delong"], "method")
    match_arg(of, ["auc"], "of")
    return interval_of(_curve(curve_behind(response), predictor, options), conf_level)


@declare("pROC", visible=False, picture="starts", forwards=lambda: [plot_curve, roc])
def plot_roc(x: Any, predictor: Any = None, **options: Any) -> Roc:
    """Draw a ROC curve, as `plot` does, and return the curve.

    Args:
        x: A result of `roc`, or its first argument.
        predictor: Its second argument.
        **options: Its other arguments, those of `plot`, and these. `add` adds to the current
            picture. `legacy_axes` labels the x axis with 1 - specificity. `identity` draws the
            diagonal, and `grid` a grid. `print_auc` writes the area, at `print_auc_x` and
            `print_auc_y`, in `print_auc_col`. `print_thres` marks the best threshold, by
            `print_thres_best_method` and `print_thres_best_weights`, or the points that `coords`
            gives for it. `auc_polygon` shades the area in `auc_polygon_col`, and `max_auc_polygon`
            the largest possible one. With `reuse_auc=False`, that area is the one that
            `partial_auc` and its kin describe.

    Examples:
        >>> plot_roc("am ~ mpg", data("mtcars"), quiet=True, print_auc=True).direction
        '<'
    """
    own = picked(options, inspect.signature(roc).parameters)
    if isinstance(x, Roc):
        own = {name: value for name, value in own.items() if not name.startswith("partial_auc")}
    curve = _curve(x, predictor, own)
    plot_curve(curve, **{name: value for name, value in options.items() if name not in own})
    return curve


@declare("pROC", visible=False, picture="adds", forwards=lambda: [plot_curve, roc])
def lines_roc(x: Any, predictor: Any = None, **options: Any) -> Roc:
    """Add a ROC curve to the current picture, as `lines` does, and return the curve.

    Args:
        x: A result of `roc`, or its first argument.
        predictor: Its second argument.
        **options: As for `plot_roc`.

    Examples:
        >>> first = plot_roc("am ~ mpg", data("mtcars"), quiet=True)
        >>> second = lines_roc("am ~ wt", data("mtcars"), quiet=True, col="red")
    """
    return plot_roc(x, predictor, **options | {"add": True})


def _curve(response: object, predictor: object, options: dict[str, Any]) -> Roc:
    if not isinstance(response, Roc):
        return _one(roc(response, predictor, **options))
    if unused := [*options, *["a second argument"] * (predictor is not None)]:
        raise TypeError(f"{unused[0]} cannot change a finished curve: pass it to roc()")
    return response


def _column_in(frame: object, parameter: str, column: object) -> tuple[str, object]:
    """The text and the values of a column that is given by its name, or as ``lambda: name``."""
    if not isinstance(column, str):
        name = typed_arguments("roc", _WITH_FRAME).get(parameter, parameter)
        return name, among_columns(column, frame)
    if column not in (columns := columns_of(frame)):
        raise ValueError(f"data has no column {column!r}{did_you_mean(column, columns)}")
    return column, columns[column]()


def _refuse_unknown(picture: dict[str, Any]) -> None:
    """Without a picture its arguments do nothing, but any other keyword is a mistake."""
    for name in picture:
        if name not in inspect.signature(plot_curve).parameters:
            refuse_argument("roc", name, list(inspect.signature(roc).parameters)[:-1])
