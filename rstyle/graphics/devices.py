"""R's functions that open and close a device: `png`, `pdf`, `dev_off` and their like."""

from __future__ import annotations

import atexit
import io
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rstyle.base import Vector
from rstyle.declarations import OUR_OWN, declare
from rstyle.graphics import pages
from rstyle.graphics.parameters import pass_over
from rstyle.runtime import limits
from rstyle.runtime.arguments import match_arg, one_number, shown
from rstyle.runtime.writing import write_file

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.backends.backend_pdf import PdfPages
    from matplotlib.figure import Figure

UNITS_PER_INCH = {"in": 1.0, "cm": 2.54, "mm": 25.4}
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
            if self.book is not None and self.path is not None:
                self.book.close()
                write_file(self.path, self.book_content.getvalue())

    def _write_page(self) -> None:
        page, self.page = self.page, None
        if page is None or self.path is None:
            return
        self.pages_written += 1
        _settle_layout(page)
        name = _PAGE_NUMBER.sub(lambda found: f"{self.pages_written:{found[1]}}", self.path.name)
        if self.format == "pdf" and name == self.path.name:
            from matplotlib.backends.backend_pdf import PdfPages

            self.book = self.book or PdfPages(self.book_content)
            self.book.savefig(page)
        else:
            options = _QUICK_PNG if self.format == "png" else {}
            picture = io.BytesIO()
            page.savefig(picture, format=self.format, dpi=self.dpi, **options)
            write_file(self.path.with_name(name), picture.getvalue())


def _settle_layout(page: Figure) -> None:
    """Lay the page out now: with an engine on it, `savefig` would draw everything twice."""
    if engine := page.get_layout_engine():
        engine.execute(page)
        page.set_layout_engine(None)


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
    pass_over(png, graphical)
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
    """Send the pictures that follow to a JPEG file, until `dev_off`. The arguments are `png`'s.

    Examples:
        >>> jpeg(getfixture("tmp_path") / "squares.jpeg")
        >>> ax = plot([1, 4, 9])
        >>> _ = dev_off()
    """
    pass_over(jpeg, graphical)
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
    pass_over(pdf, graphical)
    path = None if file is None else _destination(file)
    _open(_FileDevice(path=path, format="pdf", inches=_inches(width, height)))


@declare("grDevices", visible=False)
def svg(
    filename: str | os.PathLike[str] = "Rplot%03d.svg",
    width: float = 7,
    height: float = 7,
    **graphical: Any,
) -> None:
    """Send the pictures that follow to an SVG file, until `dev_off`. Sizes are in inches.

    Examples:
        >>> svg(getfixture("tmp_path") / "squares.svg")
        >>> ax = plot([1, 4, 9])
        >>> _ = dev_off()
    """
    pass_over(svg, graphical)
    _open(_FileDevice(path=_destination(filename), format="svg", inches=_inches(width, height)))


@declare(
    "grDevices", "dev.new", "x11", "X11", "quartz", "windows", visible=False, ignores_others=True
)
def dev_new(*ignored: object) -> None:
    """Start afresh on the screen, without what `par` set. R's sizes and titles are `ignored`.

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
    # Under Rscript the screen is a PDF file.
    name = getattr(devices[-1], "format", "pdf") if devices else "null device"
    return Vector([len(devices) + 1], names=[name])


@declare("grDevices", visible=False)
def graphics_off() -> None:
    """Close every device, as `dev_off` closes one.

    Examples:
        >>> _ = par(mfrow=c(2, 2))
        >>> graphics_off()
        >>> par().r.mfrow
        (1, 1)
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
