"""The fill of each node, from ``box_palette=``."""

import re
from collections.abc import Sequence

import numpy as np

from rstyle.graphics.colours import Colour, as_colour, class_colour, colour_of, colours_of, tint
from rstyle.graphics.parameters import Floats, texts_of
from rstyle.models.trees.pictures.nodes import Tree

_HUES = {
    "Gy": "#737373",
    "Gn": "#009E73",
    "Bu": "#2B8CCE",
    "Bl": "#2B8CCE",
    "Bn": "#A6761D",
    "Or": "#E69F00",
    "Rd": "#D55E00",
    "Pu": "#9970AB",
    "Yl": "#F0E442",
}
_LONG_NAMES = {
    "Grays": "Gy",
    "Greys": "Gy",
    "Greens": "Gn",
    "Blues": "Bu",
    "Browns": "Bn",
    "Oranges": "Or",
    "Reds": "Rd",
    "Purples": "Pu",
}
_NAMED = re.compile(f"({'|'.join(_HUES)}){{1,3}}")
_PALEST, _DEEPEST = 0.12, 0.72


def node_fills(tree: Tree, palette: object, threshold: float | None) -> tuple[list[Colour], ...]:
    """The fill of each node, and the colour of each class if the classes have their own.

    Args:
        tree: The tree.
        palette: ``"auto"``, the name of a palette, one such name for each class, or colours.
        threshold: The fitted value at which a palette of two hues changes hue.
    """
    names = [name or "0" for name in texts_of(palette, "box_palette")]
    backwards = len(names) == 1 and names[0].startswith("-")
    names = [names[0][1:]] if backwards else names
    step = -1 if backwards else 1
    classes = len(tree.classes)
    if [name.lower() for name in names] == ["auto"]:
        if classes > 2:
            return _by_class(tree, [class_colour(position) for position in range(classes)][::step])
        names = ["BuOr" if classes else "Bu"]
    named = [_hues(name) for name in names]
    if len(named) > 1 and all(named):
        return _by_class(tree, [hues[0] for hues in named])
    if named and named[0]:
        return _by_value(tree, _ramp(named[0])[::step], len(named[0]) == 2, threshold), []
    colours = [as_colour(row) for row in colours_of(names or 0, "box_palette")]
    return _by_value(tree, colours, False, None), []


def _hues(name: str) -> list[Colour]:
    short = _LONG_NAMES.get(name, name)
    return [colour_of(_HUES[key]) for key in re.findall("..", short) if _NAMED.fullmatch(short)]


def _ramp(hues: list[Colour]) -> list[Colour]:
    """From pale to deep for one hue, through pale for two, and from hue to hue for three."""
    strengths = np.linspace(_PALEST, _DEEPEST, 9).tolist()
    if len(hues) == 3:
        stops = np.array([tint(hue, _DEEPEST) for hue in hues])
        rows = np.vstack(
            [np.linspace(stops[0], stops[1], 5), np.linspace(stops[1], stops[2], 5)[1:]]
        )
        return [as_colour(row) for row in rows]
    lower = [tint(hue, strength) for hue in hues[:-1] for strength in reversed(strengths)]
    return lower + [tint(hues[-1], strength) for strength in strengths]


def _by_class(tree: Tree, hues: list[Colour]) -> tuple[list[Colour], list[Colour]]:
    """Each class in its own hue, the deeper the surer the node is of it."""
    if not tree.classes:
        raise ValueError("box_palette can list a palette for each class only in a tree of classes")
    hues = [hues[position % len(hues)] for position in range(len(tree.classes))]
    ends = (1 / len(hues), 1), (2 * _PALEST, _DEEPEST)
    fills = [
        tint(hues[node.fitted_class], float(np.interp(node.confidence, *ends)))
        for node in tree.nodes
    ]
    return fills, [tint(hue, _DEEPEST) for hue in hues]


def _by_value(
    tree: Tree, colours: Sequence[Colour], diverging: bool, threshold: float | None
) -> list[Colour]:
    two_classes = len(tree.classes) == 2
    values = np.array([node.probabilities[1] if two_classes else node.value for node in tree.nodes])
    if len(tree.classes) > 2:
        places = (values - 1) / (len(tree.classes) - 1)
    elif not diverging:
        places = _ranks(values)
    else:
        middle = 0.5 if two_classes else np.median(values)
        above = values > (middle if threshold is None else threshold)
        places = np.empty(len(values))
        places[~above], places[above] = _ranks(values[~above]) * 0.49, _ranks(values[above])
        places[above] = 0.51 + places[above] * 0.49
    return [colours[min(int(place * len(colours)), len(colours) - 1)] for place in places]


def _ranks(values: Floats) -> Floats:
    """The place of each value among the distinct ones, between 0 and 1."""
    distinct, positions = np.unique(values, return_inverse=True)
    ranks: Floats = (positions + 0.5) / max(len(distinct), 1)
    return ranks
