"""`summary` of a tree."""

from typing import Any

import numpy as np

from rstyle.display import r_text, summary
from rstyle.formatting.numbers import format_number
from rstyle.formatting.settings import settings
from rstyle.models.deviance_trees.model import DevianceTree
from rstyle.models.deviance_trees.prediction import deviance, misclass_tree, residuals
from rstyle.models.deviance_trees.printouts import rounded_texts
from rstyle.models.trees.fields import LEAF
from rstyle.values.arrays import Vector
from rstyle.values.cells import Cells
from rstyle.values.columns import as_column
from rstyle.values.factor import Factor
from rstyle.values.lists import ClassedList


class TreeSummary(ClassedList):
    """A tree's `size`, its deviance `dev` and `df`, and its `misclass` or its `residuals`."""

    r_classes = ("summary.tree",)

    def to_text(self, digits: int | None = None) -> str:
        digits = max(settings.digits - 3, 1)

        def ratio(part: float, whole: float, *, rounded: bool) -> str:
            with np.errstate(divide="ignore", invalid="ignore"):
                [share] = rounded_texts(np.array([part], float) / float(whole), digits)
            [top] = rounded_texts(np.array([part], float), digits if rounded else settings.digits)
            return f"{share} = {top} / {format_number(float(whole))} "

        lines = [self["type"].rstrip(), *filter(None, [self["call"]])]
        if "used" in self:
            used = Vector.of(Cells(as_column(self["used"]).texts(), "character"))
            lines += ["Variables actually used in tree construction:", r_text(used)]
        lines += [
            f"Number of terminal nodes:  {self['size']} ",
            f"Residual mean deviance:  {ratio(self['dev'], self['df'], rounded=True)}",
        ]
        if "misclass" in self:
            errors = ratio(*self["misclass"].values, rounded=False)
            return "\n".join([*lines, f"Misclassification error rate: {errors}"])
        spread = summary(self["residuals"], digits=digits)
        return "\n".join([*lines, "Distribution of residuals:", r_text(spread)])


@summary.register(DevianceTree)
def _summary(object: DevianceTree) -> TreeSummary:
    tree, names = object.tree, object.schema.names
    used = list(dict.fromkeys(tree.primaries()["variable"].tolist()))
    size, weight = len(tree.nodes) // 2 + 1, float(tree.nodes["weight"][0])
    task = "Classification" if object.classes else "Regression"
    members: dict[str, Any] = {"call": object.call, "type": f"\n{task} tree:\n"}
    if len(used) < len(names):
        members["used"] = Factor.of(Cells(np.array(used, np.int32) + 1, "factor", (LEAF, *names)))
    members |= {"size": size, "df": weight - size, "dev": deviance(object)}
    if object.classes:
        members["misclass"] = Vector([misclass_tree(object), weight])
    else:
        members["residuals"] = residuals(object)
    return TreeSummary.of(members.values(), tuple(members))
