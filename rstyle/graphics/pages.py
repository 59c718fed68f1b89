"""Where the next picture goes: R's devices, pages and panels, on matplotlib's figures and axes."""

from __future__ import annotations

from collections import ChainMap, deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib import import_module
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from rstyle.conventions import PICTURE_KEYWORDS, keywords_in_force
from rstyle.graphics.looks import dress
from rstyle.graphics.parameters import PAR_DEFAULTS, Floats, numbers_of, recycled
from rstyle.runtime import limits
from rstyle.runtime.arguments import one_flag, shown

if TYPE_CHECKING:
    from matplotlib.axes import Axes as Axes
    from matplotlib.figure import Figure
    from matplotlib.gridspec import SubplotSpec
else:
    Axes = Any  # So that the annotations of pictures do not import matplotlib.

_PAGE_INCHES = (7.0, 5.0)
_PANEL_INCHES = (5.0, 4.2)
_LARGEST_PAGE_INCHES = 16.0
_PAD_INCHES = 0.1
# pyplot keeps every figure until it is closed, and complains at twenty.
_OPEN_PAGES = 16


@dataclass(frozen=True)
class Grid:
    """How a page is divided: the number of the panel that covers each cell, and their sizes."""

    numbers: Floats
    widths: Floats | None = None
    heights: Floats | None = None
    by_column: bool = False
    gap: float = 0.03

    @classmethod
    def of(cls, mat: object, widths: object, heights: object) -> Grid:
        """From the user's matrix of panels, and any relative sizes of its columns and rows."""
        numbers = np.asarray(mat, dtype=float)
        numbers = numbers if numbers.ndim == 2 else numbers.reshape(-1, 1)
        limits.PICTURE_PANELS.check(numbers.size, "mat")
        used = np.unique(numbers[numbers != 0])
        if not len(used) or (used != np.arange(1, len(used) + 1)).any():
            raise ValueError(
                f"mat must number the panels from 1 without a gap, not {used.tolist()}"
            )
        given = zip(("widths", "heights"), (widths, heights), numbers.T.shape, strict=True)
        across, down = (
            None if sizes is None else recycled(numbers_of(sizes, name), count, name)
            for name, sizes, count in given
        )
        return cls(numbers, across, down)

    @classmethod
    def even(cls, shape: tuple[int, int] = (1, 1), by_column: bool = False) -> Grid:
        """A panel for each cell."""
        numbers = np.arange(1.0, shape[0] * shape[1] + 1)
        return cls(numbers.reshape(shape, order="F" if by_column else "C"), by_column=by_column)

    def panels_on(self, page: Figure) -> list[SubplotSpec]:
        """The places of the panels, in the order in which they are filled."""
        look: dict[str, Any] = {"width_ratios": self.widths, "height_ratios": self.heights}
        look |= {
            "left": 0,
            "right": 1,
            "bottom": 0,
            "top": 1,
            "wspace": self.gap,
            "hspace": self.gap,
        }
        cells = page.add_gridspec(self.numbers.shape[0], self.numbers.shape[1], **look)
        covered = (np.nonzero(self.numbers == at + 1) for at in range(int(self.numbers.max())))
        return [cells[min(down) : max(down) + 1, min(on) : max(on) + 1] for down, on in covered]


@dataclass
class Device:
    """The screen: each page is a pyplot figure, divided into panels by `par`."""

    grid: Grid = field(default_factory=Grid.even)
    settings: dict[str, Any] = field(default_factory=dict)
    page: Figure | None = None
    free_panels: list[SubplotSpec] = field(default_factory=list)
    current: Axes | None = None

    def divide(self, grid: Grid) -> None:
        """Start a page with those panels at the next picture."""
        self.grid, self.free_panels = grid, []

    def next_panel(self, projection: str | None = None) -> Axes:
        """The axes of the next free panel, on a new page if need be; or else over the last."""
        page = self.page if self.page is not None and self.is_open(self.page) else None
        is_over = one_flag(self.settings.pop("new", False), "new")
        if is_over and page and self.current and self.current.figure is page:
            place: Any = self.current.get_subplotspec()
            return page.add_subplot(place, projection=projection, facecolor="none")
        if page is None or not self.free_panels:
            page = self.whole_page()
            self.free_panels = self.grid.panels_on(page)
        # In a grid of its own, a panel's labels and legend take no room from its neighbours.
        panel = self.free_panels.pop(0).subgridspec(1, 1)[0]
        return page.add_subplot(panel, projection=projection)

    def whole_page(self) -> Figure:
        """Start a page, none of which is left for later pictures."""
        self.page, self.free_panels, self.current = self.new_page(), [], None
        if _session.collected is not None:
            _session.collected.append(self.page)
        return self.page

    def new_page(self) -> Figure:
        if _session.collected is not None:
            return windowless_page(self._page_inches())

        from matplotlib import pyplot

        _retire_old_pages()
        page = pyplot.figure(figsize=self._page_inches())
        _session.open_pages.append(page)
        return page

    def is_open(self, page: Figure) -> bool:
        return _session.collected is not None or _pyplot_holds(page)

    def may_resize(self, axes: Axes) -> bool:
        """Whether the size of the figure is ours to choose, and not the user's."""
        return axes.figure is self.page

    def close(self) -> None:
        """Finish the last page."""

    def _page_inches(self) -> tuple[float, float]:
        rows, columns = self.grid.numbers.shape
        if rows == columns == 1:
            return _PAGE_INCHES
        width, height = _PANEL_INCHES[0] * columns, _PANEL_INCHES[1] * rows
        return min(width, _LARGEST_PAGE_INCHES), min(height, _LARGEST_PAGE_INCHES)


@dataclass
class _Session:
    devices: list[Device] = field(default_factory=list)
    open_pages: deque[Figure] = field(default_factory=deque)
    collected: list[Figure] | None = None


_session = _Session()


def open_devices() -> list[Device]:
    """The stack of open devices, with the active one last."""
    return _session.devices


def active_device() -> Device:
    """The device that pictures go to. As in R, the screen opens when none is open."""
    if not _session.devices:
        _session.devices.append(Device())
    return _session.devices[-1]


def settings() -> Mapping[str, Any]:
    """R's general parameters for the picture that is being drawn: its own, or else `par`'s."""
    return ChainMap(*map(dict, PICTURE_KEYWORDS), active_device().settings, PAR_DEFAULTS)


def new_axes(ax: Axes | None, *, framed: bool = True, projection: str | None = None) -> Axes:
    """The axes for a new picture, which become the current ones.

    Args:
        ax: The user's choice, if any.
        framed: Whether the picture has ticks and labels that need room around it.
        projection: matplotlib's name of a kind of axes.
    """
    device = active_device()
    device.current = device.next_panel(projection) if ax is None else _checked(ax)
    if framed:
        make_room(device.current)
        if projection is None:
            dress(device.current, settings())
    return unannounced(device.current)


def bare_axes(ax: Axes | None) -> Axes:
    """`new_axes` without ticks or a box."""
    with keywords_in_force({"axes": False}):
        return new_axes(ax)


def axes_for(function: str, ax: Axes | None, add: bool) -> Axes:
    """The axes of a picture that may be added to the current one."""
    return current_axes(ax, function) if one_flag(add, "add") else new_axes(ax)


def standing_for(ax: Axes, result: Literal["numbers", "lattice"]) -> Axes:
    """`ax`, marked for `rprint` as the result of a picture that does not return NULL in R."""
    vars(ax)["stands_for"] = result
    return ax


def unannounced(ax: Axes) -> Axes:
    """`ax`, for which a notebook shows no ``<Axes: >``, even if the user's function returns it."""
    vars(ax)["_ipython_display_"] = _show_nothing
    return ax


def _show_nothing() -> None:
    pass


def current_axes(ax: Axes | None, function: str) -> Axes:
    """The axes that a low-level function such as `lines` adds to."""
    if ax is not None:
        return unannounced(_checked(ax))
    device = active_device()
    current, page = device.current, device.page
    if current is None or (current.figure is page and page and not device.is_open(page)):
        raise ValueError(
            f"{function}() adds to a picture, and none is open: call plot() first "
            "(in the same cell, in a notebook), or pass ax="
        )
    return current


def make_room(axes: Axes) -> None:
    """Have our page leave room for labels. Trees do without, as it doubles the time to draw."""
    page = active_device().page
    if page is not None and axes.figure is page and page.get_layout_engine() is None:
        page.set_layout_engine("constrained", w_pad=_PAD_INCHES, h_pad=_PAD_INCHES)


@contextmanager
def collect_pictures() -> Iterator[list[Figure]]:
    """Run a script on devices of its own, with no window, and list each page as it is started."""
    outer = _session.devices, _session.collected
    devices: list[Device] = []
    pictures: list[Figure] = []
    _session.devices, _session.collected = devices, pictures
    try:
        yield pictures
    finally:
        _session.devices, _session.collected = outer
        for device in devices:
            device.close()


def windowless_page(inches: tuple[float, float], dpi: float | None = None) -> Figure:
    """A figure that pyplot does not know of."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    return FigureCanvasAgg(Figure(figsize=inches, dpi=dpi)).figure


def _checked(ax: object) -> Axes:
    from matplotlib.axes import Axes as Axes

    # The result of a picture such as `hist` stands in for its Axes.
    if not isinstance(own := getattr(ax, "drawn_on", ax), Axes):
        raise TypeError(f"ax must be one matplotlib Axes, not {shown(ax)}")
    return own


def _pyplot_holds(page: Figure) -> bool:
    from matplotlib import _pylab_helpers

    # Figure numbers are reused, so `pyplot.fignum_exists` would mistake a newer figure for it.
    return page.canvas.manager in _pylab_helpers.Gcf.get_all_fig_managers()


def _retire_old_pages() -> None:
    """Close our oldest pages. A notebook shows a cell's pictures at its end, so show them first."""
    from matplotlib import pyplot

    _session.open_pages = pages = deque(filter(_pyplot_holds, _session.open_pages))
    while len(pages) >= _OPEN_PAGES:
        oldest = pages.popleft()
        if "inline" in pyplot.get_backend():
            import_module("IPython.display").display(oldest)
        pyplot.close(oldest)
