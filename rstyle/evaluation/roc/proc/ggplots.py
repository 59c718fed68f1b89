"""pROC's curves as a picture of plotnine's."""

from typing import Any

import pandas as pd

from rstyle.base.combine import c
from rstyle.declarations import declare
from rstyle.evaluation.roc.proc.curve import Roc
from rstyle.graphics.ggplot_values import for_plotnine
from rstyle.runtime.arguments import one_flag, shown
from rstyle.values.convert import is_list
from rstyle.values.labels import numbered_labels
from rstyle.values.lists import List, list_of

_AESTHETICS = {
    "colour": "color",
    "col": "color",
    "linewidth": "size",
    "lwd": "size",
    "lty": "linetype",
}


@declare("pROC", for_python=True, picture="starts")
def ggroc(data: Any, aes: Any = "color", legacy_axes: bool = False, **options: Any) -> Any:
    """ROC curves as a picture to which plotnine's layers can be added.

    Args:
        data: A result of `roc`, or a list of them.
        aes: What tells a list's curves apart, such as "linetype".
        legacy_axes: Whether to show 1 - specificity, rising, in place of the falling specificity.
        **options: The lines' `color`, `size`, `linetype` or `alpha`.

    Examples:
        >>> rprint(ggroc(roc(c(0, 0, 1, 1), c(1, 3, 2, 4), quiet=True), color="steelblue"))
    """
    import plotnine

    is_several = is_list(data) or isinstance(data, list)
    curves = list_of(data) if is_several else List.of([data])
    if not curves or not all(isinstance(curve, Roc) for curve in curves):
        raise TypeError(f"ggroc() needs a result of roc, or a list of them, not {shown(data)}")
    names = curves.names or numbered_labels(len(curves))
    points = pd.concat(
        pd.DataFrame(
            {
                "specificity": specificity,
                "1-specificity": curve.whole - specificity,
                "sensitivity": sensitivity,
                "name": name,
            }
        )
        for name, curve in zip(names, curves, strict=True)
        for specificity, sensitivity in [curve.rates()]
    ).astype({"name": pd.CategoricalDtype(names)})
    marks = {_AESTHETICS.get(each, each): "name" for each in c(aes)} if is_several else {}
    style = {
        (role := _AESTHETICS.get(name, name)): for_plotnine(x, role) for name, x in options.items()
    }
    is_rising = one_flag(legacy_axes, "legacy_axes")
    mapping = plotnine.aes("1-specificity" if is_rising else "specificity", "sensitivity", **marks)
    picture = plotnine.ggplot(points, mapping) + plotnine.geom_path(**style)
    return picture if is_rising else picture + plotnine.scale_x_reverse()
