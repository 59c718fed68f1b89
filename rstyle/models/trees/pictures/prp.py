"""`prp`, the function of R's rpart.plot package with all the arguments."""

from typing import Any

from rstyle.declarations import declare
from rstyle.graphics import pages
from rstyle.graphics.colours import Colour, as_colour, colour_of, colours_of
from rstyle.graphics.frames import set_titles
from rstyle.graphics.pages import Axes
from rstyle.graphics.parameters import pass_over, text_of
from rstyle.graphics.symbols import Pen
from rstyle.graphics.trees.drawing import Sizing, draw_tree
from rstyle.graphics.trees.layout import Shape
from rstyle.models.trees.model import Rpart, require_tree
from rstyle.models.trees.pictures.diagrams import Designer, Paint, Style
from rstyle.models.trees.pictures.names import Names
from rstyle.models.trees.pictures.nodes import Tree, drawable_tree
from rstyle.models.trees.pictures.palettes import node_fills
from rstyle.models.trees.pictures.wording import Wording, read_extra
from rstyle.runtime.arguments import one_flag, one_integer, one_number
from rstyle.values.columns import as_column

# Our layout needs none of R's hints about spacing.
_COSMETIC = (
    r"(nn|under|legend|split|branch|shadow|yesno)_(?!fun$)\w+|[xy]?(compress|compact)(_\w+)?"
    r"|[ny]?space|y?gap|yshift|yflip|[Mm]argin|minbranch|leaf_round|trace|snip|do_par|fam_main"
    r"|(min|max)_(auto_cex|branch_width|inter_height)|Fallen_yspace|[xy]lim"
)


@declare("rpart.plot", visible=False, picture="starts")
def prp(
    x: Rpart,
    type: int = 0,
    extra: int | str = 0,
    under: bool = False,
    fallen_leaves: bool = False,
    nn: bool = False,
    ni: bool = False,
    yesno: int = 1,
    branch: float | None = None,
    uniform: bool = True,
    left: bool = True,
    xflip: bool = False,
    *,
    digits: int = 2,
    varlen: int = -8,
    faclen: int = 3,
    roundint: bool = True,
    cex: float | None = None,
    tweak: float = 1,
    clip_facs: bool = False,
    clip_right_labs: bool = True,
    box_col: object = None,
    box_palette: object = 0,
    pal_thresh: float | None = None,
    border_col: object = 1,
    round: float = 1,
    shadow_col: object = 0,
    prefix: str = "",
    suffix: str = "",
    xsep: str | None = None,
    split_cex: float = 1,
    split_col: object = 1,
    split_prefix: str = "",
    split_suffix: str = "",
    facsep: str = ",",
    eq: str = " = ",
    lt: str = " < ",
    ge: str = " >= ",
    branch_col: object = 1,
    branch_lty: object = 1,
    branch_lwd: float = 1,
    yes_text: str = "yes",
    no_text: str = "no",
    legend_x: object = None,
    col: object = None,
    main: object = None,
    sub: object = "",
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """Draw a tree. No label overlaps another, and a large tree enlarges its figure.

    Args:
        x: A tree from `rpart`.
        type: 0 labels the splits and the leaves; 1 all nodes, with the split above; 2 the same,
            with the split below; 3 both branches and the leaves; 4 both branches and all nodes;
            5 both branches, with the variable in the node.
        extra: What a node shows beside its fitted value: 0 nothing; 1 its counts; 2 right over
            all; 3 wrong over all; 4 each class's probability; 6 the second class's; 8 the fitted
            class's; 9 and 10 as 4 and 6, but of all the rows; 5, 7 and 11 as 4, 6 and 10 without
            the class. Add 100 for its share of the rows. ``"auto"`` is 104, 106 or 100.
        under: Put those figures under the box.
        fallen_leaves: Put all leaves at the bottom.
        nn: Show the nodes' numbers.
        ni: Show their rows in ``x.frame``.
        yesno: Write yes and no at no split (0), the first (1), or all (2).
        branch: From 0 for V-shaped branches to 1 for square ones; 1 with fallen leaves, else 0.2.
        uniform: Space the levels evenly, and not by how much each split gains.
        left: Write the condition of the left branch.
        xflip: Mirror the tree.
        digits: Significant digits. A negative number avoids exponents as in ``16e+3``.
        varlen: Abbreviate variables and classes to this length, or cut them to minus this; 0 for
            whole names.
        faclen: The same for levels; 1 for letters.
        roundint: Show whole thresholds for variables that hold whole numbers.
        cex: The size of the text, where 1 is 12 points, as far as it fits. By default, what fits.
        tweak: A factor on that size.
        clip_facs: Write ``male`` for ``sex = male``.
        clip_right_labs: Leave the variable out of right branches' labels.
        box_col: The fill of each row of ``x.frame``.
        box_palette: Fills by fitted value: ``"auto"``, ``"Blues"``, ``"BuOr"``, ``"RdYlGn"`` and
            the like (reversed by a leading ``-``), such a name for each class, or colours.
        pal_thresh: The fitted value at which a palette such as ``"BuOr"`` changes hue.
        round: How round the boxes' corners are.
        prefix: Text before each node's label. `suffix`, `split_prefix` and `split_suffix` are
            alike.
        xsep: What separates a node's figures. `facsep` separates levels.
        eq: The words for "equals". `lt`, `ge`, `yes_text` and `no_text` are alike.
        legend_x: NA for no legend of the classes' colours. A legend always goes under the tree.
        col: The colour of the nodes' text. `border_col`, `shadow_col`, `split_col`, `split_cex`,
            `branch_col`, `branch_lty` and `branch_lwd` are R's too.
        main: The title.
        sub: A caption.
        ax: Where to draw, in place of a new picture.
        **graphical: R's other cosmetic arguments, passed over with a warning.

    Examples:
        >>> ax = prp(rpart("Species ~ .", data("iris")), type=0, extra=101)
        >>> print(ax.texts[3].get_text())
        setosa
        50  0  0
        33%
    """
    pass_over(prp, graphical, _COSMETIC)
    tree = drawable_tree(require_tree(x, "prp"))
    wording = Wording(
        tree=tree,
        names=Names(tree, tree.variables, varlen, faclen),
        extra=read_extra(extra, tree),
        digits=one_integer(digits, "digits", at_least=-22, at_most=22),
        roundint=one_flag(roundint, "roundint"),
        under=one_flag(under, "under"),
        xsep=None if xsep is None else text_of(xsep, "xsep"),
        facsep=text_of(facsep, "facsep"),
        eq=text_of(eq, "eq"),
        lt=text_of(lt, "lt"),
        ge=text_of(ge, "ge"),
    )
    style = Style(
        type=one_integer(type, "type", at_least=0, at_most=5),
        nn=one_flag(nn, "nn"),
        ni=one_flag(ni, "ni"),
        yesno=one_integer(yesno, "yesno", at_least=0, at_most=2),
        legend=legend_x is None or not as_column(legend_x, "legend_x").missing().all(),
        left=one_flag(left, "left"),
        xflip=one_flag(xflip, "xflip"),
        clip_facs=one_flag(clip_facs, "clip_facs"),
        clip_right_labs=one_flag(clip_right_labs, "clip_right_labs"),
        answers=(text_of(yes_text, "yes_text"), text_of(no_text, "no_text")),
        node_affix=(text_of(prefix, "prefix"), text_of(suffix, "suffix")),
        split_affix=(text_of(split_prefix, "split_prefix"), text_of(split_suffix, "split_suffix")),
        split_cex=one_number(split_cex, "split_cex", above=0),
        roundness=one_number(round, "round", at_least=0),
    )
    paint = Paint(
        *_fills(tree, box_col, box_palette, pal_thresh),
        ink=None if col is None else colour_of(col),
        border=colour_of(border_col, "border_col"),
        shadow=colour_of(shadow_col, "shadow_col"),
        split_ink=colour_of(split_col, "split_col"),
    )
    fallen = one_flag(fallen_leaves, "fallen_leaves")
    shape = Shape.of((1 if fallen else 0.2) if branch is None else branch, uniform, fallen)
    diagram = Designer(wording, style, paint).diagram(shape, text_of(sub, "sub"))
    sizing = Sizing.of(cex, tweak)
    pen = Pen("l", branch_col, lty=branch_lty, lwd=branch_lwd).line()

    ax = pages.standing_for(pages.new_axes(ax, framed=False), "numbers")
    set_titles(ax, main)
    draw_tree(ax, diagram, sizing, pen)
    return ax


def _fills(
    tree: Tree, box_col: object, box_palette: object, pal_thresh: float | None
) -> tuple[dict[int, Colour], list[Colour]]:
    if box_col is not None:
        fills = colours_of(box_col, "box_col", len(tree.fit.frame))
        return {node.row: as_colour(fills[node.row]) for node in tree.nodes}, []
    threshold = None if pal_thresh is None else one_number(pal_thresh, "pal_thresh")
    by_node, by_class = node_fills(tree, box_palette, threshold)
    return {node.row: fill for node, fill in zip(tree.nodes, by_node, strict=True)}, by_class
