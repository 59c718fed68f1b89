"""`par` and `layout`, which divide a page into panels and set how its pictures look."""

from collections.abc import Mapping
from typing import Any

from rstyle.base.kinds import is_character
from rstyle.declarations import declare
from rstyle.graphics import pages
from rstyle.graphics.frames import fix_limits
from rstyle.graphics.looks import set_scales
from rstyle.graphics.pages import Axes
from rstyle.graphics.parameters import PAR_DEFAULTS, numbers_of, pass_over, texts_of
from rstyle.language import tree
from rstyle.runtime import limits
from rstyle.runtime.arguments import did_you_mean, shown
from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.arrays import Vector
from rstyle.values.convert import is_null
from rstyle.values.lists import List, plain_list

_FIXED = {"fg": "black"}  # It can be read, and setting it is passed over.


def _only_asks(call: tree.Call) -> bool:
    return all(
        each.name == "no.readonly" or (not each.name and isinstance(each.value, tree.Text))
        for each in call.arguments
    )


@declare("graphics", visible=False, visible_if=_only_asks)
def par(
    *asked: object,
    mfrow: object = None,
    mfcol: object = None,
    no_readonly: bool = False,
    **graphical: Any,
) -> Any:
    """Divide the next pages into panels, and set how the pictures that follow look.

    The parameters that are drawn are ``las``, ``bty``, ``pty``, ``ann``, ``xaxt``, ``yaxt``,
    ``xaxs``, ``yaxs``, and the ``cex``, ``col`` and ``font`` of ``_main``, ``_lab`` and ``_axis``.
    Every picture takes them too, with ``log``, ``asp``, ``axes`` and ``frame_plot``. Here ``col``,
    ``pch``, ``cex``, ``lty`` and ``lwd`` are defaults for points and lines, and ``new=True`` puts
    the next picture over the last. Margins such as ``mar`` are accepted, and fit the labels anyway.

    Args:
        *asked: What an earlier call returned, to go back to it. Or names, to get their values:
            ``"usr"`` gives the ends of the current picture's axes, and ``usr=`` sets them.
        mfrow: The numbers of rows and columns of panels, which pictures fill row by row.
        mfcol: The same, filled column by column.
        no_readonly: Changes nothing: all that is returned can be set.
        **graphical: The parameters to set.

    Returns:
        The values before the call: of those that are named, or else of all.

    Examples:
        >>> old = par(mfrow=c(1, 2), las=2)
        >>> left, right = plot([1, 4, 9]), plot([1, 8, 27])
        >>> left.figure is right.figure
        True
        >>> par(old).r.mfrow
        [1] 1 2
    """
    names: list[str] = []
    given = {"mfrow": mfrow, "mfcol": mfcol}
    for each in map(plain_list, asked):
        if isinstance(each, Mapping):
            given |= {name.replace(".", "_"): value for name, value in each.items()}
        elif is_null(each) or is_character(each):
            names += texts_of(each, "the name of a parameter")
        else:  # As in lessons' on.exit(par(usr)), which R passes over too.
            warn("argument 1 does not name a graphical parameter", RWarning)
    given = {name: value for name, value in (given | graphical).items() if not is_null(value)}
    known = {*PAR_DEFAULTS, "mfrow", "mfcol", "usr"}
    pass_over(par, {name: value for name, value in given.items() if name not in known})
    given = {name: value for name, value in given.items() if name in known}
    device = pages.active_device()
    if len(names) == 1 and not given:
        return _value_of(names[0], device)
    names = [*names, *(name.replace("_", ".") for name in given)]
    if not (names or graphical):
        order = "mfcol" if device.grid.by_column else "mfrow"
        names = sorted([order, *(name.replace("_", ".") for name in PAR_DEFAULTS)])
    before = List([_value_of(name, device) for name in names], tuple(names))
    for name, value in given.items():
        if name in PAR_DEFAULTS:
            device.settings[name] = value
        elif name == "usr":
            _set_corners(device, value)
        else:
            device.divide(pages.Grid.even(_panel_shape(value, name), by_column=name == "mfcol"))
    return before


@declare("graphics", visible=False, ignores=("respect",))
def layout(mat: object, widths: object = 1, heights: object = 1) -> int:
    """Divide the next pages into panels of unequal sizes.

    Args:
        mat: A matrix with, in each cell of a grid, the number of the picture that covers it, or 0.
        widths: The relative width of each column.
        heights: The relative height of each row.

    Returns:
        The number of panels.

    Examples:
        >>> _ = layout(matrix(c(1, 1, 2, 3), 2, byrow=True), heights=c(2, 1))
        >>> top, left, right = plot([1, 4]), plot([1, 8]), plot([1, 16])
        >>> top.figure is right.figure
        True
        >>> _ = layout(1)
    """
    pages.active_device().divide(grid := pages.Grid.of(mat, widths, heights))
    return int(grid.numbers.max())


@declare("graphics", "plot.new", "frame", visible=False, picture="starts")
def plot_new() -> Axes:
    """Start an empty picture whose axes run from 0 to 1, as for a legend in a panel of its own.

    Examples:
        >>> plot_new().viewLim.intervalx.tolist()
        [-0.04, 1.04]
    """
    fix_limits(ax := pages.bare_axes(None), (0, 1), (0, 1))
    return ax


@declare("graphics", visible=False, picture="adds")
def plot_window(
    xlim: object, ylim: object, log: str = "", asp: float | None = None, **graphical: Any
) -> Axes:
    """Give the current picture new axes, as after `plot_new`.

    Args:
        xlim: As in `plot_default`, like `ylim`, `log` and `asp`.
        **graphical: R's graphical parameters; see `par`.

    Examples:
        >>> ax = plot_new()
        >>> plot_window(c(0, 100), c(0, 1)).get_xlim()[1].item()
        104.0
    """
    pass_over(plot_window, graphical)
    set_scales(ax := pages.current_axes(None, "plot_window"), log, asp)
    fix_limits(ax, xlim, ylim)
    return ax


def _value_of(name: str, device: pages.Device) -> Any:
    if name in ("mfrow", "mfcol"):
        return Vector(device.grid.numbers.shape)
    if name in _FIXED:
        return _FIXED[name]
    if name == "usr":
        if (ax := device.current) is None:
            return Vector([0.0, 1.0, 0.0, 1.0])
        corners = ax.transScale.transform(ax.viewLim.get_points())  # Logarithms, on such a scale.
        return Vector(corners.T.ravel())
    if (key := name.replace(".", "_")) not in PAR_DEFAULTS:
        raise ValueError(f"par() has no parameter {name!r}{did_you_mean(name, PAR_DEFAULTS)}")
    value = device.settings.get(key, PAR_DEFAULTS[key])
    return Vector(value) if isinstance(value, tuple) else value


def _set_corners(device: pages.Device, usr: object) -> None:
    """Other coordinates for what is added. They get axes of their own, so the rest stays put."""
    if len(ends := numbers_of(usr, "usr")) != 4:
        raise ValueError(f"usr must be the four ends of the axes, not {shown(usr)}")
    if (ax := device.current) is not None:
        device.current = over = ax.inset_axes((0, 0, 1, 1), xlim=ends[:2], ylim=ends[2:])
        over.set_axis_off()


def _panel_shape(shape: object, name: str) -> tuple[int, int]:
    counts = numbers_of(shape, name)
    if len(counts) != 2 or not (counts >= 1).all():
        raise ValueError(
            f"{name} must be the numbers of rows and columns, such as c(1, 2), not {shown(shape)}"
        )
    limits.PICTURE_PANELS.check(counts.prod(), name)
    return int(counts[0]), int(counts[1])
