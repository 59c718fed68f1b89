"""What the folds' trees predict for their held-out rows."""

import numpy as np

from rstyle.kernels.records import Floats, Integers
from rstyle.models.trees.engine.cross_validation import fold_openings, plan_folds
from rstyle.models.trees.engine.growth import Grower
from rstyle.models.trees.engine.presorting import Presorted
from rstyle.models.trees.engine.problem import Control


def predict_held_out(
    presorted: Presorted, control: Control, groups: Integers, cps: Floats, details: bool
) -> Floats:
    """Row by complexity by detail: the value, and with `details` the node's class weights too."""
    grower = Grower(presorted, control, groups, details)
    risk = grower.root_risk()
    folds = plan_folds(groups, presorted.problem.weights, control.cp * risk)
    growths = grower.grow_all(folds)

    descending = np.argsort(-cps, kind="stable")
    ranks = descending.argsort()
    openings = fold_openings(folds, growths, cps[descending] * risk)
    parts = []
    for growth, opens in zip(growths, openings, strict=True):
        nodes = growth.sapling.nodes
        parents = nodes["parent"]
        reached = growth.sapling.where.astype(np.int64)[:, None].repeat(len(cps), axis=1)
        while (climbs := (opens[parents[reached]] > ranks) & (reached > 0)).any():
            reached[climbs] = parents[reached[climbs]]
        values = [nodes["value"] + (presorted.classes is not None)]
        if details:
            values += [*growth.sapling.class_weights.T, nodes["adjusted_weight"]]
        parts.append(np.column_stack(values)[reached])
    return np.concatenate(parts)[groups.argsort(kind="stable").argsort()]
