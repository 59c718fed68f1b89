"""`plot` of an svm: its decision regions in a plane, with the data and the support vectors."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.declarations import declare
from rstyle.formulas.evaluation import evaluate
from rstyle.formulas.sources import Source
from rstyle.formulas.terms import formula_text, sides_of
from rstyle.graphics import pages
from rstyle.graphics.additions import line_of, line_through
from rstyle.graphics.colours import BLACK, Colour, as_colour, class_colour, colours_of, shade, tint
from rstyle.graphics.frames import add_legend_beside, fix_limits, set_titles, swatches
from rstyle.graphics.generics import plot_method
from rstyle.graphics.pages import Axes
from rstyle.graphics.parameters import Floats, pass_over
from rstyle.graphics.symbols import Pen
from rstyle.language.tree import Name, names_in
from rstyle.models.generics import coef, predict
from rstyle.models.support_vectors.model import SupportVectorMachine
from rstyle.runtime.arguments import did_you_mean, lone_item, one_flag, one_integer, shown
from rstyle.values.columns import as_column
from rstyle.values.lists import plain_list

_DRAWN_AS = {"x": 4, "o": 1}  # Symbols that are crisper than the letters.


@plot_method.register(SupportVectorMachine)
@declare("e1071", visible=False, picture="starts")
def plot_svm(
    x: SupportVectorMachine,
    data: object = None,
    formula: object = None,
    fill: bool = True,
    grid: int = 200,
    slice: Mapping[str, object] | None = None,
    symbolPalette: object = None,
    svSymbol: str | int = "x",
    dataSymbol: str | int = "o",
    *,
    col: object = None,
    main: object = "SVM classification plot",
    xlab: object = None,
    ylab: object = None,
    xlim: object = None,
    ylim: object = None,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """`plot` of an svm: the class that it predicts across a plane, and the data on that plane.

    Args:
        x: A classifier from `svm`.
        data: The rows to show, usually those that it was fitted on.
        formula: The two columns to show, as ``"up ~ across"``; needed if there are more.
        fill: Colour the regions.
        grid: The number of predictions along each axis.
        slice: The values of the other columns, by default 0 or a factor's first level.
        symbolPalette: The colour of each class's points.
        svSymbol: The symbol of the support vectors.
        dataSymbol: That of the other rows.
        col: The colour of each class's region.
        main: The title. `xlab`, `ylab`, `xlim`, `ylim` and `ax` are as in `plot`.
        **graphical: R's cosmetic arguments, passed over with a warning.

    Examples:
        >>> iris = data("iris")
        >>> others = {"Sepal.Width": 3, "Sepal.Length": 4}
        >>> ax = plot(svm("Species ~ .", iris), iris, "Petal.Width ~ Petal.Length", slice=others)
        >>> ax.get_xlabel(), ax.get_ylabel()
        ('Petal.Length', 'Petal.Width')
    """
    pass_over(plot_svm, graphical, "color_palette|nlevels")
    if x.classes is None:
        raise ValueError(f"plot() draws the regions of classes, and this svm is {x.settings.type}")
    if data is None:
        raise TypeError("plot() of an svm needs its data too: plot(model, data)")
    source, levels = x.schema.source_of(data), x.classes.levels
    columns = list(x.schema.columns)
    plane = _plane(formula, columns, source)
    held = _held_values(x, source, [name for name in columns if name not in plane], slice or {})
    steps = one_integer(grid, "grid", at_least=2, at_most=2000)
    hues = [class_colour(code) for code in range(len(levels))]
    fills = _palette(col, "col", [tint(hue, 0.28) for hue in hues])
    inks = _palette(symbolPalette, "symbolPalette", [shade(hue, 0.7) for hue in hues])
    classes, is_support = _true_classes(x, source), _is_support_vector(x, data)

    ax = pages.new_axes(ax)
    across, up = (source.column(name).values for name in plane)
    kinds = {"support vector": (svSymbol, is_support), "other row": (dataSymbol, ~is_support)}
    keys: list[Any] = []
    for symbol, rows in kinds.values():
        pen = Pen("p", pch=_DRAWN_AS.get(str(symbol), symbol), lty=0, lwd=1.3)
        pen.draw_points(ax, across[rows], up[rows], np.array([*inks, BLACK])[classes[rows]])
        keys.append(pen.keys(1)[0])
    fix_limits(ax, xlim, ylim)
    if one_flag(fill, "fill"):
        _fill_regions(ax, x, plane, held, steps, fills)
    add_legend_beside(ax, [*swatches(fills), *keys], [*levels, *kinds])
    set_titles(ax, None, *plane)
    set_titles(ax, main, xlab, ylab)
    return ax


def _plane(formula: object, columns: list[str], source: Source) -> tuple[str, str]:
    """The columns along x and y. As in R, the first of just two goes up."""
    if formula is None and len(columns) == 2:
        up, across = columns
    elif formula is None:
        raise ValueError(
            f"plot() shows two predictors, and this svm has {len(columns)}: "
            'choose them with formula="up ~ across"'
        )
    else:
        match sides_of(formula_text(formula)):
            case Name(name=up), Name(name=across) if up != across:
                pass
            case _:
                raise ValueError(f'formula must be "up ~ across", two columns, not {formula!r}')
    for name in (across, up):
        column = source.column(name)
        if column.kind not in ("integer", "double") or not np.isfinite(column.values).any():
            raise TypeError(f"the axes must be columns of numbers, and {name!r} is not one")
    return across, up


def _held_values(
    model: SupportVectorMachine, source: Source, names: list[str], given: Mapping[str, object]
) -> dict[str, object]:
    """The value of each column that is not on an axis."""
    if not isinstance(given := plain_list(given), Mapping):
        raise TypeError(f"slice must be a dict of values by column, not {shown(given)}")
    known = {one.name: one for one in model.schema.predictors}
    # `dict(Sepal_Width=3)` is how a name with a dot must be typed.
    spelt = {name.replace(".", "_"): name for name in source.names} | {n: n for n in source.names}
    for name in given:
        if name not in spelt:
            raise ValueError(f"slice names {name!r}, which data lacks{did_you_mean(name, names)}")
    held: dict[str, object] = {}
    for name in names:
        column = source.column(name)
        levels = known[name].levels if name in known else column.levels
        held[name] = levels[0] if levels else 0
    return held | {spelt[name]: lone_item(value) for name, value in given.items()}


def _true_classes(model: SupportVectorMachine, source: Source) -> NDArray[np.intp]:
    """The code of each row's class, or -1 where the data do not say."""
    response = model.schema.response
    assert model.classes is not None
    if response is None or not all(name in source for name in names_in(response.expression)):
        return np.full(len(source.index), -1)
    labels = evaluate(response.expression, source).texts()
    codes: NDArray[np.intp] = pd.Index(model.classes.levels).get_indexer(labels)
    return codes


def _is_support_vector(model: SupportVectorMachine, data: object) -> NDArray[np.bool_]:
    """Found by value, as `data` may have other rows than those that the model was fitted on."""
    columns, index = model.schema.encode(data)
    rows = model.fit.scaling.predictors(model.design.matrix(columns))
    machine = model.fit.machine
    if index.equals(model.rows.index) and np.allclose(rows[machine.index], machine.vectors):
        return np.isin(np.arange(len(rows)), machine.index)  # Tells repeated rows apart.
    known = {vector.tobytes() for vector in machine.vectors}
    return np.array([row.tobytes() in known for row in rows], dtype=bool)


def _palette(given: object, name: str, own: list[Colour]) -> list[Colour]:
    return own if given is None else [as_colour(row) for row in colours_of(given, name, len(own))]


def _fill_regions(
    ax: Axes,
    model: SupportVectorMachine,
    plane: tuple[str, str],
    held: dict[str, object],
    steps: int,
    fills: list[Colour],
) -> None:
    across, up = np.meshgrid(np.linspace(*ax.get_xlim(), steps), np.linspace(*ax.get_ylim(), steps))
    grid = pd.DataFrame(held | {plane[0]: across.ravel(), plane[1]: up.ravel()})
    codes = as_column(predict(model, grid)).values.reshape(across.shape)
    for code in np.unique(codes[codes >= 0]):
        inside: Floats = (codes == code).astype(float)
        ax.contourf(across, up, inside, [0.5, 1.5], colors=[fills[code]], zorder=0)
        if not inside.all():
            ax.contour(across, up, inside, [0.5], colors="0.45", linewidths=0.6, zorder=1)


line_of.register(SupportVectorMachine, lambda model: line_through(coef(model)))
