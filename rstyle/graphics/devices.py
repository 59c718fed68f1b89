"""R's functions that open and close a device: `png`, `pdf`, `dev_off` and their like."""

from __future__ import annotations

import atexit
import io
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.base import Vector
from rstyle.declarations import OUR_OWN, declare
from rstyle.graphics import pages
from rstyle.graphics.parameters import pass_over
from rstyle.runtime import limits
from rstyle.runtime.arguments import checked_function, match_arg, one_number, shown
from rstyle.runtime.writing import write_file

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.backends.backend_pdf import PdfPages
    from matplotlib.figure import Figure

UNITS_PER_INCH = {"in": 1.0, "cm": 2.54, "mm": 25.4}
_OF_DEVICES = "type|title|compression|horizontal|useDingbats|colormodel|encoding"
_PAGE_NUMBER = re.compile(r"%(0?\d?)d")
# The default level takes up to a sixth of a picture's time, to save a few kilobytes.
_QUICK_PNG: dict[str, Any] = {"pil_kwargs": {"compress_level": 2}}


@dataclass(kw_only=True)
class _FileDevice(pages.Device):
    """Writes each page when it is finished. As in R, its pages never reach the screen."""

    path: Path | None
    format: str
    inches: tuple[float, float]
    dpi: float = 72
    pages_written: int = 0
    book: PdfPages | None = None
    book_content: io.BytesIO = field(default_factory=io.BytesIO)

    def new_page(self) -> Figure:
        self._write_page()
        return pages.windowless_page(self.inches, self.dpi)

    def is_open(self, page: Figure) -> bool:
        return True

    def may_resize(self, axes: Axes) -> bool:
        return False

    def close(self) -> None:
        try:
            self._write_page()
        finally:
            if self.book is not None:
                self.book.close()
            if self.book_content.tell() and self.path is not None:
                write_file(self.path, self.book_content.getvalue())

    def _write_page(self) -> None:
        page, self.page = self.page, None
        if page is None or self.path is None:
            return
        self.pages_written += 1
        name = _PAGE_NUMBER.sub(lambda found: f"{self.pages_written:{found[1]}}", self.path.name)
        with _laid_out(page, self.inches):
            if self.format == "pdf" and name == self.path.name:
                from matplotlib.backends.backend_pdf import PdfPages

                self.book = self.book or PdfPages(self.book_content)
                self.book.savefig(page)
            elif self.format == "ps" and name == self.path.name:  # One document follows another.
                page.savefig(self.book_content, format="ps")
            else:
                options = _QUICK_PNG if self.format == "png" else {}
                picture = io.BytesIO()
                page.savefig(picture, format=self.format, dpi=self.dpi, **options)
                write_file(self.path.with_name(name), picture.getvalue())


@contextmanager
def _laid_out(page: Figure, inches: tuple[float, float]) -> Iterator[None]:
    """A page at a size, for a while. With a layout engine on it, `savefig` would draw it twice."""
    engine, size = page.get_layout_engine(), page.get_size_inches()
    page.set_size_inches(inches, forward=False)
    if engine:
        engine.execute(page)
        page.set_layout_engine(None)
    try:
        yield
    finally:  # After `dev_copy` the page is still another device's.
        page.set_size_inches(size[0], size[1], forward=False)
        page.set_layout_engine(engine)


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

    Args:
        filename: As in `png`, like `width`, `height`, `units` and `res`.
        **graphical: R's cosmetic arguments, passed over with a warning.

    Examples:
        >>> jpeg(getfixture("tmp_path") / "squares.jpeg")
        >>> ax = plot([1, 4, 9])
        >>> _ = dev_off()
    """
    pass_over(jpeg, graphical, _OF_DEVICES)
    _open_bitmap("jpeg", filename, width, height, units, res)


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
    path = None if file is None else _destination(file)
    _open(_FileDevice(path=path, format="pdf", inches=_inches(width, height)))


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
    _open(_FileDevice(path=_destination(filename), format="svg", inches=_inches(width, height)))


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
    _open(_FileDevice(path=_destination(file), format="ps", inches=_inches(width, height)))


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


def _open(device: _FileDevice) -> None:
    pages.open_devices().append(device)
    # As in R, a script that forgets `dev_off` still gets its file.
    atexit.unregister(graphics_off)
    atexit.register(graphics_off)


def _open_bitmap(
    format: str, filename: object, width: float, height: float, units: str, res: float
) -> None:
    dpi = one_number(res, "res", above=0)
    per_inch = {"px": dpi, **UNITS_PER_INCH}
    inches = _inches(width, height, per_inch[match_arg(units, list(per_inch), "units")])
    limits.PICTURE_PIXELS.check(inches[0] * inches[1] * dpi**2, "the picture", "are units= right?")
    _open(_FileDevice(path=_destination(filename), format=format, inches=inches, dpi=dpi))


def _inches(width: float, height: float, per_inch: float = 1) -> tuple[float, float]:
    across, down = one_number(width, "width", above=0), one_number(height, "height", above=0)
    return across / per_inch, down / per_inch


def _destination(filename: object) -> Path:
    if not isinstance(filename, str | os.PathLike):
        raise TypeError(f"the file name must be text or a path, not {shown(filename)}")
    path = Path(filename).expanduser().absolute()
    if not path.parent.is_dir():
        raise ValueError(f"cannot write {str(filename)!r}: there is no folder {str(path.parent)!r}")
    if path.is_dir():
        raise ValueError(f"cannot write {str(filename)!r}: it is a folder")
    return path
