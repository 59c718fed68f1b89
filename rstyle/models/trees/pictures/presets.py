"""`rpart_plot`, `fancyRpartPlot` and `post`: `prp` with other defaults."""

from typing import Any

from rstyle.declarations import declare
from rstyle.graphics.devices import dev_off, postscript
from rstyle.graphics.pages import Axes
from rstyle.language.calls import variable_names
from rstyle.models.trees.model import Rpart, require_tree
from rstyle.models.trees.pictures.prp import prp
from rstyle.runtime.docstrings import shares_arguments
from rstyle.runtime.writing import FileName


@declare("rpart.plot", visible=False, picture="starts")
@shares_arguments(prp)
def rpart_plot(
    x: Rpart,
    type: int = 2,
    extra: int | str = "auto",
    under: bool = False,
    fallen_leaves: bool = True,
    digits: int = 2,
    varlen: int = 0,
    faclen: int = 0,
    roundint: bool = True,
    cex: float | None = None,
    tweak: float = 1,
    clip_facs: bool = False,
    clip_right_labs: bool = True,
    *,
    box_palette: object = "auto",
    shadow_col: object = 0,
    nn: bool = False,
    main: object = None,
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """Draw a tree in colour, with whole names and each node's probabilities and share of the rows.

    The arguments are `prp`'s, and `options` may be any other of those.

    Args:
        shadow_col: The colour of the boxes' shadows, or 0 for none.

    Examples:
        >>> ax = rpart_plot(rpart("Species ~ .", data("iris")), main="Three irises")
        >>> "Petal.Length < 2.5" in [label.get_text() for label in ax.texts]
        True
    """
    given = dict(locals())
    return prp(require_tree(given.pop("x"), "rpart_plot"), **given.pop("options"), **given)


@declare("rattle", visible=False, picture="starts")
def fancyRpartPlot(
    model: Rpart,
    main: object = "",
    sub: object = "",
    caption: object = None,
    palettes: object = "auto",
    type: int = 2,
    *,
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """Draw a tree in the manner of R's rattle: numbered, shadowed nodes and dotted branches.

    Args:
        model: A tree from `rpart`.
        main: The title.
        sub: A caption.
        caption: Another name for `sub`.
        palettes: A palette for each class, such as ``c("Greens", "Blues")``.
        type: As in `prp`.
        ax: Where to draw, in place of a new picture.
        **options: Any other argument of `prp`.

    Examples:
        >>> ax = fancyRpartPlot(rpart("mpg ~ .", data("mtcars")))
        >>> [label.get_text() for label in ax.texts[:2]]
        ['1', '20\\nn=32  100%']
    """
    preset: dict[str, Any] = {
        "extra": 104 if require_tree(model, "fancyRpartPlot").ylevels else 101,
        "nn": True,
        "box_palette": palettes,
        "shadow_col": "gray80",
        "branch_lty": "dotted",
        "sub": sub if caption is None else caption,
    }
    return rpart_plot(model, type, main=main, ax=ax, **(preset | options))


@declare(
    "rpart",
    "post",
    "post.rpart",
    visible=False,
    picture="starts",
    quotes=True,
    ignores=("horizontal", "pretty"),
)
def post(
    tree: Rpart,
    title_: object = None,
    filename: FileName | None = None,
    digits: int = 5,
    *,
    use_n: bool = True,
) -> None:
    """Draw a tree into a PostScript file.

    Args:
        tree: A tree from `rpart`.
        title_: The title.
        filename: The file, or "" for the current device. By default, named after the variable.
        digits: The significant digits of the numbers.
        use_n: Whether to show each node's counts.

    Examples:
        >>> post(rpart("mpg ~ .", data("mtcars")), filename=getfixture("tmp_path") / "cars.ps")
    """
    if filename is None:
        filename = f"{variable_names('post', 1)[0] or 'tree'}.ps"
    if filename:
        postscript(filename)
    try:
        prp(tree, 4, int(use_n), digits=digits, varlen=0, faclen=0, main=title_)
    finally:
        if filename:
            dev_off()
