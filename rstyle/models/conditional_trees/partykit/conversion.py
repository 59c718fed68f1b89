"""`as_party`, which gives an rpart tree partykit's printout and picture."""

import numpy as np

from rstyle.declarations import declare
from rstyle.models.conditional_trees.engine.tree import NODE, SPLIT, Tree
from rstyle.models.conditional_trees.partition import Partition
from rstyle.models.conditional_trees.partykit.model import Party
from rstyle.models.model_terms import expanded_formula
from rstyle.models.trees.model import Rpart, require_tree
from rstyle.models.trees.saving import records_from


@declare("partykit")
def as_party(obj: Rpart | Party) -> Party:
    """An rpart tree in partykit's form, mostly for its `plot`.

    As in R, a leaf then predicts from its rows alone, whatever the `prior` and the `loss` were,
    and a response of numbers gives means even if rpart took them for classes.

    Args:
        obj: A tree from `rpart`.

    Examples:
        >>> print(as_party(rpart("Species ~ .", data("iris"))).to_text(header=False, footer=False))
        [1] root
        |   [2] Petal.Length < 2.45: setosa (n = 50, err = 0.0%)
        |   [3] Petal.Length >= 2.45
        |   |   [4] Petal.Width < 1.75: versicolor (n = 54, err = 9.3%)
        |   |   [5] Petal.Width >= 1.75: virginica (n = 46, err = 2.2%)
    """
    if isinstance(obj, Party):
        return obj
    fit = require_tree(obj, "as_party")
    y, weights, classes = fit.inputs.y, fit.inputs.weights, fit.classes
    if y is None:
        raise ValueError("as_party() needs the response, which a tree saved with y=False lacks")
    if fit.tree.is_split()[fit.tree.where].any():
        raise ValueError(
            "as_party() needs every training row in a leaf, and missing values left some above: "
            "fit with na_action=na_omit"
        )
    if classes and fit.schema.response and fit.schema.response.kind in ("integer", "double"):
        y, classes = np.array(classes.categories, np.float64)[y.astype(np.intp)], None
    weights = np.ones(len(y)) if weights is None else weights
    count = len(classes.levels) if classes else 0
    return Party(
        partition=Partition(_tree_of(fit), fit.tree.where, y, weights, count),
        rows=fit.rows,
        formula=expanded_formula(fit.schema),
        schema=fit.schema,
        classes=classes,
        call=None,
    )


def _tree_of(fit: Rpart) -> Tree:
    given = fit.tree
    rows = given.nodes["rows"]
    own = {
        "depth": [number.bit_length() - 1 for number in given.nodes["number"].tolist()],
        "left_share": np.roll(rows, -1) > rows[given.nodes["right"]],
    }
    shared = {name: given.nodes[name] for name in NODE.names or () if name not in own}
    splits = records_from({name: given.splits[name] for name in SPLIT.names or ()}, SPLIT)
    untested = np.empty((len(rows), 0))
    present = np.abs(given.directions)
    return Tree(
        records_from(shared | own, NODE), splits, given.directions, present, untested, untested
    )
