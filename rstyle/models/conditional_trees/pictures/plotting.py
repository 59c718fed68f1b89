"""`plot` of a conditional tree."""

from collections.abc import Callable, Mapping
from typing import Any

from rstyle.declarations import declare
from rstyle.graphics import pages
from rstyle.graphics.frames import set_titles
from rstyle.graphics.generics import plot_method
from rstyle.graphics.pages import Axes
from rstyle.graphics.parameters import pass_over
from rstyle.graphics.symbols import Pen
from rstyle.graphics.trees.drawing import Sizing, draw_tree
from rstyle.models.conditional_trees.party.model import BinaryTree
from rstyle.models.conditional_trees.partykit.model import Party
from rstyle.models.conditional_trees.pictures.diagram import Illustrator
from rstyle.models.conditional_trees.pictures.panels import (
    Panel,
    node_barplot,
    node_boxplot,
    node_inner,
    node_terminal,
)
from rstyle.runtime.arguments import match_arg, one_flag, one_number, shown
from rstyle.values.lists import plain_list

_R_FONT = 12


@plot_method.register(BinaryTree)
@plot_method.register(Party)
@declare(
    "partykit", "plot.party", "plot.BinaryTree", also_in=("party",), visible=False, picture="starts"
)
def plot_party(
    x: BinaryTree | Party,
    main: object = None,
    type: str = "extended",
    *,
    terminal_panel: Panel | Callable[..., Panel] | None = None,
    tp_args: object = None,
    inner_panel: Panel | Callable[..., Panel] = node_inner,
    ip_args: object = None,
    drop_terminal: bool | None = None,
    gp: object = None,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """`plot` of a conditional tree: each split with its p-value, and a chart in each leaf.

    Args:
        x: A tree from either `ctree`, or from `as_party`.
        main: The title.
        type: ``"extended"`` draws each leaf's classes as bars, or its numbers as a box.
            ``"simple"`` writes its size and prediction.
        terminal_panel: `node_terminal`, `node_barplot` for classes, or for numbers `node_boxplot`,
            `node_hist` or `node_density`. Or the result of one.
        tp_args: A list of arguments for that function.
        inner_panel: `node_inner`, or its result.
        ip_args: A list of arguments for that function.
        drop_terminal: Whether all leaves stand at the bottom; by default, unless it is simple.
        gp: A result of `gpar`, for the size of the text. By default it is what fits.
        ax: Where to draw, in place of a new picture.
        **graphical: R's cosmetic arguments, passed over with a warning.

    Examples:
        >>> ax = plot(ctree("Species ~ .", data("iris")), type="simple")
        >>> [label.get_text() for label in ax.texts[:2]]
        ['1', 'Petal.Length\\np < 0.001']
    """
    if not isinstance(x, BinaryTree | Party):
        raise TypeError(f"plot_party() needs a tree from ctree or as_party, not {shown(x)}")
    font = _arguments(gp, "gp")
    points, cex = (
        one_number(font.pop(name, 1), name, above=0) if name in font else None
        for name in ("fontsize", "cex")
    )
    pass_over(
        plot_party,
        graphical | font,
        "e(dge_panel|p_args)|font(face|family)|margins|newpage|pop|tnex",
    )
    is_simple = match_arg(type, ("extended", "simple"), "type") == "simple"
    chart = node_barplot if x.classes else node_boxplot
    terminal = _panel(
        x, terminal_panel or (node_terminal if is_simple else chart), tp_args, "terminal_panel"
    )
    inner = _panel(x, inner_panel, ip_args, "inner_panel")
    charts = ["bars"] if x.classes else ["box", "histogram", "density"]
    if inner.kind != "inner" or terminal.kind not in ("text", *charts):
        raise ValueError(
            f"this tree takes node_inner as inner_panel, and {chart.__name__} or node_terminal as "
            "terminal_panel"
        )
    fallen = not is_simple if drop_terminal is None else one_flag(drop_terminal, "drop_terminal")
    diagram = Illustrator(x, inner, terminal).diagram(fallen_leaves=fallen)
    ax = pages.new_axes(ax, framed=False)
    set_titles(ax, main)
    draw_tree(ax, diagram, Sizing(points and points / _R_FONT, cex or 1), Pen("l").line())
    return ax


def _arguments(given: object, name: str) -> dict[str, Any]:
    arguments = {} if given is None else plain_list(given)
    if arguments and not isinstance(arguments, Mapping):
        raise TypeError(f"{name} must be a list with names, not {shown(given)}")
    return dict(arguments)


def _panel(fit: BinaryTree | Party, given: object, arguments: object, name: str) -> Panel:
    panel = given(fit, **_arguments(arguments, f"{name[0]}p_args")) if callable(given) else given
    if not isinstance(panel, Panel):
        raise TypeError(f"{name} must be one of rstyle's, such as node_inner, not {shown(given)}")
    return panel
