"""The device that writes pages to files, and the checks of a file's name and size."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rstyle.graphics import pages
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
class FileDevice(pages.Device):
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
                write_file(self.path.with_name(name), content_of(page, self.format, self.dpi))


def content_of(page: Figure, format: str, dpi: float) -> bytes:
    """A page as the bytes of a file."""
    from PIL import Image

    file = io.BytesIO()
    if format == "bmp":  # matplotlib lacks it, and depends on Pillow.
        Image.open(io.BytesIO(content_of(page, "png", dpi))).convert("RGB").save(file, "bmp")
    else:
        page.savefig(file, format=format, dpi=dpi, **_QUICK_PNG if format == "png" else {})
    return file.getvalue()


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


def inches_of(width: float, height: float, per_inch: float = 1) -> tuple[float, float]:
    """A page's size, from the user's numbers."""
    across, down = one_number(width, "width", above=0), one_number(height, "height", above=0)
    return across / per_inch, down / per_inch


def bitmap_inches(width: float, height: float, units: str, dpi: float) -> tuple[float, float]:
    """The same in any of R's units, for a page whose pixels must fit in memory."""
    per_inch = {"px": dpi, **UNITS_PER_INCH}
    inches = inches_of(width, height, per_inch[match_arg(units, list(per_inch), "units")])
    limits.PICTURE_PIXELS.check(inches[0] * inches[1] * dpi**2, "the picture", "are units= right?")
    return inches


def destination(filename: object) -> Path:
    """The path of a file that can be written later, whatever the working folder is by then."""
    if not isinstance(filename, str | os.PathLike):
        raise TypeError(f"the file name must be text or a path, not {shown(filename)}")
    path = Path(filename).expanduser().absolute()
    if not path.parent.is_dir():
        raise ValueError(f"cannot write {str(filename)!r}: there is no folder {str(path.parent)!r}")
    if path.is_dir():
        raise ValueError(f"cannot write {str(filename)!r}: it is a folder")
    return path
