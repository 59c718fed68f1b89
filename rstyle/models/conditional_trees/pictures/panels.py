"""The choices of what a conditional tree's picture shows at its nodes."""

from dataclasses import dataclass
from typing import Any, Literal

from rstyle.declarations import declare
from rstyle.graphics.parameters import pass_over
from rstyle.runtime.arguments import one_flag, one_integer
from rstyle.values.lists import List, list_of

_COSMETIC = "abbreviate|gap|gp|just|reverse|rot|widths?|ylines"


@dataclass(frozen=True)
class Panel:
    """How one kind of node is drawn. The functions that make one describe its fields."""

    kind: Literal["inner", "text", "bars", "box", "histogram", "density"]
    id: bool
    fill: object
    pval: bool = True
    beside: bool | None = None
    digits: int = 3


@declare("party", "node_inner", also_in=("partykit",))
def node_inner(
    obj: object, *, id: bool = True, pval: bool = True, fill: object = "white", **graphical: Any
) -> Panel:
    """For `plot`'s `inner_panel`: the split's predictor, in an oval.

    Args:
        obj: The tree.
        id: Whether to show the node's number.
        pval: Whether to show the p-value.
        fill: The oval's colour.
        **graphical: R's cosmetic arguments, passed over with a warning.

    Examples:
        >>> fit = ctree("Species ~ .", data("iris"))
        >>> ax = plot(fit, inner_panel=node_inner(fit, id=False, pval=False))
    """
    pass_over(node_inner, graphical, f"{_COSMETIC}|digits")
    return Panel("inner", one_flag(id, "id"), fill, pval=one_flag(pval, "pval"))


@declare("party", "node_terminal", also_in=("partykit",))
def node_terminal(
    obj: object, *, id: bool = True, digits: int = 3, fill: object = "lightgray", **graphical: Any
) -> Panel:
    """For `plot`'s `terminal_panel`: a leaf's size and prediction, as text.

    Args:
        obj: The tree.
        id: Whether to show the node's number.
        digits: The decimals of the prediction.
        fill: The box's colour.
        **graphical: R's cosmetic arguments, passed over with a warning.

    Examples:
        >>> fit = ctree("mpg ~ wt", data("mtcars"))
        >>> ax = plot(fit, terminal_panel=node_terminal(fit, digits=1))
    """
    pass_over(node_terminal, graphical, _COSMETIC)
    decimals = one_integer(digits, "digits", at_least=0, at_most=20)
    return Panel("text", one_flag(id, "id"), fill, digits=decimals)


@declare("party", "node_barplot", also_in=("partykit",))
def node_barplot(
    obj: object,
    *,
    id: bool = True,
    fill: object = None,
    beside: bool | None = None,
    **graphical: Any,
) -> Panel:
    """For `plot`'s `terminal_panel`: the shares of a leaf's classes, as bars.

    Args:
        obj: The tree.
        id: Whether to show the node's number.
        fill: A colour for each bar, from the left or from the bottom; by default greys.
        beside: Whether the bars stand side by side. By default two classes are stacked.
        **graphical: R's cosmetic arguments, passed over with a warning.

    Examples:
        >>> fit = ctree("Species ~ .", data("iris"))
        >>> ax = plot(fit, terminal_panel=node_barplot(fit, fill=c("gold", "tomato", "navy")))
    """
    pass_over(node_barplot, graphical, f"{_COSMETIC}|ymax")
    apart = None if beside is None else one_flag(beside, "beside")
    return Panel("bars", one_flag(id, "id"), fill, beside=apart)


@declare("party", "node_boxplot", also_in=("partykit",))
def node_boxplot(
    obj: object, *, id: bool = True, fill: object = "lightgray", **graphical: Any
) -> Panel:
    """For `plot`'s `terminal_panel`: a box plot of a leaf's responses.

    Args:
        obj: The tree.
        id: Whether to show the node's number.
        fill: The box's colour.
        **graphical: R's cosmetic arguments, passed over with a warning.

    Examples:
        >>> fit = ctree("mpg ~ wt", data("mtcars"))
        >>> ax = plot(fit, terminal_panel=node_boxplot(fit, fill="gold"))
    """
    pass_over(node_boxplot, graphical, f"{_COSMETIC}|yscale")
    return Panel("box", one_flag(id, "id"), fill)


@declare("party", "node_hist")
def node_hist(
    obj: object, *, id: bool = True, fill: object = "lightgray", **graphical: Any
) -> Panel:
    """For `plot`'s `terminal_panel`: a histogram of a leaf's responses, on its side.

    Args:
        obj: The tree.
        id: Whether to show the node's number.
        fill: Its colour.
        **graphical: R's cosmetic arguments, passed over with a warning.

    Examples:
        >>> ax = plot(ctree("mpg ~ wt", data("mtcars")), terminal_panel=node_hist)
    """
    pass_over(node_hist, graphical, f"{_COSMETIC}|freq|horizontal|xscale|ymax")
    return Panel("histogram", one_flag(id, "id"), fill)


@declare("party", "node_density")
def node_density(
    obj: object, *, id: bool = True, fill: object = "lightgray", **graphical: Any
) -> Panel:
    """For `plot`'s `terminal_panel`: the density of a leaf's responses, on its side.

    Args:
        obj: The tree.
        id: Whether to show the node's number.
        fill: Its colour.
        **graphical: R's cosmetic arguments, passed over with a warning.

    Examples:
        >>> ax = plot(ctree("mpg ~ wt", data("mtcars")), terminal_panel=node_density)
    """
    pass_over(node_density, graphical, f"{_COSMETIC}|horizontal|rug|[xy]scale")
    return Panel("density", one_flag(id, "id"), fill)


@declare("grid", also_in=("party", "partykit"))
def gpar(**parameters: Any) -> List:
    """Graphical parameters, for the `gp` of a conditional tree's `plot`.

    Args:
        **parameters: Of these, `fontsize` and `cex` set the size of the text.

    Examples:
        >>> ax = plot(ctree("Species ~ .", data("iris")), gp=gpar(fontsize=8))
    """
    return list_of(parameters)
