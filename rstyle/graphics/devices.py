"""R's functions that open and close a device: `png`, `pdf`, `dev_off` and their like."""

import atexit
import os
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.base import Vector
from rstyle.declarations import OUR_OWN, declare
from rstyle.graphics import pages
from rstyle.graphics.files import FileDevice, bitmap_inches, destination, inches_of
from rstyle.graphics.parameters import pass_over
from rstyle.runtime.arguments import checked_function, one_number
from rstyle.runtime.docstrings import shares_arguments

_OF_DEVICES = "type|title|compression|horizontal|useDingbats|colormodel|encoding"


@declare("grDevices", visible=False)
def png(
    filename: str | os.PathLike[str] = "Rplot%03d.png",
    width: float = 480,
    height: float = 480,
    units: str = "px",
    *,
    res: float = 72,
    **graphical: Any,
) -> None:
    """Send the pictures that follow to a PNG file, until `dev_off`.

    Args:
        filename: The file. ``%d`` or ``%03d`` in its name stands for the number of the page.
        width: The width, in `units`.
        height: The height, in `units`.
        units: ``"px"``, ``"in"``, ``"cm"`` or ``"mm"``.
        res: Pixels per inch. More makes text and lines larger for the same pixels.
        **graphical: R's cosmetic arguments, passed over with a warning.

    Examples:
        >>> path = getfixture("tmp_path") / "squares.png"
        >>> png(path, 800, 600, res=120)
        >>> ax = plot([1, 4, 9])
        >>> _ = dev_off()
        >>> path.exists()
        True
    """
    pass_over(png, graphical, _OF_DEVICES)
    _open_bitmap("png", filename, width, height, units, res)


@declare("grDevices", visible=False)
@shares_arguments(png)
def jpeg(
    filename: str | os.PathLike[str] = "Rplot%03d.jpeg",
    width: float = 480,
    height: float = 480,
    units: str = "px",
    *,
    res: float = 72,
    **graphical: Any,
) -> None:
    """Send the pictures that follow to a JPEG file, until `dev_off`.

    Examples:
        >>> jpeg(getfixture("tmp_path") / "squares.jpeg")
        >>> _ = dev_off()
    """
    pass_over(jpeg, graphical, _OF_DEVICES)
    _open_bitmap("jpeg", filename, width, height, units, res)


@declare("grDevices", visible=False)
@shares_arguments(png)
def tiff(
    filename: str | os.PathLike[str] = "Rplot%03d.tiff",
    width: float = 480,
    height: float = 480,
    units: str = "px",
    *,
    res: float = 72,
    **graphical: Any,
) -> None:
    """Send the pictures that follow to a TIFF file, until `dev_off`.

    Examples:
        >>> tiff(getfixture("tmp_path") / "squares.tiff")
        >>> _ = dev_off()
    """
    pass_over(tiff, graphical, _OF_DEVICES)
    _open_bitmap("tiff", filename, width, height, units, res)


@declare("grDevices", visible=False)
@shares_arguments(png)
def bmp(
    filename: str | os.PathLike[str] = "Rplot%03d.bmp",
    width: float = 480,
    height: float = 480,
    units: str = "px",
    *,
    res: float = 72,
    **graphical: Any,
) -> None:
    """Send the pictures that follow to a BMP file, until `dev_off`.

    Examples:
        >>> bmp(getfixture("tmp_path") / "squares.bmp")
        >>> _ = dev_off()
    """
    pass_over(bmp, graphical, _OF_DEVICES)
    _open_bitmap("bmp", filename, width, height, units, res)


@declare("grDevices", visible=False)
def pdf(
    file: str | os.PathLike[str] | None = "Rplots.pdf",
    width: float = 7,
    height: float = 7,
    **graphical: Any,
) -> None:
    """Send the pictures that follow to the pages of a PDF file, until `dev_off`.

    Args:
        file: The file, or None to keep nothing.
        width: The width in inches.
        height: The height in inches.
        **graphical: R's cosmetic arguments, passed over with a warning.

    Examples:
        >>> pdf(getfixture("tmp_path") / "powers.pdf", 6, 4)
        >>> first, second = plot([1, 4, 9]), plot([1, 8, 27])
        >>> _ = dev_off()
    """
    pass_over(pdf, graphical, _OF_DEVICES)
    path = None if file is None else destination(file)
    _open(FileDevice(path=path, format="pdf", inches=inches_of(width, height)))


@declare("grDevices", visible=False)
def svg(
    filename: str | os.PathLike[str] = "Rplot%03d.svg",
    width: float = 7,
    height: float = 7,
    **graphical: Any,
) -> None:
    """Send the pictures that follow to an SVG file, until `dev_off`.

    Args:
        filename: As in `png`.
        width: The width in inches.
        height: The height in inches.
        **graphical: R's cosmetic arguments, passed over with a warning.

    Examples:
        >>> svg(getfixture("tmp_path") / "squares.svg")
        >>> ax = plot([1, 4, 9])
        >>> _ = dev_off()
    """
    pass_over(svg, graphical)
    _open(FileDevice(path=destination(filename), format="svg", inches=inches_of(width, height)))


@declare("grDevices", visible=False)
def postscript(
    file: str | os.PathLike[str] = "Rplots.ps",
    *,
    width: float = 7,
    height: float = 7,
    **graphical: Any,
) -> None:
    """Send the pictures that follow to a PostScript file, until `dev_off`.

    Args:
        file: As in `pdf`, like `width` and `height`.
        **graphical: R's cosmetic arguments, passed over with a warning.

    Examples:
        >>> postscript(getfixture("tmp_path") / "squares.ps")
        >>> ax = plot([1, 4, 9])
        >>> _ = dev_off()
    """
    pass_over(postscript, graphical, _OF_DEVICES)
    _open(FileDevice(path=destination(file), format="ps", inches=inches_of(width, height)))


@declare("grDevices")
def dev_copy(device: Callable[..., None], *arguments: Any, **options: Any) -> Vector:
    """Open a device with the current page on it, for `dev_off` to write.

    Args:
        device: The function that opens it, such as `png` or `pdf`.
        *arguments: Its arguments, such as the file's name.
        **options: Its other arguments.

    Returns:
        The same as `dev_cur`.

    Examples:
        >>> ax = plot([1, 4, 9])
        >>> _ = dev_copy(png, getfixture("tmp_path") / "squares.png")
        >>> _ = dev_off()
    """
    current = pages.current_axes(None, "dev_copy")
    if file := options.pop("file", None) or options.pop("filename", None):
        arguments = (file, *arguments)  # The devices have two names for it.
    checked_function(device, "device")(*arguments, **options)
    copy = pages.active_device()
    copy.page, copy.current = current.figure.figure, current
    return dev_cur()


@declare(
    "grDevices", "dev.new", "x11", "X11", "quartz", "windows", visible=False, ignores_others=True
)
def dev_new(*ignored: object) -> None:
    """Start afresh on the screen, without what `par` set.

    Args:
        *ignored: R's sizes and titles, which change nothing.

    Examples:
        >>> dev_new()
        >>> ax = plot([1, 4, 9])
        >>> _ = dev_off()
    """
    pages.open_devices().append(pages.Device())


@declare("grDevices")
def dev_off() -> Vector:
    """Close the active device: finish its file, and forget what `par` set on it.

    Returns:
        The name and number of the device that is now active, as R prints them.

    Examples:
        >>> graphics_off()
        >>> pdf(None)
        >>> print(dev_off())
        null device
                  1
    """
    devices = pages.open_devices()
    if not devices:
        raise ValueError("dev_off() has no device to close: call png() or draw a picture first")
    devices.pop().close()
    return dev_cur()


@declare("grDevices")
def dev_cur() -> Vector:
    """The name and number of the active device.

    Examples:
        >>> graphics_off()
        >>> dev_cur()
        null device
                  1
    """
    names = ["null device", *_device_names()]
    return Vector([len(names)], names=names[-1:])


@declare("grDevices")
def dev_list() -> Vector | None:
    """The names and numbers of the open devices, or None if there are none.

    Examples:
        >>> graphics_off()
        >>> dev_list() is None
        True
    """
    names = _device_names()
    return Vector(range(2, len(names) + 2), names=names) if names else None


@declare("graphics", ignores_others=True)
def identify(*ignored: object) -> Vector:
    """The points that were clicked on: none, as in an R that is not interactive.

    Args:
        *ignored: R's points and their labels.

    Examples:
        >>> identify(c(1, 2), c(1, 4))
        integer(0)
    """
    return Vector(np.zeros(0, int))


@declare("graphics", visible=False, ignores_others=True)
def locator(n: int = 512) -> None:
    """The places that were clicked on: none, as in an R that is not interactive.

    Args:
        n: How many R would wait for.

    Examples:
        >>> locator(1) is None
        True
    """


@declare("grDevices", visible=False)
def graphics_off() -> None:
    """Close every device, as `dev_off` closes one.

    Examples:
        >>> _ = par(mfrow=c(2, 2))
        >>> graphics_off()
        >>> par("mfrow")
        [1] 1 1
    """
    while pages.open_devices():
        dev_off()


@declare(OUR_OWN, visible=False)
def show_pictures() -> None:
    """Open the latest pictures in windows, at the end of a script. A notebook needs no such call.

    Without a display it does nothing.

    Examples:
        >>> ax = plot([1, 4, 9])
        >>> show_pictures()
    """
    from matplotlib import pyplot

    figures = map(pyplot.figure, pyplot.get_fignums())
    if any(figure.canvas.required_interactive_framework for figure in figures):
        pyplot.show()


def _device_names() -> list[str]:
    # Under Rscript the screen is a PDF file.
    formats = (getattr(device, "format", "pdf") for device in pages.open_devices())
    return ["postscript" if name == "ps" else name for name in formats]


def _open_bitmap(
    format: str, filename: object, width: float, height: float, units: str, res: float
) -> None:
    inches = bitmap_inches(width, height, units, dpi := one_number(res, "res", above=0))
    _open(FileDevice(path=destination(filename), format=format, inches=inches, dpi=dpi))


def _open(device: FileDevice) -> None:
    pages.open_devices().append(device)
    # As in R, a script that forgets `dev_off` still gets its file.
    atexit.unregister(graphics_off)
    atexit.register(graphics_off)
