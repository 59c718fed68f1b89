"""The picture of one of mlbench's artificial problems."""

from typing import Any

from rstyle.base.coercion import as_integer
from rstyle.base.frames import as_data_frame
from rstyle.datasets.simulated import Problem
from rstyle.graphics.generics import plot, plot_method
from rstyle.graphics.pages import Axes


@plot_method.register(Problem)
def _plot_problem(x: Problem, **options: Any) -> Axes:
    """Its points, with a colour for each class."""
    points = as_data_frame(x["x"])
    labels = {"xlab": "", "ylab": ""} if points.shape[1] == 2 else {}
    return plot(points, **{"col": as_integer(x["classes"]), **labels, **options})
