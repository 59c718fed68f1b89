"""The screen of one cell in a notebook that follows knitr's options for pictures."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rstyle.graphics import pages

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(kw_only=True)
class ChunkDevice(pages.Device):
    """The screen, for one chunk.

    Attributes:
        size: The width and the height of its pages in inches, each of which may be left open.
        is_shown: Whether they reach the screen.
        before_page: Shows the text that belongs between two pages.
    """

    size: tuple[float | None, float | None]
    is_shown: bool
    before_page: Callable[[], None] | None = None

    def new_page(self) -> Figure:
        if not self.is_shown:
            return pages.windowless_page(self._page_inches())
        if self.before_page:
            from matplotlib import pyplot

            pyplot.show()
            self.before_page()
        return super().new_page()

    def is_open(self, page: Figure) -> bool:
        return not self.is_shown or super().is_open(page)

    def may_resize(self, axes: pages.Axes) -> bool:
        return not any(self.size) and super().may_resize(axes)

    def _page_inches(self) -> tuple[float, float]:
        width, height = super()._page_inches()
        return self.size[0] or width, self.size[1] or height


def use_as_screen(device: ChunkDevice) -> None:
    """Put `device` in place of every screen. A file that is open stays the active device."""
    devices = pages.open_devices()
    devices[:] = [device, *(d for d in devices if type(d) not in (pages.Device, ChunkDevice))]
