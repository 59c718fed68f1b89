"""What a cell shows of its output."""

from dataclasses import dataclass

from rstyle.runtime.arguments import one_number
from rstyle.runtime.limits import PICTURE_PIXELS

_DOTS_PER_INCH = 100  # matplotlib's default.


@dataclass(frozen=True)
class ChunkOptions:
    """knitr's options that act while a chunk runs.

    Attributes:
        include: Whether it shows anything.
        results: Printed text is shown as it is ("markup"), as Markdown ("asis"), or not ("hide").
        pictures: Whether it shows its pictures.
        fig_width: Their width in inches; by default, what suits each.
        fig_height: Their height, likewise.
        warning: Whether it shows warnings. A `DiffersFromRWarning` is shown in any case.
        message: Whether it shows messages.
    """

    include: bool = True
    results: str = "markup"
    pictures: bool = True
    fig_width: float | None = None
    fig_height: float | None = None
    warning: bool = True
    message: bool = True

    def __post_init__(self) -> None:
        if self.results not in ("markup", "asis", "hide"):
            raise ValueError(f'results must be "markup", "asis" or "hide", not {self.results!r}')
        for name in ("fig_width", "fig_height"):
            if (inches := getattr(self, name)) is not None:
                pixels = (one_number(inches, name, above=0) * _DOTS_PER_INCH) ** 2
                PICTURE_PIXELS.check(pixels, "the picture", f"{name} is in inches")
