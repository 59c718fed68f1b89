"""Box plots, with R's hinges."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from rstyle.declarations import declare
from rstyle.graphics import pages
from rstyle.graphics.colours import as_colour, colours_of
from rstyle.graphics.coordinates import (
    Variable,
    columns_of,
    formula_variables,
    in_subset,
    is_formula,
)
from rstyle.graphics.frames import fix_limits, name_ticks, set_titles
from rstyle.graphics.pages import Axes
from rstyle.graphics.parameters import Floats, numbers_of, pass_over, texts_of
from rstyle.graphics.results import DrawnList, only_computes
from rstyle.runtime import limits
from rstyle.runtime.arguments import one_flag, one_number
from rstyle.values.arrays import Matrix, Vector
from rstyle.values.convert import as_array, names_of
from rstyle.values.lists import List, plain_list
from rstyle.values.scalars import Integer

_WHISKER_REACH = 1.5
_BOX_WIDTH = 0.7
_NOTCH_REACH = 1.58  # McGill, Tukey and Larsen's, for about 95% confidence that medians differ.
_FIVE = ("whislo", "q1", "med", "q3", "whishi")


class Group(NamedTuple):
    """Some numbers, what to call them, and the name of each if they have any."""

    name: str
    values: Floats
    labels: tuple[str, ...] | None = None


@declare(
    "graphics", visible=False, visible_if=only_computes, picture="starts", among_columns=("subset",)
)
def boxplot(
    x: Any = None,
    *more: object,
    formula: str | None = None,
    data: object = None,
    subset: object = None,
    range: float = _WHISKER_REACH,
    notch: bool = False,
    outline: bool = True,
    names: object = None,
    plot: bool = True,
    border: object = 1,
    col: object = None,
    boxwex: float = _BOX_WIDTH,
    horizontal: bool = False,
    add: bool = False,
    at: object = None,
    main: object = None,
    sub: object = None,
    xlab: object = None,
    ylab: object = None,
    xlim: object = None,
    ylim: object = None,
    ax: Axes | None = None,
    **graphical: Any,
) -> DrawnList:
    """Draw a box with R's hinges and whiskers for each group of numbers.

    Args:
        x: A formula such as ``"y ~ group"``, a vector, a dict of vectors or a data frame.
        *more: More vectors, or the data frame of a formula.
        formula: The formula, given by name.
        data: The data frame of a formula.
        subset: The rows of it to use.
        range: How many heights of its box a whisker may reach, or 0 for no limit.
        notch: Narrow each box over the confidence interval of its median.
        outline: Draw the values beyond the whiskers.
        names: The names under the boxes.
        plot: Whether to draw anything.
        border: The colour of each box's lines.
        col: The colour that fills it.
        boxwex: Its width.
        horizontal: Lay the boxes on their sides.
        add: Add them to the current picture.
        at: Where each stands: by default at 1, 2 and so on.
        main: The title. `sub`, `xlab`, `ylab`, `xlim`, `ylim` and `ax` are as in `plot_default`.
        **graphical: R's graphical parameters; see `par`.

    Returns:
        R's list of ``stats``, ``n``, ``conf``, ``out``, ``group`` and ``names``. It has the
        attributes of the Axes too.

    Examples:
        >>> boxes = boxplot("Sepal.Length ~ Species", data("iris"))
        >>> boxes.r.out
        [1] 4.9
        >>> boxes.get_xlabel(), boxes.get_ylabel()
        ('Species', 'Sepal.Length')
    """
    pass_over(boxplot, graphical, r"varwidth|pars|(out|box|med|whisk|staple)\w+")
    groups, titles = groups_in(x if formula is None else formula, more, data, subset, names)
    reach = one_number(range, "range", at_least=0)
    boxes = [box_statistics(group.values, reach) for group in groups]
    if not one_flag(plot, "plot"):
        return _as_list(groups, boxes)
    ax = pages.axes_for("boxplot", ax, add)
    places = places_of(groups, at)
    look = {"shownotches": one_flag(notch, "notch"), "showfliers": one_flag(outline, "outline")}
    width = one_number(boxwex, "boxwex", above=0)
    draw_boxes(ax, boxes, col, border, horizontal, positions=places, widths=width, **look)
    if not add:
        frame_groups(ax, groups, places, titles, horizontal, xlim, ylim)
        set_titles(ax, main, xlab, ylab, sub)
    return _as_list(groups, boxes).on(ax)


@declare("grDevices", pure=True)
def boxplot_stats(x: object, coef: float = _WHISKER_REACH) -> List:
    """The numbers behind a box plot.

    Args:
        x: The numbers. Missing ones are left out.
        coef: How many heights of the box a whisker may reach, or 0 for no limit.

    Returns:
        A list: ``stats``, the whiskers, hinges and median; ``n``; ``conf``, the ends of the notch;
        and ``out``, the values beyond the whiskers.

    Examples:
        >>> boxplot_stats(c(1, 2, 3, 4, 50)).r.out
        [1] 50
    """
    values, names = numbers_of(x, "x"), names_of(x)
    box = box_statistics(values, one_number(coef, "coef", at_least=0))
    five = Vector([box[part] for part in _FIVE])
    if names and box["n"]:  # Each has the name of the value at its rank, or just below.
        hinge = (box["n"] + 3) // 2 / 2
        ranks = np.array([1, hinge, (box["n"] + 1) / 2, box["n"] + 1 - hinge, box["n"]])
        five = Vector(five, np.array(names)[values.argsort(kind="stable")][ranks.astype(int) - 1])
    outliers = Vector(as_array(x).cells, names).rloc[box["is_out"]] if coef else Vector(np.zeros(0))
    members = five, Integer(box["n"]), Vector([box["cilo"], box["cihi"]]), outliers
    return List(members, ("stats", "n", "conf", "out"))


def groups_in(
    x: Any, more: tuple[object, ...], data: object, subset: object, names: object
) -> tuple[list[Group], tuple[str, str]]:
    """The groups in a call's first arguments, and the titles along and across them."""
    titles = "", ""
    if is_formula(x):
        data = more[0] if more else data
        (response, *factors), _ = in_subset(formula_variables(x, data), subset, data)
        groups = groups_of(response, factors)
        titles = " : ".join(factor.name for factor in factors), response.name
    elif isinstance(x := plain_list(x), Mapping):
        groups = [_group(str(name), values) for name, values in x.items()]
    elif getattr(x, "ndim", 1) == 2:
        groups = [Group(column.name, column.numbers()) for column in columns_of(x)]
    else:
        vectors = x if isinstance(x, list) and any(map(np.ndim, x)) else (x, *more)
        groups = [_group(str(at), values) for at, values in enumerate(vectors, start=1)]
    if not groups:
        raise ValueError("there are no groups of numbers to draw")
    labels = [group.name for group in groups] if names is None else texts_of(names, "names")
    if len(labels) != len(groups):
        raise ValueError(f"names must have {len(groups)} values, not {len(labels)}")
    return [one._replace(name=name) for one, name in zip(groups, labels, strict=True)], titles


def groups_of(response: Variable, factors: list[Variable]) -> list[Group]:
    """The response split by each combination of levels, with the first factor changing fastest."""
    columns = [factor.column.as_factor() for factor in reversed(factors)]
    shape = [len(column.levels) for column in columns]
    limits.PICTURE_BARS.check(math.prod(shape), " by ".join(factor.name for factor in factors))
    values, groups = response.numbers(), []
    for codes in np.ndindex(*shape):
        chosen = list(zip(columns, codes, strict=True))
        rows = np.logical_and.reduce([column.values == code for column, code in chosen])
        name = ".".join(column.levels[code] for column, code in reversed(chosen))
        groups.append(Group(name, values[rows].ravel()))
    return groups


def places_of(groups: list[Group], at: object = None) -> Floats:
    """Where each group stands."""
    places = np.arange(1.0, len(groups) + 1) if at is None else numbers_of(at, "at")
    if len(places) != len(groups):
        raise ValueError(f"at must have {len(groups)} values, not {len(places)}")
    return places


def frame_groups(
    ax: Axes,
    groups: list[Group],
    places: Floats,
    titles: tuple[str, str],
    horizontal: bool = False,
    along: object = None,
    across: object = None,
) -> None:
    """Name the groups, and set the limits `along` the row of them and `across` it."""
    names = [group.name for group in groups if len(groups) > 1 or group.name != "1"]
    name_ticks(ax.yaxis if horizontal else ax.xaxis, places[: len(names)].tolist(), names)
    ends = (places.min() - 0.5, places.max() + 0.5) if along is None else along
    fix_limits(ax, *((across, ends) if horizontal else (ends, across)))
    set_titles(ax, None, *(titles[::-1] if horizontal else titles))


def box_statistics(values: Floats, coef: float = _WHISKER_REACH) -> dict[str, Any]:
    """Tukey's box, whose hinges are the medians of the halves and not numpy's quartiles."""
    ordered = np.sort(values[~np.isnan(values)])
    box: dict[str, Any] = dict.fromkeys((*_FIVE, "cilo", "cihi"), np.nan)
    if count := len(ordered):
        half = (count + 1) // 2
        low, middle, high = (np.median(part) for part in (ordered[:half], ordered, ordered[-half:]))
        reach = coef * (high - low) if coef else np.inf
        inside = ordered[(ordered >= low - reach) & (ordered <= high + reach)]
        notch = _NOTCH_REACH * (high - low) / math.sqrt(count)
        box = dict(zip(_FIVE, (inside[0], low, middle, high, inside[-1]), strict=True))
        box |= {"cilo": middle - notch, "cihi": middle + notch}
    is_out = (values < box["whislo"]) | (values > box["whishi"])
    return box | {"n": count, "is_out": is_out, "fliers": np.sort(values[is_out])}


def _group(name: str, values: object) -> Group:
    return Group(name, numbers_of(values, name), names_of(values))


def _as_list(groups: list[Group], boxes: list[dict[str, Any]]) -> DrawnList:
    outliers = [
        (group.values[row], group.labels[row] if group.labels else "", float(number))
        for number, (group, box) in enumerate(zip(groups, boxes, strict=True), start=1)
        for row in np.flatnonzero(box["is_out"])
    ]
    values, labels, numbers = zip(*outliers, strict=True) if outliers else ((), (), ())
    return DrawnList.named(
        stats=Matrix([[box[part] for box in boxes] for part in _FIVE]),
        n=Vector([float(box["n"]) for box in boxes]),
        conf=Matrix([[box[part] for box in boxes] for part in ("cilo", "cihi")]),
        out=Vector(np.array(values), labels if any(labels) else None),
        group=Vector(np.array(numbers)),
        names=Vector([group.name for group in groups]),
    )


def draw_boxes(
    ax: Axes,
    boxes: list[dict[str, Any]],
    col: object,
    border: object = 1,
    horizontal: bool = False,
    **look: Any,
) -> None:
    """Draw the results of `box_statistics`. The `look` goes to matplotlib's `bxp`."""
    from matplotlib import __version_info__

    turned: dict[str, Any] = {"vert": not one_flag(horizontal, "horizontal")}
    if __version_info__ >= (3, 10):
        turned = {"orientation": "vertical" if turned["vert"] else "horizontal"}
    look.setdefault("widths", _BOX_WIDTH)
    parts = ax.bxp(
        boxes,
        patch_artist=True,
        manage_ticks=False,
        medianprops={"linewidth": 2.2, "solid_capstyle": "butt"},
        whiskerprops={"linestyle": "dashed"},
        **turned,
        **look,
    )
    fills = colours_of("lightgray" if col is None else col, count=len(boxes))
    inks = [as_colour(row) for row in colours_of(border, "border", len(boxes))]
    for box, fill, ink in zip(parts.pop("boxes"), fills, inks, strict=True):
        box.set(facecolor=as_colour(fill), edgecolor=ink)
    for lines in parts.values():  # A box has one of some kinds, and two of others.
        for position, line in enumerate(lines):
            ink = inks[position * len(boxes) // len(lines)]
            line.set(color=ink, markeredgecolor=ink)
