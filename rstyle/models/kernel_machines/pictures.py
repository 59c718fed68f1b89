"""`plot` of a ksvm: its decision values across the plane of its two predictors."""

from typing import Any

import numpy as np

from rstyle.graphics import pages
from rstyle.graphics.frames import fix_limits, set_titles
from rstyle.graphics.generics import plot_method
from rstyle.graphics.pages import Axes
from rstyle.graphics.parameters import pass_over
from rstyle.models.kernel_machines.model import KernelMachine
from rstyle.models.kernel_machines.outputs import decisions_of
from rstyle.models.support_vectors.new_rows import scaled_rows
from rstyle.runtime.arguments import one_integer

_BANDS = 20


@plot_method.register(KernelMachine)
def plot_ksvm(
    x: KernelMachine,
    data: object = None,
    grid: int = 100,
    *,
    main: object = "SVM classification plot",
    xlab: object = None,
    ylab: object = None,
    xlim: object = None,
    ylim: object = None,
    ax: Axes | None = None,
    **graphical: Any,
) -> Axes:
    """The support vectors are filled. The other rows of `data` are open, by predicted class."""
    pass_over(plot_ksvm, graphical)
    machine, scales = x.machine, x.scales
    if len(machine.classes) != 2 or x.design.width != 2:
        raise ValueError("plot() of a ksvm needs two classes and two numeric predictors")
    steps = one_integer(grid, "grid", at_least=2, at_most=2000)
    ax = pages.new_axes(ax)

    def draw(rows: Any, is_second: Any, fill: str) -> None:
        up, across = (rows * scales.spread + scales.centre).T  # As in R, the first goes up.
        for marker, chosen in (("^", ~is_second), ("o", is_second)):
            ax.plot(across[chosen], up[chosen], marker, color="black", markerfacecolor=fill, ms=5)

    if data is not None:
        rows = scaled_rows(x.schema.source_of(data), x.schema, x.design, scales).x
        draw(rows, decisions_of(machine, rows)[0] > 0, "none")
    draw(machine.vectors, x.response[machine.index] == machine.classes[1], "black")
    fix_limits(ax, xlim, ylim)

    across, up = np.meshgrid(np.linspace(*ax.get_xlim(), steps), np.linspace(*ax.get_ylim(), steps))
    plane = scales.predictors(np.column_stack((up.ravel(), across.ravel())))
    values = decisions_of(machine, plane).reshape(across.shape)
    reach = np.abs(values).max()
    bands = ax.contourf(
        across, up, values, _BANDS, cmap="RdBu", vmin=-1.5 * reach, vmax=1.5 * reach
    )
    ax.figure.colorbar(bands, ax=ax)
    set_titles(ax, None, *x.design.names[::-1])
    set_titles(ax, main, xlab, ylab)
    return ax
