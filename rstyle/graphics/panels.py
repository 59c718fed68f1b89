"""`par`, which divides a page into panels."""

from collections.abc import Mapping
from typing import Any

from rstyle.declarations import declare
from rstyle.graphics import pages
from rstyle.graphics.parameters import numbers_of, pass_over
from rstyle.runtime import limits
from rstyle.runtime.arguments import shown
from rstyle.values.lists import plain_list


@declare("graphics", visible=False)
def par(
    settings: Mapping[str, Any] | None = None,
    /,
    *,
    mfrow: object = None,
    mfcol: object = None,
    no_readonly: bool = False,
    **graphical: Any,
) -> dict[str, Any]:
    """Divide the next pages into panels, which the pictures that follow fill in turn.

    Args:
        settings: What an earlier call returned, to go back to it.
        mfrow: The numbers of rows and columns, filled row by row.
        mfcol: The same, filled column by column.
        no_readonly: Changes nothing: all that is returned can be set.
        **graphical: R's other parameters, such as ``mar``, are passed over with a warning.

    Returns:
        The settings before the call.

    Examples:
        >>> old = par(mfrow=c(1, 2))
        >>> left, right = plot([1, 4, 9]), plot([1, 8, 27])
        >>> left.figure is right.figure
        True
        >>> par(old).r.mfrow
        (1, 2)
    """
    if settings is not None:
        if not isinstance(settings := plain_list(settings), Mapping):
            raise TypeError(f"par() takes named settings such as mfrow=, not {shown(settings)}")
        return par(**{"mfrow": mfrow, "mfcol": mfcol, **settings, **graphical})
    pass_over(par, graphical)
    device = pages.active_device()
    before = {"mfcol" if device.by_column else "mfrow": device.shape}
    for name, shape in (("mfrow", mfrow), ("mfcol", mfcol)):
        if shape is not None:
            device.divide(_panel_shape(shape, name), by_column=name == "mfcol")
    return before


def _panel_shape(shape: object, name: str) -> tuple[int, int]:
    counts = numbers_of(shape, name)
    if len(counts) != 2 or not (counts >= 1).all():
        raise ValueError(
            f"{name} must be the numbers of rows and columns, such as c(1, 2), not {shown(shape)}"
        )
    limits.PICTURE_PANELS.check(counts.prod(), name)
    return int(counts[0]), int(counts[1])
