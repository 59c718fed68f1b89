"""`rpart_rules`."""

from __future__ import annotations

from rstyle.declarations import declare
from rstyle.formatting.numbers import format_numbers
from rstyle.formatting.text import pad, pad_all
from rstyle.graphics.parameters import texts_of
from rstyle.graphics.trees.nodes import Node
from rstyle.models.trees.model import Rpart, require_tree
from rstyle.models.trees.pictures.names import Names
from rstyle.models.trees.pictures.nodes import Tree, tree_of
from rstyle.models.trees.pictures.numbers import (
    percentage,
    probabilities,
    probability,
    significant_digits,
)
from rstyle.models.trees.pictures.wording import joint_probabilities, read_extra
from rstyle.models.trees.rules.clauses import Phrasing, by_importance, paths_below
from rstyle.models.trees.rules.printout import Rules
from rstyle.runtime.arguments import match_arg, one_flag, one_integer
from rstyle.runtime.warnings import warn

_DECIMALS = 2  # Of probabilities, whatever ``digits`` is.


@declare("rpart.plot")
def rpart_rules(
    x: Rpart,
    style: str = "wide",
    cover: bool = False,
    nn: bool = False,
    roundint: bool = True,
    clip_facs: bool = False,
    varorder: object = None,
    *,
    extra: int | str = "auto",
    digits: int = 2,
    varlen: int = 0,
    faclen: int = 0,
    facsep: str = " or ",
    eq: str = " is ",
    lt: str = " < ",
    ge: str = " >= ",
    and_: str = " & ",
    when: str = " when ",
    null_model: str = "null model",
    response_name: str | None = None,
) -> Rules:
    """A tree as rules, one for each leaf, in the order of their fitted values.

    Args:
        x: A tree from `rpart`.
        style: ``"wide"`` for a line for each rule; ``"tall"`` or ``"tallw"`` for a paragraph.
        cover: Show each rule's share of the rows.
        nn: Show each leaf's number.
        roundint: Show whole thresholds for variables that hold whole numbers.
        clip_facs: Write ``male`` for ``sex is male``.
        varorder: Variables to put first. The others follow by the number of rules that use them.
        extra: The probabilities to show: 4 all, 6 the second class's, 8 the fitted class's, 9 and
            10 as 4 and 6 but of all the rows.
        digits: Significant digits.
        varlen: Abbreviate variables to this length, as in `prp`; 0 for whole names.
        faclen: The same for levels.
        facsep: What separates levels.
        eq: The words for "equals".
        lt: Those for "less than".
        ge: Those for "at least".
        and_: The word between conditions.
        when: The word before a rule's conditions.
        null_model: The rule of a tree without splits.
        response_name: The heading, in place of the response's name.

    Returns:
        An object that prints as in R, and whose ``to_pandas()`` is R's data frame.

    Examples:
        >>> print(rpart_rules(rpart("mpg ~ .", data("mtcars")), cover=True))
         mpg                             cover
          13 when cyl >= 5 & hp >= 193     22%
          18 when cyl >= 5 & hp <  193     44%
          27 when cyl <  5                 34%
    """
    tree = tree_of(require_tree(x, "rpart_rules"))
    kind = _kind_of_rule(extra, tree)
    # R ranks and shortens the variables among all those in `splits`, competitors included.
    candidates = [] if x.splits is None else x.splits.index.unique().tolist()
    names = Names(tree, candidates, varlen, faclen)
    phrasing = Phrasing(
        tree,
        names,
        significant_digits(one_integer(digits, "digits", at_least=-22, at_most=22)),
        one_flag(roundint, "roundint"),
        one_flag(clip_facs, "clip_facs"),
        facsep,
        eq.strip(),
        lt.strip(),
        ge.strip(),
    )
    found = dict(paths_below(tree, tree.root, {}))
    first = [] if varorder is None else texts_of(varorder, "varorder")
    predictors = {one.name: one for one in tree.fit.schema.predictors}
    variables = [predictors[name] for name in by_importance(found.values(), candidates, first)]
    leaves = sorted(found, key=lambda leaf: _rank(leaf, tree, kind))
    paths = [found[leaf] for leaf in leaves]
    heading, chances = _chances(leaves, tree, kind) if kind in (4, 9) else ("", [])
    shares = [percentage(leaf.weight / tree.root.weight, _DECIMALS) for leaf in leaves]
    response = x.schema.response
    assert response is not None
    return Rules(
        response=response.name if response_name is None else response_name,
        numbers=[leaf.number for leaf in leaves],
        fitted=_fitted(leaves, tree, kind, phrasing.digits),
        chances=chances,
        chances_heading=heading,
        clauses=[phrasing.clauses(variable, paths) for variable in variables],
        covers=pad_all(shares, justify="right") if one_flag(cover, "cover") else [],
        style=match_arg(style, ("wide", "tall", "tallw"), "style"),
        nn=one_flag(nn, "nn"),
        eq=phrasing.eq,
        and_=and_.strip(),
        when=when.strip() if variables else null_model,
    )


def _kind_of_rule(extra: int | str, tree: Tree) -> int:
    """``extra=`` as one of the kinds that rules tell apart: 0 (regression), 4, 6, 8, 9 or 10."""
    kind = read_extra(extra, tree).kind
    if kind in (1, 2, 3):
        warn(f"rpart_rules() shows no counts, so extra={extra} is taken as 'auto'")
    return read_extra("auto", tree).kind if kind < 4 else {5: 4, 7: 6, 11: 10}.get(kind, kind)


def _class_chances(leaf: Node, tree: Tree, kind: int) -> tuple[float, ...]:
    chances = joint_probabilities(leaf, tree) if kind >= 9 else leaf.probabilities
    # Without the noise in their last bits, equal chances tie, and 3/8 always rounds the same way.
    return tuple(round(chance, 10) for chance in chances)


def _value(leaf: Node, tree: Tree, kind: int) -> float:
    if not kind:
        return leaf.value
    return _class_chances(leaf, tree, kind)[1 if kind in (6, 10) else leaf.fitted_class]


def _rank(leaf: Node, tree: Tree, kind: int) -> tuple[float, float]:
    by_second_class = kind in (4, 9) and len(tree.classes) == 2
    return leaf.value, _value(leaf, tree, {4: 6, 9: 10}[kind] if by_second_class else kind)


def _fitted(leaves: list[Node], tree: Tree, kind: int, digits: int) -> list[str]:
    if kind in (4, 9):
        return [tree.classes[leaf.fitted_class] for leaf in leaves]
    values = [_value(leaf, tree, kind) for leaf in leaves]
    return (
        [probability(one, _DECIMALS) for one in values] if kind else format_numbers(values, digits)
    )


def _chances(leaves: list[Node], tree: Tree, kind: int) -> tuple[str, list[str]]:
    """The heading of the classes' probabilities, and each leaf's in brackets."""
    rows = [probabilities(_class_chances(leaf, tree, kind), _DECIMALS) for leaf in leaves]
    width = max(len(cell) for row in rows for cell in row)
    heading = "".join(pad(name[:width], width, "right") + " " for name in tree.classes)
    width = 0 if len(tree.fit.ylevels or ()) == 2 else width  # R aligns only more than two.
    return heading, ["[" + " ".join(cell.rjust(width) for cell in row) + "]" for row in rows]
